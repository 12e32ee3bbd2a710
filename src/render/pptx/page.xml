<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{# A slide, its notes, or the layout or master that they inherit from. #}
<p:{{ root }} xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main">
<p:cSld{% if root == "sldLayout" %} name="Search step"{% endif %}>
{% if root.ends_with("Master") %}<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>{% endif %}
<p:spTree>
<p:nvGrpSpPr><p:cNvPr id="1" name=""/><p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>
{% macro place(area) %}
<a:xfrm><a:off x="{{ area[0] }}" y="{{ area[1] }}"/><a:ext cx="{{ area[2] }}" cy="{{ area[3] }}"/></a:xfrm>
{% endmacro %}
{% for shape in shapes %}
<p:sp>
<p:nvSpPr><p:cNvPr id="{{ loop.index + 2 }}" name="{{ shape.name }}"/>
{% if let Some((kind, index)) = shape.placeholder %}
<p:cNvSpPr><a:spLocks noGrp="1"/></p:cNvSpPr><p:nvPr><p:ph type="{{ kind }}" idx="{{ index }}"/></p:nvPr>
{% else %}
<p:cNvSpPr/><p:nvPr/>
{% endif %}
</p:nvSpPr>
<p:spPr>
{% if let Some(area) = shape.area %}
{% call place(area) %}{% endcall %}
<a:prstGeom prst="{% if shape.colors.is_some() %}roundRect{% else %}rect{% endif %}"><a:avLst/></a:prstGeom>
{% endif %}
{% if let Some([fill, _]) = shape.colors %}<a:solidFill><a:srgbClr val="{{ fill }}"/></a:solidFill>{% endif %}
</p:spPr>
{% if !shape.paragraphs.is_empty() %}
<p:txBody>
{% if shape.area.is_some() %}
<a:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor="{% if root == "notesMaster" %}t{% else %}ctr{% endif %}"><a:normAutofit/></a:bodyPr>
<a:lstStyle>{% if let Some(size) = shape.size %}<a:lvl1pPr><a:defRPr sz="{{ size }}"/></a:lvl1pPr>{% endif %}</a:lstStyle>
{% else %}
<a:bodyPr/><a:lstStyle/>
{% endif %}
{% for paragraph in shape.paragraphs %}
<a:p>{% if shape.colors.is_some() %}<a:pPr algn="ctr"/>{% endif %}<a:r>
<a:rPr lang="{{ lang }}"{% if let Some(size) = shape.size %} sz="{{ size }}"{% endif %}{% if let Some([_, ink]) = shape.colors %} b="1"><a:solidFill><a:srgbClr val="{{ ink }}"/></a:solidFill></a:rPr>{% else %}/>{% endif %}
<a:t>{{ self::plain(paragraph) }}</a:t>
</a:r></a:p>
{% endfor %}
</p:txBody>
{% endif %}
</p:sp>
{% endfor %}
{% if let Some((area, alt)) = picture %}
<p:pic>
<p:nvPicPr><p:cNvPr id="2" name="Picture" descr="{{ self::plain(alt) }}"/><p:cNvPicPr><a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/></p:nvPicPr>
<p:blipFill><a:blip r:embed="rId2"/><a:stretch><a:fillRect/></a:stretch></p:blipFill>
<p:spPr>{% call place(area) %}{% endcall %}<a:prstGeom prst="rect"><a:avLst/></a:prstGeom></p:spPr>
</p:pic>
{% endif %}
</p:spTree>
</p:cSld>
{% if root.ends_with("Master") %}
<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" accent3="accent3" accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" folHlink="folHlink"/>
{% else %}
<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>
{% endif %}
{% macro style(size, bold, font) %}
<a:lvl1pPr marL="0" indent="0" algn="l"><a:buNone/><a:defRPr sz="{{ size }}" b="{{ bold }}"><a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+{{ font }}-lt"/><a:ea typeface="+{{ font }}-ea"/></a:defRPr></a:lvl1pPr>
{% endmacro %}
{% if root == "sldMaster" %}
<p:sldLayoutIdLst><p:sldLayoutId id="2147483649" r:id="rId1"/></p:sldLayoutIdLst>
<p:txStyles>
<p:titleStyle>{% call style(2600, 1, "mj") %}{% endcall %}</p:titleStyle>
<p:bodyStyle>{% call style(2000, 0, "mn") %}{% endcall %}</p:bodyStyle>
<p:otherStyle>{% call style(1800, 0, "mn") %}{% endcall %}</p:otherStyle>
</p:txStyles>
{% else if root == "notesMaster" %}
<p:notesStyle>{% call style(1200, 0, "mn") %}{% endcall %}</p:notesStyle>
{% endif %}
</p:{{ root }}>
