//! A GIF with one palette, streamed as the rectangle that changed in each frame.

mod changes;
mod lzw;

use std::borrow::Cow;
use std::cmp::min_by_key;
use std::io::Write;

use anyhow::Result;

use super::canvas::Canvas;
use super::palette::TRANSPARENT;
use super::{Encoder, Frame, Options, Slides};
use crate::scene::{Fonts, Rect, Scene};
use changes::{Changes, Filling, opaque_runs};
use lzw::{Lzw, Run};

/// The first suits text. The second suits a board, and is tried if the frame has few runs.
const FILLINGS: [Filling; 2] = [Filling { any: 12, plain: 60 }, Filling { any: 14, plain: 0 }];
const FEW_RUNS: usize = 4000;

pub(super) struct Gif<'g> {
    out: &'g mut dyn Write,
    /// Holds one frame at a time, on its way to `out`.
    encoder: gif::Encoder<Vec<u8>>,
    lzw: Lzw,
    bytes: u64,
    canvas: Canvas<'g>,
    /// `None` before the first frame.
    changes: Option<Changes>,
    runs: Vec<Run>,
    opaque: bool,
}

impl<'g> Gif<'g> {
    pub(super) fn new(
        out: &'g mut dyn Write,
        slides: &Slides,
        fonts: &'g Fonts<'g>,
        options: &Options,
    ) -> Result<Self> {
        let canvas = Canvas::new(slides, fonts, options.look.theme);
        let (page, colors) = (slides.page(), canvas.picture.palette.colors().as_flattened());
        let mut encoder = gif::Encoder::new(Vec::new(), page.w as u16, page.h as u16, colors)?;
        if !options.play_once {
            encoder.set_repeat(gif::Repeat::Infinite)?;
        }
        let (lzw, runs, opaque) = (Lzw::new(), Vec::new(), options.opaque);
        Ok(Self { out, encoder, lzw, bytes: 0, canvas, changes: None, runs, opaque })
    }

    /// The part of the picture that the frame holds, and its packed pixels.
    fn pack(&mut self, patches: &[Rect]) -> (Rect, Vec<u8>) {
        let Self { canvas: Canvas { picture, .. }, changes, runs, lzw, .. } = self;
        let rect = changes.as_mut().map_or(picture.page, |changes| changes.find(picture, patches));
        let Some(changes) = changes.as_ref().filter(|_| !self.opaque) else {
            changes.get_or_insert_with(|| Changes::after(picture));
            opaque_runs(picture, rect, runs);
            return (rect, lzw.encode(runs));
        };
        changes.runs(picture, rect, FILLINGS[0], runs);
        let mut packed = lzw.encode(runs);
        if runs.len() < FEW_RUNS {
            changes.runs(picture, rect, FILLINGS[1], runs);
            packed = min_by_key(packed, lzw.encode(runs), Vec::len);
        }
        (rect, packed)
    }
}

impl Encoder for Gif<'_> {
    fn add(&mut self, _: &Frame, scene: &Scene, delay: u16) -> Result<u64> {
        let transparent = !self.opaque && self.changes.is_some();
        let patches = self.canvas.show(scene);
        let (rect, packed) = self.pack(&patches);
        self.encoder.write_lzw_pre_encoded_frame(&gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: transparent.then_some(TRANSPARENT),
            left: rect.x as u16,
            top: rect.y as u16,
            width: rect.w as u16,
            height: rect.h as u16,
            buffer: Cow::Owned(packed),
            ..gif::Frame::default()
        })?;
        let encoded = self.encoder.get_mut();
        self.out.write_all(encoded)?;
        self.bytes += encoded.len() as u64;
        encoded.clear();
        Ok(self.bytes)
    }

    fn finish(self: Box<Self>) -> Result<u64> {
        let trailer = self.encoder.into_inner()?;
        self.out.write_all(&trailer)?;
        Ok(self.bytes + trailer.len() as u64)
    }
}
