//! Where a program does each of the things that a maze search must do.

use super::outline::{Kind, Outline, Piece, has, words};
use crate::record::{Act, Line, Marking, Step, Walk};
use crate::sandbox::Language;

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

impl<'o> Landmarks<'o> {
    pub(super) fn of(outline: &'o Outline<'o>, walk: Option<&'o Walk>, language: Language) -> Self {
        let functions = || outline.pieces.iter().filter(|piece| piece.is_function());
        let recursive = || {
            functions()
                .filter(|function| outline.inside(function).any(|piece| piece.calls(function)))
        };
        // A loop that takes from a stack or a queue, for a search that left nothing to record.
        let takes = |piece: &&Piece| {
            piece.kind == Kind::Loop { is_counted: false }
                && outline.inside(piece).any(|inner| inner.shrinks() || inner.grows())
                && outline.inside(piece).any(|inner| inner.kind == Kind::Loop { is_counted: true })
        };
        let search = match walk.map(|walk| (walk, &walk.function)) {
            Some((_, Some((name, _)))) => {
                recursive().chain(functions()).find(|it| it.kind == Kind::Function { name })
            }
            Some((walk, None)) => {
                let tries = walk.steps.iter().find(|step| matches!(step.act, Act::Try(_)));
                // A faulty recursion may have been taken for a loop.
                let is_in_loop = |step: &&Step| !recursive().any(|it| it.covers(step.line));
                tries
                    .filter(is_in_loop)
                    .and_then(|step| outline.at(step.line).find(|it| it.is_loop()))
            }
            None => None,
        };
        let search = search.or(recursive().next()).or(outline.pieces.iter().rfind(takes));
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
            shares_lists: language != Language::Cpp,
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

    pub(super) fn tests(&self, is_wanted: impl Fn(&Piece) -> bool) -> Pieces<'o> {
        self.all(|piece| piece.kind == Kind::Test && !self.counts_a_loop(piece) && is_wanted(piece))
    }

    /// The tests of what a cell of this variable holds.
    pub(super) fn tests_of(&self, name: &str) -> Pieces<'o> {
        let is_own_call = |test: &Piece| {
            let mut functions = self.outline.pieces.iter().filter(|it| it.is_function());
            let call = self.outline.inside(test).next().filter(|call| call.text == test.text);
            call.is_some_and(|call| functions.any(|function| call.calls(function)))
        };
        self.tests(|test| test.reads(name) && !is_own_call(test))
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
                && !test.reads(self.grid)
        };
        [self.tests(is_seen), self.tests(compares_places)].concat().first().copied()
    }

    /// The `if` whose body runs at the goal.
    pub(super) fn goal_branch(&self) -> Option<&'o Piece<'o>> {
        let test = self.goal_test()?;
        let helper = self.outline.around(test).find(|outer| outer.is_function());
        let helper = helper.filter(|_| !self.is_in_search(test));
        let asks = helper.and_then(|helper| self.all(|piece| piece.calls(helper)).first().copied());
        self.outline.around(asks.unwrap_or(test)).find(|outer| outer.is_if())
    }

    pub(super) fn is_goal_branch(&self, piece: &Piece) -> bool {
        self.goal_branch().is_some_and(|branch| branch.number == piece.number)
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

    /// The tables of small numbers that the search uses.
    pub(super) fn tables(&self) -> Pieces<'o> {
        let is_used = |table: &Piece| {
            let name = self.outline.around(table).find_map(Piece::changes);
            self.is_in_search(table)
                || name.is_some_and(|name| self.pieces.iter().any(|piece| piece.mentions(name)))
        };
        self.anywhere(|piece| matches!(piece.kind, Kind::Table(_)) && is_used(piece))
    }

    /// The loop that goes through the directions: it holds the call, or uses a table of offsets.
    pub(super) fn direction_loop(&self) -> Option<&'o Piece<'o>> {
        let tables = self.tables();
        let name = |table: &&Piece| self.outline.around(table).find_map(Piece::changes);
        let names = Vec::from_iter(tables.iter().filter_map(name));
        let uses = self.all(|piece| {
            matches!(piece.kind, Kind::Table(_)) || names.iter().any(|name| piece.mentions(name))
        });
        [self.recursions(), uses].concat().into_iter().find_map(|piece| {
            let mut outer = [piece].into_iter().chain(self.outline.around(piece));
            outer.find(|it| it.kind == Kind::Loop { is_counted: true } && self.is_in_search(it))
        })
    }

    pub(super) fn return_on(&self, line: Line) -> Option<&'o Piece<'o>> {
        self.outline.at(line).find(|piece| piece.kind == Kind::Return)
    }

    /// The innermost `if` of the search that holds a line.
    pub(super) fn guard_of(&self, line: Line) -> Option<&'o Piece<'o>> {
        self.outline.at(line).rfind(|piece| piece.is_if() && self.is_in_search(piece))
    }

    /// The statements that read the input.
    pub(super) fn reads(&self) -> Pieces<'o> {
        self.anywhere(Piece::reads_input)
    }

    /// The statements of the search that write to a cell of something that it also tests.
    pub(super) fn writes(&self) -> Pieces<'o> {
        let asks_of_a_cell =
            |test: &&Piece| has!(test.text, r"\[|\bin\b|contains|count|find|index");
        self.all(|piece| {
            !matches!(piece.kind, Kind::Assignment { target, .. } if !target.contains('['))
                && piece
                    .changes()
                    .is_some_and(|name| self.tests_of(name).iter().any(asks_of_a_cell))
                && !self.is_at_goal(piece)
        })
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
