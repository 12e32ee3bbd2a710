//! Which search ran on which problem: all that a trace says before its events.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantNames};

use super::{Mistake, Style};
use crate::problem::maze::Direction::{Down, Left, Right, Up};
use crate::problem::maze::{Maze, Order};
use crate::problem::puzzle::Puzzle;
use crate::problem::{Problem, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setup {
    pub(crate) problem: Problem,
    pub(crate) search: Search,
    /// What every view asks, in place of the algorithm's name.
    pub(crate) style: Style,
    pub(crate) symbols: Symbols,
}

impl Setup {
    pub(crate) fn new(problem: Problem, search: Search) -> Self {
        Self { problem, search, style: search.style(), symbols: search.algorithm.symbols() }
    }

    pub(crate) fn maze(maze: Maze, search: Search) -> Self {
        Self::new(Problem::Maze(maze), search)
    }

    pub(crate) fn puzzle(puzzle: Puzzle) -> Self {
        Self::new(Problem::Puzzle(puzzle), Search::new(Algorithm::Backtrack))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Search {
    pub(crate) algorithm: Algorithm,
    pub(crate) order: Order,
    pub(crate) mistake: Option<Mistake>,
}

impl Search {
    /// The algorithm as its tutorial has it.
    pub(crate) fn new(algorithm: Algorithm) -> Self {
        let order = match algorithm {
            Algorithm::FirstRoute => [Right, Down, Up, Left],
            _ => [Up, Left, Down, Right],
        };
        Self { algorithm, order: Order(order), mistake: None }
    }

    /// The style that it is meant to have, whatever its mistake.
    pub(crate) fn style(self) -> Style {
        match self.mistake {
            // A backtracker, where a shortest route is due.
            Some(Mistake::NotShortest) => Style::MEMO,
            _ => self.algorithm.style(),
        }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Algorithm {
    #[default]
    AllRoutes,
    FirstRoute,
    NoRestore,
    Stack,
    Bfs,
    Memo,
    /// The one search of the puzzles; the others are for mazes.
    Backtrack,
}

/// What a maze program keeps in its grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symbols {
    pub(crate) open: Value,
    pub(crate) wall: Value,
    pub(crate) mark: Value,
    /// What a restore writes to free a cell. Anything else is a dead-end symbol.
    pub(crate) cleared: Value,
}

impl Algorithm {
    pub(crate) fn symbols(self) -> Symbols {
        use Value::{Number, Symbol};
        let (open, wall, mark) = match self {
            Self::FirstRoute => (Number(0), Number(1), Number(2)),
            _ => (Number(1), Number(0), Symbol('Y')),
        };
        Symbols { open, wall, mark, cleared: open }
    }

    pub(crate) fn style(self) -> Style {
        match self {
            Self::AllRoutes => Style::ALL_ROUTES,
            Self::FirstRoute => Style::FIRST_ROUTE,
            Self::NoRestore => Style::NO_RESTORE,
            Self::Stack => Style::STACK,
            Self::Bfs => Style::BFS,
            Self::Memo => Style::MEMO,
            Self::Backtrack => Style::PUZZLE,
        }
    }
}
