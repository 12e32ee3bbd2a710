//! One route: mark the current cell before each call, and restore it when that call fails.

use super::grid::{Call, Grid, Spot};
use super::recorder::{Outcome, Recorder, Sink};
use crate::problem::maze::{Maze, Order};

pub(super) fn search(maze: &Maze, order: Order, trace: &mut Recorder<impl Sink>) -> Outcome {
    let mut grid = Grid::new(maze, order);
    let (start, goal) = (Spot::from(maze.start()), Spot::from(maze.goal()));
    let mut callers = Vec::new();
    let mut call = Call::at(start);
    trace.enter(call.cell)?;
    while call.cell != goal {
        if let Some(next) = grid.next_open(&mut call, trace)? {
            grid.mark(call.cell, trace)?;
            callers.push(call);
            call = Call::at(next);
            trace.enter(next)?;
        } else {
            trace.leave(call.cell)?;
            let Some(caller) = callers.pop() else { return Ok(()) };
            call = caller;
            grid.restore(call.cell, trace)?;
        }
    }
    grid.mark(call.cell, trace)?;
    trace.found(call.cell, None)?;
    // Every call returns at once, and the marks stay as the route.
    trace.leave(call.cell)?;
    callers.iter().rev().try_for_each(|caller| trace.leave(caller.cell))
}
