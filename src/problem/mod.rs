//! The maze and each puzzle: its rules, and reading it from a file.

pub(crate) mod maze;
mod place;
pub(crate) mod puzzle;
mod value;

use maze::Maze;
pub(crate) use place::{Extent, Place};
use puzzle::Puzzle;
pub(crate) use value::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    Maze(Maze),
    Puzzle(Puzzle),
}

impl Problem {
    pub(crate) fn maze(&self) -> Option<&Maze> {
        match self {
            Self::Maze(maze) => Some(maze),
            Self::Puzzle(_) => None,
        }
    }

    /// What a search of it finds.
    pub(crate) fn noun(&self) -> &'static str {
        if self.maze().is_some() { "route" } else { "solution" }
    }

    /// What people call a place. It may be users' text.
    pub(crate) fn name(&self, at: Place) -> String {
        match self {
            Self::Maze(_) => at.to_string(),
            Self::Puzzle(puzzle) => puzzle.rules().name(at),
        }
    }

    pub(crate) fn extent(&self) -> Extent {
        match self {
            Self::Maze(maze) => Extent::Grid { rows: maze.rows(), cols: maze.cols() },
            Self::Puzzle(puzzle) => puzzle.rules().extent(),
        }
    }
}
