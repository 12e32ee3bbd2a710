//! The frames of two searches, kept level by the events that `diff` compares.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::{mem, thread};

use anyhow::Result;

use super::frame::{Frame, Slides};
use super::picker::{Limits, Picker, Span};
use super::solo::{is_highlight, is_key};
use super::{Detail, Options, Take, Timeline};
use crate::inspect::diff::Comparison;
use crate::problem::Place;
use crate::replay::{Replay, Step};
use crate::scene::{Accord, Fonts, Look, PairSlide, Phase, SearchState, Subject};
use crate::search::{GO_ON, STOP, Source};
use crate::trace::{Action, Ended, Event, Kinds, Summary};

const BATCH: usize = 4096;

pub(super) struct Pair<'s> {
    sides: [(&'s Source, &'s str); 2],
    summaries: [Summary; 2],
    comparison: Comparison,
    span: Span,
}

impl<'s> Pair<'s> {
    pub(super) fn survey(
        sides: [(&'s Source, &'s str); 2],
        comparison: Comparison,
        options: &Options,
    ) -> Self {
        let (mut ticks, mut keys) = (0, 0);
        let summaries = sides.map(|(source, _)| {
            let mut compared = 0;
            let summary = source.play(|event| {
                compared += u64::from(comparison.kinds.contains(event.kind()));
                GO_ON
            });
            ticks = compared.max(ticks);
            keys += summary.tally.marks + summary.tally.restores + summary.tally.routes;
            summary
        });
        // The frame of the parting is there even if neither side marks in it.
        let wanted = if options.detail == Detail::Marks { ticks.min(keys + 1) } else { ticks };
        let span = Span {
            ticks: 1..=ticks,
            has_ending: true,
            detail: options.detail,
            wanted,
            traces_back: false,
        };
        Self { sides, summaries, comparison, span }
    }

    fn parting_tick(&self) -> Option<u64> {
        self.comparison.parting.map(|_| self.comparison.agreed + 1)
    }

    fn accord(&self, tick: u64, is_ending: bool) -> Accord {
        match (self.parting_tick(), self.comparison.parting) {
            (Some(parting), _) if tick == parting && !is_ending => Accord::Parting,
            (Some(parting), Some([a, _])) if tick >= parting => Accord::Parted(a.step),
            _ if is_ending && !self.comparison.undecided => Accord::Throughout,
            _ => Accord::SoFar,
        }
    }
}

/// An event that owns its route, so that it can cross to another thread.
type Owned = (Event<'static>, Option<Box<[Place]>>);

/// A search cannot pause, so each runs a few batches ahead on its own thread.
fn send_events(source: &Source, sender: &SyncSender<Vec<Owned>>) {
    let mut batch = Vec::new();
    source.play(|event| {
        let route =
            if let Action::Found(route) = event.action { route.map(Box::from) } else { None };
        batch.push((event.without_route(), route));
        let is_full = batch.len() == BATCH;
        if is_full && sender.send(mem::replace(&mut batch, Vec::with_capacity(BATCH))).is_err() {
            STOP
        } else {
            GO_ON
        }
    });
    // If nobody listens any more, the last frame is drawn.
    let _ = sender.send(batch);
}

struct Side<'s, E> {
    events: E,
    replay: Replay<'s>,
    ended: Ended,
    /// `None` once the search is over.
    step: Option<Step>,
    route: Option<Box<[Place]>>,
    /// Its step in the last frame.
    shown: u64,
}

fn with_route<'r>(event: Event<'static>, route: Option<&'r [Place]>) -> Event<'r> {
    if route.is_some() { Event { action: Action::Found(route), ..event } } else { event }
}

