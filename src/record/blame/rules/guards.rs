//! Faults in the tests that guard a cell: of the bounds, and for a wall.

use super::{GOES_THERE, Inquiry};
use crate::problem::maze::Direction;
use crate::record::blame::breach::{Breach, Broken};
use crate::record::blame::charge::Charge;
use crate::record::blame::outline::{Kind, Piece, words};
use crate::record::blame::ranges::{Axis, Bound};
use crate::record::{Act, Line};
use crate::sandbox::{Ending, Run};
use crate::trace::Mistake;

/// Lines that are no further apart than this belong to one test.
const NEAR: u16 = 2;

impl Inquiry<'_> {
    pub(super) fn off_the_board(&self, broken: &Broken) -> Charge {
        let (at, source) = (broken.at, self.source);
        let is_column = (0..self.task.maze.rows() as i32).contains(&at.row);
        let (axis, is_upper, side) = match (is_column, at.row < 0, at.col < 0) {
            (false, true, _) => (Axis::Row, false, "above the first row"),
            (false, false, _) => (Axis::Row, true, "below the last row"),
            (true, _, true) => (Axis::Column, false, "left of the first column"),
            (true, _, false) => (Axis::Column, true, "right of the last column"),
        };
        if !self.task.maze.cells().any(|cell| Direction::between(cell, at).is_some()) {
            let story = "The search uses a cell that is far off the board.";
            let part = "Check where this line gets its row and its column from.";
            let cause = self.strange_offsets().unwrap_or_else(Charge::lead);
            return cause.add([broken.line], part).because(story);
        }
        let is_read = matches!(broken.breach, Breach::ReadsOutside);
        let deed = if is_read { "crashes as it reads" } else { "goes on to" };
        let story = format!("The search {deed} {}, which is {side}.", self.shown(at));
        if let Some(charge) = self.strange_offsets() {
            return charge.because(story);
        }

        let mut strays = self.walk.steps.iter().filter(|it| matches!(it.act, Act::Stray { .. }));
        let read = strays.find(|step| step.at == at).map(|step| step.line);
        let read = read.or(source.wall_tests().first().map(|test| test.line));
        let (charge, bounds) = (Charge::of(Mistake::NoBoundsCheck).because(story), source.bounds());
        if let Some(late) = read.and_then(|read| self.late_bound(&bounds, read)) {
            let part = "This line uses the cell before its bounds are tested. Test them first.";
            return charge.add(read, part).on([late], "This test of the bounds comes too late.");
        }
        let is_in_charge = |bound: &&Bound| {
            bound.is_upper() == is_upper && bound.axis.is_none_or(|own| own == axis)
        };
        // The array has the cell, if its own size let the search go there.
        let asks_size = |bound: &Bound| words(&bound.cut.name).any(|word| word == source.grid);
        if !is_read && bounds.iter().filter(is_in_charge).any(asks_size) {
            let part =
                "So its maze is larger than the one it was given. Check how it is read here.";
            return charge.named(None).on_first(source.reads(), part);
        }
        let own = bounds.iter().filter(is_in_charge).map(|bound| bound.test);
        let lines = || bounds.iter().map(|bound| bound.test.line.number);
        let are_together = lines().max() <= lines().min().map(|first| first + NEAR);
        let others = bounds.iter().map(|bound| bound.test).filter(|_| are_together);
        charge
            .on(own.take(2), "This test of the bounds does not keep it out.")
            .on_first(others, "The tests of the bounds here do not keep it out.")
            .add(read, "This line reads the cell, and no test of the bounds has kept it out.")
            .add([broken.line], GOES_THERE)
    }

    /// The first test of the bounds, if they all come just after the line that reads the cell.
    fn late_bound<'o>(&self, bounds: &[Bound<'o>], read: Line) -> Option<&'o Piece<'o>> {
        let read = self.source.outline.at(read).find(|piece| {
            matches!(piece.kind, Kind::Test | Kind::Assignment { .. })
                && piece.without_sizes().contains('[')
        })?;
        let is_late = |bound: &Bound| {
            read.number < bound.test.number && bound.test.line.number.abs_diff(read.line.number) < 8
        };
        bounds.first().map(|bound| bound.test).filter(|_| bounds.iter().all(is_late))
    }

    /// C does not say where it crashed, but its last read may have been off the board.
    pub(super) fn stray_crash(&self, run: &Run) -> Option<Charge> {
        let recent = self.walk.steps.iter().enumerate().rev().take(3);
        let (step, last) = recent
            .filter(|(_, step)| !self.task.maze.contains(step.at))
            .find(|(_, step)| matches!(step.act, Act::Stray { .. }))?;
        let broken = Broken { breach: Breach::ReadsOutside, step, at: last.at, line: last.line };
        (matches!(run.ending, Ending::Signal(_)) && !self.walk.is_cut).then(|| self.breach(&broken))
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
        Charge::lead()
            .on_first(made, "This line makes an array that is used there. Check both its sizes.")
            .add([broken.line], "This line uses the cell. Check that the row is the first index.")
            .because(story)
    }

    pub(super) fn in_a_wall(&self, broken: &Broken) -> Charge {
        let (at, source) = (self.shown(broken.at), self.source);
        let (mut walls, test) = (source.wall_tests(), self.test_of(broken));
        if let (Some(goal), Some(&wall)) = (source.goal_test(), walls.first())
            && self.task.goals.contains(&broken.at)
            && goal.number < wall.number
            && test != Some(wall.line)
        {
            return Charge::default()
                .on([goal], "This line tests for the goal before anything has tested for a wall.")
                .on([wall], "This test for a wall comes too late. Put it first.")
                .because(format!("The search ends a route at {at}, although it is a wall."));
        }
        let story = format!("The search goes into {at}, which is a wall.");
        if let Some(charge) = self.marks_too_early(broken.step) {
            return charge.because(story);
        }
        let guard = source.guard_of(broken.line);
        walls.sort_by_key(|wall| {
            (Some(wall.line) != test, guard.is_none_or(|it| !it.covers(wall.line)))
        });
        let others =
            [source.tests_of(source.marks), source.bounds().iter().map(|it| it.test).collect()];
        let others = guard.into_iter().chain(others.concat()).filter(|_| walls.is_empty());
        Charge::default()
            .on(others.take(2), "No test for a wall stands with this one.")
            .on_first(walls, "This test lets it in. Check the cell and the symbol that it reads.")
            .add([broken.line], GOES_THERE)
            .on(source.reads().last().copied(), "Check that the walls read here are kept.")
            .because(story)
    }

    /// The line that last read the cell which the breach is about.
    fn test_of(&self, broken: &Broken) -> Option<Line> {
        self.walk.steps[..=broken.step].iter().rev().find_map(|step| match step.act {
            Act::Try(attempt) if step.at == broken.at => Some(attempt.test),
            _ => None,
        })
    }

    /// A call that marks its cell, and only then tests it.
    pub(super) fn marks_too_early(&self, index: usize) -> Option<Charge> {
        let (steps, source) = (&self.walk.steps, self.source);
        let mark = steps[..=index].iter().rposition(|step| matches!(step.act, Act::Mark(_)))?;
        let (mark, next) = (steps[mark], steps[mark + 1..].iter().find(|it| it.act.is_event())?);
        let guard = source.guard_of(source.return_on(next.line)?.line)?;
        let turns_back = next.act == Act::Leave && next.at == mark.at;
        let part = "This line marks the cell before it has been tested. Test first, and then mark.";
        (turns_back && !source.is_goal_branch(guard) && mark.line < guard.line).then(|| {
            Charge::default().add([mark.line], part).on([guard], "This test comes after the mark.")
        })
    }

    pub(super) fn refusal(&self, broken: &Broken) -> Charge {
        let (source, at) = (self.source, broken.at);
        let guard = source.return_on(broken.line).and_then(|exit| source.guard_of(exit.line));
        if guard.is_some_and(|it| source.is_goal_branch(it)) && !self.task.goals.contains(&at) {
            return self.false_goal(at);
        }
        let cells = [source.wall_tests(), source.tests_of(source.marks)].concat();
        let bounds = Vec::from_iter(source.bounds().iter().map(|bound| bound.test));
        // A cell that fails a test of the bounds is not read.
        let read = self.test_of(broken);
        let mut tests = if read.is_some() { [cells, bounds] } else { [bounds, cells] }.concat();
        tests.retain(|test| {
            guard.is_none_or(|it| source.outline.holds(it, test) || !source.is_in_search(test))
        });
        tests.sort_by_key(|test| (Some(test.line) != read, test.line != broken.line));
        let part = match tests.iter().all(|test| test.line == tests[0].line) {
            true => "This test turns it down. Check each comparison and each symbol.",
            false => {
                "This is one of the tests that it must pass. Check each comparison and symbol."
            }
        };
        let call_guards = source.recursions().into_iter().filter_map(|it| source.guard_of(it.line));
        let at = self.shown(at);
        Charge::lead()
            .on(tests, part)
            .on(guard, "This test turns it down.")
            .on_first(call_guards, "Check which cell this test asks about.")
            .because(format!("The search does not go to {at}, which is open and not on the route."))
    }
}
