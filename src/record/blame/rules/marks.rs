//! Faults in marking a cell, and in taking the mark back.

use rustc_hash::FxHashSet;

use super::{GOES_THERE, Inquiry};
use crate::record::blame::breach::{Broken, Visit};
use crate::record::blame::charge::Charge;
use crate::record::blame::landmarks::Pieces;
use crate::record::blame::outline::{Kind, Piece};
use crate::record::{Act, Line, Marking, Step, Walk};
use crate::trace::Mistake;

const MARKS_IT: &str = "This line marks it.";

fn is_mark(step: &&Step) -> bool {
    matches!(step.act, Act::Mark(_))
}

fn is_restore(step: &&Step) -> bool {
    matches!(step.act, Act::Restore(_))
}

/// The first restore that misses: its cell has no mark, or the search goes on from that cell.
fn stray_restore(walk: &Walk) -> Option<&Step> {
    let (mut marked, mut open, mut marks_ahead) = (FxHashSet::default(), Vec::new(), false);
    walk.steps.iter().find(|step| {
        match step.act {
            Act::Enter { .. } => open.push(step.at),
            Act::Leave => drop(open.pop()),
            Act::Mark(_) => {
                marks_ahead = open.last().is_some_and(|&here| here != step.at);
                marked.insert(step.at);
            }
            Act::Restore(_) => {
                let is_own_cell = marks_ahead && open.last() == Some(&step.at);
                return !marked.remove(&step.at) || is_own_cell && marked.len() >= open.len();
            }
            _ => {}
        }
        false
    })
}

impl<'a> Inquiry<'a> {
    /// The statement that leads on to the neighbours, in the same block as `beside`.
    fn going_on(&self, beside: &Piece, call: Line) -> Option<&'a Piece<'a>> {
        let (source, outline) = (self.source, self.source.outline);
        outline
            .at(call)
            .filter(|it| it.is_loop() || it.is_if() || matches!(it.kind, Kind::Call { .. }))
            .find(|piece| source.is_in_search(piece) && !outline.holds(piece, beside))
    }

    /// The line after which what `done` does must be undone.
    pub(super) fn place_to_undo(&self, done: Option<&Piece>, call: Line) -> Line {
        let call = self.source.recursions().last().map_or(call, |last| last.line);
        let place = done.and_then(|done| self.going_on(done, call));
        place.map_or(call, |piece| Line { number: piece.last_line, ..piece.line })
    }

    pub(super) fn circle(&self, broken: &Broken, visit: &Visit) -> Charge {
        let (source, steps) = (self.source, &self.walk.steps[..broken.step]);
        let (marks, charge) = (source.marks, Charge::of(Mistake::ForgotMark));
        let tests = source.tests_of(marks);
        // Where there are no marks, a list of the route that nothing tests may be taken for them.
        let are_real = !tests.is_empty() || source.writes().is_empty();
        let last_mark = steps.iter().rfind(is_mark).filter(|_| are_real);
        let restore = steps.iter().rfind(|step| step.at == broken.at && is_restore(step));
        let charge = match (last_mark, visit.marked.map(|mark| steps[mark].line), restore) {
            (None, ..) => self.never_marks(broken),
            (_, None, Some(restore)) => {
                let part = "This line took its mark away while it was on the route. It must \
                            restore the cell that was marked, when the search has come back.";
                Charge::default().add([restore.line], part).add([broken.line], GOES_THERE)
            }
            (_, Some(mark), _) if tests.is_empty() => {
                let part = format!("No test asks whether the cell is in `{marks}`. Ask that here.");
                let note = Some(mark).filter(|_| !matches!(self.walk.marking, Marking::ByValue(_)));
                charge
                    .on_first(source.wall_tests(), &part)
                    .add([broken.line], GOES_THERE)
                    .add(note, "This line notes the cell, but nothing reads the note.")
            }
            (_, Some(mark), _) => {
                // Where each direction has its own test, only the one around this call counts.
                let guard = source.guard_of(broken.line).filter(|_| tests.len() > 2);
                let part = "The cell has its mark, but this test lets it through.";
                charge
                    .on(guard.map_or(tests, |guard| vec![guard]), part)
                    .add([mark], "This line marks the cell. The test must know this mark.")
            }
            (Some(mark), ..) if broken.at == self.task.maze.start() => charge
                .on_first(source.first_calls(), "The start has no mark. Mark it before this line.")
                .on_first(source.settings(&[marks]), "The marks begin here.")
                .add([mark.line], "This line marks the cells that the search moves to."),
            (Some(mark), ..) => charge
                .add([mark.line], "It has no mark. Check which cell this line marks, and when.")
                .add([broken.line], GOES_THERE),
        };
        let at = self.shown(broken.at);
        charge.because(format!("The search goes back into {at}, which is already on its route."))
    }

