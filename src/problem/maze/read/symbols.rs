//! What symbols mean in the maze files that people have.

/// The characters and the words that stand for one role.
struct Spellings(&'static str, &'static [&'static str]);

const WALLS: Spellings = Spellings("#█%@Xx*+■▇▓◼⬛", &["wall"]);
/// Open even in a file with no wall to tell them from.
const FLOORS: Spellings = Spellings(". -_oO·□░◻⬜", &["open", "path", "empty"]);
const STARTS: Spellings = Spellings("SAPsap", &["start"]);
const GOALS: Spellings = Spellings("GEFBTgefbt", &["goal", "end", "exit", "finish"]);

fn is_one_of(Spellings(characters, words): Spellings, symbol: &str) -> bool {
    match symbol.chars().count() {
        1 => characters.contains(symbol),
        _ => words.iter().any(|word| word.eq_ignore_ascii_case(symbol)),
    }
}

pub(super) fn is_wall(symbol: &str) -> bool {
    is_one_of(WALLS, symbol)
}

pub(super) fn is_floor(symbol: &str) -> bool {
    is_one_of(FLOORS, symbol)
}

pub(super) fn is_start(symbol: &str) -> bool {
    is_one_of(STARTS, symbol)
}

pub(super) fn is_goal(symbol: &str) -> bool {
    is_one_of(GOALS, symbol)
}

pub(super) fn is_marker(symbol: &str) -> bool {
    is_start(symbol) || is_goal(symbol)
}

pub(super) fn is_bit(symbol: &str) -> bool {
    matches!(symbol, "0" | "1")
}

pub(super) fn is_familiar(symbol: &str) -> bool {
    is_bit(symbol) || is_wall(symbol) || is_floor(symbol) || is_marker(symbol)
}

/// One spelling for each symbol: `true` and `1.0` are `1`, and an empty cell is a space.
pub(super) fn canonical(symbol: &str) -> &str {
    match symbol.len() {
        0 => " ",
        1 => symbol,
        _ if symbol.eq_ignore_ascii_case("true") => "1",
        _ if symbol.eq_ignore_ascii_case("false") => "0",
        // Without a point, `00` or `01` is two cells run together.
        _ if matches!(symbol.as_bytes()[..2], [b'0' | b'1', b'.' | b',' | b'e' | b'E']) => {
            match symbol.replace(',', ".").parse::<f64>() {
                Ok(0.0) => "0",
                Ok(1.0) => "1",
                _ => symbol,
            }
        }
        _ => symbol,
    }
}

/// A symbol as a sentence names it.
pub(super) fn named(symbol: &str) -> String {
    match symbol.char_indices().nth(20) {
        _ if symbol == " " => "a blank".to_owned(),
        Some((cut, _)) => format!("'{}…'", &symbol[..cut]),
        None => format!("'{symbol}'"),
    }
}

/// A symbol as it is typed after a flag.
pub(super) fn as_argument(symbol: &str) -> String {
    match symbol {
        " " => "' '".to_owned(),
        _ if symbol.len() <= 20 && symbol.chars().all(char::is_alphanumeric) => symbol.to_owned(),
        _ => named(symbol),
    }
}

/// Each character of `text`, as a slice that still knows its place in the file.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(|(at, character)| &text[at..at + character.len_utf8()])
}
