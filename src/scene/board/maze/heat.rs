//! In a condensed search, cells darken with their visits, so that the blow-up shows.

use crate::problem::maze::Maze;
use crate::scene::{Context, Ink};

/// The visits at which each shade begins, for ever longer searches.
const SCALES: [[u32; 6]; 6] = [
    [1, 2, 3, 5, 10, 20],
    [1, 3, 10, 30, 100, 300],
    [1, 10, 100, 300, 1_000, 3_000],
    [1, 10, 100, 1_000, 10_000, 50_000],
    [1, 100, 1_000, 10_000, 100_000, 500_000],
    [1, 1_000, 10_000, 100_000, 1_000_000, 5_000_000],
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Heat {
    pub(super) scale: [u32; 6],
}

impl Heat {
    pub(super) fn of(context: &Context, maze: &Maze) -> Option<Self> {
        // A search that keeps its marks has no second visits to show.
        if !context.condensed || !context.setup.style.takes_marks_back() {
            return None;
        }
        let open = maze.walls().iter().filter(|&&is_wall| !is_wall).count() as u64;
        let mean = context.summary.tally.marks / open;
        let scale = SCALES.into_iter().find(|scale| u64::from(scale[5]) >= mean);
        Some(Self { scale: scale.unwrap_or(SCALES[5]) })
    }

    #[inline]
    pub(super) fn ink(self, visits: u32) -> Ink {
        Ink::HEAT[self.scale[1..].iter().filter(|&&least| visits >= least).count()]
    }
}

/// At most four characters, rounded down: `×12`, `4K`, `1.2M`.
pub(super) fn abridged(count: u32) -> String {
    match count {
        ..1_000 => format!("×{count}"),
        1_000..1_000_000 => format!("{}K", count / 1_000),
        1_000_000..10_000_000 => format!("{}.{}M", count / 1_000_000, count / 100_000 % 10),
        _ => format!("{}M", count / 1_000_000),
    }
}
