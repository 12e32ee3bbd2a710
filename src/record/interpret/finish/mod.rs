//! What can be worked out once the maze is known.

mod arrivals;
mod gaps;
mod order;
mod tries;

use super::Hints;
use crate::problem::maze::{Direction, Maze, Order};
use crate::record::site::Line;
use crate::record::step::moved;
use crate::record::walk::Walk;
pub(super) use arrivals::add_arrivals;
use order::Directions;

pub(super) fn finish(mut walk: Walk, hints: Hints) -> Result<Walk, String> {
    let (steps, maze, doubts) = (&mut walk.steps, &walk.maze, &mut walk.doubts);
    let order = Directions::of(steps);
    if let Some(to) = gaps::jumps(steps).next() {
        // A Sudoku goes along each row, and then jumps to the next.
        let is_no_maze =
            order.directions.len() < 2 || gaps::jumps(steps).count() * 20 > steps.len();
        if is_no_maze && !walk.is_given {
            return Err(format!(
                "it does not go from cell to neighbouring cell, but jumps to {to}"
            ));
        }
        doubts.push(format!("It moves to {to} from a cell that is no neighbour."));
    }
    arrivals::mark_before_finding(steps);
    tries::judge_tries(steps, maze, walk.symbols.cleared);
    tries::add_unseen_tries(steps, maze, &order);
    if let Some(cell) = gaps::passed_over(steps, maze, &order).filter(|_| !walk.is_given) {
        doubts.push(format!(
            "It never goes to {cell}, which looks open. Either it has a fault, or it has walls \
             that cannot be drawn."
        ));
    }
    let mut events = steps.iter().enumerate().filter(|(_, step)| step.act.is_event());
    if let Some((index, _)) = events.nth(hints.max_steps) {
        steps.truncate(index);
        walk.is_cut = true;
    }
    let direction = |&(offset, line): &((i8, i8), Line)| {
        Some((Direction::between(maze.start(), moved(maze.start(), offset))?, line))
    };
    walk.tried = order.directions.iter().filter_map(direction).collect();
    let tried = Order::of(walk.tried.iter().map(|&(direction, _)| direction));
    let given = hints.maze.filter(|_| walk.is_given).map(Maze::moves);
    let moves = order::moves(tried, given, |direction| gaps::passes_up(steps, maze, direction));
    walk.order = tried.for_moves(moves);
    walk.maze = walk.maze.with_moves(moves);
    Ok(walk)
}
