//! Records a wrong program on a maze that it fails on, and asks which line is to blame.

use anyhow::Result;

use super::{Evidence, Lab};
use crate::homework::answer::{Answer, Reader};
use crate::homework::assignment::drawn;
use crate::homework::exam::Observation;
use crate::homework::judge::Question;
use crate::homework::route::Route;
use crate::homework::terms::{Require, Terms};
use crate::problem::maze::Cell;
use crate::record::{Blame, Printed, Recorder, Tape, Task, Wanted, Watch};
use crate::sandbox::Project;
use crate::trace::Mistake;

/// Every direction leads somewhere in it, it has a loop and a dead end, and it is not square.
const ROOMY: &str = "...# .#.. .... #.#. ..#.";
/// A larger maze is not recorded.
const MAX_CELLS: usize = 2_500;

pub(in crate::homework) struct Camera<'c> {
    project: &'c Project,
    terms: &'c Terms,
    recorder: Recorder,
    survey: Option<Watch>,
}

impl<'c> Camera<'c> {
    /// `None` if the program cannot be recorded.
    pub(in crate::homework) fn on(
        project: Option<&'c Project>,
        terms: &'c Terms,
    ) -> Result<Option<Self>> {
        let Some(project) = project else { return Ok(None) };
        let recorder = Recorder::brief(project)?.ok();
        Ok(recorder.map(|recorder| Self { project, terms, recorder, survey: None }))
    }

    pub(in crate::homework) fn tape(&self, input: &str) -> Result<Tape> {
        self.recorder.tape(input, self.terms.input.file.as_deref(), self.terms.limits)
    }

    fn watch(&self, question: &Question) -> Result<Watch> {
        Ok(self.tape(&self.terms.input_for(question.maze()))?.watch(question.maze()))
    }

    /// Records the program in a roomy maze, where all its habits show.
    pub(super) fn survey(&mut self, lab: &Lab, evidence: &[Evidence]) -> Result<()> {
        let roomy = lab.pose(drawn(ROOMY, lab.terms)).filter(|_| lab.takes_any_maze());
        let small = evidence.iter().filter(|each| each.cells() <= 100).map(|each| each.question);
        let roomiest = small.max_by_key(|question| question.shortest().map(<[Cell]>::len));
        self.survey = roomy.as_ref().or(roomiest).map(|it| self.watch(it)).transpose()?;
        Ok(())
    }

    /// `proven` is what an experiment has shown.
    pub(super) fn blame(
        &self,
        reader: &Reader,
        Evidence { question, seen, .. }: Evidence,
        proven: Option<Mistake>,
    ) -> Result<Blame> {
        if question.maze().walls().len() > MAX_CELLS {
            return Ok(Blame::default());
        }
        let watch = self.watch(question)?;
        // A copy that does not fail may have gone another way than the program.
        let fails = Observation::of(&watch.run, self.terms, reader, question).ruling.fails();
        let watch = if fails || watch.is_cut { watch } else { watch.without_search() };
        Ok(self.judge(&watch, question, seen, proven))
    }

    pub(in crate::homework) fn judge(
        &self,
        watch: &Watch,
        question: &Question,
        seen: &Observation,
        proven: Option<Mistake>,
    ) -> Blame {
        let (terms, maze) = (self.terms, question.maze());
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
        self.recorder.blame(self.project, &task, watch, self.survey.as_ref())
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
