//! The maze that was searched: its place in the program's storage, its walls, goal and symbols.

mod area;
mod board;
mod snapshot;

use rustc_hash::{FxHashMap, FxHashSet};

use super::follow::{MARKED, UNMARKED, symbol};
use super::marks::{Marks, NO_MEMBER};
use super::names::{self, Names};
use super::places::COLUMN_FIRST;
use super::survey::Survey;
use super::{Hints, goal};
use crate::problem::Value;
use crate::problem::maze::{Cell, Maze};
use crate::record::log::Datum;
use crate::record::step::Step;
use crate::trace::Symbols;
pub(super) use area::Area;
use area::Frame;
use board::{Board, Tracks};
use snapshot::MAX_SIDE;
pub(super) use snapshot::{Snapshot, snapshots};

/// How the goal is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Evidence {
    Named,
    Behaviour,
    None,
}

/// Its cells are counted as the program counts them.
pub(super) struct Layout<'s, 'a> {
    pub(super) board: Board<'s, 'a>,
    pub(super) name: String,
    pub(super) frame: Frame,
    /// The maze that the program was given, if that is what it searched.
    pub(super) given: Option<&'s Maze>,
    start: Cell,
    /// A goal that the program's test, its input or its grid names.
    named_goal: Option<Cell>,
    walls: FxHashSet<Datum<'a>>,
}

impl<'s, 'a> Layout<'s, 'a> {
    pub(super) fn find(
        survey: &'s Survey<'a>,
        steps: &[Step],
        start: Cell,
        hints: Hints<'s>,
    ) -> Result<Self, String> {
        let Survey { places, snapshots, marks, .. } = survey;
        let no_grid = || {
            let named = hints.grid.map_or(String::new(), |name| format!(" named `{name}`"));
            format!("its search reads no grid{named}; {}", names::seen(places.log))
        };
        let tested_goal = survey.goal_test.and_then(|test| test.cell()).or(survey.watched);
        let ends = |goal: Option<Cell>| Vec::from_iter([start].into_iter().chain(goal));
        let (tracks, names) = (Tracks::of(steps, &ends(tested_goal)), Names::of(places));
        let candidates = snapshots.iter().map(|(&storage, snapshot)| (storage, snapshot));
        let candidates = candidates.filter(|&(storage, _)| names.answers_to(storage, hints.grid));
        let marks = marks.stored().map(|usage| usage.storage);
        let board =
            Board::find(candidates, &tracks, start, marks, hints.maze).ok_or_else(no_grid)?;

        let given_frame = hints.maze.and_then(|maze| board.place_of(maze, start));
        let own_frame = || {
            let is_turned = places.slots(board.storage) == Some(COLUMN_FIRST);
            Some(Frame { area: board.area(&tracks, &ends(tested_goal))?, is_turned })
        };
        let frame @ Frame { area, .. } = given_frame.or_else(own_frame).ok_or_else(no_grid)?;
        if area.last.row.max(area.last.col) >= MAX_SIDE - 1 {
            return Err("its maze is past the limit of 1,000 cells a side".to_owned());
        }
        let given = given_frame.and(hints.maze);
        // Some programs search from the goal to the start.
        let other_end = |maze: &Maze| {
            if frame.shown(start) == maze.start() { maze.goal() } else { maze.start() }
        };
        let named_goal = tested_goal
            .filter(|&goal| area.contains(goal))
            .or(given.map(|maze| frame.stored(other_end(maze))))
            .or_else(|| board.landmark(area, start));
        Ok(Self {
            name: names.first(board.storage).unwrap_or_default().to_owned(),
            walls: board.walls(area, &ends(named_goal)),
            board,
            frame,
            given,
            start,
            named_goal,
        })
    }

    fn is_open(&self, cell: Cell) -> bool {
        let holds_no_wall =
            || self.board.snapshot.get(cell).is_some_and(|it| !self.walls.contains(&it));
        match self.given {
            _ if !self.frame.area.contains(cell) => false,
            Some(maze) => maze.is_open(self.frame.shown(cell)),
            None => cell == self.start || holds_no_wall(),
        }
    }

