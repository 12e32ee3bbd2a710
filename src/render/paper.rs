//! The sizes of a printed page.

use strum::{Display, EnumString, VariantNames};

use crate::scene::Rect;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Paper {
    #[default]
    A4,
    Letter,
}

/// A page as its scene is laid out, and as it is printed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PageSize {
    pub(crate) pixels: Rect,
    /// Width and height, at 72 to the inch.
    pub(super) points: [f32; 2],
}

impl Paper {
    pub(crate) fn upright(self, pixels_per_inch: i32) -> PageSize {
        let points = match self {
            Self::A4 => [595.276, 841.89],
            Self::Letter => [612.0, 792.0],
        };
        let [w, h] = points.map(|side: f32| (side * pixels_per_inch as f32 / 72.0).round() as i32);
        PageSize { pixels: Rect::new(0, 0, w, h), points }
    }
}

impl PageSize {
    /// At 96 pixels to the inch, 1280x720 is the usual 13.33 by 7.5 inch slide.
    pub(super) fn of_slide(pixels: Rect) -> Self {
        Self { pixels, points: [pixels.w, pixels.h].map(|side| side as f32 * 0.75) }
    }
}
