//! A trace is legal in whatever correct style its program is written, and every view takes a recording.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::support::Desk;

const GRID: [&str; 4] = ["1110", "1011", "1011", "1001"];
const GOAL: (i32, i32) = (3, 3);

#[derive(Clone, Copy, Debug, Default)]
struct Habits {
    tests_in_callee: bool,
    caller_marks: bool,
    caller_restores: bool,
    /// It stops at its first route, and writes `3` on the way back from a failure.
    closes_dead_ends: bool,
}

/// A student's program, which writes its own trace.
#[derive(Default)]
struct Program {
    habits: Habits,
    written: HashMap<(i32, i32), &'static str>,
    events: Vec<Value>,
}

impl Program {
    fn note(&mut self, event: &str, at: (i32, i32), line: u32) {
        self.events
            .push(json!({"event": event, "at": at, "line": line, "call": format!("walk{at:?}")}));
    }

    fn write(&mut self, at: (i32, i32), value: &'static str) {
        self.written.insert(at, value);
        let (event, line) = if value == "Y" { ("mark", 2) } else { ("restore", 4) };
        self.events.push(json!({"event": event, "at": at, "value": value, "line": line}));
    }

    fn is_free(&self, (row, col): (i32, i32)) -> bool {
        let symbol =
            GRID.get(row as usize).and_then(|row| row.get(col as usize..(col + 1) as usize));
        symbol == Some("1") && self.written.get(&(row, col)).is_none_or(|&value| value == "1")
    }

    /// Whether the search is over.
    fn walk(&mut self, at: (i32, i32)) -> bool {
        let habits = self.habits;
        let undone = if habits.closes_dead_ends { "3" } else { "1" };
        self.note("enter", at, 1);
        if habits.tests_in_callee && !self.is_free(at) {
            self.note("leave", at, 1);
            return false;
        }
        if !habits.caller_marks {
            self.write(at, "Y");
        }
        if at == GOAL {
            self.note("found", at, 3);
        }
        let mut is_over = at == GOAL && habits.closes_dead_ends;
        for (down, right) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            let next = (at.0 + down, at.1 + right);
            let is_free = self.is_free(next);
            if at == GOAL || is_over || !is_free && !habits.tests_in_callee {
                continue;
            }
            if habits.caller_marks {
                self.write(next, "Y");
            }
            is_over = self.walk(next);
            if habits.caller_restores && is_free && !is_over {
                self.write(next, undone);
            }
        }
        if !habits.caller_restores && !is_over {
            self.write(at, undone);
        }
        self.note("leave", at, 5);
        is_over
    }
}

fn trace(habits: Habits, algorithm: &str) -> Value {
    let mut program = Program { habits, ..Program::default() };
    if habits.caller_marks {
        program.write((0, 0), "Y");
    }
    program.walk((0, 0));
    let source = "def walk(r, c):\n\tmaze[r][c] = 'Y'\n\tshow()\n\tmaze[r][c] = '1'\n\treturn\n";
    json!({
        "format": "mazetrace", "version": 1,
        "problem": {"kind": "maze", "grid": GRID, "wall": "0", "start": [0, 0], "goal": GOAL},
        "search": {
            "algorithm": algorithm, "order": ["down", "right", "up", "left"],
            "source": [{"name": "walk.py", "text": source}],
        },
        "events": program.events,
    })
}

fn every_correct_style() -> impl Iterator<Item = Habits> {
    let habits = |bits: u8| Habits {
        tests_in_callee: bits & 1 != 0,
        caller_marks: bits & 2 != 0,
        caller_restores: bits & 4 != 0,
        closes_dead_ends: bits & 8 != 0,
    };
    // A caller cannot mark a cell that nobody has tested.
    (0..16).map(habits).filter(|it| !(it.tests_in_callee && it.caller_marks))
}

