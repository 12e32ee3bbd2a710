//! Which part of the log is the search, and whether it recurses or loops.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::places::{Places, calls_itself};
use crate::problem::maze::Cell;
use crate::record::log::{Fact, What};
use crate::record::site::Purpose;
use crate::record::step::distance;

#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    /// The function that calls itself from cell to cell. A search that loops has none.
    pub(super) function: Option<usize>,
    /// Indices of facts.
    pub(super) begin: usize,
    pub(super) end: usize,
    /// Where the first call stands, or the first cell that a loop tests and then marks.
    pub(super) first: Cell,
    /// Whether the function is called anew afterwards.
    pub(super) repeats: bool,
}

impl Span {
    pub(super) fn find(places: &Places) -> Option<Self> {
        let recursion = walking_function(places)
            .and_then(|(site, branches)| Some((Self::of_calls(places, site)?, branches)));
        match recursion {
            Some((span, true)) => Some(span),
            // A function that only prints the route also goes from cell to cell.
            Some((span, false)) => {
                Some(Self::of_loop(places).filter(|other| other.begin < span.begin).unwrap_or(span))
            }
            None => Self::of_loop(places),
        }
    }

    /// A loop that marks its start and finds walls all round it. Only a known maze bears that out.
    pub(super) fn of_blocked_loop(places: &Places) -> Option<Self> {
        let mut written = None;
        for (index, fact) in
            places.log.facts().enumerate().filter(|(_, fact)| !places.purpose(fact).sweeps())
        {
            match (fact.what, places.cell(&fact), written) {
                (What::Write { .. } | What::Put { .. }, Some(cell), _) => {
                    written = Some((index, cell))
                }
                (What::Read { .. }, Some(cell), Some((begin, first)))
                    if distance(cell, first) == 1 =>
                {
                    return Some(Self {
                        function: None,
                        begin,
                        end: usize::MAX,
                        first,
                        repeats: false,
                    });
                }
                _ => {}
            }
        }
        None
    }

    pub(super) fn facts<'a>(self, places: &Places<'a>) -> impl Iterator<Item = Fact<'a>> + use<'a> {
        places.log.facts().take(self.end).skip(self.begin)
    }

    /// Whether cells are seen to come off a stack or a queue.
    pub(super) fn takes_cells(self, places: &Places) -> bool {
        self.facts(places)
            .any(|fact| matches!(fact.what, What::Take { .. }) && places.cell(&fact).is_some())
    }

    fn of_calls(places: &Places, function: usize) -> Option<Self> {
        let mut calls = places.log.facts().enumerate().filter(|(_, fact)| fact.site == function);
        let (begin, first) = calls.next()?;
        let mut depth = 1;
        let last = calls.find(|(_, fact)| {
            depth += if let What::Call(_) = fact.what { 1 } else { -1 };
            depth == 0
        });
        let end = last.map_or(usize::MAX, |(index, _)| index + 1);
        Some(Self {
            function: Some(function),
            begin,
            end,
            first: places.cell(&first)?,
            repeats: calls.next().is_some(),
        })
    }

    /// A loop has begun when it tests a cell and then marks it, and goes on marking close by.
    fn of_loop(places: &Places) -> Option<Self> {
        const MEMORY: usize = 64;
        let mut reads = VecDeque::new();
        let mut found: Option<(Self, Vec<Cell>)> = None;
        for (index, fact) in places.log.facts().enumerate().skip(places.carving) {
            let Some(cell) =
                places.cell(&fact).filter(|_| places.purpose(&fact) == Purpose::Search)
            else {
                continue;
            };
            match fact.what {
                What::Read { .. } => {
                    reads.push_front((index, cell));
                    reads.truncate(MEMORY);
                }
                What::Write { .. } | What::Put { .. } => {
                    found.take_if(|(_, marked)| {
                        marked.iter().all(|&other| distance(other, cell) > 2)
                    });
                    if found.is_none() && reads.iter().any(|&(_, read)| read == cell) {
                        let close =
                            reads.iter().take_while(|&&(_, read)| distance(read, cell) <= 2);
                        let begin = close.last().map_or(index, |&(index, _)| index);
                        found = Some((
                            Self {
                                function: None,
                                begin,
                                end: usize::MAX,
                                first: cell,
                                repeats: false,
                            },
                            Vec::new(),
                        ));
                    }
                    if let Some((span, marked)) = &mut found {
                        marked.extend((!marked.contains(&cell)).then_some(cell));
                        if marked.len() > 4 {
                            return Some(*span);
                        }
                    }
                }
                _ => {}
            }
        }
        found.map(|(span, _)| span)
    }
}

#[derive(Default)]
struct Gait {
    first_call: usize,
    steps: u32,
    jumps: u32,
    /// Some call looked, or went, more than one way.
    branches: bool,
    /// The open calls, each with the first neighbour that it looked at.
    open: Vec<(Cell, Option<Cell>)>,
}

impl Gait {
    fn look_at(&mut self, cell: Cell) {
        if let Some((_, first)) = self.open.last_mut().filter(|(at, _)| distance(*at, cell) == 1) {
            self.branches |= *first.get_or_insert(cell) != cell;
        }
    }
}

fn walking_function(places: &Places) -> Option<(usize, bool)> {
    let mut gaits = FxHashMap::<usize, Gait>::default();
    for (index, fact) in places.sample.iter().enumerate() {
        match (fact.what, places.cell(fact)) {
            (What::Call(_), Some(cell)) => {
                let gait = gaits
                    .entry(fact.site)
                    .or_insert_with(|| Gait { first_call: index, ..Gait::default() });
                gait.look_at(cell);
                match gait.open.last().map(|&(from, _)| distance(from, cell)) {
                    Some(1) => gait.steps += 1,
                    Some(2..) => gait.jumps += 1,
                    _ => {}
                }
                gait.open.push((cell, None));
            }
            (What::Return { .. }, _) => drop(gaits.get_mut(&fact.site).map(|gait| gait.open.pop())),
            (What::Read { .. }, Some(cell)) => {
                gaits.values_mut().for_each(|gait| gait.look_at(cell))
            }
            _ => {}
        }
    }
    let walks = |&(site, gait): &(&usize, &Gait)| {
        gait.steps > gait.jumps || gait.jumps == 0 && calls_itself(&places.log.sites[*site])
    };
    let best = gaits
        .iter()
        .filter(walks)
        .min_by_key(|(_, gait)| (!gait.branches, gait.steps == 0, gait.first_call));
    best.map(|(&site, gait)| (site, gait.branches))
}
