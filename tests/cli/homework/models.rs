//! `--mistake`, as a lecturer uses it.

use crate::support::Desk;

const MISTAKES: &str = "forgot-restore forgot-mark no-bounds-check rows-cols-swapped \
    missing-direction first-direction-only stops-at-first wrong-order walls-inverted ignores-input \
    not-shortest";

const WIDE: &str = "S...\n.#..\n...G\n";

#[test]
fn each_model_parts_from_the_correct_search_and_its_trace_opens() {
    let desk = Desk::new();
    desk.write("maze.txt", WIDE);
    for mistake in MISTAKES.split(' ') {
        desk.ok(&["trace", "maze.txt", "--mistake", mistake, "-o", "wrong.json"]);
        assert!(desk.text("wrong.json").contains(&format!("\"mistake\":\"{mistake}\"")));
        let order = ["--order", "up,left,down,right"];
        assert_eq!(
            desk.run(&[&["diff", "wrong.json", "maze.txt"], &order[..]].concat()).code,
            1,
            "{mistake}"
        );
        desk.ok(&["inspect", "wrong.json", "--lang", "zh-Hant"]);
    }
}

#[test]
fn forgetting_to_restore_leaves_the_dead_end_marked() {
    let printed = Desk::new().ok(&["solve", "--mistake", "forgot-restore", "--format", "tutorial"]);
    assert!(
        printed.ends_with("Y 0 Y Y Y \nY Y Y 0 Y \nY 0 0 Y Y \nY 0 0 Y 0 \nY 0 0 Y Y \n"),
        "{printed}"
    );
}

#[test]
fn a_search_without_marks_crashes_at_a_fixed_depth() {
    let trace = Desk::new().run(&["trace", "--mistake", "forgot-mark"]).json();
    assert_eq!(trace["summary"]["ended"], "crash");
    assert_eq!(trace["events"].as_array().unwrap().last().unwrap()["depth"], 39);
}

#[test]
fn a_missing_bounds_check_crashes_at_the_first_edge() {
    let log = Desk::new().ok(&["inspect", "--mistake", "no-bounds-check"]);
    assert!(log.contains("(-1,0) is outside the maze, and the program reads it."), "{log}");
}

#[test]
fn a_search_that_leaves_directions_out_never_claims_to_have_tried_them() {
    let desk = Desk::new();
    desk.write("maze.txt", "S.\n.G\n");
    for algorithm in ["all-routes", "stack"] {
        for (mistake, truth) in [
            ("missing-direction", "returns from (1,0) without trying right."),
            ("first-direction-only", "from (0,0), and returns without trying another."),
        ] {
            let log = desk.ok(&["inspect", "maze.txt", "-a", algorithm, "--mistake", mistake]);
            assert!(log.contains(truth), "{log}");
            assert!(!log.contains("Every direction from (0,0)"), "{log}");
            assert!(!log.contains("leads on"), "{log}");
        }
    }
    let log =
        desk.ok(&["inspect", "maze.txt", "-a", "first-route", "--mistake", "missing-direction"]);
    assert!(log.contains("The route is found") && !log.contains("without trying"), "{log}");
}

#[test]
fn a_mistake_that_a_search_cannot_make_is_refused() {
    let desk = Desk::new();
    desk.refuses(
        &["solve", "-a", "bfs", "--mistake", "forgot-restore"],
        &["all-routes, first-route, stack"],
    );
    desk.refuses(&["solve", "--puzzle", "queens", "--mistake", "forgot-mark"], &["--mistake"]);
}
