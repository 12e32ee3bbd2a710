//! Programs in many styles, each held against a search that is written out here.

use serde_json::json;

use super::{Cell, MAZE, changes, events, grid, input, without_warning};
use crate::support::{Desk, fixture};

const FOUR: &[Cell] = &[(-1, 0), (0, -1), (1, 0), (0, 1)];
const EIGHT: &[Cell] = &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
const GOAL: Cell = (4, 5);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    AllRoutes,
    /// Stops at the goal, and never restores.
    OneRoute,
    /// The same, but writes a symbol over the mark of each dead end.
    DeadEnds,
    Nearest,
}

#[derive(Default)]
struct Expected {
    changes: Vec<(String, Cell)>,
    closed: Vec<Cell>,
    routes: usize,
}

impl Expected {
    fn of(kind: Kind, moves: &[Cell]) -> Self {
        let mut expected = Self::default();
        expected.mark((0, 0));
        if kind != Kind::Nearest {
            expected.walk((0, 0), kind, moves);
            return expected;
        }
        for turn in 0.. {
            if expected.closed[turn] == GOAL {
                break;
            }
            for next in neighbours(expected.closed[turn], moves) {
                if !expected.closed.contains(&next) {
                    expected.mark(next);
                }
            }
        }
        Self { routes: 1, ..expected }
    }

    fn mark(&mut self, at: Cell) {
        self.closed.push(at);
        self.changes.push(("mark".to_owned(), at));
    }

    fn walk(&mut self, at: Cell, kind: Kind, moves: &[Cell]) {
        let has_stopped = |this: &Self| kind != Kind::AllRoutes && this.routes > 0;
        self.routes += usize::from(at == GOAL);
        for next in neighbours(at, moves) {
            if at != GOAL && !has_stopped(self) && !self.closed.contains(&next) {
                self.mark(next);
                self.walk(next, kind, moves);
            }
        }
        if kind != Kind::OneRoute && !has_stopped(self) {
            self.changes.push(("restore".to_owned(), at));
            self.closed.retain(|&cell| cell != at || kind == Kind::DeadEnds);
        }
    }
}

fn neighbours((row, col): Cell, moves: &[Cell]) -> Vec<Cell> {
    let is_open = |&(row, col): &Cell| {
        MAZE.get(row as usize).and_then(|cells| cells.as_bytes().get(col as usize)) == Some(&b'1')
    };
    moves.iter().map(|(down, right)| (row + down, col + right)).filter(is_open).collect()
}

/// With `--input`, nothing is known of the maze but what the program does with it.
#[track_caller]
fn records(program: &str, expected: &Expected, marks: &str) {
    let desk = Desk::new();
    let outcome = desk.write("in", input()).run(&["record", program, "--input", "in"]);
    let trace = without_warning(&outcome);
    assert!(outcome.stderr.contains(&format!("`{marks}`")), "{program}: {}", outcome.stderr);
    assert_eq!(grid(&trace), MAZE, "{program}");
    assert_eq!(trace["problem"]["goal"], json!(GOAL), "{program}");
    assert_eq!(changes(&trace), expected.changes, "{program}");
    assert_eq!(trace["summary"]["routes"], expected.routes, "{program}");
    assert!(events(&trace).iter().all(|event| event["line"].as_u64() > Some(0)), "{program}");
    let replayed = desk.pipe(outcome.stdout, &["inspect", "-"]);
    assert!(replayed.code == 0 && !replayed.stderr.contains("illegal"), "{program}: {replayed:?}");
}

#[track_caller]
fn all_record(programs: &[(&str, Kind, &str)]) {
    for &(name, kind, marks) in programs {
        records(&fixture(&format!("styles/{name}")), &Expected::of(kind, FOUR), marks);
    }
}

#[test]
#[ignore = "needs gcc"]
fn c_programs_give_their_own_marks_and_restores() {
    all_record(&[
        ("flat.c", Kind::AllRoutes, "seen"),
        ("stack.c", Kind::AllRoutes, "maze"),
        ("flat_cells.c", Kind::AllRoutes, "cells.seen"),
        ("from_one.c", Kind::Nearest, "seen"),
        ("queue.c", Kind::Nearest, "far"),
        ("several", Kind::AllRoutes, "squares.is_taken"),
    ]);
}

#[test]
#[ignore = "needs gcc"]
fn chinese_names_and_a_source_in_gbk_are_recorded() {
    let desk = Desk::new();
    let source = std::fs::read_to_string(fixture("styles/chinese.c")).unwrap();
    records(&fixture("styles/chinese.c"), &Expected::of(Kind::DeadEnds, FOUR), "迷宫");
    // gcc takes GBK only in comments and strings.
    let names = [
        ("迷宫", "maze"),
        ("行数", "rows"),
        ("列数", "cols"),
        ("走(", "walk("),
        ("行", "r"),
        ("列", "c"),
        ("*格", "*cell"),
    ];
    let source = names.iter().fold(source, |text, (chinese, plain)| text.replace(chinese, plain));
    desk.write("gbk.c", encoding_rs::GBK.encode(&source).0);
    records(desk.path("gbk.c").to_str().unwrap(), &Expected::of(Kind::DeadEnds, FOUR), "maze");
}

