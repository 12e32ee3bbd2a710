//! Two searches side by side.

use image::imageops::crop_imm;

use super::film::Film;
use super::{ROOM, png};
use crate::support::{Desk, fixture};

/// The exit code of a `diff` whose options hold no spaces of their own.
fn diff(desk: &Desk, options: &str) -> i32 {
    desk.run(&["diff"].into_iter().chain(options.split_whitespace()).collect::<Vec<_>>()).code
}

fn with_example() -> Desk {
    let desk = Desk::new();
    desk.write("m.txt", std::fs::read(fixture("golden/example.txt")).unwrap());
    desk
}

#[test]
fn a_pair_pauses_where_it_parts() {
    let desk = Desk::new();
    desk.ok(&["trace", "-o", "a.json"]);
    desk.ok(&["trace", "--order", "up,left,right,down", "-o", "b.json"]);
    let outcome = desk.run(&["diff", "a.json", "b.json", "--json", "-o", "both.gif"]);
    // Both enter, mark, and try up and left; the fifth step is down for one and right for the other.
    assert_eq!((outcome.code, outcome.json()["step"].as_u64()), (1, Some(5)));
    let film = Film::open(&desk, "both.gif");
    let before_the_end = &film.delays[..film.delays.len() - 1];
    assert_eq!(before_the_end.iter().max(), Some(&film.delays[5]));
    assert_eq!(desk.run(&["diff", "a.json", "b.json", "-o", "both.png"]).code, 1);
    assert!(png(&desk, "both.png") == film.frame(5));
}

#[test]
fn a_crash_is_held_at_the_step_that_reads_outside() {
    let desk = with_example();
    assert_eq!(diff(&desk, "m.txt --mistake-b no-bounds-check -o both.gif"), 1);
    // Both enter, mark, and try up, which is outside.
    let delays = Film::open(&desk, "both.gif").delays;
    assert_eq!(delays[..delays.len() - 1].iter().max(), Some(&delays[3]));
    assert!(delays[4] < delays[3] / 2);
}

#[test]
fn an_option_for_b_alone_is_as_good_as_two_traces() {
    let (desk, [one, other]) = (with_example(), ["down,right,up,left", "down,up,right,left"]);
    desk.ok(&["trace", "m.txt", "--order", one, "-o", "a.json"]);
    desk.ok(&["trace", "m.txt", "--order", other, "-o", "b.json"]);
    assert_eq!(diff(&desk, "a.json b.json -o traces.png"), 1);
    assert_eq!(diff(&desk, &format!("m.txt --order {one} --order-b {other} -o orders.png")), 1);
    assert!(desk.read("traces.png") == desk.read("orders.png"));
    assert_eq!(diff(&desk, &format!("a.json --order-b {other} -o own.png")), 1);
    assert!(desk.read("traces.png") == desk.read("own.png"));
    desk.refuses(&["diff", "a.json", "b.json", "--order-b", other], &["trace", "maze"]);
    let same = desk.run(&["diff", "m.txt", "m.txt", "--order", one]);
    assert!(same.code == 0 && same.stderr.contains("--order-b"), "{same:?}");
}

#[test]
fn a_pair_takes_a_step_or_a_window() {
    let (desk, pair) = (with_example(), "m.txt --order-b right,down,left,up --resolution 640x360");
    for options in ["-o all.gif", "--steps 20..31 -o part.gif", "--step 31 -o one.png"] {
        assert_eq!(diff(&desk, &format!("{pair} {options}")), 1);
    }
    let (all, part) = (Film::open(&desk, "all.gif"), Film::open(&desk, "part.gif"));
    assert!(part.delays.len() == 12 && part.frame(0) == all.frame(20));
    assert!(png(&desk, "one.png") == all.frame(31));
    desk.refuses(&["diff", "m.txt", "m.txt", "--step", "3"], &["-o"]);
    let past_the_end = desk.run(&["diff", "m.txt", "m.txt", "--step", "125", "-o", "x.png"]);
    assert!(past_the_end.code == 2 && past_the_end.stderr.contains("124"), "{past_the_end:?}");
}

#[test]
fn the_boards_are_equal_and_level_whatever_stands_around_them() {
    let desk = with_example();
    for panels in ["board,caption", "board,code"] {
        let options = "m.txt --mistake-b forgot-restore --step 1 -o both.png";
        diff(&desk, &format!("{options} --panels {panels}"));
        let both = png(&desk, "both.png");
        let walls = |left: u32| {
            let half = crop_imm(&both, left, 0, 620, 720).to_image();
            let is_wall =
                |x, y| half.get_pixel_checked(x, y).is_some_and(|p| p.0 == [0x33, 0x3d, 0x4b]);
            let all = half.enumerate_pixels().map(|(x, y, _)| (x, y));
            all.filter(|&(x, y)| (0..30).all(|right| is_wall(x + right, y))).collect::<Vec<_>>()
        };
        assert!(walls(10).len() > 1000 && walls(10) == walls(638), "{panels}");
    }
}

#[test]
fn a_condensed_pair_keeps_to_its_frames() {
    let desk = Desk::new();
    desk.write("room.txt", ROOM);
    diff(&desk, "room.txt --algorithm-b bfs --max-frames 40 --resolution 480x270 -o both.gif");
    assert!((35..=40).contains(&Film::open(&desk, "both.gif").delays.len()));
}
