//! How a loop goes about its search.
//!
//! Nothing says where such a search stands. So each strategy is tried on what it read and marked,
//! and the one that leaves least unexplained is taken.

use super::writer::StepWriter;
use super::{clues, loops};
use crate::problem::maze::Cell;
use crate::record::interpret::survey::Survey;
use crate::record::log::What;
use crate::record::step::{distance, moved, offset};

/// How many clues each strategy is tried on.
const TRIAL: usize = 3_000;
const AROUND: [(i8, i8); 8] =
    [(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)];

#[derive(Clone, Copy, Debug)]
pub(super) struct Strategy {
    pub(super) uses_queue: bool,
    /// It marks a cell when it sets it aside for later, and not when it gets to it.
    pub(super) marks_ahead: bool,
    pub(super) start: Cell,
    moves: Moves,
}

#[derive(Clone, Copy, Debug)]
enum Moves {
    Four,
    DownAndRight,
    Eight,
}

impl Strategy {
    pub(super) fn that_fits(survey: &Survey) -> Self {
        let (clues, starts) = (clues::first(survey, TRIAL), possible_starts(survey));
        let mut all = Vec::new();
        for moves in [Moves::Four, Moves::DownAndRight, Moves::Eight] {
            for &start in &starts {
                let kinds = [(false, false), (true, true), (true, false), (false, true)];
                all.extend(kinds.map(|(uses_queue, marks_ahead)| Self {
                    uses_queue,
                    marks_ahead,
                    start,
                    moves,
                }));
            }
        }
        let unexplained = |&strategy: &Self| {
            loops::follow(survey, strategy, StepWriter::default(), clues.iter().copied())
                .unexplained
        };
        all.into_iter().min_by_key(unexplained).expect("there is a start")
    }

    /// Whether cells wait for their turn. Otherwise it goes on to a cell as soon as it can.
    pub(super) fn sets_aside(self) -> bool {
        self.uses_queue || self.marks_ahead
    }

    pub(super) fn leads(self, from: Cell, to: Cell) -> bool {
        let (down, right) = offset(from, to);
        match self.moves {
            Moves::Four => matches!((down.abs(), right.abs()), (1, 0) | (0, 1)),
            Moves::DownAndRight => matches!((down, right), (1, 0) | (0, 1)),
            Moves::Eight => distance(from, to) == 1,
        }
    }
}

/// Likeliest first. The start may never be marked, but it is in the stack or the queue.
fn possible_starts(survey: &Survey) -> Vec<Cell> {
    let Survey { places, span, start, .. } = survey;
    if survey.start_mark.is_some() {
        return vec![*start];
    }
    let before = places.log.facts().take(span.begin);
    let listings = before.filter(|fact| matches!(fact.what, What::Put { .. } | What::Take { .. }));
    let listed = listings.filter_map(|fact| places.cell(&fact)).last();
    let around = AROUND.map(|offset| moved(*start, offset));
    let around = around.into_iter().filter(|&cell| !survey.seems_a_wall(cell));
    listed.into_iter().chain([*start]).chain(around).collect()
}
