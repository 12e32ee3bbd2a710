//! Faults in the tests that guard a cell: of the bounds, of walls, and for the goal.

use std::sync::LazyLock;

use regex::Regex;

use super::breach::{Breach, Broken};
use super::landmarks::{Landmarks, Pieces, has};
use super::outline::{Kind, Piece, words};
use super::{Charge, Inquiry, Printed, Task};
use crate::problem::maze::Cell;
use crate::record::{Act, Line, Step};
use crate::sandbox::{Ending, Run};
use crate::trace::Mistake;

const SHUTS_OUT: &str = "This test of the bounds shuts out the edge of the maze. The first and the last row and column belong to it.";

/// A search that turns back at once leaves nothing to record.
pub(super) fn shut_start(source: &Landmarks, task: &Task) -> Option<Charge> {
    let finds_none =
        task.shortest.is_some() && matches!(task.printed, Printed::NoRoute | Printed::Number(..=0));
    let starts_at_0 = source.first_calls().iter().any(|call| has!(call.text, r"\b0,\s*0\b"));
    let tests = source
        .bounds_tests()
        .into_iter()
        .filter(|test| has!(test.packed(), r"^\w+<=0$|^0<\w+<|^\w+<1$"));
    let charge = Charge { is_unsure: true, ..Charge::default() }.on(tests.take(1), SHUTS_OUT);
    charge
        .because("The search does not get past the start.")
        .found()
        .filter(|_| finds_none && starts_at_0)
}

/// A line that has `[c][r]` where most have `[r][c]` goes before any other.
pub(super) fn swapped_indices(source: &Landmarks, charge: Charge) -> Charge {
    static CELL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\[(\w+)\]\[(\w+)\]").expect("the pattern is valid"));
    let users = source.all(|piece| matches!(piece.kind, Kind::Test | Kind::Assignment { .. }));
    let cells = Vec::from_iter(users.iter().flat_map(|piece| {
        CELL.captures_iter(piece.text).map(|cell| (piece.line, cell.extract::<2>().1))
    }));
    let count = |indices: [&str; 2]| cells.iter().filter(|cell| cell.1 == indices).count();
    let is_odd = |&&(_, [first, second]): &&(Line, [&str; 2])| {
        words(first).count() + words(second).count() == 2
            && count([first, second]) < count([second, first])
    };
    let Some(&(line, [first, second])) = cells.iter().find(is_odd) else { return charge };
    let part = format!(
        "This line has [{first}][{second}] where the rest of the search has [{second}][{first}], so it uses another cell than they do."
    );
    Charge {
        lines: vec![(line, part)],
        mistake: Some(Mistake::RowsColsSwapped),
        is_unsure: false,
        ..charge
    }
}

fn is_lower(test: &Piece) -> bool {
    has!(test.packed(), r"[<>]=?-?\d$|^-?\d[<>]")
}

fn is_upper(test: &Piece) -> bool {
    has!(test.packed(), r"[A-Za-z_\])][<>]=?[A-Za-z_(]")
}

/// Whether it lets one row or column too many through, for cells that are counted from 0.
fn looks_loose(test: &Piece) -> bool {
    has!(test.packed(), r"(>=|<)-1$|^-1<=|[A-Za-z_\])](<=|>)[\w.()\[\]]*[A-Za-z_)\]]$|\+1$")
}

pub(super) fn looks_tight(test: &Piece) -> bool {
    has!(test.packed(), r"(>|<=)0$|^0<[^=]|[A-Za-z_\])](<|>=)[\w.()\[\]]+-1$")
}

