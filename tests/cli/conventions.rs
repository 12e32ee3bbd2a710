//! A maze under the user's own moves, origin, coordinates and symbols.

use proptest::prelude::*;
use proptest::sample::subsequence;
use serde_json::json;

use crate::support::{Desk, seeded};

type Cell = (i32, i32);

const WAYS: [(&str, Cell); 8] = [
    ("up", (-1, 0)),
    ("up-right", (-1, 1)),
    ("right", (0, 1)),
    ("down-right", (1, 1)),
    ("down", (1, 0)),
    ("down-left", (1, -1)),
    ("left", (0, -1)),
    ("up-left", (-1, -1)),
];

/// Every route through a 3x4 maze by plain recursion, in the order of `ways`.
fn routes(walls: &[bool], ways: &[(&str, Cell)], route: Vec<Cell>) -> Vec<Vec<Cell>> {
    let (row, col) = route[route.len() - 1];
    if (row, col) == (2, 3) {
        return vec![route];
    }
    let is_free = |next: &Cell| {
        (0..3).contains(&next.0)
            && (0..4).contains(&next.1)
            && !walls[(next.0 * 4 + next.1) as usize]
            && !route.contains(next)
    };
    let nexts = ways.iter().map(|(_, (down, right))| (row + down, col + right)).filter(is_free);
    nexts.flat_map(|next| routes(walls, ways, [&route[..], &[next]].concat())).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_moves_give_the_routes_of_plain_recursion(
        inner in prop::collection::vec(prop::bool::weighted(0.25), 10),
        ways in subsequence(WAYS.to_vec(), 3..=8).prop_shuffle(),
    ) {
        let walls = [&[false], &inner[..], &[false]].concat();
        let symbols: Vec<u8> = walls.iter().map(|&is_wall| if is_wall { b'#' } else { b'.' }).collect();
        let moves = ways.iter().map(|way| way.0).collect::<Vec<_>>().join(",");
        let desk = Desk::new();
        desk.write("maze", symbols.chunks(4).collect::<Vec<_>>().join(&b'\n'));
        let search = |command: &str, algorithm: &str| {
            let ends = ["--wall", "#", "--start", "0,0", "--goal", "2,3", "--json"];
            desk.run(&[&[command, "maze", "--moves", &moves, "-a", algorithm], &ends[..]].concat())
        };
        let found = |algorithm| -> Vec<Vec<Cell>> {
            serde_json::from_value(search("solve", algorithm).json()["routes"].clone()).unwrap()
        };
        let expected = routes(&walls, &ways, vec![(0, 0)]);
        prop_assert_eq!(&found("all-routes"), &expected);
        for algorithm in ["first-route", "dfs", "no-restore"] {
            prop_assert_eq!(found(algorithm).first().cloned(), expected.first().cloned());
        }
        for algorithm in ["bfs", "memo"] {
            prop_assert_eq!(found(algorithm).first().map(Vec::len), expected.iter().map(Vec::len).min());
        }
        for algorithm in ["dfs", "bfs"] {
            let summary = desk.pipe(search("trace", algorithm).stdout, &["inspect", "-", "--summary", "--json"]);
            prop_assert_eq!(&summary.json()["illegal"], 0);
        }
    }
}

#[test]
fn an_open_room_has_the_known_numbers_of_routes() {
    let desk = Desk::new();
    desk.write("room", "S..\n...\n..G\n");
    let count = |moves| desk.ok(&["solve", "room", "--count", "--moves", moves]);
    // A binomial coefficient, a Delannoy number, and the rook's and the king's self-avoiding walks.
    assert_eq!(["down,right", "D,R,DR", "4", "8"].map(count), ["6\n", "13\n", "12\n", "235\n"]);
}

#[test]
fn a_diagonal_cuts_a_corner_and_is_told_from_two_moves() {
    let desk = Desk::new();
    desk.write("maze", "S##\n#.G\n");
    assert_eq!(desk.ok(&["solve", "maze", "--moves", "8", "--format", "moves"]), "DR R\n");
    assert_eq!(desk.ok(&["solve", "maze", "--count"]), "0\n");
    let step =
        desk.run(&["inspect", "maze", "--moves", "right,down-right", "--step", "1", "--json"]);
    assert!(
        step.json()["listing"].as_array().unwrap().contains(&json!("  for right, down-right:"))
    );
}

