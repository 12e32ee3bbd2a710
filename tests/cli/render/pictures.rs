//! What the pixels show.

use image::RgbImage;
use serde_json::json;

use super::film::Film;
use super::{ROOM, png, render};
use crate::support::{Desk, repo};

const DOCUMENTED_ROUTE: [&str; 5] = ["Y0YYY", "YYY0Y", "100YY", "100Y0", "100YY"];

/// Reads a 5x5 board whose cells are `cell` pixels wide, from a spot beside each cell's sign.
fn board(picture: &RgbImage, (left, top): (u32, u32), cell: u32) -> Vec<String> {
    let symbol = |row: u32, col: u32| {
        let spot = picture.get_pixel(left + col * cell + cell / 5, top + row * cell + cell * 3 / 4);
        match spot.0.map(i32::from) {
            [red, green, blue] if red + green + blue < 300 => '0',
            [red, green, blue] if green > red + 20 && green > blue => 'Y',
            _ => '1',
        }
    };
    (0..5).map(|row| (0..5).map(|col| symbol(row, col)).collect()).collect()
}

/// Finds the board on a slide by its first wall, which is the cell (0,1).
fn find_board(picture: &RgbImage) -> ((u32, u32), u32) {
    let is_wall = |x, y| picture.get_pixel_checked(x, y).is_some_and(|p| p.0 == [0x33, 0x3d, 0x4b]);
    let run = |x: u32, y: u32| (x..).take_while(|&x| is_wall(x, y)).count() as u32;
    let (x, y, _) = picture.enumerate_pixels().find(|&(x, y, _)| run(x, y) > 40).unwrap();
    let cell = run(x, y) + 1;
    ((x - cell, y), cell)
}

#[test]
fn the_first_frame_shows_the_maze_and_the_last_its_route() {
    let film = Film::render(&Desk::new(), "");
    assert_eq!((film.size, film.loops, film.delays.len()), ((1280, 720), true, 1 + 124 + 1));
    let (corner, cell) = find_board(&film.frame(0));
    assert_eq!(
        board(&film.frame(0), corner, cell),
        DOCUMENTED_ROUTE.map(|row| row.replace('Y', "1"))
    );
    assert_eq!(board(&film.last_frame(), corner, cell), DOCUMENTED_ROUTE);
}

#[test]
fn a_bare_board_is_its_cells_and_nothing_else() {
    for algorithm in ["all-routes", "first-route", "no-restore", "stack", "bfs", "memo"] {
        let options = format!("--panels board --cell-px 16 --detail marks -a {algorithm}");
        let film = Film::render(&Desk::new(), &options);
        assert_eq!(film.size, (80, 80));
        assert_eq!(board(&film.last_frame(), (0, 0), 16), DOCUMENTED_ROUTE, "{algorithm}");
    }
}

/// These guard against a change of look. After one that is meant, redraw them with `docs/redraw`.
#[test]
fn chosen_frames_equal_their_golden_files() {
    let desk = Desk::new();
    let film = Film::render(&desk, "");
    for (frame, name) in [(0, "opening"), (31, "restore"), (89, "found"), (125, "result")] {
        let golden = image::open(repo(&format!("fixtures/golden/example-{name}.png"))).unwrap();
        assert!(film.frame(frame) == golden.into_rgb8(), "frame {frame} is not the {name}");
    }
}

#[test]
fn a_trace_gives_the_same_bytes_as_its_maze() {
    let desk = Desk::new();
    desk.write("room.txt", "S...\n....\n....\n...G\n").write("walled.txt", "S.#\n.#G\n");
    let searches = [
        "",
        "-a first-route",
        "-a no-restore",
        "-a stack",
        "-a bfs",
        "-a memo",
        "--max-routes 1",
        "room.txt",
        "walled.txt",
        "--puzzle queens",
        "--puzzle sudoku",
        "--puzzle coloring",
        "--puzzle combinations",
    ];
    for search in searches {
        let words = search.split_whitespace();
        desk.ok(&["trace", "-o", "t.json"].into_iter().chain(words).collect::<Vec<_>>());
        let look = "--resolution 480x270 --max-frames 130";
        desk.ok(&render(&format!("{search} {look} -o live.gif")));
        desk.ok(&render(&format!("t.json {look} -o stored.gif")));
        assert!(desk.read("live.gif") == desk.read("stored.gif"), "{search}");
    }
}

#[test]
fn the_print_theme_has_greys_only_and_the_dark_one_a_dark_page() {
    let desk = Desk::new();
    desk.ok(&render("--theme print --step 31 -o print.png"));
    let is_grey = |[red, green, blue]: [u8; 3]| red == green && green == blue;
    assert!(png(&desk, "print.png").pixels().all(|pixel| is_grey(pixel.0)));
    desk.ok(&render("--theme dark -o dark.png"));
    assert!(png(&desk, "dark.png").get_pixel(0, 0).0.iter().all(|&channel| channel < 40));
}

