//! Undoes what editors, word processors and web pages do to typed text.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;

use super::table::MAX_LINES;

/// The text as it was typed, and whether line numbers stood before it.
pub(super) fn tidy(text: Cow<str>) -> (Cow<str>, bool) {
    let text = with_plain_characters(text);
    without_line_numbers(&text).map_or((text, false), |plain| (plain.into(), true))
}

fn with_plain_characters(text: Cow<str>) -> Cow<str> {
    if text.is_ascii() && !text.contains('\r') && !text.contains('\x1A') {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        match character {
            ' '..='~' => plain.push(character),
            '\r' if characters.as_str().starts_with('\n') => {}
            '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => plain.push(' '),
            '\x1A' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FE0F}' | '\u{FEFF}' => {}
            '‘' | '’' => plain.push('\''),
            '“' | '”' => plain.push('"'),
            '、' => plain.push(','),
            '−' => plain.push('-'),
            '…' => plain.push_str("..."),
            // The full-width forms of ASCII, which Chinese and Japanese keyboards type.
            '！'..='～' => plain.extend(char::from_u32(character as u32 - 0xFEE0)),
            _ => plain.push(character),
        }
    }
    plain.into()
}

/// A number at the start of a line, such as `3`, `3.`, `3 |` or `Row 3:`, and the text it takes up.
fn gutter(line: &str) -> Option<(usize, &str)> {
    static GUTTER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^ {0,8}(?:[Rr]ow ?)?([0-9]{1,4})(?:[.:)]| ?\|)?(?:[ \t]|$)")
            .expect("the pattern is valid")
    });
    let (written, [number]) = GUTTER.captures(line)?.extract();
    Some((number.parse().ok()?, written))
}

/// Blanks the numbers that count up beside a listing or a maze's rows, if most lines have one.
fn without_line_numbers(text: &str) -> Option<String> {
    let lines: Vec<&str> = text.lines().take(MAX_LINES + 1).collect();
    let filled = lines.iter().enumerate().filter(|(_, line)| !line.trim().is_empty());
    let gutters: Vec<_> = filled.map(|(at, line)| (at, gutter(line))).collect();
    let runs = gutters.chunk_by(|a, b| a.1.zip(b.1).is_some_and(|(a, b)| a.0 + 1 == b.0));
    let run = runs.max_by_key(|run| run.len())?;
    // Bare numbers may be cells, or a size.
    let fewest = if run[0].1?.1.contains(['.', ':', ')', '|']) { 3 } else { 4 };
    if run.len() < fewest || run.len() * 2 <= gutters.len() || lines.len() > MAX_LINES {
        return None;
    }
    let mut lines: Vec<Cow<str>> = lines.into_iter().map(Cow::from).collect();
    // A bar after only some of the numbers is a wall.
    let has_bars = run.iter().all(|(_, gutter)| gutter.is_some_and(|it| it.1.contains('|')));
    for &(at, gutter) in run {
        let written = gutter?.1;
        let written = if has_bars { written } else { written.split('|').next()? };
        // Spaces keep every cell in its column; a tab has lined them up already.
        let indent = if written.ends_with('\t') { 0 } else { written.len() };
        lines[at] = (" ".repeat(indent) + &lines[at][written.len()..]).into();
    }
    if let Some(above) = lines[..run[0].0].last_mut() {
        let digits = above.replace([' ', '\t', '|'], "");
        if digits.starts_with("012") || digits.starts_with("123") {
            *above = "".into();
        }
    }
    Some(lines.join("\n"))
}
