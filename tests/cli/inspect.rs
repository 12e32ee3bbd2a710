//! `inspect`, mostly on the 5x5 example, whose first 31 steps are easy to trace by hand.

use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{Desk, PROGRAM};

const OPEN_ROOM: &str = "111\n111\n111\n";

fn inspect(args: &[&str]) -> String {
    Desk::new().ok(&[&["inspect"], args].concat())
}

fn inspect_json(args: &[&str]) -> Value {
    serde_json::from_str(&inspect(&[args, &["--json"]].concat())).unwrap()
}

fn steps(args: &[&str]) -> Vec<u64> {
    let events = inspect_json(args);
    events.as_array().unwrap().iter().map(|event| event["step"].as_u64().unwrap()).collect()
}

#[test]
fn the_log_numbers_each_step_and_indents_it_by_depth() {
    assert_eq!(
        inspect(&["--steps", "5..6"]),
        "    5  try_move Try down: (1,0) is open, so go there.\n    \
         6  enter      Call search(1,0): the search goes one level deeper.\n"
    );
    assert_eq!(inspect(&[]).lines().count(), 124);
    assert!(inspect(&["--lang", "zh-Hans"]).contains("从 (0,0) 开始搜索。"));
}

#[test]
fn a_deep_log_stops_indenting_and_gives_the_depth() {
    let log = Desk::new().write("row", "1".repeat(200)).ok(&["inspect", "row"]);
    assert!(log.lines().all(|line| line.len() < 120));
    assert!(log.contains("[199] (0,199) is the goal"));
}

#[test]
fn filters_narrow_each_other() {
    for spelling in ["try-move", "try_move", "TRY_MOVE"] {
        assert_eq!(steps(&["--only", spelling]).len(), 60);
    }
    assert_eq!(steps(&["--only", "mark,restore"]).len(), 31);
    assert_eq!(steps(&["--cell", "4,0"]), [20, 21, 22, 27, 28]);
    assert_eq!(steps(&["--cell", "-1,0"]), [3]);
    assert_eq!(steps(&["--cell", "4,0", "--steps", "22..", "--only", "restore"]), [28]);
    assert_eq!(steps(&["--steps", "123..999"]), [123, 124]);
    assert_eq!(inspect_json(&["--only", "enqueue"]), json!([]));
    assert_eq!(steps(&["--puzzle", "coloring", "--cell", "B", "--steps", "..7"]), [4, 5, 6, 7]);
}

#[test]
fn the_log_as_json_is_the_events_of_the_trace() {
    for algorithm in ["all-routes", "first-route", "no-restore", "stack", "bfs", "memo"] {
        let desk = Desk::new();
        desk.ok(&["trace", "-a", algorithm, "-o", "trace.json"]);
        let trace: Value = serde_json::from_str(&desk.text("trace.json")).unwrap();
        assert_eq!(desk.run(&["inspect", "trace.json", "--json"]).json(), trace["events"]);
        assert_eq!(desk.ok(&["inspect", "trace.json"]), inspect(&["-a", algorithm]));
    }
}

#[test]
fn one_step_shows_the_board_the_stack_and_the_running_line() {
    let shown = inspect(&["--step", "31"]);
    let board = "   0 1 2 3 4\n0  Y 0 1 1 1\n1  Y 1 1 0 1\n2  Y 0 0 1 1\n3  1 0 0 1 0  <\n4  1 0 0 1 1\n   ^\n";
    assert!(shown.contains(board), "{shown}");
    assert!(shown.contains("  search(2,0)\n  search(1,0)\n  search(0,0)\n"), "{shown}");
    assert!(shown.contains("\n>       maze[next] = '1'\n"), "{shown}");

    let state = inspect_json(&["--step", "31"]);
    assert_eq!(state["stack"], json!([[0, 0], [1, 0], [2, 0]]));
    assert_eq!(state["board"][2], json!(["Y", "0", "0", "1", "1"]));
    assert_eq!(state["event"]["event"], "restore");
    assert_eq!(
        state["listing"][state["line"].as_u64().unwrap() as usize],
        "      maze[next] = '1'"
    );
}

#[test]
fn one_step_of_bfs_shows_its_queue_and_distances() {
    // Step 18 ends the turn of (1,0), which has added its two open neighbours.
    let state = inspect_json(&["-a", "bfs", "--step", "18"]);
    assert_eq!(state["queue"], json!([[2, 0], [1, 1]]));
    assert_eq!(state["distances"][1], json!([1, 2, null, null, null]));
    let shown = inspect(&["-a", "bfs", "--step", "18"]);
    assert!(shown.contains("1  1 2 . # .") && shown.contains("  (2,0)\n  (1,1)\n"), "{shown}");
    assert_eq!(inspect_json(&["-a", "memo", "--step", "140"])["distances"][4][4], 12);
}

#[test]
fn a_large_board_and_a_deep_stack_are_shown_in_part() {
    let shown =
        Desk::new().write("row", "1".repeat(1000)).ok(&["inspect", "row", "--step", "3001"]);
    assert!(shown.contains("search(0,500)") && shown.contains("… 461 more"), "{shown}");
    assert!(shown.len() < 3000);
}

#[test]
fn the_summary_counts_what_the_search_did() {
    let summary = inspect_json(&["--summary"]);
    for (key, count) in [
        ("steps", 124),
        ("tries", 60),
        ("marks", 16),
        ("restores", 15),
        ("routes", 1),
        ("max_depth", 12),
    ] {
        assert_eq!(summary[key], count, "{key}");
    }
    assert_eq!(summary["ended"], "finished");
    assert!(inspect(&["--summary"]).contains("\nrestores            15\n"));
    assert!(inspect(&["--summary", "--format", "csv"]).contains("\nrestores,15\n"));
}

