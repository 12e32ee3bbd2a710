//! Checks that have one maze: pasted output, a trace, and a program that makes its own maze.

use std::thread;
use std::time::Instant;

use anyhow::{Context, Result};

use super::answer::{Answer, Reader, split_off_maze, text_of};
use super::assignment::{Assignment, OWN_MAZE};
use super::crash;
use super::diagnose::{Camera, Diagnosis, Lab};
use super::exam::{Observation, conclude, examine};
use super::judge::{Finding, Question, Ruling, rule};
use super::report::{Report, Standing};
use super::reruns::Reruns;
use super::route::Route;
use super::terms::{Require, Terms};
use crate::narrate::{Lang, Narrator};
use crate::problem::maze::{Cell, Maze};
use crate::replay::Replay;
use crate::sandbox::{Ending, Program, Run};
use crate::trace::{Ended, Trace};

/// A correct search of a random maze is now and then too slow, so it gets more chances.
const MAX_TIMEOUTS: usize = 3;
const MAX_RECORDINGS: usize = 10;

fn printed(stdout: &[u8]) -> Run {
    Run { stdout: stdout.to_vec(), stderr: Vec::new(), ending: Ending::Exited(0) }
}

/// `assignment` has one case, whose output this is.
pub(crate) fn check_output(assignment: &Assignment, output: &[u8]) -> Result<Report> {
    examine(assignment, &[printed(output)], None)
}

/// The output holds a maze, and then the answer.
pub(crate) fn check_output_with_maze(assignment: &Assignment, output: &[u8]) -> Result<Report> {
    own_maze_report(assignment, &printed(output))
}

/// Runs the program until it prints a maze that has a route, or gets one wrong.
pub(crate) fn check_own_maze(assignment: &Assignment, program: &Program) -> Result<Report> {
    let (terms, began) = (&assignment.terms, Instant::now());
    let (mut reruns, mut timeouts) = (Reruns::default(), 0);
    let (run, proves_little) = loop {
        let run = program.run(b"", terms.limits)?;
        timeouts += usize::from(run.ending == Ending::Timeout);
        if run.ending == Ending::Timeout && timeouts < MAX_TIMEOUTS {
            continue;
        }
        let Some((question, seen)) = on_own_maze(terms, &run) else { break (run, false) };
        if question.shortest().is_some() || seen.ruling.fails() {
            break (run, false);
        }
        match reruns.after(question.maze().clone(), began.elapsed()) {
            Some(pause) => thread::sleep(pause),
            None => break (run, true),
        }
    };
    let mut report = own_maze_report(assignment, &run)?;
    if report.passed && proves_little {
        report.leave_undecided("it rightly finds no route, but prints no maze that has one");
    } else if report.standing() == Standing::Wrong
        && let Some(diagnosis) = recorded(terms, program)?
    {
        report = report.diagnosed(diagnosis);
    }
    Ok(report)
}

/// The maze that a run printed, and what came of it.
fn on_own_maze(terms: &Terms, run: &Run) -> Option<(Question, Observation)> {
    let (maze, rest) = split_off_maze(&text_of(&run.stdout, &terms.no_route), terms)?;
    let question = Question::new(terms, maze);
    let reader = Reader::learn(terms, &[(question.course(), &rest)]);
    let answered = Run { stdout: rest.into_bytes(), ..run.clone() };
    let seen = Observation::of(&answered, terms, &reader, &question);
    Some((question, seen))
}

/// The copy may make another maze than the program did, so it runs until it fails on one.
fn recorded(terms: &Terms, program: &Program) -> Result<Option<Diagnosis>> {
    let Some(camera) = Camera::on(program.project(), terms)? else { return Ok(None) };
    let mut last = None;
    for _ in 0..MAX_RECORDINGS {
        let tape = camera.tape("")?;
        let Some((question, mut seen)) = on_own_maze(terms, &tape.run) else { break };
        let watch = tape.watch(question.maze());
        // The copy's errors tell of its own lines.
        seen.errors.clear();
        if watch.is_cut {
            let reason = "its search goes on for longer than is recorded";
            seen.ruling = Ruling::new(Finding::Timeout, reason);
        }
        if seen.ruling.fails() {
            let blame = camera.judge(&watch, &question, &seen, None);
            let lab = Lab::new(terms, &Reader::learn(terms, &[]), None);
            let has_lines = !blame.faults.is_empty();
            return Ok(has_lines.then(|| Diagnosis::recorded(&lab, &question, &seen, blame)));
        } else if last.replace(question.maze().clone()).as_ref() == Some(question.maze()) {
            break;
        }
    }
    Ok(None)
}

