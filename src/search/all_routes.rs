//! Every route: mark a cell on entering it, and restore it when its call has returned.

use super::grid::{Call, Grid, Spot};
use super::recorder::{Outcome, Recorder, Sink};
use crate::problem::maze::{Maze, Order};

pub(super) fn search(maze: &Maze, order: Order, trace: &mut Recorder<impl Sink>) -> Outcome {
    let mut grid = Grid::new(maze, order);
    let (start, goal) = (Spot::from(maze.start()), Spot::from(maze.goal()));
    let mut calls = Vec::new();
    let mut next = Some(start);
    loop {
        if let Some(cell) = next {
            calls.push(Call::at(cell));
            trace.enter(cell)?;
            grid.mark(cell, trace)?;
        }
        let Some(call) = calls.last_mut() else { return Ok(()) };
        let cell = call.cell;
        next = if cell == goal {
            trace.found(cell, None)?;
            None
        } else {
            grid.next_open(call, trace)?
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
