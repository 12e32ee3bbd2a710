//! The variables that the maze programs share: their grid, a call's locals, and a way back.

use std::iter::successors;

use super::recorder::{Outcome, Recorder, Sink};
use crate::problem::Place;
use crate::problem::maze::{Cell, Direction, Maze, Order};
use crate::trace::Verdict;

/// The program's own copy of the maze. Every write to it is recorded.
pub(super) struct Grid {
    /// What a move onto each cell would meet. A rim of `Outside` stands in for a bounds check.
    cells: Vec<Verdict>,
    width: usize,
}

impl Grid {
    pub(super) fn new(maze: &Maze) -> Self {
        let width = maze.cols() + 2;
        let mut grid = Self { cells: vec![Verdict::Outside; (maze.rows() + 2) * width], width };
        for (cell, &is_wall) in maze.cells().zip(maze.walls()) {
            grid.set(cell, if is_wall { Verdict::Wall } else { Verdict::Open });
        }
        grid
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        (cell.row + 1) as usize * self.width + (cell.col + 1) as usize
    }

    #[inline(always)]
    fn set(&mut self, cell: Cell, verdict: Verdict) {
        let index = self.index(cell);
        self.cells[index] = verdict;
    }

    #[inline(always)]
    pub(super) fn test(&self, cell: Cell) -> Verdict {
        self.cells[self.index(cell)]
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, cell: Cell, trace: &mut Recorder<impl Sink>) -> Outcome {
        self.set(cell, Verdict::Visited);
        trace.mark(cell)
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, cell: Cell, trace: &mut Recorder<impl Sink>) -> Outcome {
        self.set(cell, Verdict::Open);
        trace.restore(cell)
    }

    /// Tries the directions that `call` has left, up to the first that is open.
    #[inline(always)]
    pub(super) fn next_open(
        &self,
        call: &mut Call,
        order: Order,
        trace: &mut Recorder<impl Sink>,
    ) -> Outcome<Option<Cell>> {
        while let Some(direction) = call.next_direction(order) {
            let next = call.cell.step(direction);
            if trace.try_move(next, direction, self.test(next))? {
                return Ok(Some(next));
            }
        }
        Ok(None)
    }
}

/// One call of a recursive search: its cell, and how far its loop over the directions has got.
pub(super) struct Call {
    pub(super) cell: Cell,
    tried: u8,
}

impl Call {
    #[inline(always)]
    pub(super) fn at(cell: Cell) -> Self {
        Self { cell, tried: 0 }
    }

    #[inline(always)]
    pub(super) fn next_direction(&mut self, order: Order) -> Option<Direction> {
        let direction = *order.0.get(usize::from(self.tried))?;
        self.tried += 1;
        Some(direction)
    }
}

/// The move by which each cell was reached.
pub(super) struct Arrivals<'m> {
    maze: &'m Maze,
    moves: Vec<Option<Direction>>,
}

impl<'m> Arrivals<'m> {
    pub(super) fn new(maze: &'m Maze) -> Self {
        Self { maze, moves: vec![None; maze.walls().len()] }
    }

    pub(super) fn note(&mut self, cell: Cell, direction: Direction) {
        if let Some(index) = self.maze.index(cell) {
            self.moves[index] = Some(direction);
        }
    }

    /// Traces the route back from `end`, and gives it from the start.
    pub(super) fn route_to(&self, end: Cell) -> Vec<Place> {
        let before = |cell: &Cell| {
            let (down, right) = self.moves[self.maze.index(*cell)?]?.offset();
            Some(Cell::new(cell.row - down, cell.col - right))
        };
        let mut route: Vec<Place> = successors(Some(end), before).map(Place::from).collect();
        route.reverse();
        route
    }
}
