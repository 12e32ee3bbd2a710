//! Decides, tick by tick, which steps get a frame.
//!
//! A search that is too long plays its opening step by step. The frames that are left are then
//! spread evenly over the rest, each on a mark, a restore or a route.

use std::ops::RangeInclusive;

use super::Detail;
use super::landmarks::Landmark;

const OPENING_FRAMES: u64 = 150;

/// The most landmarks that there can be: a pair's parting, and four on each side.
const LANDMARKS: u64 = 9;

/// So few frames are each shown long enough to be read.
const FEW_FRAMES: u64 = 30;

/// The most frames in which a route is traced back.
const TRACE_BACK_FRAMES: u64 = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub(super) frames: u64,
    pub(super) bytes: Option<u64>,
    /// One picture is wanted, and no animation.
    pub(super) still: bool,
    /// The reader turns the pages, so no frame flits by.
    pub(super) paged: bool,
    /// Whether one step may take several frames.
    pub(super) traces_back: bool,
}

/// The ticks to choose from.
#[derive(Clone, Debug)]
pub(super) struct Span {
    pub(super) ticks: RangeInclusive<u64>,
    /// Whether it ends with the result, not at a step that the user named.
    pub(super) has_ending: bool,
    pub(super) detail: Detail,
    /// How many of the ticks `detail` keeps.
    pub(super) wanted: u64,
    /// How many major landmarks are known to lie among them.
    pub(super) majors: u64,
    /// Whether the route is traced back at the end.
    pub(super) traces_back: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Picker {
    span: Span,
    still: bool,
    unhurried: bool,
    condensed: bool,
    /// No tick before this one is wanted, landmarks aside.
    next: u64,
    previous: u64,
    thinning: bool,
    shown: u64,
    opening: u64,
    frames_left: u64,
    landmarks_left: u64,
    trace_back_frames: u64,
    purse: Option<Purse>,
}

/// Keeps count of the bytes, to tell how many more frames fit.
#[derive(Clone, Debug)]
struct Purse {
    budget: u64,
    spent: u64,
    largest_frame: u64,
    usual_frame: u64,
}

impl Purse {
    fn spend(&mut self, total: u64) {
        let frame = total - self.spent;
        // The first frame is the whole picture, and so no guide to the others.
        if self.spent > 0 {
            self.usual_frame = (self.usual_frame * 7 + frame) / 8;
        }
        (self.spent, self.largest_frame) = (total, self.largest_frame.max(frame));
    }

    fn frames_left(&self) -> u64 {
        let reserve = 6 * self.largest_frame + self.budget / 25;
        self.budget.saturating_sub(self.spent + reserve) / self.usual_frame.max(1)
    }
}

impl Picker {
    pub(super) fn new(span: Span, limits: Limits) -> Self {
        // The first and the last frame are never in question.
        let room = limits.frames - 2;
        let traces_back = span.traces_back && limits.traces_back && !limits.still;
        let condensed = span.wanted > room;
        let landmarks_left = match condensed {
            // Of few frames, none is held back for a landmark that may never come.
            true if limits.frames <= FEW_FRAMES => (span.majors + 2).min(room),
            true => (span.majors + 4).min(LANDMARKS),
            false => LANDMARKS,
        };
        let spare = if condensed { (room - landmarks_left) / 8 } else { room - span.wanted };
        let trace_back_frames = if traces_back { TRACE_BACK_FRAMES.min(spare) } else { 0 };
        let frames_left =
            if condensed { room - landmarks_left - trace_back_frames } else { span.wanted };
        let first = *span.ticks.start();
        let mut picker = Self {
            span,
            still: limits.still,
            unhurried: limits.paged || limits.frames <= FEW_FRAMES,
            condensed,
            next: first,
            previous: first - 1,
            thinning: false,
            shown: 0,
            opening: OPENING_FRAMES.min(frames_left / 4),
            frames_left,
            landmarks_left,
            trace_back_frames,
            purse: limits.bytes.map(|budget| Purse {
                budget,
                spent: 0,
                largest_frame: 0,
                usual_frame: 0,
            }),
        };
        picker.aim();
        picker
    }

    pub(super) fn is_condensed(&self) -> bool {
        self.condensed
    }

    pub(super) fn detail(&self) -> Detail {
        self.span.detail
    }

    /// About how many frames there will be.
    pub(super) fn frames(&self) -> u64 {
        self.shown + self.frames_left
    }

    pub(super) fn last(&self) -> u64 {
        *self.span.ticks.end()
    }

    pub(super) fn has_opening(&self) -> bool {
        *self.span.ticks.start() == 1 && !self.still
    }

    /// Whether a frame keeps its details, however much was skipped before it.
    pub(super) fn lingers(&self, landmark: Option<Landmark>) -> bool {
        self.unhurried || landmark.is_some()
    }

    pub(super) fn trace_back_frames(&self) -> u64 {
        self.trace_back_frames
    }

    /// The ticks skipped before the ending, if there is to be one.
    pub(super) fn ending(&self) -> Option<u64> {
        self.span.has_ending.then(|| self.skipped_before(self.last() + 1))
    }

    /// Only a landmark can be wanted before this tick.
    #[inline]
    pub(super) fn next(&self) -> u64 {
        self.next
    }

    /// If this tick gets a frame, how many were skipped before it. A key tick marks, restores or finds.
    pub(super) fn offer(
        &mut self,
        tick: u64,
        is_key: bool,
        landmark: Option<Landmark>,
    ) -> Option<u64> {
        if !self.span.ticks.contains(&tick) {
            return None;
        }
        let is_final = tick == self.last() && !self.span.has_ending;
        let is_wanted = is_key || (self.span.detail == Detail::Tries && !self.thinning);
        let is_due = is_wanted && tick >= self.next && self.frames_left > 0 && !self.still;
        let is_reserved = match landmark.filter(|_| !self.still) {
            Some(Landmark::Major) => {
                self.span.majors = self.span.majors.saturating_sub(1);
                self.landmarks_left > 0
            }
            Some(Landmark::Minor) => self.landmarks_left > self.span.majors,
            None => false,
        };
        if is_reserved && (self.condensed || !is_due) {
            self.landmarks_left -= 1;
        } else if is_due {
            self.frames_left -= 1;
        } else if !is_final {
            return None;
        }
        let skipped = self.skipped_before(tick);
        self.previous = tick;
        self.shown += 1;
        Some(skipped)
    }

    /// Call it after each frame, with the bytes written so far.
    pub(super) fn spent(&mut self, bytes: u64) {
        if let Some(purse) = &mut self.purse {
            purse.spend(bytes);
        }
        self.aim();
    }

    fn skipped_before(&self, tick: u64) -> u64 {
        if self.thinning && !self.still { tick - self.previous - 1 } else { 0 }
    }

    fn aim(&mut self) {
        let in_opening = self.shown < self.opening
            && self.purse.as_ref().is_none_or(|purse| purse.spent < purse.budget / 4);
        let affordable = self.purse.as_ref().map_or(u64::MAX, Purse::frames_left);
        self.thinning |= !in_opening && (self.condensed || affordable < self.frames_left);
        self.next = match self.frames_left.min(affordable) {
            _ if self.still => self.last(),
            _ if !self.thinning => self.previous + 1,
            0 => u64::MAX,
            // The last step has a frame already, or the ending that follows it has.
            frames => self.previous + ((self.last() - self.previous) / (frames + 1)).max(1),
        };
        if !self.span.has_ending {
            self.next = self.next.min(self.last());
        }
    }
}
