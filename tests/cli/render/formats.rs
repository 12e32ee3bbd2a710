//! Every format draws the same scene.

use std::process::Command;

use image::RgbImage;

use super::film::Film;
use super::{png, render};
use crate::support::Desk;

#[test]
fn a_png_is_the_gifs_last_frame() {
    let desk = Desk::new();
    let film = Film::render(&desk, "--detail marks --resolution 1024x768");
    desk.ok(&render("--resolution 1024x768 -o Result.PNG"));
    assert!(png(&desk, "Result.PNG") == film.last_frame() && film.size == (1024, 768));
}

#[test]
fn each_render_ends_with_its_frames_duration_and_size() {
    let desk = Desk::new();
    let outcome = desk.run(&render("--detail marks --duration 12"));
    let kilobytes = desk.read("maze.gif").len() as f64 / 1000.0;
    let line = format!("wrote maze.gif: 34 frames, 12.0 s, {kilobytes:.2} kB");
    assert_eq!((outcome.stderr.lines().last(), outcome.stdout.as_str()), (Some(&*line), ""));
}

#[test]
fn numbered_frames_replace_those_of_an_earlier_run_and_nothing_else() {
    let desk = Desk::new();
    desk.write("f/step99.png", "old").write("f/notes.txt", "mine");
    let options = "--detail marks --resolution 480x270";
    let latex = desk.ok(&render(&format!("{options} --frames-dir f")));
    assert!(latex.starts_with("\\animategraphics") && latex.ends_with("{f/step}{0}{33}\n"));
    assert!(png(&desk, "f/step7.png") == Film::render(&desk, options).frame(7));
    assert_eq!(std::fs::read_dir(desk.path("f")).unwrap().count(), 34 + 1);
    assert_eq!(desk.text("f/notes.txt"), "mine");
}

fn mean_difference(one: &RgbImage, other: &RgbImage) -> f64 {
    assert_eq!(one.dimensions(), other.dimensions());
    let total: u64 = one.iter().zip(other.iter()).map(|(a, b)| u64::from(a.abs_diff(*b))).sum();
    total as f64 / one.len() as f64
}

#[test]
#[ignore = "needs Poppler's pdftoppm and pdftotext"]
fn a_pdf_has_a_page_for_each_frame_with_its_picture_and_its_words() {
    let desk = Desk::new();
    let poppler = |line: &str| {
        let (program, arguments) = line.split_once(' ').unwrap();
        let mut command = Command::new(program);
        let output =
            command.args(arguments.split(' ')).current_dir(desk.path("")).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    desk.ok(&render("--title 迷宮(1) -o s.pdf"));
    desk.ok(&render("--title 迷宮(1) --step 31 -o s.png"));
    assert_eq!(poppler("pdftotext s.pdf -").matches('\u{c}').count(), 126);
    let words = poppler("pdftotext -f 32 -l 32 s.pdf -");
    assert!(words.contains("迷宮(1)") && words.contains("maze[next] = '1'"), "{words}");
    poppler("pdftoppm -f 32 -l 32 -singlefile -png -scale-to 1280 s.pdf page");
    assert!(mean_difference(&png(&desk, "page.png"), &png(&desk, "s.png")) < 3.0);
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
