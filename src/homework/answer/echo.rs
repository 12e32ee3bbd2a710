//! A program's copy of its input, whose digits could pass for an answer.

use std::ops::Range;

use super::prose::after_prompt;
use crate::homework::judge::Question;
use crate::homework::terms::Terms;

/// An answer can have the digits of a maze with fewer rows than this.
const TELLING_ROWS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Echo {
    Never,
    Whole,
    WithoutSize,
    Unknown,
}

impl Echo {
    pub(super) fn of(terms: &Terms, samples: &[(&Question, &str)]) -> Self {
        let telling = samples.iter().filter(|(question, _)| question.maze().rows() >= TELLING_ROWS);
        let mut echo = Self::Unknown;
        for (question, text) in telling {
            let (lines, input) = (Vec::from_iter(text.lines()), terms.input_for(question.maze()));
            let is_there = |form: &Self| form.find(&lines, &input).is_some();
            match [Self::Whole, Self::WithoutSize].into_iter().find(is_there) {
                Some(form) => return form,
                None => echo = Self::Never,
            }
        }
        echo
    }

    pub(super) fn drop_from(self, lines: &mut [&str], input: &str) {
        if let Some(echo) = self.find(lines, input) {
            lines[echo].fill("");
        }
    }

    fn find(self, lines: &[&str], input: &str) -> Option<Range<usize>> {
        let rows: Vec<&str> = input.lines().collect();
        match self {
            Self::Never => None,
            Self::Whole => copy_of(&rows, lines),
            Self::WithoutSize => copy_of(&rows[1..], lines),
            // One row alone may be the answer.
            Self::Unknown => ([&rows[..], &rows[1..]].into_iter())
                .filter(|rows| rows.len() > 1)
                .find_map(|rows| copy_of(rows, lines)),
        }
    }
}

fn copy_of(rows: &[&str], lines: &[&str]) -> Option<Range<usize>> {
    fn digits(line: &str) -> impl Iterator<Item = u8> {
        after_prompt(line).bytes().filter(u8::is_ascii_alphanumeric)
    }
    rows.first()?;
    let is_copy = |window: &[&str]| window.iter().zip(rows).all(|(a, b)| digits(a).eq(digits(b)));
    lines.windows(rows.len()).position(is_copy).map(|at| at..at + rows.len())
}
