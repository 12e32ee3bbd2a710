//! What a program says of a maze.

use crate::problem::maze::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// At least one.
    Routes(Vec<Route>),
    Number(i64),
    NoRoute,
    /// An answer, and a line that says there is no route.
    Contradiction(Box<Answer>),
    /// A marked grid of another size than the maze.
    Misshapen,
    /// Text that a person must read, and why.
    Unclear(&'static str),
    Empty,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Route {
    /// In the order walked.
    Cells(Vec<Cell>),
    Marks {
        /// Row by row.
        cells: Vec<Cell>,
        /// An unmarked cell that the grid shows otherwise than the maze has it.
        altered: Option<Cell>,
    },
}

impl Route {
    pub(crate) fn cells(&self) -> &[Cell] {
        let (Self::Cells(cells) | Self::Marks { cells, .. }) = self;
        cells
    }

    /// As a grid of marks shows these cells.
    pub(crate) fn marking(mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        Self::Marks { cells, altered: None }
    }
}
