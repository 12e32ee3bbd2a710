//! Turns a command's operand and options into a source of events.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::options::{MazeOptions, SearchOptions};
use super::{Exit, console};
use crate::problem::maze::{self, read::Reading};
use crate::search::Source;
use crate::text::counted;
use crate::trace::{self, Algorithm, Ended, Setup, Summary, Trace};

/// How many bytes tell a trace from a maze.
const OPENING_BYTES: u64 = 1 << 16;

/// A step of a puzzle takes about this many times as long as a step in a maze.
const PUZZLE_STEP_COST: u64 = 5;

/// A maze or puzzle file, not yet understood.
pub(super) struct Operand {
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
}

pub(super) enum Opened {
    Trace(Box<Trace>),
    Other(Operand),
}

/// Reads a file, or standard input for `-`.
pub(super) fn open(path: &Path) -> Result<Opened> {
    if path == Path::new("-") {
        return read("standard input".to_owned(), io::stdin().lock(), 0);
    }
    let name = path.display().to_string();
    ensure!(!path.is_dir(), "{name} is a folder; name a file inside it");
    let file = File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => anyhow!("cannot read {name}: no such file; check the path"),
        kind => anyhow!("cannot read {name}: {kind}"),
    })?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    read(name, file, size)
}

/// `size` is 0 where it is not known beforehand.
fn read(name: String, mut input: impl Read, size: u64) -> Result<Opened> {
    let unreadable = || format!("cannot read {name}");
    let mut bytes = Vec::new();
    input.by_ref().take(OPENING_BYTES).read_to_end(&mut bytes).with_context(unreadable)?;
    if trace::looks_like_trace(&bytes) {
        ensure!(size <= trace::MAX_FILE_BYTES, "{name} is past the limit of 1 GiB for a trace");
        return Ok(Opened::Trace(Box::new(trace::read(&name, bytes.chain(input))?)));
    }
    let limit = maze::read::MAX_FILE_BYTES;
    if size <= limit {
        input.take(limit).read_to_end(&mut bytes).with_context(unreadable)?;
    }
    ensure!(size.max(bytes.len() as u64) <= limit, "{name} is past the limit of 64 MiB for a maze");
    Ok(Opened::Other(Operand { name, bytes }))
}

/// Reads a maze, the built-in one by default, and says how it was read.
pub(super) fn read_maze(
    operand: Option<&Operand>,
    options: &MazeOptions,
    algorithm: Algorithm,
) -> Result<Reading> {
    let (name, bytes) = match operand {
        Some(operand) => (operand.name.as_str(), operand.bytes.as_slice()),
        None => ("the built-in example", maze::EXAMPLE.as_bytes()),
    };
    let reading = maze::read::read(name, bytes, &options.hints(algorithm))?;
    console::note(&reading.note);
    reading.warnings.iter().for_each(console::warning);
    Ok(reading)
}

pub(super) struct Input {
    pub(super) source: Source,
    /// The `--wall` that another algorithm would need for this file.
    wall_from_hint: Option<String>,
}

impl Input {
    /// For a command that takes a maze or a trace.
    pub(super) fn load(
        path: Option<&Path>,
        options: &SearchOptions,
        default_max_steps: u64,
    ) -> Result<Self> {
        match path.map(open).transpose()? {
            Some(Opened::Trace(trace)) => {
                ensure!(
                    !options.any_given(),
                    "the input is a trace, and its search has already run; leave out the search \
                     options (such as -a, --order, --max-steps and --wall), or give the maze instead"
                );
                Ok(Self::stored(*trace))
            }
            Some(Opened::Other(operand)) => {
                Self::search(Some(&operand), options, default_max_steps)
            }
            None => Self::search(None, options, default_max_steps),
        }
    }

    /// For a command that runs a search, and so has no use for a trace.
    pub(super) fn load_problem(
        path: Option<&Path>,
        options: &SearchOptions,
        default_max_steps: u64,
    ) -> Result<Self> {
        match path.map(open).transpose()? {
            Some(Opened::Trace(_)) => {
                bail!("the input is a trace, not a maze; view it with `inspect` or `render`")
            }
            Some(Opened::Other(operand)) => {
                Self::search(Some(&operand), options, default_max_steps)
            }
            None => Self::search(None, options, default_max_steps),
        }
    }

    pub(super) fn stored(trace: Trace) -> Self {
        Self { source: Source::Stored(trace), wall_from_hint: None }
    }

    pub(super) fn search(
        operand: Option<&Operand>,
        options: &SearchOptions,
        default_max_steps: u64,
    ) -> Result<Self> {
        if let Some(puzzle) = options.puzzle.puzzle(operand)? {
            let limits = options.limits(default_max_steps / PUZZLE_STEP_COST);
            return Ok(Self {
                source: Source::Live(Setup::puzzle(puzzle), limits),
                wall_from_hint: None,
            });
        }
        let search = options.search();
        let Reading { maze, wall_from_hint, .. } =
            read_maze(operand, &options.maze, search.algorithm)?;
        let source = Source::Live(Setup::maze(maze, search), options.limits(default_max_steps));
        Ok(Self { source, wall_from_hint })
    }

    /// Says so if the search was cut short, and names the ways out.
    pub(super) fn conclude(&self, summary: Summary) -> Exit {
        if summary.ended != Ended::MaxSteps {
            return Exit::Done;
        }
        let steps = counted(summary.tally.steps, "step");
        let Source::Live(setup, _) = &self.source else {
            console::note(format_args!(
                "this trace is incomplete: its search stopped after {steps}"
            ));
            return Exit::Done;
        };
        let algorithm = setup.search.algorithm;
        let wall =
            self.wall_from_hint.as_ref().map_or(String::new(), |wall| format!(" --wall {wall}"));
        let mut ways = String::new();
        let mut offer = |flags: &str, effect: &str| ways += &format!("\n  {flags:<24}{effect}");
        if algorithm.finds_every_route() {
            offer("--max-routes 1", "stop at the first route");
        }
        if setup.problem.maze().is_some() && algorithm.restores() {
            offer(&format!("-a no-restore{wall}"), "enter each cell once");
            offer(&format!("-a bfs{wall}"), "find a shortest route");
        }
        offer("--max-steps N", "set another limit; 0 lifts it");
        console::warning(format_args!(
            "the search stopped after {steps}, so the output is incomplete. Ways out:{ways}"
        ));
        Exit::Incomplete
    }
}
