//! The first bad step of one route.

use rustc_hash::FxHashSet;

use super::walk::{Effort, Marks};
use super::{Finding, Route, Ruling};
use crate::problem::maze::{Cell, Maze};

/// `None` for a valid route. The reason goes on from the words "the route".
pub(super) fn fault(maze: &Maze, route: &Route, effort: &mut Effort) -> Option<Ruling> {
    match route {
        Route::Cells(cells) => {
            let (index, reason) = bad_step(maze, cells)?;
            let ruling = Ruling::new(Finding::BadStep, reason);
            Some(ruling.showing("The route, up to that step", &cells[..=index], Some(cells[index])))
        }
        Route::Marks { cells, altered } => {
            let marks = Marks::new(maze, cells);
            let (focus, reason) = match bad_mark(maze, &marks, cells) {
                Some(bad) => bad,
                None => match (marks.can_be_walked(effort), *altered) {
                    (Some(false), _) => stray(marks.off_the_way()),
                    (_, Some(cell)) => {
                        let (is, shown) =
                            if maze.is_open(cell) { ("open", "wall") } else { ("wall", "open") };
                        (cell, format!("is in a grid that shows {cell} as {shown}, but it is {is}"))
                    }
                    (Some(true), None) => return None,
                    (None, None) => {
                        let reason =
                            "has too many marks to tell if they can be walked as one route";
                        return Some(Ruling::new(Finding::Undecided, reason).showing(
                            "The marks",
                            cells,
                            None,
                        ));
                    }
                },
            };
            Some(Ruling::new(Finding::BadStep, reason).showing("The marks", cells, Some(focus)))
        }
    }
}

fn bad_step(maze: &Maze, cells: &[Cell]) -> Option<(usize, String)> {
    let (start, goal, last) = (maze.start(), maze.goal(), cells.len() - 1);
    if cells[0] != start {
        let is_reversed = (cells[0], cells[last]) == (goal, start) || cells[0] == goal;
        let at = if is_reversed { "the goal".to_owned() } else { cells[0].to_string() };
        return Some((0, format!("begins at {at}, not at the start {start}")));
    }
    let mut used = FxHashSet::from_iter([start]);
    for (step, pair) in (1..).zip(cells.windows(2)) {
        let (from, to) = (pair[0], pair[1]);
        let fault = if from == goal {
            format!("goes on past the goal, to {to}")
        } else if from != to && maze.move_between(from, to).is_none() {
            format!("jumps from {from} to {to}")
        } else if !maze.contains(to) {
            format!("leaves the maze at {to}")
        } else if !maze.is_open(to) {
            format!("goes through a wall at {to}")
        } else if !used.insert(to) {
            format!("uses the cell {to} twice")
        } else {
            continue;
        };
        return Some((step, format!("{fault}, in move {step}")));
    }
    (cells[last] != goal).then(|| (last, stops_short(cells[last], goal)))
}

/// What shows without walking the marks.
fn bad_mark(maze: &Maze, marks: &Marks, cells: &[Cell]) -> Option<(Cell, String)> {
    let (start, goal) = (maze.start(), maze.goal());
    let reached = marks.reached_from_start();
    if let Some(&wall) = reached.iter().chain(cells).find(|&&cell| !maze.is_open(cell)) {
        return Some((wall, format!("goes through a wall at {wall}")));
    }
    let Some(&farthest) = reached.last() else {
        return Some((start, format!("does not begin at the start {start}")));
    };
    let joined: FxHashSet<Cell> = reached.iter().copied().collect();
    let apart = cells.iter().copied().filter(|cell| !joined.contains(cell));
    let nearest =
        apart.min_by_key(|cell| cell.row.abs_diff(farthest.row) + cell.col.abs_diff(farthest.col));
    match nearest {
        Some(cell) if joined.contains(&goal) => Some(stray(cell)),
        Some(cell) => Some((cell, format!("jumps from {farthest} to {cell}"))),
        None if !joined.contains(&goal) => Some((farthest, stops_short(farthest, goal))),
        None => marks.dead_end().map(stray),
    }
}

fn stops_short(end: Cell, goal: Cell) -> String {
    format!("stops short at {end}; the goal is {goal}")
}

fn stray(cell: Cell) -> (Cell, String) {
    (cell, format!("has stray marks, such as {cell}: they cannot be walked as one route"))
}
