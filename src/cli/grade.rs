//! `mazetrace grade`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use strum::VariantArray;

use super::assignment::AssignmentOptions;
use super::{Exit, console};
use crate::homework::grade::{Class, Gradebook, Status};
use crate::sandbox::Containment;
use crate::text::{counted, printable};

/// Grade a class's homework
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazetrace grade submissions -o grades                    On the built-in assignment
  mazetrace grade submissions -o grades --fixtures week3   On your own

After an interruption, the same command goes on from where it stopped.
Exit codes: 0 all graded, 2 some could not be graded, 3 some are undecided.")]
pub(super) struct Arguments {
    /// A folder with a file or a folder for each student, such as Moodle's or Canvas's download
    submissions: PathBuf,

    /// The folder for grades.csv, index.html and feedback/
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// How many submissions to grade at once [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    assignment: AssignmentOptions,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit> {
    let assignment = arguments.assignment.open()?;
    let class = Class::read(&assignment, &arguments.submissions, &arguments.output)?;
    if let Some(shortfall) = Containment::shortfall() {
        console::warning(shortfall);
    }
    let size = class.students.len();
    let progress = console::progress_bar("Grading", size as u64);
    progress.tick();
    let jobs = arguments.jobs.map_or(0, |jobs| jobs.get().min(size));
    let book = class.grade(jobs, || progress.inc(1))?;
    drop(progress);

    if book.recalled > 0 {
        let kept = counted(book.recalled as u64, "result");
        console::note(format_args!("Kept {kept} from a run that did not finish."));
    }
    summarise(&book)?;
    let folder = arguments.output.display();
    console::note(format_args!("Wrote grades.csv, index.html and feedback/ in {folder}."));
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
        let (status, note) = (outcome.status.in_words(), printable(&outcome.note));
        writeln!(out, "  {}: {status}: {note}", student.name)?;
    }
    Ok(out.flush()?)
}
