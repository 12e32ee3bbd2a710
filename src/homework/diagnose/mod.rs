//! Names the mistake behind a wrong program's results, and finds a small maze that shows it.
//!
//! A mistake is suspected if it explains every case: most have models that predict a program's very
//! output, and the rest have an experiment. A recording of the program has the last word.

mod advice;
mod cover;
mod experiments;
mod lab;
mod part;
mod predict;
mod recorded;
mod shrink;
mod suspects;
#[cfg(test)]
mod tests;

use anyhow::Result;

use super::answer::{Answer, Reader, text_of};
use super::assignment::{Case, drawn, standard_mazes};
use super::crash::Cause;
use super::exam::Observation;
use super::feedback::detail;
use super::judge::Question;
use super::report::Smallest;
use crate::record::{Blame, Fault};
use crate::sandbox::Run;
use crate::text::printable;
use crate::trace::{Algorithm, Mistake, Search};
pub(crate) use advice::advice;
pub(super) use cover::catching;
pub(super) use lab::Lab;
pub(super) use recorded::Camera;
use suspects::Suspect;

/// With fewer cases than this, many models fit by chance, so the standard mazes are run as well.
const ENOUGH_CASES: usize = 12;
const MAX_NAMED: usize = 2;

#[derive(Debug, Default)]
pub(super) struct Diagnosis {
    pub(super) mistakes: Vec<Mistake>,
    pub(super) hint: Option<String>,
    pub(super) faults: Vec<Fault>,
    pub(super) smallest: Option<Smallest>,
}

/// A maze, and what the program made of it.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'e> {
    question: &'e Question,
    seen: &'e Observation,
    hidden: bool,
}

impl<'e> Evidence<'e> {
    pub(super) fn of_case((case, seen): (&'e Case, &'e Observation)) -> Self {
        Self { question: &case.question, seen, hidden: case.hidden }
    }

    fn cells(&self) -> usize {
        self.question.maze().walls().len()
    }
}

pub(super) fn diagnose(lab: &mut Lab, cases: Vec<Evidence>) -> Result<Diagnosis> {
    let further = further_evidence(lab, &cases)?;
    let mut evidence = cases.clone();
    evidence.extend(further.iter().map(|(question, seen)| Evidence {
        question,
        seen,
        hidden: false,
    }));
    // Most suspects fall at the first failure, so the cheapest comes first.
    evidence.sort_by_key(|each| (!each.seen.ruling.fails(), each.cells()));

    let failures = cases.iter().copied().filter(|case| case.seen.ruling.fails());
    let start = failures.clone().min_by_key(|case| (case.hidden, case.cells() == 1, case.cells()));
    let Some(start) = start else { return Ok(Diagnosis::default()) };
    let proven = experiments::find(lab, &evidence)?;
    let mut suspects = match proven {
        Some(mistake) => vec![Suspect::usual(lab.terms, mistake)],
        None => modelled(lab, &evidence),
    };
    let (maze, seen) = shrink::shrink(lab, start, &suspects)?;
    let question = Question::new(lab.terms, maze);
    let mut shown = Evidence { question: &question, seen: &seen, hidden: start.hidden };

    let mut blame = Blame::default();
    if let Some(mut camera) = Camera::on(lab.project, lab.terms)? {
        camera.survey(lab, &evidence)?;
        blame = camera.blame(&lab.reader, shown, proven)?;
        // A maze of a few cells may be too small to show how the program searches.
        let is_larger =
            |it: &Evidence| it.hidden == shown.hidden && it.cells() > shown.cells().max(8);
        let larger = failures.filter(is_larger).min_by_key(Evidence::cells);
        if let Some(larger) = larger.filter(|_| blame.faults.is_empty()) {
            let second = camera.blame(&lab.reader, larger, proven)?;
            if !second.faults.is_empty() {
                (shown, blame) = (larger, second);
            }
        }
    }
    suspects.retain(|suspect| agrees(&blame, suspect.mistake(), proven));
    part::part(lab, &mut suspects)?;
    if names(&suspects).len() > MAX_NAMED {
        suspects.clear();
    }
    Ok(Diagnosis::of(lab, shown, &suspects, blame))
}

/// Other faults may print what a model does, so a sure recording overrules it.
fn agrees(blame: &Blame, mistake: Mistake, proven: Option<Mistake>) -> bool {
    !blame.ruled_out.contains(&mistake)
        && (!blame.is_sure || [blame.mistake, proven].contains(&Some(mistake)))
}

impl Diagnosis {
    fn of(lab: &Lab, shown: Evidence, suspects: &[Suspect], blame: Blame) -> Self {
        let mut mistakes = names(suspects);
        let hint = advice::hint(suspects).filter(|_| mistakes.len() == 1);
        mistakes.extend(blame.mistake.filter(|_| mistakes.is_empty()));
        let smallest = Smallest { recording: blame.recording, ..smallest(lab, shown, suspects) };
        Self { mistakes, hint, faults: blame.faults, smallest: Some(smallest) }
    }

