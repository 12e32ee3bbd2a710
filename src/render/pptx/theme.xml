<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="mazetrace">
<a:themeElements>
<a:clrScheme name="mazetrace">
{% for (name, color) in colors %}<a:{{ name }}><a:srgbClr val="{{ color }}"/></a:{{ name }}>{% endfor %}
</a:clrScheme>
<a:fontScheme name="mazetrace">
{% for font in ["majorFont", "minorFont"] %}<a:{{ font }}><a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/></a:{{ font }}>{% endfor %}
</a:fontScheme>
{# PowerPoint wants three of each. #}
<a:fmtScheme name="mazetrace">
<a:fillStyleLst>{% for _ in 0..3 %}<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>{% endfor %}</a:fillStyleLst>
<a:lnStyleLst>{% for _ in 0..3 %}<a:ln w="12700"><a:solidFill><a:schemeClr val="phClr"/></a:solidFill></a:ln>{% endfor %}</a:lnStyleLst>
<a:effectStyleLst>{% for _ in 0..3 %}<a:effectStyle><a:effectLst/></a:effectStyle>{% endfor %}</a:effectStyleLst>
<a:bgFillStyleLst>{% for _ in 0..3 %}<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>{% endfor %}</a:bgFillStyleLst>
</a:fmtScheme>
</a:themeElements>
</a:theme>
