//! Records a wrong program on a maze that it fails on, and asks which line is to blame.

use std::time::Duration;

use anyhow::Result;

use super::{Evidence, Lab};
use crate::homework::answer::Answer;
use crate::homework::assignment::drawn;
use crate::homework::crash::Cause;
use crate::homework::exam::Observation;
use crate::homework::judge::Question;
use crate::homework::route::Route;
use crate::homework::terms::{Require, Terms};
use crate::problem::maze::Cell;
use crate::record::{Blame, Hints, Input, Printed, Recorder, Task, Wanted, Watch};
use crate::sandbox::{Project, RunLimits};
use crate::trace::Mistake;

/// Every direction leads somewhere in it, it has a loop and a dead end, and it is not square.
const ROOMY: &str = "...# .#.. .... #.#. ..#.";
/// A larger maze is not recorded.
const MAX_CELLS: usize = 2_500;
const MAX_STEPS: usize = 5_000;
/// For a program that runs for ever: its fault shows in its first steps.
const BRIEF: Duration = Duration::from_millis(500);

pub(super) struct Camera<'c> {
    project: &'c Project,
    recorder: Recorder,
    survey: Option<Watch>,
}

impl<'c> Camera<'c> {
    /// `None` if the program cannot be recorded.
    pub(super) fn on(lab: &Lab<'c>, evidence: &[Evidence]) -> Result<Option<Self>> {
        let Some(project) = lab.project else { return Ok(None) };
        let Ok(recorder) = Recorder::new(project)? else { return Ok(None) };
        let mut camera = Self { project, recorder, survey: None };
        let is_endless = evidence.iter().any(|each| each.seen.cause == Some(Cause::Endless));
        let roomy = lab.pose(drawn(ROOMY, lab.terms)).filter(|_| lab.takes_any_maze());
        let small = evidence.iter().filter(|each| each.cells() <= 100).map(|each| each.question);
        let roomiest = small.max_by_key(|question| question.shortest().map(<[Cell]>::len));
        if let Some(question) = roomy.as_ref().or(roomiest) {
            camera.survey = Some(camera.watch(lab.terms, question, is_endless)?);
        }
        Ok(Some(camera))
    }

    fn watch(&self, terms: &Terms, question: &Question, is_endless: bool) -> Result<Watch> {
        let time = if is_endless { terms.limits.time.min(BRIEF) } else { terms.limits.time };
        let maze = question.maze();
        self.recorder.watch(Input {
            stdin: terms.input_for(maze).as_bytes(),
            file: terms.input.file.as_deref(),
            limits: RunLimits { time, ..terms.limits },
            hints: Hints { maze: Some(maze), grid: None, marks: None, max_steps: MAX_STEPS },
        })
    }

    /// The first of these mazes that shows a line. `proven` is what an experiment has shown.
    pub(super) fn first_blame<'e>(
        &self,
        lab: &Lab,
        mazes: impl Iterator<Item = Evidence<'e>>,
        proven: Option<Mistake>,
    ) -> Result<Option<(Evidence<'e>, Blame)>> {
        for maze in mazes {
            if let Some(blame) = self.blame(lab, maze, proven)? {
                return Ok(Some((maze, blame)));
            }
        }
        Ok(None)
    }

    fn blame(
        &self,
        lab: &Lab,
        Evidence { question, seen, .. }: Evidence,
        proven: Option<Mistake>,
    ) -> Result<Option<Blame>> {
        let (terms, maze) = (lab.terms, question.maze());
        if maze.walls().len() > MAX_CELLS {
            return Ok(None);
        }
        let watch = self.watch(terms, question, seen.cause == Some(Cause::Endless))?;
        // A copy that does not fail may have gone another way than the program.
        if !Observation::of(&watch.run, terms, &lab.reader, question).ruling.fails() {
            return Ok(None);
        }
        let wanted = match terms.require {
            Require::All | Require::Count => Wanted::Every,
            Require::Exact if terms.search.style().finds_every_route() => Wanted::Every,
            Require::Exact if terms.search.style().keeps_distances => Wanted::Shortest,
            Require::Shortest | Require::Length => Wanted::Shortest,
            _ => Wanted::One,
        };
        let task = Task {
            maze,
            goals: &question.course().goals,
            notation: terms.notation,
            wanted,
            shortest: question.shortest().map(<[Cell]>::len),
            count: (wanted == Wanted::Every).then(|| question.count()).flatten(),
            printed: printed(&seen.answer),
            proven,
        };
        Ok(self.recorder.blame(self.project, &task, &watch, self.survey.as_ref()))
    }
}

fn printed(answer: &Answer) -> Printed {
    match answer {
        Answer::Routes(routes) => {
            let cells = routes.iter().map(|route| route.cells().to_vec()).collect();
            if matches!(routes[0], Route::Cells(_)) {
                Printed::Routes(cells)
            } else {
                Printed::Grids(cells)
            }
        }
        &Answer::Number(number) => Printed::Number(number),
        Answer::Yes => Printed::Yes,
        Answer::Misshapen => Printed::Misshapen,
        Answer::NoRoute | Answer::Empty => Printed::NoRoute,
        _ => Printed::Other,
    }
}
