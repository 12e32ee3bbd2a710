//! `mazetrace generate`, and the gallery.

use proptest::prelude::*;

use crate::reading::maze_in;
use crate::support::{Desk, fixture, seeded};

const PERFECT: [&str; 4] = ["backtracker", "prim", "kruskal", "division"];

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn generate(options: &str) -> String {
    Desk::new().ok(&words(&format!("generate {options}")))
}

fn one_line(maze: &str) -> String {
    maze.trim_end().replace('\n', "/")
}

fn count_routes(maze: &str) -> usize {
    fn from(cells: &mut [u8], at: usize, width: usize) -> usize {
        match cells[at] {
            b'G' => 1,
            b'#' => 0,
            open => {
                cells[at] = b'#';
                let around = [at - 1, at + 1, at - width, at + width];
                let routes = around.into_iter().map(|next| from(cells, next, width)).sum();
                cells[at] = open;
                routes
            }
        }
    }
    from(&mut maze.as_bytes().to_vec(), maze.find('S').unwrap(), maze.find('\n').unwrap() + 1)
}

/// How many open cells there are, and how many of them the start reaches.
fn open_and_reached(maze: &str) -> (usize, usize) {
    let (mut cells, width) = (maze.as_bytes().to_vec(), maze.find('\n').unwrap() + 1);
    let (mut waiting, mut reached) = (vec![maze.find('S').unwrap()], 0);
    while let Some(at) = waiting.pop() {
        if std::mem::replace(&mut cells[at], b'#') != b'#' {
            reached += 1;
            waiting.extend([at - 1, at + 1, at - width, at + width]);
        }
    }
    (maze.matches(['.', 'S', 'G']).count(), reached)
}

fn summary(maze: &str, options: &str) -> serde_json::Value {
    Desk::new().pipe(maze, &words(&format!("trace - {options}"))).json()["summary"].take()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_perfect_maze_is_a_tree_over_all_its_rooms(
        method in prop::sample::select(&PERFECT[..]), rows in 1..9_usize, cols in 2..9_usize, seed: u64,
    ) {
        let maze = generate(&format!("--method {method} --size {}x{} --seed {seed}", 2 * rows + 1, 2 * cols + 1));
        // A tree over n rooms has n - 1 doors.
        let open = 2 * rows * cols - 1;
        prop_assert_eq!((count_routes(&maze), open_and_reached(&maze)), (1, (open, open)));
    }

    #[test]
    fn every_maze_reads_back_equal(
        method in prop::sample::select(&["scatter", "backtracker", "prim", "kruskal", "division"][..]),
        rows in 1..6_usize, cols in 2..6_usize, seed: u64,
    ) {
        let options = format!("--method {method} --size {}x{} --seed {seed}", 2 * rows + 1, 2 * cols + 1);
        let text = generate(&options);
        prop_assert_eq!(maze_in(&text, &[]), Ok(one_line(&text)));
        for (algorithm, wall) in [("all-routes", "0"), ("first-route", "1")] {
            let matrix = generate(&format!("{options} --format matrix -a {algorithm}"));
            prop_assert_eq!(maze_in(matrix, &["--wall", wall]), Ok(one_line(&text)));
        }
    }
}

/// These mazes are a promise to everyone who wrote down a seed: never update them.
#[test]
fn a_seed_gives_the_same_maze_in_every_release() {
    let pinned = [
        (
            "--method scatter --size 7x11",
            "###########/#S.#...#..#/#...#..#..#/##....###.#/##......#.#/#####....G#/###########",
        ),
        (
            "--method backtracker --size 7x11",
            "###########/#S#.......#/#.#.#####.#/#.#...#...#/#.#####.#.#/#.......#G#/###########",
        ),
        (
            "--method prim --size 7x11",
            "###########/#S#.#.#...#/#.#.#.#.#.#/#.......#.#/#.###.#.###/#...#.#..G#/###########",
        ),
        (
            "--method kruskal --size 7x11",
            "###########/#S#.#.....#/#.#.#.###.#/#.#.....#.#/#.###.#.#.#/#.....#.#G#/###########",
        ),
        (
            "--method division --size 7x11",
            "###########/#S......#.#/#.#####.#.#/#...#...#.#/#.###.#.#.#/#...#.#..G#/###########",
        ),
        (
            "",
            "###########/#S#.#.....#/#.#.#.###.#/#.#...#...#/#.#####.#.#/#.......#.#/#########.#/#.....#...#/#.###.#.###/#...#....G#/###########",
        ),
        (
            "--method kruskal --size 7x7 --loops 2",
            "#######/#S..#.#/#.#.#.#/#.....#/#.#.###/#....G#/#######",
        ),
        (
            "--routes 2 --total-steps 80..200",
            "#######/#S#...#/#.#.###/#.#...#/#.#.#.#/#....G#/#######",
        ),
        (
            "--routes 0",
            "##########/#S#...##.#/#####...##/##.#....##/#......#.#/##..#..#.#/####...#.#/##.....###/##.#....G#/##########",
        ),
    ];
    for (options, maze) in pinned {
        assert_eq!(one_line(&generate(&format!("{options} --seed 1"))), maze, "{options}");
    }
}

