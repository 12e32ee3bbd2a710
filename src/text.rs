//! Small helpers for the words that people read.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// The likeliest encoding of sources and file names, which Windows saves in its own code page.
pub(crate) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

/// File names from one source as text. One name is too short to guess an encoding from, so those
/// that are not UTF-8 are guessed at together.
pub(crate) fn names(names: &[impl AsRef<[u8]>]) -> Vec<String> {
    let names = || names.iter().map(AsRef::as_ref);
    let legacy = Vec::from_iter(names().filter(|name| str::from_utf8(name).is_err()));
    let encoding = encoding_of(&legacy.join(&b' '));
    let text =
        |name| str::from_utf8(name).map_or_else(|_| encoding.decode(name).0.into(), Into::into);
    names().map(text).collect()
}

/// A file's bytes as text: UTF-8, or UTF-16 by its byte-order mark. Other bytes become U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Spells out control characters, so that users' text cannot drive a terminal, break a line or
/// turn the words after it around.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut shown = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            shown.push(',');
        }
        shown.push(digit);
    }
    shown
}

/// `1 route`, `1,200 routes`: for nouns whose plural adds an s.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_escapes_become_text() {
        assert_eq!(printable("a\x1b[2J\n迷"), "a\\u{1b}[2J\\n迷");
        assert_eq!(printable("a\u{202e}yp.exe"), "a\\u{202e}yp.exe");
    }

    #[test]
    fn numbers_are_grouped_in_threes() {
        assert_eq!([0, 999, 1000, 80150992].map(grouped), ["0", "999", "1,000", "80,150,992"]);
    }
}
