//! Prompts and headings: what a program prints besides its answer.

use crate::homework::judge::Question;
use crate::homework::terms::{NoRouteLines, Said};
pub(super) use crate::homework::terms::{after_prompt, has_word, without_asides};

/// What a program prints whatever the maze, even where there is no route.
#[derive(Clone, Debug, Default)]
pub(super) struct Boilerplate {
    /// Its prompts. The input is not echoed, so the answer may follow on the same line.
    opening: String,
    lines: Vec<String>,
}

impl Boilerplate {
    pub(super) fn of(samples: &[(&Question, &str)]) -> Self {
        let without_route = samples.iter().find(|(question, _)| question.shortest().is_none());
        let Some(&(_, model)) = without_route else { return Self::default() };
        if samples.iter().all(|(question, text)| *text == model || question.shortest().is_none()) {
            return Self::default();
        }
        let shared =
            |text: &str| text.bytes().zip(model.bytes()).take_while(|(a, b)| a == b).count();
        let length = samples.iter().map(|(_, text)| shared(text)).min().unwrap_or(0);
        let common = &model[..model.floor_char_boundary(length)];
        // It ends with its last whole word, and so takes nothing from a grid that follows.
        let prompts = common.split_inclusive(char::is_whitespace).scan(0, |end, piece| {
            *end += piece.len();
            let is_whole =
                piece.ends_with(|last: char| last.is_whitespace() || ":?>".contains(last));
            Some((is_whole && has_word(piece) && !piece.contains("YY")).then_some(*end))
        });
        let after_sign = common.rfind([':', '?', '>']).map_or(0, |at| at + 1);
        let end = match prompts.flatten().last() {
            // "From (0,0) to (4,4)" must keep its words, or its last cell could pass for an answer.
            Some(end) if !model[end..].starts_with('(') => end.max(after_sign),
            _ => after_sign,
        };
        let is_everywhere = |line: &&str| {
            has_word(line)
                && samples.iter().all(|(_, text)| text.lines().any(|other| other == *line))
        };
        let lines = model.lines().take(100).filter(is_everywhere).map(str::to_owned).collect();
        Self { opening: common[..end].trim_end().to_owned(), lines }
    }

    /// The lines that may hold an answer, and whether another says that there is no route.
    /// `keeps_labels` leaves a line whole that only begins alike, as "Goal (4,4)" does.
    pub(super) fn sift<'t>(
        &self,
        text: &'t str,
        no_route: &NoRouteLines,
        keeps_labels: bool,
    ) -> (Vec<&'t str>, Option<Said>) {
        let opening = if text.starts_with(&self.opening) { self.opening.len() } else { 0 };
        let (mut kept, mut said, mut offset) = (Vec::new(), None, 0);
        for whole in text.split('\n') {
            let is_boilerplate = self.lines.iter().any(|line| line == whole);
            let cut = if is_boilerplate { whole.len() } else { opening.saturating_sub(offset) };
            let line = whole.get(cut..).unwrap_or("");
            offset += whole.len() + 1;
            let says = match no_route.said_in(whole) {
                Some(Said::InPassing) | None if cut > 0 => no_route.said_in(line),
                says => says,
            };
            said = said.max(says);
            // Every notation sees past a colon for itself, and may need the words before it.
            let is_labelled = !line.is_empty() && (keeps_labels || whole[..cut].ends_with(':'));
            kept.push(match says {
                Some(_) => "",
                None if is_labelled => whole,
                None => line,
            });
        }
        (kept, said)
    }
}

/// Whether the line speaks of the shortest route or the longest.
pub(super) fn singles_out(line: &str) -> bool {
    ["hortest", "HORTEST", "ongest", "最短", "最长", "最長"].iter().any(|word| line.contains(word))
}
