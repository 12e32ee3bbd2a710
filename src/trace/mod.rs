//! Events, and the file format.

mod event;
mod header;
mod mistake;
mod read;
mod setup;
mod store;
mod style;
mod summary;
mod write;

use anyhow::Result;

pub(crate) use event::{Action, Attempt, Event, Kind, Kinds, Verdict};
pub(crate) use mistake::Mistake;
pub(crate) use read::{MAX_FILE_BYTES, looks_like_trace, read};
pub(crate) use setup::{Algorithm, Search, Setup, Symbols};
pub(crate) use store::Store;
pub(crate) use style::{Frontier, Marks, Restores, Side, Stops, Style};
pub(crate) use summary::{Ended, Summary, Tally};
pub(crate) use write::{Writer, event_json};

const FORMAT: &str = "mazetrace";
const VERSION: u64 = 1;

/// A trace file in memory: well formed, though its moves may be illegal.
#[derive(Debug)]
pub(crate) struct Trace {
    pub(crate) setup: Setup,
    /// The kinds of event that occur in it.
    pub(crate) kinds: Kinds,
    /// Counted from the events; only `ended` is the file's own word.
    pub(crate) summary: Summary,
    events: Store,
}

impl Trace {
    /// Keeps the events of a search that cannot be run again.
    pub(crate) fn of(setup: Setup, events: Store, ended: Ended) -> Result<Self> {
        let summary = Summary { ended, tally: Tally::default() };
        read::checked(Self { setup, kinds: Kinds::default(), summary, events })
    }

    pub(crate) fn events(&self) -> impl Iterator<Item = Event<'_>> {
        self.events_after(0)
    }

    pub(crate) fn events_after(&self, step: u64) -> impl Iterator<Item = Event<'_>> {
        self.events.iter_from(step as usize)
    }
}
