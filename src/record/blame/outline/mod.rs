//! A program's source as a list of the few kinds of piece that every language has.

mod meaning;
mod reader;

use std::iter::successors;

use crate::record::Line;

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("the pattern is valid"));
        &*PATTERN
    }};
}

macro_rules! has {
    ($text:expr, $pattern:expr) => {
        $crate::record::blame::outline::pattern!($pattern).is_match(&$text)
    };
}

/// The groups of the first match.
macro_rules! captures {
    ($text:expr, $pattern:expr) => {
        ($crate::record::blame::outline::pattern!($pattern).captures(&$text))
            .map(|found| found.extract().1)
    };
}
pub(super) use {captures, has, pattern};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind<'s> {
    Function {
        name: &'s str,
    },
    Loop {
        is_counted: bool,
    },
    /// It holds its condition and its first branch. What comes after `else` stands beside it.
    If {
        follows_else: bool,
    },
    /// A comparison, or another single part of a condition.
    Test,
    /// `a == b` as a whole statement.
    IdleComparison,
    /// `target` is all that stands left of the sign, and `name` the variable in it.
    Assignment {
        name: &'s str,
        target: &'s str,
    },
    /// `owner` is `path` in `path.pop()`.
    Call {
        name: &'s str,
        owner: &'s str,
        is_statement: bool,
    },
    Return,
    Break,
    /// Small numbers, such as the offsets of directions: one or two to an entry.
    Table(Vec<(Line, Vec<i32>)>),
}

#[derive(Clone, Debug)]
pub(super) struct Piece<'s> {
    pub(super) kind: Kind<'s>,
    pub(super) line: Line,
    pub(super) last_line: u16,
    /// Of a function, a loop or an `if`, only what comes before the body.
    pub(super) text: &'s str,
    /// Pieces are numbered in the order of the source.
    pub(super) number: usize,
    parent: Option<usize>,
}

impl Piece<'_> {
    pub(super) fn covers(&self, line: Line) -> bool {
        line.file == self.line.file && (self.line.number..=self.last_line).contains(&line.number)
    }

    pub(super) fn mentions(&self, name: &str) -> bool {
        words(self.text).any(|word| word == name)
    }

    /// Its text without spaces.
    pub(super) fn packed(&self) -> String {
        self.text.split_whitespace().collect()
    }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| word.starts_with(|c: char| !c.is_ascii_digit()))
}

pub(super) struct Outline<'s> {
    pub(super) pieces: Vec<Piece<'s>>,
}

impl<'s> Outline<'s> {
    /// The pieces that hold this one, innermost first.
    pub(super) fn around<'o>(
        &'o self,
        piece: &Piece,
    ) -> impl Iterator<Item = &'o Piece<'s>> + use<'o, 's> {
        let parent = |piece: &Piece| piece.parent.map(|parent| &self.pieces[parent]);
        successors(parent(piece), move |piece| parent(piece))
    }

    pub(super) fn inside<'o>(
        &'o self,
        outer: &Piece,
    ) -> impl Iterator<Item = &'o Piece<'s>> + use<'o, 's> {
        let first = outer.number;
        self.pieces[first + 1..].iter().take_while(move |piece| piece.parent >= Some(first))
    }

    pub(super) fn holds(&self, outer: &Piece, piece: &Piece) -> bool {
        self.around(piece).any(|each| each.number == outer.number)
    }

    /// The pieces that cover a line, outermost first.
    pub(super) fn at(&self, line: Line) -> impl DoubleEndedIterator<Item = &Piece<'s>> {
        self.pieces.iter().filter(move |piece| piece.covers(line))
    }
}