#[test]
fn a_seed_that_was_chosen_for_you_is_printed() {
    let outcome = Desk::new().run(&["generate", "--routes", "2"]);
    let seed = outcome.stderr.split_once("--seed ").unwrap().1.split(';').next().unwrap();
    assert_eq!(generate(&format!("--routes 2 --seed {seed}")), outcome.stdout);
}

#[test]
fn each_loop_opens_one_more_wall() {
    for method in PERFECT {
        let maze = generate(&format!("--method {method} --size 9x9 --loops 4 --seed 3"));
        assert_eq!(open_and_reached(&maze), (31 + 4, 31 + 4));
    }
}

#[test]
fn scatter_walls_a_third_of_the_inside_unless_told_otherwise() {
    for (options, share) in [("", 1.0 / 3.0), ("--density 0.1", 0.1), ("--density 3/4", 0.75)] {
        let maze = generate(&format!("--method scatter --size 102x102 --seed 5 {options}"));
        let inner_walls = maze.matches('#').count() - 4 * 101;
        assert!((inner_walls as f64 / 10_000.0 - share).abs() < 0.02, "{options}: {inner_walls}");
    }
    assert_eq!(generate("--density 1 --size 4x4"), "####\n#S##\n##G#\n####\n");
}

#[test]
fn a_lesson_meets_its_conditions() {
    for routes in [0, 1, 2, 3, 6] {
        assert_eq!(count_routes(&generate(&format!("--routes {routes} --seed 9"))), routes);
    }
    for search in ["", "-a first-route", "-a first-route --order uldr"] {
        let maze = generate(&format!("{search} --min-restores 3 --total-steps 80..200 --seed 9"));
        let summary = summary(&maze, search);
        assert!(summary["restores"].as_u64().unwrap() >= 3, "{summary}");
        assert!((80..=200).contains(&summary["steps"].as_u64().unwrap()), "{summary}");
    }
}

#[test]
fn the_other_methods_are_tried_when_none_is_named() {
    let conditions = "--routes 1 --min-restores 3 --total-steps 50..90";
    let maze = generate(&format!("-a first-route {conditions} --size 7x7 --seed 1"));
    let summary = summary(&maze, "-a first-route");
    assert!(summary["restores"].as_u64().unwrap() >= 3, "{summary}");
    assert!((50..=90).contains(&summary["steps"].as_u64().unwrap()), "{summary}");
    // Only `scatter` makes a maze of an even size.
    assert_eq!(count_routes(&generate("--routes 2 --size 6x6 --seed 1")), 2);
}

#[test]
fn the_condition_that_failed_is_named() {
    let desk = Desk::new();
    for (options, phrase) in [
        ("--routes 1 --total-steps 1..3 --size 5x5", "met --total-steps 1..3 (the nearest had"),
        ("--method prim --routes 2", "--routes 2: a perfect maze has exactly one"),
        ("--method prim --routes 0", "--method scatter"),
        ("-a bfs --min-restores 1", "never restores"),
        ("-a first-route --routes 2", "one route at most"),
        ("--size 10x10", "try 11x11"),
        ("--size 3x3", "no room"),
        ("--size 5001x5", "limit"),
        ("--size 5x5 --loops 2", "room for 1"),
        ("--density 2", "from 0 to 1"),
        ("--method prim --density 0.5", "scatter"),
    ] {
        desk.refuses(&words(&format!("generate {options} -o maze.txt")), &[phrase]);
        assert!(!desk.path("maze.txt").exists());
    }
}

#[test]
fn text_is_not_written_under_a_pictures_name() {
    Desk::new().refuses(&["generate", "-o", "maze.png"], &["mazetrace render"]);
}

fn gallery(name: &str) -> String {
    std::fs::read_to_string(fixture(&format!("gallery/{name}.txt"))).unwrap()
}

#[test]
fn each_gallery_maze_makes_its_point() {
    let routes = [
        ("corridor", 1),
        ("dead-end", 1),
        ("two-routes", 2),
        ("loop", 1),
        ("no-route", 0),
        ("order-matters", 1),
        ("first-is-not-shortest", 2),
        // The corner-to-corner paths of a 4x4 grid, as OEIS A007764 has them.
        ("open-room", 184),
    ];
    for (name, expected) in routes {
        assert_eq!(count_routes(&gallery(name)), expected, "{name}");
        assert_eq!(summary(&gallery(name), "")["routes"], expected, "{name}");
    }
    let restores = |name, order| {
        summary(&gallery(name), &format!("-a first-route --order {order}"))["restores"].take()
    };
    assert_eq!(restores("corridor", "rdul"), 0);
    assert_eq!(restores("dead-end", "rdul"), 4);
    assert_eq!([restores("order-matters", "rdul"), restores("order-matters", "drul")], [10, 0]);
    let moves = |algorithm| {
        let args = ["solve", "-", "--json", "-a", algorithm];
        let found = Desk::new().pipe(gallery("first-is-not-shortest"), &args).json();
        found["routes"][0].as_array().unwrap().len() - 1
    };
    assert_eq!([moves("first-route"), moves("bfs")], [12, 4]);
}