#[test]
#[ignore = "needs gcc"]
fn a_given_maze_is_found_inside_its_frame_and_behind_macros() {
    let desk = Desk::new();
    let arguments = ["record", &fixture("styles/macros.c"), "--maze", "maze.txt"];
    let trace = without_warning(&desk.write("maze.txt", input()).run(&arguments));
    assert_eq!(grid(&trace), MAZE);
    assert_eq!(changes(&trace), Expected::of(Kind::AllRoutes, FOUR).changes);
    let first_mark = events(&trace).iter().find(|event| event["event"] == "mark").unwrap();
    assert_eq!((&first_mark["line"], &first_mark["value"]), (&json!(14), &json!("7")));
}

#[test]
#[ignore = "needs g++"]
fn cpp_programs_give_their_own_marks_and_restores() {
    all_record(&[("set.cpp", Kind::AllRoutes, "taken"), ("copies.cpp", Kind::AllRoutes, "maze")]);
    // What still waits in the queue behind the goal is never marked.
    let mut expected = Expected::of(Kind::Nearest, FOUR);
    expected.changes.truncate(1 + expected.closed.iter().position(|&at| at == GOAL).unwrap());
    records(&fixture("styles/late_marks.cpp"), &expected, "done");
    // Here the caller restores, so the start keeps its mark.
    let mut expected = Expected::of(Kind::AllRoutes, FOUR);
    expected.changes.pop();
    records(&fixture("styles/class.cpp"), &expected, "seen");
}

#[test]
#[ignore = "needs Java"]
fn java_programs_give_their_own_marks_and_restores() {
    all_record(&[
        ("Rooms.java", Kind::AllRoutes, "rooms.visited"),
        ("Nearest.java", Kind::Nearest, "seen"),
    ]);
}

#[test]
#[ignore = "needs Python"]
fn python_programs_give_their_own_marks_and_restores() {
    all_record(&[
        ("by_value.py", Kind::AllRoutes, "route"),
        ("route_list.py", Kind::AllRoutes, "route"),
        ("from_one.py", Kind::AllRoutes, "maze"),
        ("neighbours.py", Kind::Nearest, "parents"),
        ("strings.py", Kind::AllRoutes, "rows"),
        ("numbered.py", Kind::OneRoute, "seen"),
        ("frontier.py", Kind::OneRoute, "seen"),
    ]);
    records(&fixture("styles/eight.py"), &Expected::of(Kind::OneRoute, EIGHT), "maze.is_taken");
    // Nothing shows that a loop leaves the cells of its last route.
    let mut expected = Expected::of(Kind::AllRoutes, FOUR);
    while expected.changes.pop_if(|(kind, _)| kind == "restore").is_some() {}
    records(&fixture("styles/stacked_routes.py"), &expected, "route");
}

#[test]
#[ignore = "needs Python"]
fn a_maze_that_is_carved_first_is_searched_from_the_listed_start() {
    let program = "\
maze = [[0] * 7 for _ in range(7)]
def carve(r, c):
    maze[r][c] = 1
    for y, x in (r, c + 2), (r + 2, c), (r, c - 2), (r - 2, c):
        if 0 < y < 7 and 0 < x < 7 and not maze[y][x]:
            maze[(r + y) // 2][(c + x) // 2] = 1
            carve(y, x)
carve(1, 1)
stack = [(1, 1)]
while stack[-1] != (5, 5):
    r, c = stack[-1]
    for y, x in (r + 1, c), (r, c + 1):
        if maze[y][x] == 1:
            maze[y][x] = 2
            stack.append((y, x))
            break
";
    let trace = without_warning(&Desk::new().write("a.py", program).run(&["record", "a.py"]));
    let spiral = ["0000000", "0111110", "0000010", "0111010", "0100010", "0111110", "0000000"];
    assert_eq!(grid(&trace), spiral);
    let ends = ["start", "goal"].map(|end| &trace["problem"][end]);
    assert_eq!(ends, [&json!([1, 1]), &json!([5, 5])]);
    assert_eq!(changes(&trace).len(), 8);
}

#[test]
#[ignore = "needs gcc"]
fn the_tutorials_styles_match_our_searches_step_for_step() {
    let desk = Desk::new();
    for (program, algorithm) in
        [("caller_restores.c", "all-routes"), ("moving_on.c", "first-route")]
    {
        let recorded = desk.run(&["record", &fixture(&format!("styles/{program}"))]);
        let recorded = without_warning(&recorded);
        desk.write("maze.txt", grid(&recorded).join("\n"));
        let ends = ["start", "goal"].map(|end| recorded["problem"][end].to_string());
        let ours = [
            "trace", "maze.txt", "--wall", "0", "--start", &ends[0], "--goal", &ends[1], "-a",
            algorithm,
        ];
        let steps = |trace: &serde_json::Value| {
            let fields = ["event", "at", "dir", "verdict", "value"];
            Vec::from_iter(
                events(trace).iter().map(|event| fields.map(|field| event[field].clone())),
            )
        };
        assert_eq!(steps(&recorded), steps(&desk.run(&ours).json()), "{program}");
    }
}
