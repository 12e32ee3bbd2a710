//! The rules of searching that a run may break.

use crate::problem::maze::Cell;
use crate::record::Line;

/// A search's stay on a cell: a call, or a turn of its own stack or queue.
#[derive(Clone, Debug)]
pub(super) struct Visit {
    pub(super) at: Cell,
    /// The line that went there.
    pub(super) from: Line,
    /// The step of the mark that the cell had before this visit was due, if it had one.
    pub(super) marked: Option<usize>,
    /// It did more than test its cell and turn back.
    pub(super) is_taken: bool,
    /// The neighbours that it looked at or called on, each with the line that turned it down.
    pub(super) looks: Vec<(Cell, Line)>,
    /// The neighbours that it went on to, each with the line that did so.
    pub(super) moves: Vec<(Cell, Line)>,
    /// An open neighbour that it has just tested.
    pub(super) tested: Option<(Cell, Line)>,
}

#[derive(Clone, Debug)]
pub(super) enum Breach {
    /// It reads a cell that is off the board, and crashes.
    ReadsOutside,
    /// It crashes on reading a cell of the maze.
    LacksCell,
    EntersOutside,
    EntersWall,
    /// It enters a cell of the route so far.
    Circles(Visit),
    /// The move is none of the maze's.
    Jumps {
        from: Cell,
    },
    /// It makes the same move as on this earlier line.
    Repeats {
        from: Cell,
        earlier: Line,
    },
    TestsElsewhere {
        tested: Cell,
        test: Line,
    },
    FalseGoal,
    /// The step that closed the cell, which is no longer on the route, and the visit's last line.
    Blocked {
        closed: usize,
        left: Option<(Line, Line)>,
    },
    /// It looks at the open cell, and does not go there.
    Refuses {
        was_there: bool,
    },
    /// It leaves `from` without a look at this open neighbour.
    Overlooks(Visit),
}

/// A breach, with the step in which it shows, the cell that it is about, and the line.
#[derive(Clone, Debug)]
pub(super) struct Broken {
    pub(super) breach: Breach,
    pub(super) step: usize,
    pub(super) at: Cell,
    pub(super) line: Line,
}

#[derive(Debug, Default)]
pub(super) struct Conduct {
    pub(super) broken: Option<Broken>,
    /// The route at each arrival, with its step. A queue's has only the goal.
    pub(super) arrivals: Vec<(usize, Vec<Cell>)>,
    /// A cell beside the route that is still marked at an arrival.
    pub(super) leftover: Option<Broken>,
    /// It looks around from the goal, as from any other cell.
    pub(super) passes_goal: bool,
}
