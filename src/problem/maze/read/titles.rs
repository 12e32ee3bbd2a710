//! Tells the text around a maze from its rows.

use std::sync::LazyLock;

use regex::Regex;

use super::symbols::{canonical, is_bit};
use crate::problem::maze::Cell;

/// Letters that fill packed rows, such as `XXSOOX`, and seldom spell a title alone.
const MAZE_LETTERS: &str = "xowhsgefpb";

/// Whether the line holds a word, or text in an encoding that could not be read.
pub(super) fn has_word(line: &str) -> bool {
    let is_letter = |character: char| character.is_alphabetic() || character == '\u{FFFD}';
    let has_letters = line.bytes().any(|byte| byte >= b'A');
    is_label(line.trim())
        || has_letters && line.split(|character| !is_letter(character)).any(is_word)
}

/// Too short to hold a word, but no row either: `Q1`, `#2`, `n = 5`, `sep=;`, `});`.
fn is_label(line: &str) -> bool {
    let rest = line.trim_start_matches(char::is_alphabetic);
    let number = ["Q", "L", "No.", "#"].iter().find_map(|prefix| line.strip_prefix(prefix));
    (!line.is_empty() && line.chars().all(|each| "{}();".contains(each)))
        || (rest.len() < line.len() && rest.trim_start().starts_with([':', '=']))
        || number.is_some_and(|number| number.len() <= 2 && number.trim().parse::<u8>().is_ok())
}

fn is_word(letters: &str) -> bool {
    if letters.len() < 3 || is_bit(canonical(letters)) {
        return false;
    }
    if !letters.is_ascii() {
        return true;
    }
    let set = |text: &str| text.bytes().fold(0_u32, |set, letter| set | 1 << (letter % 32));
    set(letters).count_ones() >= 3 && set(letters) & !set(MAZE_LETTERS) != 0
}

/// Empty, or a spreadsheet's row of empty cells.
pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(|character| character.is_whitespace() || ",;\"".contains(character))
}

/// Cuts off a `//` comment, or a `#` comment that follows digits.
pub(super) fn without_comment(line: &str) -> &str {
    let line = line.split_once("//").map_or(line, |(before, _)| before);
    match line.split_once(" #") {
        Some((row, comment)) if row.contains(['0', '1']) && !has_word(row) && has_word(comment) => {
            row
        }
        _ => line,
    }
}

/// An underline, a code fence or a banner: a line that is drawn with nothing that `rows` use.
pub(super) fn is_ruler(line: &str, rows: &[&str]) -> bool {
    let line = line.trim();
    let used = |character: char| rows.iter().any(|row| row.contains(character));
    let digits = used('0') || used('1');
    let strokes = if digits { "=-~`_#*/|: " } else { "=-~`" };
    // Without digits, dashes above bars are the top of a border.
    (digits || !used('|'))
        && !rows.is_empty()
        && line.chars().all(|each| strokes.contains(each) && ("|: ".contains(each) || !used(each)))
}

/// The places that text such as `start = (0, 0)` or `"goal": [4, 4]` gives.
pub(super) fn stated_places(text: &str) -> impl Iterator<Item = (Cell, &str)> {
    static STATED: LazyLock<Regex> = LazyLock::new(|| {
        let name = "start|begin|source|src|entrance|entry|goal|end|exit|finish|target|dest";
        let name = format!(r"(?i-u:\b(?:{name})(?:ination|_?(?:pos|position|point|cell))?)");
        let number = "([0-9]{1,4})";
        let pattern = format!(
            r#"(?:{name}|起点|起點|终点|終點|入口|出口)(?: at| is)?[ "':=(\[{{,]{{1,8}}{number}[ ,]{{1,3}}{number}"#
        );
        Regex::new(&pattern).expect("the pattern is valid")
    });
    STATED.captures_iter(text).take(8).filter_map(|found| {
        let (written, [row, col]) = found.extract();
        Some((Cell::new(row.parse().ok()?, col.parse().ok()?), written))
    })
}
