//! A PDF of vector pages, one to a frame. A layer that stays the same is stored once.

mod glyphs;

use std::io::Write;
use std::rc::Rc;

use anyhow::Result;
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::{Content, Filter, Finish, Name, Ref, Str, TextStr};
use tiny_skia::{Path, PathSegment};

use super::path::outline;
use super::{Encoder, Frame, Slides};
use crate::scene::{Figure, Fonts, Form, Ink, Layer, Rect, Scene, Shape, Theme};
use glyphs::Glyphs;

/// At 96 pixels to the inch, 1280x720 is the usual 13.33 by 7.5 inch slide.
const POINTS_PER_PIXEL: f32 = 0.75;

const CATALOG: Ref = Ref::new(1);
const PAGE_TREE: Ref = Ref::new(2);
const INFO: Ref = Ref::new(3);
const FONT_RESOURCES: Ref = Ref::new(4);

pub(super) struct Pdf<'p> {
    out: &'p mut dyn Write,
    file: pdf_writer::Pdf,
    next_ref: Ref,
    page: Rect,
    theme: Theme,
    glyphs: Glyphs<'p>,
    pages: Vec<Ref>,
    /// The last page's layers, and the objects that hold them.
    layers: Vec<(Rc<Layer>, Ref)>,
}

impl<'p> Pdf<'p> {
    pub(super) fn new(
        out: &'p mut dyn Write,
        slides: &Slides,
        fonts: &'p Fonts<'p>,
        theme: Theme,
    ) -> Self {
        let mut file = pdf_writer::Pdf::new();
        file.catalog(CATALOG).pages(PAGE_TREE);
        file.document_info(INFO).title(TextStr(slides.title())).creator(TextStr("mazetrace"));
        let (glyphs, next_ref) = (Glyphs::new(fonts), FONT_RESOURCES.next());
        Self {
            out,
            file,
            next_ref,
            page: slides.page(),
            theme,
            glyphs,
            pages: Vec::new(),
            layers: Vec::new(),
        }
    }

    fn set_ink(&self, content: &mut Content, ink: Ink) {
        let [red, green, blue] = self.theme.rgb(ink).map(|channel| f32::from(channel) / 255.0);
        content.set_fill_rgb(red, green, blue);
    }

    fn draw(&mut self, content: &mut Content, shape: &Shape) {
        self.set_ink(content, shape.ink);
        match &shape.form {
            &Form::Figure(Figure::Box { rect, radius: 0, border: 0 }) => fill_rect(content, rect),
            &Form::Figure(figure) => {
                if let Some(path) = outline(figure) {
                    trace_path(content, &path);
                    content.fill_even_odd();
                }
            }
            Form::Text { origin, size, run } => {
                let size = *size as f32;
                content.begin_text();
                for glyph in &run.glyphs {
                    let (font, code) = self.glyphs.code(glyph.key, glyph.character);
                    let (x, y) =
                        (origin.x as f32 + glyph.x * size, origin.y as f32 + glyph.y * size);
                    content.set_font(Name(font.as_bytes()), size);
                    content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]).show(Str(&[code]));
                }
                content.end_text();
            }
        }
    }

    fn store(&mut self, layer: &Layer) -> Ref {
        let mut content = Content::new();
        layer.shapes.iter().for_each(|shape| self.draw(&mut content, shape));
        let (id, packed) = (self.next_ref.bump(), compress_to_vec_zlib(&content.finish(), 6));
        let mut form = self.file.form_xobject(id, &packed);
        form.bbox(pdf_writer::Rect::new(0.0, 0.0, self.page.w as f32, self.page.h as f32));
        form.filter(Filter::FlateDecode).pair(Name(b"Resources"), FONT_RESOURCES);
        id
    }
}

impl Encoder for Pdf<'_> {
    fn add(&mut self, _: &Frame, scene: &Scene, _: u16) -> Result<u64> {
        let (width, height) =
            (self.page.w as f32 * POINTS_PER_PIXEL, self.page.h as f32 * POINTS_PER_PIXEL);
        let mut content = Content::new();
        content.transform([POINTS_PER_PIXEL, 0.0, 0.0, -POINTS_PER_PIXEL, 0.0, height]);
        self.set_ink(&mut content, Ink::Page);
        fill_rect(&mut content, self.page);

        let earlier = std::mem::take(&mut self.layers);
        let mut forms = Vec::new();
        for (index, layer) in scene.layers.iter().enumerate() {
            let id = match earlier.get(index) {
                Some((old, id)) if old == layer => *id,
                _ if layer.shapes.is_empty() => CATALOG,
                _ => self.store(layer),
            };
            self.layers.push((layer.clone(), id));
            if !layer.shapes.is_empty() {
                let name = format!("L{index}");
                content.x_object(Name(name.as_bytes()));
                forms.push((name, id));
            }
        }

        let (page_id, content_id) = (self.next_ref.bump(), self.next_ref.bump());
        self.file
            .stream(content_id, &compress_to_vec_zlib(&content.finish(), 6))
            .filter(Filter::FlateDecode);
        let mut page = self.file.page(page_id);
        page.parent(PAGE_TREE)
            .media_box(pdf_writer::Rect::new(0.0, 0.0, width, height))
            .contents(content_id);
        page.resources()
            .x_objects()
            .pairs(forms.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
        page.finish();
        self.pages.push(page_id);
        Ok(self.file.len() as u64)
    }

    fn finish(mut self: Box<Self>) -> Result<u64> {
        self.glyphs.write(&mut self.file, &mut self.next_ref, FONT_RESOURCES);
        self.file.pages(PAGE_TREE).count(self.pages.len() as i32).kids(self.pages);
        let bytes = self.file.finish();
        self.out.write_all(&bytes)?;
        Ok(bytes.len() as u64)
    }
}

fn fill_rect(content: &mut Content, rect: Rect) {
    content.rect(rect.x as f32, rect.y as f32, rect.w as f32, rect.h as f32).fill_nonzero();
}

fn trace_path(content: &mut Content, path: &Path) {
    let mut pen = tiny_skia::Point::zero();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => content.move_to(to.x, to.y),
            PathSegment::LineTo(to) => content.line_to(to.x, to.y),
            PathSegment::QuadTo(control, to) => {
                // PDF has cubic curves only.
                let third = |end: f32, control: f32| (end + 2.0 * control) / 3.0;
                let (x1, y1) = (third(pen.x, control.x), third(pen.y, control.y));
                content.cubic_to(x1, y1, third(to.x, control.x), third(to.y, control.y), to.x, to.y)
            }
            PathSegment::CubicTo(one, other, to) => {
                content.cubic_to(one.x, one.y, other.x, other.y, to.x, to.y)
            }
            PathSegment::Close => content.close_path(),
        };
        if let PathSegment::MoveTo(to)
        | PathSegment::LineTo(to)
        | PathSegment::QuadTo(_, to)
        | PathSegment::CubicTo(_, _, to) = segment
        {
            pen = to;
        }
    }
}
