//! The one backtracker of all the puzzles: choose, test, mark, recurse, restore.

use super::recorder::{Outcome, Recorder, Sink};
use crate::problem::Place;
use crate::problem::puzzle::{Choice, EMPTY, Rules};
use crate::trace::Action;

pub(super) fn search(rules: &dyn Rules, trace: &mut Recorder<impl Sink>) -> Outcome {
    let blanks: Vec<_> =
        rules.blanks().into_iter().map(|blank| (blank, rules.candidates(blank))).collect();
    solve(rules, &blanks, &mut Vec::new(), trace)
}

/// The puzzles' size limits keep the depth under a hundred, so this one can really recurse.
fn solve(
    rules: &dyn Rules,
    blanks: &[(Place, Vec<Choice>)],
    chosen: &mut Vec<Choice>,
    trace: &mut Recorder<impl Sink>,
) -> Outcome {
    let Some(((blank, candidates), rest)) = blanks.split_first() else {
        trace.enter(Place::Nowhere)?;
        trace.found(Place::Nowhere, None)?;
        return trace.leave(Place::Nowhere);
    };
    trace.enter(*blank)?;
    for &choice in candidates {
        if trace.try_choice(choice, rules.conflict(choice, chosen))? {
            chosen.push(choice);
            trace.record(choice.at, Action::Mark(choice.value))?;
            solve(rules, rest, chosen, trace)?;
            chosen.pop();
            trace.record(choice.at, Action::Restore(EMPTY))?;
        }
    }
    trace.leave(*blank)
}
