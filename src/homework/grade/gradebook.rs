//! The output folder, kept up to date as students are graded.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::{Outcome, Status, Student, page, sheet};
use crate::files::{OutputFile, write_whole};
use crate::homework::Assignment;

const SHEET: &str = "grades.csv";
const PAGE: &str = "index.html";
const FEEDBACK: &str = "feedback";

/// The page holds every report, which is too much to write after each student.
const PAGE_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct Gradebook<'a> {
    pub(super) title: &'a str,
    pub(super) max_score: f64,
    pub(super) students: &'a [Student],
    /// Each student's, once graded.
    outcomes: Vec<Option<Outcome>>,
    /// How many outcomes are an earlier run's.
    pub(crate) recalled: usize,
    folder: PathBuf,
    page_written: Option<Instant>,
}

impl<'a> Gradebook<'a> {
    pub(super) fn create(
        folder: &Path,
        assignment: &'a Assignment,
        students: &'a [Student],
    ) -> Result<Self> {
        fs::create_dir_all(folder.join(FEEDBACK)).with_context(|| {
            format!("cannot write in {}; name a folder that you may write in", folder.display())
        })?;
        for name in [SHEET, PAGE] {
            OutputFile::create(&folder.join(name))?;
        }
        Ok(Self {
            title: &assignment.title,
            max_score: assignment.max_score(),
            students,
            outcomes: vec![None; students.len()],
            recalled: 0,
            folder: folder.to_owned(),
            page_written: None,
        })
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = (&Student, &Outcome)> {
        let rows = self.students.iter().zip(&self.outcomes);
        rows.filter_map(|(student, outcome)| Some((student, outcome.as_ref()?)))
    }

    pub(crate) fn count(&self, status: Status) -> usize {
        self.rows().filter(|(_, outcome)| outcome.status == status).count()
    }

    pub(super) fn is_graded(&self, index: usize) -> bool {
        self.outcomes[index].is_some()
    }

    pub(super) fn enter(&mut self, index: usize, outcome: Outcome) -> Result<()> {
        let Student { name, feedback_file, .. } = &self.students[index];
        let feedback = format!("{}: feedback for {name}\n\n{}", self.title, outcome.feedback);
        self.outcomes[index] = Some(outcome);
        write_whole(&self.folder.join(FEEDBACK).join(feedback_file), feedback.as_bytes())
    }

    pub(super) fn save(&mut self) -> Result<()> {
        write_whole(&self.folder.join(SHEET), &sheet::render(self)?)?;
        let is_due = self.page_written.is_none_or(|then| then.elapsed() > PAGE_INTERVAL);
        if is_due || self.outcomes.iter().all(Option::is_some) {
            write_whole(&self.folder.join(PAGE), page::render(self)?.as_bytes())?;
            self.page_written = Some(Instant::now());
        }
        Ok(())
    }
}
