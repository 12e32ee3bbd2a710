//! `solve` and `trace`. Each `.out` in `fixtures/golden/` is what the tutorial's C program printed.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Desk, fixture, repo};

fn golden(name: &str) -> String {
    fs::read_to_string(fixture(&format!("golden/{name}"))).unwrap()
}

fn solve(name: &str, args: &[&str]) -> String {
    Desk::new().ok(&[&["solve", &fixture(&format!("golden/{name}.txt"))], args].concat())
}

#[test]
fn the_example_has_the_documented_route_in_every_format() {
    let grid = "Y 0 Y Y Y\nY Y Y 0 Y\n1 0 0 Y Y\n1 0 0 Y 0\n1 0 0 Y Y\n";
    assert_eq!(Desk::new().ok(&["solve"]), grid);
    assert_eq!(solve("example", &[]), grid);
    assert_eq!(solve("example", &["--format", "moves"]), "DRRURRDDLDDR\n");
    assert_eq!(solve("example", &["--count"]), "1\n");
    let route = "[[0,0],[1,0],[1,1],[1,2],[0,2],[0,3],[0,4],[1,4],[2,4],[2,3],[3,3],[4,3],[4,4]]";
    assert_eq!(
        solve("example", &["--json"]),
        format!("{{\"count\":1,\"complete\":true,\"routes\":[{route}]}}\n")
    );
}

#[test]
fn the_tutorial_format_is_the_first_programs_output_byte_for_byte() {
    for name in ["example", "several-routes", "no-route", "non-square", "one-cell"] {
        assert_eq!(
            solve(name, &["--format", "tutorial"]),
            golden(&format!("{name}.out")),
            "{name}"
        );
    }
}

#[test]
fn the_tutorial_format_has_the_second_programs_three_endings() {
    for name in ["framed-solved", "framed-no-solution", "framed-no-way-out"] {
        let printed = solve(name, &["-a", "first-route", "--format", "tutorial"]);
        assert_eq!(printed, golden(&format!("{name}.out")), "{name}");
    }
}

#[test]
fn the_examples_trace_is_the_golden_one() {
    let trace = Desk::new().run(&["trace"]);
    assert_eq!(trace.stdout, golden("example.json"));
    let summary = json!({"steps": 124, "tries": 60, "marks": 16, "restores": 15, "routes": 1,
        "ended": "finished"});
    assert_eq!(trace.json()["summary"], summary);
}

#[test]
fn open_rooms_have_the_known_numbers_of_routes() {
    // OEIS A007764: self-avoiding paths between opposite corners of a grid.
    for (side, routes) in [(2, "2\n"), (3, "12\n"), (4, "184\n"), (5, "8512\n")] {
        let room = ("1".repeat(side) + "\n").repeat(side);
        assert_eq!(Desk::new().pipe(room, &["solve", "-", "--count"]).stdout, routes);
    }
}

#[test]
fn no_route_is_a_result_and_not_an_error() {
    assert_eq!(solve("no-route", &[]), "");
    assert_eq!(solve("no-route", &["--count"]), "0\n");
    assert_eq!(solve("no-route", &["--json"]), "{\"count\":0,\"complete\":true,\"routes\":[]}\n");
}

#[test]
fn max_routes_ends_a_search_that_is_still_complete() {
    let all: Value = serde_json::from_str(&solve("several-routes", &["--json"])).unwrap();
    let two = solve("several-routes", &["--json", "--max-routes", "2"]);
    let expected =
        json!({"count": 2, "complete": true, "routes": all["routes"].as_array().unwrap()[..2]});
    assert_eq!(serde_json::from_str::<Value>(&two).unwrap(), expected);
    let trace = Desk::new().run(&["trace", "--max-routes", "1"]);
    assert_eq!((trace.code, &trace.json()["summary"]["ended"]), (0, &json!("max_routes")));
    assert_eq!(trace.json()["events"].as_array().unwrap().last().unwrap()["event"], "found");
}

