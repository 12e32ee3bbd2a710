//! Grades a class.

mod gradebook;
mod journal;
mod outcome;
mod page;
mod roster;
mod sheet;

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, bail, ensure};
use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};

pub(crate) use gradebook::Gradebook;
use journal::{Journal, fingerprint};
pub(crate) use outcome::{Outcome, Status};
pub(crate) use roster::Student;

use super::{Assignment, Report, check};
use crate::sandbox::{self, Containment, Submission, SubmittedFile};

pub(crate) struct Class<'a> {
    assignment: &'a Assignment,
    pub(crate) students: Vec<Student>,
    submissions: PathBuf,
    output: PathBuf,
}

impl<'a> Class<'a> {
    pub(crate) fn read(
        assignment: &'a Assignment,
        submissions: &Path,
        output: &Path,
    ) -> Result<Self> {
        ensure!(
            !same_file::is_same_file(submissions, output).unwrap_or(false),
            "{} holds the submissions; give the gradebook a folder of its own",
            output.display()
        );
        let ours = [assignment.files(), vec![output.to_owned()]].concat();
        let students = roster::read(submissions, &ours)?;
        Ok(Self { assignment, students, submissions: submissions.into(), output: output.into() })
    }

    /// Writes the gradebook as it goes, and takes up a run that did not finish. `jobs` of 0 is one
    /// for each processor.
    pub(crate) fn grade(&self, jobs: usize, on_graded: impl Fn() + Sync) -> Result<Gradebook<'_>> {
        let mut book = Gradebook::create(&self.output, self.assignment, &self.students)?;
        let journal = Journal::open(&self.output)?;
        let terms = journal::terms_of(self.assignment);
        if !journal.is_empty() {
            for (index, student) in self.students.iter().enumerate() {
                let files = student.files().unwrap_or_default();
                if let Some(outcome) = journal.recall(&student.name, &fingerprint(&terms, &files)) {
                    book.enter(index, outcome)?;
                    book.recalled += 1;
                    on_graded();
                }
            }
        }
        book.save()?;

        let waiting = Vec::from_iter((0..self.students.len()).filter(|&at| !book.is_graded(at)));
        let (book, containment) = (Mutex::new(book), self.containment());
        let grade_one = |index: usize| {
            let student = &self.students[index];
            let graded = student.files().and_then(|files| {
                Ok((fingerprint(&terms, &files), self.outcome_of(files, &containment)?))
            });
            let outcome = match graded {
                Ok((fingerprint, outcome)) => {
                    journal.add(&student.name, fingerprint, outcome.clone())?;
                    outcome
                }
                Err(error) => Outcome::not_graded(&format!("{error:#}")),
            };
            on_graded();
            let mut book = book.lock().expect("no thread panics while it writes");
            book.enter(index, outcome)?;
            book.save()
        };
        let pool = ThreadPoolBuilder::new().num_threads(jobs).build()?;
        pool.install(|| waiting.into_iter().par_bridge().try_for_each(grade_one))?;

        let book = book.into_inner().expect("no thread panics while it writes");
        if book.count(Status::NotGraded) == 0 {
            journal.remove()?;
        }
        Ok(book)
    }

    fn containment(&self) -> Containment {
        let parts = self.students.iter().flat_map(|student| &student.parts);
        let linked = parts.map(|part| &part.path).filter(|path| path.is_symlink());
        let assignment = self.assignment.files();
        Containment::hiding(linked.chain(&assignment).chain([&self.submissions, &self.output]))
    }

    fn outcome_of(&self, files: Vec<SubmittedFile>, containment: &Containment) -> Result<Outcome> {
        let recipe = self.assignment.recipe();
        let report = || match sandbox::build(&Submission::Files(files), &recipe, containment)? {
            Ok(program) => check(self.assignment, &program),
            Err(failure) => Ok(Report::build_failed(self.assignment, &failure)),
        };
        // Even a bug of ours that one submission sets off must not stop the rest.
        match panic::catch_unwind(AssertUnwindSafe(report)) {
            Ok(report) => Ok(Outcome::of(&report?)),
            Err(_) => bail!("mazetrace failed on this submission; please report it"),
        }
    }
}
