//! Where a test of the bounds, or a counted loop, draws its line.

use super::landmarks::Landmarks;
use super::outline::{Kind, Piece, captures, pattern, words};

/// A name or a number, and what is added to it: `n - 1`. Only 0 and 1 have no name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Term {
    pub(super) name: String,
    pub(super) plus: i32,
}

impl Term {
    /// `text` has no spaces.
    pub(super) fn of(text: &str) -> Self {
        let text = text.trim_matches(['(', ')', '!']);
        let (name, plus) = match captures!(text, r"^(.*?)([+-]\d|^[01])$") {
            Some([name, plus]) => (name, plus.parse().unwrap_or(0)),
            None => (text, 0),
        };
        Self { name: name.trim_end_matches(')').to_owned(), plus }
    }

    fn is_number(&self) -> bool {
        self.name.chars().all(|symbol| symbol.is_ascii_digit())
    }

    /// The first value past `<= self` or `< self`.
    fn cut(self, is_included: bool) -> Self {
        Self { plus: self.plus + i32::from(is_included), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Row,
    Column,
}

/// One comparison of an index with an edge. `x < n`, `x >= n` and `x + 1 <= n` all cut at `n`.
pub(super) struct Bound<'o> {
    pub(super) test: &'o Piece<'o>,
    /// As it is written, without spaces.
    pub(super) text: String,
    pub(super) index: String,
    pub(super) axis: Option<Axis>,
    pub(super) cut: Term,
}

impl Bound<'_> {
    pub(super) fn is_upper(&self) -> bool {
        !self.cut.name.is_empty()
    }
}

/// The values that a loop counts through: from `first`, up to but without `end`.
pub(super) struct Count {
    pub(super) first: i32,
    pub(super) end: Term,
}

impl Count {
    pub(super) fn of(head: &Piece) -> Option<Self> {
        let text = Some(head.packed()).filter(|_| head.kind == Kind::Loop { is_counted: true })?;
        let python = captures!(text, r"inrange\(((?:\d,)?)([^,]+)\):$");
        let [first, sign, end] = python
            .map(|[first, end]| [first.trim_end_matches(','), "<", end])
            .or(captures!(text, r"=(\d);\w+(<=?)([^;&|]+);(?:\w+\+\+|\+\+\w+)\)"))?;
        Some(Self { first: first.parse().unwrap_or(0), end: Term::of(end).cut(sign == "<=") })
    }

    /// How many more turns it has than its limit says.
    pub(super) fn surplus(&self) -> i32 {
        self.end.plus - self.first
    }

    pub(super) fn turns(&self) -> Option<i32> {
        let end = if self.end.name.is_empty() { 0 } else { self.end.name.parse().ok()? };
        Some(end + self.surplus())
    }
}

/// The two indices of each `[row][col]` in a text.
pub(super) fn subscripts(text: &str) -> impl Iterator<Item = [&str; 2]> {
    pattern!(r"\[([^\[\]]+)\]\[([^\[\]]+)\]").captures_iter(text).map(|cell| cell.extract().1)
}

impl<'o> Landmarks<'o> {
    pub(super) fn bounds(&self) -> Vec<Bound<'o>> {
        let is_about_places = |test: &Piece| {
            test.text.starts_with('#')
                || !(test.without_sizes().contains("][") || self.is_at_goal(test))
        };
        let mut bounds = Vec::new();
        for test in self.tests(is_about_places) {
            let text = test.packed().replace("->", ".");
            for part in pattern!(r"&&|\|\|").split(&text) {
                let operands = Vec::from_iter(pattern!("[<>]=?").split(part));
                let signs = pattern!("[<>]=?").find_iter(part).map(|sign| sign.as_str());
                let pairs = operands.windows(2).zip(signs);
                bounds.extend(pairs.map(|(pair, sign)| self.bound(test, pair[0], sign, pair[1])));
            }
        }
        if bounds.iter().any(|bound| bound.axis.is_some()) {
            bounds.retain(|bound| bound.axis.is_some());
        }
        bounds
    }

    fn bound(&self, test: &'o Piece<'o>, left: &str, sign: &str, right: &str) -> Bound<'o> {
        let (mut index, mut edge) = (Term::of(left), Term::of(right));
        let mut is_included = ["<=", ">"].contains(&sign);
        if index.is_number() || self.axis(&index.name).is_none() && self.axis(&edge.name).is_some()
        {
            (index, edge, is_included) = (edge, index, !is_included);
        }
        let cut = Term { plus: edge.plus - index.plus, ..edge }.cut(is_included);
        let text = [left, sign, right].concat();
        Bound { test, text, axis: self.axis(&index.name), index: index.name, cut }
    }

    /// Which of a cell's two indices the search mostly has this name in.
    fn axis(&self, name: &str) -> Option<Axis> {
        let texts = Vec::from_iter(self.pieces.iter().map(|piece| piece.without_sizes()));
        let uses = |place: usize| {
            let cells = texts.iter().flat_map(|text| subscripts(text));
            cells.filter(|cell| words(cell[place]).eq(words(name))).count()
        };
        match [uses(0), uses(1)] {
            [0, 0] => None,
            [rows, cols] => Some(if rows >= cols { Axis::Row } else { Axis::Column }),
        }
    }
}
