//! One panel alone: all that a phone has room for, or what a lecturer wants to enlarge.

use serde::Serialize;

use super::{corner_and_size, words};
use crate::scene::{PanelName, Rect, Scene, Slide};

const PANELS: [PanelName; 4] =
    [PanelName::Board, PanelName::Code, PanelName::Stack, PanelName::Tree];

/// How far a panel's layers may reach past its box. One that reaches further is another panel's.
const OVERHANG: i32 = 16;

#[derive(Serialize)]
pub(super) struct CloseUp {
    panel: String,
    name: &'static str,
    /// The part of each of `regions` that is ever drawn on.
    rects: Vec<[i32; 4]>,
    /// The panel's box in each slide.
    #[serde(skip)]
    regions: Vec<Rect>,
}

impl CloseUp {
    pub(super) fn of_each_panel(slides: &[Slide]) -> Vec<Self> {
        let close_up = |panel| {
            Some(Self {
                regions: slides.iter().map(|slide| slide.region(panel)).collect::<Option<_>>()?,
                panel: panel.to_string(),
                name: words::panel_name(panel, slides[0].narrator()),
                rects: vec![[0; 4]; slides.len()],
            })
        };
        PANELS.into_iter().filter_map(close_up).collect()
    }

    /// Widens it to hold what `scene` draws in its panel.
    pub(super) fn take_in(&mut self, scene: &Scene) {
        for (rect, region) in self.rects.iter_mut().zip(&self.regions) {
            let [x, y, width, height] = *rect;
            let room = region.inset(-OVERHANG, -OVERHANG);
            let drawn = scene.layers.iter().map(|layer| layer.bounds);
            let drawn = drawn.filter(|&part| !part.is_empty() && part.intersection(room) == part);
            let drawn = drawn.fold(Rect::new(x, y, width, height), Rect::union);
            *rect = corner_and_size(drawn.intersection(*region));
        }
    }
}
