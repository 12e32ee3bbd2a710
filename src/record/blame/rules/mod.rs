//! For each rule that a run breaks, the lines that are in charge of it, in a teacher's words.

mod answer;
mod crash;
mod directions;
mod goal;
mod guards;
mod input;
mod marks;
mod number;
mod route;

use super::Task;
use super::breach::{Breach, Broken, Conduct};
use super::charge::Charge;
use super::landmarks::Landmarks;
use super::referee::judge;
use crate::problem::Place;
use crate::problem::maze::Cell;
use crate::record::{Act, Line, Walk};
use crate::sandbox::Run;
pub(super) use crash::crash;
pub(super) use input::misreading;

const GOES_THERE: &str = "This line goes there.";

/// All that is known of a failure.
pub(super) struct Inquiry<'a> {
    task: &'a Task<'a>,
    walk: &'a Walk,
    /// The same program in a roomy maze, where all its habits show.
    survey: Option<&'a Walk>,
    source: &'a Landmarks<'a>,
    /// It neither crashed nor was stopped.
    has_ended: bool,
    conduct: Conduct,
}

impl<'a> Inquiry<'a> {
    pub(super) fn new(
        task: &'a Task<'a>,
        walk: &'a Walk,
        survey: Option<&'a Walk>,
        source: &'a Landmarks<'a>,
        has_ended: bool,
    ) -> Self {
        let guards = |test: Line, call: Line| {
            walk.function.is_some()
                && test <= call
                && source.guard_of(call).is_some_and(|it| it.covers(test))
        };
        let conduct = judge(task, walk, has_ended, &guards);
        Self { task, walk, survey, source, has_ended, conduct }
    }

    pub(super) fn charge(&self, run: &Run) -> Option<Charge> {
        match &self.conduct.broken {
            Some(Broken { breach: Breach::Refuses { .. }, .. }) if self.longer_way().is_some() => {
                self.longer_way()
            }
            Some(broken) => self.breach(broken).found(),
            None if !self.has_ended => self.stray_crash(run),
            None if self.walk.is_cut => None,
            None => self.wrong_answer()?.found(),
        }
    }

    fn breach(&self, broken: &Broken) -> Charge {
        let charge = match &broken.breach {
            Breach::ReadsOutside | Breach::EntersOutside => self.off_the_board(broken),
            Breach::LacksCell => self.lacks_cell(broken),
            Breach::EntersWall => self.in_a_wall(broken),
            Breach::Refuses { was_there } => self
                .early_stop(broken)
                .or_else(|| self.spent_cell(broken).filter(|_| *was_there))
                .unwrap_or_else(|| self.refusal(broken)),
            Breach::FalseGoal => self.false_goal(broken.at),
            Breach::Circles(visit) => self.circle(broken, visit),
            Breach::Blocked { closed, left } => self.stale_mark(broken, *closed, *left),
            Breach::Jumps { from } => self.jump(broken, *from),
            Breach::Repeats { from, earlier } => self.repeat(broken, *from, *earlier),
            Breach::TestsElsewhere { tested, test } => self.tests_elsewhere(broken, *tested, *test),
            Breach::Overlooks(from) => {
                self.early_stop(broken).unwrap_or_else(|| self.oversight(broken, from))
            }
        };
        charge.at_step(Some(broken.step))
    }

    fn shown(&self, cell: Cell) -> Place {
        self.task.notation.shown(cell)
    }

    fn walks(&self) -> impl Iterator<Item = &Walk> {
        [self.walk].into_iter().chain(self.survey)
    }

    fn ever(&self, act: Act) -> bool {
        self.walk.steps.iter().any(|step| step.act == act)
    }
}
