//! Lines that disagree with the rest of the source.
//!
//! A search is full of things that come in pairs and fours: rows and columns, lower and upper
//! bounds, the directions. One slip breaks such a pattern, and that shows even where the run
//! could not be followed. Only a program that has failed is looked at.

mod edges;
mod idioms;
mod moves;
mod swaps;

use super::Task;
use super::charge::Charge;
use super::landmarks::Landmarks;

/// The surest first.
pub(super) fn all(source: &Landmarks, task: &Task, is_endless: bool) -> Vec<Charge> {
    let bounds = source.bounds();
    let found = [
        idioms::misleading(source),
        swaps::indices(source),
        swaps::pair(source),
        swaps::arguments(source),
        idioms::start_aside(source, task),
        swaps::read_twice(source),
        moves::idle_loop(source),
        moves::idle_container(source),
        moves::never_filled(source),
        moves::faulty_table(source, task),
        moves::short_loop(source, task),
        edges::half_goal(source, task),
        edges::uneven_goal(source),
        swaps::shared_limit(&bounds, task),
        edges::uneven_bounds(&bounds),
        edges::missing_bound(&bounds, task),
        edges::uneven_loops(source, &bounds, task),
        edges::short_reading(source),
        swaps::sizes(source, &bounds, task),
        moves::unguarded_return(source, task),
        moves::no_marks(source, task).filter(|_| is_endless),
    ];
    found.into_iter().flatten().filter_map(Charge::found).collect()
}