    /// The end of a run says nothing if it was cut.
    pub(super) fn goal(&self, survey: &Survey, steps: &[Step], is_cut: bool) -> (Cell, Evidence) {
        let is_open = |cell| self.is_open(cell);
        let asked = || goal::asked_cell(&survey.places, survey.span, self.start);
        let is_possible = |&goal: &Cell| self.frame.area.contains(goal) && !is_cut;
        if let Some(goal) = self.named_goal.or_else(|| asked().filter(is_possible)) {
            return (goal, Evidence::Named);
        }
        match goal::by_behaviour(steps, is_open).filter(is_possible) {
            Some(goal) => (goal, Evidence::Behaviour),
            None => (self.likely_goal(survey), Evidence::None),
        }
    }

    /// The last open cell that agrees with as much of the program's test as was seen.
    fn likely_goal(&self, survey: &Survey) -> Cell {
        let (row, col) = survey.goal_test.map_or((None, None), |test| (test.row, test.col));
        let fits = |cell: &Cell| {
            row.is_none_or(|row| row == cell.row) && col.is_none_or(|col| col == cell.col)
        };
        let area = self.frame.area;
        area.cells().filter(fits).filter(|&cell| self.is_open(cell)).last().unwrap_or(area.last)
    }

    pub(super) fn maze(&self, goal: Cell) -> Result<Maze, String> {
        let frame = self.frame;
        let shown = Area { first: Cell::new(0, 0), last: frame.shown(frame.area.last) };
        let walls = shown.cells().map(|cell| !self.is_open(frame.stored(cell))).collect();
        Maze::new(shown.last.col as usize + 1, walls, frame.shown(self.start), frame.shown(goal))
            .map_err(|error| error.to_string())
    }

    /// Each with whether it holds.
    pub(super) fn doubts(&self) -> [(bool, &'static str); 3] {
        let snapshot = self.board.snapshot;
        let doubts = [
            (
                !snapshot.is_whole,
                "The size of its grid is not known, so cells that it never read are drawn as \
                 walls.",
            ),
            (
                self.board.counts(self.frame.area).len() > 6 && self.walls.len() > 1,
                "Its grid holds many different symbols, so the walls may be wrong.",
            ),
            (
                snapshot.get(self.start).is_some_and(|symbol| self.walls.contains(&symbol)),
                "It starts on a cell that holds a wall's symbol, which is drawn as open.",
            ),
        ];
        doubts.map(|(holds, doubt)| (holds && self.given.is_none(), doubt))
    }

    pub(super) fn symbols(&self, maze: &Maze, marks: &Marks) -> Symbols {
        let usage = marks.stored().filter(|usage| usage.clear != Some(NO_MEMBER));
        let snapshot = Some(self.board.snapshot).filter(|snapshot| !snapshot.is_sparse);
        Symbols {
            mark: usage.and_then(|usage| usage.mark()).map_or(MARKED, symbol),
            cleared: usage.and_then(|usage| usage.clear).map_or(UNMARKED, symbol),
            ..commonest_symbols(maze, |cell| snapshot?.get(self.frame.stored(cell)).map(symbol))
        }
    }
}

/// The commonest symbol of each kind of cell.
fn commonest_symbols(maze: &Maze, symbol_at: impl Fn(Cell) -> Option<Value>) -> Symbols {
    let commonest = |is_open: bool| {
        let mut counts = FxHashMap::<Value, usize>::default();
        for cell in maze.cells().filter(|&cell| maze.is_open(cell) == is_open).take(1 << 16) {
            let weight = if [maze.start(), maze.goal()].contains(&cell) { 1 } else { 3 };
            if let Some(symbol) = symbol_at(cell) {
                *counts.entry(symbol).or_default() += weight;
            }
        }
        counts
            .into_iter()
            .max_by_key(|&(symbol, count)| (count, symbol.raw()))
            .map(|(symbol, _)| symbol)
    };
    let open = commonest(true).unwrap_or(Value::Symbol('.'));
    let other = match open {
        Value::Number(number) => Value::Number((number == 0).into()),
        _ => Value::Symbol('#'),
    };
    let wall = commonest(false).filter(|&wall| wall != open).unwrap_or(other);
    let [start, goal] = [maze.start(), maze.goal()]
        .map(|cell| symbol_at(cell).filter(|own| ![open, wall].contains(own)));
    Symbols { start, goal, ..Symbols::new(open, wall, MARKED) }
}
