//! The one backtracker. The space says what can be chosen, and the style how it goes about it.

use super::recorder::{Outcome, Recorder, Sink};
use super::space::Space;
use crate::trace::{Action, Ended, Marks, Restores, Side, Stops, Style};

/// The textbook's recursion, with its calls kept on the heap so that depth is no limit.
// Inlined, so that a style that is a constant costs nothing.
#[inline(always)]
pub(super) fn search(space: impl Space, style: Style, trace: &mut Recorder<impl Sink>) -> Outcome {
    let mut choice = Some(space.start());
    let calls = &mut Vec::new();
    let mut search = Backtracker { space, style, trace, calls, has_stopped: false };
    loop {
        if let Some(choice) = choice {
            search.make(choice)?;
            if search.space.is_solution(choice) {
                search.report(choice)?;
            }
        } else {
            search.undo()?;
        }
        if search.calls.is_empty() {
            return Ok(());
        }
        choice = search.next_valid_choice()?;
    }
}

struct Backtracker<'t, S: Space, K> {
    space: S,
    style: Style,
    trace: &'t mut Recorder<K>,
    /// Each open call: its state, and how many of its candidates it has tried. Borrowed, so
    /// that growing it does not force the other fields out of registers.
    calls: &'t mut Vec<(S::State, u32)>,
    has_stopped: bool,
}

/// More candidates than any state has.
const ALL_TRIED: u32 = u32::MAX;

impl<S: Space, K: Sink> Backtracker<'_, S, K> {
    /// Tests the candidates that the innermost call has left, up to the first that is valid.
    #[inline(always)]
    fn next_valid_choice(&mut self) -> Outcome<Option<S::State>> {
        let tests_in_callee = self.style.tester == Side::Callee;
        let Some((state, tried)) = self.calls.last_mut() else { return Ok(None) };
        if self.style.stops != Stops::Never && self.has_stopped {
            return Ok(None);
        }
        // A loop from 0, since the compiler unrolls that for a maze's four moves.
        for index in 0..self.space.candidates() {
            if (index as u32) < *tried {
                continue;
            }
            let candidate = self.space.candidate(*state, index);
            if tests_in_callee {
                self.trace.record(candidate.at, Action::Enter)?;
            }
            if self.trace.is_valid(candidate)? {
                *tried = if self.style.tries_every_choice { index as u32 + 1 } else { ALL_TRIED };
                return Ok(Some(candidate.state));
            }
            if tests_in_callee {
                self.trace.record(candidate.at, Action::Leave)?;
            }
        }
        Ok(None)
    }

    /// Marks the choice and calls on it, in the order that the style has.
    #[inline(always)]
    fn make(&mut self, choice: S::State) -> Outcome {
        let caller = self.caller();
        match (self.style.marks, caller) {
            (Marks::BeforeCall, _) => self.mark(choice)?,
            (Marks::OnMovingOn, Some(caller)) => self.mark(caller)?,
            _ => {}
        }
        self.calls.push((choice, 0));
        // A callee that tests has been entered already.
        if self.style.tester == Side::Caller || caller.is_none() {
            self.trace.record(self.space.place(choice), Action::Enter)?;
        }
        if self.space.overflows(self.calls.iter().map(|&(state, _)| state)) {
            return Err(Ended::Crash);
        }
        if self.style.marks == Marks::OnEntry { self.mark(choice) } else { Ok(()) }
    }

    #[inline(always)]
    fn report(&mut self, solution: S::State) -> Outcome {
        if matches!(self.style.marks, Marks::OnMovingOn | Marks::Never) {
            self.mark(solution)?;
        }
        self.trace.found(self.space.place(solution), None)?;
        if let Some((_, tried)) = self.calls.last_mut().filter(|_| self.style.returns_at_goal) {
            *tried = ALL_TRIED;
        }
        self.has_stopped = self.style.stops != Stops::Never;
        if self.style.stops == Stops::AtOnce { Err(Ended::Finished) } else { Ok(()) }
    }

    /// Returns from the innermost call and takes its mark back, in the order that the style has.
    #[inline(always)]
    fn undo(&mut self) -> Outcome {
        let Some((choice, _)) = self.calls.pop() else { return Ok(()) };
        let place = self.space.place(choice);
        if self.style.restorer == Side::Callee {
            self.restore(choice)?;
        }
        self.trace.record(place, Action::Leave)?;
        match (self.style.restorer, self.caller()) {
            (Side::Caller, Some(caller)) if self.style.marks == Marks::OnMovingOn => {
                self.restore(caller)
            }
            (Side::Caller, Some(_)) => self.restore(choice),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn caller(&self) -> Option<S::State> {
        self.calls.last().map(|&(state, _)| state)
    }

    #[inline(always)]
    fn mark(&mut self, state: S::State) -> Outcome {
        let is_spared = !self.style.marks_goal && self.space.is_solution(state);
        if is_spared { Ok(()) } else { self.space.mark(state, self.trace) }
    }

    #[inline(always)]
    fn restore(&mut self, state: S::State) -> Outcome {
        let is_due = match self.style.restores {
            _ if self.style.stops == Stops::ByReturning && self.has_stopped => false,
            Restores::Everything => true,
            Restores::AllButGoal => !self.space.is_solution(state),
            Restores::GoalOnly => self.space.is_solution(state),
            Restores::Nothing => false,
        };
        if is_due { self.space.restore(state, self.trace) } else { Ok(()) }
    }
}