    fn never_marks(&self, broken: &Broken) -> Charge {
        let (source, writes) = (self.source, self.source.writes());
        let call = source.recursions().first().map_or(broken.line, |call| call.line);
        let (before, after): (Pieces, Pieces) = writes.iter().partition(|write| write.line < call);
        let place = after.first().and_then(|restore| self.going_on(restore, call));
        let place = place.map_or(call, |piece| piece.line);
        let marks = writes.first().and_then(|write| write.changes());
        let tests = marks.map_or(source.wall_tests(), |name| source.tests_of(name));
        Charge::of(Mistake::ForgotMark)
            .on_first(before, "This line leaves it unmarked. Write what the test refuses.")
            .add([place], "It has no mark. Mark each cell before this line goes on from it.")
            .on_first(after, "This line comes after the search has gone on, too late for a mark.")
            .on(tests, "This test can refuse the cell only if it has a mark.")
    }

    /// `left` has the line that went to the cell, and the one that came back from it.
    pub(super) fn stale_mark(
        &self,
        broken: &Broken,
        closed: usize,
        left: Option<(Line, Line)>,
    ) -> Charge {
        let (closing, at) = (self.walk.steps[closed], self.shown(broken.at));
        let story = format!("The search has come back from {at}, but the cell is still marked.");
        let charge = Charge::of(Mistake::ForgotRestore).because(story);
        let mut earlier = self.walk.steps[..closed].iter().filter(|step| step.at == broken.at);
        let earlier = earlier.rfind(|step| is_mark(step) || is_restore(step));
        if is_restore(&&closing)
            || earlier.is_some_and(|it| is_mark(&it) && it.line != closing.line)
        {
            let free = self.walk.symbols.cleared;
            let part = format!("This line must put back what the cell held, which is {free}.");
            let story = format!("The search has come back from {at}, which is not free again.");
            return charge.add([closing.line], &part).because(story);
        } else if let Some(restore) = self.walks().find_map(stray_restore) {
            let part = "This line restores another cell than the one that was marked for the call.";
            return charge.add([restore.line], part).add([closing.line], MARKS_IT);
        }
        let (call, exit) = left.unwrap_or((broken.line, broken.line));
        self.missing_restore(charge, closing.line, call, exit)
    }

    fn missing_restore(&self, charge: Charge, marked: Line, call: Line, exit: Line) -> Charge {
        let source = self.source;
        let mark = source.outline.at(marked).find(|piece| piece.changes().is_some());
        let undoes = |write: &&Piece| {
            write.line > marked && mark.is_some_and(|mark| mark.changes() == write.changes())
        };
        let seen = self.walks().flat_map(|walk| &walk.steps).find(is_restore).map(|step| step.line);
        let Some(restore) = seen.or(source.writes().into_iter().find(undoes).map(|it| it.line))
        else {
            let part = "Restore the cell after this line, when the search has come back.";
            return charge
                .add([marked], "This line marks it, and nothing takes the mark back.")
                .add([self.place_to_undo(mark, call)], part);
        };
        let (by_caller, has_calls) = (self.is_restored_by_caller(), source.recursions().len() > 1);
        match source.return_on(exit).filter(|it| (marked..restore).contains(&it.line)) {
            Some(exit) if !by_caller => charge
                .on([exit], "This line returns before the mark is taken back. Restore it here too.")
                .add([marked], MARKS_IT)
                .add([restore], "This restore is skipped."),
            _ if by_caller && has_calls => charge
                .add([call], "No restore follows this call, as it does the others.")
                .add([marked], MARKS_IT)
                .add([restore], "This line restores after another call."),
            _ => charge
                .add([restore], "Check that this line runs whenever the search comes back.")
                .add([marked], MARKS_IT),
        }
    }

    /// It will not go to a cell a second time, though no mark was seen on it.
    pub(super) fn spent_cell(&self, broken: &Broken) -> Option<Charge> {
        let ([write], at) = (self.source.writes().try_into().ok()?, self.shown(broken.at));
        let part = "This line changes what the search tests, and nothing changes it back.";
        let story = format!("The search has come back from {at}, and will not go there again.");
        Some(Charge::of(Mistake::ForgotRestore).on([write], part).because(story))
    }

    fn is_restored_by_caller(&self) -> bool {
        self.walks().any(|walk| {
            let events = Vec::from_iter(walk.steps.iter().filter(|step| step.act.is_event()));
            events.windows(2).any(|pair| {
                pair[0].act == Act::Leave && is_restore(&pair[1]) && pair[0].at == pair[1].at
            })
        })
    }
}
