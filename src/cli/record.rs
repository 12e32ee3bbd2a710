//! `mazetrace record`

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
use crate::narrate::Lang;
use crate::problem::maze::{EXAMPLE, read};
use crate::record::{self, Act, Fidelity, Hints, Input, Line, Marking, Recording, Refusal};
use crate::render::Searches;
use crate::sandbox::{Containment, Ending, Project, Run, RunLimits, Submission};
use crate::search::Source;
use crate::text::counted;
use crate::trace::{Ended, Halt};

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
    let Arguments { program, input, maze, fixtures, grid, marks, maze_options, .. } = &arguments;
    ensure!(
        maze.is_some() || *maze_options == MazeOptions::default(),
        "--wall, --start and --goal say how to read --maze FILE; give that too"
    );
    let look = arguments.picture.clone().validated(arguments.lang)?;
    let sources = crate::sandbox::files_in(program)?;
    let sources = sources.iter().filter(|file| file.is_source()).map(|file| &file.path);
    let inputs =
        Vec::from_iter(sources.chain([program]).chain(input).chain(maze).map(PathBuf::as_path));
    let output = Output::open(arguments.output.as_deref(), &inputs)?;

    let mut options = AssignmentOptions::default();
    options.fixtures.clone_from(fixtures);
    let assignment = options.open_terms()?;
    let given = match (maze, fixtures) {
        _ if input.is_some() => None,
        (None, Some(_)) => Some(assignment.first_maze().clone()),
        (None, None) => {
            Some(read::read("the example", EXAMPLE.as_bytes(), &read::Hints::default())?.maze)
        }
        (Some(path), _) => Some(read_maze(&assignment, Some(path), maze_options)?.maze),
    };
    let stdin = match (input, &given) {
        (Some(path), _) => read_input(path)?,
        (None, maze) => {
            maze.iter().flat_map(|maze| assignment.terms.input_for(maze).into_bytes()).collect()
        }
    };
    let max_steps = Some(arguments.max_steps as usize)
        .filter(|steps| (1..record::MAX_STEPS).contains(steps))
        .unwrap_or(record::MAX_STEPS);
    let hints =
        Hints { maze: given.as_ref(), grid: grid.as_deref(), marks: marks.as_deref(), max_steps };
    let limits = if fixtures.is_some() { assignment.terms.limits } else { LIMITS };
    let run = Input { stdin: &stdin, file: assignment.terms.input.file.as_deref(), limits, hints };

    Containment::shortfall().into_iter().for_each(console::warning);
    let spinner = console::spinner("recording");
    let submission = Submission::Path(program.clone());
    let recording = match Project::read(
        &submission,
        &assignment.recipe(),
        &Containment::hiding(assignment.files()),
    )? {
        Ok(project) => record::record(&project, run)?,
        Err(failure) => Err(Refusal::DoesNotBuild(failure.message)),
    };
    spinner.finish_and_clear();
    let name = program.display();
    let recording = match recording {
        Ok(recording) if recording.fidelity != Fidelity::Differs => recording,
        Ok(recording) => return refuse(program, &difference(&recording)),
        Err(Refusal::DoesNotBuild(message)) => bail!("{name} does not build:\n{message}"),
        Err(Refusal::CannotWatch(reason)) => return refuse(program, &reason),
        Err(Refusal::NoSearch(seen, run)) => {
            return refuse(program, &(seen + &advice(&run, input.is_some())));
        }
    };
    tell(&recording, maze.is_some());

    let mut trace = recording.trace()?;
    let has_halted = trace.setup.program.as_ref().is_some_and(|program| program.halt.is_some());
    drop(recording);
    arguments.conventions.apply(&mut trace.setup, None);
    let summary = trace.summary;
    let steps = counted(summary.tally.steps, "step");
    let source = Source::Stored(trace);
    match output {
        Output::Standard => drop(source.write_trace(&mut console::stdout(), u64::MAX)?),
        Output::Picture(picture) => drop(picture.draw(Searches::One(&source), &look)?),
        Output::Trace(mut file, path) => {
            source
                .write_trace(&mut file, u64::MAX)
                .with_context(|| format!("cannot write {}", path.display()))?;
            file.finish()?;
            console::note(format_args!(
                "wrote {}: {steps}, {}",
                path.display(),
                counted(summary.tally.routes, "route")
            ));
        }
    }
    if summary.ended != Ended::MaxSteps {
        return Ok(Exit::Done);
    } else if has_halted {
        return Ok(Exit::Incomplete);
    }
    let why = match summary.tally.steps < max_steps as u64 {
        true => "the program's log was full, or it went far off the board",
        false => "that is the limit",
    };
    console::warning(format_args!(
        "the recording stopped after {steps}, so the output is incomplete: {why}; a smaller maze takes fewer"
    ));
    Ok(Exit::Incomplete)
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

