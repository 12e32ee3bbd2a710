//! How far the search has got, and how many steps a frame skips.

use std::rc::Rc;

use super::pen::Align;
use super::{Context, Face, Ink, Layer, Panel, Rect, SearchState};
use crate::narrate::{Label, Lang, say};
use crate::text::{counted, grouped};

pub(super) struct Progress {
    track: Rect,
    skipped: Rect,
    count: Rect,
}

fn count_text(lang: Lang, step: u64, steps: u64) -> String {
    let (step, steps) = (grouped(step), grouped(steps));
    say!(lang, "step {step} / {steps}", "第 {step} / {steps} 步", "第 {step} / {steps} 步")
}

/// The ending comes after the last step, and is no step itself.
pub(super) fn position(lang: Lang, state: &SearchState, steps: u64) -> String {
    match state.is_ending() {
        true => ending_text(lang, steps),
        false => count_text(lang, state.replay.tally().steps, steps),
    }
}

fn ending_text(lang: Lang, steps: u64) -> String {
    let (words, steps) = (counted(steps, "step"), grouped(steps));
    say!(lang, "after {words}", "{steps} 步之后", "{steps} 步之後")
}

fn skipped_text(lang: Lang, skipped: u64) -> String {
    format!("{} {}", Label::SKIPPED.text(lang), grouped(skipped))
}

impl Progress {
    pub(super) fn new(context: &Context, mut rect: Rect) -> Self {
        let (style, lang, steps) =
            (context.style, context.narrator.lang(), context.summary.tally.steps);
        let width = |text: String| {
            style.width(&text, style.font(Face::Sans, 18, Ink::Muted)) + style.px(18)
        };
        let widest = width(count_text(lang, steps, steps)).max(width(ending_text(lang, steps)));
        let count = rect.cut_right(widest.min(rect.w / 2));
        // Any GIF may come to skip steps, to keep to its size, so a long search keeps room to say so.
        let room = if context.condensed || steps > 300 {
            width(skipped_text(lang, steps / 10))
        } else {
            0
        };
        let skipped = rect.cut_right(room.min(rect.w * 2 / 3));
        Self { track: Rect::around(rect.center(), rect.w, style.px(8)), skipped, count }
    }
}

impl Panel for Progress {
    fn draw(&self, context: &Context, state: &SearchState, layers: &mut Vec<Rc<Layer>>) {
        let (style, lang) = (context.style, context.narrator.lang());
        let (step, steps) = (state.replay.tally().steps, context.summary.tally.steps);
        let mut pen = style.pen();
        let done = (self.track.w as u64 * step / steps.max(1)) as i32;
        pen.fill(self.track, Ink::Rule);
        pen.fill(Rect { w: done, ..self.track }, Ink::Mark);
        layers.push(pen.layer());
        if state.skipped > 0 {
            let font = style.font(Face::Sans, 18, Ink::Restore);
            pen.fit(
                &skipped_text(lang, state.skipped),
                font,
                self.skipped.inset(style.px(4), 0),
                Align::Right,
            );
        }
        let font = style.font(Face::Sans, 18, Ink::Muted);
        pen.fit(&position(lang, state, steps), font, self.count, Align::Right);
        layers.push(pen.layer());
    }
}