    /// Of a recording on the maze that the program made for itself.
    pub(super) fn recorded(
        lab: &Lab,
        question: &Question,
        seen: &Observation,
        blame: Blame,
    ) -> Self {
        Self::of(lab, Evidence { question, seen, hidden: false }, &[], blame)
    }
}

fn smallest(
    lab: &Lab,
    Evidence { question, seen, hidden }: Evidence,
    suspects: &[Suspect],
) -> Smallest {
    let (suspect, maze) = (suspects::best_to_show(lab, suspects, question), question.maze());
    Smallest {
        input: lab.terms.input_for(maze),
        reason: printable(&seen.ruling.reason),
        hidden,
        detail: detail(lab.terms, maze, seen),
        reference: suspect.map_or(lab.terms.search, |suspect| corrected(lab, suspect)),
        model: suspect.map(|suspect| suspect.model),
        conventions: (lab.terms.notation, lab.terms.alphabet),
        wants_one: suspects::wants_one(lab.terms),
        recording: None,
        maze: maze.clone(),
    }
}

/// The program's own search with the mistake mended, so that the two part just where it matters.
fn corrected(lab: &Lab, suspect: Suspect) -> Search {
    match suspect.mistake() {
        Mistake::WrongOrder => lab.terms.search,
        Mistake::NotShortest => Search { algorithm: Algorithm::Bfs, ..lab.terms.search },
        _ => Search { mistake: None, ..suspect.model.search },
    }
}

fn names(suspects: &[Suspect]) -> Vec<Mistake> {
    let mut mistakes: Vec<Mistake> = suspects.iter().map(Suspect::mistake).collect();
    mistakes.sort_unstable();
    mistakes.dedup();
    mistakes
}

/// The standard mazes, where the cases are few.
fn further_evidence(lab: &mut Lab, cases: &[Evidence]) -> Result<Vec<(Question, Observation)>> {
    let promises = &lab.terms.promises;
    if cases.len() >= ENOUGH_CASES {
        return Ok(Vec::new());
    }
    if let [only] = cases
        && !(promises.suit_ends(only.question.maze()) && reads_its_input(lab, only)?)
    {
        lab.close();
    }
    let (terms, mut runs) = (lab.terms, Vec::new());
    let visible = standard_mazes(terms, 0).into_iter().filter(|(_, hidden, _)| !hidden);
    for question in visible.filter_map(|(_, _, maze)| Question::keeping_promises(terms, maze)) {
        runs.extend(lab.run(&terms.input_for(question.maze()))?.map(|run| (question, run)));
    }
    if lab.reader.format().is_none() {
        let outputs: Vec<_> =
            runs.iter().map(|(_, run)| text_of(&run.stdout, &terms.no_route)).collect();
        let samples =
            runs.iter().zip(&outputs).map(|((question, _), text)| (question.course(), &**text));
        lab.reader = Reader::learn(terms, &samples.collect::<Vec<_>>());
    }
    let observe = |(question, run): (Question, Run)| {
        let seen = Observation::of(&run, terms, &lab.reader, &question);
        (question, seen)
    };
    Ok(runs.into_iter().map(observe).collect())
}

/// A program that is checked on one maze may rightly have that maze written in it.
fn reads_its_input(lab: &mut Lab, case: &Evidence) -> Result<bool> {
    for picture in [".", ".#", "... ##. ..."] {
        let Some(question) = lab.pose(drawn(picture, lab.terms)) else { continue };
        let seen = lab.try_on(&question)?;
        if seen
            .is_some_and(|seen| (&seen.output, seen.cause) != (&case.seen.output, case.seen.cause))
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The models that explain all the evidence.
fn modelled(lab: &Lab, evidence: &[Evidence]) -> Vec<Suspect> {
    // Many mistakes make a program miss one route or hang once. That alone points at none.
    let is_telling = |each: &Evidence| {
        each.seen.ruling.fails()
            && (matches!(each.seen.answer, Answer::Routes(_))
                || matches!(each.seen.cause, Some(Cause::Recursion | Cause::Index)))
    };
    let is_mute =
        evidence.iter().all(|each| each.seen.output.is_empty() && each.seen.cause.is_none());
    if is_mute || evidence.len() == 1 && !evidence.iter().any(is_telling) {
        return Vec::new();
    }
    let mut suspects = suspects::all(lab.terms);
    suspects.retain(|suspect| suspect.explains(lab, evidence));
    if lab.has_run_out_of_steps() {
        return Vec::new();
    }
    // A search that never ends can overrun an array of its own, but that is the rarer cause.
    let has_index_error = evidence.iter().any(|each| each.seen.cause == Some(Cause::Index));
    if has_index_error && names(&suspects).contains(&Mistake::NoBoundsCheck) {
        suspects.retain(|suspect| suspect.mistake() != Mistake::ForgotMark);
    }
    // A flaw that does no harm, in a search of another order, is just that other order.
    if names(&suspects).contains(&Mistake::WrongOrder) {
        suspects.retain(|suspect| suspect.mistake() == Mistake::WrongOrder);
    }
    suspects
}
