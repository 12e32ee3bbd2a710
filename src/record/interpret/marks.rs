//! Where the search keeps its marks, and which of its writes take one back.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::places::Places;
use super::span::Span;
use crate::problem::maze::Cell;
use crate::record::log::{Datum, Fact, What};
use crate::record::site::Role;
use crate::record::step::distance;

/// Enough of a search to tell its storages apart.
const SURVEYED_FACTS: usize = 300_000;
/// A set holds a cell or does not.
pub(super) const MEMBER: Datum = Datum::Bool(true);
pub(super) const NO_MEMBER: Datum = Datum::Opaque;

/// A write to a cell, or a cell that joins or leaves a set or a list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change<'a> {
    pub(super) storage: u32,
    pub(super) cell: Cell,
    pub(super) old: Datum<'a>,
    pub(super) new: Datum<'a>,
}

impl<'a> Change<'a> {
    pub(super) fn of(places: &Places<'a>, fact: &Fact<'a>) -> Option<Self> {
        let (old, new) = match fact.what {
            // A list of routes is no list of cells.
            What::Put { element: Datum::Many(..), .. }
            | What::Take { element: Datum::Many(..), .. } => return None,
            // A map to each cell's parent is a set.
            What::Write { old: NO_MEMBER, new: Datum::Tuple(_) | NO_MEMBER, .. }
            | What::Put { .. } => (NO_MEMBER, MEMBER),
            What::Write { old, new, .. } => (old, new),
            What::Take { .. } => (MEMBER, NO_MEMBER),
            _ => return None,
        };
        Some(Self { storage: places.storage(fact)?, cell: places.cell(fact)?, old, new })
    }
}

/// How the search treats one storage.
#[derive(Debug, Default)]
pub(super) struct Habits<'a> {
    pub(super) storage: u32,
    pub(super) name: String,
    pub(super) is_list: bool,
    /// How often it is asked about a cell that is not written yet.
    tests: usize,
    pub(super) is_restored: bool,
    /// What each written cell held at first, and holds now.
    cells: FxHashMap<Cell, (Datum<'a>, Datum<'a>)>,
    /// How often each value was found on an untouched cell, and put on one.
    found: FxHashMap<Datum<'a>, u32>,
    put: FxHashMap<Datum<'a>, u32>,
    /// The sites that put them.
    markers: FxHashSet<usize>,
    /// Values written over a mark while the search went on.
    dead_ends: FxHashSet<Datum<'a>>,
    unsure_dead_ends: Vec<Datum<'a>>,
    strays: usize,
}

impl<'a> Habits<'a> {
    /// What an open cell holds before it is marked.
    pub(super) fn clear(&self) -> Option<Datum<'a>> {
        self.found
            .iter()
            .max_by_key(|&(value, count)| (count, format!("{value:?}")))
            .map(|(&value, _)| value)
    }

    /// The commonest mark.
    pub(super) fn mark(&self) -> Option<Datum<'a>> {
        self.put
            .iter()
            .max_by_key(|&(value, count)| (count, Reverse(format!("{value:?}"))))
            .map(|(&value, _)| value)
    }

    pub(super) fn cells(&self) -> Vec<Cell> {
        self.cells.keys().copied().collect()
    }

    pub(super) fn marks_at(&self, site: usize) -> bool {
        self.markers.contains(&site)
    }

    fn is_tested(&self) -> bool {
        3 * self.tests >= self.cells.len()
    }

    fn is_mark(&self, value: Datum) -> bool {
        self.put.contains_key(&value)
    }

    fn note(&mut self, site: usize, Change { cell, old, new, .. }: Change<'a>) {
        let (first, now) = self.cells.entry(cell).or_insert((old, old));
        let is_fresh = *first == *now && old == *first;
        *now = new;
        if is_fresh && new != old && !self.dead_ends.contains(&new) && new != NO_MEMBER {
            *self.found.entry(old).or_default() += 1;
            *self.put.entry(new).or_default() += 1;
            self.markers.insert(site);
        } else if new != old && !self.is_mark(new) && !self.markers.contains(&site) {
            self.is_restored = true;
            if !self.unsure_dead_ends.contains(&new) && self.unsure_dead_ends.len() < 8 {
                self.unsure_dead_ends.push(new);
            }
        }
    }
}

