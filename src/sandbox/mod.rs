//! Builds and runs someone else's program, contained. `docs/containment.md` says how far.

mod archive;
mod command;
mod containment;
mod entry;
mod environment;
#[cfg(target_os = "linux")]
mod landlock;
mod language;
mod process;
mod project;
mod scratch;
mod sources;
#[cfg(target_os = "linux")]
mod spawn;
#[cfg(all(test, unix))]
mod tests;
mod toolchain;
#[cfg(unix)]
mod unix;
mod usage;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub(crate) use containment::Containment;
use containment::Reach;
pub(crate) use entry::count_programs;
pub(crate) use language::Language;
use process::Launch;
pub(crate) use project::{Project, Recipe};
use scratch::Scratch;
pub(crate) use sources::{Source, SubmittedFile, files_in, is_clutter};

#[derive(Clone, Debug)]
pub(crate) enum Submission {
    /// A source file, or a folder.
    Path(PathBuf),
    /// Files that a course platform may have renamed.
    Files(Vec<SubmittedFile>),
    /// A program and its arguments, as typed in the current folder.
    Command(Vec<OsString>),
}

/// Why there is no program to run, in words for its author.
#[derive(Clone, Debug)]
pub(crate) struct BuildFailure {
    pub(crate) message: String,
}

fn failure<T>(message: impl Into<String>) -> Result<T, BuildFailure> {
    Err(BuildFailure { message: message.into() })
}

/// The files in a run's folder that the caller has a hand in.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Files<'a> {
    /// The name under which the input is laid there too.
    pub(crate) input: Option<&'a str>,
    /// A file that the run writes, and how many of its bytes to read back. It can hold 64 MiB.
    pub(crate) side: Option<(&'a str, u64)>,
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
    /// `None` for a command.
    project: Option<Project>,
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
    if let Submission::Command(words) = submission {
        return command::prepare(words, containment).map(Ok);
    }
    Project::read(submission, recipe, containment)?.map_or_else(|no| Ok(Err(no)), |yes| yes.build())
}

impl Program {
    /// What it was built from, unless it is a command.
    pub(crate) fn project(&self) -> Option<&Project> {
        self.project.as_ref()
    }

    pub(crate) fn run(&self, stdin: &[u8], limits: RunLimits) -> Result<Run> {
        Ok(self.run_with(stdin, limits, Files::default())?.0)
    }

    /// Also gives the side file, however the run ended. It is empty if the run wrote none.
    pub(crate) fn run_with(
        &self,
        stdin: &[u8],
        limits: RunLimits,
        files: Files,
    ) -> Result<(Run, Vec<u8>)> {
        let first = self.run_once(stdin, limits, files)?;
        if !ran_out_of_input(&first.0) {
            return Ok(first);
        }
        // It may only be waiting at "Press Enter to exit".
        let with_enter = self.run_once(&[stdin, b"\n\n"].concat(), limits, files)?;
        Ok(if with_enter.0.ending == Ending::Exited(0) { with_enter } else { first })
    }

    fn run_once(&self, stdin: &[u8], limits: RunLimits, files: Files) -> Result<(Run, Vec<u8>)> {
        let folder = self.scratch.subfolder()?;
        self.furnish(folder.path(), files.input, stdin)
            .context("cannot lay a file in the program's folder")?;
        let mut run = process::run(&self.launch, folder.path(), &self.reach, stdin, limits)?;
        let errors = self.scratch.without_own_path(&run.stderr);
        ensure!(
            !(errors.contains("SemLock") && errors.contains("PermissionError")),
            "it uses multiprocessing, for which this system lets us make no private /dev/shm; \
             allow user namespaces, or run it yourself"
        );
        run.stderr = errors.into_bytes();
        let mut side = Vec::new();
        if let Some((name, most)) = files.side {
            let path = folder.path().join(name);
            // A link could lead to a file that the program may not read.
            if path.symlink_metadata().is_ok_and(|found| found.is_file()) {
                let _ = File::open(path).and_then(|file| file.take(most).read_to_end(&mut side));
            }
        }
        Ok((run, side))
    }

    fn furnish(&self, folder: &Path, input: Option<&str>, stdin: &[u8]) -> std::io::Result<()> {
        if let Some(path) = input.map(|name| folder.join(name)) {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, stdin)?;
        }
        let free_place =
            |path: &Path| Some(folder.join(path.file_name()?)).filter(|at| !at.exists());
        for (name, bytes) in self.project().iter().flat_map(|project| project.data.iter().rev()) {
            free_place(name).map(|place| fs::write(place, bytes)).transpose()?;
        }
        #[cfg(unix)]
        for target in &self.links {
            free_place(target)
                .map(|place| std::os::unix::fs::symlink(target, place))
                .transpose()?;
        }
        Ok(())
    }
}

fn ran_out_of_input(run: &Run) -> bool {
    let errors = String::from_utf8_lossy(&run.stderr);
    run.ending == Ending::Exited(1)
        && (errors.contains("EOFError") || errors.contains("No line found"))
}
