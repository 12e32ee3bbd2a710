//! Which numbers in a fact are a cell: `[r][c]`, `(x, y)`, `r * cols + c`, or two of a call's arguments.
//!
//! The storage that is subscripted most is the anchor. Everything else is read in whichever way
//! names the cells that the anchor was just asked about, or is about to be.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::problem::maze::Cell;
use crate::record::log::{Datum, Fact, Log, What};
use crate::record::site::{Purpose, Role, Site};
use crate::record::step::distance;

/// Habits show in this many facts.
const SAMPLE: usize = 20_000;
const MAX_NUMBERS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Slots {
    /// `shift` is 1 where the program counts from 1 and subscripts with `[row - 1][col - 1]`.
    Pair {
        row: usize,
        col: usize,
        shift: i32,
    },
    Flat {
        slot: usize,
        stride: i32,
    },
}

const ROW_FIRST: Slots = Slots::Pair { row: 0, col: 1, shift: 0 };
pub(super) const COLUMN_FIRST: Slots = Slots::Pair { row: 1, col: 0, shift: 0 };

impl Slots {
    pub(super) fn cell(self, numbers: &[i32]) -> Option<Cell> {
        match self {
            Self::Pair { row, col, shift } => {
                Some(Cell::new(numbers.get(row)? - shift, numbers.get(col)? - shift))
            }
            Self::Flat { slot, stride } => {
                let index = numbers.get(slot)?;
                Some(Cell::new(index.div_euclid(stride), index.rem_euclid(stride)))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Owner {
    Storage(u32),
    Function(usize),
}

#[derive(Default)]
struct Voter {
    count: u32,
    /// It is subscripted twice.
    is_board: bool,
    first: Option<Vec<i32>>,
    varies: bool,
}

pub(super) struct Places<'a> {
    pub(super) log: &'a Log,
    /// How many facts it took to carve the maze, in a program that does.
    pub(super) carving: usize,
    /// The first facts of the search, with no sweeps among them.
    pub(super) sample: Vec<Fact<'a>>,
    /// For each site, the one storage that stands for all the copies that it sees.
    copies: Vec<Option<u32>>,
    /// Sites that sweep the board, though their form does not show it.
    swept: FxHashSet<usize>,
    slots: FxHashMap<Owner, Slots>,
    pub(super) anchor: Slots,
    /// Functions such as `can_move`, which are handed a cell that is about to be read.
    pub(super) testers: FxHashSet<usize>,
}

/// The storage that a fact is about, and the key or element in it.
fn subject<'a>(fact: &Fact<'a>) -> Option<(u32, Datum<'a>)> {
    match fact.what {
        What::Read { storage, key, .. }
        | What::Write { storage, key, .. }
        | What::Cells { storage, key, .. } => Some((storage, key)),
        What::Put { storage, element } | What::Take { storage, element } => {
            Some((storage, element))
        }
        What::Snapshot { storage } | What::Field { storage, .. } => Some((storage, Datum::Opaque)),
        _ => None,
    }
}

fn numbers(fact: &Fact) -> Vec<i32> {
    match fact.what {
        What::Call(arguments) => {
            arguments.flat_map(|each| each.ints().as_slice().to_vec()).take(MAX_NUMBERS).collect()
        }
        _ => subject(fact).map(|(_, key)| key.ints().as_slice().to_vec()).unwrap_or_default(),
    }
}

pub(super) fn calls_itself(site: &Site) -> bool {
    matches!(site.role, Role::Function { calls_itself: true, .. })
}

/// A generator looks two cells ahead, so all that it reads lies an even number of steps apart.
fn carving(log: &Log) -> usize {
    let (mut cells, mut parity, mut length) = (FxHashSet::default(), None, 0);
    for (index, fact) in log.facts().enumerate() {
        if let What::Read { key: Datum::Tuple(key), .. } = fact.what
            && let &[row, col] = key.as_slice()
            && log.sites[fact.site].role == Role::Cell(Purpose::Search)
        {
            if *parity.get_or_insert([row & 1, col & 1]) != [row & 1, col & 1] {
                return if cells.len() > 4 { length } else { 0 };
            }
            cells.insert(key);
            length = index + 1;
        }
    }
    0
}

impl<'a> Places<'a> {
    /// `cols` is the width of the maze that the program was given.
    pub(super) fn new(log: &'a Log, cols: Option<i32>) -> Self {
        let (copies, swept, slots) =
            (vec![None; log.sites.len()], FxHashSet::default(), FxHashMap::default());
        let mut places = Self {
            log,
            carving: carving(log),
            sample: Vec::new(),
            copies,
            swept,
            slots,
            anchor: ROW_FIRST,
            testers: FxHashSet::default(),
        };
        places.take_sample();
        places.swept = places.find_sweeps();
        if !places.swept.is_empty() {
            places.take_sample();
        }
        places.find_copies();
        if let Some((storage, slots)) = places.paired_anchor().or_else(|| places.flat_anchor(cols))
        {
            places.anchor = slots;
            places.vote(storage);
        }
        places
    }

    pub(super) fn site(&self, fact: &Fact) -> &'a Site {
        &self.log.sites[fact.site]
    }

    /// A change to a list, or a question to one, counts as a step of the search.
    pub(super) fn purpose(&self, fact: &Fact) -> Purpose {
        match self.site(fact).role {
            Role::Cell(Purpose::Search) if self.swept.contains(&fact.site) => Purpose::Sweep,
            Role::Cell(purpose) => purpose,
            _ => Purpose::Search,
        }
    }

    pub(super) fn storage(&self, fact: &Fact) -> Option<u32> {
        subject(fact).map(|(storage, _)| self.copies[fact.site].unwrap_or(storage))
    }

    /// Whether each call has a copy of its own.
    pub(super) fn is_copied(&self, storage: u32) -> bool {
        self.copies.contains(&Some(storage))
    }

    pub(super) fn slots(&self, storage: u32) -> Option<Slots> {
        self.slots.get(&Owner::Storage(storage)).copied()
    }

    pub(super) fn cell(&self, fact: &Fact) -> Option<Cell> {
        let slots = self.slots.get(&self.owner(fact)?).copied();
        let Some((_, key)) = subject(fact) else { return slots?.cell(&numbers(fact)) };
        let is_board = matches!((&self.site(fact).role, key), (Role::Cell(_), Datum::Tuple(_)));
        slots.or(is_board.then_some(ROW_FIRST))?.cell(key.ints().as_slice())
    }

    fn owner(&self, fact: &Fact) -> Option<Owner> {
        match fact.what {
            What::Call(_) => Some(Owner::Function(fact.site)),
            _ => self.storage(fact).map(Owner::Storage),
        }
    }

    fn take_sample(&mut self) {
        let counts = |fact: &Fact| {
            !matches!(fact.what, What::Cells { .. } | What::Snapshot { .. } | What::Print)
                && !self.purpose(fact).sweeps()
        };
        let is_read = |fact: Fact| {
            matches!(fact.what, What::Read { .. } | What::Write { key: Datum::Tuple(_), .. })
        };
        let facts = || self.log.facts().skip(self.carving).filter(counts);
        let loading = facts().position(is_read).unwrap_or(0);
        self.sample = facts().skip(loading.saturating_sub(100)).take(SAMPLE).collect();
    }

    /// A sweep goes along a row with nothing in between, and then jumps to the start of the next.
    fn find_sweeps(&self) -> FxHashSet<usize> {
        let mut counts = FxHashMap::<usize, (Option<Cell>, [u32; 3])>::default();
        let mut is_recursing = false;
        for fact in &self.sample {
            is_recursing |= calls_itself(self.site(fact));
            let Some(cell) = self.cell(fact) else { continue };
            let (last, [all, along, wraps]) = counts.entry(fact.site).or_default();
            if let Some(last) = last.replace(cell).filter(|&last| last != cell) {
                *all += 1;
                *along += u32::from(!is_recursing && cell == Cell::new(last.row, last.col + 1));
                *wraps +=
                    u32::from(!is_recursing && cell.row == last.row + 1 && cell.col < last.col - 1);
            }
            is_recursing = false;
        }
        let sweeps = |[all, along, wraps]: [u32; 3]| {
            wraps > 1 && along > wraps && 10 * (along + wraps) >= 9 * all
        };
        counts
            .into_iter()
            .filter(|(_, (_, counts))| sweeps(*counts))
            .map(|(site, _)| site)
            .collect()
    }

    /// A name that means several storages within one recursion is passed by value.
    fn find_copies(&mut self) {
        let (mut depth, mut seen, mut fields) = (0_u32, FxHashMap::default(), FxHashSet::default());
        let mut names = Vec::new();
        for fact in &self.sample {
            let site = self.site(fact);
            match (fact.what, subject(fact)) {
                (What::Call(_), _) => depth += u32::from(calls_itself(site)),
                (What::Return { .. }, _) => depth = depth.saturating_sub(calls_itself(site).into()),
                (What::Field { storage, .. }, _) => drop(fields.insert(storage)),
                (_, Some((storage, _)))
                    if depth > 0 && !fields.contains(&storage) && !site.name.is_empty() =>
                {
                    let (first, its_depth) = *seen.entry(fact.site).or_insert((storage, depth));
                    if first != storage && its_depth != depth && !names.contains(&&site.name) {
                        names.push(&site.name);
                    }
                }
                _ => {}
            }
            if depth == 0 {
                seen.clear();
            }
        }
        let number = |site: &Site| {
            Some(u32::MAX - names.iter().position(|&name| *name == site.name)? as u32)
        };
        self.copies = self.log.sites.iter().map(number).collect();
        // A write through a reference has no name, and goes with what was read under one.
        let mut originals = FxHashMap::default();
        for (fact, (storage, _)) in
            self.sample.iter().filter_map(|fact| Some((fact, subject(fact)?)))
        {
            match self.copies[fact.site] {
                Some(original) => drop(originals.insert(storage, original)),
                None if self.log.sites[fact.site].name.is_empty() => {
                    self.copies[fact.site] = originals.get(&storage).copied()
                }
                None => {}
            }
        }
    }

    fn paired_anchor(&self) -> Option<(u32, Slots)> {
        let mut weights = FxHashMap::<u32, u32>::default();
        for fact in self.sample.iter().filter(|fact| numbers(fact).len() == 2) {
            let is_read = matches!(fact.what, What::Read { .. });
            let weight = match self.site(fact).role {
                Role::Cell(_) => 16 + 16 * u32::from(is_read),
                _ => u32::from(is_read),
            };
            if let Some(storage) = self.storage(fact) {
                *weights.entry(storage).or_default() += weight;
            }
        }
        let heaviest =
            weights.into_iter().max_by_key(|&(storage, weight)| (weight, Reverse(storage)));
        heaviest.filter(|&(_, weight)| weight > 0).map(|(storage, _)| (storage, ROW_FIRST))
    }

    /// The flat array and the length of row by which one access is most often close to the next.
    fn flat_anchor(&self, cols: Option<i32>) -> Option<(u32, Slots)> {
        let mut walks = FxHashMap::<u32, Vec<(i32, Vec<i32>)>>::default();
        let mut arguments = Vec::new();
        for fact in self.sample.iter().take(SAMPLE / 10) {
            match (fact.what, self.storage(fact)) {
                (What::Call(_), _) => arguments = numbers(fact),
                (
                    What::Read { key: Datum::Int(index), .. }
                    | What::Write { key: Datum::Int(index), .. },
                    Some(storage),
                ) => {
                    walks.entry(storage).or_default().push((index, arguments.clone()));
                }
                _ => {}
            }
        }
        let score = |walk: &[(i32, Vec<i32>)], stride: i32| {
            let cell = |index: i32| Cell::new(index.div_euclid(stride), index.rem_euclid(stride));
            let mut seen = FxHashSet::from_iter([cell(walk[0].0)]);
            let mut score = i32::from(Some(stride) == cols);
            for (&(before, _), (index, arguments)) in walk.iter().zip(&walk[1..]) {
                let (from, to) = (cell(before), cell(*index));
                let is_named = arguments
                    .windows(2)
                    .any(|pair| pair == [to.row, to.col] || pair == [to.col, to.row]);
                if seen.insert(to) {
                    let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)]
                        .map(|(down, right)| Cell::new(to.row + down, to.col + right));
                    score += if sides.iter().any(|side| seen.contains(side)) { 4 } else { -4 };
                    score +=
                        i32::from(distance(from, to) <= 1) + 4 * i32::from(is_named && to.row > 0);
                }
            }
            score
        };
        let strides = |walk: &[(i32, Vec<i32>)]| {
            let gaps =
                walk.windows(2).map(|pair| (pair[0].0 - pair[1].0).abs()).filter(|&gap| gap > 1);
            let gaps = gaps.take(16).flat_map(|gap| [gap - 1, gap, gap + 1]);
            FxHashSet::from_iter(
                gaps.chain(cols).filter(|&stride| stride > 1 || Some(stride) == cols),
            )
        };
        let choices = walks.iter().flat_map(|(&storage, walk)| {
            strides(walk).into_iter().map(move |stride| (score(walk, stride), storage, stride))
        });
        choices.max().map(|(_, storage, stride)| (storage, Slots::Flat { slot: 0, stride }))
    }

    fn vote(&mut self, anchor: u32) {
        self.slots.insert(Owner::Storage(anchor), self.anchor);
        // A program that searches several mazes reads them all in the same places.
        let own = self.sample.iter().filter(|fact| self.storage(fact) == Some(anchor));
        let sites = FxHashSet::from_iter(own.map(|fact| fact.site));
        let anchored = |fact: &Fact| self.cell(fact).filter(|_| sites.contains(&fact.site));
        let anchors: Vec<Option<Cell>> = self.sample.iter().map(anchored).collect();
        let latest = |last: &mut Option<Cell>, cell: &Option<Cell>| {
            Some(std::mem::replace(last, cell.or(*last)))
        };
        let mut next: Vec<_> = anchors.iter().rev().scan(None, latest).collect();
        next.reverse();

        let mut voters = FxHashMap::<Owner, Voter>::default();
        let mut votes = FxHashMap::<(Owner, Slots), u32>::default();
        let mut recent = Vec::new();
        for ((fact, own), &after) in self.sample.iter().zip(&anchors).zip(&next) {
            let before = recent.last().copied();
            recent.extend(own.filter(|&own| Some(own) != before));
            let Some(owner) = self.owner(fact).filter(|&owner| owner != Owner::Storage(anchor))
            else {
                continue;
            };
            let (numbers, near) = (numbers(fact), [before, after].into_iter().flatten());
            let voter = voters.entry(owner).or_default();
            voter.count += 1;
            voter.varies |= *voter.first.get_or_insert_with(|| numbers.clone()) != numbers;
            voter.is_board |= matches!(self.site(fact).role, Role::Cell(_)) && numbers.len() == 2;
            for slots in self.ways_to_read(&numbers, near.clone()) {
                let Some(cell) = slots.cell(&numbers) else { continue };
                let may_be_beside = match slots {
                    Slots::Pair { shift, .. } => shift == 0,
                    Slots::Flat { .. } => slots_stride(slots) == slots_stride(self.anchor),
                };
                // A program may list all the open neighbours before it turns to any.
                let is_recent = recent.iter().rev().take(4).any(|&each| each == cell);
                let nearest = near.clone().map(|each| distance(cell, each)).min();
                *votes.entry((owner, slots)).or_default() += match nearest {
                    Some(0) => 3,
                    _ if may_be_beside && is_recent => 2,
                    Some(1) if may_be_beside => 1,
                    _ => 0,
                };
            }
        }
        // Of equal ways, two numbers side by side and in order are the likeliest.
        let oddness = |slots: Slots| match slots {
            Slots::Pair { row, col, shift } => (shift.abs(), row.abs_diff(col), row > col, row),
            Slots::Flat { slot, stride } => (2, slot, false, stride as usize),
        };
        let mut votes = Vec::from_iter(votes);
        let weight = |slots| if let Slots::Pair { .. } = slots { 3 } else { 2 };
        votes.sort_by_key(|&((_, slots), score)| (Reverse(score * weight(slots)), oddness(slots)));
        for ((owner, slots), score) in votes {
            let Voter { count, is_board, varies, ref first } = voters[&owner];
            // The first call has no previous cell, which may stand beside the later calls' own.
            let is_missing = first.as_ref().is_some_and(|first| slots.cell(first).is_none());
            let is_enough = match slots {
                _ if is_missing && matches!(owner, Owner::Function(_)) => false,
                Slots::Pair { shift: 0, .. } => is_board || 3 * score >= 2 * count,
                Slots::Pair { .. } => varies && score >= count,
                Slots::Flat { .. } => {
                    !is_board && score >= 3 * count / 2 && (varies || slots == self.anchor)
                }
            };
            if is_enough {
                self.slots.entry(owner).or_insert(slots);
            }
        }
        let mut hits = FxHashMap::<usize, u32>::default();
        for (fact, after) in self.sample.iter().zip(next) {
            if matches!(fact.what, What::Call(_)) && after.is_some() && self.cell(fact) == after {
                *hits.entry(fact.site).or_default() += 1;
            }
        }
        hits.retain(|&site, hits| 3 * *hits >= voters[&Owner::Function(site)].count);
        self.testers = hits.into_keys().collect();
    }

    fn ways_to_read(
        &self,
        numbers: &[i32],
        near: impl Iterator<Item = Cell> + Clone,
    ) -> FxHashSet<Slots> {
        let slots = 0..numbers.len();
        let pairs = slots.clone().flat_map(|row| slots.clone().map(move |col| (row, col)));
        let mut ways = FxHashSet::from_iter(
            pairs
                .filter(|(row, col)| row != col)
                .flat_map(|(row, col)| [0, 1, -1].map(|shift| Slots::Pair { row, col, shift })),
        );
        for (slot, index) in numbers.iter().enumerate() {
            let fitted = near.clone().filter_map(|cell| (index - cell.col).checked_div(cell.row));
            let strides = fitted.chain(slots_stride(self.anchor)).filter(|&stride| stride > 0);
            ways.extend(strides.map(|stride| Slots::Flat { slot, stride }));
        }
        ways
    }
}

pub(super) fn slots_stride(slots: Slots) -> Option<i32> {
    match slots {
        Slots::Flat { stride, .. } => Some(stride),
        Slots::Pair { .. } => None,
    }
}
