//! Every route: mark a cell on entering it, and restore it when its call has returned.

use super::grid::{Call, Grid};
use super::recorder::{Outcome, Recorder, Sink};
use crate::problem::maze::{Maze, Order};

pub(super) fn search(maze: &Maze, order: Order, trace: &mut Recorder<impl Sink>) -> Outcome {
    let mut grid = Grid::new(maze);
    let mut calls = Vec::new();
    let mut next = Some(maze.start());
    loop {
        if let Some(cell) = next {
            calls.push(Call::at(cell));
            trace.enter(cell)?;
            grid.mark(cell, trace)?;
        }
        let Some(call) = calls.last_mut() else { return Ok(()) };
        let cell = call.cell;
        next = if cell == maze.goal() {
            trace.found(cell, None)?;
            None
        } else {
            grid.next_open(call, order, trace)?
        };
        if next.is_none() {
            calls.pop();
            trace.leave(cell)?;
            // The caller restores, so the start keeps its mark.
            if !calls.is_empty() {
                grid.restore(cell, trace)?;
            }
        }
    }
}
