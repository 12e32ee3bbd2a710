//! The searches that show a diagnosis.

use anyhow::Result;

use super::report::Smallest;
use crate::inspect::counterpart::correct_search_like;
use crate::inspect::diff::{Comparison, Position, compare};
use crate::search::{GO_ON, Limits, Source};
use crate::trace::{self, Event, Search, Setup, Stops, Store, Style, Trace};

/// More than any film of a small maze needs.
const MAX_STEPS: u64 = 200_000;

impl Smallest {
    /// The program's own run, a correct one in its style, and the step at which to pause.
    pub(crate) fn recorded_searches(&self) -> Option<(Source, Source, Comparison)> {
        let (recording, step) = self.recording.as_ref()?;
        let mut trace = recording.trace().ok()?;
        trace.setup.notation = self.conventions.0;
        let own = Source::Stored(trace);
        let (wanted, limits) =
            (self.reference.style(), Limits { max_steps: Some(MAX_STEPS), max_routes: None });
        let suits = |style: Style| match self.wants_one {
            true => true,
            false => style.finds_every_route() || style.keeps_distances && wanted.keeps_distances,
        };
        let mut correct = correct_search_like(&own, &self.maze, limits, suits)
            .unwrap_or_else(|| self.correct_search());
        // Ours keeps its marks in the maze, wherever the program does.
        if let Source::Live(Setup { symbols, .. }, _) = &mut correct {
            symbols.cleared = symbols.open;
        }
        let mut comparison = compare(&own, &correct);
        // A step may go wrong before any mark differs, as when a route is noted wrongly.
        if let Some(step) = step
            .filter(|&step| comparison.parting.is_none_or(|[own, _]| step < own.step && own.ended))
        {
            let before = own.trace()?.events().take(step as usize);
            comparison.agreed =
                (before.filter(|event| comparison.kinds.contains(event.kind())).count() as u64)
                    .saturating_sub(1);
            comparison.parting = Some([Position { step, ended: false }; 2]);
        }
        Some((own, correct, comparison))
    }

    pub(crate) fn correct_search(&self) -> Source {
        // Where one route is wanted, the model stops at it though that is not its mistake.
        let stops = self.model.is_some_and(|model| {
            model.style.stops == Stops::AtOnce
                && model.search.mistake != Some(trace::Mistake::StopsAtFirst)
        });
        let limits = Limits { max_steps: Some(MAX_STEPS), max_routes: stops.then_some(1) };
        Source::Live(self.setup(self.reference), limits)
    }

    fn setup(&self, search: Search) -> Setup {
        let (setup, (notation, alphabet)) =
            (Setup::maze(self.maze.clone(), search), self.conventions);
        let symbols = alphabet.map_or(setup.symbols, |own| setup.symbols.in_alphabet(own));
        Setup { notation, symbols, ..setup }
    }

    /// It is recorded, since a setup names a mistake but not the form that this program gave it.
    pub(crate) fn mistaken_search(&self) -> Result<Option<Source>> {
        let Some(model) = self.model else { return Ok(None) };
        let (setup, mut events) = (self.setup(model.search), Store::default());
        let limits = Limits { max_steps: Some(MAX_STEPS), max_routes: None };
        let summary = model.run(&self.maze, setup.symbols, limits, |event: Event| {
            events.push(event);
            GO_ON
        });
        Ok(Some(Source::Stored(Trace::of(setup, events, summary.ended)?)))
    }
}
