//! Where a program does each of the things that a maze search must do.

use std::sync::LazyLock;

use regex::Regex;

use super::outline::{Kind, Outline, Piece, words};
use crate::record::{Act, Line, Marking, Walk};

const PRINTS: [&str; 8] =
    ["print", "println", "printf", "puts", "putchar", "cout", "write", "fputs"];
const GROWS: [&str; 9] =
    ["append", "add", "push", "push_back", "emplace_back", "insert", "addLast", "emplace", "offer"];
const SHRINKS: [&str; 11] = [
    "pop",
    "pop_back",
    "remove",
    "discard",
    "erase",
    "removeLast",
    "pollLast",
    "deleteCharAt",
    "setLength",
    "delete",
    "resize",
];

/// A test of a regular expression that is compiled once.
macro_rules! has {
    ($text:expr, $pattern:literal) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).expect("the pattern is valid"));
        PATTERN.is_match(&$text)
    }};
}
pub(super) use has;

pub(super) type Pieces<'o> = Vec<&'o Piece<'o>>;

pub(super) struct Landmarks<'o> {
    pub(super) outline: &'o Outline<'o>,
    /// The function that calls itself, or the loop that searches.
    pub(super) search: Option<&'o Piece<'o>>,
    /// What is in the search, and in the functions that help it.
    pub(super) pieces: Pieces<'o>,
    pub(super) grid: &'o str,
    /// The variable that the recording took for the marks.
    pub(super) marks: &'o str,
    /// To assign a list does not copy it.
    pub(super) shares_lists: bool,
    seen_goal_test: Option<Line>,
}

impl<'o> Piece<'o> {
    /// The variable that it assigns to, adds to or takes from.
    pub(super) fn changes(&self) -> Option<&'o str> {
        match self.kind {
            Kind::Assignment { name, .. } => Some(name),
            Kind::Call { name, owner, .. } if GROWS.contains(&name) || SHRINKS.contains(&name) => {
                Some(owner)
            }
            _ => None,
        }
    }

    pub(super) fn grows(&self) -> bool {
        match self.kind {
            Kind::Assignment { name, .. } => {
                has!(self.text, r"^[\w.>-]+\s*(\+=|\+\+)|^\+\+")
                    || self.packed().contains(&format!("{name}={name}+"))
            }
            Kind::Call { name, .. } => GROWS.contains(&name),
            _ => false,
        }
    }

    pub(super) fn shrinks(&self) -> bool {
        match self.kind {
            Kind::Assignment { .. } => has!(self.text, r"-=|--|-\s*1\s*[\])]?$"),
            Kind::Call { name, .. } => SHRINKS.contains(&name),
            _ => false,
        }
    }

    pub(super) fn prints(&self) -> bool {
        matches!(self.kind, Kind::Call { name, .. } if PRINTS.contains(&name))
    }

    pub(super) fn calls(&self, function: &Piece) -> bool {
        matches!((&self.kind, &function.kind), (Kind::Call { name, .. }, Kind::Function { name: own }) if name == own)
    }

    fn is_ordering(&self) -> bool {
        has!(self.text, r"<|[^-]>|\bin\s+range\b")
    }
}

impl<'o> Landmarks<'o> {
    pub(super) fn of(outline: &'o Outline<'o>, walk: Option<&'o Walk>, shares_lists: bool) -> Self {
        let functions =
            || outline.pieces.iter().filter(|piece| matches!(piece.kind, Kind::Function { .. }));
        let recursive = || {
            functions()
                .filter(|function| outline.inside(function).any(|piece| piece.calls(function)))
        };
        let search = match walk.map(|walk| (walk, &walk.function)) {
            Some((_, Some((name, _)))) => {
                recursive().chain(functions()).find(|it| it.kind == Kind::Function { name })
            }
            Some((walk, None)) => {
                let tries = walk.steps.iter().find(|step| matches!(step.act, Act::Try(_)));
                tries.and_then(|step| {
                    outline.at(step.line).find(|it| matches!(it.kind, Kind::Loop { .. }))
                })
            }
            None => recursive().next(),
        };
        let mut pieces =
            Vec::from_iter(search.into_iter().flat_map(|search| outline.inside(search)));
        let is_helper = |function: &&Piece| {
            search.is_some_and(|search| search.number != function.number)
                && !outline.inside(function).any(Piece::prints)
        };
        let mut helpers = Vec::from_iter(functions().filter(is_helper));
        while let Some(called) =
            helpers.iter().position(|helper| pieces.iter().any(|piece| piece.calls(helper)))
        {
            pieces.extend(outline.inside(helpers.swap_remove(called)));
        }
        pieces.extend(outline.pieces.iter().filter(|piece| piece.text.starts_with('#')));
        let variable = |name: &'o str| words(name).last().unwrap_or("");
        let grid = walk.map_or("", |walk| variable(&walk.grid));
        let marks = match walk.map(|walk| &walk.marking) {
            Some(Marking::In(name) | Marking::ByValue(name)) => variable(name),
            Some(Marking::InGrid) => grid,
            _ => "",
        };
        Self {
            outline,
            search,
            pieces,
            grid,
            marks,
            shares_lists,
            seen_goal_test: walk.and_then(|walk| walk.goal_test),
        }
    }

