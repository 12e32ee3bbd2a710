//! What a mistaken program does otherwise, and the maze as such a program sees it.

use super::grid::Call;
use super::recorder::{Outcome, Recorder, Sink};
use crate::problem::maze::{Cell, Direction, EXAMPLE, Maze, Order};
use crate::trace::{Algorithm, Ended, Mistake, Search, Verdict};

const EXAMPLE_SIDE: usize = 5;

/// The default is a correct program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flaws {
    pub(crate) memory: Memory,
    pub(crate) restoring: Restoring,
    /// The edges of the maze that no test guards.
    pub(crate) unchecked: &'static [Direction],
    pub(crate) overrun: Overrun,
    /// It keeps a set of its own indices, in which row -1 is not the last row.
    pub(crate) marks_in_a_set: bool,
    pub(crate) stops_at_first: bool,
    swaps_bounds: bool,
    /// So many at the end of the order are never tried.
    pub(crate) skipped_directions: usize,
    takes_one_direction: bool,
    inverts_walls: bool,
    ignores_input: bool,
}

/// What keeps the search from going back where it has been.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Memory {
    #[default]
    Marks,
    /// It only avoids the cell that it came from.
    LastCell,
    Nothing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Restoring {
    #[default]
    Everything,
    /// The return at the goal skips the restore.
    AllButGoal,
    /// As good as a program that tests for the goal before it marks.
    GoalOnly,
    Nothing,
}

/// What an index off the board does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Overrun {
    #[default]
    Crashes,
    /// Python: a negative index counts from the end.
    Wraps,
    /// The same, where `except IndexError` stands in for the test.
    WrapsOrIsCaught,
    /// C: the rows lie end to end, and what lies around them is no open cell.
    Spills,
}

impl Overrun {
    pub(super) fn reaches(self, maze: &Maze, cell: Cell) -> Cell {
        let (rows, cols) = (maze.rows() as i32, maze.cols() as i32);
        let from_end = |index: i32, length| if index < 0 { index + length } else { index };
        let flat = cell.row * cols + cell.col;
        match self {
            Self::Crashes => cell,
            Self::Wraps | Self::WrapsOrIsCaught => {
                Cell::new(from_end(cell.row, rows), from_end(cell.col, cols))
            }
            Self::Spills => Cell::new(flat.div_euclid(cols), flat.rem_euclid(cols)),
        }
    }
}

impl Flaws {
    pub(crate) fn skipped(self, order: &Order) -> &[Direction] {
        &order.0[order.0.len() - self.skipped_directions..]
    }

    pub(super) fn usual(search: Search) -> Self {
        let mut flaws = Self::default();
        if search.algorithm == Algorithm::NoRestore {
            flaws.restoring = Restoring::Nothing;
        }
        match search.mistake {
            None | Some(Mistake::WrongOrder) => {}
            Some(Mistake::ForgotRestore) => flaws.restoring = Restoring::Nothing,
            Some(Mistake::ForgotMark) => flaws.memory = Memory::Nothing,
            Some(Mistake::NoBoundsCheck) => flaws.unchecked = &Direction::ALL,
            Some(Mistake::RowsColsSwapped) => flaws.swaps_bounds = true,
            Some(Mistake::MissingDirection) => flaws.skipped_directions = 1,
            Some(Mistake::FirstDirectionOnly) => flaws.takes_one_direction = true,
            Some(Mistake::StopsAtFirst | Mistake::NotShortest) => flaws.stops_at_first = true,
            Some(Mistake::WallsInverted) => flaws.inverts_walls = true,
            Some(Mistake::IgnoresInput) => flaws.ignores_input = true,
        }
        flaws
    }
}

/// The program's grid. Its cells are the program's own indices, which may lie off the board.
pub(super) struct Board<'m> {
    maze: &'m Maze,
    order: Order,
    pub(super) flaws: Flaws,
    pub(super) start: Cell,
    pub(super) goal: Cell,
    /// With room for negative indices.
    marked: Vec<bool>,
}

impl<'m> Board<'m> {
    pub(super) fn new(maze: &'m Maze, order: Order, flaws: Flaws) -> Self {
        let corner = EXAMPLE_SIDE as i32 - 1;
        let (start, goal) = match flaws.ignores_input {
            true => (Cell::new(0, 0), Cell::new(corner, corner)),
            false => (maze.start(), maze.goal()),
        };
        Self { maze, order, flaws, start, goal, marked: vec![false; 4 * maze.walls().len()] }
    }