#[test]
fn the_summary_shows_the_route_that_it_speaks_of() {
    assert!(inspect(&["--summary"]).contains("12 moves.\n\nY 0 Y Y Y\nY Y Y 0 Y\n"));
    assert!(inspect(&["--summary", "--puzzle", "queens"]).contains("the first.\n\n. Q . .\n"));
    let long = Desk::new().write("row", "1".repeat(200)).ok(&["inspect", "row", "--summary"]);
    assert!(long.contains(&format!("199 moves.\n\n{}…\n", "R".repeat(78))), "{long}");
}

#[test]
fn a_chinese_summary_has_no_english_word() {
    for lang in ["zh-Hans", "zh-Hant"] {
        let summary = inspect(&["--summary", "--lang", lang]);
        assert!(!summary.contains(|letter: char| letter.is_ascii_lowercase()), "{summary}");
    }
}

#[test]
fn places_with_names_are_listed_one_to_a_line() {
    let shown = inspect(&["--puzzle", "combinations", "--step", "3"]);
    assert!(shown.contains("\npick[0]  1  <\npick[1]  .\n"), "{shown}");
    for name in ["pick[1]", "1"] {
        assert_eq!(steps(&["--puzzle", "combinations", "--cell", name, "--steps", "..5"]), [4, 5]);
    }
}

#[test]
fn memo_tells_of_each_improvement_and_each_prune() {
    let desk = Desk::new();
    let log =
        desk.write("room", "111\n111\n").ok(&["inspect", "room", "-a", "memo", "--order", "dlru"]);
    for sentence in [
        "the best distance to (0,1) falls from 3 to 1.",
        "reaching (1,1) in 2 moves is no better than 2, so prune.",
        "No move from (0,2) improves a distance, so return to (0,1).",
    ] {
        assert!(log.contains(sentence), "{log}");
    }
}

#[test]
fn the_summary_agrees_with_a_count_of_the_events() {
    let desk = Desk::new();
    desk.write("room", OPEN_ROOM);
    let trace = desk.run(&["trace", "room"]).json();
    let count = |key: &str, value: &Value, event: &str| {
        let events = trace["events"].as_array().unwrap().iter();
        events.filter(|each| each[key] == *value && each["event"] == event).count()
    };
    let summary = desk.run(&["inspect", "room", "--summary", "--json"]).json();
    for (verdict, tries) in summary["verdicts"].as_object().unwrap() {
        assert_eq!(*tries, count("verdict", &json!(verdict), "try_move"));
    }
    let mut visits: Vec<_> =
        (0..9).map(|cell| count("at", &json!([cell / 3, cell % 3]), "enter")).collect();
    visits.sort_by(|one, other| other.cmp(one));
    for (rank, visits) in visits[..5].iter().enumerate() {
        let entry = &summary["most_revisited"][rank];
        assert_eq!(entry["visits"], *visits);
        assert_eq!(count("at", &entry["at"], "enter"), *visits);
    }
}

#[test]
fn the_tables_have_a_row_for_each_step() {
    let table = inspect(&["--format", "csv"]);
    let rows: Vec<_> = csv::Reader::from_reader(table.as_bytes()).into_records().collect();
    assert_eq!(rows.len(), 124);
    let sentence = "Try up: (-1,0) is outside the maze.";
    let third = ["3", "0", "try_move", "-1", "0", "up", "", "outside", "", sentence];
    assert_eq!(rows[2].as_ref().unwrap(), &third[..]);
    let table = inspect(&["--format", "markdown", "--step", "3"]);
    assert_eq!(table.lines().nth(2).unwrap(), format!("| {} |", third.join(" | ")));
}

#[test]
fn a_step_or_cell_that_does_not_exist_is_refused() {
    let desk = Desk::new();
    desk.refuses(&["inspect", "--step", "125"], &["no step 125", "124 steps"]);
    desk.refuses(&["inspect", "--step", "0"], &["counted from 1"]);
    desk.refuses(&["inspect", "--steps", "9..3"], &["ends before it begins"]);
    desk.refuses(&["inspect", "--cell", "9,9"], &["off the board", "(4,4)"]);
    desk.refuses(&["inspect", "--cell", "x"], &["row,col"]);
    desk.refuses(&["inspect", "--only", "jump"], &["try_move"]);
}

#[test]
fn a_cut_search_exits_3_unless_the_window_is_whole() {
    let desk = Desk::new();
    let cut = desk.run(&["inspect", "--max-steps", "10", "--json"]);
    assert_eq!((cut.code, cut.json().as_array().unwrap().len()), (3, 10));
    assert_eq!(desk.run(&["inspect", "--max-steps", "10", "--steps", "1..10"]).code, 0);
    assert_eq!(desk.run(&["inspect", "--max-steps", "10", "--step", "11"]).code, 3);
    assert_eq!(desk.run(&["inspect", "--max-steps", "10", "--summary"]).code, 3);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for command in ["inspect", "trace", "solve"] {
        let mut child = Command::new(PROGRAM)
            .args([command, "--puzzle", "combinations", "--size", "20", "--choose", "6"])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{command}");
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Desk::new().ok(&["completions", shell]);
        assert!(script.contains("inspect") && script.contains("max-routes"), "{shell}");
    }
}
