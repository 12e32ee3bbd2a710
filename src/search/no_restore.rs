//! Depth-first search that keeps its marks, and so enters each cell once.

use super::grid::{Call, Grid, Spot};
use super::recorder::{Outcome, Recorder, Sink};
use crate::problem::maze::{Maze, Order};

pub(super) fn search(maze: &Maze, order: Order, trace: &mut Recorder<impl Sink>) -> Outcome {
    let mut grid = Grid::new(maze, order);
    let (start, goal) = (Spot::from(maze.start()), Spot::from(maze.goal()));
    let mut calls = vec![Call::at(start)];
    trace.enter(start)?;
    grid.mark(start, trace)?;
    while let Some(call) = calls.last_mut() {
        let cell = call.cell;
        if cell == goal {
            trace.found(cell, None)?;
        } else if let Some(next) = grid.next_open(call, trace)? {
            calls.push(Call::at(next));
            trace.enter(next)?;
            grid.mark(next, trace)?;
            continue;
        }
        calls.pop();
        trace.leave(cell)?;
    }
    Ok(())
}
