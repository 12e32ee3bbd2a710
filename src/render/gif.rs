//! A GIF with one palette, streamed as the rectangle that changed in each frame.

use std::borrow::Cow;
use std::io::Write;

use anyhow::Result;

use super::canvas::Canvas;
use super::palette::TRANSPARENT;
use super::{Encoder, Frame, Options, Stage};
use crate::scene::{Fonts, Rect};

pub(super) struct Gif<'g> {
    out: &'g mut dyn Write,
    /// Holds one frame at a time, on its way to `out`.
    encoder: gif::Encoder<Vec<u8>>,
    bytes: u64,
    canvas: Canvas<'g>,
    /// What a player shows after the frames so far.
    shown: Vec<u8>,
    opaque: bool,
}

impl<'g> Gif<'g> {
    pub(super) fn new(
        out: &'g mut dyn Write,
        stage: &Stage,
        fonts: &'g Fonts<'g>,
        options: &Options,
    ) -> Result<Self> {
        let canvas = Canvas::new(stage, fonts, options.look.theme);
        let (page, colors) = (stage.page(), canvas.picture.palette.colors().as_flattened());
        let mut encoder = gif::Encoder::new(Vec::new(), page.w as u16, page.h as u16, colors)?;
        if !options.play_once {
            encoder.set_repeat(gif::Repeat::Infinite)?;
        }
        let shown = vec![TRANSPARENT; canvas.picture.pixels.len()];
        Ok(Self { out, encoder, bytes: 0, canvas, shown, opaque: options.opaque })
    }

    /// The smallest rectangle around the pixels in `patch` that a player does not show yet.
    fn changed(&self, patch: Rect) -> Rect {
        let picture = &self.canvas.picture;
        (patch.y..patch.bottom()).fold(Rect::default(), |changed, y| {
            let row = picture.row(patch, y);
            let (old, new) = (&self.shown[row.clone()], &picture.pixels[row]);
            if old == new {
                return changed;
            }
            let differs = |(old, new): (&u8, &u8)| old != new;
            let first = old.iter().zip(new).position(differs).unwrap_or(0) as i32;
            let last = old.iter().zip(new).rposition(differs).unwrap_or(0) as i32;
            changed.union(Rect::new(patch.x + first, y, last + 1 - first, 1))
        })
    }
}

impl Encoder for Gif<'_> {
    fn frame(&mut self, frame: &Frame) -> Result<u64> {
        let patches = self.canvas.show(frame.scene);
        let changed =
            patches.iter().fold(Rect::default(), |all, &patch| all.union(self.changed(patch)));
        // A frame in which nothing moves still has to take its time.
        let rect = if changed.is_empty() { Rect::new(0, 0, 1, 1) } else { changed };
        let picture = &self.canvas.picture;
        let transparent = !self.opaque && self.bytes > 0;
        let mut pixels = Vec::with_capacity((rect.w * rect.h) as usize);
        for row in (rect.y..rect.bottom()).map(|y| picture.row(rect, y)) {
            let (old, new) = (&mut self.shown[row.clone()], &picture.pixels[row]);
            let code = |(&old, &new)| if transparent && old == new { TRANSPARENT } else { new };
            pixels.extend(old.iter().zip(new).map(code));
            old.copy_from_slice(new);
        }
        self.encoder.write_frame(&gif::Frame {
            delay: frame.centiseconds,
            dispose: gif::DisposalMethod::Keep,
            transparent: transparent.then_some(TRANSPARENT),
            left: rect.x as u16,
            top: rect.y as u16,
            width: rect.w as u16,
            height: rect.h as u16,
            buffer: Cow::Owned(pixels),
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