#[test]
fn a_trace_keeps_its_moves_and_a_move_that_the_maze_lacks_is_illegal() {
    let desk = Desk::new();
    desk.write("maze", "S#\n#G\n");
    let mut trace = desk.run(&["trace", "maze", "--moves", "8"]).json();
    assert_eq!(desk.pipe(trace.to_string(), &["diff", "-", "maze"]).code, 0);
    trace["problem"]["moves"] = json!(["down", "right"]);
    trace["search"]["order"] = json!(["down", "right"]);
    let log = desk.pipe(trace.to_string(), &["inspect", "-", "--only", "illegal"]).stdout;
    assert!(log.contains("down-right"), "{log}");
}

#[test]
fn an_order_that_is_not_the_moves_is_refused_with_both_ways_out() {
    let desk = Desk::new();
    desk.refuses(
        &["solve", "--order", "down,right"],
        &["--moves", "up,left,down,right", "to down,right"],
    );
    desk.refuses(&["solve", "--moves", "8", "--order", "uldr"], &["--moves", "down-right", "to 4"]);
    desk.refuses(&["solve", "--moves", "6"], &["4, 8, or a list"]);
    desk.refuses(&["solve", "--moves", "8", "--puzzle", "queens"], &["--puzzle"]);
}

#[test]
fn dfs_marks_on_entering_never_restores_and_stops_at_the_goal() {
    let desk = Desk::new();
    desk.write("maze", "S..\n.#G\n.#.\n");
    let log = desk.run(&["inspect", "maze", "-a", "dfs", "--order", "dlru", "--json"]).json();
    let events = log.as_array().unwrap();
    let places =
        |kind| Vec::from_iter(events.iter().filter(|it| it["event"] == kind).map(|it| &it["at"]));
    assert_eq!(json!(places("mark")), json!([[0, 0], [1, 0], [2, 0], [0, 1], [0, 2], [1, 2]]));
    assert!(places("restore").is_empty());
    let after = events.iter().skip_while(|it| it["event"] != "found").skip(1);
    assert_eq!(after.map(|it| it["event"].as_str().unwrap()).collect::<Vec<_>>(), ["leave"; 4]);
}

#[test]
fn origin_and_coords_change_text_and_flags_but_not_json() {
    let desk = Desk::new();
    desk.write("maze", "1 1 1\n0 0 1\n");
    let flags = ["--origin", "1", "--coords", "xy", "--start", "2,1", "--goal", "3,2"];
    let run = |args: &[&str]| desk.run(&[args, &flags].concat());
    let solved = run(&["solve", "maze", "--json"]);
    assert_eq!(solved.json()["routes"], json!([[[0, 1], [0, 2], [1, 2]]]));
    assert!(solved.stderr.contains("start (2,1), goal (3,2)"), "{solved:?}");
    let log = run(&["inspect", "maze", "--cell", "3,1", "--only", "mark"]).stdout;
    assert!(log.contains("Mark (3,1)") && log.lines().count() == 1, "{log}");
    assert!(run(&["inspect", "maze", "--step", "2"]).stdout.contains("   1 2 3\n1  1 Y 1"));
    desk.refuses(&["solve", "maze", "--origin", "1", "--start", "0,0"], &["counted from 1"]);
}

#[test]
fn a_trace_is_shown_in_any_conventions_as_its_maze_is() {
    let desk = Desk::new();
    desk.write("maze", "S.#\n#.G\n");
    desk.ok(&["trace", "maze", "--symbols", "file", "-o", "trace.json"]);
    let shown =
        |file| desk.ok(&["inspect", file, "--origin", "1", "--symbols", "file", "--step", "2"]);
    assert_eq!(shown("trace.json"), shown("maze"));
    assert!(shown("maze").contains("1  Y . #  <\n2  # . G"), "{}", shown("maze"));
    assert!(shown("maze").contains("maze[next] = '.'"));
    assert_eq!(desk.ok(&["solve", "maze", "--symbols", "file"]), "Y Y #\n# Y Y\n");
}

#[test]
fn a_puzzles_places_follow_the_origin() {
    let log =
        Desk::new().ok(&["inspect", "--puzzle", "queens", "--origin", "1", "--steps", "4..5"]);
    assert!(log.contains("place(2)") && log.contains("Try (2,1): the queen at (1,1)"), "{log}");
}
