//! Stage 3: finds the line at which a wrong program goes wrong. `docs/blame.md` says how.
//!
//! | Files | Job |
//! |---|---|
//! | `tape`, `referee` | Run the copy, and find the first rule of searching that it breaks |
//! | `outline`, `landmarks`, `ranges` | Say where the source does what |
//! | `rules/` | For each broken rule, name the lines that are in charge of it |
//! | `oddities/` | Find a line that disagrees with the rest of the source |
//!
//! A reason states only what the run or the source shows. What is merely likely is put as a thing
//! to check.

mod breach;
mod charge;
mod landmarks;
mod oddities;
mod outline;
mod ranges;
mod referee;
mod rules;
mod tape;

use super::{Act, Fidelity, Line, Recorder, Recording, Walk};
use crate::problem::Notation;
use crate::problem::maze::{Cell, Maze};
use crate::sandbox::Project;
use crate::trace::Mistake;
use charge::Charge;
use landmarks::Landmarks;
use outline::Outline;
use rules::Inquiry;
pub(crate) use tape::{Tape, Watch};

const MAX_FAULTS: usize = 3;
/// So much is shown of a search that goes on for ever.
const STEPS_AFTER_FAULT: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    One,
    Shortest,
    Every,
}

/// What the program's output was read as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Printed {
    /// Each in the order walked.
    Routes(Vec<Vec<Cell>>),
    /// The marked cells of each.
    Grids(Vec<Vec<Cell>>),
    Number(i64),
    Yes,
    NoRoute,
    /// A grid of another size than the maze.
    Misshapen,
    Other,
}

/// A maze that the program fails on.
pub(crate) struct Task<'a> {
    pub(crate) maze: &'a Maze,
    pub(crate) goals: &'a [Cell],
    pub(crate) notation: Notation,
    pub(crate) wanted: Wanted,
    /// How many cells a shortest route has, and how many routes there are if every one is wanted.
    pub(crate) shortest: Option<usize>,
    pub(crate) count: Option<u64>,
    pub(crate) printed: Printed,
    /// What other runs have shown, whatever the line.
    pub(crate) proven: Option<Mistake>,
}

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Fault {
    pub(crate) file: String,
    pub(crate) line: u16,
    pub(crate) reason: String,
    /// The text of that line.
    #[serde(skip)]
    pub(crate) code: String,
}

#[derive(Debug, Default)]
pub(crate) struct Blame {
    /// The likeliest first.
    pub(crate) faults: Vec<Fault>,
    /// The common mistake that this is, if any.
    pub(crate) mistake: Option<Mistake>,
    /// It shows what is wrong, and not only where to look.
    pub(crate) is_sure: bool,
    /// The mistakes that the program was seen not to make.
    pub(crate) ruled_out: Vec<Mistake>,
    /// The run, and the number of the step that goes wrong.
    pub(crate) recording: Option<(Recording, Option<u64>)>,
}

impl Recorder {
    /// `project` is the one that this recorder was made from. `survey` is a run in a roomy maze,
    /// where all the program's habits show.
    pub(crate) fn blame(
        &self,
        project: &Project,
        task: &Task,
        watch: &Watch,
        survey: Option<&Watch>,
    ) -> Blame {
        // A teacher's driver is the first source.
        let drivers = usize::from(project.driver().is_some());
        let outline = Outline::of(project.language, &self.sources, drivers);
        let (walk, roomy) = (watch.trusted(task), survey.and_then(|survey| survey.of_given_maze()));
        let source = Landmarks::of(&outline, roomy.or(watch.walk.as_ref()), project.language);
        let strangers = [Some(watch), survey].map(|run| run.is_some_and(Watch::has_other_maze));

        let crash = rules::crash(&source, &watch.run, &self.sources);
        let has_ended = watch.has_exited() && crash.is_none();
        let is_endless =
            watch.is_cut || crash.as_ref().map_or(watch.was_stopped(), Charge::is_empty);
        let inquiry = walk.map(|walk| Inquiry::new(task, walk, roomy, &source, has_ended));
        let seen = rules::misreading(&source, task, strangers)
            .or_else(|| inquiry.as_ref()?.charge(&watch.run))
            .or(crash.and_then(Charge::found));
        let charge = Charge::likeliest(seen, oddities::all(&source, task, is_endless));

        let mut ruled_out = ruled_out(&source, [watch.of_given_maze(), roomy], strangers);
        if let Some(inquiry) = inquiry.filter(|_| !charge.is_empty()) {
            let unlikely = [
                (!inquiry.may_omit()).then_some(Mistake::MissingDirection),
                (!is_endless).then_some(Mistake::ForgotMark),
            ];
            let is_other = |mistake: &Mistake| charge.mistake != Some(*mistake);
            ruled_out.extend(unlikely.into_iter().flatten().filter(is_other));
        }

        let faults =
            charge.reasons().filter_map(|(line, reason)| self.fault(line, reason, drivers));
        Blame {
            faults: faults.take(MAX_FAULTS).collect(),
            mistake: charge.mistake,
            is_sure: charge.is_sure(),
            ruled_out,
            recording: walk.map(|walk| self.recording(watch, walk, charge.step)),
        }
    }

    fn fault(&self, line: Line, reason: String, drivers: usize) -> Option<Fault> {
        let file = usize::from(line.file);
        let source = self.sources.get(file).filter(|_| file >= drivers)?;
        let code = source.text.lines().nth(usize::from(line.number).checked_sub(1)?)?;
        let file = source.name.to_string_lossy().into_owned();
        Some(Fault { file, line: line.number, reason, code: code.trim().to_owned() })
    }

    fn recording(
        &self,
        watch: &Watch,
        walk: &Walk,
        step: Option<usize>,
    ) -> (Recording, Option<u64>) {
        let (mut walk, is_endless) = (walk.clone(), walk.is_cut || !watch.has_exited());
        let end = step.map_or(usize::MAX, |step| step + STEPS_AFTER_FAULT);
        if is_endless && end < walk.steps.len() {
            walk.steps.truncate(end);
            walk.is_cut = true;
        }
        let events = |step| walk.steps[..=step].iter().filter(|step| step.act.is_event()).count();
        let step = step.map(|step| events(step) as u64);
        let recording = Recording {
            sources: self.sources.clone(),
            run: watch.run.clone(),
            fidelity: Fidelity::Same,
            walk,
            last_line: watch.last_line,
        };
        (recording, step)
    }
}

/// Programs with other faults may print just what these mistakes would.
fn ruled_out(source: &Landmarks, walks: [Option<&Walk>; 2], strangers: [bool; 2]) -> Vec<Mistake> {
    let walks = Vec::from_iter(walks.into_iter().flatten());
    let mut steps = walks.iter().flat_map(|walk| &walk.steps);
    let stays_inside = !walks.is_empty() && !steps.any(|it| matches!(it.act, Act::Stray { .. }));
    let may_use_input = source.search.is_some() && !source.reads().is_empty();
    let uses_input = (may_use_input || !walks.is_empty()) && !strangers.contains(&true);
    [(Mistake::NoBoundsCheck, stays_inside), (Mistake::IgnoresInput, uses_input)]
        .into_iter()
        .filter_map(|(mistake, is_ruled_out)| is_ruled_out.then_some(mistake))
        .collect()
}
