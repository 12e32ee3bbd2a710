//! The result of interpreting a log, and the last steps towards it.

use rustc_hash::FxHashMap;

use super::board::{Board, Tracks};
use super::finish::{self, Directions};
use super::marks::Marks;
use super::pen::{self, Pen};
use super::picture::{Area, MAX_SIDE};
use super::places::COLUMN_FIRST;
use super::{Hints, Survey, goal, is_called, names, seen};
use crate::problem::Value;
use crate::problem::maze::{Cell, Direction, Maze, Moves, Order};
use crate::record::log::What;
use crate::record::site::Line;
use crate::record::step::{Act, Step, moved};
use crate::trace::Symbols;

/// A program's search of a maze. Its cells are counted from the maze's own top-left corner.
#[derive(Clone, Debug)]
pub(crate) struct Walk {
    /// With the program's own start and goal.
    pub(crate) maze: Maze,
    /// Whether its walls are those of the maze that the program was given.
    pub(crate) is_given: bool,
    pub(crate) symbols: Symbols,
    pub(crate) steps: Vec<Step>,
    /// The directions that it was seen to try, in its order, each with a line that tries it.
    pub(crate) tried: Vec<(Direction, Line)>,
    /// Those, and then the maze's other moves.
    pub(crate) order: Order,
    /// The function that recurses and its first line. A search with a stack or a queue has none.
    pub(crate) function: Option<(String, Line)>,
    pub(crate) grid: String,
    pub(crate) marking: Marking,
    /// The comparison by which the program knows its goal, if one was seen.
    pub(crate) goal_test: Option<Line>,
    /// The text of calls, as steps refer to them.
    pub(crate) calls: Vec<String>,
    /// The search went on past the last step.
    pub(crate) is_cut: bool,
    /// Reasons to think that the picture is not the whole truth, as sentences.
    pub(crate) doubts: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Marking {
    InGrid,
    /// An array, a set or a list of this name.
    In(String),
    /// A route that is passed by value: the calls that extend it mark, and their returns restore.
    ByValue(String),
    None,
}

/// A walk whose tries have no verdicts yet.
pub(super) struct Draft(Walk);

impl Draft {
    pub(super) fn new(
        survey: &Survey,
        pen: Pen,
        start: Cell,
        misfits: usize,
        hints: Hints,
    ) -> Result<Self, String> {
        let Survey { places, span, marks, pictures, goal_test, .. } = survey;
        let is_cut = pen.events() > hints.max_steps
            || span.end == usize::MAX
                && places.log.facts().last().is_some_and(|fact| matches!(fact.what, What::Full));
        let Pen { mut steps, calls, .. } = pen;
        let stated_goal = goal_test.and_then(|test| test.cell()).or(survey.watched);
        let ends = Vec::from_iter([start].into_iter().chain(stated_goal));
        let tracks = Tracks::of(&steps, &ends);

        let names = names(places);
        let names_of = |storage: &u32| names.get(storage).into_iter().flatten();
        let is_named = |storage: &u32| {
            hints.grid.is_none_or(|name| names_of(storage).any(|own| is_called(own, name)))
        };
        let candidates = pictures
            .iter()
            .filter(|(storage, _)| is_named(storage))
            .map(|(&storage, picture)| (storage, picture));
        let marker = marks.marker();
        let no_grid = || match hints.grid {
            Some(name) => format!("the search reads no grid named `{name}`; {}", seen(places)),
            None => format!("its search reads no grid; {}", seen(places)),
        };
        let board = Board::find(
            candidates,
            &tracks,
            start,
            marker.as_ref().map(|marker| marker.habits.storage),
            hints.maze,
        )
        .ok_or_else(no_grid)?;
        let given = hints.maze.and_then(|maze| Some((maze, board.place_of(maze, start)?)));
        let area = given
            .map(|(_, (area, _))| area)
            .or_else(|| board.area(&tracks, &ends))
            .ok_or_else(no_grid)?;
        if area.last.row.max(area.last.col) >= MAX_SIDE - 1 {
            return Err(format!("its maze is past the limit of {} cells a side", MAX_SIDE - 24));
        }
        let is_turned = given
            .map_or(places.slots(board.storage) == Some(COLUMN_FIRST), |(_, (_, is_turned))| {
                is_turned
            });
        let frame = Frame { area, is_turned };

        let mut doubts = Vec::new();
        let stated_goal = stated_goal.filter(|&goal| area.contains(goal));
        let goal = stated_goal.or(given.map(|(maze, _)| {
            frame.stored(if frame.shown(start) == maze.start() {
                maze.goal()
            } else {
                maze.start()
            })
        }));
        let goal = goal.or_else(|| board.landmark(area, start));
        let wall_symbols = board.walls(area, &Vec::from_iter([start].into_iter().chain(goal)));
        let is_open = |cell: Cell| match given {
            _ if !area.contains(cell) => false,
            Some((maze, _)) => maze.is_open(frame.shown(cell)),
            None => {
                cell == start
                    || board.picture.get(cell).is_some_and(|symbol| !wall_symbols.contains(&symbol))
            }
        };
        let goal = goal.or_else(|| {
            goal::by_behaviour(&steps, is_open).filter(|&goal| area.contains(goal) && !is_cut)
        });
        let goal = goal.or_else(|| {
            goal::asked_cell(places, *span, start).filter(|&goal| area.contains(goal) && !is_cut)
        });
        let is_guessed = goal.is_none();
        let goal = goal.unwrap_or_else(|| {
            let (row, col) = goal_test.map_or((None, None), |test| (test.row, test.col));
            let fits = |cell: &Cell| {
                row.is_none_or(|row| row == cell.row) && col.is_none_or(|col| col == cell.col)
            };
            let guess =
                area.cells().filter(fits).filter(|&cell| is_open(cell)).last().unwrap_or(area.last);
            doubts.push(format!(
                "The run does not show where its goal is, so {} is drawn as the goal.",
                frame.shown(guess)
            ));
            guess
        });

        let shown = Area { first: Cell::new(0, 0), last: frame.shown(area.last) };
        let stored = || shown.cells().map(|cell| frame.stored(cell));
        let walls = stored().map(|cell| !is_open(cell)).collect();
        let maze =
            Maze::new(shown.last.col as usize + 1, walls, frame.shown(start), frame.shown(goal))
                .map_err(|error| error.to_string())?;
        for step in &mut steps {
            step.at = frame.shown(step.at);
            if let (Act::Try(attempt), true) = (&mut step.act, is_turned) {
                attempt.offset = (attempt.offset.1, attempt.offset.0);
            }
        }
        steps.retain(|step| step.act != Act::Stray { crashes: false } || !maze.contains(step.at));
        let goal_test = goal_test.filter(|test| test.cell().is_some());
        if goal_test.is_none() && !is_guessed {
            finish::find_goal(&mut steps, &maze);
        }

        let checks = [
            (span.repeats, "It searches more than once, and only the first search is shown."),
            (
                misfits > 2 + steps.len() / 50,
                "It keeps its own stack or queue in an order that is not understood, so where it stands may be wrong.",
            ),
            (
                given.is_none() && !board.picture.is_whole,
                "The size of its grid is not known, so cells that it never read are drawn as walls.",
            ),
            (
                given.is_none() && board.counts(area).len() > 6 && wall_symbols.len() > 1,
                "Its grid holds many different symbols, so the walls may be wrong.",
            ),
            (
                given.is_none()
                    && board
                        .picture
                        .get(start)
                        .is_some_and(|symbol| wall_symbols.contains(&symbol)),
                "It starts on a cell that holds a wall's symbol, which is drawn as open.",
            ),
        ];
        doubts.extend(
            checks.into_iter().filter(|&(holds, _)| holds).map(|(_, doubt)| doubt.to_owned()),
        );
        let habits = marker
            .as_ref()
            .map(|marker| marker.habits)
            .filter(|habits| habits.clear() != Some(super::marks::NO_MEMBER));
        let symbol_at = |cell| {
            board
                .picture
                .get(frame.stored(cell))
                .filter(|_| !board.picture.is_sparse)
                .map(pen::symbol)
        };
        let symbols = Symbols {
            mark: habits.and_then(|habits| habits.mark()).map_or(pen::MARKED, pen::symbol),
            cleared: habits.and_then(|habits| habits.clear()).map_or(pen::UNMARKED, pen::symbol),
            ..symbols_of(&maze, symbol_at)
        };
        Ok(Self(Walk {
            is_given: given.is_some(),
            symbols,
            maze,
            steps,
            tried: Vec::new(),
            order: Order::of(Direction::FOUR),
            function: span
                .function
                .map(|site| (places.log.sites[site].name.clone(), places.log.sites[site].line)),
            grid: names_of(&board.storage).next().cloned().unwrap_or_default(),
            marking: match marks {
                Marks::Stored(habits) if habits.storage == board.storage => Marking::InGrid,
                Marks::Stored(habits) => Marking::In(habits.name.clone()),
                Marks::ByValue(name) => Marking::ByValue(name.clone()),
                Marks::None => Marking::None,
            },
            goal_test: goal_test.map(|test| test.line),
            calls,
            is_cut,
            doubts,
        }))
    }

