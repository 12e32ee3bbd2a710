//! Faults in knowing the goal.

use super::Inquiry;
use crate::problem::maze::Cell;
use crate::record::blame::charge::Charge;
use crate::record::blame::outline::{Kind, has, words};
use crate::record::{Act, Step};

impl Inquiry<'_> {
    pub(super) fn false_goal(&self, at: Cell) -> Charge {
        let (at, maze) = (self.shown(at), self.task.maze);
        let story = match self.task.goals {
            [goal] if *goal == maze.goal() && self.walk.goal_test.is_some() => {
                format!("The search takes {at} for the goal, which is {}.", self.shown(*goal))
            }
            _ => format!("The search stops at {at}, which is no goal."),
        };
        self.goal_lines("This test holds there. Check both the row and the column.").because(story)
    }

    /// A cell that is not the goal, at which the search returns as it should do there.
    pub(super) fn unseen_false_goal(&self) -> Option<Charge> {
        let (source, maze) = (self.source, self.task.maze);
        let claims_success = |step: &Step| {
            source.return_on(step.line).is_some_and(|exit| {
                source.is_at_goal(exit) && !has!(exit.text, r"(?i)^return\s*(false|0);?$")
            })
        };
        let is_on_a_route = |at| self.conduct.arrivals.iter().any(|(_, route)| route.contains(at));
        let step = self.walk.steps.iter().find(|step| {
            step.act == Act::Leave
                && maze.is_open(step.at)
                && !self.task.goals.contains(&step.at)
                && !is_on_a_route(&step.at)
                && claims_success(step)
        })?;
        let is_comparison = source.goal_branch()?.text.contains("==");
        (is_comparison && self.walk.goal_test.is_none()).then(|| self.false_goal(step.at))
    }

    /// It stands on the goal, and its test for the goal fails or is skipped.
    pub(super) fn missed_goal(&self) -> Option<Charge> {
        let (source, goal) = (self.source, self.task.maze.goal());
        let (test, shown) = (source.goal_test()?, self.shown(goal));
        let story = format!("The search comes to the goal {shown}, and does not notice.");
        let leaves = |step: &&Step| step.act == Act::Leave && step.at == goal;
        let exit = self.walk.steps.iter().find(leaves).and_then(|it| source.return_on(it.line));
        if let Some(exit) = exit.filter(|exit| exit.line < test.line && source.is_in_search(test)) {
            let part = "This line returns before the test for the goal has run.";
            let charge = Charge::default().on([exit], part).on([test], "This test comes too late.");
            return Some(charge.because(story));
        }
        let is_missed = match self.walk.goal_test {
            Some(_) => !self.ever(Act::Found),
            None => self.conduct.passes_goal || self.goes_on_from(goal),
        };
        is_missed.then(|| self.goal_lines("Check that this test holds there.").because(story))
    }

    fn goes_on_from(&self, goal: Cell) -> bool {
        let is_call = |step: &&Step| matches!(step.act, Act::Enter { .. } | Act::Leave);
        let calls = Vec::from_iter(self.walk.steps.iter().filter(is_call));
        calls
            .windows(2)
            .any(|pair| pair[0].at == goal && pair.iter().all(|it| it.act != Act::Leave))
    }

    /// The test for the goal, and what gives it the goal.
    fn goal_lines(&self, part: &str) -> Charge {
        let source = self.source;
        let Some(test) = source.goal_test() else { return Charge::default() };
        let whole = source.outline.at(test.line).filter(|piece| piece.kind == Kind::Test);
        let mut given = source.settings(&Vec::from_iter(whole.flat_map(|it| words(it.text))));
        given.retain(|piece| !piece.reads_input() && piece.changes() != Some(source.grid));
        if given.is_empty() && !test.text.contains('-') {
            given = source.first_calls();
        }
        Charge::default().on([test], part).on(given, "This line gives that test its values.")
    }
}
