//! Runs a program on the cases, and rules on each run.

use anyhow::Result;
use rayon::prelude::*;

use super::answer::{Answer, Reader, text_of};
use super::assignment::{Assignment, Case, Terms};
use super::crash::{self, Cause};
use super::diagnose::{Diagnosis, Evidence, Lab, diagnose};
use super::judge::{Finding, Question, Ruling, rule};
use super::report::Report;
use crate::sandbox::{Ending, Program, Run};

const SHOWN_BYTES: usize = 4096;

/// What came of one maze.
#[derive(Clone, Debug)]
pub(super) struct Observation {
    pub(super) output: String,
    pub(super) errors: String,
    /// Why it did not run to its end.
    pub(super) cause: Option<Cause>,
    pub(super) answer: Answer,
    pub(super) ruling: Ruling,
}

impl Observation {
    pub(super) fn of(run: &Run, terms: &Terms, reader: &Reader, question: &Question) -> Self {
        Self::of_text(output_of(run, terms), run, terms, reader, question)
    }

    fn of_text(
        output: String,
        run: &Run,
        terms: &Terms,
        reader: &Reader,
        question: &Question,
    ) -> Self {
        let errors = String::from_utf8_lossy(&run.stderr).into_owned();
        // As `sys.exit("No route")` does.
        if question.shortest().is_none()
            && matches!(run.ending, Ending::Exited(0 | 1))
            && errors.trim().lines().count() == 1
            && reader.read(&errors, question) == Answer::NoRoute
            && matches!(reader.read(&output, question), Answer::Empty | Answer::Unclear(_))
        {
            let answer = Answer::Unclear("it says there is no route, but on standard error");
            let ruling = rule(terms, question, &answer);
            return Self { output, errors, cause: None, answer, ruling };
        }
        let answer =
            if may_have_answered(run) { reader.read(&output, question) } else { Answer::Empty };

        if run.ending != Ending::Exited(0) && answer != Answer::NoRoute {
            let (cause, ruling) = crash::rule(run.ending, &errors, terms.limits);
            return Self { output, errors, cause: Some(cause), answer: Answer::Empty, ruling };
        }
        let mut ruling = rule(terms, question, &answer);
        if ruling.passes()
            && let Some(second) = reader.read_second(&output, question)
            && let other @ Ruling { finding: Finding::BadStep, .. } = rule(terms, question, &second)
        {
            let reason =
                format!("it answers in two ways; one is right, but in the other {}", other.reason);
            ruling = Ruling { finding: Finding::Undecided, reason, ..other };
        }
        Self { output, errors, cause: None, answer, ruling }
    }
}

/// A run that crashed or was stopped has no answer, so its beginning is enough to show.
fn output_of(run: &Run, terms: &Terms) -> String {
    let kept = if may_have_answered(run) { usize::MAX } else { SHOWN_BYTES };
    text_of(&run.stdout[..run.stdout.len().min(kept)], &terms.no_route)
}

/// Many a program says that there is no route, and then calls `exit(1)`.
fn may_have_answered(run: &Run) -> bool {
    match run.ending {
        Ending::Exited(0) => true,
        Ending::Exited(1 | 255 | -1) => run.stderr.trim_ascii().is_empty(),
        _ => false,
    }
}

/// Runs each case once, one after another. Only a wrong program is run again, to diagnose it.
pub(crate) fn check(assignment: &Assignment, program: &Program) -> Result<Report> {
    let runs = assignment.cases.iter().map(|case| run(assignment, program, case));
    examine(assignment, &runs.collect::<Result<Vec<_>>>()?, Some(program))
}

/// Like [`check`], for when there is only one submission to keep the processors busy.
pub(crate) fn check_in_parallel(assignment: &Assignment, program: &Program) -> Result<Report> {
    let runs = assignment.cases.par_iter().map(|case| run(assignment, program, case));
    examine(assignment, &runs.collect::<Result<Vec<_>>>()?, Some(program))
}

fn run(assignment: &Assignment, program: &Program, case: &Case) -> Result<Run> {
    let terms = &assignment.terms;
    program.run(terms.input_for(case.question.maze()).as_bytes(), terms.limits)
}

/// `runs` has one run for each case. With a `program`, diagnosis may try further mazes.
pub(super) fn examine(
    assignment: &Assignment,
    runs: &[Run],
    program: Option<&Program>,
) -> Result<Report> {
    let Assignment { terms, cases, .. } = assignment;
    let outputs: Vec<String> = runs.iter().map(|run| output_of(run, terms)).collect();
    let samples: Vec<(&Question, &str)> = (cases.iter().zip(runs).zip(&outputs))
        .filter(|((_, run), _)| may_have_answered(run))
        .map(|((case, _), output)| (&case.question, output.as_str()))
        .collect();
    let reader = Reader::learn(terms, &samples);
    let observations: Vec<Observation> = (cases.iter().zip(runs).zip(outputs))
        .map(|((case, run), output)| {
            Observation::of_text(output, run, terms, &reader, &case.question)
        })
        .collect();
    conclude(assignment, &observations, &reader, program)
}

pub(super) fn conclude(
    assignment: &Assignment,
    observations: &[Observation],
    reader: &Reader,
    program: Option<&Program>,
) -> Result<Report> {
    let mut diagnosis = Diagnosis::default();
    if observations.iter().any(|observation| observation.ruling.fails()) {
        let evidence = assignment.cases.iter().zip(observations).map(Evidence::of_case).collect();
        diagnosis = diagnose(&mut Lab::new(&assignment.terms, reader, program), evidence)?;
    }
    Ok(Report::new(assignment, observations, reader.format(), diagnosis))
}
