//! The listing, with the running line lit.

use std::rc::Rc;

use super::pen::{Align, HEADING_HEIGHT, PADDING, Type};
use super::state::step_ink;
use super::{Context, Face, Ink, Layer, Panel, Point, Rect, SearchState};
use crate::narrate::Label;

pub(super) const LARGEST_TEXT: i32 = 26;

/// The room for line numbers, in ems.
const GUTTER: f32 = 1.9;

pub(super) struct Code {
    backing: Rc<Layer>,
    text: Rc<Layer>,
    rows: Vec<Rect>,
}

/// The width and height that the panel needs for text of this size.
pub(super) fn measure(context: &Context, size: i32) -> (i32, i32) {
    let (style, listing) = (context.style, context.narrator.listing());
    let font = Type { face: Face::Mono, size, ink: Ink::Text };
    let widest = listing.iter().map(|line| style.width(&line.text, font)).max().unwrap_or(0);
    let padding = 2 * style.px(PADDING);
    let width = widest + (size as f32 * GUTTER) as i32 + padding + style.px(4);
    (width, listing.len() as i32 * (size * 13 / 10 + 1) + padding + style.px(HEADING_HEIGHT))
}

impl Code {
    pub(super) fn new(context: &Context, rect: Rect) -> Self {
        let (style, listing) = (context.style, context.narrator.listing());
        let fits = |&size: &i32| {
            let (width, height) = measure(context, size);
            width <= rect.w && height <= rect.h
        };
        let size = (style.smallest_text()..=style.px(LARGEST_TEXT + 6)).rev().find(fits);
        let size = size.unwrap_or(style.smallest_text());

        let mut pen = style.pen();
        let mut room = pen.panel(Label::CODE.text(context.narrator.lang()), rect);
        let backing = pen.layer();
        let row_height = (room.h / listing.len().max(1) as i32).min(2 * size);
        let rows: Vec<Rect> = listing.iter().map(|_| room.cut_top(row_height)).collect();
        for (index, (line, mut row)) in listing.iter().zip(rows.iter().copied()).enumerate() {
            let gutter = row.cut_left((size as f32 * GUTTER) as i32);
            let small = Type {
                face: Face::Mono,
                size: (size * 3 / 4).max(style.smallest_text()),
                ink: Ink::Muted,
            };
            let number_end = Point::new(gutter.right() - size / 2, gutter.center().y);
            pen.text(&(index + 1).to_string(), small, number_end, Align::Right);
            let font = Type {
                face: Face::Mono,
                size,
                ink: if line.struck { Ink::Refuse } else { Ink::Text },
            };
            let width = pen.fit(&line.text, font, row, Align::Left);
            if line.struck {
                let indent =
                    style.width(&line.text[..line.text.len() - line.text.trim_start().len()], font);
                pen.fill(
                    Rect::new(row.x + indent, row.center().y, width - indent, style.px(2)),
                    Ink::Refuse,
                );
            }
        }
        Self { backing, text: pen.layer(), rows }
    }
}

impl Panel for Code {
    fn draw(&self, context: &Context, state: &SearchState, layers: &mut Vec<Rc<Layer>>) {
        let mut pen = context.style.pen();
        if let Some(step) = state.focus()
            && let Some(line) = context.narrator.running_line(step)
        {
            let (row, bar) = (self.rows[line], context.style.px(6));
            pen.fill(row, Ink::Lit);
            pen.fill(Rect { x: row.x - bar, w: bar, ..row }, step_ink(step));
        }
        layers.extend([self.backing.clone(), pen.layer(), self.text.clone()]);
    }
}
