//! The standard cases. Between them they catch each modelled mistake, in any order of directions.

use std::ops::RangeInclusive;

use crate::generate::Random;
use crate::homework::terms::Terms;
use crate::problem::maze::{Cell, Maze};
use crate::search::{self, GO_ON, Limits};
use crate::trace::{Algorithm, Ended, Event, Search, Setup};

/// `.` is open and `#` is wall; a space ends a row.
const VISIBLE: [(&str, &str); 13] = [
    ("example", ".#... ...#. .##.. .##.# .##.."),
    ("one-cell", "."),
    ("two-cells", ".."),
    ("two-cells-blocked", ".#"),
    ("wide", "..#.... #.#.##. #...#.."),
    ("tall", "... ##. ... .#. .## ... #.."),
    ("loop", "... .#. ..."),
    // One dead end catches a search that prefers down to right, and another the reverse.
    ("dead-ends", "..... .#.## .#... ##.#. ...#."),
    ("open-room", ".... .... .... ...."),
    // It also has forks that tell up from down and up from left in an order.
    ("every-direction", ".#....... .#.#####. .#.....#. .###.#.#. .#.....#. ...#.#.#. ##.....#."),
    ("detour", "..... .###. .#... .#.## ....."),
    // The start lies on a loop, and an index of -1 would lead round the wall.
    ("no-route", "..#.. ..#.. ###.. ..... #.#.."),
    ("walled-goal", ".... .#.. ...#"),
];

/// The mirror image of `detour`, so that one of the two misleads every depth-first search.
const OTHER_DETOUR: &str = "..... .###. .#... .#.#. ...#.";

/// Rows, columns, and how many routes.
const RANDOM: [(&str, usize, usize, RangeInclusive<u64>); 4] = [
    ("random-square", 6, 6, 3..=30),
    ("random-wide", 5, 9, 2..=30),
    ("random-tall", 9, 5, 2..=30),
    ("random-no-route", 6, 7, 0..=0),
];

/// Enough to backtrack in, and nothing to a recursive Python program.
const RANDOM_STEPS: RangeInclusive<u64> = 200..=10_000;

/// Each case's name, whether it is hidden, and its maze.
pub(in crate::homework) fn standard_mazes(
    terms: &Terms,
    seed: u64,
) -> Vec<(&'static str, bool, Maze)> {
    let mut random = Random::new(seed);
    let mut mazes = Vec::from(VISIBLE.map(|(name, rows)| (name, false, drawn(rows, terms))));
    mazes.push(("other-detour", true, drawn(OTHER_DETOUR, terms)));
    for (name, rows, cols, routes) in RANDOM {
        mazes.push((name, true, scattered(rows, cols, &routes, terms, &mut random)));
    }
    mazes
}

pub(in crate::homework) fn drawn(picture: &str, terms: &Terms) -> Maze {
    let cols = picture.find(' ').unwrap_or(picture.len());
    let walls: Vec<bool> =
        picture.split(' ').flat_map(str::chars).map(|cell| cell == '#').collect();
    corner_to_corner(cols, &walls, terms)
}

fn scattered(
    rows: usize,
    cols: usize,
    routes: &RangeInclusive<u64>,
    terms: &Terms,
    random: &mut Random,
) -> Maze {
    let limits = Limits { max_steps: Some(*RANDOM_STEPS.end()), max_routes: None };
    loop {
        let mut walls: Vec<bool> = (0..rows * cols).map(|_| random.chance(0.3)).collect();
        (walls[0], walls[rows * cols - 1]) = (false, false);
        let maze = corner_to_corner(cols, &walls, terms);
        let setup = Setup::maze(maze.clone(), Search::new(Algorithm::AllRoutes));
        let summary = search::run(&setup, limits, |_: Event| GO_ON);
        if summary.ended == Ended::Finished
            && RANDOM_STEPS.contains(&summary.tally.steps)
            && routes.contains(&summary.tally.routes)
        {
            return maze;
        }
    }
}

/// Adds the frame, where there is to be one.
fn corner_to_corner(cols: usize, inner: &[bool], terms: &Terms) -> Maze {
    let (rows, margin) = (inner.len() / cols, terms.promises.margin());
    let width = cols + 2 * margin;
    let mut walls = vec![true; (rows + 2 * margin) * width];
    for (row, cells) in inner.chunks(cols).enumerate() {
        walls[(row + margin) * width + margin..][..cols].copy_from_slice(cells);
    }
    let cell = |row, col| Cell::new((row + margin) as i32, (col + margin) as i32);
    Maze::new(width, walls, cell(0, 0), cell(rows - 1, cols - 1)).expect("the start is open")
}
