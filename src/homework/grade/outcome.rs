//! What grading one submission came to.

use serde::{Deserialize, Serialize};

use crate::homework::{Audience, Report, Standing, Verdict};
use crate::trace::Mistake;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Status {
    Passed,
    Wrong,
    /// Some case needs a person, so the score may rise.
    Undecided,
    BuildFailed,
    /// Our failure, such as a missing compiler. There is no score.
    NotGraded,
}

impl Status {
    pub(crate) fn in_words(self) -> String {
        self.to_string().replace('_', " ")
    }
}

/// The journal stores these, so a later release has to read them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub(crate) status: Status,
    pub(super) score: Option<f64>,
    pub(super) mistakes: Vec<Mistake>,
    /// One line on what to look at.
    pub(crate) note: String,
    pub(super) cases: Vec<CaseOutcome>,
    /// For the student.
    pub(super) feedback: String,
    /// For the staff: it shows hidden cases.
    pub(super) report: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct CaseOutcome {
    pub(super) name: String,
    pub(super) hidden: bool,
    pub(super) passed: bool,
}

impl Outcome {
    pub(super) fn of(report: &Report) -> Self {
        let first = |verdict| report.cases.iter().find(|case| case.verdict == verdict);
        let (status, note) = if let Some(case) = first(Verdict::BuildFailed) {
            (Status::BuildFailed, case.reason.trim_start_matches("it does not build: ").to_owned())
        } else if let Some(case) = first(Verdict::Undecided) {
            (Status::Undecided, format!("{}: {}", case.name, case.reason))
        } else if report.standing() == Standing::Passed {
            (Status::Passed, String::new())
        } else {
            (Status::Wrong, String::new())
        };
        let cases = report.cases.iter().map(|case| CaseOutcome {
            name: case.name.clone(),
            hidden: case.hidden,
            passed: case.verdict == Verdict::Pass,
        });
        Self {
            status,
            score: Some(report.score),
            mistakes: report.mistakes.clone(),
            note,
            cases: cases.collect(),
            feedback: report.feedback(Audience::Student),
            report: report.feedback(Audience::Staff),
        }
    }

    pub(super) fn not_graded(cause: &str) -> Self {
        Self {
            status: Status::NotGraded,
            score: None,
            mistakes: Vec::new(),
            note: cause.lines().next().unwrap_or_default().to_owned(),
            cases: Vec::new(),
            feedback: "Not graded yet, because of a fault on the grader's side.\n".to_owned(),
            report: cause.to_owned(),
        }
    }

    pub(crate) fn needs_a_look(&self) -> bool {
        !matches!(self.status, Status::Passed | Status::Wrong)
    }

    pub(super) fn score_text(&self) -> String {
        self.score.map(|score| score.to_string()).unwrap_or_default()
    }

    pub(super) fn mistakes_text(&self) -> String {
        Vec::from_iter(self.mistakes.iter().map(Mistake::to_string)).join(" ")
    }
}
