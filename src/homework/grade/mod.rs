//! Grades a class, from the platform's download to its upload.

mod attempts;
mod folder;
mod gradebook;
mod journal;
mod ledger;
mod matching;
mod names;
mod outcome;
mod page;
mod roster;
mod rulings;
mod scheme;
mod sheet;
mod students;
mod table;
#[cfg(test)]
mod tests;
mod upload;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};

use folder::Folder;
pub(crate) use gradebook::Gradebook;
use journal::{Journal, fingerprint};
use ledger::Ledger;
pub(crate) use outcome::{Outcome, Status};
use roster::{Roster, Wanted};
use rulings::Rulings;
use scheme::Case;
pub(crate) use students::Student;

use super::{Assignment, Report, check, check_own_maze};
use crate::files::refuse_overwriting;
use crate::sandbox::{self, Containment, Submission, SubmittedFile};

/// The sheets and the page hold the whole class, so they are written no more often than this.
const SAVE_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub(crate) struct Options {
    pub(crate) submissions: PathBuf,
    pub(crate) output: PathBuf,
    pub(crate) roster: Option<PathBuf>,
    /// The roster's column to fill in.
    pub(crate) column: Option<String>,
    /// The file of the assignment's only maze, which may lie among the submissions.
    pub(crate) maze: Option<PathBuf>,
    /// Whether each program prints a maze of its own.
    pub(crate) own_maze: bool,
    /// Whether names of Canvas's form are Canvas's. The folder decides by default.
    pub(crate) canvas_names: Option<bool>,
    /// 0 is one for each processor.
    pub(crate) jobs: usize,
}

/// Draws a report's page for `explain/`, if a maze shows its failure.
pub(crate) type Explain = fn(&Report) -> Result<Option<Vec<u8>>>;

pub(crate) struct Class {
    assignment: Assignment,
    options: Options,
    cases: Vec<Case>,
    pub(crate) students: Vec<Student>,
    /// How the names were read.
    pub(crate) notes: Vec<String>,
    rulings: Rulings,
    roster: Option<Roster>,
    /// What is no submission, and what no program may read.
    ours: Vec<PathBuf>,
}

impl Class {
    /// Reads all that could be refused, before any work is done.
    pub(crate) fn read(assignment: Assignment, options: Options) -> Result<Self> {
        let Options { submissions, output, roster, maze, .. } = &options;
        ensure!(
            !same_file::is_same_file(submissions, output).unwrap_or(false),
            "{} holds the submissions; give the gradebook a folder of its own",
            output.display()
        );
        for input in roster.iter().chain(maze) {
            for name in [upload::SHEET, folder::GRADES, folder::CASES] {
                refuse_overwriting(input, &output.join(name))?;
            }
        }
        let mut ours = assignment.files();
        ours.extend([output].into_iter().chain(roster).chain(maze).cloned());
        let (students, notes) = students::read(submissions, &ours, options.canvas_names)?;
        let wanted = Wanted { column: options.column.as_deref(), title: &assignment.title };
        let roster =
            roster.as_ref().map(|path| Roster::open(path, wanted, &students)).transpose()?;
        let cases = Case::all_of(&assignment);
        let rulings = rulings::read(output, &students, &cases)?;
        Ok(Self { assignment, options, cases, students, notes, rulings, roster, ours })
    }

    /// Writes the gradebook as it goes, and takes up a run that did not finish.
    pub(crate) fn grade(&self, explain: Explain, on_graded: impl Fn()) -> Result<Gradebook<'_>> {
        let folder = Folder::open(&self.options.output)?;
        folder.remove_all_but(&self.students)?;
        let (journal, mut ledger) = (Journal::open(&folder.path)?, Ledger::open(&folder.path));
        let terms = journal::terms_of(&self.assignment, self.options.own_maze);
        let (mut book, mut waiting) = (Gradebook::new(self), Vec::new());
        for (index, student) in self.students.iter().enumerate() {
            let files = student.files().unwrap_or_default();
            let (rulings, files_print) = (&self.rulings.on[index], fingerprint("", &files));
            book.warnings.extend(ledger.enter(student, files_print, rulings, &self.cases));
            let fingerprint = fingerprint(&terms, &files);
            match journal.recall(&student.name, &fingerprint) {
                Some(outcome) => {
                    book.enter(index, outcome, &folder)?;
                    book.recalled += 1;
                    on_graded();
                }
                None => waiting.push((index, fingerprint)),
            }
        }
        let dropped =
            [upload::SHEET, upload::ZIP].map(|name| folder.remove_upload(name, &mut ledger));
        book.dropped_upload = self.roster.is_none() && dropped.contains(&true);
        ledger.save(&folder.path)?;
        book.save(&folder)?;