fn refuse(program: &Path, reason: &str) -> Result<Exit> {
    console::error(format_args!("cannot record {}: {reason}", program.display()));
    Ok(Exit::Incomplete)
}

fn place(recording: &Recording, line: Line) -> String {
    match &recording.sources[..] {
        [_] => format!("line {}", line.number),
        sources => {
            format!("line {} of {}", line.number, sources[usize::from(line.file)].name.display())
        }
    }
}

fn difference(recording: &Recording) -> String {
    let stray = recording.walk.steps.iter().find(|step| matches!(step.act, Act::Stray { .. }));
    let cause = stray.map_or(
        "It may depend on its own text or timing, or on memory that it never set.".to_owned(),
        |step| {
            format!(
                "On {} it reads {}, which is off the board, and so acts on whatever lies there.",
                place(recording, step.line),
                step.at
            )
        },
    );
    format!("{}.\n{cause}", record::DIFFERS)
}

fn last_error(run: &Run) -> Option<String> {
    let errors = String::from_utf8_lossy(&run.stderr);
    let names_it = |line: &&str| ["Error", "Exception"].iter().any(|word| line.contains(word));
    let line =
        errors.lines().rfind(names_it).or(errors.lines().rfind(|line| !line.trim().is_empty()))?;
    Some(line.trim().chars().take(200).collect())
}

fn advice(run: &Run, has_input: bool) -> String {
    let ending = match (run.ending, last_error(run)) {
        (Ending::Exited(0), _) => String::new(),
        (Ending::Timeout, _) => "\nIt ran out of time.".to_owned(),
        (Ending::OutputLimit, _) => "\nIt printed too much, and was stopped.".to_owned(),
        (_, Some(error)) => format!("\nIt ended with: {error}"),
        (Ending::Signal(signal), None) => format!("\nIt crashed with signal {signal}."),
        (Ending::Exited(code), None) => format!("\nIt exited with code {code}."),
    };
    let input =
        "\nIf it reads its maze in a form of its own, put that in a file and add --input FILE.";
    ending + if has_input { "" } else { input }
}

/// Says what was taken for the grid and the marks, how the run ended, and what may be wrong.
fn tell(recording: &Recording, has_maze: bool) {
    let walk = &recording.walk;
    let marks = match &walk.marking {
        Marking::InGrid => format!("the marks are in `{}` too", walk.grid),
        Marking::In(name) => format!("the marks are in `{name}`"),
        Marking::ByValue(name) => format!("the marks are the route `{name}`, passed by value"),
        Marking::None => "there are no marks".to_owned(),
    };
    let (rows, cols) = (walk.maze.rows(), walk.maze.cols());
    console::note(format_args!(
        "the grid is `{}` ({rows}x{cols}), and {marks}; --grid and --marks overrule that",
        walk.grid
    ));
    if has_maze && !walk.is_given {
        console::warning(
            "the maze that it searches is not that of --maze: it has its own, or reads another format",
        );
    }
    if recording.fidelity == Fidelity::Varies {
        console::note("what the program prints varies from run to run; this is one of its runs");
    }
    walk.doubts.iter().for_each(console::warning);
    let Some(halt) = recording.halt() else { return };
    let how = match halt {
        Halt::StackOverflow => "crashes: its recursion is too deep, and overflows the stack",
        Halt::BadIndex => "crashes on an index that is out of range",
        Halt::BadAddress => "crashes with a segmentation fault",
        Halt::OutOfMemory => "runs out of memory",
        Halt::Timeout => "does not end within the time limit (a timeout)",
        Halt::OutputLimit => "prints more than the limit, and is stopped",
        Halt::Error => "crashes",
    };
    let at = recording
        .last_line
        .map(|line| format!(", last seen on {}", place(recording, line)))
        .unwrap_or_default();
    let error = last_error(&recording.run).map(|error| format!("\n  {error}")).unwrap_or_default();
    console::warning(format_args!("the program {how}{at}; the trace goes up to there{error}"));
}
