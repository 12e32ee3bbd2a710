//! Nothing here needs a compiler, and the feedback lists each student's files.

use super::*;

fn graded(entries: &[&str]) -> Desk {
    let desk = Desk::new();
    for entry in entries {
        desk.write(&format!("class/{entry}"), "");
    }
    desk.ok(&GRADE);
    desk
}

#[track_caller]
fn assert_found(desk: &Desk, student: &str, files: &str) {
    let feedback = desk.text(&format!("out/feedback/{student}.txt"));
    assert!(feedback.contains(&format!("found {files}\n")), "{feedback}");
}

#[test]
fn a_file_or_a_folder_is_a_student_and_clutter_is_not() {
    let desk = graded(&["ada.pdf", "Bo J. Li/a/b.pdf", ".DS_Store", "__MACOSX/._ada.pdf"]);
    assert_eq!(columns(&desk, &["student", "score"]), ["ada|0", "Bo J. Li|0"]);
}

#[test]
fn moodles_folders_and_files_give_a_name_and_an_id() {
    let desk = graded(&[
        "Ada Byron_101_assignsubmission_file_/a.pdf",
        "Ada Byron_101_assignsubmission_onlinetext_/onlinetext.html",
        "Bo_Li_102_assignsubmission_file/b.pdf",
        "张伟_103_assignsubmission_file_my_1_2_maze-1.pdf",
    ]);
    assert_eq!(columns(&desk, &["student", "id"]), ["Ada Byron|101", "Bo_Li|102", "张伟|103"]);
    assert_found(&desk, "Ada Byron", "a.pdf, onlinetext.html");
    assert_found(&desk, "张伟", "my_1_2_maze-1.pdf");
}

#[test]
fn canvass_files_are_gathered_and_get_their_names_back() {
    let desk = graded(&[
        "byronada_11_901_maze-2.pdf",
        "byronada_11_902_tools_3_4_b.h",
        "libo_LATE_12_903_a.pdf",
        "libo_LATE_12_904_a-1.pdf",
    ]);
    assert_eq!(columns(&desk, &["student", "id", "late"]), ["byronada|11|", "libo|12|yes"]);
    assert_found(&desk, "byronada", "maze.pdf, tools_3_4_b.h");
    assert_found(&desk, "libo", "a.pdf, a-1.pdf");
}

#[test]
fn canvass_later_upload_is_graded_and_that_is_said() {
    let desk = Desk::new();
    let uuid = "0b7e6c1a-52f3-4c0e-9d41-7a1f0c2b9e55";
    let later = format!("kim_LATE_209_9500_main-{uuid}.zip");
    for file in [
        "kim_209_9009_main.zip",
        "kim_209_9010_a.h",
        &later,
        "lee_7_90_old.h",
        "lee_LATE_7_91_new.h",
    ] {
        desk.write(&format!("class/{file}"), "");
    }
    let summary = desk.ok(&GRADE);
    assert!(
        summary.contains("and not kim_209_9009_main.zip")
            && summary.contains("and not lee_7_90_old.h"),
        "{summary}"
    );
    assert!(desk.text("out/index.html").contains(&format!("a.h</code> · <code>{later}")));
    assert_found(&desk, "lee", "new.h");
}

#[test]
fn canvass_anonymous_names_and_typed_answers_have_a_row_each() {
    let desk = graded(&[
        "anon_aB3x9_501_a.pdf",
        "anon_aB3x9_502_b.pdf",
        "LATE_anon_12345_503_a.pdf",
        "anon_Qq7_text.html",
        "lee_LATE_7_text.html",
    ]);
    assert_eq!(
        columns(&desk, &["student", "id", "late"]),
        ["anon_12345|12345|yes", "anon_aB3x9|aB3x9|", "anon_Qq7|Qq7|", "lee|7|yes"]
    );
}

#[test]
fn blackboards_last_attempt_is_graded() {
    let files = [
        "s_1_attempt_2026-03-01-10-00-00_old.pdf",
        "s_1_attempt_2026-03-02-09-00-00_new_1_2_b.pdf",
        "s_1_attempt_2026-03-02-09-00-00.txt",
        "t2_attempt_2026-03-01-11-00-00.txt",
    ];
    let desk = graded(&files.map(|file| format!("Week_3_{file}")).each_ref().map(String::as_str));
    assert_eq!(columns(&desk, &["student"]), ["s_1", "t2"]);
    assert_found(&desk, "s_1", "new_1_2_b.pdf");
}

#[test]
fn names_that_only_look_like_canvass_are_a_student_each() {
    let desk = graded(&[
        "maze_101_1_alice.pdf",
        "maze_101_1_bob.pdf",
        "maze_101_2_cy.pdf",
        "hw_2024_3_di.pdf",
        "kim_209_9009_a.pdf",
    ]);
    let apart = ["hw_2024_3_di", "kim", "maze_101_1_alice", "maze_101_1_bob", "maze_101_2_cy"];
    assert_eq!(columns(&desk, &["student"]), apart);
    assert_eq!(desk.run(&GRADE).stderr.matches("--canvas-names").count(), 2);
    desk.ok(&[&GRADE[..], &["--canvas-names", "yes"]].concat());
    assert_eq!(columns(&desk, &["student"]), ["hw", "kim", "maze"]);
    desk.ok(&[&GRADE[..], &["--canvas-names", "no"]].concat());
    assert_eq!(columns(&desk, &["student"])[1], "kim_209_9009_a");
}

