//! The variables that the maze programs share: their grid, a call's locals, and a way back.

use std::iter::successors;

use super::recorder::{Outcome, Recorder, Sink};
use crate::problem::Place;
use crate::problem::maze::{Cell, Direction, MAX_SIDE, Maze, Order};
use crate::trace::Verdict;

/// Every maze fits in rows of this length with a rim. Not a power of two, which caches dislike.
const STRIDE: usize = MAX_SIDE + 64;

/// A cell as an index into the grid. A move is then one addition, which makes a search as fast as C.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Spot(usize);

impl From<Cell> for Spot {
    #[inline(always)]
    fn from(cell: Cell) -> Self {
        Self((cell.row + 1) as usize * STRIDE + (cell.col + 1) as usize)
    }
}

impl From<Spot> for Place {
    #[inline(always)]
    fn from(Spot(index): Spot) -> Self {
        Cell::new((index / STRIDE) as i32 - 1, (index % STRIDE) as i32 - 1).into()
    }
}

/// The program's own copy of the maze. Every write to it is recorded.
pub(super) struct Grid {
    /// What a move onto each cell would meet. A rim of `Outside` stands in for a bounds check.
    cells: Vec<Verdict>,
    /// The directions in order, each with what it adds to a spot.
    moves: [(Direction, isize); 4],
}

impl Grid {
    #[inline(always)]
    pub(super) fn new(maze: &Maze, order: Order) -> Self {
        let mut cells = vec![Verdict::Outside; (maze.rows() + 2) * STRIDE];
        for (cell, &is_wall) in maze.cells().zip(maze.walls()) {
            cells[Spot::from(cell).0] = if is_wall { Verdict::Wall } else { Verdict::Open };
        }
        let moves = order.0.map(|direction| {
            let (down, right) = direction.offset();
            (direction, down as isize * STRIDE as isize + right as isize)
        });
        Self { cells, moves }
    }

    #[inline(always)]
    pub(super) fn test(&self, cell: impl Into<Spot>) -> Verdict {
        self.cells[cell.into().0]
    }

    #[inline(always)]
    pub(super) fn mark(
        &mut self,
        cell: impl Into<Spot>,
        trace: &mut Recorder<impl Sink>,
    ) -> Outcome {
        let spot = cell.into();
        self.cells[spot.0] = Verdict::Visited;
        trace.mark(spot)
    }

    #[inline(always)]
    pub(super) fn restore(
        &mut self,
        cell: impl Into<Spot>,
        trace: &mut Recorder<impl Sink>,
    ) -> Outcome {
        let spot = cell.into();
        self.cells[spot.0] = Verdict::Open;
        trace.restore(spot)
    }

    /// Tries the directions that `call` has left, up to the first that is open.
    #[inline(always)]
    pub(super) fn next_open(
        &self,
        call: &mut Call<Spot>,
        trace: &mut Recorder<impl Sink>,
    ) -> Outcome<Option<Spot>> {
        // A loop over all four, since the compiler unrolls that.
        for (way, (direction, offset)) in (0..4).zip(self.moves) {
            if way >= call.tried {
                let next = Spot(call.cell.0.wrapping_add_signed(offset));
                if trace.try_move(next, direction, self.test(next))? {
                    call.tried = way + 1;
                    return Ok(Some(next));
                }
            }
        }
        Ok(None)
    }
}

/// One call of a recursive search: its cell, and how far its loop over the directions has got.
pub(super) struct Call<At = Cell> {
    pub(super) cell: At,
    tried: usize,
}

impl<At> Call<At> {
    #[inline(always)]
    pub(super) fn at(cell: At) -> Self {
        Self { cell, tried: 0 }
    }

    #[inline(always)]
    pub(super) fn next_direction(&mut self, order: Order) -> Option<Direction> {
        let direction = *order.0.get(self.tried)?;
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
