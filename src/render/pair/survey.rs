//! What one search of a pair holds, counted in ticks: the events that `diff` compares.

use std::ops::RangeInclusive;

use crate::render::Detail;
use crate::render::landmarks::{Landmark, Lookout, is_key};
use crate::replay::Replay;
use crate::search::{GO_ON, STOP, Source};
use crate::trace::{Event, Kind, Kinds, Summary};

/// A live search shows its first dead end, restore and mistake long before this many steps.
const EARLY_STEPS: u64 = 1_000_000;

pub(super) struct Survey {
    pub(super) summary: Summary,
    pub(super) ticks: u64,
    /// The marks, restores and routes among the steps asked for.
    pub(super) keys: u64,
    /// The ticks before the steps asked for, and up to their end.
    pub(super) window: [u64; 2],
    pub(super) landmarks: Vec<(u64, Landmark)>,
}

impl Survey {
    pub(super) fn of(
        source: &Source,
        compared: Kinds,
        steps: &RangeInclusive<u64>,
        detail: Detail,
    ) -> Self {
        let mut landmarks = early_landmarks(source, compared, detail);
        let (mut step, mut ticks, mut keys, mut window) = (0, 0, 0, [0, 0]);
        let (first, last, mut first_route) = (*steps.start(), *steps.end(), None);
        let summary = source.play_inlined(
            #[inline(always)]
            |event: Event| {
                let tick = u64::from(compared.contains(event.kind()));
                (step, ticks) = (step + 1, ticks + tick);
                if step < first {
                    window[0] = ticks;
                } else if step <= last {
                    window[1] = ticks;
                    keys += u64::from(is_key(event.kind()));
                }
                if event.kind() == Kind::Found {
                    first_route.get_or_insert(ticks);
                }
                GO_ON
            },
        );
        landmarks.extend(first_route.map(|tick| (tick, Landmark::Major)));
        Self { summary, ticks, keys, window, landmarks }
    }
}

fn early_landmarks(source: &Source, compared: Kinds, detail: Detail) -> Vec<(u64, Landmark)> {
    let (mut replay, mut lookout) =
        (Replay::new(source.setup(), source.trace()), Lookout::new(detail));
    let (mut tick, mut landmarks) = (0, Vec::new());
    source.play(|event| {
        let step = replay.apply(event);
        let (is_compared, landmark) =
            (compared.contains(event.kind()), lookout.see(&step, &replay));
        tick += u64::from(is_compared);
        landmarks.extend(landmark.filter(|_| is_compared).map(|landmark| (tick, landmark)));
        if step.number < EARLY_STEPS || source.trace().is_some() { GO_ON } else { STOP }
    });
    landmarks
}