impl<'a> Inquiry<'a> {
    /// The tests of the bounds, the likeliest to be wrong first.
    fn bounds(
        &self,
        looks_wrong: fn(&Piece) -> bool,
        is_on_side: fn(&Piece) -> bool,
        is_column: bool,
    ) -> Pieces<'a> {
        let mut tests = self.source.bounds_tests();
        // The row is tested first, as a rule.
        if is_column {
            tests.reverse();
        }
        tests.sort_by_key(|test| (!is_on_side(test), !looks_wrong(test)));
        tests
    }

    pub(super) fn off_the_board(&self, broken: &Broken) -> Charge {
        let (at, maze) = (broken.at, self.task.maze);
        let is_column = (0..maze.rows() as i32).contains(&at.row);
        let is_low = if is_column { at.col < 0 } else { at.row < 0 };
        let (side, rule) = match (is_column, is_low) {
            (false, true) => ("above the first row", "A row must not be less than the first one."),
            (false, false) => ("below the last row", "A row must be less than the number of rows."),
            (true, true) => {
                ("left of the first column", "A column must not be less than the first one.")
            }
            (true, false) => {
                ("right of the last column", "A column must be less than the number of columns.")
            }
        };
        // With a frame or another origin, the program's own numbers are others.
        let rule = if self.task.notation.origin == 0 { rule } else { "" };
        let is_read = matches!(broken.breach, Breach::ReadsOutside);
        let deed = if is_read { "crashes as it reads" } else { "goes on to" };
        let story = format!("The search {deed} {}, which is {side}.", self.shown(at));
        let tests = self.bounds(looks_loose, if is_low { is_lower } else { is_upper }, is_column);
        let stray = self
            .walk
            .steps
            .iter()
            .find(|step| step.at == at && matches!(step.act, Act::Stray { .. }));
        let read =
            stray.map(|step| step.line).or(self.source.wall_tests().first().map(|test| test.line));
        let first_read = read.and_then(|line| {
            self.source.outline.at(line).find(|piece| {
                piece.kind == Kind::Test
                    && piece.text.contains('[')
                    && !tests.iter().any(|test| test.number == piece.number)
                    || matches!(piece.kind, Kind::Assignment { .. })
            })
        });
        let comes_late = |test: &&Piece| {
            first_read.is_some_and(|read| {
                read.number < test.number && test.line.number - read.line.number < 8
            })
        };
        let charge = Charge::of(Mistake::NoBoundsCheck);
        if !tests.is_empty() && tests.iter().all(comes_late) {
            let charge = charge.add(
                read,
                "This line uses the cell before its bounds have been tested. Test them first.",
            );
            return charge
                .on(tests.into_iter().take(1), "This test of the bounds comes too late.")
                .because(&story);
        } else if let Some(charge) = self.strange_offsets().filter(|_| is_read) {
            return charge.because(&story);
        }
        let on_side = tests
            .iter()
            .copied()
            .filter(|test| if is_low { is_lower(test) } else { is_upper(test) });
        let fix = format!("This test of the bounds does not keep it out. {rule}");
        let unguarded = "This line reads the cell, and no test of the bounds has kept it out.";
        let charge =
            charge.on(on_side.take(2), fix.trim_end()).on(tests.first().copied(), fix.trim_end());
        charge.add(read, unguarded).add([broken.line], "This line goes there.").because(&story)
    }

    /// C does not say where it crashed, but its last read may have been off the board.
    pub(super) fn stray_crash(&self, run: &Run) -> Option<Charge> {
        let recent = self.walk.steps.iter().enumerate().rev().take(3);
        let (step, last) = recent
            .filter(|(_, step)| !self.task.maze.contains(step.at))
            .find(|(_, step)| matches!(step.act, Act::Stray { .. }))?;
        let broken = Broken { breach: Breach::ReadsOutside, step, at: last.at, line: last.line };
        (matches!(run.ending, Ending::Signal(_)) && !self.walk.is_cut).then(|| self.charge(&broken))
    }

    pub(super) fn lacks_cell(&self, broken: &Broken) -> Charge {
        let on_line = self.source.outline.at(broken.line).filter(|piece| piece.line == broken.line);
        let arrays = on_line.flat_map(|piece| {
            piece.text.split('[').rev().skip(1).filter_map(|before| words(before).last())
        });
        let mut made = self.source.settings(&Vec::from_iter(arrays));
        // The maze has been read rightly.
        made.retain(|piece| piece.changes() != Some(self.source.grid));
        let story = format!(
            "The search crashes at {}, which is in the maze, because an array has no such cell.",
            self.shown(broken.at)
        );
        let charge = Charge::default().on(made.into_iter().take(2), "This line makes an array that is used there. It needs the maze's rows first, and then its columns.");
        charge
            .add([broken.line], "This line uses the cell. The row must be the first index.")
            .because(&story)
    }

    pub(super) fn in_a_wall(&self, broken: &Broken) -> Charge {
        let (at, source) = (self.shown(broken.at), self.source);
        let (walls, goal) = (source.wall_tests(), source.goal_test());
        let step = self.walk.steps[broken.step];
        if let (true, Some(goal), Some(wall)) =
            (step.act == Act::Found || self.task.goals.contains(&broken.at), goal, walls.first())
            && goal.number < wall.number
            && !self.walk.steps.iter().any(|step| {
                step.at == broken.at && matches!(step.act, Act::Try(it) if it.test == wall.line)
            })
        {
            let charge = Charge::default()
                .on([goal], "This line tests for the goal before anything has tested for a wall.");
            let story =
                format!("The search takes {at} for the end of a route, although it is a wall.");
            return charge
                .on([*wall], "This test for a wall comes too late. Put it first.")
                .because(&story);
        }
        let story = format!("The search goes into {at}, which is a wall.");
        if let Some(charge) = self.marks_too_early(broken.step) {
            return charge.because(&story);
        }
        let looks =
            self.walk.steps[..=broken.step].iter().rev().filter(|step| step.at == broken.at);
        let read = looks
            .filter_map(
                |step| if let Act::Try(attempt) = step.act { Some(attempt.test) } else { None },
            )
            .next();
        let mut walls = walls;
        walls.sort_by_key(|test| Some(test.line) != read);
        let charge = Charge::default().on(walls.into_iter().take(2), "This test lets the wall through. Check the cell that it reads, the symbol, and each `and` and `or`.");
        let is_untested = charge.lines.is_empty();
        let guard = source
            .guard_of(broken.line)
            .into_iter()
            .chain(source.tests_of(source.marks))
            .chain(source.bounds_tests());
        let charge = charge.on(
            guard.take(if is_untested { 2 } else { 0 }),
            "No test for a wall stands with this one.",
        );
        charge.add([broken.line], "This line goes there.").because(&story)
    }

    /// A call that marks its cell, and only then tests it.
    pub(super) fn marks_too_early(&self, index: usize) -> Option<Charge> {
        let steps = &self.walk.steps;
        let mark = steps[..=index].iter().rposition(|step| matches!(step.act, Act::Mark(_)))?;
        let next = steps[mark + 1..]
            .iter()
            .find(|step| step.act.is_event())
            .filter(|next| next.act == Act::Leave && next.at == steps[mark].at)?;
        let guard = self.source.guard_of(self.source.return_on(next.line)?.line)?;
        let is_goal_test =
            self.source.goal_branch().is_some_and(|branch| branch.number == guard.number);
        let charge = Charge::default().add(
            [steps[mark].line],
            "This line marks the cell before it has been tested. Test first, and then mark.",
        );
        (!is_goal_test && steps[mark].line < guard.line)
            .then(|| charge.on([guard], "This test comes after the mark."))
    }

    pub(super) fn refusal(&self, broken: &Broken) -> Charge {
        let (source, maze, at) = (self.source, self.task.maze, broken.at);
        let guard = source.return_on(broken.line).and_then(|exit| source.guard_of(exit.line));
        if guard.zip(source.goal_branch()).is_some_and(|(guard, goal)| guard.number == goal.number)
            && !self.task.goals.contains(&at)
        {
            return self.false_goal(at);
        }
        let story = format!(
            "The search does not go to {}, although it is open and not on the route.",
            self.shown(at)
        );
        let is_asked = |test: &&Piece| {
            guard
                .is_none_or(|guard| source.outline.holds(guard, test) || !source.is_in_search(test))
        };
        let is_far = at.row + 1 == maze.rows() as i32 || at.col + 1 == maze.cols() as i32;
        let mut bounds = self.bounds(looks_tight, |_| true, at.col > at.row);
        bounds.retain(is_asked);
        let limits = Vec::from_iter(
            bounds.iter().filter(|test| is_upper(test)).filter_map(|test| words(test.text).last()),
        );
        let shares_limit = maze.rows() != maze.cols()
            && limits.len() > 1
            && limits
                .iter()
                .all(|limit| *limit == limits[0] && !["length", "size"].contains(limit));
        let is_tight = |test: &&Piece| {
            looks_tight(test)
                && (is_far && is_upper(test) || at.row.min(at.col) == 0 && is_lower(test))
        };
        // `r > 0` is right where it guards `maze[r - 1]`.
        let guards_neighbour = |test: &&Piece| {
            source.guard_of(test.line).is_some_and(|guard| has!(guard.text, r"[+-]\s*1\s*\]"))
        };
        let tight =
            bounds.iter().copied().filter(is_tight).filter(|test| !guards_neighbour(test)).take(1);
        let charge = Charge { is_unsure: true, ..Charge::default() }.on(tight, SHUTS_OUT);
        let swapped = bounds.iter().copied().filter(|test| {
            is_upper(test) && (shares_limit || self.task.proven == Some(Mistake::RowsColsSwapped))
        });
        let charge = charge.on(swapped, "In this test of the bounds, hold the row against the number of rows, and the column against the number of columns.");
        let is_read =
            self.walk.steps.iter().any(|step| step.at == at && matches!(step.act, Act::Try(_)));
        let mut tests = Vec::from_iter(
            [source.wall_tests(), source.tests_of(source.marks)]
                .concat()
                .into_iter()
                .filter(is_asked),
        );
        tests.sort_by_key(|test| test.line != broken.line);
        let turns_down =
            "This test turns it down. Check each comparison, and the symbol for an open cell.";
        let own_guard = guard.filter(|guard| {
            tests.iter().chain(&bounds).all(|test| source.outline.holds(guard, test))
        });
        let charge = charge.on(own_guard, turns_down);
        let mut candidates = if is_read { [tests, bounds] } else { [bounds, tests] }.concat();
        candidates.sort_by_key(|test| !(guards_neighbour(test) && test.line == broken.line));
        let is_only = candidates.iter().all(|test| test.line == candidates[0].line);
        let part = if is_only {
            turns_down
        } else {
            "This is one of the tests that it must pass. Check each comparison, and the symbol for an open cell."
        };
        charge.on(candidates, part).because(&story)
    }

    pub(super) fn false_goal(&self, at: Cell) -> Charge {
        let goal = self.shown(self.task.maze.goal());
        let story =
            format!("The search takes {} for the goal, but the goal is {goal}.", self.shown(at));
        self.goal_lines("This test must hold at the goal alone: both the row and the column must be the goal's.").because(&story)
    }

    /// A cell that is not the goal, at which the search does what it should do there.
    pub(super) fn unseen_false_goal(&self) -> Option<Charge> {
        let (source, maze, branch) = (self.source, self.task.maze, self.source.goal_branch()?);
        let is_either = has!(branch.text, r"==[^&]*(\|\||\bor\b)[^&]*==");
        let is_taken = |step: &&Step| match step.act {
            Act::Leave => {
                source.return_on(step.line).is_some_and(|exit| {
                    source.is_at_goal(exit) && !has!(exit.text, r"(?i)^return\s*(false|0);?$")
                }) && branch.text.contains("==")
            }
            Act::Enter { .. } => {
                is_either && (step.at.row == maze.goal().row || step.at.col == maze.goal().col)
            }
            _ => false,
        };
        let mut steps = self.walk.steps.iter().filter(|step| {
            maze.is_open(step.at)
                && step.at != maze.goal()
                && !self.conduct.arrivals.iter().any(|(_, route)| route.contains(&step.at))
        });
        let is_sole_test = self.task.goals.len() == 1 && self.walk.goal_test.is_none();
        self.false_goal(steps.find(is_taken).filter(|_| is_sole_test)?.at).found()
    }

    /// The test for the goal, and what gives it the goal.
    pub(super) fn goal_lines(&self, part: &str) -> Charge {
        let Some(test) = self.source.goal_test() else { return Charge::default() };
        let whole = self.source.outline.at(test.line).filter(|piece| piece.kind == Kind::Test);
        let names = Vec::from_iter(whole.flat_map(|piece| words(piece.text)));
        let mut given = self.source.settings(&names);
        given.retain(|piece| {
            !super::input::reads_input(piece) && piece.changes() != Some(self.source.grid)
        });
        let is_passed = !test.text.contains('-') && given.is_empty();
        given.extend(self.source.first_calls().into_iter().filter(|_| is_passed));
        let says_where = "This line says where the goal is.";
        let first = given
            .first()
            .copied()
            .filter(|_| self.walk.goal_test.is_some() && !test.text.contains('-'));
        Charge::default()
            .on(first, says_where)
            .on([test], part)
            .on(given.into_iter().take(2), says_where)
    }
}
