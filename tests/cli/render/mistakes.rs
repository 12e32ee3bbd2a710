//! What the board shows of a search that is half-way through a move, or wrong.

use image::RgbImage;
use serde_json::Value;

use super::{png, render};
use crate::support::{Desk, fixture};

const CELL: u32 = 60;
const WHITE: [u8; 3] = [0xff; 3];
const RED: [u8; 3] = [0xc4, 0x14, 0x3c];
const STALE: [u8; 3] = [0xff, 0xee, 0xa8];

fn board(maze: &str, options: &str) -> RgbImage {
    let desk = Desk::new();
    desk.write("m.txt", std::fs::read(fixture(&format!("gallery/{maze}.txt"))).unwrap());
    desk.ok(&render(&format!("m.txt {options} --panels board --cell-px {CELL} -o m.png")));
    png(&desk, "m.png")
}

/// The cells of which more than a twentieth has this colour.
fn cells_with(picture: &RgbImage, color: [u8; 3]) -> Vec<(u32, u32)> {
    let mut counts = std::collections::BTreeMap::new();
    for (x, y, _) in picture.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 == color) {
        *counts.entry((y / CELL, x / CELL)).or_insert(0) += 1;
    }
    counts
        .into_iter()
        .filter(|&(_, count)| count > CELL * CELL / 20)
        .map(|(cell, _)| cell)
        .collect()
}

#[test]
fn a_cell_is_drawn_as_queued_from_its_enqueue_on() {
    let picture = board("open-room", "-a bfs --step 70");
    // The hollow squares of the queue are white inside, as are the cells not yet reached.
    let (queued, unreached) = ([(1, 4), (3, 3), (4, 2)], [(3, 4), (4, 3), (4, 4)]);
    let mut white = [queued, unreached].concat();
    white.sort_unstable();
    assert_eq!(cells_with(&picture, WHITE), white);
}

#[test]
fn a_forgotten_restore_ends_on_its_stale_marks_and_the_route_that_they_hide() {
    let picture = board("two-routes", "--mistake forgot-restore");
    let upper_way = [(1, 2), (1, 3), (1, 4), (1, 5), (2, 5)];
    assert_eq!(cells_with(&picture, STALE), upper_way);
    assert_eq!(cells_with(&picture, RED), upper_way);
}

#[test]
fn endless_recursion_is_called_a_stack_overflow() {
    let summary = Desk::new().ok(&["inspect", "--mistake", "forgot-mark", "--summary"]);
    assert!(summary.contains("endless recursion ends in a stack overflow"), "{summary}");
}

#[test]
fn two_missing_directions_are_both_named_and_struck_out() {
    let desk = Desk::new();
    let search = ["trace", "--mistake", "missing-direction", "--order", "up,down,left,right"];
    let mut trace: Value = serde_json::from_str(&desk.ok(&search)).unwrap();
    trace["events"].as_array_mut().unwrap().retain(|event| event["dir"] != "left");
    desk.write("two.json", trace.to_string());
    let step = desk.ok(&["inspect", "two.json", "--step", "21"]);
    assert!(step.contains("It returns from (4,0) without trying left or right."), "{step}");
    assert!(step.contains("for up, down:") && step.contains("left, right  # missing"), "{step}");
}
