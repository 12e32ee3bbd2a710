//! Backtracking that keeps the best distance to each cell, and prunes an arrival that is no better.

use super::grid::{Arrivals, Call, Grid};
use super::recorder::{Outcome, Recorder, Sink};
use crate::problem::maze::{Cell, Maze, Order};
use crate::trace::Verdict;

const UNREACHED: u32 = u32::MAX;

pub(super) fn search(maze: &Maze, order: Order, trace: &mut Recorder<impl Sink>) -> Outcome {
    let mut grid = Grid::new(maze, order);
    let mut arrivals = Arrivals::new(maze);
    let mut best = vec![UNREACHED; maze.walls().len()];
    let slot = |cell: Cell| cell.row as usize * maze.cols() + cell.col as usize;
    let mut calls = Vec::new();
    let mut arriving = Some(maze.start());
    loop {
        let distance = calls.len() as u32;
        if let Some(cell) = arriving.take() {
            calls.push(Call::at(cell));
            trace.enter(cell)?;
            best[slot(cell)] = distance;
            trace.improve(cell, distance)?;
            grid.mark(cell, trace)?;
            continue;
        }
        let Some(call) = calls.last_mut() else { break };
        let cell = call.cell;
        if let Some(direction) = call.next_direction(order).filter(|_| cell != maze.goal()) {
            let next = cell.step(direction);
            let verdict = match grid.test(next) {
                Verdict::Open if distance >= best[slot(next)] => Verdict::Pruned,
                verdict => verdict,
            };
            if trace.try_move(next, direction, verdict)? {
                arrivals.note(next, direction);
                arriving = Some(next);
            }
        } else {
            calls.pop();
            trace.leave(cell)?;
            if !calls.is_empty() {
                grid.restore(cell, trace)?;
            }
        }
    }
    // Only now is it certain that no shorter route exists.
    if best[slot(maze.goal())] != UNREACHED {
        trace.found(maze.goal(), Some(&arrivals.route_to(maze.goal())))?;
    }
    Ok(())
}
