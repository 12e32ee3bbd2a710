//! Stands between a search and its sink: counts the events, and enforces the limits.

use std::ops::ControlFlow;

use crate::problem::maze::{Cell, Direction};
use crate::problem::puzzle::Choice;
use crate::problem::{Place, Value};
use crate::trace::{Action, Algorithm, Attempt, Ended, Event, Summary, Symbols, Tally, Verdict};

/// Receives each event. Stopping ends the search as `max_steps` does.
pub(crate) trait Sink: FnMut(Event) -> ControlFlow<()> {}
impl<F: FnMut(Event) -> ControlFlow<()>> Sink for F {}

pub(crate) const GO_ON: ControlFlow<()> = ControlFlow::Continue(());
pub(crate) const STOP: ControlFlow<()> = ControlFlow::Break(());

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) max_steps: Option<u64>,
    pub(crate) max_routes: Option<u64>,
}

/// `Err` ends the search early, so that `?` after each step is all that a search says of limits.
pub(super) type Outcome<T = ()> = Result<T, Ended>;

pub(super) struct Recorder<S> {
    sink: S,
    symbols: Symbols,
    tally: Tally,
    max_steps: u64,
    max_routes: u64,
}

// Inlining lets the compiler drop whatever part of an event the sink ignores.
impl<S: Sink> Recorder<S> {
    pub(super) fn new(algorithm: Algorithm, limits: Limits, sink: S) -> Self {
        // A search for one route ends in its own way.
        let max_routes = limits.max_routes.filter(|_| algorithm.finds_every_route());
        Self {
            sink,
            symbols: algorithm.symbols(),
            tally: Tally::default(),
            max_steps: limits.max_steps.unwrap_or(u64::MAX),
            max_routes: max_routes.unwrap_or(u64::MAX),
        }
    }

    /// Each search is a function of its own, with a local recorder, so that its counts stay in registers.
    #[inline(never)]
    pub(super) fn run(self, search: impl FnOnce(&mut Self) -> Outcome) -> Summary {
        let mut local = Self { tally: Tally::default(), ..self };
        let ended = search(&mut local).err().unwrap_or(Ended::Finished);
        Summary { tally: local.tally, ended }
    }

    #[inline(always)]
    pub(super) fn record(&mut self, at: impl Into<Place>, action: Action) -> Outcome {
        if self.tally.steps == self.max_steps {
            return Err(Ended::MaxSteps);
        }
        let event = Event { at: at.into(), action };
        self.tally.count(event.kind());
        (self.sink)(event).continue_value().ok_or(Ended::MaxSteps)
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, at: impl Into<Place>) -> Outcome {
        self.record(at, Action::Enter)
    }

    #[inline(always)]
    pub(super) fn leave(&mut self, at: impl Into<Place>) -> Outcome {
        self.record(at, Action::Leave)
    }

    /// Says whether the move is open.
    #[inline(always)]
    pub(super) fn try_move(
        &mut self,
        to: impl Into<Place>,
        dir: Direction,
        verdict: Verdict,
    ) -> Outcome<bool> {
        self.record(to, Action::Try(Attempt { dir: Some(dir), value: None, verdict, with: None }))?;
        Ok(verdict == Verdict::Open)
    }

    /// Says whether the choice is free of conflict.
    #[inline(always)]
    pub(super) fn try_choice(&mut self, choice: Choice, with: Option<Place>) -> Outcome<bool> {
        let verdict = if with.is_some() { Verdict::Conflict } else { Verdict::Open };
        let attempt = Attempt { dir: None, value: Some(choice.value), verdict, with };
        self.record(choice.at, Action::Try(attempt))?;
        Ok(with.is_none())
    }

    #[inline(always)]
    pub(super) fn mark(&mut self, cell: impl Into<Place>) -> Outcome {
        self.record(cell, Action::Mark(self.symbols.mark))
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, cell: impl Into<Place>) -> Outcome {
        self.record(cell, Action::Restore(self.symbols.open))
    }

    #[inline(always)]
    pub(super) fn improve(&mut self, cell: Cell, distance: u32) -> Outcome {
        self.record(cell, Action::Improve(Value::Number(distance)))
    }

    /// `route` is for a search whose call stack does not give it.
    #[inline(always)]
    pub(super) fn found(&mut self, at: impl Into<Place>, route: Option<&[Place]>) -> Outcome {
        self.record(at, Action::Found(route))?;
        if self.tally.routes == self.max_routes { Err(Ended::MaxRoutes) } else { Ok(()) }
    }
}