#[derive(Debug)]
pub(super) enum Marks<'a> {
    Stored(Box<Habits<'a>>),
    /// Each call has a longer route than its caller, under this name.
    ByValue(String),
    None,
}

/// Tells a write that marks from one that restores.
pub(super) struct Marker<'h, 'a> {
    pub(super) habits: &'h Habits<'a>,
    pub(super) clear: Option<Datum<'a>>,
}

impl<'a> Marker<'_, 'a> {
    /// Where nothing was `found` yet, anything written over a mark says "dead end". Afterwards, a
    /// new symbol draws the route.
    pub(super) fn restores(&self, site: usize, change: Change<'a>, found: bool) -> bool {
        let Habits { cells, markers, dead_ends, put, .. } = self.habits;
        let first = cells.get(&change.cell).map(|&(first, _)| first);
        let is_mark = put.contains_key(&change.new) || markers.contains(&site) && put.len() > 2;
        change.new == NO_MEMBER
            || Some(change.new) == self.clear
            || !is_mark && (Some(change.new) == first || dead_ends.contains(&change.new) || !found)
    }
}

impl<'a> Marks<'a> {
    /// With `name`, only a storage or a parameter of that name will do.
    pub(super) fn find(places: &Places<'a>, span: Span, name: Option<&str>) -> Self {
        let is_named = |names: &Vec<String>| {
            name.is_none_or(|name| names.iter().any(|each| super::is_called(each, name)))
        };
        let names = super::names(places);
        let likeness = |habits: &Habits| {
            let is_plain = habits.put.len() <= 2;
            (
                habits.is_tested(),
                !habits.is_list,
                habits.is_restored,
                is_plain,
                habits.cells.len(),
                Reverse(habits.storage),
            )
        };
        let walks =
            |habits: &Habits| !habits.put.is_empty() && habits.strays * 2 <= habits.cells.len();
        let candidates = survey(places, span, &names)
            .into_values()
            .filter(|habits| is_named(names.get(&habits.storage).unwrap_or(&Vec::new())));
        // A loop's stack or queue holds its marks only if the loop looks cells up in it.
        let is_worklist = |habits: &Habits| {
            span.function.is_none() && habits.is_list && habits.is_restored && habits.tests == 0
        };
        let best = candidates
            .filter(|habits| name.is_some() || walks(habits) && !is_worklist(habits))
            .max_by_key(likeness);
        let growing =
            growing_parameter(places, span).filter(|own| name.is_none_or(|name| name == own));
        match (best, growing) {
            (Some(habits), _) if places.is_copied(habits.storage) && !habits.is_restored => {
                Self::ByValue(habits.name)
            }
            (Some(habits), Some(route))
                if !habits.is_tested() && !habits.is_restored && name.is_none() =>
            {
                Self::ByValue(route)
            }
            (Some(habits), _) => Self::Stored(Box::new(habits)),
            (None, route) => {
                route.or_else(|| listed_route(places, span)).map_or(Self::None, Self::ByValue)
            }
        }
    }

    pub(super) fn marker(&self) -> Option<Marker<'_, 'a>> {
        let Self::Stored(habits) = self else { return None };
        Some(Marker { habits, clear: habits.clear() })
    }

