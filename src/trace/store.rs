//! A trace's events in memory, at 16 bytes each: well under the size of their JSON.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::program::Sites;
use super::{Action, Event, Site};
use crate::problem::Place;

#[derive(Debug, Default)]
pub(crate) struct Store {
    /// Each event's place, and an index into `actions`.
    events: Vec<(Place, u32)>,
    /// However long it is, a search does few different things.
    actions: Vec<Action<'static>>,
    indexes: FxHashMap<Action<'static>, u32>,
    /// The routes that `found` events spell out, by the event's index.
    routes: BTreeMap<usize, Vec<Place>>,
    pub(super) sites: Sites,
}

impl Store {
    pub(crate) fn push(&mut self, event: Event) {
        if let Action::Found(Some(route)) = event.action {
            self.routes.insert(self.len(), route.to_vec());
        }
        let event = event.without_route();
        let index = *self.indexes.entry(event.action).or_insert_with(|| {
            self.actions.push(event.action);
            self.actions.len() as u32 - 1
        });
        self.events.push((event.at, index));
    }

    /// An event of a recording. `call` is the text of an `enter`'s call, such as `solve(1, 2)`.
    pub(crate) fn push_from(&mut self, event: Event, site: Site, call: Option<&str>) {
        self.push(event);
        self.sites.note(self.len() as u64, site, call);
    }

    pub(crate) fn len(&self) -> usize {
        self.events.len()
    }

    pub(super) fn iter_from(&self, first: usize) -> impl Iterator<Item = Event<'_>> {
        (first..).zip(&self.events[first.min(self.len())..]).map(|(index, &(at, action))| {
            let action = match self.actions[action as usize] {
                Action::Found(_) => Action::Found(self.routes.get(&index).map(Vec::as_slice)),
                action => action,
            };
            Event { at, action }
        })
    }
}
