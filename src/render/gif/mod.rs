//! A GIF with one palette, streamed as the rectangle that changed in each frame.

mod lzw;

use std::borrow::Cow;
use std::io::Write;

use anyhow::Result;

use super::canvas::Canvas;
use super::palette::TRANSPARENT;
use super::{Encoder, Frame, Options, Slides};
use crate::scene::{Fonts, Rect, Scene};
use lzw::{Lzw, leading_transparent};

/// A gap between changes packs better in its own colours, if it is this short and this plain.
const SHORT_GAP: usize = 30;
const PLAIN_GAP_COLORS: usize = 3;

pub(super) struct Gif<'g> {
    out: &'g mut dyn Write,
    /// Holds one frame at a time, on its way to `out`.
    encoder: gif::Encoder<Vec<u8>>,
    lzw: Lzw,
    bytes: u64,
    canvas: Canvas<'g>,
    /// What a player shows after the frames so far.
    shown: Vec<u8>,
    /// The pixels of the frame being written.
    pixels: Vec<u8>,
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
        let shown = vec![TRANSPARENT; canvas.picture.pixels.len()];
        let (lzw, pixels, opaque) = (Lzw::default(), Vec::new(), options.opaque);
        Ok(Self { out, encoder, lzw, bytes: 0, canvas, shown, pixels, opaque })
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

    fn take_whole(&mut self, rect: Rect) {
        let picture = &self.canvas.picture;
        self.pixels.clear();
        for row in (rect.y..rect.bottom()).map(|y| picture.row(rect, y)) {
            self.pixels.extend_from_slice(&picture.pixels[row.clone()]);
            self.shown[row.clone()].copy_from_slice(&picture.pixels[row]);
        }
    }

    /// `changes` lie inside `rect`.
    fn take_changes(&mut self, rect: Rect, changes: &[Rect]) {
        let picture = &self.canvas.picture;
        self.pixels.clear();
        self.pixels.resize((rect.w * rect.h) as usize, TRANSPARENT);
        for &change in changes {
            for y in change.y..change.bottom() {
                let (row, start) =
                    (picture.row(change, y), (y - rect.y) * rect.w + change.x - rect.x);
                let both = self.shown[row.clone()].iter_mut().zip(&picture.pixels[row]);
                for (pixel, (old, &new)) in self.pixels[start as usize..].iter_mut().zip(both) {
                    (*pixel, *old) = (if *old == new { TRANSPARENT } else { new }, new);
                }
            }
        }
    }

    fn fill_short_gaps(&mut self, rect: Rect) {
        let picture = &self.canvas.picture;
        for (y, row) in (rect.y..).zip(self.pixels.chunks_mut(rect.w as usize)) {
            let (colors, mut at) = (&picture.pixels[picture.row(rect, y)], 0);
            while at < row.len() {
                let gap = at..at + leading_transparent(&row[at..]);
                at = gap.end + 1;
                let colors = &colors[gap.clone()];
                let is_plain = || colors.chunk_by(u8::eq).count() <= PLAIN_GAP_COLORS;
                if (1..SHORT_GAP).contains(&gap.len()) && is_plain() {
                    row[gap].copy_from_slice(colors);
                }
            }
        }
    }
}

impl Encoder for Gif<'_> {
    fn add(&mut self, _: &Frame, scene: &Scene, delay: u16) -> Result<u64> {
        let mut changes = self.canvas.show(scene);
        changes.iter_mut().for_each(|patch| *patch = self.changed(*patch));
        let all = changes.iter().copied().fold(Rect::default(), Rect::union);
        // A frame in which nothing moves still has to take its time.
        let rect = if all.is_empty() { Rect::new(0, 0, 1, 1) } else { all };
        let transparent = !self.opaque && self.bytes > 0;
        if transparent {
            self.take_changes(rect, &changes);
            self.fill_short_gaps(rect);
        } else {
            self.take_whole(rect);
        }
        self.encoder.write_lzw_pre_encoded_frame(&gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: transparent.then_some(TRANSPARENT),
            left: rect.x as u16,
            top: rect.y as u16,
            width: rect.w as u16,
            height: rect.h as u16,
            buffer: Cow::Owned(self.lzw.encode(&self.pixels)),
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
