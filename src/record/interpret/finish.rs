//! With the maze known: what each try met, the tries that read nothing, and the routes found.

use rustc_hash::FxHashSet;

use crate::problem::Value;
use crate::problem::maze::{Cell, Direction, Maze};
use crate::record::site::Line;
use crate::record::step::{Act, Step, Tester, Try, distance, moved};
use crate::trace::Verdict;

/// The directions that a program tries, in its order, each with the line that tries it.
pub(super) struct Directions {
    pub(super) directions: Vec<((i8, i8), Line)>,
    /// It never goes against that order.
    is_steady: bool,
}

impl Directions {
    pub(super) fn of(steps: &[Step]) -> Self {
        let mut seen: Vec<((i8, i8), Line)> = Vec::new();
        let mut precedes = [[0_u64; 8]; 8];
        // For each open call, the directions that it has tried, as bits.
        let mut tried = vec![0_u8];
        for step in steps {
            match step.act {
                Act::Enter { .. } => tried.push(0),
                Act::Leave if tried.len() > 1 => drop(tried.pop()),
                Act::Dequeue => tried = vec![0],
                Act::Try(Try { offset, by, .. }) if offset.0.abs().max(offset.1.abs()) == 1 => {
                    let this =
                        seen.iter().position(|&(known, _)| known == offset).unwrap_or_else(|| {
                            seen.push((offset, step.line));
                            seen.len() - 1
                        });
                    let depth = tried.len().saturating_sub(1 + usize::from(by == Tester::Callee));
                    if tried[depth] & 1 << this == 0 {
                        (0..8)
                            .filter(|earlier| tried[depth] & 1 << earlier != 0)
                            .for_each(|earlier| precedes[earlier][this] += 1);
                        tried[depth] |= 1 << this;
                    }
                }
                _ => {}
            }
        }
        let mut left = Vec::from_iter(0..seen.len());
        let (mut directions, mut is_steady) = (Vec::new(), true);
        while let Some((against, _, next)) = left
            .iter()
            .map(|&next| {
                (left.iter().map(|&other| precedes[other][next]).sum::<u64>(), seen[next].1, next)
            })
            .min()
        {
            is_steady &= against == 0;
            left.retain(|&other| other != next);
            directions.push(seen[next]);
        }
        Self { directions, is_steady }
    }
}

/// Adds a `Found` wherever the search comes to the goal. For a program whose own test is not seen.
pub(super) fn find_goal(steps: &mut Vec<Step>, maze: &Maze) {
    let goal = maze.goal();
    let happens = |act: fn(Act) -> bool| steps.iter().any(|step| step.at == goal && act(step.act));
    let arrivals: [fn(Act) -> bool; 4] = [
        |act| matches!(act, Act::Enter { .. }),
        |act| act == Act::Dequeue,
        |act| act == Act::Enqueue,
        |act| matches!(act, Act::Try(_)),
    ];
    let Some(arrives) =
        arrivals.into_iter().find(|&arrives| happens(arrives)).filter(|_| maze.is_open(goal))
    else {
        return;
    };
    let mut found = Vec::new();
    let (mut is_marked, mut was_just_marked) = (false, false);
    for (index, step) in steps.iter().enumerate().filter(|(_, step)| step.act.is_event()) {
        if step.at == goal && arrives(step.act) {
            let own = steps[index + 1..].iter().take_while(|next| {
                next.at == goal && matches!(next.act, Act::Try(_) | Act::Mark(_) | Act::Push { .. })
            });
            let own = own.count();
            let marks_anew =
                steps[index + 1..][..own].iter().any(|next| matches!(next.act, Act::Mark(_)));
            if !is_marked || was_just_marked || marks_anew || step.act == Act::Dequeue {
                found.push((index, index + own));
            }
        }
        was_just_marked = step.at == goal && matches!(step.act, Act::Mark(_));
        is_marked = was_just_marked
            || is_marked && !(step.at == goal && matches!(step.act, Act::Restore(_)));
    }
    let mut found = found.into_iter().peekable();
    let mut all = Vec::with_capacity(steps.len() + found.len());
    for (index, mut step) in std::mem::take(steps).into_iter().enumerate() {
        if let Act::Try(attempt) = &mut step.act {
            attempt.is_taken |= found.peek().is_some_and(|&(first, _)| first <= index);
        }
        all.push(step);
        if found.next_if(|&(_, last)| last == index).is_some() {
            all.push(Step { act: Act::Found, ..step });
        }
    }
    *steps = all;
}

