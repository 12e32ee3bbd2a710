//! Stage 3: finds the line at which a wrong program goes wrong. `docs/blame.md` says how.
//!
//! `breach` finds the first rule that a recorded run breaks. `landmarks` says where the source does
//! what. One file for each family of faults puts the two together, in a teacher's words.

mod answer;
mod breach;
mod crash;
mod directions;
mod guards;
mod input;
mod landmarks;
mod marks;
mod outline;
mod route;

use anyhow::Result;

use super::interpret::interpret;
use super::log::{self, Log};
use super::{Fidelity, Input, Line, Recorder, Recording, Walk};
use crate::problem::maze::{Cell, Maze};
use crate::problem::{Notation, Place};
use crate::sandbox::{Ending, Files, Language, Project, Run};
use crate::trace::Mistake;
use breach::{Breach, Broken, Conduct};
use landmarks::Landmarks;
use outline::{Outline, Piece};

const MAX_FAULTS: usize = 3;
/// On a small maze, a fault shows long before this.
const MAX_LOG_BYTES: u64 = 96 << 10;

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

/// A run of the copy, and its search if one was seen.
pub(crate) struct Watch {
    pub(crate) run: Run,
    walk: Option<Walk>,
    last_line: Option<Line>,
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
    /// The run shows what is wrong, and not only where to look.
    pub(crate) is_sure: bool,
    /// The run, and the number of the step that goes wrong.
    pub(crate) recording: Option<(Recording, Option<u64>)>,
}

/// Lines, each with what is to be said of it.
#[derive(Default)]
struct Charge {
    lines: Vec<(Line, String)>,
    mistake: Option<Mistake>,
    /// An index into the walk's steps.
    step: Option<usize>,
    is_unsure: bool,
}

impl Charge {
    fn of(mistake: Mistake) -> Self {
        Self { mistake: Some(mistake), ..Self::default() }
    }

    /// `part` says what these lines have to do with the fault. A line is named once.
    fn add(mut self, lines: impl IntoIterator<Item = Line>, part: &str) -> Self {
        for line in lines {
            if self.lines.iter().all(|&(known, _)| known != line) {
                self.lines.push((line, part.to_owned()));
            }
        }
        self
    }

    fn on<'p>(self, pieces: impl IntoIterator<Item = &'p Piece<'p>>, part: &str) -> Self {
        self.add(pieces.into_iter().map(|piece| piece.line), part)
    }

    /// What happened in the run goes before what is said of the first line.
    fn because(mut self, story: &str) -> Self {
        if let Some((_, part)) = self.lines.first_mut() {
            *part = format!("{story} {part}");
        }
        self
    }

    fn found(self) -> Option<Self> {
        (!self.lines.is_empty()).then_some(self)
    }
}

/// All that is known of a failure.
struct Inquiry<'a> {
    task: &'a Task<'a>,
    walk: &'a Walk,
    /// The same program in a roomy maze, where all its habits show.
    survey: Option<&'a Walk>,
    source: &'a Landmarks<'a>,
    conduct: &'a Conduct,
}

impl Inquiry<'_> {
    fn shown(&self, cell: Cell) -> Place {
        self.task.notation.shown(cell)
    }

    fn walks(&self) -> impl Iterator<Item = &Walk> {
        [self.walk].into_iter().chain(self.survey)
    }

    fn charge(&self, broken: &Broken) -> Charge {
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
            Breach::Overlooks { from, has_looked } => {
                self.early_stop(broken).unwrap_or_else(|| self.oversight(broken, from, *has_looked))
            }
        };
        Charge { step: charge.step.or(Some(broken.step)), ..charge }
    }
}

