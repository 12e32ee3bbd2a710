//! Breadth-first search: cells leave the queue nearest first, so the route is a shortest one.

use std::collections::VecDeque;

use super::grid::{Arrivals, Grid};
use super::recorder::{Outcome, Recorder, Sink};
use crate::problem::maze::{Maze, Order};
use crate::trace::Action;

pub(super) fn search(maze: &Maze, order: Order, trace: &mut Recorder<impl Sink>) -> Outcome {
    let mut grid = Grid::new(maze, order);
    let mut arrivals = Arrivals::new(maze);
    let mut queue = VecDeque::from([maze.start()]);
    grid.mark(maze.start(), trace)?;
    trace.record(maze.start(), Action::Enqueue)?;
    while let Some(cell) = queue.pop_front() {
        trace.record(cell, Action::Dequeue)?;
        if cell == maze.goal() {
            return trace.found(cell, Some(&arrivals.route_to(cell)));
        }
        for direction in order.0 {
            let next = cell.step(direction);
            if trace.try_move(next, direction, grid.test(next))? {
                grid.mark(next, trace)?;
                arrivals.note(next, direction);
                queue.push_back(next);
                trace.record(next, Action::Enqueue)?;
            }
        }
    }
    Ok(())
}
