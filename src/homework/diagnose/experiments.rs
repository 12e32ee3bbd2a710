//! Mistakes whose symptoms vary with the language, so that no one model predicts them.
//!
//! Each is named when undoing it, in the input or in the answer, makes the program right.

use anyhow::Result;

use super::{Evidence, Lab};
use crate::homework::answer::{Answer, text_of};
use crate::homework::crash::Cause;
use crate::homework::exam::Observation;
use crate::homework::judge::{Finding, rule};
use crate::homework::route::Route;
use crate::homework::terms::{Promises, Require};
use crate::problem::maze::{Cell, Maze};
use crate::sandbox::Ending;
use crate::trace::Mistake;

/// So many mazes must show a pattern before it counts.
const ENOUGH: usize = 3;
/// The most cases that one experiment runs again.
const MAX_RERUNS: usize = 20;

pub(super) fn find(lab: &mut Lab, evidence: &[Evidence]) -> Result<Option<Mistake>> {
    Ok(if is_never_shortest(lab, evidence) {
        Some(Mistake::NotShortest)
    } else if evidence.len() < ENOUGH {
        None
    } else if inverts_walls(lab, evidence)? {
        Some(Mistake::WallsInverted)
    } else if ignores_input(evidence) {
        Some(Mistake::IgnoresInput)
    } else if swaps_in_answers(lab, evidence) || needs_a_square(lab, evidence)? {
        Some(Mistake::RowsColsSwapped)
    } else {
        None
    })
}

fn failures<'e>(evidence: &[Evidence<'e>]) -> impl Iterator<Item = Evidence<'e>> {
    evidence.iter().copied().filter(|each| each.seen.ruling.fails())
}

fn is_never_shortest(lab: &Lab, evidence: &[Evidence]) -> bool {
    let is_one_long_route = |each: Evidence| {
        each.seen.ruling.finding == Finding::NotShortest
            && matches!(&each.seen.answer, Answer::Routes(routes) if routes.len() == 1)
    };
    lab.terms.require == Require::Shortest && failures(evidence).all(is_one_long_route)
}

/// One answer, whatever the maze. To find no route in any maze is another matter.
fn ignores_input(evidence: &[Evidence]) -> bool {
    let first = &evidence[0].seen.output;
    let has_answer = |each: &Evidence| {
        matches!(each.seen.answer, Answer::Routes(_) | Answer::Misshapen | Answer::Number(1..))
    };
    evidence.iter().all(|each| each.seen.cause.is_none() && each.seen.output == *first)
        && evidence.iter().any(has_answer)
}

/// With the two digits exchanged in its input, it is right.
fn inverts_walls(lab: &mut Lab, evidence: &[Evidence]) -> Result<bool> {
    let terms = lab.terms;
    // As it stands, such an input has no route.
    if terms.promises.routes.is_some() {
        return Ok(false);
    }
    let mut inverted = terms.input.clone();
    std::mem::swap(&mut inverted.symbols.open, &mut inverted.symbols.wall);
    let mut cases: Vec<&Evidence> = evidence.iter().collect();
    // A failure on a roomy maze with a route comes first, and as a rule ends the experiment.
    let is_telling = |each: &Evidence| {
        each.seen.ruling.fails() && each.question.shortest().is_some_and(|route| route.len() > 2)
    };
    cases.sort_by_key(|each| !is_telling(each));
    let mut reader = None;
    for Evidence { question, .. } in cases.into_iter().take(MAX_RERUNS) {
        let Some(run) = lab.run(&inverted.text(question.maze()))? else {
            return Ok(false);
        };
        if !matches!(run.ending, Ending::Exited(_)) {
            return Ok(false);
        }
        // It has printed no route so far, so its notation is not known yet.
        let reader = reader.get_or_insert_with(|| {
            let mut reader = lab.reader.clone();
            reader.relearn(&[(question.course(), &text_of(&run.stdout, &terms.no_route))]);
            reader
        });
        if !Observation::of(&run, terms, reader, question).ruling.passes() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// It prints columns for rows: (x,y), or `D` for `R`.
fn swaps_in_answers(lab: &Lab, evidence: &[Evidence]) -> bool {
    let swapped = |route: &Route| match route {
        Route::Cells(cells) => {
            Route::Cells(cells.iter().map(|cell| Cell::new(cell.col, cell.row)).collect())
        }
        marks => marks.clone(),
    };
    evidence.iter().all(|each| match &each.seen.answer {
        Answer::Routes(routes) => {
            rule(lab.terms, each.question, &Answer::Routes(routes.iter().map(swapped).collect()))
                .passes()
        }
        _ => !each.seen.ruling.fails(),
    })
}

/// It is right on square mazes, also on those made from the mazes that it fails on.
fn needs_a_square(lab: &mut Lab, evidence: &[Evidence]) -> Result<bool> {
    let is_square = |each: &Evidence| each.question.maze().rows() == each.question.maze().cols();
    let mut failed: Vec<Evidence> = failures(evidence).collect();
    let is_too_slow = |each: &Evidence| each.seen.cause == Some(Cause::Endless);
    if failed.len() < ENOUGH || failed.iter().any(is_square) || failed.iter().all(is_too_slow) {
        return Ok(false);
    }
    // A missing direction, too, may spare the square cases; the largest failures tell.
    failed.reverse();
    for each in failed.iter().take(2 * ENOUGH) {
        let Some(square) = squared(each.question.maze(), &lab.terms.promises) else {
            continue;
        };
        let Some(square) = lab.pose(square) else { return Ok(false) };
        if !lab.try_on(&square)?.is_some_and(|seen| seen.ruling.passes()) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Fills the maze out with wall, and leads a corridor from its goal to the new corner.
fn squared(maze: &Maze, promises: &Promises) -> Option<Maze> {
    let (side, old) = (maze.rows().max(maze.cols()), maze.goal());
    let goal = promises.ends(side, side)[1].unwrap_or(old);
    let is_corridor = |cell: Cell| {
        cell != old
            && (old.row..=goal.row).contains(&cell.row)
            && (old.col..=goal.col).contains(&cell.col)
    };
    let cells =
        (0..side * side).map(|index| Cell::new((index / side) as i32, (index % side) as i32));
    Maze::new(
        side,
        cells.map(|cell| !maze.is_open(cell) && !is_corridor(cell)).collect(),
        maze.start(),
        goal,
    )
    .ok()
}
