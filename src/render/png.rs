//! Each frame as a whole PNG file.

use anyhow::Result;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::canvas::Canvas;
use super::{Encoder, Frame, Slides};
use crate::scene::{Fonts, Scene, Theme};

pub(super) struct Png<'p, Keep> {
    canvas: Canvas<'p>,
    keep: Keep,
    bytes: u64,
}

impl<'p, Keep: FnMut(&[u8]) -> Result<()>> Png<'p, Keep> {
    pub(super) fn new(slides: &Slides, fonts: &'p Fonts<'p>, theme: Theme, keep: Keep) -> Self {
        Self { canvas: Canvas::new(slides, fonts, theme), keep, bytes: 0 }
    }
}

impl<Keep: FnMut(&[u8]) -> Result<()>> Encoder for Png<'_, Keep> {
    fn add(&mut self, _: &Frame, scene: &Scene, _: u16) -> Result<u64> {
        self.canvas.show(scene);
        let (picture, mut file) = (&self.canvas.picture, Vec::new());
        // Flat colours pack best unfiltered.
        PngEncoder::new_with_quality(&mut file, CompressionType::Default, FilterType::NoFilter)
            .write_image(
                picture.rgb().as_flattened(),
                picture.page.w as u32,
                picture.page.h as u32,
                ExtendedColorType::Rgb8,
            )?;
        (self.keep)(&file)?;
        self.bytes += file.len() as u64;
        Ok(self.bytes)
    }

    fn finish(self: Box<Self>) -> Result<u64> {
        Ok(self.bytes)
    }
}
