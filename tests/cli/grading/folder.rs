//! What a regrade does to the output folder.

use super::*;

fn listing(desk: &Desk, folder: &str) -> Vec<String> {
    let names = fs::read_dir(desk.path(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names = Vec::from_iter(names.map(|name| name.into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn the_feedback_of_a_student_who_is_gone_goes_too_and_nothing_else() {
    let desk = Desk::new();
    copy_in(&desk, "v1/gradebook/out", "out");
    desk.write("out/feedback/notes.txt", "mine")
        .write("out/feedback/dara copy.txt", desk.read("out/feedback/dara.txt"));
    desk.write("class/eli.pdf", "").write("class/flo.pdf", "").ok(&GRADE);
    assert_eq!(
        listing(&desk, "out/feedback"),
        ["dara copy.txt", "eli.txt", "flo.txt", "notes.txt"]
    );
}

#[test]
#[ignore = "needs gcc"]
fn a_page_explains_each_mistake_until_it_is_mended() {
    let desk = desk_with_quiz();
    desk.write("class/a.c", c_that_never_restores()).write("class/b.c", c_that_never_restores());
    desk.write("out/explain/mine.html", "<p>").ok(&GRADE_QUIZ);
    assert_eq!(listing(&desk, "out/explain"), ["a.html", "b.html", "mine.html"]);
    assert!(desk.text("out/index.html").contains("href=\"explain/a.html\""));

    fs::remove_file(desk.path("class/b.c")).unwrap();
    desk.write("class/a.c", sample("bo.c")).ok(&GRADE_QUIZ);
    assert_eq!(
        [listing(&desk, "out/explain"), listing(&desk, "out/feedback")],
        [["mine.html"], ["a.txt"]]
    );
}

#[test]
fn a_second_run_into_the_same_folder_is_refused() {
    let desk = Desk::new();
    desk.write("class/a.pdf", "").write("out/.lock", "");
    let first = fs::File::open(desk.path("out/.lock")).unwrap();
    first.lock().unwrap();
    desk.refuses(&GRADE, &["another `mazetrace grade` is writing in out"]);
    assert!(!desk.path("out/grades.csv").exists());
    first.unlock().unwrap();
    desk.ok(&GRADE);
}
