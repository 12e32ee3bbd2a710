//! What the page says of each frame: its time, its landmarks, and its rows of the step log.
//!
//! `script/film.js` describes each field.

use serde::Serialize;

use super::corner_and_size;
use super::table::Table;
use crate::inspect;
use crate::problem::puzzle::Puzzle;
use crate::problem::{Place, Problem};
use crate::render::Frame;
use crate::replay::Step;
use crate::scene::{Accord, Phase, SearchState, Slide};
use crate::trace::{Event, Kind};

#[derive(Default, Serialize)]
pub(super) struct Log {
    delays: Vec<u16>,
    rows: Vec<Row>,
    places: Table<Place, Spot>,
    landmarks: Landmarks,
    accords: Vec<(usize, String)>,
    #[serde(skip)]
    sides: [Side; 2],
    #[serde(skip)]
    accord: Option<Accord>,
    #[serde(skip)]
    is_of_maze: bool,
}

#[derive(Default)]
struct Side {
    previous: Option<Kind>,
    has_ended: bool,
}

#[derive(Serialize)]
struct Row {
    frame: usize,
    side: usize,
    step: u64,
    skipped: u64,
    badge: &'static str,
    ink: u8,
    sentence: String,
    /// The opening and the ending have none.
    #[serde(flatten)]
    event: Option<RowEvent>,
}

#[derive(Serialize)]
struct RowEvent {
    depth: usize,
    /// A completed puzzle's last call is at no place.
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<i32>,
    json: String,
}

#[derive(Serialize)]
struct Spot {
    name: String,
    rects: Vec<[i32; 4]>,
}

/// The frames of each kind.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Landmarks {
    restore: Vec<usize>,
    dead_end: Vec<usize>,
    route: Vec<usize>,
    illegal: Vec<usize>,
    parting: Vec<usize>,
}

impl Log {
    pub(super) fn is_of_maze(&self) -> bool {
        self.is_of_maze
    }

    pub(super) fn add(&mut self, frame: &Frame, centiseconds: u16, slides: &[Slide]) {
        let index = self.delays.len();
        self.delays.push(centiseconds);
        self.is_of_maze = frame.states[0].replay.setup().problem.maze().is_some();
        if let Some(accord) = frame.accord.filter(|&accord| self.accord != Some(accord)) {
            self.accord = Some(accord);
            self.accords.push((index, accord.sentence(slides[0].narrator().lang())));
            self.landmarks.parting.extend((accord == Accord::Parting).then_some(index));
        }
        for (side, state) in frame.states.iter().enumerate() {
            // One search of a pair waits at its result, which needs saying once, and at the end.
            let is_waiting = self.sides[side].has_ended && !frame.is_ending();
            self.sides[side].has_ended = state.is_ending();
            if !is_waiting {
                self.add_row(index, side, state, frame.events[side], slides);
            }
        }
    }

    fn add_row(
        &mut self,
        frame: usize,
        side: usize,
        state: &SearchState,
        event: Option<Event>,
        slides: &[Slide],
    ) {
        let (narrator, skipped) = (slides[side].narrator(), state.skipped);
        // The log has room for the step itself, however much was skipped before it.
        let state = SearchState { skipped: 0, ..*state };
        let event = state.step().zip(event).map(|(step, event)| {
            self.note_landmarks(frame, side, step, skipped);
            let spot = || {
                let rects = slides.iter().filter_map(|slide| slide.spot(event.at));
                let name = match (&state.replay.setup().problem, event.at) {
                    (Problem::Puzzle(Puzzle::Queens(_)), at @ Place::Index(_)) => narrator.call(at),
                    (_, at) => narrator.place(at),
                };
                Spot { name, rects: rects.map(corner_and_size).collect() }
            };
            let place = (event.at != Place::Nowhere).then(|| self.places.index(event.at, spot));
            RowEvent {
                depth: step.depth,
                place,
                json: inspect::log::json(state.replay.setup(), step, event),
            }
        });
        let (badge, ink) = state.badge(narrator);
        let is_past_the_steps = matches!(state.phase, Phase::Ending(_));
        self.rows.push(Row {
            frame,
            side,
            step: state.replay.tally().steps + u64::from(is_past_the_steps),
            skipped,
            badge,
            ink: ink as u8,
            sentence: state.sentence(narrator),
            event,
        });
    }

    fn note_landmarks(&mut self, frame: usize, side: usize, step: &Step, skipped: u64) {
        let kind = step.event.kind();
        let previous = self.sides[side].previous.replace(kind);
        // Where returns get no frame, a mark that is taken straight back shows the dead end.
        let turns_back = (previous, kind, skipped) == (Some(Kind::Mark), Kind::Restore, 0);
        let Landmarks { restore, dead_end, route, illegal, .. } = &mut self.landmarks;
        for (frames, is_one) in [
            (restore, kind == Kind::Restore),
            (dead_end, step.is_dead_end() || (turns_back && !step.fruitful)),
            (route, step.route.is_some()),
            (illegal, step.fault.is_some()),
        ] {
            if is_one && frames.last() != Some(&frame) {
                frames.push(frame);
            }
        }
    }
}
