//! Collects steps, in the program's own coordinates and with no verdicts yet.

use rustc_hash::FxHashMap;

use crate::problem::Value;
use crate::problem::maze::Cell;
use crate::record::interpret::marks::{Change, MEMBER, NO_MEMBER, Usage};
use crate::record::interpret::places::Places;
use crate::record::log::{Datum, Fact, What};
use crate::record::site::{Line, Role};
use crate::record::step::{Act, Step, Tester, Try, offset};
use crate::trace::{Symbols, Verdict};

/// Prints and changes to lists are kept up to this many.
const MAX_ASIDES: usize = 50_000;

pub(crate) const MARKED: Value = Symbols::STAND_INS.0;
pub(crate) const UNMARKED: Value = Symbols::STAND_INS.1;

pub(crate) fn symbol(datum: Datum) -> Value {
    match datum {
        Datum::Int(number @ 0..) => Value::Number(number as u32),
        Datum::Int(number) => number.to_string().as_str().into(),
        Datum::Char(symbol) => (&*symbol.encode_utf8(&mut [0; 4])).into(),
        Datum::Bool(truth) => Value::Number(truth.into()),
        Datum::Text(text) => text.into(),
        NO_MEMBER => UNMARKED,
        _ => MARKED,
    }
}

#[derive(Default)]
pub(crate) struct StepWriter {
    pub(crate) steps: Vec<Step>,
    lists: Vec<String>,
    pub(crate) calls: Vec<String>,
    /// How many of a loop's reads and writes did not fit where it was taken to stand.
    pub(crate) unexplained: usize,
    call_numbers: FxHashMap<String, u32>,
    asides: usize,
}

/// A cell that the search stands on, with the step in which it last tried each neighbour.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(crate) at: Cell,
    tries: [Option<u32>; 9],
}

impl Position {
    pub(crate) fn new(at: Cell) -> Self {
        Self { at, tries: [None; 9] }
    }

    fn slot(&self, cell: Cell) -> Option<usize> {
        let (down, right) = offset(self.at, cell);
        (down.abs().max(right.abs()) == 1).then(|| (3 * down + right + 4) as usize)
    }

    pub(crate) fn tried(&self, cell: Cell) -> Option<usize> {
        self.tries[self.slot(cell)?].map(|index| index as usize)
    }

    pub(crate) fn has_tried_any(&self) -> bool {
        self.tries != [None; 9]
    }
}

impl StepWriter {
    pub(crate) fn events(&self) -> usize {
        self.steps.len().saturating_sub(self.asides)
    }

    pub(crate) fn add(&mut self, at: Cell, line: Line, act: Act) {
        self.steps.push(Step { at, line, act });
    }

    pub(crate) fn look(
        &mut self,
        from: &mut Position,
        at: Cell,
        by: Tester,
        line: Line,
        test: Line,
    ) {
        if let Some(slot) = from.slot(at) {
            from.tries[slot] = Some(self.steps.len() as u32);
        }
        let attempt =
            Try { offset: offset(from.at, at), met: Verdict::Open, is_taken: false, by, test };
        self.add(at, line, Act::Try(attempt));
    }

    /// The search went on to a cell that it had tried.
    pub(crate) fn take(&mut self, from: &Position, cell: Cell) {
        if let Some(Act::Try(attempt)) = from.tried(cell).map(|index| &mut self.steps[index].act) {
            attempt.is_taken = true;
        }
    }

    pub(crate) fn change(&mut self, usage: &Usage, line: Line, change: Change, restores: bool) {
        let is_member = change.new == MEMBER && usage.clear.is_none_or(|clear| clear == NO_MEMBER);
        let value = if is_member { MARKED } else { symbol(change.new) };
        self.add(change.cell, line, if restores { Act::Restore(value) } else { Act::Mark(value) });
    }

    /// Notes a print, a change to a list, or a touch of a cell that may be off the board.
    pub(crate) fn aside(&mut self, places: &Places, fact: &Fact, at: Cell) {
        let site = places.site(fact);
        let mut list = || {
            let known = self.lists.iter().position(|name| *name == site.name);
            known.unwrap_or_else(|| {
                self.lists.push(site.name.clone());
                self.lists.len() - 1
            }) as u16
        };
        let act = match fact.what {
            What::Print => Act::Print,
            What::Put { .. } => Act::Push { list: list() },
            What::Take { .. } => Act::Pop { list: list() },
            What::Read { value, .. } if site.role != Role::List => {
                Act::Stray { crashes: value == Datum::Outside }
            }
            _ => return,
        };
        let step = Step { at, line: fact.line, act };
        let repeats = act == Act::Print
            && self.steps.iter().rev().take_while(|last| last.act == act).any(|&last| last == step);
        if !repeats && (self.asides < MAX_ASIDES || act == Act::Stray { crashes: true }) {
            self.asides += 1;
            self.steps.push(step);
        }
    }

    /// `solve(1, 2)`, with only the arguments that are numbers or places.
    pub(crate) fn call<'a>(
        &mut self,
        name: &str,
        arguments: impl Iterator<Item = Datum<'a>>,
    ) -> u32 {
        let shown = |argument| match argument {
            Datum::Int(number) => Some(number.to_string()),
            Datum::Tuple(ints) => Some(format!(
                "({})",
                Vec::from_iter(ints.as_slice().iter().map(i32::to_string)).join(", ")
            )),
            _ => None,
        };
        let text = format!("{name}({})", Vec::from_iter(arguments.filter_map(shown)).join(", "));
        *self.call_numbers.entry(text).or_insert_with_key(|text| {
            self.calls.push(text.clone());
            self.calls.len() as u32 - 1
        })
    }
}
