//! No edited trace makes a command panic: it is shown, or it is refused.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::support::{Desk, seeded};
use crate::trace_files::{VIEWS, trace};

/// Small and short, since drawing is most of the time that these tests take.
const PICTURES: [&str; 7] = [
    "render trace.json -o out.gif --resolution 320x180 --max-frames 30",
    "render trace.json -o out.gif --panels board --cell-px 8 --detail marks",
    "render trace.json -o out.png --resolution 640x360 --panels board,tree,caption",
    "render trace.json -o out.png --step 3 --lang zh-Hans",
    "render trace.json -o out.pdf --max-frames 12",
    "render trace.json -o out.html --max-frames 30",
    "diff trace.json right.json -o out.gif --resolution 320x180 --max-frames 20",
];

const KINDS: [&str; 9] =
    ["enter", "leave", "mark", "restore", "found", "enqueue", "dequeue", "improve", "try_move"];

#[derive(Clone, Debug)]
enum Edit {
    Set(&'static str, Value),
    Remove,
    Repeat,
    SwapWithFirst,
    Truncate,
    /// Every event of the same kind goes, as in a student's trace.
    RemoveKind,
    Header(&'static str, &'static str, Value),
}

fn word(words: &'static [&str]) -> impl Strategy<Value = Value> {
    select(words).prop_map(|word| json!(word))
}

/// Mostly edits that leave the trace well formed, so that it is replayed.
fn edits() -> impl Strategy<Value = Edit> {
    let place = || prop::collection::vec(-1..5, 0..3).prop_map(|at| json!(at));
    let cell = || (-1..5, -1..5).prop_map(|at| json!(at));
    let set = |key| move |value| Edit::Set(key, value);
    let header = |object, key| move |value| Edit::Header(object, key, value);
    let values = &["", "0", "1", "99", "4294967295", "</script>", "\u{1b}[0m", "迷"];
    let verdicts = &["open", "wall", "visited", "outside", "pruned", "conflict"];
    let algorithms = &["all-routes", "first-route", "no-restore", "stack", "bfs", "memo"];
    let mistakes = &["forgot-restore", "forgot-mark", "no-bounds-check", "not-shortest"];
    prop_oneof![
        4 => word(&KINDS).prop_map(set("event")),
        2 => word(values).prop_map(set("value")),
        2 => word(verdicts).prop_map(set("verdict")),
        3 => cell().prop_map(set("at")),
        1 => place().prop_map(set("at")),
        1 => place().prop_map(set("with")),
        1 => prop::collection::vec(cell(), 0..3).prop_map(|route| Edit::Set("route", json!(route))),
        6 => select(vec![Edit::Remove, Edit::Repeat, Edit::SwapWithFirst, Edit::Truncate, Edit::RemoveKind]),
        1 => word(algorithms).prop_map(header("search", "algorithm")),
        1 => word(mistakes).prop_map(header("search", "mistake")),
        1 => word(&["max_routes", "max_steps", "crash"]).prop_map(header("summary", "ended")),
        1 => cell().prop_map(header("problem", "goal")),
    ]
}

fn apply(edit: Edit, index: Index, trace: &mut Value) {
    let events = trace["events"].as_array_mut().unwrap();
    if events.is_empty() {
        return;
    }
    let index = index.index(events.len());
    match edit {
        Edit::Set(key, value) => {
            let event = events[index].as_object_mut().unwrap();
            event.entry("value").or_insert(json!("1"));
            event.entry("verdict").or_insert(json!("open"));
            event.insert(key.to_owned(), value);
        }
        Edit::Remove => drop(events.remove(index)),
        Edit::Repeat => events.insert(index, events[index].clone()),
        Edit::SwapWithFirst => events.swap(0, index),
        Edit::Truncate => events.truncate(index),
        Edit::RemoveKind => {
            let kind = events[index]["event"].clone();
            events.retain(|event| event["event"] != kind);
        }
        Edit::Header(object, key, value) => trace[object][key] = value,
    }
}

fn searches() -> impl Strategy<Value = [&'static str; 2]> {
    let algorithms = ["all-routes", "first-route", "no-restore", "stack", "bfs", "memo"];
    let puzzles = ["queens", "sudoku", "coloring", "combinations"];
    select(
        [&algorithms.map(|name| ["-a", name])[..], &puzzles.map(|name| ["--puzzle", name])]
            .concat(),
    )
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn edited_events_are_shown_or_refused(
        search in searches(),
        edits in prop::collection::vec((edits(), any::<Index>()), 1..5),
        picture in select(&PICTURES),
    ) {
        let (desk, mut trace) = (Desk::new(), trace(&search));
        desk.write("right.json", trace.to_string());
        edits.into_iter().for_each(|(edit, index)| apply(edit, index, &mut trace));
        desk.write("trace.json", trace.to_string());
        let picture: Vec<&str> = picture.split(' ').collect();
        for view in VIEWS.into_iter().chain([&picture[..]]) {
            let outcome = desk.run(view);
            prop_assert!(outcome.code <= 3, "{view:?}: {outcome:?}");
            let is_explained = outcome.stderr.contains("trace.json") || outcome.stderr.contains("step");
            prop_assert!(outcome.code != 2 || is_explained, "{view:?}: {outcome:?}");
        }
    }

    #[test]
    fn edited_bytes_are_shown_or_refused(
        search in searches(),
        index in 0..400_usize,
        byte in prop_oneof![select(b"0123456789-.,\"[]{}\\".to_vec()), any::<u8>()],
    ) {
        let desk = Desk::new();
        let mut bytes = desk.ok(&[&["trace"], &search[..]].concat()).into_bytes();
        bytes[index] = byte;
        let outcome = desk.pipe(bytes, &["inspect", "-"]);
        prop_assert!(outcome.code == 0 || outcome.code == 2, "{outcome:?}");
    }
}
