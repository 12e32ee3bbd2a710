//! The words that the puzzles share.

use super::Script;
use crate::narrate::listing::{Cue, line};
use crate::narrate::{Lang, Line, say};
use crate::problem::Place;
use crate::problem::puzzle::Puzzle;
use crate::replay::{Replay, Step};

pub(super) fn script(_puzzle: &Puzzle, lang: Lang) -> Box<dyn Script + '_> {
    Box::new(PuzzleWords { lang })
}

struct PuzzleWords {
    lang: Lang,
}

impl Script for PuzzleWords {
    fn title(&self) -> String {
        say!(self.lang, "Backtracking", "回溯法", "回溯法")
    }

    fn listing(&self) -> Vec<Line> {
        vec![
            line(0, "solve(blank):", &[Cue::Enter]),
            line(1, "if done: report", &[Cue::Found]),
            line(1, "for value in values:", &[]),
            line(2, "if fits(value):", &[Cue::Try]),
            line(3, "board[blank] = value", &[Cue::Mark]),
            line(3, "solve(next blank)", &[]),
            line(3, "board[blank] = '.'", &[Cue::Restore]),
            line(1, "return", &[Cue::Leave]),
        ]
    }

    fn opening(&self) -> String {
        say!(self.lang, "Find every solution.", "找出所有的解。", "找出所有的解。")
    }

    fn sentence(&self, step: &Step) -> String {
        format!("{} {}", step.event.kind().name(), step.event.at)
    }

    fn result(&self, end: &Replay, _capped: bool) -> String {
        let count = end.tally().routes;
        say!(self.lang, "Solutions: {count}.", "共 {count} 个解。", "共 {count} 個解。")
    }

    fn call(&self, at: Place) -> String {
        format!("solve{at}")
    }
}
