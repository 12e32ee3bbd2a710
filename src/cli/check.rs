//! `mazetrace check`

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, ValueEnum};

use super::assignment::{AssignmentOptions, read_maze};
use super::operand::{self, Opened};
use super::options::{MazeOptions, one_of};
use super::picture::Destination;
use super::{Exit, console, explain};
use crate::homework::export::{gradescope, junit};
use crate::homework::{self, Assignment, Audience, Report, Standing};
use crate::narrate::Lang;
use crate::problem::maze::StatedMoves;
use crate::sandbox::{self, Containment, Submission};
use crate::trace::Trace;

/// Check one student's program or answer, and name its mistake
#[derive(clap::Args)]
#[command(group = ArgGroup::new("what").required(true).args(["submission", "command", "answer"]))]
#[command(after_help = "\
Examples:
  mazetrace check homework.c --explain why.gif   Run it on the built-in assignment
  mazetrace check Main.java --fixtures hw1       Run it on yours
  mazetrace check -- node solve.js               Any other language
  mazetrace check demo.py --maze maze.txt        A program with that maze written in it
  mazetrace check --answer output.txt --maze maze.txt

Exit codes: 0 passed, 1 wrong, 2 bad usage or input, 3 undecided.")]
pub(super) struct Arguments {
    /// A .c, .cpp, .java, .py or .rs file, or a student's folder
    submission: Option<PathBuf>,

    /// A command to run in place of a submission
    #[arg(last = true)]
    command: Vec<OsString>,

    /// Check this output or trace in place of a program; - is standard input
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,

    /// Check this maze only [default with --answer: the built-in 5x5 example]
    #[arg(long, value_name = "FILE")]
    maze: Option<PathBuf>,

    /// Take the maze from the output, where the program prints its own first
    #[arg(long, conflicts_with = "maze")]
    own_maze: bool,

    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,

    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,

    /// With --format gradescope: let students see their total, but nothing else of hidden cases
    #[arg(long)]
    show_total: bool,

    /// Draw the program's run beside a correct search: .gif, .png, .pdf or .html
    #[arg(long, value_name = "FILE")]
    explain: Option<PathBuf>,

    /// The language of that picture
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<Lang>())]
    lang: Lang,

    #[command(flatten)]
    assignment: AssignmentOptions,

    #[command(flatten)]
    maze_options: MazeOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Json,
    Junit,
    Gradescope,
}

impl Arguments {
    fn open_assignment(&self) -> Result<Assignment> {
        self.assignment.open(self.maze.as_deref(), self.own_maze, &self.maze_options)
    }
}

fn show(report: &Report, arguments: &Arguments) -> Result<String> {
    Ok(match if arguments.json { Format::Json } else { arguments.format } {
        Format::Text => report.feedback(Audience::Staff),
        Format::Json => serde_json::to_string_pretty(report)? + "\n",
        Format::Junit => junit::render(report)?,
        Format::Gradescope => gradescope::render(report, arguments.show_total)?,
    })
}

pub(super) fn run(arguments: Arguments) -> Result<Exit> {
    let Arguments { submission, answer, maze, .. } = &arguments;
    arguments.maze_options.ensure_maze(maze.as_deref())?;
    let inputs: Vec<&Path> =
        [submission, answer, maze].into_iter().flatten().map(PathBuf::as_path).collect();
    let picture =
        arguments.explain.as_ref().map(|path| Destination::file(path, &inputs)).transpose()?;
    let report = match answer {
        Some(path) => check_answer(path, &arguments)?,
        None => check_program(&arguments)?,
    };

    let shown = show(&report, &arguments)?;
    let mut out = console::stdout();
    // The verdict is the exit code, so it must outlive a reader that has gone away.
    match out.write_all(shown.as_bytes()).and_then(|()| out.flush()).map_err(Into::into) {
        Err(error) if !console::is_closed_pipe(&error) => return Err(error),
        _ => {}
    }
    if let Some((picture, path)) = picture.zip(arguments.explain.as_ref()) {
        explain::file(&report, arguments.lang, picture, path)?;
    }
    Ok(match report.standing() {
        Standing::Passed => Exit::Done,
        Standing::Wrong => Exit::Wrong,
        Standing::Undecided => Exit::Incomplete,
    })
}

fn check_program(arguments: &Arguments) -> Result<Report> {
    let assignment = arguments.open_assignment()?;
    let submission = match &arguments.submission {
        Some(path) => Submission::Path(path.clone()),
        None => Submission::Command(arguments.command.clone()),
    };
    Containment::shortfall().into_iter().for_each(console::warning);
    let containment = Containment::hiding(assignment.files());
    let spinner = console::spinner("checking");
    let report = match sandbox::build(&submission, &assignment.recipe(), &containment)? {
        Err(failure) => Ok(Report::build_failed(&assignment, &failure)),
        Ok(program) if arguments.own_maze => homework::check_own_maze(&assignment, &program),
        Ok(program) => homework::check_in_parallel(&assignment, &program),
    };
    spinner.finish_and_clear();
    report
}

fn check_answer(path: &Path, arguments: &Arguments) -> Result<Report> {
    ensure!(
        path != Path::new("-") || arguments.maze.as_deref() != Some(path),
        "only one of --answer and --maze can be standard input"
    );
    let output = match operand::open(path)? {
        Opened::Trace(trace) => return check_trace(path, &trace, arguments),
        Opened::Other(file) => file.bytes,
    };
    match (arguments.own_maze, &arguments.maze) {
        (true, _) => homework::check_output_with_maze(&arguments.open_assignment()?, &output),
        (false, maze) => {
            let assignment =
                arguments.assignment.open_on_maze(maze.as_deref(), &arguments.maze_options)?;
            homework::check_output(&assignment, &output)
        }
    }
}

fn check_trace(path: &Path, trace: &Trace, arguments: &Arguments) -> Result<Report> {
    let name = operand::name(path);
    let maze = (trace.setup.problem.maze()).with_context(|| {
        format!("{name} is the trace of a puzzle; hold it against the right one with `diff`")
    })?;
    let mut options = arguments.assignment.clone();
    if options.fixtures.is_none() {
        options.algorithm.get_or_insert(trace.setup.search.algorithm);
        options.moves.get_or_insert(StatedMoves { moves: maze.moves(), listed: None });
    }
    let assignment = options.open_terms()?;
    if let Some(given) = &arguments.maze {
        let reading = read_maze(&assignment, Some(given), &arguments.maze_options)?;
        ensure!(
            reading.maze.with_moves(maze.moves()) == *maze,
            "{name} is the trace of another maze than {}; leave out --maze to check it on its own",
            operand::name(given)
        );
    }
    homework::check_trace(&assignment.on_one_maze("trace".to_owned(), maze.clone()), trace)
}
