//! The searches as students get them wrong. Without a flaw, each loop is its textbook twin.

use std::collections::VecDeque;

use super::flaws::{Board, Flaws, Memory, Restoring};
use super::grid::Call;
use super::recorder::{Limits, Outcome, Recorder, Sink};
use crate::problem::Place;
use crate::problem::maze::{Cell, Maze};
use crate::trace::{Action, Algorithm, Ended, Mistake, Search, Summary};

/// A search that would recurse for ever crashes at this depth.
const MAX_DEPTH: usize = 40;

/// A queue that would grow for ever crashes after this many entries to a cell of the maze.
const MAX_ENTRIES_PER_CELL: usize = 20;

/// A search, and exactly how it is flawed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Model {
    pub(crate) search: Search,
    pub(crate) flaws: Flaws,
}

impl Model {
    /// The usual form of the search's mistake.
    pub(crate) fn new(search: Search) -> Self {
        Self { search, flaws: Flaws::usual(search) }
    }

    pub(crate) fn run(&self, maze: &Maze, limits: Limits, sink: impl Sink) -> Summary {
        Recorder::new(self.search.algorithm, limits, sink).run(|trace| self.search(maze, trace))
    }

    /// The cell that the program's indices reach, though they lie off the board.
    pub(crate) fn reaches(&self, maze: &Maze, cell: Cell) -> Cell {
        self.flaws.overrun.reaches(maze, cell)
    }

    fn search(&self, maze: &Maze, trace: &mut Recorder<impl Sink>) -> Outcome {
        let board = Board::new(maze, self.search.order, self.flaws);
        match self.search.algorithm {
            Algorithm::FirstRoute => first_route(board, trace),
            Algorithm::Bfs if self.search.mistake != Some(Mistake::NotShortest) => {
                breadth_first(board, trace)
            }
            _ => all_routes(board, trace),
        }
    }
}

/// Without marks, a call depends on its cell and its caller alone, so a fifth visit is a cycle.
fn enter(
    cell: Cell,
    board: &Board,
    calls: &mut Vec<Call>,
    trace: &mut Recorder<impl Sink>,
) -> Outcome {
    calls.push(Call::at(cell));
    trace.enter(board.wrapped(cell))?;
    let is_endless = board.flaws.memory != Memory::Marks
        && calls.len().is_multiple_of(MAX_DEPTH)
        && calls.iter().filter(|call| call.cell == cell).count() > 4;
    if is_endless { Err(Ended::Crash) } else { Ok(()) }
}

fn next_open(
    board: &Board,
    calls: &mut [Call],
    trace: &mut Recorder<impl Sink>,
) -> Outcome<Option<Cell>> {
    let Some((call, callers)) = calls.split_last_mut() else { return Ok(None) };
    board.next_open(call, callers.last().map(|caller| caller.cell), trace)
}

fn all_routes(mut board: Board, trace: &mut Recorder<impl Sink>) -> Outcome {
    let mut calls = Vec::new();
    let mut next = Some(board.start);
    loop {
        if let Some(cell) = next {
            enter(cell, &board, &mut calls, trace)?;
            board.mark(cell, trace)?;
        }
        let Some(cell) = calls.last().map(|call| call.cell) else { return Ok(()) };
        let is_goal = cell == board.goal;
        if is_goal {
            trace.found(cell, None)?;
            if board.flaws.stops_at_first {
                return Ok(());
            }
        }
        next = if is_goal { None } else { next_open(&board, &mut calls, trace)? };
        if next.is_none() {
            calls.pop();
            trace.leave(board.wrapped(cell))?;
            let restores = match board.flaws.restoring {
                Restoring::Everything => true,
                Restoring::AllButGoal => !is_goal,
                Restoring::GoalOnly => is_goal,
                Restoring::Nothing => false,
            };
            if restores && !calls.is_empty() {
                board.restore(cell, trace)?;
            }
        }
    }
}

fn first_route(mut board: Board, trace: &mut Recorder<impl Sink>) -> Outcome {
    let mut calls = Vec::new();
    let mut cell = board.start;
    enter(cell, &board, &mut calls, trace)?;
    while cell != board.goal {
        if let Some(next) = next_open(&board, &mut calls, trace)? {
            board.mark(cell, trace)?;
            cell = next;
            enter(cell, &board, &mut calls, trace)?;
        } else {
            calls.pop();
            trace.leave(board.wrapped(cell))?;
            let Some(caller) = calls.last() else { return Ok(()) };
            cell = caller.cell;
            if board.flaws.restoring == Restoring::Everything {
                board.restore(cell, trace)?;
            }
        }
    }
    trace.mark(cell)?;
    trace.found(cell, None)?;
    calls.iter().rev().try_for_each(|call| trace.leave(board.wrapped(call.cell)))
}

fn breadth_first(mut board: Board, trace: &mut Recorder<impl Sink>) -> Outcome {
    // Every entry that the queue ever had: its cell, and the entry that it came from.
    let mut entries = vec![(board.start, None)];
    let mut queue = VecDeque::from([0]);
    board.mark(board.start, trace)?;
    trace.record(board.start, Action::Enqueue)?;
    while let Some(entry) = queue.pop_front() {
        let cell = entries[entry].0;
        trace.record(board.wrapped(cell), Action::Dequeue)?;
        if cell == board.goal {
            let back = std::iter::successors(Some(entry), |&entry| entries[entry].1);
            let mut route: Vec<Place> =
                back.map(|entry| board.wrapped(entries[entry].0).into()).collect();
            route.reverse();
            return trace.found(cell, Some(&route));
        }
        let mut call = Call::at(cell);
        while let Some(next) = board.next_open(&mut call, None, trace)? {
            board.mark(next, trace)?;
            queue.push_back(entries.len());
            entries.push((next, Some(entry)));
            trace.record(board.wrapped(next), Action::Enqueue)?;
        }
        if entries.len() > MAX_ENTRIES_PER_CELL * board.cells() {
            return Err(Ended::Crash);
        }
    }
    Ok(())
}