    pub(super) fn all(&self, is_wanted: impl Fn(&'o Piece<'o>) -> bool) -> Pieces<'o> {
        self.pieces.iter().copied().filter(|&piece| is_wanted(piece)).collect()
    }

    pub(super) fn anywhere(&self, is_wanted: impl Fn(&'o Piece<'o>) -> bool) -> Pieces<'o> {
        self.outline.pieces.iter().filter(|&piece| is_wanted(piece)).collect()
    }

    pub(super) fn is_in_search(&self, piece: &Piece) -> bool {
        self.search.is_some_and(|search| self.outline.holds(search, piece))
    }

    /// Whether it is part of a `for`'s head, as `i++` is.
    pub(super) fn counts_a_loop(&self, piece: &Piece) -> bool {
        let is_head =
            |outer: &Piece| outer.text.as_bytes().as_ptr_range().contains(&piece.text.as_ptr());
        self.outline
            .around(piece)
            .any(|outer| outer.kind == Kind::Loop { is_counted: true } && is_head(outer))
    }

    fn tests(&self, is_wanted: impl Fn(&Piece) -> bool) -> Pieces<'o> {
        self.all(|piece| piece.kind == Kind::Test && !self.counts_a_loop(piece) && is_wanted(piece))
    }

    fn reads(piece: &Piece, name: &str) -> bool {
        static SIZE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"len\([^)]*\)|[\w.]+(\[\w+\])?\.(length|size)\b")
                .expect("the pattern is valid")
        });
        words(&SIZE.replace_all(piece.text, "")).any(|word| word == name)
    }

    pub(super) fn bounds_tests(&self) -> Pieces<'o> {
        self.tests(|test| {
            test.is_ordering()
                && (test.text.starts_with('#')
                    || ![self.grid, self.marks].iter().any(|name| Self::reads(test, name)))
        })
    }

    /// The tests of what a cell of this variable holds.
    pub(super) fn tests_of(&self, name: &str) -> Pieces<'o> {
        let is_own_call = |test: &Piece| {
            let mut functions =
                self.outline.pieces.iter().filter(|it| matches!(it.kind, Kind::Function { .. }));
            let call = self.outline.inside(test).next().filter(|call| call.text == test.text);
            call.is_some_and(|call| functions.any(|function| call.calls(function)))
        };
        self.tests(|test| Self::reads(test, name) && !is_own_call(test))
    }

    pub(super) fn wall_tests(&self) -> Pieces<'o> {
        let tests = self.tests_of(self.grid);
        // A helper may have its own name for the maze.
        if tests.is_empty() { self.tests(|test| test.text.contains("][")) } else { tests }
    }

    pub(super) fn goal_test(&self) -> Option<&'o Piece<'o>> {
        let is_seen = |test: &Piece| self.seen_goal_test.is_some_and(|line| test.covers(line));
        let compares_places = |test: &Piece| {
            has!(test.text, r"==|!=|\.equals\(")
                && !has!(test.text, r#"\]\[|['"]|(?i)\b(null|none|true|false)\b"#)
                && !Self::reads(test, self.grid)
        };
        [self.tests(is_seen), self.tests(compares_places)].concat().first().copied()
    }

    /// The `if` whose body runs at the goal.
    pub(super) fn goal_branch(&self) -> Option<&'o Piece<'o>> {
        let test = self.goal_test()?;
        let helper =
            self.outline.around(test).find(|outer| matches!(outer.kind, Kind::Function { .. }));
        let helper = helper.filter(|_| !self.is_in_search(test));
        let asks = helper.and_then(|helper| self.all(|piece| piece.calls(helper)).first().copied());
        self.outline
            .around(asks.unwrap_or(test))
            .find(|outer| matches!(outer.kind, Kind::If { .. }))
    }

    pub(super) fn at_goal(&self) -> Pieces<'o> {
        self.goal_branch().into_iter().flat_map(|branch| self.outline.inside(branch)).collect()
    }

    pub(super) fn is_at_goal(&self, piece: &Piece) -> bool {
        self.goal_branch().is_some_and(|branch| self.outline.holds(branch, piece))
    }

    pub(super) fn recursions(&self) -> Pieces<'o> {
        self.all(|piece| self.search.is_some_and(|search| piece.calls(search)))
    }

    /// The calls that begin the search.
    pub(super) fn first_calls(&self) -> Pieces<'o> {
        self.anywhere(|piece| {
            self.search.is_some_and(|search| piece.calls(search)) && !self.is_in_search(piece)
        })
    }

    /// The loop that goes through the directions.
    pub(super) fn direction_loop(&self, tried_on: Option<Line>) -> Option<&'o Piece<'o>> {
        let line = self.recursions().first().map(|call| call.line).or(tried_on)?;
        self.outline
            .at(line)
            .rfind(|piece| matches!(piece.kind, Kind::Loop { .. }) && self.is_in_search(piece))
    }

    pub(super) fn return_on(&self, line: Line) -> Option<&'o Piece<'o>> {
        self.outline.at(line).find(|piece| piece.kind == Kind::Return)
    }

    /// The innermost `if` of the search that holds a line.
    pub(super) fn guard_of(&self, line: Line) -> Option<&'o Piece<'o>> {
        self.outline
            .at(line)
            .rfind(|piece| matches!(piece.kind, Kind::If { .. }) && self.is_in_search(piece))
    }

    /// Where variables get a value outside the search.
    pub(super) fn settings(&self, names: &[&str]) -> Pieces<'o> {
        self.anywhere(|piece| {
            let Kind::Assignment { target, .. } = piece.kind else { return false };
            let assigned = target.split('[').next().unwrap_or("");
            words(assigned).any(|word| word != "self" && names.contains(&word))
                && !self.is_in_search(piece)
                && !self.counts_a_loop(piece)
        })
    }
}