/// A goal is found when it has been marked, though a program may test for it first.
pub(super) fn mark_before_finding(steps: &mut [Step]) {
    for index in 1..steps.len() {
        let (before, step) = (steps[index - 1], steps[index]);
        if before.act == Act::Found
            && step.at == before.at
            && matches!(step.act, Act::Mark(_) | Act::Push { .. })
        {
            steps.swap(index - 1, index);
        }
    }
}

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
    let is_seen = |step: &Step| matches!(step.act, Act::Try(attempt) if attempt.by == Tester::Callee || !maze.contains(step.at));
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

/// The moves that are to no neighbour.
pub(super) fn jumps(steps: &[Step]) -> impl Iterator<Item = &Step> {
    let mut open = Vec::new();
    steps.iter().filter(move |step| match step.act {
        Act::Enter { .. } => {
            let jumps = open.last().is_some_and(|&from| distance(from, step.at) != 1);
            open.push(step.at);
            jumps
        }
        Act::Leave => open.pop().is_none(),
        _ => false,
    })
}

/// The cells from which it looked around and came back, before it had found anything.
fn given_up(steps: &[Step]) -> impl Iterator<Item = Cell> {
    // The cells that it stands on, each with whether it has looked around from there.
    let mut open: Vec<(Cell, bool)> = Vec::new();
    steps.iter().take_while(|step| step.act != Act::Found).filter_map(move |step| {
        let is_over = matches!(step.act, Act::Leave | Act::Dequeue);
        let left = open.pop_if(|_| is_over).filter(|&(_, has_looked)| has_looked);
        if let Some((at, has_looked)) = open.last_mut().filter(|_| !is_over && step.act.is_event())
        {
            *has_looked |= step.at != *at || matches!(step.act, Act::Mark(_));
        }
        if let Act::Enter { .. } | Act::Dequeue = step.act {
            open.push((step.at, false));
        }
        left.map(|(at, _)| at)
    })
}

/// Whether a direction that it never tries would have been due.
pub(super) fn passes_up(steps: &[Step], maze: &Maze, direction: Direction) -> bool {
    let mut after_found = steps.iter().skip_while(|step| step.act != Act::Found);
    after_found.any(|step| matches!(step.act, Act::Try(_) | Act::Restore(_)))
        || given_up(steps).any(|from| maze.contains(from.step(direction)))
}

/// The first open cell that the search never went to, though it gave up on a cell beside it.
pub(super) fn passed_over(steps: &[Step], maze: &Maze, order: &Directions) -> Option<Cell> {
    // A queue may still hold a cell that was tried, if the search stopped at the goal.
    let has = |act| steps.iter().any(|step| step.act == act);
    let may_wait = has(Act::Enqueue) && has(Act::Found);
    let is_reached = |step: &&Step| match step.act {
        Act::Try(_) => may_wait,
        act => matches!(act, Act::Enter { .. } | Act::Enqueue | Act::Mark(_) | Act::Found),
    };
    let reached = FxHashSet::from_iter(steps.iter().filter(is_reached).map(|step| step.at));
    let mut beside = given_up(steps)
        .flat_map(|from| order.directions.iter().map(move |&(offset, _)| moved(from, offset)));
    beside.find(|&cell| maze.is_open(cell) && !reached.contains(&cell))
}
