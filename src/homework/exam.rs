//! Runs a program on the cases, and rules on each run.

use anyhow::Result;
use rayon::prelude::*;

use super::answer::{Answer, Reader, Reading, Sample, text_of};
use super::assignment::{Assignment, Case};
use super::crash::{self, Cause};
use super::diagnose::{Diagnosis, Evidence, Lab, diagnose};
use super::judge::{Finding, Question, Ruling, rule};
use super::report::Report;
use super::terms::Terms;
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
        let says = |text: &str| reader.read(text, question.course()).swap_remove(0).answer;
        if question.shortest().is_none()
            && matches!(run.ending, Ending::Exited(0 | 1))
            && errors.trim().lines().count() == 1
            && terms.no_route.said_in(errors.trim()).is_some()
            && matches!(says(&output), Answer::Empty | Answer::Unclear(_))
        {
            let answer = Answer::Unclear("it says there is no route, but on standard error");
            let ruling = rule(terms, question, &answer);
            return Self { output, errors, cause: None, answer, ruling };
        }
        // Under `silence` too, it must say so in words.
        let gives_up = || {
            may_have_answered(run) && !output.trim().is_empty() && says(&output) == Answer::NoRoute
        };
        if run.ending != Ending::Exited(0) && !gives_up() {
            let (cause, ruling) = crash::rule(run.ending, &errors, terms.limits);
            return Self { output, errors, cause: Some(cause), answer: Answer::Empty, ruling };
        }
        let (answer, ruling) = judge(terms, question, reader.read(&output, question.course()));
        Self { output, errors, cause: None, answer, ruling }
    }
}

/// A reading that rests on a guess can pass a program, but not fail it.
fn judge(terms: &Terms, question: &Question, readings: Vec<Reading>) -> (Answer, Ruling) {
    let ruled = |Reading { answer, doubt }| match (rule(terms, question, &answer), doubt) {
        (ruling, Some(why)) if ruling.fails() => {
            (Answer::Unclear(why), Ruling::new(Finding::Undecided, why))
        }
        (ruling, _) => (answer, ruling),
    };
    let mut all: Vec<(Answer, Ruling)> = readings.into_iter().map(ruled).collect();
    let right = all.iter().position(|(_, ruling)| ruling.passes());
    match (right, all.iter().position(|(_, ruling)| ruling.finding == Finding::BadStep)) {
        (Some(right), Some(bad)) => {
            let other = all[bad].1.clone();
            let reason =
                format!("it answers in two ways; one is right, but in the other {}", other.reason);
            (all.swap_remove(right).0, Ruling { finding: Finding::Undecided, reason, ..other })
        }
        _ => all.swap_remove(right.unwrap_or(0)),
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
    terms.run(program, &terms.input_for(case.question.maze()))
}

/// `runs` has one run for each case. With a `program`, diagnosis may try further mazes.
pub(super) fn examine(
    assignment: &Assignment,
    runs: &[Run],
    program: Option<&Program>,
) -> Result<Report> {
    let Assignment { terms, cases, .. } = assignment;
    let outputs: Vec<String> = runs.iter().map(|run| output_of(run, terms)).collect();
    let samples: Vec<Sample> = (cases.iter().zip(runs).zip(&outputs))
        .filter(|((_, run), _)| may_have_answered(run))
        .map(|((case, _), output)| (case.question.course(), output.as_str()))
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
    Ok(Report::new(assignment, observations, reader.format()).diagnosed(diagnosis))
}
