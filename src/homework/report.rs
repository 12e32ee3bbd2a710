//! The record of one check, which each format prints.

use serde::{Serialize, Serializer};

use super::assignment::{Assignment, Case, total};
use super::diagnose::Diagnosis;
use super::exam::Observation;
use super::feedback::{detail, excerpt};
use super::judge::Verdict;
use super::terms::{AnswerFormat, Terms};
use crate::problem::Notation;
use crate::problem::maze::{Alphabet, Maze};
use crate::record::{Fault, Recording};
use crate::sandbox::BuildFailure;
use crate::search::Model;
use crate::text::printable;
use crate::trace::{Mistake, Search};

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Report {
    pub(crate) passed: bool,
    #[serde(serialize_with = "plain_number")]
    pub(crate) score: f64,
    #[serde(serialize_with = "plain_number")]
    pub(crate) max_score: f64,
    /// More than one where they cannot be told apart.
    pub(crate) mistakes: Vec<Mistake>,
    /// What is particular to this program's mistake, such as the direction that it lacks.
    pub(super) hint: Option<String>,
    /// The lines at which it goes wrong on the smallest maze, the likeliest first.
    pub(crate) faults: Vec<Fault>,
    pub(super) answer_format: Option<AnswerFormat>,
    pub(crate) smallest: Option<Smallest>,
    pub(crate) cases: Vec<CaseReport>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct CaseReport {
    pub(crate) name: String,
    pub(crate) verdict: Verdict,
    /// One line, which may tell of a hidden maze.
    pub(crate) reason: String,
    pub(crate) hidden: bool,
    #[serde(serialize_with = "plain_number")]
    pub(crate) points: f64,
    #[serde(serialize_with = "plain_number")]
    pub(crate) max_points: f64,
    /// The input, the board with the bad step, and what the program printed.
    #[serde(skip)]
    pub(crate) detail: String,
    /// All that the program printed, where a person may have to decide.
    #[serde(skip)]
    pub(crate) output: String,
}

/// The smallest maze on which the program was seen to fail.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Smallest {
    /// What the program reads.
    pub(super) input: String,
    pub(super) reason: String,
    /// Whether it was shrunk from a hidden case.
    pub(super) hidden: bool,
    #[serde(skip)]
    pub(super) detail: String,
    #[serde(skip)]
    pub(crate) maze: Maze,
    /// The correct search.
    #[serde(skip)]
    pub(crate) reference: Search,
    #[serde(skip)]
    pub(crate) model: Option<Model>,
    /// How its pictures write places and cells.
    #[serde(skip)]
    pub(super) conventions: (Notation, Option<Alphabet>),
    /// Any one route will do.
    #[serde(skip)]
    pub(super) wants_one: bool,
    /// The program's own run, and the number of the step that goes wrong.
    #[serde(skip)]
    pub(super) recording: Option<(Recording, Option<u64>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Passed,
    /// Some case has surely failed.
    Wrong,
    Undecided,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    Staff,
    Student,
}

fn plain_number<S: Serializer>(number: &f64, out: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 {
        out.serialize_u64(*number as u64)
    } else {
        out.serialize_f64(*number)
    }
}

impl CaseReport {
    fn new(case: &Case, verdict: Verdict, reason: &str, detail: String) -> Self {
        Self {
            name: case.name.clone(),
            verdict,
            reason: printable(reason),
            hidden: case.hidden,
            points: if verdict == Verdict::Pass { case.points } else { 0.0 },
            max_points: case.points,
            detail,
            output: String::new(),
        }
    }

    fn observed(terms: &Terms, case: &Case, observation: &Observation) -> Self {
        let ruling = &observation.ruling;
        let detail = if ruling.passes() {
            String::new()
        } else {
            detail(terms, case.question.maze(), observation)
        };
        let printed = || observation.output.clone() + &observation.errors;
        // A program's own maze may leave even a right answer undecided.
        let output = if ruling.fails() { String::new() } else { printed() };
        Self { output, ..Self::new(case, ruling.verdict(), &ruling.reason, detail) }
    }
}

impl Report {
    fn of_cases(cases: Vec<CaseReport>) -> Self {
        Self {
            passed: cases.iter().all(|case| case.verdict == Verdict::Pass),
            score: total(cases.iter().map(|case| case.points)),
            max_score: total(cases.iter().map(|case| case.max_points)),
            mistakes: Vec::new(),
            hint: None,
            faults: Vec::new(),
            answer_format: None,
            smallest: None,
            cases,
        }
    }

    pub(super) fn new(
        assignment: &Assignment,
        observations: &[Observation],
        answer_format: Option<AnswerFormat>,
    ) -> Self {
        let cases = assignment.cases.iter().zip(observations);
        let cases = cases.map(|(case, seen)| CaseReport::observed(&assignment.terms, case, seen));
        Self { answer_format, ..Self::of_cases(cases.collect()) }
    }

    pub(super) fn diagnosed(
        self,
        Diagnosis { mistakes, hint, faults, smallest }: Diagnosis,
    ) -> Self {
        Self { mistakes, hint, faults, smallest, ..self }
    }

    pub(crate) fn build_failed(assignment: &Assignment, failure: &BuildFailure) -> Self {
        let lines = || failure.message.lines().filter(|line| !line.trim().is_empty());
        let first = lines().find(|line| line.to_lowercase().contains("error")).or(lines().next());
        let reason = format!("it does not build: {}", first.unwrap_or_default().trim());
        let detail = excerpt("The build", &failure.message, 60);
        let case = |case| CaseReport::new(case, Verdict::BuildFailed, &reason, detail.clone());
        Self::of_cases(assignment.cases.iter().map(case).collect())
    }

    pub(super) fn without_maze(name: &str, verdict: Verdict, reason: String, output: &str) -> Self {
        let (name, reason, detail) =
            (name.to_owned(), printable(&reason), excerpt("Output", output, 30));
        let case = CaseReport {
            name,
            verdict,
            reason,
            hidden: false,
            points: 0.0,
            max_points: 1.0,
            detail,
            output: output.to_owned(),
        };
        Self::of_cases(vec![case])
    }

    pub(super) fn leave_undecided(&mut self, reason: &str) {
        (self.passed, self.score) = (false, 0.0);
        for case in &mut self.cases {
            (case.verdict, case.reason, case.points) = (Verdict::Undecided, reason.to_owned(), 0.0);
        }
    }

    pub(crate) fn standing(&self) -> Standing {
        let is_open =
            |case: &CaseReport| matches!(case.verdict, Verdict::Pass | Verdict::Undecided);
        match (self.passed, self.cases.iter().all(is_open)) {
            (true, _) => Standing::Passed,
            (false, true) => Standing::Undecided,
            (false, false) => Standing::Wrong,
        }
    }

    /// A student learns a hidden case's verdict and points, and nothing of its maze.
    pub(crate) fn for_audience(&self, audience: Audience) -> Self {
        let mut report = self.clone();
        if audience == Audience::Student {
            if report.smallest.take_if(|smallest| smallest.hidden).is_some() {
                report.faults.clear();
            }
            for (number, case) in (1..).zip(report.cases.iter_mut().filter(|case| case.hidden)) {
                case.name = format!("hidden-{number}");
                // A build reads no maze.
                if case.verdict != Verdict::BuildFailed {
                    (case.reason, case.detail) = ("a hidden case".to_owned(), String::new());
                    case.output.clear();
                }
            }
        }
        report
    }
}
