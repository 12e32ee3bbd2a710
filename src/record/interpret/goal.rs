//! The goal: from the program's own test for it, or else from how the search behaves.

use rustc_hash::{FxHashMap, FxHashSet};

use super::places::{Places, Slots};
use super::span::Span;
use crate::problem::maze::Cell;
use crate::record::log::{Fact, Ints, What};
use crate::record::site::{Line, Operand, Other, Purpose, Role};
use crate::record::step::{Act, Step, Tester};

/// A comparison of where the search stands with a cell that never changes.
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

/// Puts the operands of each equality together again.
#[derive(Default)]
pub(super) struct Equalities {
    /// The side that was evaluated first, which in C may be either, with its site.
    waiting: Option<(usize, Ints)>,
    first_half_holds: bool,
}

impl Equalities {
    fn sides(&mut self, places: &Places, fact: &Fact) -> Option<(Operand, [Ints; 2])> {
        let (What::Operand(value), &Role::Operand(operand)) = (fact.what, &places.site(fact).role)
        else {
            return None;
        };
        match operand.other {
            Other::Literal(number) => Some((operand, [value.ints(), Ints::from_iter([number])])),
            Other::Reported { is_right } => {
                let partner = if is_right { fact.site - 1 } else { fact.site + 1 };
                let Some((_, other)) = self.waiting.take_if(|(site, _)| *site == partner) else {
                    self.waiting = Some((fact.site, value.ints()));
                    return None;
                };
                Some((
                    operand,
                    if is_right { [other, value.ints()] } else { [value.ints(), other] },
                ))
            }
        }
    }

    /// The goal, if this fact completes a test for it that holds.
    pub(super) fn reach(
        &mut self,
        places: &Places,
        fact: &Fact,
        goal: Option<GoalTest>,
    ) -> Option<Cell> {
        let (operand, [left, right]) = self.sides(places, fact)?;
        let goal = goal.filter(|goal| goal.test == operand.test)?;
        let holds = left.as_slice().len().min(right.as_slice().len()) > 0
            && left.as_slice().iter().zip(right.as_slice()).take(2).all(|(a, b)| a == b);
        if operand.half == Some(0) {
            self.first_half_holds = holds;
            return None;
        }
        goal.cell().filter(|_| holds && (operand.half.is_none() || self.first_half_holds))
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

/// The one cell that is read when all is over, as in `print(distance[rows - 1][cols - 1])`.
pub(super) fn asked_cell(places: &Places, span: Span, start: Cell) -> Option<Cell> {
    let (mut used, mut asked) = (FxHashSet::default(), Vec::new());
    for fact in places.log.facts().skip(span.begin).filter(|fact| !places.purpose(fact).sweeps()) {
        let Some(cell) = places.cell(&fact) else { continue };
        match fact.what {
            What::Read { .. } if used.insert(fact.site) => asked.push(cell),
            _ => asked.clear(),
        }
    }
    asked
        .first()
        .copied()
        .filter(|&first| first != start && asked.iter().all(|&cell| cell == first))
}

/// The one cell that every call looks at from afar, as in `if (map[6][5] == 2) return true`.
pub(super) fn watched_cell(places: &Places, span: Span) -> Option<Cell> {
    let mut sites = FxHashMap::<usize, (Option<Cell>, u32)>::default();
    let mut calls = 0;
    for fact in
        span.facts(places).take(10_000).filter(|fact| places.purpose(fact) != Purpose::Sweep)
    {
        calls += u32::from(Some(fact.site) == span.function && matches!(fact.what, What::Call(_)));
        if let (What::Read { .. }, Some(cell)) = (fact.what, places.cell(&fact)) {
            let (only, count) = sites.entry(fact.site).or_insert((Some(cell), 0));
            only.take_if(|only| *only != cell);
            *count += 1;
        }
    }
    let watched = sites
        .into_values()
        .filter(|&(only, count)| only != Some(span.first) && count > 3 && 4 * count > calls);
    watched.filter_map(|(only, count)| Some((count, only?))).max().map(|(_, cell)| cell)
}

/// The one cell where it prints, or else the one from which it never looks further.
pub(super) fn by_behaviour(steps: &[Step], is_open: impl Fn(Cell) -> bool) -> Option<Cell> {
    let (mut stands, mut looks, mut prints) =
        (Vec::new(), FxHashSet::default(), FxHashSet::default());
    let (mut calls, mut dequeued) = (Vec::new(), None);
    for step in steps {
        let here = calls.last().copied().or(dequeued);
        match step.act {
            Act::Enter { .. } => {
                looks.extend(here);
                calls.push(step.at);
                stands.push(step.at);
            }
            Act::Leave => drop(calls.pop()),
            Act::Dequeue => stands.push(*dequeued.insert(step.at)),
            Act::Try(attempt) if attempt.by == Tester::Caller => looks.extend(here),
            Act::Print => prints.extend(here),
            _ => {}
        }
    }
    if let [only] = Vec::from_iter(prints)[..]
        && stands.first() != Some(&only)
    {
        return Some(only);
    }
    stands.into_iter().find(|&cell| is_open(cell) && !looks.contains(&cell))
}
