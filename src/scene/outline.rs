//! The whole search tree of a small search, known in advance so that no node ever moves.

use crate::narrate::Narrator;
use crate::problem::Place;
use crate::replay::{Replay, Step};
use crate::search::{GO_ON, STOP, Source};
use crate::trace::Action;

/// More could not be told apart on a slide.
const MAX_NODES: usize = 2500;

pub(super) struct Node {
    pub(super) parent: Option<usize>,
    pub(super) depth: usize,
    pub(super) label: String,
    at: Place,
    /// The steps at which it appears, is done with, and turns out to be on a route.
    pub(super) born: u64,
    pub(super) done: u64,
    pub(super) on_route: u64,
    /// The number of the route that ends here.
    pub(super) route: Option<u64>,
    /// The search turned back here without having got anywhere.
    pub(super) dead_end: bool,
}

/// Holds no nodes if the search is too big.
#[derive(Default)]
pub(super) struct Outline {
    /// Parents come before their children.
    pub(super) nodes: Vec<Node>,
    open: Vec<usize>,
}

impl Outline {
    pub(super) fn survey(source: &Source, narrator: &Narrator) -> Self {
        let mut outline = Self::default();
        let mut replay = Replay::new(source.setup(), source.trace());
        source.play(|event| {
            let step = replay.apply(event);
            outline.follow(&replay, &step, narrator);
            if outline.nodes.len() > MAX_NODES { STOP } else { GO_ON }
        });
        if outline.nodes.len() > MAX_NODES { Self::default() } else { outline }
    }

    /// How many calls are open at most, if that is known.
    pub(super) fn levels(&self) -> Option<usize> {
        self.nodes.iter().map(|node| node.depth + 1).max()
    }

    fn follow(&mut self, replay: &Replay, step: &Step, narrator: &Narrator) {
        let at = step.event.at;
        if replay.uses_queue() {
            match step.event.action {
                Action::Mark(_) => self.add(
                    step,
                    step.from.and_then(|from| self.latest(from)),
                    replay.setup().notation.shown(at).bare(),
                ),
                Action::Dequeue => {
                    if let Some(node) = self.latest(at) {
                        self.nodes[node].done = step.number;
                    }
                }
                _ => {}
            }
        } else {
            self.follow_calls(replay, step, narrator);
        }
        if let Some((number, _)) = step.route {
            let mut next = self.open.last().copied().or_else(|| self.latest(at));
            if let Some(end) = next {
                self.nodes[end].route = Some(number);
            }
            while let Some(node) = next.map(|node| &mut self.nodes[node]) {
                node.on_route = node.on_route.min(step.number);
                next = node.parent;
            }
        }
    }

    /// In a trace of marks alone, one step may end several calls and begin another.
    fn follow_calls(&mut self, replay: &Replay, step: &Step, narrator: &Narrator) {
        let begins = replay.calls_begun() > self.nodes.len() as u64;
        let kept = replay.calls().len().saturating_sub(usize::from(begins));
        for node in self.open.drain(kept.min(self.open.len())..) {
            (self.nodes[node].done, self.nodes[node].dead_end) = (step.number, step.is_dead_end());
        }
        if begins {
            let label = match replay.setup().problem.maze() {
                Some(_) => replay.setup().notation.shown(step.event.at).bare(),
                None => replay.marks().last().map_or(String::new(), |&mark| narrator.choice(mark)),
            };
            self.add(step, self.open.last().copied(), label);
            self.open.push(self.nodes.len() - 1);
        }
    }

    fn add(&mut self, step: &Step, parent: Option<usize>, label: String) {
        self.nodes.push(Node {
            parent,
            depth: parent.map_or(0, |parent| self.nodes[parent].depth + 1),
            label,
            at: step.event.at,
            born: step.number,
            done: u64::MAX,
            on_route: u64::MAX,
            route: None,
            dead_end: false,
        });
    }

    fn latest(&self, at: Place) -> Option<usize> {
        self.nodes.iter().rposition(|node| node.at == at)
    }
}
