//! The first bad step of one route.

use rustc_hash::FxHashSet;

use super::walk::{Effort, Marks};
use super::{Course, Route};
use crate::problem::maze::{Cell, Direction, Maze};

pub(crate) struct Flaw {
    /// It goes on from the words "the route".
    pub(crate) reason: String,
    /// How many of the route's cells come before it, or with it.
    pub(crate) shown: usize,
    /// `None` if it took too long to tell whether there is a flaw.
    pub(crate) focus: Option<Cell>,
}

impl Course {
    /// `None` for a valid route.
    pub(crate) fn flaw(&self, route: &Route, effort: &mut Effort) -> Option<Flaw> {
        let maze = &*self.towards(route.cells());
        let (cells, altered) = match route {
            Route::Marks { cells, altered } => (cells, *altered),
            Route::Cells(cells) => {
                let (index, reason) = self.bad_step(maze, cells)?;
                return Some(Flaw { reason, shown: index + 1, focus: Some(cells[index]) });
            }
        };
        let marks = Marks::new(maze, cells);
        let (focus, reason) = match self.bad_mark(maze, &marks, cells) {
            Some(bad) => bad,
            None => match (marks.can_be_walked(effort), altered) {
                (Some(false), _) => self.stray(marks.off_the_way()),
                (_, Some(cell)) => {
                    let (is, shown) =
                        if maze.is_open(cell) { ("open", "wall") } else { ("wall", "open") };
                    (
                        cell,
                        format!(
                            "is in a grid that shows {} as {shown}, but it is {is}",
                            self.shown(cell)
                        ),
                    )
                }
                (Some(true), None) => return None,
                (None, None) => {
                    let reason = "has too many marks to tell if they can be walked as one route";
                    return Some(Flaw {
                        reason: reason.to_owned(),
                        shown: cells.len(),
                        focus: None,
                    });
                }
            },
        };
        Some(Flaw { reason, shown: cells.len(), focus: Some(focus) })
    }

    fn bad_step(&self, maze: &Maze, cells: &[Cell]) -> Option<(usize, String)> {
        let (start, goal, last) = (maze.start(), maze.goal(), cells.len() - 1);
        if cells[0] != start {
            let at = if self.is_goal(cells[0]) {
                "the goal".to_owned()
            } else {
                self.shown(cells[0]).to_string()
            };
            return Some((0, format!("begins at {at}, not at the start {}", self.shown(start))));
        }
        let mut used = FxHashSet::with_capacity_and_hasher(cells.len(), Default::default());
        used.insert(start);
        for (step, pair) in (1..).zip(cells.windows(2)) {
            let (from, to) = (self.shown(pair[0]), self.shown(pair[1]));
            let fault = if self.is_goal(pair[0]) {
                format!("goes on past the goal, to {to}")
            } else if from != to && maze.move_between(pair[0], pair[1]).is_none() {
                // Under the usual four moves, a diagonal is a cell left out.
                match Direction::between(pair[0], pair[1])
                    .filter(|way| !way.is_diagonal() || maze.moves().has_diagonals())
                {
                    Some(way) => {
                        format!("goes {} from {from}, which the task does not allow", way.name())
                    }
                    None => format!("jumps from {from} to {to}"),
                }
            } else if !maze.contains(pair[1]) {
                format!("leaves the maze at {to}")
            } else if !maze.is_open(pair[1]) {
                format!("goes through a wall at {to}")
            } else if !used.insert(pair[1]) {
                format!("uses the cell {to} twice")
            } else {
                continue;
            };
            return Some((step, format!("{fault}, in move {step}")));
        }
        (!self.is_goal(cells[last])).then(|| (last, self.stops_short(cells[last], goal)))
    }

    /// What shows without walking the marks.
    fn bad_mark(&self, maze: &Maze, marks: &Marks, cells: &[Cell]) -> Option<(Cell, String)> {
        let (start, goal) = (maze.start(), maze.goal());
        let reached = marks.reached_from_start();
        if let Some(&wall) = reached.iter().chain(cells).find(|&&cell| !maze.is_open(cell)) {
            return Some((wall, format!("goes through a wall at {}", self.shown(wall))));
        }
        let Some(&farthest) = reached.last() else {
            return Some((start, format!("does not begin at the start {}", self.shown(start))));
        };
        let joined: FxHashSet<Cell> = reached.iter().copied().collect();
        let apart = cells.iter().copied().filter(|cell| !joined.contains(cell));
        let nearest = apart
            .min_by_key(|cell| cell.row.abs_diff(farthest.row) + cell.col.abs_diff(farthest.col));
        match nearest {
            Some(cell) if joined.contains(&goal) => Some(self.stray(cell)),
            Some(cell) => {
                Some((cell, format!("jumps from {} to {}", self.shown(farthest), self.shown(cell))))
            }
            None if !joined.contains(&goal) || !self.is_goal(goal) => {
                Some((farthest, self.stops_short(farthest, goal)))
            }
            None => marks.dead_end().map(|cell| self.stray(cell)),
        }
    }

    fn stops_short(&self, end: Cell, goal: Cell) -> String {
        match self.has_exits {
            true => format!("stops at {}, which is no exit", self.shown(end)),
            false => {
                format!("stops short at {}; the goal is {}", self.shown(end), self.shown(goal))
            }
        }
    }

    fn stray(&self, cell: Cell) -> (Cell, String) {
        (
            cell,
            format!(
                "has stray marks, such as {}: they cannot be walked as one route",
                self.shown(cell)
            ),
        )
    }
}