#[test]
fn max_steps_exits_3_names_the_ways_out_and_leaves_valid_output() {
    let desk = Desk::new();
    let cut = desk.run(&["solve", "--json", "--max-steps", "123"]);
    assert_eq!(
        (cut.code, &cut.json()["complete"], &cut.json()["count"]),
        (3, &json!(false), &json!(1))
    );
    for way in ["123 steps", "--max-routes 1", "-a no-restore", "-a bfs"] {
        assert!(cut.stderr.contains(way), "{cut:?}");
    }
    desk.ok(&["solve", "--max-steps", "124"]);
    desk.ok(&["solve", "--max-steps", "0"]);

    assert_eq!(desk.run(&["trace", "--max-steps", "20", "-o", "cut.json"]).code, 3);
    let summary = desk.run(&["inspect", "cut.json", "--summary", "--json"]).json();
    assert_eq!((&summary["steps"], &summary["ended"]), (&json!(20), &json!("max_steps")));
    assert_eq!(summary["illegal"], 0);
}

#[test]
fn the_ways_out_name_the_wall_that_another_algorithm_would_need() {
    let maze = fixture("golden/framed-solved.txt");
    let cut = Desk::new().run(&["solve", &maze, "-a", "first-route", "--max-steps", "5"]);
    assert!(cut.stderr.contains("-a bfs --wall 1"), "{cut:?}");
}

#[test]
fn a_bad_input_or_output_gets_one_message_and_leaves_no_file() {
    let desk = Desk::new();
    desk.write("maze", golden("example.txt"))
        .write("ragged", "111\n11\n111\n")
        .write("kept", "old");
    desk.refuses(&["solve", "missing"], &["missing", "no such file"]);
    desk.refuses(&["solve", "."], &["is a folder"]);
    desk.refuses(
        &["trace", "maze", "-o", "nowhere/trace.json"],
        &["cannot write nowhere/trace.json"],
    );
    desk.refuses(&["trace", "maze", "-o", "./maze"], &["is the input file"]);
    desk.refuses(&["trace", "maze", "-o", "maze.gif"], &["mazetrace render"]);
    desk.refuses(&["trace", "ragged", "-o", "kept"], &["ragged"]);
    assert_eq!((desk.text("maze"), desk.text("kept")), (golden("example.txt"), "old".to_owned()));
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 3);
}

#[test]
#[ignore = "needs Python with jsonschema"]
fn the_schema_takes_real_traces_and_refuses_malformed_ones() {
    let desk = Desk::new();
    let mut traces = Vec::new();
    for algorithm in ["all-routes", "first-route", "no-restore", "stack", "bfs", "memo"] {
        traces.push(desk.run(&["trace", "-a", algorithm]).json());
    }
    for puzzle in ["queens", "sudoku", "coloring", "combinations"] {
        traces.push(desk.run(&["trace", "--puzzle", puzzle]).json());
    }
    traces.extend(crate::stored_traces::all());
    let mut expected = "True\n".repeat(traces.len());
    for (index, pointer, value) in [
        (0, "/version", json!(2)),
        (0, "/events/1/value", json!(1)),
        (0, "/events/1/event", json!("teleport")),
        (0, "/events/0/event", json!("mark")),
        (0, "/events/1/at", json!([0])),
        (0, "/search/algorithm", json!("backtrack")),
        (6, "/problem/size", json!(0)),
        (7, "/problem/grid/0", json!("abcd")),
    ] {
        let mut wrong = traces[index].clone();
        *wrong.pointer_mut(pointer).unwrap() = value;
        assert_eq!(desk.pipe(wrong.to_string(), &["inspect", "-"]).code, 2, "{pointer}");
        traces.push(wrong);
        expected += "False\n";
    }
    desk.write("traces.json", json!(traces).to_string());
    let script = "import json, sys, jsonschema\n\
        schema, traces = (json.load(open(path)) for path in sys.argv[1:])\n\
        jsonschema.Draft202012Validator.check_schema(schema)\n\
        for trace in traces: print(jsonschema.Draft202012Validator(schema).is_valid(trace))";
    let paths = [repo("docs/trace.schema.json"), desk.path("traces.json")];
    let output = Command::new("python3").args(["-c", script]).args(paths).output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected, "{stderr}");
}