#[test]
fn in_greyscale_each_state_of_a_cell_has_a_shape_of_its_own() {
    let desk = Desk::new();
    let silhouette = |step: &str, (row, col): (u32, u32)| {
        desk.ok(&render(&format!(
            "--panels board --cell-px 16 --theme print --step {step} -o s.png"
        )));
        let picture = png(&desk, "s.png");
        let is_dark = |(x, y)| picture.get_pixel(col * 16 + x, row * 16 + y).0[0] < 128;
        (0..16).flat_map(|y| (0..16).map(move |x| (x, y))).map(is_dark).collect::<Vec<_>>()
    };
    let open = silhouette("1", (3, 0));
    let (marked, restored) = (silhouette("22", (3, 0)), silhouette("60", (3, 0)));
    let (wall, on_route) = (silhouette("1", (3, 1)), silhouette("89", (1, 4)));
    let states = std::collections::HashSet::from([open, marked, restored, wall, on_route]);
    assert_eq!(states.len(), 5);
}

#[test]
fn in_a_condensed_search_a_cell_darkens_with_its_visits() {
    let desk = Desk::new();
    // The corridor on the left is entered once, and each cell of the room hundreds of times.
    desk.write(
        "m.txt",
        ROOM.replace("S", ".").lines().fold("S.......#\n".to_owned(), |maze, row| {
            format!("{maze}.##{}#\n", row.replace('G', "."))
        }) + "########G\n",
    );
    let film = Film::render(&desk, "m.txt --panels board --cell-px 16 --max-frames 20");
    let end = film.last_frame();
    let brightness = |row: u32, col: u32| end.get_pixel(col * 16 + 2, row * 16 + 2).0[1];
    assert!(brightness(3, 5) + 50 < brightness(3, 0));
}

#[test]
fn chinese_titles_need_no_font_and_a_missing_glyph_is_named() {
    let desk = Desk::new();
    let said = |title| desk.run(&["render", "--title", title, "-o", "t.png"]).stderr;
    assert!(!said("数据结构：老鼠走迷宫 資料結構與演算法").contains("warning"));
    let warning = said("미로");
    assert!(warning.contains("미 (U+BBF8)") && warning.contains("--font"), "{warning}");
}

#[test]
fn a_users_font_draws_what_it_has() {
    let desk = Desk::new();
    desk.write("serif.ttf", dejavu::serif::regular());
    desk.ok(&render("--title Λαβύρινθος -o plain.png"));
    desk.ok(&render("--title Λαβύρινθος --font serif.ttf -o serif.png"));
    assert!(png(&desk, "plain.png") != png(&desk, "serif.png"));
}

/// A student's trace of a 1x4 corridor, with these marks and restores.
fn corridor_trace(algorithm: &str, writes: &[(&str, u32, &str)]) -> String {
    let event = |(event, col, value)| json!({"event": event, "at": [0, col], "value": value});
    let events: Vec<_> = writes.iter().copied().map(event).collect();
    let problem =
        json!({"kind": "maze", "grid": ["1111"], "wall": "0", "start": [0, 0], "goal": [0, 3]});
    let search = json!({"algorithm": algorithm});
    json!({"format": "mazetrace", "version": 1, "problem": problem, "search": search, "events": events}).to_string()
}

#[test]
fn a_trace_with_a_jump_ends_by_pointing_at_it_and_shows_no_route() {
    let desk = Desk::new();
    desk.write(
        "t.json",
        corridor_trace("all-routes", &[("mark", 0, "Y"), ("mark", 2, "Y"), ("mark", 3, "Y")]),
    );
    desk.ok(&render("t.json --cell-px 40 -o end.png"));
    let end = png(&desk, "end.png");
    assert_eq!(end.get_pixel(2 * 40, 30).0, [0xc4, 0x14, 0x3c]);
    assert!(!end.pixels().any(|pixel| pixel.0 == [0xc3, 0xeb, 0xdb]));
}

#[test]
fn a_trace_of_marks_alone_claims_only_what_it_shows() {
    let desk = Desk::new();
    let writes = [("mark", 0, "2"), ("mark", 1, "2"), ("restore", 1, "0"), ("restore", 0, "0")];
    desk.write("first.json", corridor_trace("first-route", &writes));
    // `first-route` restores the cell of the running call, which has not returned.
    let stack = |step| desk.run(&["inspect", "first.json", "--step", step]).stdout;
    assert!(stack("3").contains("search(0,1)"), "{}", stack("3"));
    assert!(stack("4").contains("search(0,0)") && !stack("4").contains("search(0,1)"));

    desk.write(
        "all.json",
        corridor_trace("all-routes", &[0, 1, 2, 3].map(|col| ("mark", col, "Y"))),
    );
    let summary = desk.ok(&["inspect", "all.json", "--summary"]);
    assert!(summary.contains("found this route"), "{summary}");
}

#[test]
fn a_region_or_a_locale_names_its_language() {
    let desk = Desk::new();
    let first_step = |lang| desk.ok(&["inspect", "--step", "1", "--lang", lang]);
    for (name, others) in [
        ("zh-Hant", ["zh-TW", "zh_hk", "zh-Hant-CN"]),
        ("zh-Hans", ["zh-CN", "zh", "zh_SG.UTF-8"]),
        ("en", ["EN", "en-GB", "en_US.UTF-8"]),
    ] {
        assert!(others.into_iter().all(|other| first_step(other) == first_step(name)), "{name}");
    }
    desk.refuses(&render("--lang fr"), &["en, zh-Hans, zh-Hant"]);
}
