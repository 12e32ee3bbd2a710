//! Answers that are one number.

use super::Answer;
use super::prose::{after_prompt, has_word, without_asides};
use crate::homework::terms::Require;

const COUNT_WORDS: &str =
    "total count found number routes paths ways solutions 共 条 條 种 種 数 數";
const LENGTH_WORDS: &str = "length shortest moves steps distance 最短 步 长 長 距";
/// A line with one of these tells a time or the maze's size, or numbers a route.
const OTHER_NUMBERS: &str = "time|elapsed|seconds| ms|of rows|of col|行数|列数|第";
const SEVERAL: &str = "the output holds several numbers, and it is unclear which is meant";

/// `only_named` leaves out the numbers that no word calls the answer.
pub(super) fn read(lines: &[&str], require: Require, only_named: bool) -> Option<Answer> {
    let names = if require == Require::Count { COUNT_WORDS } else { LENGTH_WORDS };
    // The numbers that are called the answer, those alone on a line, and those in other sentences.
    let mut ranks: [Vec<i64>; 3] = Default::default();
    for line in lines {
        let line = without_asides(line).to_lowercase().replace(" x ", "x").replace(" by ", "x");
        let (tail, is_named) =
            (after_prompt(&line), names.split(' ').any(|name| line.contains(name)));
        let found = integers(tail);
        let rank = match found.len() {
            _ if OTHER_NUMBERS.split('|').any(|word| line.contains(word)) => continue,
            1 if is_named => 0,
            1 if tail.trim().parse::<i64>().is_ok() => 1,
            _ if has_word(tail) && !only_named => 2,
            _ => continue,
        };
        ranks[rank].extend(found);
    }
    // "Total calls: 30" sounds like the answer, but a number alone may be it.
    let alone: Vec<i64> = lines.iter().filter_map(|line| line.trim().parse().ok()).collect();
    if matches!(alone[..], [number] if !ranks[0].is_empty() && !ranks[0].contains(&number)) {
        return Some(Answer::Unclear(SEVERAL));
    }
    let best = ranks.into_iter().find(|numbers| !numbers.is_empty())?;
    Some(match best.iter().all(|&number| number == best[0]) {
        true => Answer::Number(best[0]),
        false => Answer::Unclear(SEVERAL),
    })
}

/// Whole numbers, but not `5x5`, `0/1` or `0.25`.
fn integers(text: &str) -> Vec<i64> {
    let words =
        text.split(|letter: char| !letter.is_ascii_alphanumeric() && !"-./".contains(letter));
    words.filter_map(|word| word.trim_end_matches('.').parse().ok()).collect()
}
