//! The frames of one search. It is run once to be counted and once to be drawn, and nothing is stored.

use std::hint::black_box;

use anyhow::{Result, ensure};

use super::frame::{Frame, Slides};
use super::landmarks::{Landmark, Lookout, is_key};
use super::picker::{Limits, Picker, Span};
use super::{Detail, Options, Take, Timeline};
use crate::replay::{Replay, Step};
use crate::scene::{Fonts, Look, Phase, SearchState, Slide, Subject};
use crate::search::{GO_ON, STOP, Source};
use crate::text::{counted, grouped};
use crate::trace::{Event, Summary};

pub(super) struct Solo<'s> {
    source: &'s Source,
    summary: Summary,
    span: Span,
}

impl<'s> Solo<'s> {
    pub(super) fn survey(source: &'s Source, options: &Options) -> Result<Self> {
        let summary = source.summary();
        let tally = summary.tally;
        let (first, asked_last) =
            options.steps.clone().map_or((1, u64::MAX), |steps| steps.into_inner());
        ensure!(
            options.steps.is_none() || first <= tally.steps,
            "there is no step {}: the search has {}",
            grouped(first),
            counted(tally.steps, "step")
        );
        let ticks = first..=asked_last.min(tally.steps);
        let wanted = match (options.detail, &options.steps) {
            (Detail::Tries, _) => ticks.end() + 1 - first,
            (Detail::Marks, None) => tally.marks + tally.restores + tally.routes,
            (Detail::Marks, Some(_)) => {
                let (mut step, mut keys) = (0, 0);
                source.play(|event| {
                    step += 1;
                    keys += u64::from(ticks.contains(&step) && is_key(event.kind()));
                    if step < *ticks.end() { GO_ON } else { STOP }
                });
                keys
            }
        };
        let traces_back = source.setup().style.uses_queue();
        let majors =
            u64::from(tally.routes > 0) + u64::from(source.setup().search.mistake.is_some());
        let has_ending = asked_last > tally.steps;
        Ok(Self {
            source,
            summary,
            span: Span { ticks, has_ending, detail: options.detail, wanted, majors, traces_back },
        })
    }
}

/// The frames of one step: none, one, or several that trace its route back.
fn show_step(
    picker: &mut Picker,
    take: &mut Take,
    replay: &Replay,
    step: Step,
    event: Event,
    landmark: Option<Landmark>,
) -> Result<()> {
    let lingers = picker.lingers(landmark);
    let Some(mut skipped) = picker.offer(step.number, is_key(event.kind()), landmark) else {
        return Ok(());
    };
    if let Some((1, places)) = step.route {
        let frames = (picker.trace_back_frames() as usize).min(places.saturating_sub(1));
        for frame in 0..frames {
            let phase = Phase::TraceBack(step, 1 + frame * (places - 1) / frames);
            let skipped = std::mem::take(&mut skipped);
            show(picker, take, SearchState { replay, phase, skipped, lingers }, Some(event))?;
        }
    }
    show(
        picker,
        take,
        SearchState { replay, phase: Phase::Step(step), skipped, lingers },
        Some(event),
    )
}

fn show(
    picker: &mut Picker,
    take: &mut Take,
    state: SearchState,
    event: Option<Event>,
) -> Result<()> {
    let (tick, skipped) = (state.replay.tally().steps, state.skipped);
    picker.spent(take(&Frame { tick, skipped, states: &[state], events: &[event], accord: None })?);
    Ok(())
}

impl Timeline for Solo<'_> {
    fn summary(&self) -> Summary {
        self.summary
    }

    fn picker(&self, limits: Limits) -> Picker {
        Picker::new(self.span.clone(), limits)
    }

    fn slides<'s>(
        &'s self,
        look: &Look,
        fonts: &'s Fonts<'s>,
        condensed: bool,
    ) -> Result<Slides<'s>> {
        let subject = Subject { source: self.source, summary: self.summary, condensed };
        Ok(Slides::One(Box::new(Slide::new(subject, look, fonts)?)))
    }

    fn each_frame(&self, mut picker: Picker, take: &mut Take) -> Result<()> {
        let mut replay = Replay::new(self.source.setup(), self.source.trace());
        if picker.has_opening() {
            let state = SearchState::new(&replay, Phase::Opening);
            show(&mut picker, take, state, None)?;
        }
        let (last, mut outcome) = (picker.last(), Ok(()));
        let mut lookout = Lookout::new(self.span.detail);
        let mut look_at = |replay: &mut Replay, lookout: &mut Lookout, event: Event| {
            let step = replay.apply(event);
            let landmark = lookout.see(&step, replay);
            if step.number >= picker.next() || landmark.is_some() {
                outcome = show_step(&mut picker, take, replay, step, event, landmark);
            }
            (outcome.is_ok() && step.number < last).then(|| picker.next().min(last))
        };
        // Behind a pointer, so that only the passing over is compiled into each search.
        let look_at: &mut dyn FnMut(&mut Replay, &mut Lookout, Event) -> _ =
            black_box(&mut look_at);
        let mut next = 0;
        self.source.play_inlined(
            #[inline(always)]
            |event: Event| {
                let is_unwanted =
                    replay.tally().steps + 1 < next && !lookout.awaits(event.kind(), &replay);
                if !(is_unwanted && replay.pass(event)) {
                    let Some(wanted) = look_at(&mut replay, &mut lookout, event) else {
                        return STOP;
                    };
                    next = wanted;
                }
                GO_ON
            },
        );
        outcome?;
        match picker.ending() {
            Some(skipped) => {
                let phase = Phase::Ending(self.summary.ended);
                show(
                    &mut picker,
                    take,
                    SearchState { skipped, ..SearchState::new(&replay, phase) },
                    None,
                )
            }
            None => Ok(()),
        }
    }
}
