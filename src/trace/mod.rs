//! Events, and the file format.

mod event;
mod header;
mod mistake;
mod read;
mod setup;
mod summary;
mod write;

use std::collections::BTreeMap;

use crate::problem::Place;
pub(crate) use event::{Action, Attempt, Event, Kind, Kinds, Verdict};
pub(crate) use mistake::Mistake;
pub(crate) use read::{MAX_FILE_BYTES, looks_like_trace, read};
pub(crate) use setup::{Algorithm, Search, Setup, Symbols};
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
    events: Vec<Event<'static>>,
    /// The routes that `found` events spell out, by the event's index.
    routes: BTreeMap<usize, Vec<Place>>,
}

impl Trace {
    pub(crate) fn events(&self) -> impl Iterator<Item = Event<'_>> {
        self.events.iter().enumerate().map(|(index, &event)| match event.action {
            Action::Found(_) => Event {
                at: event.at,
                action: Action::Found(self.routes.get(&index).map(Vec::as_slice)),
            },
            _ => event,
        })
    }
}