#[test]
fn a_number_that_the_whole_class_shares_is_no_students_id() {
    let students = |files: &[(&str, &str)]| {
        let desk = Desk::new();
        files.iter().for_each(|(name, text)| _ = desk.write(&format!("class/{name}"), text));
        run_with_no_compilers(&desk, &GRADE);
        columns(&desk, &["student"])
    };
    let main = "int main() {}";
    let class = [("lab_3_2301_hw.c", main), ("lab_3_2302_hw.c", main), ("lab_3_2303_cy.zip", "")];
    assert_eq!(students(&class), ["lab_3_2301_hw", "lab_3_2302_hw", "lab_3_2303_cy"]);
    let project = [("li_3_71_hw.c", main), ("li_3_72_a.c", ""), ("li_3_73_test.c", main)];
    let again = [("li_3_74_hw-1.c", main), ("li_3_75_hw (2).c", main)];
    assert_eq!(students(&[&project[..], &again].concat()), ["li"]);
}

#[test]
fn a_student_with_one_name_is_no_hidden_file() {
    let desk = graded(&[". Sari_5_assignsubmission_file/a.pdf", "._Bo_6_assignsubmission_file"]);
    assert_eq!(columns(&desk, &["student", "id"]), [". Sari|5"]);
    assert_found(&desk, "Sari", "a.pdf");
}

#[test]
fn an_accent_does_not_send_a_name_to_the_end() {
    let desk = graded(&["Zoë.pdf", "Émilie.pdf", "Fay.pdf", "Łukasz.pdf", "dan.pdf"]);
    assert_eq!(columns(&desk, &["student"]), ["dan", "Émilie", "Fay", "Łukasz", "Zoë"]);
}

#[cfg(target_os = "linux")]
#[test]
fn names_from_chinese_windows_are_read() {
    use std::os::unix::ffi::OsStrExt;

    for (encoding, names) in [
        (encoding_rs::GBK, ["李明华", "王小芳", "张伟"]),
        (encoding_rs::BIG5, ["陳美玲", "林志明", "許成功"]),
    ] {
        let desk = Desk::new();
        fs::create_dir(desk.path("class")).unwrap();
        for name in names {
            let file = [&encoding.encode(name).0, &b".pdf"[..]].concat();
            fs::write(desk.path("class").join(std::ffi::OsStr::from_bytes(&file)), "").unwrap();
        }
        desk.ok(&GRADE);
        assert_eq!(columns(&desk, &["student"]), names);
    }
}

#[test]
fn a_folder_around_a_download_is_not_a_student() {
    let desk = graded(&[
        "CS1/Ada_1_assignsubmission_file/a",
        "CS1/Bo_2_assignsubmission_file/b",
        "CS1/cy.pdf",
        "di/hw_1_2_a.pdf",
        "di/hw_1_3_b.pdf",
    ]);
    assert_eq!(columns(&desk, &["student"]), ["Ada", "Bo", "cy", "di"]);
}

#[test]
fn namesakes_keep_a_row_and_a_feedback_file_each() {
    let desk = graded(&["wei_1_7_a.pdf", "wei_2_8_a.pdf", "li.doc", "li.pdf", "Mo.a", "mo.b"]);
    assert_eq!(
        columns(&desk, &["student"]),
        ["li.doc", "li.pdf", "Mo", "mo", "wei (1)", "wei (2)"]
    );
    assert_found(&desk, "Mo", "Mo.a");
    assert_found(&desk, "mo (2)", "mo.b");
}

#[cfg(unix)]
#[test]
fn a_name_stays_text_in_the_sheet_the_page_and_the_terminal() {
    let desk = graded(&["=SUM(1,2).pdf", "<img src=x>\"#?.pdf", "a\u{1b}[2J\nb.pdf"]);
    assert!(
        desk.read("out/grades.csv").starts_with(b"\xef\xbb\xbfstudent,score,max_score,mistakes")
    );
    assert_eq!(columns(&desk, &["student"]), ["<img src=x>\"#?", "'=SUM(1,2)", "a\\u{1b}[2J\\nb"]);
    let page = desk.text("out/index.html");
    assert!(!page.contains("<img") && page.contains("feedback/_img%20src%3Dx__%23_.txt"));
    assert!(desk.path("out/feedback/_img src=x__#_.txt").exists());
    assert!(!desk.ok(&GRADE).contains('\u{1b}'));
}

#[test]
fn the_gradebook_may_lie_among_the_submissions() {
    let desk = Desk::new();
    desk.write("ada.pdf", "");
    for _ in 0..2 {
        desk.ok(&["grade", ".", "-o", "out"]);
        assert_eq!(columns(&desk, &["student"]), ["ada"]);
    }
}

#[test]
fn a_wrong_path_is_refused_before_anything_is_written() {
    let desk = Desk::new();
    desk.write("all.zip", "").write("empty/.DS_Store", "").write("class/ada.pdf", "");
    desk.refuses(&["grade", "missing", "-o", "out"], &["cannot read the folder missing"]);
    desk.refuses(&["grade", "all.zip", "-o", "out"], &["unpack"]);
    desk.refuses(&["grade", "empty", "-o", "out"], &["empty is empty"]);
    desk.refuses(&["grade", "class", "-o", "class/."], &["a folder of its own"]);
    desk.refuses(&["grade", "class", "-o", "all.zip"], &["cannot write in all.zip"]);
    assert!(!desk.path("out").exists() && !desk.path("class/feedback").exists());
}
