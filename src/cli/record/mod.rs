//! `mazetrace record`

mod messages;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::assignment::{AssignmentOptions, read_maze};
use super::conventions::Conventions;
use super::options::{MazeOptions, one_of};
use super::picture::{Destination, FileKind, PictureOptions};
use super::{Exit, console, operand};
use crate::files::{OutputFile, refuse_overwriting};
use crate::homework::Assignment;
use crate::narrate::Lang;
use crate::problem::maze::{EXAMPLE, Maze, read};
use crate::record::{self, Fidelity, Hints, Input, Recording, Refusal};
use crate::render::Searches;
use crate::sandbox::{Containment, Project, RunLimits, Submission, SubmittedFile, files_in};
use crate::search::Source;
use crate::text::counted;
use crate::trace::Ended;

const MAX_INPUT_BYTES: u64 = 16 << 20;
/// A lecturer's program may pause between its pictures, and prints more than homework does.
const LIMITS: RunLimits =
    RunLimits { time: Duration::from_secs(10), memory: 512 << 20, output: 16 << 20 };

/// Run your own C, C++, Java or Python program, and trace or draw its search
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazetrace record maze.c -o maze.gif                 A program with its maze written in it
  mazetrace record Main.java --input in.txt -o a.html A program that reads its input
  mazetrace record solve.py --maze maze.txt -o t.json Give it a maze as `check` would

Exit codes: 0 recorded, 2 bad usage, or the program does not build,
3 it cannot be recorded, or was stopped at --max-steps.")]
pub(super) struct Arguments {
    /// A .c, .cpp, .java or .py file, or a folder of them
    program: PathBuf,

    /// The program's standard input, as it stands; - passes on ours
    #[arg(long, value_name = "FILE", conflicts_with = "maze")]
    input: Option<PathBuf>,

    /// A maze to give it in the assignment's input format [default: the built-in 5x5 example]
    #[arg(long, value_name = "FILE")]
    maze: Option<PathBuf>,

    /// The assignment whose input format, drivers and limits to use
    #[arg(long, value_name = "DIR")]
    fixtures: Option<PathBuf>,

    /// The variable that holds the maze [default: found by watching]
    #[arg(long, value_name = "NAME")]
    grid: Option<String>,

    /// The variable that holds the marks [default: found by watching]
    #[arg(long, value_name = "NAME")]
    marks: Option<String>,

    /// The file to write: a trace, or a picture as for `render` [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Keep the first N steps, up to a million
    #[arg(long, value_name = "N", default_value_t = record::MAX_STEPS as u64)]
    max_steps: u64,

    /// The language of a picture's captions and labels
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<Lang>())]
    lang: Lang,

    /// A trace is always JSON
    #[arg(long, hide = true)]
    json: bool,

    #[command(flatten)]
    picture: PictureOptions,

    #[command(flatten)]
    maze_options: MazeOptions,

    #[command(flatten)]
    conventions: Conventions,
}

enum Output {
    Standard,
    Trace(OutputFile, PathBuf),
    Picture(Destination),
}

impl Output {
    fn open(path: Option<&Path>, inputs: &[&Path]) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self::Standard);
        };
        if FileKind::of(path).is_ok() {
            return Destination::file(path, inputs).map(Self::Picture);
        }
        inputs.iter().try_for_each(|input| refuse_overwriting(input, path))?;
        Ok(Self::Trace(OutputFile::create(path)?, path.to_owned()))
    }
}

pub(super) fn run(arguments: Arguments) -> Result<Exit> {
    let Arguments { program, input, maze, .. } = &arguments;
    arguments.maze_options.ensure_maze(maze.as_deref())?;
    let look = arguments.picture.clone().validated(arguments.lang)?;
    let files = files_of(program)?;
    let own = files.iter().filter(|file| file.is_source() || !program.is_dir()).map(|it| &it.path);
    let inputs = own.chain([program]).chain(input).chain(maze).map(PathBuf::as_path);
    let output = Output::open(arguments.output.as_deref(), &Vec::from_iter(inputs))?;

    let Some(recording) = arguments.record(files)? else { return Ok(Exit::Incomplete) };
    let mut trace = recording.trace()?;
    drop(recording);
    arguments.conventions.apply(&mut trace.setup, None);
    let has_halted = trace.setup.program.as_ref().is_some_and(|program| program.halt.is_some());
    let summary = trace.summary;
    let steps = counted(summary.tally.steps, "step");
    let source = Source::Stored(trace);
    match output {
        Output::Standard => drop(source.write_trace(&mut console::stdout(), u64::MAX)?),
        Output::Picture(picture) => drop(picture.draw(Searches::One(&source), &look)?),
        Output::Trace(mut file, path) => {
            let (name, routes) = (path.display(), counted(summary.tally.routes, "route"));
            let written = source.write_trace(&mut file, u64::MAX);
            written.with_context(|| format!("cannot write {name}"))?;
            file.finish()?;
            console::note(format_args!("wrote {name}: {steps}, {routes}"));
        }
    }
    if summary.ended != Ended::MaxSteps {
        return Ok(Exit::Done);
    }
    if !has_halted {
        let why = match summary.tally.steps < arguments.max_steps() as u64 {
            true => "the program's log was full, or it went far off the board",
            false => "that is the limit",
        };
        console::warning(format_args!(
            "the recording stopped after {steps}, so the output is incomplete: {why}; \
             a smaller maze takes fewer"
        ));
    }
    Ok(Exit::Incomplete)
}

