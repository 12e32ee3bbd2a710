//! What each try met, and the tries that read no cell.

use super::order::Directions;
use crate::problem::Value;
use crate::problem::maze::{Cell, Maze};
use crate::record::site::Line;
use crate::record::step::{Act, Step, Tester, Try, moved};
use crate::trace::Verdict;

/// `cleared` is what a restore writes to open a cell again.
pub(super) fn judge_tries(steps: &mut [Step], maze: &Maze, cleared: Value) {
    let mut is_closed = vec![false; maze.walls().len()];
    let mut marked_ahead = None;
    for step in steps {
        let slot = maze.index(step.at);
        match (&mut step.act, slot) {
            (Act::Try(attempt), _) => {
                let is_own_mark = attempt.by == Tester::Callee && marked_ahead == Some(step.at);
                attempt.met = match slot {
                    None => Verdict::Outside,
                    Some(_) if !maze.is_open(step.at) => Verdict::Wall,
                    Some(slot) if is_closed[slot] && !is_own_mark => Verdict::Visited,
                    Some(_) => Verdict::Open,
                };
            }
            (Act::Mark(_), Some(slot)) => is_closed[slot] = true,
            (Act::Restore(value), Some(slot)) => {
                is_closed[slot] = *value != cleared && step.at != maze.start()
            }
            _ => {}
        }
        marked_ahead = match step.act {
            Act::Mark(_) => Some(step.at),
            Act::Try(_) | Act::Leave | Act::Restore(_) => None,
            _ => marked_ahead,
        };
    }
}

/// Adds the tries that lead off the board, if the program tests for those without reading a cell.
pub(super) fn add_unseen_tries(steps: &mut Vec<Step>, maze: &Maze, order: &Directions) {
    let is_seen = |step: &Step| match step.act {
        Act::Try(attempt) => attempt.by == Tester::Callee || !maze.contains(step.at),
        _ => false,
    };
    if !order.is_steady || steps.iter().any(is_seen) {
        return;
    }
    let mut after_found = steps.iter().skip_while(|step| step.act != Act::Found);
    let stops = !after_found.any(|step| matches!(step.act, Act::Try(_) | Act::Restore(_)));
    // Some programs restore their own cell after every call, and others once, before they return.
    let events = || steps.iter().filter(|step| step.act.is_event());
    let restores_last = !events()
        .zip(events().skip(1))
        .any(|pair| matches!((pair.0.act, pair.1.act), (Act::Restore(_), Act::Try(_))));
    let unseen = |from: Cell, &(offset, line): &((i8, i8), Line)| {
        let attempt =
            Try { offset, met: Verdict::Outside, is_taken: false, by: Tester::Unseen, test: line };
        Some(Step { at: moved(from, offset), line, act: Act::Try(attempt) })
            .filter(|step| !maze.contains(step.at))
    };
    // Each open call, with how many of the directions it has been through.
    let mut open: Vec<(Cell, usize)> = Vec::new();
    let mut has_stopped = false;
    let mut all = Vec::with_capacity(steps.len() + steps.len() / 4);
    for step in std::mem::take(steps) {
        if let Some((at, done)) = open.last_mut() {
            let rest = &order.directions[*done..];
            let is_last_restore =
                restores_last && matches!(step.act, Act::Restore(_)) && step.at == *at;
            let is_over = matches!(step.act, Act::Leave | Act::Dequeue) || is_last_restore;
            if let Act::Try(attempt) = step.act
                && let Some(skipped) = rest.iter().position(|&(offset, _)| offset == attempt.offset)
            {
                all.extend(rest[..skipped].iter().filter_map(|direction| unseen(*at, direction)));
                *done += skipped + 1;
            } else if is_over
                && !has_stopped
                && *at != maze.goal()
                && maze.is_open(*at)
                && let Some(last) = Option::<Vec<Step>>::from_iter(
                    rest.iter().map(|direction| unseen(*at, direction)),
                )
            {
                all.extend(last);
                *done = order.directions.len();
            }
        }
        match step.act {
            Act::Enter { .. } => open.push((step.at, 0)),
            Act::Leave => drop(open.pop()),
            Act::Dequeue => open = vec![(step.at, 0)],
            Act::Found => has_stopped = stops,
            _ => {}
        }
        all.push(step);
    }
    *steps = all;
}
