use super::*;

const VAGUE: &str = "fn main() { println!(\"I had a nice walk\"); }";

fn scores(desk: &Desk) -> String {
    columns(desk, &["student", "score"]).join(" ")
}

/// Neither has handed in a program, so all their points come from rulings.
fn desk_with_two() -> Desk {
    let desk = desk_with_quiz();
    desk.write("class/Émilie.pdf", "").write("class/007.pdf", "");
    desk
}

#[test]
fn the_pages_lines_decide_the_undecided() {
    let desk = desk_with_quiz();
    desk.write("class/a.rs", VAGUE).write("class/b.rs", VAGUE);
    assert_eq!(desk.run(&GRADE_QUIZ).code, 3);
    assert_eq!(desk.text("out/cases.csv"), "\u{feff}student,corridor,room,staircase\na,,,\nb,,,\n");
    let page = desk.text("out/index.html");
    assert_eq!(page.matches("<b>Output</b>I had a nice walk").count(), 3, "once for each case");
    assert!(page.contains("<b>Input</b>2 2\n1 1\n1 1\n") && page.contains("(hidden-1)"));
    let lines = page.split_once("class=\"paste\">").unwrap().1.split_once('<').unwrap().0;
    assert!(lines.starts_with("a,corridor,1,\na,room,2,\na,staircase,4,\nb,"), "{lines}");

    let rulings = lines.replace("b,staircase,4,", "b,hidden-1,0.5,Only one route");
    desk.write("out/rulings.csv", &rulings).ok(&GRADE_QUIZ);
    assert_eq!(columns(&desk, &["score", "status"]), ["7|passed", "3.5|wrong"]);
    assert!(desk.text("out/cases.csv").ends_with("a,1,2,4\nb,1,2,0.5\n"));
    let feedback = desk.text("out/feedback/b.txt");
    assert!(
        feedback.ends_with("hidden-1: 0.5 of 4. Only one route\n\nScore: 3.5 of 7 points.\n"),
        "{feedback}"
    );
    assert!(!feedback.contains("staircase") && !feedback.contains("Undecided:"));
    assert_eq!(desk.text("out/rulings.csv"), rulings);
}

#[test]
fn rulings_open_as_a_spreadsheet_saves_them() {
    let desk = desk_with_two();
    let saved = b"Points;Student;Case;Note\r\n1,5;\xc9milie;Room;tr\xe8s bien\r\n;;;\r\n\
        7;7;;\r\n\"\xc9milie,corridor,1,\";;;\r\n";
    desk.write("out/rulings.csv", saved).ok(&GRADE_QUIZ);
    assert_eq!(scores(&desk), "007|7 Émilie|2.5");
    desk.write("out/rulings.csv", "e\u{301}milie\t\t３\n").ok(&GRADE_QUIZ);
    assert_eq!(scores(&desk), "007|0 Émilie|3");
}

#[test]
fn a_column_of_the_staffs_own_stays_out_of_the_note() {
    let desk = desk_with_two();
    desk.write("out/rulings.csv", "student,case,points,note,why\n007,,1,See me,copied");
    desk.ok(&GRADE_QUIZ);
    assert!(desk.text("out/feedback/007.txt").contains("1 of 7. See me\n"));
}

#[test]
fn rulings_under_another_name_are_reported() {
    let outcome = desk_with_two().write("out/Rulings.csv.txt", "007,,1").run(&GRADE_QUIZ);
    assert!(outcome.stderr.contains("Rulings.csv.txt is not used"), "{outcome:?}");
}

#[test]
fn a_ruling_on_nobody_or_nothing_is_reported() {
    let desk = desk_with_two();
    let outcome =
        desk.write("out/rulings.csv", "zed,,1\n\n007,maze,1\n007,room,\n").run(&GRADE_QUIZ);
    for report in [
        "line 1, is not used: there is no student \"zed\"",
        "line 3, is not used: there is no case",
        "line 4",
    ] {
        assert!(outcome.stderr.contains(report), "{outcome:?}");
    }
    assert_eq!((outcome.code, &*scores(&desk)), (0, "007|0 Émilie|0"));
}

#[test]
fn an_unclear_ruling_is_refused_before_any_work() {
    let desk = desk_with_two();
    for (rulings, cause) in [
        ("007,room,two,", "line 1: the points are \"two\""),
        ("007,room,3,", "from 0 to 2"),
        ("007,room,1,5,good", "1 or 1.5"),
        ("student,case,points,note\n007,room,1,5", "1 or 1.5"),
        ("007,room,1,\n007,room,2,", "lines 1 and 2"),
        ("007,room,1,\"good\nÉmilie,room,2,\n", "never closed"),
        (&"x".repeat(17 << 20), "limit of 16 MiB"),
        (&"007,,1\n".repeat(400_000), "limit of a million cells"),
    ] {
        desk.write("out/rulings.csv", rulings).refuses(&GRADE_QUIZ, &["rulings.csv", cause]);
    }
    assert!(!desk.path("out/grades.csv").exists());
}

#[test]
fn a_ruling_on_a_changed_submission_is_reported_until_it_is_confirmed() {
    let desk = desk_with_two();
    let is_reported = || desk.run(&GRADE_QUIZ).stderr.contains("submission of 007 has changed");
    assert!(!is_reported());
    desk.write("out/rulings.csv", "007,,5,by hand\nÉmilie,,1,").write("class/007.pdf", "new");
    assert!(is_reported() && is_reported());
    assert_eq!(scores(&desk), "007|5 Émilie|1");
    desk.write("out/rulings.csv", "007,,5,read again");
    assert!(!is_reported());
}

#[test]
fn stored_rulings_and_their_ledger_open() {
    let desk = Desk::new();
    copy_in(&desk, "v1/ruled", ".");
    copy_in(&desk, "v1/gradebook/quiz", "quiz");
    let outcome = desk.run(&[&GRADE_QUIZ[..], &["--roster", "worksheet.csv"]].concat());
    assert_eq!(scores(&desk), "Ada Byron|6 Bo Li|1.5");
    assert_eq!(outcome.stderr.matches("has changed").count(), 1, "{outcome:?}");
    assert_eq!(
        desk.text("out/upload.csv"),
        fs::read_to_string(fixture("v1/ruled/out/upload.csv")).unwrap()
    );
}