    pub(super) fn is_given(&self) -> bool {
        self.0.is_given
    }

    pub(super) fn stands_still(&self) -> bool {
        self.0.steps.iter().all(|step| step.at == self.0.maze.start())
    }

    pub(super) fn finish(self, hints: Hints) -> Result<Walk, String> {
        let mut walk = self.0;
        let (steps, maze, doubts) = (&mut walk.steps, &walk.maze, &mut walk.doubts);
        let order = Directions::of(steps);
        let jumps = finish::jumps(steps).count();
        if let Some(jump) = finish::jumps(steps).next() {
            // A Sudoku goes along each row, and then jumps to the next.
            if !walk.is_given && (order.directions.len() < 2 || jumps * 20 > steps.len()) {
                return Err(format!(
                    "it does not go from cell to neighbouring cell, but jumps to {}",
                    jump.at
                ));
            }
            doubts.push(format!("It moves to {} from a cell that is no neighbour.", jump.at));
        }
        finish::mark_before_finding(steps);
        finish::judge_tries(steps, maze, walk.symbols.cleared);
        finish::add_unseen_tries(steps, maze, &order);
        if let Some(cell) = finish::passed_over(steps, maze, &order).filter(|_| !walk.is_given) {
            doubts.push(format!("It never goes to {cell}, which looks open. Either it has a fault, or it has walls that cannot be drawn."));
        }
        let mut events = steps.iter().enumerate().filter(|(_, step)| step.act.is_event());
        if let Some((index, _)) = events.nth(hints.max_steps) {
            steps.truncate(index);
            walk.is_cut = true;
        }
        let direction = |&(offset, line): &((i8, i8), Line)| {
            Some((Direction::between(maze.start(), moved(maze.start(), offset))?, line))
        };
        walk.tried = order.directions.iter().filter_map(direction).collect();
        let tried = Order::of(walk.tried.iter().map(|&(direction, _)| direction));
        let given = hints.maze.filter(|_| walk.is_given).map(Maze::moves);
        let moves = moves(tried, given, |direction| finish::passes_up(steps, maze, direction));
        walk.order = tried.for_moves(moves);
        walk.maze = walk.maze.with_moves(moves);
        Ok(walk)
    }
}

/// A short run may not show every move, so only one that it passed up is known to be missing.
fn moves(tried: Order, given: Option<Moves>, is_passed_up: impl Fn(Direction) -> bool) -> Moves {
    let goes_on_only = tried
        .iter()
        .map(|direction| direction.offset())
        .all(|(down, right)| down >= 0 && right >= 0);
    let is_restricted = given.is_none() || goes_on_only && tried.len() > 1;
    let usual = given.unwrap_or(if tried.moves().has_diagonals() {
        Moves::EIGHT
    } else {
        Moves::default()
    });
    let has_all = !is_restricted
        || tried.is_empty()
        || !usual.iter().any(|each| !tried.contains(&each) && is_passed_up(each));
    Order::of(
        tried.iter().copied().chain(usual.iter().filter(|each| has_all && !tried.contains(each))),
    )
    .moves()
}

/// The commonest symbol of each kind of cell.
fn symbols_of(maze: &Maze, symbol_at: impl Fn(Cell) -> Option<Value>) -> Symbols {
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
    Symbols { start, goal, ..Symbols::new(open, wall, pen::MARKED) }
}

/// How the maze lies in the program's storage.
#[derive(Clone, Copy)]
struct Frame {
    area: Area,
    is_turned: bool,
}

impl Frame {
    fn turned(self, cell: Cell) -> Cell {
        if self.is_turned { Cell::new(cell.col, cell.row) } else { cell }
    }

    fn shown(self, stored: Cell) -> Cell {
        self.turned(Cell::new(stored.row - self.area.first.row, stored.col - self.area.first.col))
    }

    fn stored(self, shown: Cell) -> Cell {
        let cell = self.turned(shown);
        Cell::new(cell.row + self.area.first.row, cell.col + self.area.first.col)
    }
}
