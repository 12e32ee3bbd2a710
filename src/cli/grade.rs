//! `mazetrace grade`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::BoolishValueParser;
use strum::VariantArray;

use super::assignment::AssignmentOptions;
use super::options::MazeOptions;
use super::{Exit, console, explain};
use crate::homework::grade::{Class, Gradebook, Options, Status};
use crate::sandbox::Containment;
use crate::text::counted;

/// Grade a class's homework
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazetrace grade class -o grades                       On the built-in assignment
  mazetrace grade class -o grades --fixtures week3      On your own
  mazetrace grade class -o grades --roster export.csv   Also fill in the platform's gradebook
  mazetrace grade class -o grades --maze maze.txt       Programs with that maze written in them

To decide a case yourself, put a line student,case,points,note in grades/rulings.csv.
After an interruption, the same command goes on from where it stopped.
Exit codes: 0 all graded, 2 some could not be graded, 3 some are undecided.")]
pub(super) struct Arguments {
    /// A folder with a file or a folder for each student, such as the download of Moodle, Canvas
    /// or Blackboard
    submissions: PathBuf,

    /// The folder for grades.csv, cases.csv, index.html, feedback/ and explain/
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// Moodle's grading worksheet or Canvas's gradebook export, to fill in as upload.csv, with
    /// feedback.zip beside it
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,

    /// The assignment's column in Canvas's export, by its title or number
    #[arg(long, value_name = "TITLE", requires = "roster")]
    column: Option<String>,

    /// Whether names such as kim_209_9009_main.py are Canvas's [default: as the folder suggests]
    #[arg(long, value_name = "yes|no", hide_possible_values = true)]
    #[arg(value_parser = BoolishValueParser::new())]
    canvas_names: Option<bool>,

    /// Grade on this maze only, for programs that have it written in them
    #[arg(long, value_name = "FILE")]
    maze: Option<PathBuf>,

    /// Take the maze from each output, where the programs print their own first
    #[arg(long, conflicts_with = "maze")]
    own_maze: bool,

    /// How many submissions to grade at once [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    assignment: AssignmentOptions,

    #[command(flatten)]
    maze_options: MazeOptions,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit> {
    let Arguments { submissions, output, roster, column, canvas_names, maze, own_maze, .. } =
        arguments;
    arguments.maze_options.ensure_maze(maze.as_deref())?;
    let assignment =
        arguments.assignment.open(maze.as_deref(), own_maze, &arguments.maze_options)?;
    let (folder, jobs) =
        (output.display().to_string(), arguments.jobs.map_or(0, NonZeroUsize::get));
    let options =
        Options { submissions, output, roster, column, maze, own_maze, canvas_names, jobs };
    let class = Class::read(assignment, options)?;
    class.notes.iter().for_each(console::note);
    if let Some(shortfall) = Containment::shortfall() {
        console::warning(shortfall);
    }
    let progress = console::progress_bar("Grading", class.students.len() as u64);
    progress.tick();
    let book = class.grade(explain::page, || progress.inc(1))?;
    drop(progress);

    if book.recalled > 0 {
        let kept = counted(book.recalled as u64, "result");
        console::note(format_args!("Kept {kept} from a run that did not finish."));
    }
    summarise(&book)?;
    book.warnings.iter().for_each(console::warning);
    if book.dropped_upload {
        console::note(
            "Removed upload.csv and feedback.zip, whose grades were old; --roster writes them \
             again.",
        );
    }
    let uploads = if book.upload.is_some() { "upload.csv, feedback.zip, " } else { "" };
    console::note(format_args!(
        "Wrote {uploads}grades.csv, cases.csv, index.html and feedback/ in {folder}."
    ));
    let not_graded = book.count(Status::NotGraded) as u64;
    ensure!(
        not_graded == 0,
        "could not grade {}; mend the cause, and run the same command again",
        counted(not_graded, "submission")
    );
    Ok(if book.count(Status::Undecided) > 0 { Exit::Incomplete } else { Exit::Done })
}

fn summarise(book: &Gradebook) -> Result<()> {
    let mut out = console::stdout();
    let counts = Status::VARIANTS.iter().map(|&status| (book.count(status), status.in_words()));
    let counts = counts.filter(|&(count, _)| count > 0);
    let counts = Vec::from_iter(counts.map(|(count, words)| format!("{count} {words}")));
    let size = counted(book.rows().count() as u64, "submission");
    writeln!(out, "{size}: {}", counts.join(", "))?;
    for (student, outcome) in book.rows().filter(|(_, outcome)| outcome.needs_a_look()) {
        writeln!(out, "  {}: {}: {}", student.name, outcome.status.in_words(), outcome.note)?;
    }
    for (student, _) in book.rows() {
        if let Some(choice) = student.choice_of_upload() {
            writeln!(out, "  {}: {choice}", student.name)?;
        }
    }
    if let Some(upload) = &book.upload {
        writeln!(out, "{}", upload.summary)?;
        upload.left_out.iter().try_for_each(|(name, why)| writeln!(out, "  {name}: {why}"))?;
    }
    Ok(out.flush()?)
}
