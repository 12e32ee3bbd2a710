//! A frame, and the slide or pair of slides that it is drawn on.

use crate::narrate::Lang;
use crate::scene::{Accord, DeckLayout, PairSlide, Phase, Rect, Scene, SearchState, Slide};
use crate::trace::Event;

pub(super) enum Slides<'s> {
    One(Box<Slide<'s>>),
    Two(Box<PairSlide<'s>>),
}

pub(super) struct Frame<'s> {
    /// The step; for a pair, the count of compared events.
    pub(super) tick: u64,
    /// The ticks left out just before this one.
    pub(super) skipped: u64,
    /// One for each search.
    pub(super) states: &'s [SearchState<'s>],
    /// Each state's event, with its route.
    pub(super) events: &'s [Option<Event<'s>>],
    /// For a pair.
    pub(super) accord: Option<Accord>,
}

impl Frame<'_> {
    /// Rises from each frame to the next, also where they share a tick.
    pub(super) fn order(&self) -> (u64, usize) {
        match self.states[0].phase {
            Phase::TraceBack(_, traced) => (self.tick, traced),
            _ if self.is_ending() => (u64::MAX, 0),
            _ => (self.tick, usize::MAX),
        }
    }

    pub(super) fn is_ending(&self) -> bool {
        self.states.iter().all(SearchState::is_ending)
    }
}

impl<'s> Slides<'s> {
    pub(super) fn page(&self) -> Rect {
        match self {
            Self::One(slide) => slide.page(),
            Self::Two(pair) => pair.page(),
        }
    }

    pub(super) fn title(&self) -> &str {
        match self {
            Self::One(slide) => slide.title(),
            Self::Two(pair) => pair.title(),
        }
    }

    pub(super) fn deck(&self) -> Option<&DeckLayout> {
        match self {
            Self::One(slide) => slide.deck.as_ref(),
            Self::Two(pair) => pair.deck.as_ref(),
        }
    }

    pub(super) fn lang(&self) -> Lang {
        self.sides()[0].narrator().lang()
    }

    pub(super) fn alt_text(&self, frame: &Frame) -> String {
        let texts = self.sides().iter().zip(frame.states).map(|(side, state)| match self {
            Self::One(_) => side.alt_text(state),
            Self::Two(_) => format!("{}. {}", side.title(), side.alt_text(state)),
        });
        let accord = frame.accord.map(|accord| accord.sentence(self.lang()));
        texts.chain(accord).collect::<Vec<_>>().join(" ")
    }

    /// One for each of a frame's states.
    pub(super) fn sides(&self) -> &[Slide<'s>] {
        match self {
            Self::One(slide) => std::slice::from_ref(slide),
            Self::Two(pair) => &pair.sides,
        }
    }

    pub(super) fn draw(&self, frame: &Frame) -> Scene {
        let state = |side: usize| frame.states[side];
        match self {
            Self::One(slide) => slide.draw(&state(0)),
            Self::Two(pair) => pair.draw(&[0, 1].map(state), frame.accord.unwrap_or(Accord::SoFar)),
        }
    }
}
