//! The searches that show a diagnosis.

use anyhow::Result;

use super::report::Smallest;
use crate::search::{GO_ON, Limits, Source};
use crate::trace::{self, Event, Setup, Stops, Store, Trace};

/// More than any film of a small maze needs.
const MAX_STEPS: u64 = 200_000;

impl Smallest {
    pub(crate) fn correct_search(&self) -> Source {
        // Where one route is wanted, the model stops at it though that is not its mistake.
        let stops = self.model.is_some_and(|model| {
            model.style.stops == Stops::AtOnce
                && model.search.mistake != Some(trace::Mistake::StopsAtFirst)
        });
        let limits = Limits { max_steps: Some(MAX_STEPS), max_routes: stops.then_some(1) };
        Source::Live(Setup::maze(self.maze.clone(), self.reference), limits)
    }

    /// It is recorded, since a setup names a mistake but not the form that this program gave it.
    pub(crate) fn mistaken_search(&self) -> Result<Option<Source>> {
        let Some(model) = self.model else { return Ok(None) };
        let (setup, mut events) = (Setup::maze(self.maze.clone(), model.search), Store::default());
        let limits = Limits { max_steps: Some(MAX_STEPS), max_routes: None };
        let summary = model.run(&self.maze, setup.symbols, limits, |event: Event| {
            events.push(event);
            GO_ON
        });
        Ok(Some(Source::Stored(Trace::of(setup, events, summary.ended)?)))
    }
}
