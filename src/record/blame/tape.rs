//! A brief run of a program's copy, and the search that it shows.

use anyhow::Result;

use super::Task;
use crate::problem::maze::Maze;
use crate::record::interpret::interpret;
use crate::record::log::{self, Log, What};
use crate::record::{Hints, Line, Recorder, Refusal, Walk};
use crate::sandbox::{Ending, Files, Project, Run, RunLimits};

/// On a small maze a fault shows long before this, and an endless search is soon stopped.
const MAX_LOG_BYTES: u64 = 256 << 10;
const MAX_STEPS: usize = 5_000;

pub(crate) struct Tape {
    pub(crate) run: Run,
    log: Log,
    /// Some lines could not be watched.
    has_gaps: bool,
}

pub(crate) struct Watch {
    pub(crate) run: Run,
    /// The copy was stopped because its log was full.
    pub(crate) is_cut: bool,
    pub(super) walk: Option<Walk>,
    pub(super) last_line: Option<Line>,
}

impl Recorder {
    pub(crate) fn brief(project: &Project) -> Result<Result<Self, Refusal>> {
        Self::new(project, MAX_LOG_BYTES)
    }

    /// Runs only the copy. It is for the caller to see that it fails as the program does.
    pub(crate) fn tape(&self, stdin: &str, file: Option<&str>, limits: RunLimits) -> Result<Tape> {
        let files = Files { input: file, side: Some((log::FILE_NAME, MAX_LOG_BYTES)) };
        let (run, bytes) = self.copy.run_with(stdin.as_bytes(), limits, files)?;
        let log = Log { sites: self.sites.clone(), bytes };
        Ok(Tape { run, log, has_gaps: !self.spared.is_empty() })
    }
}

impl Tape {
    pub(crate) fn watch(self, maze: &Maze) -> Watch {
        let last = self.log.facts().last().map(|fact| (matches!(fact.what, What::Full), fact.line));
        let is_cut = last.is_some_and(|(is_full, _)| is_full);
        let hints = Hints { maze: Some(maze), grid: None, marks: None, max_steps: MAX_STEPS };
        let walk = interpret(self.log, hints).ok().filter(|_| !self.has_gaps);
        let last_line = last.map(|(_, line)| line).filter(|_| !is_cut);
        Watch { run: self.run, is_cut, walk, last_line }
    }
}

impl Watch {
    pub(super) fn has_exited(&self) -> bool {
        matches!(self.run.ending, Ending::Exited(_)) && !self.is_cut
    }

    pub(super) fn was_stopped(&self) -> bool {
        matches!(self.run.ending, Ending::Timeout | Ending::OutputLimit)
    }

    /// Leaves only the source to go by.
    pub(crate) fn without_search(self) -> Self {
        Self { walk: None, ..self }
    }

    pub(super) fn of_given_maze(&self) -> Option<&Walk> {
        self.walk.as_ref().filter(|walk| walk.is_given)
    }

    pub(super) fn has_other_maze(&self) -> bool {
        self.walk.as_ref().is_some_and(|walk| !walk.is_given)
    }

    /// The rules are not for a search from the goal to the start, nor for a stack or a queue that
    /// was not understood.
    pub(super) fn trusted(&self, task: &Task) -> Option<&Walk> {
        let is_understood = |walk: &&Walk| walk.function.is_some() || walk.doubts.is_empty();
        let walk = self.of_given_maze().filter(is_understood);
        walk.filter(|walk| walk.maze.start() == task.maze.start())
    }
}