    /// The mark that was made on the start before the search began, with the index of its fact.
    pub(super) fn before(
        &self,
        places: &Places<'a>,
        span: Span,
    ) -> Option<(usize, Fact<'a>, Change<'a>)> {
        let Marker { habits, clear } = self.marker()?;
        let changes = places.log.facts().enumerate().take(span.begin);
        let changes =
            changes.filter_map(|(index, fact)| Some((index, fact, Change::of(places, &fact)?)));
        let reach = i32::from(span.function.is_none());
        let mut last = None;
        for (index, fact, change) in changes.filter(|(.., change)| change.storage == habits.storage)
        {
            // A loop that finds the start may mark it, but not one that goes on writing.
            last.take_if(|(_, own, _): &mut (_, Fact, _)| {
                own.site == fact.site || places.purpose(own).sweeps()
            });
            if distance(change.cell, span.first) <= reach {
                last = Some((index, fact, change));
            }
        }
        last.filter(|(_, fact, Change { old, new, .. })| {
            let counts = matches!(*new, Datum::Int(own @ 0..) if habits.put.len() > 1 || habits.is_mark(Datum::Int(own + 1))) && !places.purpose(fact).sweeps();
            let is_like_the_rest = habits.is_mark(*new) || counts || habits.markers.is_empty();
            is_like_the_rest
                && old != new
                && Some(*new) != clear
                && clear.is_none_or(|clear| !places.purpose(fact).sweeps() || *old == clear)
        })
    }
}

fn survey<'a>(
    places: &Places<'a>,
    span: Span,
    names: &FxHashMap<u32, Vec<String>>,
) -> FxHashMap<u32, Habits<'a>> {
    let mut all = FxHashMap::<u32, Habits>::default();
    let mut touched = FxHashSet::from_iter([span.first]);
    for fact in
        span.facts(places).take(SURVEYED_FACTS).filter(|fact| !places.purpose(fact).sweeps())
    {
        let Some(cell) = places.cell(&fact) else { continue };
        let beside = (-1..=1).flat_map(|down| {
            (-1..=1).map(move |right| Cell::new(cell.row + down, cell.col + right))
        });
        let is_close =
            touched.contains(&cell) || beside.into_iter().any(|other| touched.contains(&other));
        touched.insert(cell);
        let Some(storage) = places.storage(&fact) else { continue };
        let habits = all.entry(storage).or_insert_with(|| Habits { storage, ..Habits::default() });
        if let Some(change) = Change::of(places, &fact) {
            if habits.name.is_empty() {
                let name = names.get(&storage).and_then(|names| names.first());
                habits.name = name.map_or("mark", String::as_str).to_owned();
                habits.is_list = places.site(&fact).role == Role::List;
            }
            habits.strays += usize::from(!is_close);
            habits.note(fact.site, change);
        } else if let What::Read { .. } = fact.what {
            habits.tests += usize::from(!habits.cells.contains_key(&cell));
            for habits in all.values_mut().take(16) {
                habits.dead_ends.extend(habits.unsure_dead_ends.drain(..));
            }
        }
    }
    all
}

/// The name under which a loop looks cells up in one route after another.
fn listed_route(places: &Places, span: Span) -> Option<String> {
    let mut firsts = FxHashMap::default();
    let mut facts =
        span.facts(places).take(SURVEYED_FACTS / 10).filter(|_| span.function.is_none());
    facts.find_map(|fact| {
        let (What::Read { storage, .. }, site) = (fact.what, places.site(&fact)) else {
            return None;
        };
        let is_another = *firsts.entry(fact.site).or_insert(storage) != storage;
        (site.role == Role::List && is_another).then(|| site.name.clone())
    })
}

/// The parameter that is longer in a call than in its caller.
fn growing_parameter(places: &Places, span: Span) -> Option<String> {
    let Role::Function { parameters, .. } = &places.log.sites[span.function?].role else {
        return None;
    };
    let mut open: Vec<Vec<Option<i32>>> = Vec::new();
    let (mut calls, mut growths) = (0, vec![0; parameters.len()]);
    for fact in
        span.facts(places).take(SURVEYED_FACTS / 10).filter(|fact| Some(fact.site) == span.function)
    {
        let What::Call(arguments) = fact.what else {
            open.pop();
            continue;
        };
        let lengths = Vec::from_iter(arguments.map(Datum::length));
        if let Some(callers) = open.last() {
            calls += 1;
            for ((growth, own), caller) in growths.iter_mut().zip(&lengths).zip(callers) {
                *growth += usize::from(own > caller);
            }
        }
        open.push(lengths);
    }
    let grows = |&(_, &growth): &(&String, &usize)| 2 * growth > calls;
    parameters.iter().zip(&growths).find(grows).map(|(name, _)| name.clone())
}
