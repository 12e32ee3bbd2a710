use super::*;

#[test]
#[ignore = "needs gcc, Java and Python"]
fn the_sample_class_is_graded_in_three_languages() {
    let desk = desk_with_quiz();
    copy_in(&desk, "class", "class");
    let summary = desk.ok(&GRADE_QUIZ);
    assert!(summary.starts_with("5 submissions: 3 passed, 1 wrong, 1 build failed\n  eli: "));
    // Without restoring, a search finds one route, which is all that the corridor has.
    assert_eq!(
        columns(&desk, &["student", "score", "max_score", "status"]),
        [
            "ada|7|7|passed",
            "bo|7|7|passed",
            "chen|7|7|passed",
            "dara|1|7|wrong",
            "eli|0|7|build_failed"
        ]
    );
    assert_eq!(sheet(&desk)[3]["mistakes"], "forgot-restore");
    assert!(desk.text("out/feedback/eli.txt").contains("eli.c:2:"));
    assert!(!desk.path("out/unfinished.jsonl").exists());
}

#[test]
#[ignore = "needs gcc"]
fn feedback_tells_nothing_of_a_hidden_maze_even_if_the_program_prints_it() {
    let desk = desk_with_quiz();
    let tell =
        r#"if (cols == 7) { printf("%dx%d", rows, cols); fputs("seven", stderr); return 1; }"#;
    desk.write(
        "class/a.c",
        sample("bo.c").replace("walk(0, 0, 0);", &format!("{tell} walk(0, 0, 0);")),
    );
    desk.ok(&GRADE_QUIZ);
    let (feedback, page) = (desk.text("out/feedback/a.txt"), desk.text("out/index.html"));
    assert!(feedback.contains("hidden-1") && feedback.contains("3 of 7 points"), "{feedback}");
    for secret in ["staircase", "x7", "seven", "Input:"] {
        assert!(!feedback.contains(secret) && page.contains(secret), "{secret}: {feedback}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs gcc"]
fn no_bad_submission_stops_the_rest_or_gets_lost() {
    let desk = desk_with_quiz_of("1");
    desk.write("class/binary.c", [0xff, 0, 0x7f, 3].repeat(50))
        .write("class/crash.c", "int main() { abort(); }")
        .write("class/flood.c", "int main() { for (;;) puts(\"a flood of words\"); }")
        .write("class/right.c", sample("bo.c"))
        .write("class/sleeper.c", "int main() { sleep(600); }");
    fs::create_dir(desk.path("class/empty")).unwrap();
    std::os::unix::fs::symlink("gone.c", desk.path("class/link.c")).unwrap();
    assert_eq!(desk.run(&GRADE_QUIZ).code, 2);
    assert_eq!(
        columns(&desk, &["student", "score", "status"]).join(" "),
        "binary|0|build_failed crash|0|wrong empty|0|build_failed flood|0|wrong \
         link||not_graded right|7|passed sleeper|0|wrong"
    );
    assert_eq!(fs::read_dir(desk.path("out/feedback")).unwrap().count(), 7);
}

#[test]
fn an_undecided_submission_is_listed_and_exits_3() {
    let desk = desk_with_quiz();
    desk.write("class/vague.rs", "fn main() { println!(\"I had a nice walk\"); }");
    let outcome = desk.run(&GRADE_QUIZ);
    assert_eq!(outcome.code, 3, "{outcome:?}");
    assert!(outcome.stdout.contains("\n  vague: undecided: corridor: "), "{outcome:?}");
    assert_eq!(columns(&desk, &["score", "status"]), ["0|undecided"]);
    assert!(desk.text("out/index.html").contains("<h2>To look at</h2>"));
}

#[test]
#[ignore = "needs gcc"]
fn the_page_puts_the_commonest_mistake_first() {
    let desk = desk_with_quiz_of("1");
    let stops = sample("bo.c").replace("routes++;", "exit(0);");
    desk.write("class/a.c", c_that_never_restores())
        .write("class/b.c", &stops)
        .write("class/c.c", &stops);
    desk.ok(&GRADE_QUIZ);
    let page = desk.text("out/index.html");
    let order = ["<b>stops-at-first</b>", "2 of 3", "<b>forgot-restore</b>", "1 of 3"];
    assert!(order.map(|text| page.find(text).expect(text)).is_sorted());
}
