//! The class's results so far, with the rulings counted in.

use anyhow::Result;

use super::folder::{CASES, FEEDBACK_FOR, Folder, GRADES, PAGE};
use super::scheme::Case;
use super::upload::Upload;
use super::{Class, Outcome, Status, Student, page, sheet};
use crate::text::printable;

pub(crate) struct Gradebook<'a> {
    class: &'a Class,
    /// Each student's, once graded.
    outcomes: Vec<Option<Outcome>>,
    /// How many outcomes are an earlier run's.
    pub(crate) recalled: usize,
    /// About rulings.
    pub(crate) warnings: Vec<String>,
    pub(crate) upload: Option<Upload>,
    /// Whether an earlier run's upload was removed, as this run has no roster.
    pub(crate) dropped_upload: bool,
}

impl<'a> Gradebook<'a> {
    pub(super) fn new(class: &'a Class) -> Self {
        let (outcomes, warnings) =
            (vec![None; class.students.len()], class.rulings.warnings.clone());
        Self { class, outcomes, recalled: 0, warnings, upload: None, dropped_upload: false }
    }

    pub(super) fn title(&self) -> String {
        printable(&self.class.assignment.title)
    }

    pub(super) fn max_score(&self) -> f64 {
        self.class.assignment.max_score()
    }

    pub(super) fn cases(&self) -> &'a [Case] {
        &self.class.cases
    }

    pub(super) fn students(&self) -> &'a [Student] {
        &self.class.students
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = (&Student, &Outcome)> {
        let rows = self.students().iter().zip(&self.outcomes);
        rows.filter_map(|(student, outcome)| Some((student, outcome.as_ref()?)))
    }

    pub(crate) fn count(&self, status: Status) -> usize {
        self.rows().filter(|(_, outcome)| outcome.status == status).count()
    }

    pub(super) fn feedback(&self, student: &Student, outcome: &Outcome) -> String {
        format!("{}{FEEDBACK_FOR}{}\n\n{}", self.title(), student.name, outcome.feedback)
    }

    pub(super) fn enter(&mut self, index: usize, outcome: Outcome, folder: &Folder) -> Result<()> {
        let student = &self.students()[index];
        let mut outcome = outcome.ruled(&self.class.rulings.on[index], self.cases());
        outcome.has_explanation = folder.has_explanation(student);
        folder.write_feedback(student, &self.feedback(student, &outcome))?;
        self.outcomes[index] = Some(outcome);
        Ok(())
    }

    pub(super) fn save(&self, folder: &Folder) -> Result<()> {
        folder.write(PAGE, page::render(self)?.as_bytes())?;
        folder.write(CASES, &sheet::cases(self)?)?;
        folder.write(GRADES, &sheet::grades(self)?)
    }
}
