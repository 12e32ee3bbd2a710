//! The goal of a program that does not compare its place with one.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::problem::maze::Cell;
use crate::record::interpret::places::Places;
use crate::record::interpret::span::Span;
use crate::record::log::What;
use crate::record::site::Purpose;
use crate::record::step::{Act, Step, Tester};

/// The one cell that is read when all is over, as in `print(distance[rows - 1][cols - 1])`.
pub(crate) fn asked_cell(places: &Places, span: Span, start: Cell) -> Option<Cell> {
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
pub(crate) fn watched_cell(places: &Places, span: Span) -> Option<Cell> {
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

/// The new cell at which it stops, the one where it prints, or one from which it never looks on.
pub(crate) fn by_behaviour(steps: &[Step], is_open: impl Fn(Cell) -> bool) -> Option<Cell> {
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
    if let Some(Step { at, act: Act::Try(_), .. }) = steps.iter().rfind(|step| step.act.is_event())
        && is_open(*at)
        && !stands.contains(at)
    {
        return Some(*at);
    } else if let [only] = Vec::from_iter(prints)[..]
        && stands.first() != Some(&only)
    {
        return Some(only);
    }
    stands.into_iter().find(|&cell| is_open(cell) && !looks.contains(&cell))
}
