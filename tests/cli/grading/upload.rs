//! Nothing here is a program, so scores come from rulings.

use std::io::{Cursor, Read};

use super::*;

const UPLOAD: [&str; 8] =
    ["grade", "class", "-o", "out", "--fixtures", "quiz", "--roster", "roster.csv"];

fn desk_of(files: &[&str], rulings: &str, roster: &str) -> Desk {
    let desk = desk_with_quiz();
    for file in files {
        desk.write(&format!("class/{file}"), "");
    }
    desk.write("out/rulings.csv", rulings).write("roster.csv", roster);
    desk
}

/// Each file's name, and its last line.
fn zipped(desk: &Desk) -> Vec<String> {
    let mut zip = zip::ZipArchive::new(Cursor::new(desk.read("out/feedback.zip"))).unwrap();
    let indices = 0..zip.len();
    let file = |index| {
        let (mut file, mut text) = (zip.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        format!("{}: {}", file.name().unwrap(), text.lines().last().unwrap())
    };
    indices.map(file).collect()
}

const WORKSHEET: &str =
    "\u{feff}Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade)
Participant 101,Ada Byron,ada@example.org,,100.00,-
Participant 102,Bo Li,bo@example.org,,100.00,-
Participant 103,Cy Moss,cy@example.org,,100.00,-
Participant 104,Di Ray,di@example.org,,100.00,-
Participant 105,Ed Fox,efox@example.org,,100.00,-
";

#[test]
fn moodles_worksheet_is_filled_in_and_whoever_is_left_out_is_listed() {
    let files = [
        "Ada Byron_101_assignsubmission_file/a.pdf",
        "Bo_Li_102_assignsubmission_file_b.pdf",
        "efox.pdf",
        "Zed_9_assignsubmission_file/z.pdf",
    ];
    let desk = desk_of(&files, "Ada Byron,,7,\nBo_Li,,2,", WORKSHEET);
    desk.write(
        "class/Cy Moss_103_assignsubmission_file/c.rs",
        "fn main() { println!(\"a nice walk\"); }",
    );
    let outcome = desk.run(&UPLOAD);
    let filled = [("ada", "100.00"), ("bo", "28.57"), ("efox", "0.00")].iter().fold(
        WORKSHEET.to_owned(),
        |sheet, (who, grade)| {
            sheet.replace(&format!("{who}@example.org,,"), &format!("{who}@example.org,{grade},"))
        },
    );
    assert_eq!((outcome.code, desk.text("out/upload.csv")), (3, filled));
    for listed in [
        "Cy Moss: no grade: undecided",
        "Di Ray: no grade: no submission",
        "Zed: no grade: the roster has no row",
    ] {
        assert!(outcome.stdout.contains(listed), "{outcome:?}");
    }
    assert_eq!(
        zipped(&desk),
        [
            "Ada Byron_101_assignsubmission_file_/feedback.txt: Score: 7 of 7 points.",
            "Bo Li_102_assignsubmission_file_/feedback.txt: Score: 2 of 7 points.",
            "Ed Fox_105_assignsubmission_file_/feedback.txt: Failed: 0 of 7 points.",
        ]
    );
}

#[test]
fn nobody_gets_the_grade_of_another_with_the_same_number() {
    let desk =
        desk_of(&["Di Ray_101_assignsubmission_file/a.pdf", "bo.pdf", "Bo Li.pdf"], "", WORKSHEET);
    let summary = desk.ok(&UPLOAD);
    assert!(
        summary.contains("101 of the roster is Ada Byron") && summary.contains("has the same row"),
        "{summary}"
    );
    assert_eq!(desk.text("out/upload.csv"), WORKSHEET);
}

#[test]
fn a_team_shares_its_grade_in_a_worksheet_of_any_language() {
    let sheet =
        "ID;Vollständiger Name;Status;Gruppe;Bewertung;Bestwertung\nTeilnehmer/in7;Ada;;Rot;;10,00
Teilnehmer/in8;Bo;;Blau;;10,00\nTeilnehmer/in9;Cy;;Blau;;10,00\n";
    let desk = desk_of(&["Blau_7_assignsubmission_file/a.pdf"], "Blau,,3.5,", sheet);
    desk.ok(&UPLOAD);
    let upload = desk.text("out/upload.csv");
    assert_eq!(
        (upload.matches("Blau,\"5,00\",").count(), upload.contains("Rot,,")),
        (2, true),
        "{upload}"
    );
    assert!(zipped(&desk)[0].starts_with("Blau_7_assignsubmission_file_/"));
}

/// The cells of `upload.csv` in one column, with `|` between them.
fn uploaded(desk: &Desk, column: usize) -> String {
    let rows = csv::Reader::from_path(desk.path("out/upload.csv")).unwrap().into_records();
    Vec::from_iter(rows.map(|row| row.unwrap()[column].to_owned())).join("|")
}

#[test]
fn a_grade_goes_to_no_other_team_and_not_to_a_markers_students() {
    let sheet = "Identifier,Full name,Group,Marker,Grade,Maximum Grade
Participant 1,Ada,Lab 1 Team 2,Tom,,7\nParticipant 2,Bo,Lab 2 Team 1,Tom,,7
Participant 3,Cy,C++ & co,Tom,,7\nParticipant 4,Di,C# & co,Tom,,7\n";
    for (owners, marker, grades) in [
        (["Lab 1 Team 2_2", "C++  co_9"], "Marker", "0.00||0.00|"),
        (["Lab 2 Team 1_8", "Tom_9"], "Marker", "|0.00||"),
        (["Bo_2", "Tom_9"], "Bewerter/in", "|0.00||"),
    ] {
        let sheet = &sheet.replace("Marker", marker);
        let files = owners.map(|owner| format!("{owner}_assignsubmission_file/a.pdf"));
        let desk = desk_of(&files.each_ref().map(String::as_str), "", sheet);
        desk.ok(&UPLOAD);
        assert_eq!(uploaded(&desk, 4), grades);
    }
}

#[test]
fn a_blind_download_fits_a_worksheet_with_names() {
    let desk = desk_of(&["Participant_102_assignsubmission_file/a.pdf"], "", WORKSHEET);
    desk.ok(&UPLOAD);
    assert_eq!(uploaded(&desk, 3), "|0.00|||");
}

#[test]
fn namesakes_get_their_own_grades_and_a_changed_grade_is_counted() {
    let sheet = "Identifier;Full name;Grade;Maximum Grade
Participant 1;Wei Li;2,00;7,00\nParticipant 2;Wei Li;2,00;7,00\nParticipant 3;Wei Li;;7,00\n";
    let files = ["Wei Li_1_assignsubmission_file/a.pdf", "Wei Li_2_assignsubmission_file/a.pdf"];
    let desk = desk_of(&files, "Wei Li (2),,1.5\nWei Li (1),,2", sheet);
    let summary = desk.ok(&UPLOAD);
    assert_eq!(uploaded(&desk, 2), "2.00|1.50|", "English Moodle reads no decimal comma");
    assert!(summary.contains("changes 1 grade ") && summary.contains("Wei Li (3): no grade"));
}

#[test]
fn one_name_is_enough_in_any_code_page() {
    use encoding_rs::{GBK, MACINTOSH, SHIFT_JIS, WINDOWS_1251};

    let names = [(GBK, "张伟"), (SHIFT_JIS, "山田"), (WINDOWS_1251, "Иван"), (MACINTOSH, "Zoë")];
    for (encoding, name) in names {
        let desk = desk_of(&[&format!("{name}_101_assignsubmission_file/a.pdf")], "", "");
        desk.write("roster.csv", encoding.encode(&WORKSHEET[3..].replace("Ada Byron", name)).0);
        desk.write("out/rulings.csv", encoding.encode(&format!("{name},,7")).0).ok(&UPLOAD);
        assert!(desk.text("out/upload.csv").contains(&format!("{name},ada@example.org,100.00")));
    }
}

#[test]
fn a_worksheet_may_be_utf_16_with_full_width_forms_and_accents_as_macos_stores_them() {
    let desk = desk_of(&["e\u{301}milie.pdf"], "Émilie,,3.5", "");
    let sheet = "\u{feff}Week 3\r\n\r\nIdentifier\tFull name\tＧｒａｄｅ\tNote\tMaximum Grade\r
Participant 1\tÉmilie\t\t\t１，０００．００\r\n";
    desk.write("roster.csv", Vec::from_iter(sheet.encode_utf16().flat_map(u16::to_le_bytes)));
    desk.ok(&UPLOAD);
    assert_eq!(uploaded(&desk, 2), "500.00");
}

const EXPORT: &str = "Student,ID,SIS User ID,Section,Lists (41),Quiz (42),Current Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,14.00,(read only)
\"Kim, Min\",209,s1,A,4.00,,80
\"Li, Bo\",210,s2,A,,,
\"Ray, Di\",211,s3,A,3.00,EX,60
";

#[test]
fn canvass_export_is_filled_in_under_the_assignments_title() {
    let files = ["kimmin_LATE_209_9500_a.pdf", "libo_210_text.html", "raydi_211_9501_a.pdf"];
    let desk = desk_of(&files, "kimmin,,3,\nlibo,,7,", EXPORT);
    let summary = desk.ok(&UPLOAD);
    assert_eq!(
        desk.text("out/upload.csv"),
        EXPORT.replace("4.00,,80", "4.00,6.00,80").replace("A,,,", "A,,14.00,")
    );
    assert_eq!(zipped(&desk)[0], "kimmin_209_9500_feedback.txt: Score: 3 of 7 points.");
    assert!(
        summary.contains("libo: no feedback")
            && summary.contains("raydi: no grade: the roster says excused")
    );

    desk.write("roster.csv", EXPORT.replace("Quiz", "Week 3"));
    desk.refuses(&UPLOAD, &["--column", "\"Lists (41)\", \"Week 3 (42)\""]);
    assert!(
        desk.ok(&[&UPLOAD[..], &["--column", "week 3"]].concat()).contains("under \"Week 3 (42)\"")
    );
}

#[test]
fn an_upload_never_outlives_its_grades() {
    let desk = desk_of(&["ada.pdf"], "", WORKSHEET);
    desk.ok(&UPLOAD);
    desk.refuses(&[&UPLOAD[..7], &["out/upload.csv"]].concat(), &["is the input file"]);
    desk.write("out/feedback.zip", "my own").ok(&GRADE_QUIZ);
    assert_eq!(
        ["out/upload.csv", "out/feedback.zip"].map(|name| desk.path(name).exists()),
        [false, true]
    );
}

#[test]
fn a_roster_that_cannot_be_filled_in_is_refused_before_any_work() {
    for (roster, cause) in [
        ("name,grade\nada,\n", "neither Moodle's"),
        ("PK\u{3}\u{4}", "save it as CSV"),
        (&WORKSHEET.replace("Maximum Grade", "Scale"), "scale of words"),
        (&EXPORT.replace("14.00", "0"), "line 3: the maximum grade is \"0\""),
    ] {
        let desk = desk_of(&["ada.pdf"], "", roster);
        desk.refuses(&UPLOAD, &["roster.csv", cause]);
        assert!(!desk.path("out/grades.csv").exists());
    }
}
