//! Turns someone's own maze program into the steps of its search. `docs/record.md` says how.
//!
//! `capture` rewrites a copy of the program so that it logs plain facts, and `interpret` turns that
//! log into a maze and steps. A recording counts only if the copy printed what the program does.

mod blame;
mod capture;
mod fidelity;
mod interpret;
mod log;
mod site;
mod step;
mod trace;
mod walk;

use std::collections::BTreeSet;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use crate::sandbox::{Ending, Files, Program, Project, Run, RunLimits, Source};
pub(crate) use blame::{Blame, Fault, Printed, Tape, Task, Wanted, Watch};
pub(crate) use fidelity::Fidelity;
pub(crate) use interpret::Hints;
use log::{Log, What};
pub(crate) use site::Line;
use site::Site;
pub(crate) use step::Act;
use step::{Step, Tester, Try};
pub(crate) use walk::{Marking, Walk};

pub(crate) const MAX_STEPS: usize = 1_000_000;
pub(crate) const DIFFERS: &str =
    "its rewritten copy does not print what the program prints, so a picture could be wrong";
const MAX_SOURCE_BYTES: usize = 1 << 20;
const MAX_SOURCE_LINES: usize = 60_000;
/// How often a copy that does not build is tried again without the lines that its compiler names.
const REPAIRS: usize = 2;
/// The copy is slower, and may take this much longer than a program that ended in time.
const EXTRA_TIME: Duration = Duration::from_secs(30);

/// One run of a program, step by step.
#[derive(Clone, Debug)]
pub(crate) struct Recording {
    /// As they were written. A [`Line`]'s `file` is an index into them.
    pub(crate) sources: Vec<Source>,
    /// The run of the program itself.
    pub(crate) run: Run,
    pub(crate) fidelity: Fidelity,
    pub(crate) walk: Walk,
    /// The last line that the copy reported, if it crashed or was stopped.
    pub(crate) last_line: Option<Line>,
}

/// Why there is no recording.
#[derive(Clone, Debug)]
pub(crate) enum Refusal {
    /// The program itself does not build. This is its compiler's message.
    DoesNotBuild(String),
    /// A language, a size or a construct that cannot be rewritten.
    CannotWatch(String),
    /// What was seen instead of a search of a maze, and how the program's run ended.
    NoSearch(String, Run),
}

/// What a run is given.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Input<'a> {
    pub(crate) stdin: &'a [u8],
    /// The name under which the input is also laid in the program's folder.
    pub(crate) file: Option<&'a str>,
    pub(crate) limits: RunLimits,
    pub(crate) hints: Hints<'a>,
}

/// A program's rewritten copy, built once for any number of runs.
pub(crate) struct Recorder {
    sources: Vec<Source>,
    copy: Program,
    sites: Vec<Site>,
    /// Lines that had to be left as they were.
    spared: BTreeSet<Line>,
}

/// Builds a program and its copy side by side, and records one run.
pub(crate) fn record(project: &Project, input: Input) -> Result<Result<Recording, Refusal>> {
    let (program, recorder) =
        side_by_side(|| project.build(), || Recorder::new(project, log::MAX_BYTES));
    match (program?, recorder?) {
        (Err(failure), _) => Ok(Err(Refusal::DoesNotBuild(failure.message))),
        (_, Err(refusal)) => Ok(Err(refusal)),
        (Ok(program), Ok(recorder)) => recorder.run(&program, input),
    }
}

fn side_by_side<A: Send, B>(
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    thread::scope(|scope| {
        let (first, second) = (scope.spawn(first), second());
        (first.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), second)
    })
}

impl Recorder {
    /// The outer error is ours, such as a missing compiler. The copy stops when its log is full.
    fn new(project: &Project, log_bytes: u64) -> Result<Result<Self, Refusal>> {
        let cannot = |reason: String| Ok(Err(Refusal::CannotWatch(reason)));
        let sources = Vec::from_iter(capture::sources(project).cloned());
        let is_long = |source: &Source| source.text.lines().count() > MAX_SOURCE_LINES;
        if sources.iter().map(|source| source.text.len()).sum::<usize>() > MAX_SOURCE_BYTES
            || sources.iter().any(is_long)
        {
            return cannot("its source is past the limit of 1 MiB and 60,000 lines".to_owned());
        }
        let (mut spared, mut repairs) = (BTreeSet::new(), 0);
        loop {
            let Some(capture::Watched { project: copy, sites, .. }) =
                capture::watch(project, &spared, log_bytes)
            else {
                return cannot(format!(
                    "it is written in {}, and only C, C++, Java and Python can be recorded",
                    project.language.title()
                ));
            };
            let message = match copy.build()? {
                Ok(copy) => return Ok(Ok(Self { sources, copy, sites, spared })),
                Err(failure) => failure.message,
            };
            let known = spared.len();
            spared.extend(capture::lines_named(&message, &sources));
            repairs += 1;
            if repairs > REPAIRS || spared.len() == known {
                let error = message.lines().find(|line| line.contains("error")).unwrap_or(&message);
                return cannot(format!("its rewritten copy does not build ({})", error.trim()));
            }
        }
    }

    fn blind_spot(&self) -> Option<String> {
        let lines =
            Vec::from_iter(self.spared.iter().map(|line| line.number.to_string())).join(", ");
        (!lines.is_empty()).then(|| format!("What happens on line {lines} could not be watched."))
    }

    /// `program` is the one that this recorder was made from.
    pub(crate) fn run(
        &self,
        program: &Program,
        input: Input,
    ) -> Result<Result<Recording, Refusal>> {
        let files = Files { input: input.file, side: None };
        let original = || Ok(program.run_with(input.stdin, input.limits, files)?.0);
        let copy = |has_extra_time: bool| {
            let time = input.limits.time.saturating_add(EXTRA_TIME * has_extra_time.into());
            let limits = RunLimits { time, ..input.limits };
            let (run, bytes) = self.copy.run_with(
                input.stdin,
                limits,
                Files { side: Some((log::FILE_NAME, log::MAX_BYTES)), ..files },
            )?;
            let log = Log { sites: self.sites.clone(), bytes };
            let last = log
                .facts()
                .filter(|fact| !matches!(fact.what, What::Return { is_thrown: true }))
                .last()
                .map(|fact| (matches!(fact.what, What::Full), fact.line));
            let was_stopped = last.is_some_and(|(is_full, _)| is_full);
            Ok(fidelity::Copy {
                run,
                log,
                was_stopped,
                last_line: last.map(|(_, line)| line).filter(|_| !was_stopped),
            })
        };
        let (run, copy, fidelity) = fidelity::compare(original, copy, &self.sources)?;
        let last_line = copy.last_line.filter(|_| copy.run.ending != Ending::Exited(0));
        let mut walk = match interpret::interpret(copy.log, input.hints) {
            Ok(walk) => walk,
            Err(_) if fidelity == Fidelity::Differs => {
                return Ok(Err(Refusal::CannotWatch(DIFFERS.to_owned())));
            }
            Err(seen) => {
                return Ok(Err(Refusal::NoSearch(
                    [seen].into_iter().chain(self.blind_spot()).collect::<Vec<_>>().join("\n"),
                    run,
                )));
            }
        };
        walk.is_cut |= copy.run.ending == Ending::Timeout && run.ending != Ending::Timeout;
        walk.doubts.extend(self.blind_spot());
        Ok(Ok(Recording { sources: self.sources.clone(), run, fidelity, walk, last_line }))
    }
}
