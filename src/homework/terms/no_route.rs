//! The lines that say there is no route.

use std::borrow::Cow;

const USUAL: &str = "No route|-1|NO|None|[]|未找到可行线路|未找到可行路线|No way out|No solution|\
    no path|no exit|no way to|no way through|no way from|no valid|no possible|no such|\
    not found|not possible|not reachable|not solvable|unreachable|impossible|unsolvable|\
    cannot reach|can't reach|\
    cannot be reached|can't be reached|cannot be solved|can't be solved|cannot find|can't find|\
    could not find|couldn't find|could not reach|couldn't reach|unable to find|unable to reach|\
    failed to find|does not exist|doesn't exist|no shortest|0 routes|0 paths|\
    0 solutions|routes: 0|paths: 0|solutions: 0|found: 0|total: 0|无解|無解|未找到|找不到|\
    没有找到|沒有找到|没有路|沒有路|没有通路|沒有通路|没有出路|沒有出路|无通路|無通路|无法到达|無法到達|\
    不存在|没有可行|沒有可行|无可行|無可行|有0条|有0條|共0条|共0條";

/// A line of one word, no longer than this, counts only when it stands alone.
const MAX_SHORT: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Said {
    /// Somewhere in a sentence, which may mean something else.
    InPassing,
    Plainly,
}

#[derive(Clone, Debug)]
pub(crate) struct NoRouteLines {
    lines: Vec<String>,
    short: Vec<String>,
    /// As [`words`] gives them.
    phrases: Vec<String>,
}

impl Default for NoRouteLines {
    fn default() -> Self {
        Self::new(USUAL.split('|').map(str::to_owned).collect())
    }
}

impl NoRouteLines {
    pub(crate) fn new(lines: Vec<String>) -> Self {
        let is_short = |line: &&str| {
            !has_word(line) || line.is_ascii() && line.len() <= MAX_SHORT && !line.contains(' ')
        };
        let (short, long): (Vec<&str>, _) = lines.iter().map(|line| bare(line)).partition(is_short);
        let short = short.into_iter().map(str::to_owned).collect();
        Self { phrases: long.into_iter().map(words).collect(), short, lines }
    }

    pub(crate) fn lines(&self) -> &[String] {
        &self.lines
    }

    pub(crate) fn has_number(&self, number: i64) -> bool {
        self.short.contains(&number.to_string())
    }

    pub(crate) fn said_in(&self, line: &str) -> Option<Said> {
        let is_short = |text| self.short.iter().any(|short| short.eq_ignore_ascii_case(bare(text)));
        if is_short(line) {
            return Some(Said::Plainly);
        }
        if !has_word(line) {
            return None;
        }
        let line = line.replace("(s)", "s");
        let line = without_asides(&line);
        let all = words(&line);
        let Some(phrase) = self.phrases.iter().find(|phrase| holds(&all, phrase)) else {
            return is_short(after_prompt(&line)).then_some(Said::InPassing);
        };
        let mut clauses = line.split([':', ',', '.', '!', '。']).map(words);
        if clauses.any(|clause| clause.starts_with(phrase)) {
            return Some(Said::Plainly);
        }
        // A prompt may explain the input in such words.
        (!line.trim_end().ends_with(':')).then_some(Said::InPassing)
    }
}

fn bare(line: &str) -> &str {
    line.trim().trim_end_matches(['.', '!'])
}

/// In lower case, with one space before each word and no punctuation.
fn words(text: &str) -> String {
    let words =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.flat_map(|word| [" ", word]).collect::<String>().to_lowercase()
}

fn holds(line: &str, phrase: &str) -> bool {
    if !phrase.is_ascii() {
        return line.contains(phrase.trim_start());
    }
    // "Found: 0 1 1" is a row, not a count.
    if phrase.ends_with(|last: char| last.is_ascii_digit()) {
        return line.ends_with(phrase);
    }
    line.match_indices(phrase).any(|(at, _)| {
        let rest = &line[at + phrase.len()..];
        !rest.strip_prefix('s').unwrap_or(rest).starts_with(char::is_alphanumeric)
    })
}

/// Whether there are two letters in a row, or a character that is a word on its own.
pub(crate) fn has_word(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
        || text.chars().any(|letter| !letter.is_ascii() && letter.is_alphabetic())
}

pub(crate) fn after_prompt(line: &str) -> &str {
    line.rsplit([':', '?']).next().unwrap_or(line)
}

/// Without what is in parentheses, such as `(0 is no path)`.
pub(crate) fn without_asides(line: &str) -> Cow<'_, str> {
    if !line.contains('(') {
        return line.into();
    }
    let mut pieces = line.split('(');
    let first = pieces.next().unwrap_or("");
    let outside = pieces.map(|piece| piece.split_once(')').map_or(piece, |(_, after)| after));
    outside.fold(first.to_owned(), |text, piece| text + " " + piece).into()
}
