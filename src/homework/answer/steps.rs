//! Routes printed as a grid in which their cells are numbered in order.

use super::grid::{is_separator, rows_in};
use super::prose::{after_prompt, has_word};
use crate::problem::maze::{Cell, Maze};

pub(super) fn read(lines: &[&str], maze: &Maze) -> Vec<Vec<Cell>> {
    let (mut routes, mut grid) = (Vec::new(), Vec::new());
    for row in rows_in(lines).map(after_prompt) {
        let cells = || row.split(is_separator).filter(|cell| !cell.is_empty());
        if has_word(row) || cells().count() != maze.cols() {
            grid.clear();
            continue;
        }
        grid.extend(cells().map(|cell| cell.parse::<u32>().ok()));
        if grid.len() == maze.walls().len() {
            routes.extend(route_in(&grid, maze));
            grid.clear();
        }
    }
    // A lone number may as well be a count of the routes.
    if maze.walls().len() == 1 {
        routes.truncate(1);
    }
    routes
}

/// The start has the first number, so any that is no greater stands for wall or open.
fn route_in(grid: &[Option<u32>], maze: &Maze) -> Option<Vec<Cell>> {
    let first = grid[maze.index(maze.start())?]?;
    let numbered = grid.iter().zip(maze.cells()).filter_map(|(&step, cell)| Some((step?, cell)));
    let mut steps: Vec<(u32, Cell)> = numbered.filter(|&(step, _)| step > first).collect();
    steps.sort_unstable();
    // A few numbers that come twice were left behind by the search. Many are marks or walls.
    let numbers = steps.chunk_by(|a, b| a.0 == b.0).count();
    let is_route = match numbers {
        0 => maze.start() == maze.goal(),
        _ => numbers == steps.len() || numbers > 2,
    };
    is_route.then(|| [maze.start()].into_iter().chain(steps.iter().map(|step| step.1)).collect())
}
