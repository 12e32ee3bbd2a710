//! What a console would have shown.

use std::borrow::Cow;
use std::sync::LazyLock;

use encoding_rs::{BIG5, GBK, IBM866, SHIFT_JIS, UTF_8};
use regex::Regex;

use crate::homework::terms::Phrases;

static COLOUR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\x1B\[[0-9;?]*[A-Za-z]").expect("the pattern is valid"));

pub(in crate::homework) fn text_of(bytes: &[u8], no_route: &Phrases) -> String {
    let (unicode, _, is_malformed) = UTF_8.decode(bytes);
    let text = if is_malformed { in_code_page(bytes, no_route) } else { unicode };
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
        return text.into_owned();
    }
    let plain = |character| match character {
        '\r' => Some('\n'),
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{3000}' => Some(' '),
        '\0' | '\x1A' | '\u{200B}' | '\u{FE0F}' | '\u{FEFF}' => None,
        '、' => Some(','),
        '−' => Some('-'),
        '！'..='～' => char::from_u32(character as u32 - 0xFEE0),
        _ => Some(character),
    };
    COLOUR.replace_all(&text, "").replace("\r\n", "\n").chars().filter_map(plain).collect()
}

/// Takes the code page that shows an answer. A detector misreads one as short as GBK's `无解`.
fn in_code_page<'b>(bytes: &'b [u8], no_route: &Phrases) -> Cow<'b, str> {
    // IBM866 reads any bytes, and draws blocks as the Western consoles' code pages do.
    let pages = [GBK, BIG5, SHIFT_JIS, IBM866].into_iter();
    let mut readings: Vec<_> = pages
        .filter_map(|page| page.decode_without_bom_handling_and_without_replacement(bytes))
        .collect();
    let is_legible = |text: &Cow<str>| {
        text.contains(['█', '●']) || text.lines().any(|line| no_route.said_in(line).is_some())
    };
    // Otherwise any page will do that does not take half of a character for a letter.
    readings.swap_remove(readings.iter().position(is_legible).unwrap_or(0))
}