#[test]
fn every_correct_style_is_legal_and_has_the_mazes_routes_and_dead_end() {
    for habits in every_correct_style() {
        let trace = trace(habits, "all-routes").to_string();
        let summary = Desk::new().pipe(trace, &["inspect", "-", "--summary", "--json"]).json();
        // The room beside the goal can be crossed in two ways.
        let routes = if habits.closes_dead_ends { 1 } else { 2 };
        assert_eq!(
            (&summary["illegal"], &summary["routes"]),
            (&json!(0), &json!(routes)),
            "{habits:?}"
        );
        assert_eq!(summary["dead_ends"], if habits.closes_dead_ends { 1 } else { 3 }, "{habits:?}");
    }
}

#[test]
fn a_call_on_a_wall_that_goes_on_is_still_illegal() {
    let mut trace = trace(Habits { tests_in_callee: true, ..Habits::default() }, "all-routes");
    let events = trace["events"].as_array_mut().unwrap();
    let wall = events.iter().position(|it| it["at"] == json!([3, 1])).unwrap();
    events.insert(wall + 1, json!({"event": "mark", "at": [3, 1], "value": "Y"}));
    let log = Desk::new()
        .pipe(trace.to_string(), &["inspect", "-", "--only", "illegal", "--json"])
        .json();
    assert_eq!((&log[0]["step"], &log[0]["illegal"]), (&json!(wall + 1), &json!("wall")));
}

#[test]
fn a_recording_agrees_with_the_correct_search_in_its_style() {
    for habits in every_correct_style() {
        let outcome = Desk::new().pipe(trace(habits, "recorded").to_string(), &["diff", "-"]);
        assert_eq!(outcome.code, 0, "{habits:?}: {outcome:?}");
    }
}

#[test]
fn a_recording_that_skips_a_restore_parts_there_by_its_line() {
    let mut trace = trace(Habits::default(), "recorded");
    let events = trace["events"].as_array_mut().unwrap();
    events.remove(
        events
            .iter()
            .rposition(|it| it["event"] == "restore" && it["at"] == json!([1, 0]))
            .unwrap(),
    );
    let outcome = Desk::new().pipe(trace.to_string(), &["diff", "-"]);
    assert!(
        outcome.code == 1 && outcome.stdout.contains("mark, line 2: Mark (0,1)"),
        "{outcome:?}"
    );
}

#[test]
fn a_recording_that_never_restores_is_right_only_if_it_stops_at_the_goal() {
    let mut trace = trace(Habits { closes_dead_ends: true, ..Habits::default() }, "recorded");
    trace["events"].as_array_mut().unwrap().retain(|it| it["event"] != "restore");
    assert_eq!(Desk::new().pipe(trace.to_string(), &["diff", "-"]).code, 0);
    let events = trace["events"].as_array_mut().unwrap();
    events.insert(
        events.len() - 1,
        json!({"event": "try_move", "at": [-1, 0], "verdict": "outside"}),
    );
    let outcome = Desk::new().pipe(trace.to_string(), &["diff", "-"]);
    assert!(outcome.code == 1 && outcome.stderr.contains("-a dfs"), "{outcome:?}");
}

#[test]
fn inspect_gives_a_recordings_line_source_and_calls() {
    let desk = Desk::new();
    desk.write("run.json", trace(Habits::default(), "recorded").to_string());
    assert!(desk.ok(&["inspect", "run.json", "--steps", "4..4"]).contains("line 2"));
    assert_eq!(desk.run(&["inspect", "run.json", "--json"]).json()[3]["line"], 2);
    let step = desk.ok(&["inspect", "run.json", "--step", "4"]);
    assert!(step.contains("  walk(1, 0)\n  walk(0, 0)\n"), "{step}");
    assert!(step.contains(">   2      maze[r][c] = 'Y'"), "{step}");
}

#[test]
fn fields_that_an_older_trace_used_for_its_own_ends_are_still_ignored() {
    let mut trace = trace(Habits::default(), "all-routes");
    trace["problem"]["moves"] = json!(12);
    trace["search"]["source"] = json!("my laptop");
    trace["search"]["symbols"] = json!("01Y");
    trace["events"][0]["line"] = json!("twelve");
    let summary =
        Desk::new().pipe(trace.to_string(), &["inspect", "-", "--summary", "--json"]).json();
    assert_eq!(summary["routes"], 2);
}