impl<E: Iterator<Item = Owned>> Side<'_, E> {
    /// Goes on to its next compared event.
    fn advance(&mut self, compared: Kinds) {
        self.step = None;
        for (event, route) in &mut self.events {
            let step = self.replay.apply(with_route(event, route.as_deref()));
            if compared.contains(event.kind()) {
                (self.step, self.route) = (Some(step), route);
                return;
            }
        }
    }

    fn state(&self, is_thinned: bool) -> SearchState<'_> {
        let phase = self.step.map_or(Phase::Ending(self.ended), Phase::Step);
        let passed =
            (self.replay.tally().steps - self.shown).saturating_sub(u64::from(self.step.is_some()));
        SearchState { replay: &self.replay, phase, skipped: if is_thinned { passed } else { 0 } }
    }

    fn event(&self) -> Option<Event<'_>> {
        self.step.map(|step| with_route(step.event, self.route.as_deref()))
    }
}

impl Timeline for Pair<'_> {
    fn summary(&self) -> Summary {
        self.summaries[0]
    }

    fn picker(&self, limits: Limits) -> Picker {
        let mut span = self.span.clone();
        if let Some(parting) = self.parting_tick().filter(|_| limits.still) {
            (span.ticks, span.has_ending) = (1..=parting, false);
        }
        Picker::new(span, limits)
    }

    fn slides<'s>(
        &'s self,
        look: &Look,
        fonts: &'s Fonts<'s>,
        condensed: bool,
    ) -> Result<Slides<'s>> {
        let subjects = [0, 1].map(|side| {
            let (source, heading) = self.sides[side];
            (Subject { source, summary: self.summaries[side], condensed }, heading)
        });
        Ok(Slides::Two(Box::new(PairSlide::new(subjects, look, fonts)?)))
    }

    fn each_frame(&self, mut picker: Picker, take: &mut Take) -> Result<()> {
        thread::scope(|scope| {
            let mut sides = [0, 1].map(|side| {
                let (source, (sender, receiver)) = (self.sides[side].0, sync_channel(2));
                scope.spawn(move || send_events(source, &sender));
                let (events, ended) = (receiver.into_iter().flatten(), self.summaries[side].ended);
                let replay = Replay::new(source.setup(), source.trace());
                Side { events, replay, ended, step: None, route: None, shown: 0 }
            });
            if picker.has_opening() {
                let states = &sides
                    .each_ref()
                    .map(|side| SearchState { phase: Phase::Opening, ..side.state(false) });
                let (events, accord) = (&[None; 2], Some(Accord::SoFar));
                picker.spent(take(&Frame { tick: 0, skipped: 0, states, events, accord })?);
            }
            for tick in 1..=picker.last() {
                sides.iter_mut().for_each(|side| side.advance(self.comparison.kinds));
                let steps =
                    || sides.iter().filter_map(|side| Some((side.step.as_ref()?, &side.replay)));
                let is_key = steps().any(|(step, _)| is_key(step.event.kind()));
                let is_highlight = Some(tick) == self.parting_tick()
                    || steps()
                        .any(|(step, replay)| step.route.is_some() && is_highlight(step, replay));
                let Some(skipped) = picker.offer(tick, is_key, is_highlight) else { continue };
                let accord = self.accord(tick, false);
                // Where they part, the step itself matters more than what was skipped.
                let states = &sides
                    .each_ref()
                    .map(|side| side.state(skipped > 0 && accord != Accord::Parting));
                let (events, accord) = (&sides.each_ref().map(Side::event), Some(accord));
                picker.spent(take(&Frame { tick, skipped, states, events, accord })?);
                sides.iter_mut().for_each(|side| side.shown = side.replay.tally().steps);
            }
            if let Some(skipped) = picker.ending() {
                sides.iter_mut().for_each(|side| side.advance(Kinds::default()));
                let (tick, states) =
                    (picker.last(), &sides.each_ref().map(|side| side.state(skipped > 0)));
                let accord = Some(self.accord(tick, true));
                take(&Frame { tick, skipped, states, events: &[None; 2], accord })?;
            }
            Ok(())
        })
    }
}
