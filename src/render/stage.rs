//! One slide or a pair of them, and one instant to show on it.

use crate::scene::{Accord, Moment, PairSlide, Phase, Rect, Scene, Slide};
use crate::trace::Event;

pub(super) enum Stage<'s> {
    Solo(Box<Slide<'s>>),
    Pair(Box<PairSlide<'s>>),
}

/// What one search is doing in a shot.
#[derive(Clone, Copy)]
pub(super) struct View<'v> {
    pub(super) moment: Moment<'v>,
    /// The step's event, with its route.
    pub(super) event: Option<Event<'v>>,
}

pub(super) struct Shot<'s> {
    /// The step; for a pair, the count of compared events.
    pub(super) tick: u64,
    /// The ticks left out just before this one.
    pub(super) skipped: u64,
    /// One for each search.
    pub(super) views: &'s [View<'s>],
    /// For a pair.
    pub(super) accord: Option<Accord>,
}

impl Shot<'_> {
    /// Rises from each shot to the next, also where they share a tick.
    pub(super) fn order(&self) -> (u64, usize) {
        match self.views[0].moment.phase {
            Phase::TraceBack(_, traced) => (self.tick, traced),
            _ if self.is_ending() => (u64::MAX, 0),
            _ => (self.tick, usize::MAX),
        }
    }

    pub(super) fn is_ending(&self) -> bool {
        self.views.iter().all(|view| view.moment.is_ending())
    }
}

impl<'s> Stage<'s> {
    pub(super) fn page(&self) -> Rect {
        match self {
            Self::Solo(slide) => slide.page(),
            Self::Pair(pair) => pair.page(),
        }
    }

    pub(super) fn title(&self) -> &str {
        match self {
            Self::Solo(slide) => slide.title(),
            Self::Pair(pair) => pair.title(),
        }
    }

    /// One for each of a shot's views.
    pub(super) fn slides(&self) -> &[Slide<'s>] {
        match self {
            Self::Solo(slide) => std::slice::from_ref(slide),
            Self::Pair(pair) => &pair.sides,
        }
    }

    pub(super) fn draw(&self, shot: &Shot) -> Scene {
        let moment = |side: usize| shot.views[side].moment;
        match self {
            Self::Solo(slide) => slide.draw(&moment(0)),
            Self::Pair(pair) => {
                pair.draw(&[0, 1].map(moment), shot.accord.unwrap_or(Accord::SoFar))
            }
        }
    }
}
