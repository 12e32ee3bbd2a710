//! What a recorded program did, in the terms of a maze.

use super::site::Line;
use crate::problem::Value;
use crate::problem::maze::Cell;
use crate::trace::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) at: Cell,
    pub(crate) line: Line,
    pub(crate) act: Act,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Act {
    /// A call, on the line of its function, or a move of a search that keeps its own stack.
    /// `call` is an index into the walk's `calls`, and `from` the line that called.
    Enter {
        call: Option<u32>,
        from: Line,
    },
    /// On the line of the `return`, or the function's last.
    Leave,
    Try(Try),
    Mark(Value),
    Restore(Value),
    Found,
    Enqueue,
    Dequeue,
    /// This and the next three are no part of a trace. It printed, while it stood `at` a cell.
    Print,
    /// It read or wrote a cell off the board. `crashes` says that the language stopped it.
    Stray {
        crashes: bool,
    },
    /// A list other than the marks grew. `list` tells the program's lists apart.
    Push {
        list: u16,
    },
    Pop {
        list: u16,
    },
}

/// A look at a neighbour: by the caller before it moves, or by a call at its own cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Try {
    /// The change of row and of column. In a faulty program it may be no direction.
    pub(crate) offset: (i8, i8),
    /// What the board held, whatever the program made of it.
    pub(crate) met: Verdict,
    /// Whether the search went on from there.
    pub(crate) is_taken: bool,
    pub(crate) by: Tester,
    /// Where the cell was read. That may be in a function that the step's line calls.
    pub(crate) test: Line,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tester {
    Caller,
    Callee,
    /// A test of the bounds reads no cell. It is put where the order of directions has it.
    Unseen,
}

impl Act {
    pub(crate) fn is_event(self) -> bool {
        !matches!(self, Self::Print | Self::Stray { .. } | Self::Push { .. } | Self::Pop { .. })
    }
}

impl Try {
    /// What the program made of the cell.
    pub(crate) fn verdict(self) -> Verdict {
        match self.met {
            _ if self.is_taken => Verdict::Open,
            Verdict::Open if self.by == Tester::Callee => Verdict::Pruned,
            met => met,
        }
    }
}

/// How many king's moves apart two cells are.
pub(super) fn distance(a: Cell, b: Cell) -> i32 {
    (a.row - b.row).abs().max((a.col - b.col).abs())
}

pub(super) fn offset(from: Cell, to: Cell) -> (i8, i8) {
    let part = |change: i32| change.clamp(-99, 99) as i8;
    (part(to.row - from.row), part(to.col - from.col))
}

pub(super) fn moved(from: Cell, (down, right): (i8, i8)) -> Cell {
    Cell::new(from.row + i32::from(down), from.col + i32::from(right))
}
