//! The steps of a search that keeps its own stack or queue, in an array, a list or a chain of nodes.
//!
//! Nothing says where such a search stands. So each way of searching is tried on what it read and
//! marked, and the one that leaves least unexplained is taken.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Survey;
use super::goal::Equalities;
use super::marks::{Change, Marks};
use super::pen::{MARKED, Pen, Stand, UNMARKED};
use crate::problem::maze::Cell;
use crate::record::log::{Datum, Fact, What};
use crate::record::site::{Line, Purpose};
use crate::record::step::{Act, Tester, distance, offset};

/// How much of a search each way is tried on.
const TRIAL: usize = 3_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Way {
    pub(super) uses_queue: bool,
    /// It marks a cell when it sets it aside for later, and not when it gets to it.
    marks_ahead: bool,
    moves: Moves,
    pub(super) start: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Moves {
    Four,
    DownAndRight,
    Eight,
}

impl Moves {
    fn lead(self, from: Cell, to: Cell) -> bool {
        let (down, right) = offset(from, to);
        match self {
            Self::Four => down.abs() + right.abs() == 1,
            Self::DownAndRight => matches!((down, right), (1, 0) | (0, 1)),
            Self::Eight => distance(from, to) == 1,
        }
    }
}

#[derive(Clone, Copy)]
enum Clue<'a> {
    Read,
    Changed(Change<'a>),
    /// It went on a stack or a queue.
    Listed,
    /// It came off a stack or a queue.
    Taken,
    IsGoal,
    Aside,
}

fn clues<'s, 'a>(
    survey: &'s Survey<'a>,
) -> impl Iterator<Item = (Fact<'a>, Cell, Clue<'a>)> + use<'s, 'a> {
    let Survey { places, span, goal_test, .. } = survey;
    let marks = survey.marks.marker().map(|marker| marker.habits.storage);
    let mut equalities = Equalities::default();
    span.facts(places).filter_map(move |fact| {
        if let Some(goal) = equalities.reach(places, &fact, *goal_test) {
            return Some((fact, goal, Clue::IsGoal));
        }
        let change = Change::of(places, &fact).filter(|change| Some(change.storage) == marks);
        let (cell, clue) = match (fact.what, places.cell(&fact), change) {
            _ if places.purpose(&fact) != Purpose::Search => return None,
            (.., Some(change)) => (change.cell, Clue::Changed(change)),
            (What::Read { .. }, Some(cell), _) => (cell, Clue::Read),
            (What::Put { .. }, Some(cell), _) => (cell, Clue::Listed),
            (What::Take { .. }, Some(cell), _) => (cell, Clue::Taken),
            (What::Print | What::Put { .. } | What::Take { .. }, cell, _) => {
                (cell.unwrap_or(span.first), Clue::Aside)
            }
            _ => return None,
        };
        Some((fact, cell, clue))
    })
}

/// How many clues are the search's. What traces the route back afterwards uses other sites.
fn length(survey: &Survey) -> usize {
    let of_cells = || {
        clues(survey)
            .enumerate()
            .filter(|(_, (.., clue))| matches!(clue, Clue::Read | Clue::Changed(_)))
    };
    let last_uses = FxHashMap::from_iter(of_cells().map(|(index, (fact, ..))| (fact.site, index)));
    let marker = survey.marks.marker();
    let (mut last, mut marks) = (0, 0);
    let goal = survey.goal_test.and_then(|test| test.cell());
    for (index, (fact, cell, clue)) in of_cells() {
        let restores = matches!((clue, &marker), (Clue::Changed(change), Some(marker)) if Some(change.new) == marker.clear);
        let marks_goal = Some(cell) == goal
            && matches!(clue, Clue::Changed(_))
            && last_uses[&fact.site] == index;
        if index > last && marks > 2 && !restores && !marks_goal {
            return index;
        }
        marks += usize::from(matches!(clue, Clue::Changed(_)));
        last = last.max(last_uses[&fact.site]);
    }
    usize::MAX
}

/// The way that fits best, if the search starts on one of `starts`.
pub(super) fn way(survey: &Survey, starts: &[Cell]) -> Way {
    let clues = Vec::from_iter(clues(survey).take(length(survey).min(TRIAL)));
    let kinds = [(false, false), (true, true), (true, false), (false, true)];
    let ways = [Moves::Four, Moves::DownAndRight, Moves::Eight].into_iter().flat_map(|moves| {
        let from = move |start| {
            kinds.map(|(uses_queue, marks_ahead)| Way { uses_queue, marks_ahead, moves, start })
        };
        starts.iter().copied().flat_map(from)
    });
    let misfits =
        |&way: &Way| Follower::new(survey, way, Pen::default()).run(clues.iter().copied()).1;
    ways.min_by_key(misfits).expect("there is a start")
}

/// Also says how many clues were left unexplained.
pub(super) fn follow(survey: &Survey, way: Way, pen: Pen) -> (Pen, usize) {
    let length = length(survey);
    let is_kept = |(index, (.., clue)): &(usize, (Fact, Cell, Clue))| {
        *index < length || matches!(clue, Clue::Aside | Clue::Listed)
    };
    Follower::new(survey, way, pen)
        .run(clues(survey).enumerate().filter(is_kept).map(|(_, clue)| clue))
}

struct Follower<'s, 'a> {
    survey: &'s Survey<'a>,
    way: Way,
    pen: Pen,
    /// From the start to where it stands; with a queue, only that last cell.
    path: Vec<Stand>,
    on_path: FxHashSet<Cell>,
    /// The step at which it came, or came back, to where it stands.
    arrived: usize,
    /// Cells set aside for later, each with the cell that did so.
    waiting: VecDeque<(Cell, Option<Stand>)>,
    marked: FxHashSet<Cell>,
    /// Cells that get a mark at some time.
    due: FxHashSet<Cell>,
    /// The cell of the latest try, and the sites that have read it since.
    latest: (Option<Cell>, Vec<usize>),
    /// The storages in which it has read each neighbour of where it stands.
    consulted: Vec<(Cell, Option<u32>)>,
    /// Sites that have read a neighbour.
    triers: FxHashSet<usize>,
    just_taken: Option<Cell>,
    has_found: bool,
    misfits: usize,
}

impl<'s, 'a> Follower<'s, 'a> {
    fn new(survey: &'s Survey<'a>, way: Way, pen: Pen) -> Self {
        let due = survey
            .marks
            .marker()
            .filter(|_| way.uses_queue && !way.marks_ahead)
            .map(|marker| marker.habits.cells());
        Self {
            survey,
            way,
            marked: pen.steps.iter().map(|step| step.at).collect(),
            pen,
            path: Vec::new(),
            on_path: FxHashSet::default(),
            arrived: 0,
            waiting: VecDeque::new(),
            due: due.into_iter().flatten().collect(),
            latest: (None, Vec::new()),
            consulted: Vec::new(),
            triers: FxHashSet::default(),
            just_taken: None,
            has_found: false,
            misfits: 0,
        }
    }

    fn run(mut self, clues: impl Iterator<Item = (Fact<'a>, Cell, Clue<'a>)>) -> (Pen, usize) {
        let Survey { places, max_steps, .. } = self.survey;
        let marker = self.survey.marks.marker();
        let mut clues = clues.peekable();
        let mut line = self
            .pen
            .steps
            .first()
            .map(|step| step.line)
            .or(clues.peek().map(|(fact, ..)| fact.line))
            .unwrap_or_default();
        self.set_aside(self.way.start, line);
        self.advance_to(0, line);
        while let Some((fact, cell, clue)) =
            clues.next().filter(|_| self.pen.events() <= *max_steps)
        {
            let is_marked_next =
                matches!(clues.peek(), Some((_, next, Clue::Changed(_))) if *next == cell);
            line = if let Clue::Aside | Clue::Listed = clue { line } else { fact.line };
            match (clue, &marker) {
                (Clue::Read, _) => {
                    self.read(cell, &fact, is_marked_next);
                    if matches!(fact.what, What::Read { value: Datum::Outside, .. })
                        || !self.survey.may_hold(cell)
                    {
                        self.pen.aside(places, &fact, cell);
                    }
                }
                (Clue::Changed(change), Some(marker)) => {
                    let restores = marker.restores(fact.site, change, self.has_found);
                    let is_wall = marker.clear.is_some_and(|clear| change.old != clear)
                        && self.survey.is_common(change);
                    let is_new = !restores
                        && (self.marked.insert(cell) || change.old != change.new)
                        && !is_wall;
                    if restores || !self.way.marks_ahead && (is_new || self.on_path.contains(&cell))
                    {
                        self.visit(cell, line, !restores);
                    } else if !is_new {
                        self.come_to_waiting(cell, line);
                    }
                    self.pen.change(marker, line, change, restores);
                    if restores {
                        self.marked.remove(&cell);
                        if self.here() == Some(cell) && !self.way.uses_queue {
                            self.leave(line);
                        }
                    } else if is_new && self.way.marks_ahead && self.here() != Some(cell) {
                        self.set_aside(cell, line);
                    }
                }
                (Clue::Taken, _) => {
                    self.just_taken = Some(cell);
                    self.come_to_waiting(cell, line);
                    self.pen.aside(places, &fact, cell);
                }
                (Clue::IsGoal, _) => self.find(cell, line),
                (Clue::Listed, None)
                    if self.path.last().is_some_and(|stand| stand.tried(cell).is_some()) =>
                {
                    match self.way.uses_queue || self.way.marks_ahead {
                        true => self.set_aside(cell, fact.line),
                        false => self.visit(cell, fact.line, true),
                    }
                }
                _ => {
                    let is_queued = self.way.uses_queue
                        && !self.way.marks_ahead
                        && matches!(clue, Clue::Listed);
                    if is_queued
                        && self.latest.0 == Some(cell)
                        && !self.marked.contains(&cell)
                        && self.turns().all(|&(next, _)| next != cell)
                    {
                        self.set_aside(cell, fact.line);
                    }
                    self.pen.aside(places, &fact, self.here().unwrap_or(cell));
                }
            }
        }
        (self.pen, self.misfits)
    }

    fn here(&self) -> Option<Cell> {
        self.path.last().map(|stand| stand.at)
    }

    fn read(&mut self, cell: Cell, fact: &Fact, is_marked_next: bool) {
        let is_own = self.here() == Some(cell) && !self.triers.contains(&fact.site);
        let read = (cell, self.survey.places.storage(fact));
        // It may list the open neighbours first, and then look each one up in its marks.
        let is_same_try = self.consulted.iter().any(|&(other, _)| other == cell)
            && !self.consulted.contains(&read);
        if is_same_try {
            self.consulted.push(read);
            self.latest.1.retain(|_| self.latest.0 == Some(cell));
            self.latest.0 = Some(cell);
        }
        if is_own || self.latest.0 == Some(cell) && !self.latest.1.contains(&fact.site) {
            return self.latest.1.push(fact.site);
        }
        // A cell may be tested again when its turn has come.
        let has_its_turn = self.just_taken == Some(cell) || is_marked_next && !self.way.marks_ahead;
        let sets_aside = self.way.uses_queue || self.way.marks_ahead;
        if !sets_aside
            && self.latest.0 == Some(cell)
            && self
                .path
                .last()
                .and_then(|stand| stand.tried(cell))
                .is_some_and(|step| step >= self.arrived)
        {
            return;
        }
        let (moves, arrived) = (self.way.moves, self.arrived);
        let leads = |stand: &Stand| moves.lead(stand.at, cell);
        if has_its_turn
            && (self.here() == Some(cell)
                || self.path.iter().rev().take(TRIAL).any(|stand| stand.tried(cell).is_some()))
        {
            return;
        }
        if !self.path.last().is_some_and(|stand| {
            leads(stand) && stand.tried(cell).is_none_or(|step| step < arrived)
        }) {
            let fits = |&(next, _): &(Cell, _)| {
                moves.lead(next, cell) || next == cell && !self.triers.contains(&fact.site)
            };
            let below = self.path.len().saturating_sub(1);
            let turn = self.turns().position(fits);
            if let Some(index) = turn {
                self.misfits += index;
                self.advance_to(index, fact.line);
            } else if !sets_aside && let Some(depth) = self.path[..below].iter().rposition(leads) {
                self.back_to(depth, fact.line);
            } else {
                self.misfits += usize::from(self.here() != Some(cell));
                return;
            }
        }
        self.latest = (Some(cell), vec![fact.site]);
        if let Some(stand) = self.path.last_mut().filter(|stand| stand.at != cell) {
            self.triers.insert(fact.site);
            self.consulted.push(read);
            self.pen.look(stand, cell, Tester::Caller, fact.line, fact.line);
            if self.due.remove(&cell) && cell != self.way.start {
                self.set_aside(cell, fact.line);
            }
        }
    }

    /// The waiting cells, in the order in which they come up.
    fn turns(&self) -> impl Iterator<Item = &(Cell, Option<Stand>)> {
        self.waiting.iter().take(TRIAL)
    }

    fn set_aside(&mut self, cell: Cell, line: Line) {
        let from = self.path.last().copied();
        self.misfits += usize::from(from.is_some_and(|from| !self.way.moves.lead(from.at, cell)));
        from.inspect(|from| self.pen.take(from, cell));
        if self.way.uses_queue {
            self.waiting.push_back((cell, from));
            self.pen.add(cell, line, Act::Enqueue);
        } else {
            self.waiting.push_front((cell, from));
        }
    }

    /// Goes on to a waiting cell, through those whose turn came before it.
    fn advance_to(&mut self, index: usize, line: Line) {
        for _ in 0..=index {
            let Some((cell, from)) = self.waiting.pop_front() else { return };
            if self.way.uses_queue {
                self.path = vec![Stand::new(cell)];
                self.consulted.clear();
                self.pen.add(cell, line, Act::Dequeue);
                continue;
            }
            while self.here().is_some() && self.here() != from.map(|from| from.at) {
                self.leave(line);
            }
            self.enter(cell, line);
        }
    }

    fn come_to_waiting(&mut self, cell: Cell, line: Line) -> bool {
        let index = self.turns().position(|&(next, _)| next == cell);
        index
            .inspect(|&index| {
                self.misfits += index;
                self.advance_to(index, line);
            })
            .is_some()
    }

    /// It stands on `cell` now: one that was waiting, one further back, or a new one.
    fn visit(&mut self, cell: Cell, line: Line, may_be_new: bool) {
        if self.here() == Some(cell) || self.come_to_waiting(cell, line) {
            return;
        }
        if self.on_path.contains(&cell) {
            let depth = self.path.iter().rposition(|stand| stand.at == cell);
            return self.back_to(depth.unwrap_or(0), line);
        }
        if self.way.uses_queue || !may_be_new {
            self.misfits += 1;
            return;
        }
        let last_that = |fits: &dyn Fn(&Stand) -> bool| self.path.iter().rposition(fits);
        let beside = last_that(&|stand| self.way.moves.lead(stand.at, cell));
        match last_that(&|stand| stand.tried(cell).is_some())
            .max(beside.filter(|&depth| depth + 1 == self.path.len()))
            .or(beside)
        {
            Some(depth) => self.back_to(depth, line),
            None => self.misfits += 2,
        }
        self.path.last().inspect(|from| self.pen.take(from, cell));
        self.enter(cell, line);
    }

    fn enter(&mut self, cell: Cell, line: Line) {
        self.pen.add(cell, line, Act::Enter { call: None, from: line });
        if let Marks::ByValue(_) = self.survey.marks {
            self.pen.add(cell, line, Act::Mark(MARKED));
        }
        self.path.push(Stand::new(cell));
        self.on_path.insert(cell);
        self.arrived = self.pen.steps.len();
        self.consulted.clear();
    }

    fn leave(&mut self, line: Line) {
        let Some(stand) = self.path.pop() else { return };
        let is_goal = self.survey.goal_test.and_then(|test| test.cell()) == Some(stand.at);
        self.misfits += usize::from(!stand.has_tried_any() && !is_goal);
        self.on_path.remove(&stand.at);
        if let Marks::ByValue(_) = self.survey.marks {
            self.pen.add(stand.at, line, Act::Restore(UNMARKED));
        }
        self.pen.add(stand.at, line, Act::Leave);
        self.arrived = self.pen.steps.len();
        self.consulted.clear();
    }

    fn back_to(&mut self, depth: usize, line: Line) {
        while self.path.len() > depth + 1 {
            self.leave(line);
        }
    }

    fn find(&mut self, goal: Cell, line: Line) {
        let is_looked_at = self.latest.0 == Some(goal) && self.just_taken != Some(goal);
        if !self.way.uses_queue && !self.way.marks_ahead {
            self.visit(goal, line, true);
        } else if !is_looked_at && self.here() != Some(goal) {
            self.come_to_waiting(goal, line);
        }
        self.has_found = true;
        self.pen.add(goal, line, Act::Found);
    }
}
