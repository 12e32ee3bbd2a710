//! The steps at which the goal is found.

use crate::problem::maze::Maze;
use crate::record::step::{Act, Step};

/// Adds a `Found` wherever the search comes to the goal. For a program whose own test is not seen.
pub(crate) fn add_arrivals(steps: &mut Vec<Step>, maze: &Maze) {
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
pub(crate) fn mark_before_finding(steps: &mut [Step]) {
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
