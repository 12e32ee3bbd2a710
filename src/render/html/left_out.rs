//! The restores, routes and illegal steps that have no frame, so that a jump can tell of them.

use serde::Serialize;

use crate::scene::SearchState;
use crate::trace::Kind;

/// Each frame that follows some of a kind, with how many.
#[derive(Default, Serialize)]
pub(super) struct LeftOut {
    restore: Vec<(usize, u64)>,
    route: Vec<(usize, u64)>,
    illegal: Vec<(usize, u64)>,
    /// Each search's three counts at the previous frame.
    #[serde(skip)]
    counted: [[u64; 3]; 2],
}

impl LeftOut {
    pub(super) fn add(&mut self, frame: usize, side: usize, state: &SearchState) {
        let tally = state.replay.tally();
        let counts = [tally.restores, tally.routes, state.replay.faults()];
        let earlier = std::mem::replace(&mut self.counted[side], counts);
        let shown = state.step().map_or([false; 3], |step| {
            [step.event.kind() == Kind::Restore, step.route.is_some(), step.fault.is_some()]
        });
        let kinds = [&mut self.restore, &mut self.route, &mut self.illegal];
        for (kind, frames) in kinds.into_iter().enumerate() {
            let missed = (counts[kind] - earlier[kind]).saturating_sub(shown[kind].into());
            frames.extend((missed > 0).then_some((frame, missed)));
        }
    }
}