fn own_maze_report(assignment: &Assignment, run: &Run) -> Result<Report> {
    let terms = &assignment.terms;
    let output = text_of(&run.stdout, &terms.no_route);
    if let Some((maze, rest)) = split_off_maze(&output, terms) {
        let run = Run { stdout: rest.into_bytes(), ..run.clone() };
        return examine(&assignment.on_one_maze(OWN_MAZE.to_owned(), maze), &[run], None);
    }
    let ruling = match run.ending {
        Ending::Exited(0) if output.trim().is_empty() => {
            Ruling::new(Finding::Empty, "it prints nothing")
        }
        Ending::Exited(0) => {
            Ruling::new(Finding::Undecided, "the output does not begin with an unmarked maze")
        }
        ending => crash::rule(ending, &String::from_utf8_lossy(&run.stderr), terms.limits).1,
    };
    Ok(Report::without_maze(OWN_MAZE, ruling.verdict(), ruling.reason, &output))
}

/// `assignment` has one case, the trace's maze.
pub(crate) fn check_trace(assignment: &Assignment, trace: &Trace) -> Result<Report> {
    let (terms, question) = (&assignment.terms, &assignment.cases[0].question);
    let maze = trace.setup.problem.maze().context("homework is checked on mazes, not puzzles")?;
    let (routes, illegal) = replayed(trace, maze);
    let lengths = routes.iter().map(|route| terms.length_of(route.cells().len()));
    let answer = match (terms.require, lengths.min()) {
        (_, None) => Answer::NoRoute,
        (Require::Count, _) => Answer::Number(routes.len() as i64),
        (Require::Length, Some(length)) => Answer::Number(length),
        (Require::Exists, _) => Answer::Yes,
        _ => Answer::Routes(routes),
    };
    let ruling = rule(terms, question, &answer);
    let may_go_on = matches!(
        ruling.finding,
        Finding::DeniesRoute | Finding::MissedRoute | Finding::WrongNumber
    ) || answer == Answer::NoRoute;
    let ruling = match (illegal, trace.summary.ended) {
        (Some(illegal), _) => illegal,
        (_, Ended::Crash) => Ruling::new(Finding::Crash, "the trace ends in a crash"),
        (_, Ended::MaxSteps) if may_go_on => {
            Ruling::new(Finding::Undecided, "the trace is incomplete")
        }
        _ => ruling,
    };
    let (output, errors) = (String::new(), String::new());
    let cause = (ruling.finding == Finding::Crash).then_some(crash::Cause::Other);
    let observation = Observation { output, errors, cause, answer, ruling };
    conclude(assignment, &[observation], &Reader::learn(terms, &[]), None)
}

/// The routes that the trace finds, up to its first illegal step.
fn replayed(trace: &Trace, maze: &Maze) -> (Vec<Route>, Option<Ruling>) {
    let mut replay = Replay::new(&trace.setup, Some(trace));
    let mut routes = Vec::new();
    for event in trace.events() {
        let step = replay.apply(event);
        let marks = || replay.marks().iter().filter_map(|mark| mark.at.cell());
        if step.fault.is_some() {
            let sentence = Narrator::new(&trace.setup, Lang::English).sentence(&step);
            let ruling = Ruling::new(Finding::BadStep, format!("step {}. {sentence}", step.number));
            let marks: Vec<Cell> = marks().collect();
            return (
                routes,
                Some(ruling.showing("The marks at that step", &marks, step.event.at.cell())),
            );
        }
        if step.route.is_none() {
            continue;
        }
        let cells = replay.route().cells();
        if trace.setup.style.takes_marks_back() && replay.marks().len() > cells.len() {
            let stray = marks().find(|mark| !cells.contains(mark)).unwrap_or(maze.start());
            let reason =
                format!("step {}. The route has stray marks, such as {stray}.", step.number);
            let mut marks: Vec<Cell> = marks().collect();
            marks.sort_unstable();
            let ruling = Ruling::new(Finding::BadStep, reason).showing(
                "The marks at that step",
                &marks,
                Some(stray),
            );
            return (vec![Route::Marks { cells: marks, altered: None }], Some(ruling));
        }
        routes.push(Route::Cells(cells));
    }
    // Each arrival of `memo` only improves on the last.
    if trace.setup.style.keeps_distances {
        routes = Vec::from_iter(routes.into_iter().min_by_key(|route| route.cells().len()));
    }
    (routes, None)
}