        let (containment, (sender, graded)) = (self.containment(), mpsc::channel());
        let jobs = self.options.jobs.min(self.students.len());
        let pool = ThreadPoolBuilder::new().num_threads(jobs).build()?;
        let grade_one = |sender: &mut mpsc::Sender<_>, (index, fingerprint): (usize, String)| {
            let student = &self.students[index];
            let graded =
                student.files().and_then(|files| self.examine(files, &containment, explain));
            let (outcome, page) =
                graded.unwrap_or_else(|error| (Outcome::not_graded(&format!("{error:#}")), None));
            folder.write_explanation(student, page)?;
            if outcome.status != Status::NotGraded {
                journal.add(&student.name, fingerprint, outcome.clone())?;
            }
            anyhow::Ok(sender.send((index, outcome))?)
        };
        thread::scope(|scope| {
            let work = || waiting.into_iter().par_bridge().try_for_each_with(sender, grade_one);
            let workers = scope.spawn(|| pool.install(work));
            keep_up(&mut book, &folder, graded, on_graded)?;
            workers.join().expect("a submission's panic is caught")
        })?;

        if let Some(roster) = &self.roster {
            let (upload, [sheet, zip]) = upload::fill_in(roster, &book)?;
            folder.write_upload(upload::SHEET, &sheet, &mut ledger)?;
            folder.write_upload(upload::ZIP, &zip, &mut ledger)?;
            ledger.save(&folder.path)?;
            book.upload = Some(upload);
        }
        book.save(&folder)?;
        if book.count(Status::NotGraded) == 0 {
            journal.remove()?;
        }
        Ok(book)
    }

    fn containment(&self) -> Containment {
        let entries = self.students.iter().flat_map(|student| &student.entries);
        let linked = entries.map(|entry| &entry.path).filter(|path| path.is_symlink());
        Containment::hiding(linked.chain(&self.ours).chain([&self.options.submissions]))
    }

    fn examine(
        &self,
        files: Vec<SubmittedFile>,
        containment: &Containment,
        explain: Explain,
    ) -> Result<(Outcome, Option<Vec<u8>>)> {
        let assignment = &self.assignment;
        let examine = || {
            let report =
                match sandbox::build(&Submission::Files(files), &assignment.recipe(), containment)?
                {
                    Ok(program) if self.options.own_maze => check_own_maze(assignment, &program)?,
                    Ok(program) => check(assignment, &program)?,
                    Err(failure) => Report::build_failed(assignment, &failure),
                };
            let given = assignment.cases.iter().filter(|_| !self.options.own_maze);
            let inputs =
                Vec::from_iter(given.map(|case| assignment.terms.input_for(case.question.maze())));
            // A picture that cannot be drawn costs nobody a grade.
            Ok((Outcome::of(&report, &inputs), explain(&report).unwrap_or_default()))
        };
        // Even a bug of ours that one submission sets off must not stop the rest.
        match panic::catch_unwind(AssertUnwindSafe(examine)) {
            Ok(examined) => examined,
            Err(_) => bail!("mazetrace failed on this submission; please report it"),
        }
    }
}

/// Enters outcomes as they come, and spends at most a fiftieth of the time on saving the class.
fn keep_up(
    book: &mut Gradebook,
    folder: &Folder,
    graded: Receiver<(usize, Outcome)>,
    on_graded: impl Fn(),
) -> Result<()> {
    let (mut next_save, mut is_saved) = (Instant::now(), true);
    loop {
        match graded.recv_timeout(SAVE_INTERVAL) {
            Ok((index, outcome)) => {
                book.enter(index, outcome, folder)?;
                is_saved = false;
                on_graded();
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        let now = Instant::now();
        if !is_saved && now >= next_save {
            book.save(folder)?;
            (next_save, is_saved) = (now + SAVE_INTERVAL.max(50 * now.elapsed()), true);
        }
    }
}
