//! The program's own test for its goal: a comparison of where it stands with a fixed cell.

mod equalities;
mod guess;

use rustc_hash::FxHashMap;

use super::places::{Places, Slots};
use super::span::Span;
use crate::problem::maze::Cell;
use crate::record::log::What;
use crate::record::site::{Line, Operand, Other, Role};
pub(super) use equalities::Equalities;
pub(super) use guess::{asked_cell, by_behaviour, watched_cell};

/// A run that never comes to the goal may show only one of its coordinates.
#[derive(Clone, Copy, Debug)]
pub(super) struct GoalTest {
    test: usize,
    pub(super) line: Line,
    pub(super) row: Option<i32>,
    pub(super) col: Option<i32>,
}

impl GoalTest {
    pub(super) fn cell(self) -> Option<Cell> {
        Some(Cell::new(self.row?, self.col?))
    }
}

/// The least and the greatest of some numbers.
#[derive(Clone, Copy)]
struct Range(i32, i32);

impl Range {
    fn at(number: i32) -> Self {
        Self(number, number)
    }

    fn and(self, number: i32) -> Self {
        Self(self.0.min(number), self.1.max(number))
    }
}

/// One side of one coordinate's comparison.
#[derive(Clone, Copy, Default)]
struct Side {
    first: Option<i32>,
    varies: bool,
    range: Option<Range>,
    count: u64,
    /// How far its values were, in all, from the search's row and from its column.
    misses: [u64; 2],
    /// How often it was one more than that row, and than that column.
    one_more: [u64; 2],
}

impl Side {
    fn note(&mut self, value: i32, at: Cell) {
        self.varies |= *self.first.get_or_insert(value) != value;
        self.range = Some(self.range.unwrap_or(Range::at(value)).and(value));
        self.count += 1;
        self.one_more[0] += u64::from(value == at.row + 1);
        self.one_more[1] += u64::from(value == at.col + 1);
        self.misses[0] += u64::from(value.abs_diff(at.row));
        self.misses[1] += u64::from(value.abs_diff(at.col));
    }
}

pub(super) fn find_test(places: &Places, span: Span, start: Cell) -> Option<GoalTest> {
    let mut tests = FxHashMap::<usize, [[Side; 2]; 2]>::default();
    let (mut equalities, mut calls, mut latest) = (Equalities::default(), Vec::new(), start);
    let mut written = [Range::at(start.row), Range::at(start.col)];
    for fact in span.facts(places) {
        if let (What::Write { .. }, Some(cell)) = (fact.what, places.cell(&fact)) {
            written = [written[0].and(cell.row), written[1].and(cell.col)];
        }
        match fact.what {
            What::Call(_) if Some(fact.site) == span.function => {
                calls.push(places.cell(&fact).unwrap_or(latest))
            }
            What::Return { .. } if Some(fact.site) == span.function => drop(calls.pop()),
            What::Operand(_) => {}
            _ if span.function.is_some() => continue,
            _ => latest = places.cell(&fact).unwrap_or(latest),
        }
        let Some((operand, sides)) = equalities.sides(places, &fact) else { continue };
        let (halves, at) =
            (tests.entry(operand.test).or_default(), *calls.last().unwrap_or(&latest));
        for (side, numbers) in sides.iter().enumerate() {
            match (operand.half, numbers.as_slice(), places.anchor) {
                (Some(half), &[number], _) => halves[half][side].note(number, at),
                (None, &[first, second, ..], _) => {
                    halves[0][side].note(first, at);
                    halves[1][side].note(second, at);
                }
                (None, numbers @ [_], flat @ Slots::Flat { .. }) => {
                    let cell = flat.cell(numbers)?;
                    halves[0][side].note(cell.row, at);
                    halves[1][side].note(cell.col, at);
                }
                _ => {}
            }
        }
    }
    // A loop's latest cell is only somewhere near where it stands.
    let slack = if span.function.is_some() { 1 } else { 4 };
    let read = |test: usize, halves: [[Side; 2]; 2], first_axis: usize| {
        let (mut fixed, mut misses, mut counts_from_one) = ([None; 2], 0, halves[0][0].count > 2);
        for (sides, axis) in halves.into_iter().zip([first_axis, 1 - first_axis]) {
            let moving = usize::from(
                (sides[0].varies, sides[1].misses[axis]) < (sides[1].varies, sides[0].misses[axis]),
            );
            if sides[1 - moving].varies || sides[moving].misses[axis] > slack * sides[moving].count
            {
                return None;
            }
            fixed[axis] = sides[1 - moving].first.or_else(|| literal_column(places, test));
            counts_from_one &= sides[moving].one_more[axis] == sides[moving].count;
            misses += sides[moving].misses[axis];
        }
        // Where a loop stands may not be known, but it compares all the rows that it writes to.
        let Range(least, greatest) = written[first_axis];
        let is_one_more = |Range(from, to)| from == least + 1 && to > greatest;
        counts_from_one |= span.function.is_none()
            && halves[0].iter().any(|side| side.varies && side.range.is_some_and(is_one_more));
        // `maze[row - 1][col - 1]`
        let fixed = fixed.map(|number| Some(number? - i32::from(counts_from_one)));
        let misses = if counts_from_one { 0 } else { misses };
        let goal =
            GoalTest { test, line: places.log.sites[test].line, row: fixed[0], col: fixed[1] };
        (fixed != [None; 2] && goal.cell() != Some(start)).then_some((misses, goal))
    };
    let readings = tests.into_iter().filter_map(|(test, halves)| {
        let both = [0, 1].into_iter().filter_map(|first_axis| read(test, halves, first_axis));
        let (misses, goal) = both.min_by_key(|&(misses, _)| misses)?;
        // A test that always names the cell at hand beats one that is made more often.
        Some(((misses == 0, halves[0][0].count), goal))
    });
    readings
        .max_by_key(|&(count, goal)| (goal.cell().is_some(), count, std::cmp::Reverse(goal.test)))
        .map(|(_, goal)| goal)
}

/// The number in `row == 8 && col == 8`, which a run that never comes to that row does not show.
fn literal_column(places: &Places, test: usize) -> Option<i32> {
    places.log.sites[test..].iter().take(4).find_map(|site| match site.role {
        Role::Operand(Operand { test: own, half: Some(1), other: Other::Literal(number) })
            if own == test =>
        {
            Some(number)
        }
        _ => None,
    })
}