    pub(super) fn cells(&self) -> usize {
        self.maze.walls().len()
    }

    /// Where the mark of a cell that can be reached is kept.
    fn slot(&self, cell: Cell) -> Option<usize> {
        let (rows, cols) = (self.maze.rows(), self.maze.cols());
        let key = if self.flaws.marks_in_a_set { cell } else { self.wrapped(cell) };
        Cell::new(key.row + rows as i32, key.col + cols as i32).index_in(2 * rows, 2 * cols)
    }

    /// The cell that these indices reach.
    pub(super) fn wrapped(&self, cell: Cell) -> Cell {
        self.flaws.overrun.reaches(self.maze, cell)
    }

    fn is_refused_as_outside(&self, cell: Cell) -> bool {
        let (rows, cols) = match self.flaws {
            Flaws { swaps_bounds: true, .. } => (self.maze.cols(), self.maze.rows()),
            Flaws { ignores_input: true, .. } => {
                (self.maze.rows().min(EXAMPLE_SIDE), self.maze.cols().min(EXAMPLE_SIDE))
            }
            _ => (self.maze.rows(), self.maze.cols()),
        };
        let past = [cell.row < 0, cell.col < 0, cell.row >= rows as i32, cell.col >= cols as i32];
        let mut edges = Direction::ALL.into_iter().zip(past);
        edges.any(|(edge, is_past)| is_past && !self.flaws.unchecked.contains(&edge))
    }

    fn is_wall(&self, cell: Cell) -> bool {
        if self.flaws.ignores_input {
            let index = cell.row as usize * EXAMPLE_SIDE + cell.col as usize;
            return EXAMPLE.split_whitespace().nth(index) == Some("0");
        }
        self.maze.is_open(cell) == self.flaws.inverts_walls
    }

    /// `None` is a crash.
    fn test(&self, next: Cell, came_from: Option<Cell>) -> Option<Verdict> {
        if self.is_refused_as_outside(next) {
            return Some(Verdict::Outside);
        }
        let cell = self.wrapped(next);
        let Some(index) = self.slot(next).filter(|_| self.maze.contains(cell)) else {
            return matches!(self.flaws.overrun, Overrun::Spills | Overrun::WrapsOrIsCaught)
                .then_some(Verdict::Outside);
        };
        let turns_back = self.flaws.memory == Memory::LastCell && came_from == Some(next);
        Some(match (self.is_wall(cell), self.marked[index] || turns_back) {
            (_, true) => Verdict::Visited,
            (true, _) => Verdict::Wall,
            _ => Verdict::Open,
        })
    }

    /// Tries the directions that `call` has left, up to the first that is open.
    pub(super) fn next_open(
        &self,
        call: &mut Call,
        came_from: Option<Cell>,
        trace: &mut Recorder<impl Sink>,
    ) -> Outcome<Option<Cell>> {
        while let Some(direction) = call.next_direction(self.order) {
            if self.flaws.skipped(&self.order).contains(&direction) {
                break;
            }
            let next = call.cell.step(direction);
            let verdict = self.test(next, came_from);
            let shown = match verdict {
                None | Some(Verdict::Outside) => self.wrapped(call.cell).step(direction),
                _ => self.wrapped(next),
            };
            if trace.try_move(shown, direction, verdict.unwrap_or(Verdict::Outside))? {
                while self.flaws.takes_one_direction && call.next_direction(self.order).is_some() {}
                return Ok(Some(next));
            }
            verdict.ok_or(Ended::Crash)?;
        }
        Ok(None)
    }

    pub(super) fn mark(&mut self, cell: Cell, trace: &mut Recorder<impl Sink>) -> Outcome {
        self.write(cell, true).map_or(Ok(()), |cell| trace.mark(cell))
    }

    pub(super) fn restore(&mut self, cell: Cell, trace: &mut Recorder<impl Sink>) -> Outcome {
        self.write(cell, false).map_or(Ok(()), |cell| trace.restore(cell))
    }

    /// Gives the cell written to, if this program writes at all.
    fn write(&mut self, cell: Cell, is_marked: bool) -> Option<Cell> {
        let index = self.slot(cell).filter(|_| self.flaws.memory == Memory::Marks)?;
        self.marked[index] = is_marked;
        Some(self.wrapped(cell))
    }
}
