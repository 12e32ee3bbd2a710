//! What editors, Windows and web pages do to a file changes nothing.

use super::{FRAMED, SMALL, all_read_as, dialect};

fn each_line(text: &str, change: impl Fn(&str) -> String) -> Vec<u8> {
    text.lines().map(|line| change(line) + "\n").collect::<String>().into()
}

#[test]
fn every_text_dialect_survives_every_way_of_saving() {
    for name in [
        "dots.txt",
        "matrix.txt",
        "pacman.lay",
        "program.c",
        "sheet.csv",
        "spaces.txt",
        "terrain.map",
        "thin-walls.txt",
        "three-characters.txt",
    ] {
        let text = String::from_utf8(dialect(name)).unwrap();
        let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let files = [
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.replace('\n', "\r").into(),
            text.replace(' ', "\u{A0}").into(),
            format!("\n \n{}", text.trim_end()).into(),
            each_line(&text, |line| line.trim_end().to_owned()),
            each_line(&text, |line| format!("{line}  \t")),
            each_line(&text, |line| format!("    {line}")),
            each_line(&text, |line| format!("{line}\n")),
        ];
        all_read_as(FRAMED, &["-a", "first-route"], &files);
    }
}

#[test]
fn a_title_in_a_legacy_encoding_is_still_a_title() {
    for encoding in [encoding_rs::GBK, encoding_rs::BIG5, encoding_rs::SHIFT_JIS] {
        let files = [
            "迷路 1\n1 0 1 1\n1 1 1 0\n0 1 1 1\n",
            "第一\n第二\n第三\n第四\nS#..\n...#\n#..G\n",
            "int m[3][4] = { // 迷路功能表\n{1,0,1,1},{1,1,1,0},{0,1,1,1}};",
        ];
        all_read_as(SMALL, &[], &files.map(|text| encoding.encode(text).0));
    }
}
