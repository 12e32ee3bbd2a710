//! The traces in `fixtures/v1/` are what users have stored. They are never rewritten, and always open.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Desk, fixture};

/// Each file's routes, ending and illegal steps.
const TRACES: &[(&str, u64, &str, u64)] = &[
    ("all-routes", 2, "finished", 0),
    ("bfs", 1, "finished", 0),
    ("coloring", 2, "finished", 0),
    ("combinations", 6, "finished", 0),
    ("crash", 0, "crash", 0),
    ("cut", 0, "max_steps", 0),
    ("dfs", 1, "finished", 0),
    ("eight-moves", 4, "finished", 0),
    ("first-route", 1, "finished", 0),
    ("illegal", 1, "finished", 1),
    ("knight", 0, "finished", 0),
    ("marks-only", 1, "finished", 0),
    ("memo", 1, "finished", 0),
    ("no-prune", 1, "finished", 0),
    ("no-restore", 1, "finished", 0),
    ("permutations", 3, "finished", 0),
    ("queens", 1, "max_routes", 0),
    ("recorded", 1, "finished", 0),
    ("stack", 2, "finished", 0),
    ("subset-sum", 1, "finished", 0),
    ("subsets", 4, "finished", 0),
    ("sudoku", 1, "finished", 0),
];

fn path(name: &str) -> String {
    fixture(&format!("v1/{name}.json"))
}

fn stored(name: &str) -> Value {
    serde_json::from_slice(&fs::read(path(name)).unwrap()).unwrap()
}

pub fn all() -> Vec<Value> {
    TRACES.iter().map(|(name, ..)| stored(name)).collect()
}

#[track_caller]
fn assert_keeps(read: &Value, stored: &Value, name: &str) {
    for (key, value) in stored.as_object().into_iter().flatten() {
        assert_eq!(&read[key], value, "{name}: {key} of {stored}");
    }
}

#[test]
fn every_stored_trace_opens_with_all_of_its_events() {
    let desk = Desk::new();
    for &(name, routes, ended, illegal) in TRACES {
        let stored = stored(name);
        let read = desk.run(&["inspect", &path(name), "--json"]).json();
        let (read, events) = (read.as_array().unwrap(), stored["events"].as_array().unwrap());
        assert_eq!(read.len(), events.len(), "{name}");
        read.iter().zip(events).for_each(|(read, stored)| assert_keeps(read, stored, name));

        let summary = desk.run(&["inspect", &path(name), "--summary", "--json"]).json();
        assert_keeps(&summary, &stored["summary"], name);
        assert_keeps(
            &summary,
            &json!({"routes": routes, "ended": ended, "illegal": illegal}),
            name,
        );
    }
}

#[test]
fn every_stored_trace_is_drawn_and_agrees_with_itself() {
    for &(name, ..) in TRACES {
        let desk = Desk::new();
        desk.ok(&["render", &path(name), "-o", "end.png", "--resolution", "640x360"]);
        assert_eq!(image::open(desk.path("end.png")).unwrap().width(), 640);
        desk.ok(&["diff", &path(name), &path(name)]);
    }
}

#[test]
fn no_stored_trace_goes_untested() {
    let files = fs::read_dir(fixture("v1")).unwrap().map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "json")) {
        assert!(TRACES.iter().any(|(name, ..)| file.file_stem().unwrap() == *name), "{file:?}");
    }
}
