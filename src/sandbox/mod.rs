//! Builds and runs someone else's program, contained. `docs/containment.md` says how far.

mod archive;
mod command;
mod containment;
mod environment;
#[cfg(target_os = "linux")]
mod landlock;
mod language;
mod process;
mod scratch;
mod sources;
#[cfg(all(test, unix))]
mod tests;
mod toolchain;
#[cfg(unix)]
mod unix;
mod usage;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

pub(crate) use containment::Containment;
use containment::Reach;
use process::Launch;
use scratch::Scratch;
pub(crate) use sources::{SubmittedFile, files_in, is_clutter};

#[derive(Clone, Debug)]
pub(crate) enum Submission {
    /// A source file, or a folder.
    Path(PathBuf),
    /// Files that a course platform may have renamed.
    Files(Vec<SubmittedFile>),
    /// A program and its arguments, as typed in the current folder.
    Command(Vec<OsString>),
}

/// How to make a program of a submission.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recipe {
    /// Words that mark the main file's name, where several files could start a program.
    pub(crate) favoured: &'static [&'static str],
}

/// Why there is no program to run, in words for its author.
#[derive(Clone, Debug)]
pub(crate) struct BuildFailure {
    pub(crate) message: String,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RunLimits {
    /// Time spent waiting for a busy processor is not counted.
    pub(crate) time: Duration,
    /// In bytes.
    pub(crate) memory: u64,
    /// In bytes, on standard output.
    pub(crate) output: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) stdout: Vec<u8>,
    /// The start and the end of it, if it is long.
    pub(crate) stderr: Vec<u8>,
    pub(crate) ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited(i32),
    /// Also a program that was stopped for its memory, which `stderr` then says.
    Signal(i32),
    Timeout,
    OutputLimit,
}

/// A built program. It can run on several threads at once.
pub(crate) struct Program {
    scratch: Scratch,
    launch: Launch,
    reach: Reach,
    /// Files that each run finds a copy of in its folder.
    data: Vec<(PathBuf, Vec<u8>)>,
    /// Files and folders that each run finds a link to in its folder.
    #[cfg_attr(not(unix), allow(dead_code))]
    links: Vec<PathBuf>,
}

/// The outer error is ours, such as a missing compiler. The inner one is the submission's.
pub(crate) fn build(
    submission: &Submission,
    recipe: &Recipe,
    containment: &Containment,
) -> Result<Result<Program, BuildFailure>> {
    match submission {
        Submission::Path(path) => language::build(&files_in(path)?, recipe, containment),
        Submission::Files(files) => language::build(files, recipe, containment),
        Submission::Command(words) => command::prepare(words, containment).map(Ok),
    }
}

impl Program {
    pub(crate) fn run(&self, stdin: &[u8], limits: RunLimits) -> Result<Run> {
        let run = self.run_once(stdin, limits)?;
        if !ran_out_of_input(&run) {
            return Ok(run);
        }
        // It may only be waiting at "Press Enter to exit".
        let with_enter = self.run_once(&[stdin, b"\n\n"].concat(), limits)?;
        Ok(if with_enter.ending == Ending::Exited(0) { with_enter } else { run })
    }

    fn run_once(&self, stdin: &[u8], limits: RunLimits) -> Result<Run> {
        let folder = self.scratch.subfolder()?;
        let inside = |path: &Path| folder.path().join(path.file_name().unwrap_or_default());
        for (name, bytes) in &self.data {
            fs::write(inside(name), bytes).context("cannot copy a data file for the program")?;
        }
        #[cfg(unix)]
        for target in &self.links {
            std::os::unix::fs::symlink(target, inside(target))
                .with_context(|| format!("cannot link to {}", target.display()))?;
        }
        let mut run = process::run(&self.launch, folder.path(), &self.reach, stdin, limits)?;
        run.stderr = self.scratch.without_own_path(&run.stderr).into_bytes();
        Ok(run)
    }
}

fn ran_out_of_input(run: &Run) -> bool {
    let errors = String::from_utf8_lossy(&run.stderr);
    run.ending == Ending::Exited(1)
        && (errors.contains("EOFError") || errors.contains("No line found"))
}
