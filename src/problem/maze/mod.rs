//! A rectangle of open cells and walls, with a start and a goal.

mod geometry;
pub(crate) mod read;

use anyhow::{Result, ensure};

pub(crate) use geometry::{Cell, Direction, Order};

/// The most cells that a maze has on a side.
pub(crate) const MAX_SIDE: usize = 4096;

/// The first tutorial's maze, used when no file is given.
pub(crate) const EXAMPLE: &str = "1 0 1 1 1\n1 1 1 0 1\n1 0 0 1 1\n1 0 0 1 0\n1 0 0 1 1\n";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Maze {
    rows: usize,
    cols: usize,
    walls: Vec<bool>,
    start: Cell,
    goal: Cell,
}

impl Maze {
    /// `walls` runs row by row. The goal may be a wall, which means no route; the start may not.
    pub(crate) fn new(cols: usize, walls: Vec<bool>, start: Cell, goal: Cell) -> Result<Self> {
        ensure!(cols > 0 && !walls.is_empty(), "the maze has no cells");
        ensure!(walls.len().is_multiple_of(cols), "the maze's rows differ in length");
        let rows = walls.len() / cols;
        ensure!(
            rows.max(cols) <= MAX_SIDE,
            "the maze is {rows}x{cols}, past the limit of {MAX_SIDE} cells a side"
        );
        let maze = Self { rows, cols, walls, start, goal };
        for (name, cell) in [("start", start), ("goal", goal)] {
            ensure!(
                maze.contains(cell),
                "the {name} {cell} is outside the {rows}x{cols} maze; a place is row,col from 0"
            );
        }
        ensure!(maze.is_open(start), "the start {start} is a wall");
        Ok(maze)
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    pub(crate) fn cols(&self) -> usize {
        self.cols
    }

    pub(crate) fn start(&self) -> Cell {
        self.start
    }

    pub(crate) fn goal(&self) -> Cell {
        self.goal
    }

    /// Row by row, `true` for a wall.
    pub(crate) fn walls(&self) -> &[bool] {
        &self.walls
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some()
    }

    /// Where `cell` is in a row-by-row table, if it is on the board.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        cell.index_in(self.rows, self.cols)
    }

    /// On the board and not a wall.
    #[inline]
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| !self.walls[index])
    }

    /// Every cell, row by row.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols as i32;
        (0..self.rows as i32).flat_map(move |row| (0..cols).map(move |col| Cell { row, col }))
    }
}
