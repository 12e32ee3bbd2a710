//! A maze as a student's program reads it.

use std::fmt::Write;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Terms;
use crate::problem::maze::read::{self, Hints, Reading};
use crate::problem::maze::{Alphabet, Cell, Maze};
use crate::text::decode;
use crate::trace::Algorithm;

#[derive(Clone, Debug)]
pub(crate) struct InputFormat {
    /// Whether `rows cols` comes first.
    pub(crate) size: bool,
    /// What stands between the cells of a row.
    pub(crate) separator: String,
    pub(crate) endpoints: Endpoints,
}

impl InputFormat {
    pub(super) fn usual(algorithm: Algorithm) -> Self {
        let is_framed = algorithm == Algorithm::FirstRoute;
        let endpoints = if is_framed { Endpoints::InsideFrame } else { Endpoints::Corners };
        Self { size: true, separator: " ".to_owned(), endpoints }
    }
}

/// How a program knows where the start and the goal are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Endpoints {
    Corners,
    InsideFrame,
    /// A line of the input gives them.
    Given,
}

impl Endpoints {
    /// How thick the frame is.
    pub(crate) fn margin(self) -> usize {
        usize::from(self == Self::InsideFrame)
    }

    fn corners(self, rows: usize, cols: usize) -> (Cell, Cell) {
        let margin = self.margin() as i32;
        (Cell::new(margin, margin), Cell::new(rows as i32 - 1 - margin, cols as i32 - 1 - margin))
    }

    /// Whether a program would take the maze's own start and goal.
    pub(crate) fn suit(self, maze: &Maze) -> bool {
        let is_rim = |cell: &Cell| {
            [0, maze.rows() as i32 - 1].contains(&cell.row)
                || [0, maze.cols() as i32 - 1].contains(&cell.col)
        };
        let has_frame = || maze.cells().filter(is_rim).all(|cell| !maze.is_open(cell));
        self == Self::Given
            || self.corners(maze.rows(), maze.cols()) == (maze.start(), maze.goal())
                && (self == Self::Corners || has_frame())
    }
}

impl Terms {
    /// The digits of an open cell and of a wall.
    pub(crate) fn digits(&self) -> [String; 2] {
        let symbols = self.search.algorithm.symbols();
        [symbols.open.raw(), symbols.wall.raw()]
    }

    pub(crate) fn input_for(&self, maze: &Maze) -> String {
        self.input_with(maze, &self.digits())
    }

    pub(crate) fn input_with(&self, maze: &Maze, digits: &[String; 2]) -> String {
        let mut text = String::new();
        if self.input.size {
            let _ = writeln!(text, "{} {}", maze.rows(), maze.cols());
        }
        if self.input.endpoints == Endpoints::Given {
            let (start, goal) = (maze.start(), maze.goal());
            let _ = writeln!(text, "{} {} {} {}", start.row, start.col, goal.row, goal.col);
        }
        for row in maze.walls().chunks(maze.cols()) {
            let cells: Vec<&str> = row.iter().map(|&wall| &*digits[usize::from(wall)]).collect();
            text += &cells.join(&self.input.separator);
            text.push('\n');
        }
        text
    }

    /// Reads a maze in any dialect. Where its digits are ambiguous, the assignment's own hold.
    pub(crate) fn read_maze(&self, name: &str, bytes: &[u8], hints: &Hints) -> Result<Reading> {
        let is_hinted = hints.wall.is_some() || hints.start.is_some() || hints.goal.is_some();
        if let Some(maze) = self.as_own_input(&decode(bytes)).filter(|_| !is_hinted) {
            let (note, alphabet) = (String::new(), Alphabet::of(&maze, |_| None));
            return Ok(Reading {
                maze,
                alphabet,
                note,
                warnings: Vec::new(),
                wall_from_hint: None,
            });
        }
        read::read(name, bytes, hints).or_else(|error| {
            let [_, wall] = self.digits();
            let wall = hints.wall.clone().or(Some(wall));
            read::read(name, bytes, &Hints { wall, ..hints.clone() }).map_err(|_| error)
        })
    }

    /// The smallest mazes are too small for the general reader to tell their size line from a row.
    fn as_own_input(&self, text: &str) -> Option<Maze> {
        let first_line = text.lines().find(|line| !line.trim().is_empty())?;
        if first_line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).count() != 2 {
            return None;
        }
        let mut words =
            text.split([' ', '\t', ',', ';', '\r', '\n']).filter(|word| !word.is_empty());
        let mut number = || words.next()?.parse::<u16>().ok();
        let (rows, cols) = (usize::from(number()?), usize::from(number()?));
        let (start, goal) = match self.input.endpoints {
            Endpoints::Given => {
                let mut cell = || Some(Cell::new(number()?.into(), number()?.into()));
                (cell()?, cell()?)
            }
            endpoints => endpoints.corners(rows, cols),
        };
        let digits = self.digits();
        let is_wall = |symbol| digits.iter().position(|digit| digit.starts_with(symbol));
        let walls: Option<Vec<bool>> =
            words.flat_map(str::chars).map(|symbol| Some(is_wall(symbol)? == 1)).collect();
        let walls = walls.filter(|walls| walls.len() == rows * cols)?;
        Maze::new(cols, walls, start, goal).ok().filter(|maze| self.input.endpoints.suit(maze))
    }
}