impl Recorder {
    /// Runs only the copy. It is for the caller to see that it fails as the program does.
    pub(crate) fn watch(&self, input: Input) -> Result<Watch> {
        let files = Files { input: input.file, side: Some((log::FILE_NAME, MAX_LOG_BYTES)) };
        let (run, bytes) = self.copy.run_with(input.stdin, input.limits, files)?;
        let is_cut = bytes.len() as u64 == MAX_LOG_BYTES
            && bytes.iter().rev().take(64).any(|&byte| byte != 0);
        let log = Log { sites: self.sites.clone(), bytes };
        let last_line = log.facts().last().map(|fact| fact.line).filter(|_| !is_cut);
        let walk = interpret(log, input.hints).ok().filter(|_| self.spared.is_empty());
        Ok(Watch {
            run,
            walk: walk.map(|walk| Walk { is_cut: walk.is_cut || is_cut, ..walk }),
            last_line,
        })
    }

    /// `None` where the run shows nothing. `project` is the one that this recorder was made from.
    pub(crate) fn blame(
        &self,
        project: &Project,
        task: &Task,
        watch: &Watch,
        survey: Option<&Watch>,
    ) -> Option<Blame> {
        // A teacher's driver is the first source.
        let drivers = usize::from(project.driver().is_some());
        let outline = Outline::of(project.language, &self.sources, drivers);
        let survey = survey.and_then(|survey| survey.walk.as_ref());
        let source = Landmarks::of(
            &outline,
            survey.filter(|survey| survey.is_given).or(watch.walk.as_ref()),
            project.language != Language::Cpp,
        );
        let has_ended = matches!(watch.run.ending, Ending::Exited(_))
            && crash::line(&watch.run, &self.sources).is_none();
        // The rules are not for a search that goes from the goal to the start.
        let walk = watch
            .walk
            .as_ref()
            .filter(|walk| walk.is_given && walk.maze.start() == task.maze.start());
        let conduct = walk.map(|walk| breach::judge(task, walk, has_ended)).unwrap_or_default();
        let inquiry = walk.map(|walk| Inquiry {
            task,
            walk,
            survey: survey.filter(|it| it.is_given),
            source: &source,
            conduct: &conduct,
        });

        let others =
            [watch.walk.as_ref(), survey].map(|walk| walk.is_some_and(|walk| !walk.is_given));
        // One such run alone may have been misunderstood.
        let is_misread = others == [true; 2] || others.contains(&true) && task.proven.is_some();
        let doubts_cells = others.contains(&true)
            || conduct.broken.as_ref().is_some_and(|broken| {
                matches!(broken.breach, Breach::Refuses { .. } | Breach::EntersWall)
            });
        let from_run = || match (&inquiry, &conduct.broken) {
            (Some(inquiry), Some(broken)) => inquiry.charge(broken).found(),
            (Some(inquiry), None) if !has_ended => inquiry.stray_crash(&watch.run),
            (Some(inquiry), None) => inquiry.wrong_answer().filter(|_| !inquiry.walk.is_cut),
            (None, _) => guards::shut_start(&source, task).filter(|_| has_ended),
        };
        let charge = input::misreading(&source, task, is_misread, doubts_cells)
            .or_else(from_run)
            .or_else(|| crash::charge(&source, watch, &self.sources))?;
        let charge = guards::swapped_indices(&source, charge);

        let fault = |(line, reason): (Line, String)| {
            let source = self
                .sources
                .get(usize::from(line.file))
                .filter(|_| usize::from(line.file) >= drivers)?;
            let code = source
                .text
                .lines()
                .nth(usize::from(line.number).checked_sub(1)?)?
                .trim()
                .to_owned();
            Some(Fault {
                file: source.name.to_string_lossy().into_owned(),
                line: line.number,
                reason,
                code,
            })
        };
        let faults = Vec::from_iter(charge.lines.into_iter().filter_map(fault).take(MAX_FAULTS));
        let recording = walk.map(|walk| {
            let events =
                |step| walk.steps[..=step].iter().filter(|step| step.act.is_event()).count() as u64;
            let (sources, run, walk) = (self.sources.clone(), watch.run.clone(), walk.clone());
            let recording = Recording {
                sources,
                run,
                fidelity: Fidelity::Same,
                walk,
                last_line: watch.last_line,
            };
            (recording, charge.step.map(events))
        });
        (!faults.is_empty()).then_some(Blame {
            faults,
            mistake: charge.mistake,
            is_sure: !charge.is_unsure,
            recording,
        })
    }
}