impl Arguments {
    fn max_steps(&self) -> usize {
        match self.max_steps as usize {
            0 => record::MAX_STEPS,
            steps => steps.min(record::MAX_STEPS),
        }
    }

    /// The program's standard input, and the maze in it where that is known.
    fn stdin(&self, assignment: &Assignment) -> Result<(Vec<u8>, Option<Maze>)> {
        let maze = match (&self.input, &self.maze, &self.fixtures) {
            (Some(path), ..) => return Ok((read_input(path)?, None)),
            (None, None, Some(_)) => assignment.first_maze().clone(),
            (None, None, None) => {
                read::read("the example", EXAMPLE.as_bytes(), &read::Hints::default())?.maze
            }
            (None, Some(path), _) => read_maze(assignment, Some(path), &self.maze_options)?.maze,
        };
        Ok((assignment.terms.input_for(&maze).into_bytes(), Some(maze)))
    }

    /// Runs the program, and tells the user what came of it.
    fn record(&self, files: Vec<SubmittedFile>) -> Result<Option<Recording>> {
        let mut options = AssignmentOptions::default();
        options.fixtures.clone_from(&self.fixtures);
        let assignment = options.open_terms()?;
        let (stdin, maze) = self.stdin(&assignment)?;
        let input = Input {
            stdin: &stdin,
            file: assignment.terms.input.file.as_deref(),
            limits: if self.fixtures.is_some() { assignment.terms.limits } else { LIMITS },
            hints: Hints {
                maze: maze.as_ref(),
                grid: self.grid.as_deref(),
                marks: self.marks.as_deref(),
                max_steps: self.max_steps(),
            },
        };

        Containment::shortfall().into_iter().for_each(console::warning);
        let spinner = console::spinner("recording");
        let submission = Submission::Files(files);
        let containment = Containment::hiding(assignment.files());
        let outcome = match Project::read(&submission, &assignment.recipe(), &containment)? {
            Ok(project) => record::record(&project, input)?,
            Err(failure) => Err(Refusal::DoesNotBuild(failure.message)),
        };
        spinner.finish_and_clear();

        let chosen = maze.as_ref().filter(|_| self.maze.is_some());
        let untold_ends = chosen.and_then(|maze| messages::untold_ends(&assignment, maze));
        let name = self.program.display();
        let reason = match outcome {
            Ok(recording) if recording.fidelity == Fidelity::Differs => {
                messages::difference(&recording)
            }
            Ok(recording) => {
                messages::report(&recording);
                if chosen.is_some() && !recording.walk.is_given {
                    console::warning(untold_ends.as_deref().unwrap_or(messages::OTHER_MAZE));
                }
                return Ok(Some(recording));
            }
            Err(Refusal::DoesNotBuild(message)) => bail!("{name} does not build:\n{message}"),
            Err(Refusal::CannotWatch(reason)) => reason,
            Err(Refusal::NoSearch(seen, run)) => {
                let advice = self.input.is_none().then(|| messages::OWN_FORMAT.to_owned());
                let lines = match untold_ends {
                    Some(cause) => [Some(cause), messages::ending(&run), None],
                    None => [Some(seen), messages::ending(&run), advice],
                };
                Vec::from_iter(lines.into_iter().flatten()).join("\n")
            }
        };
        console::error(format_args!("cannot record {name}: {reason}"));
        Ok(None)
    }
}

/// All that is in a folder, or one source with the files beside it that it opens by name.
fn files_of(program: &Path) -> Result<Vec<SubmittedFile>> {
    let mut files = files_in(program)?;
    let ([source], true) = (&files[..], program.is_file()) else { return Ok(files) };
    let code = String::from_utf8_lossy(&source.read().unwrap_or_default()).into_owned();
    let beside = program.with_file_name(".").read_dir().into_iter().flatten().flatten();
    let beside = beside.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()));
    let beside = beside.map(|it| SubmittedFile { path: it.path(), name: it.file_name().into() });
    files.extend(beside.filter(|file| file.is_opened_by(&code)));
    Ok(files)
}

fn read_input(path: &Path) -> Result<Vec<u8>> {
    let name = operand::name(path);
    let file: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?),
    };
    let mut bytes = Vec::new();
    file.take(MAX_INPUT_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= MAX_INPUT_BYTES, "{name} is past the limit of 16 MiB");
    Ok(bytes)
}
