//! Faults in marking a cell, and in taking the mark back.

use rustc_hash::FxHashSet;

use super::breach::{Broken, Visit};
use super::landmarks::Pieces;
use super::outline::{Kind, Piece};
use super::{Charge, Inquiry};
use crate::record::{Act, Line, Marking, Step, Walk};
use crate::trace::Mistake;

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
                return !marked.remove(&step.at)
                    || marks_ahead
                        && open.last() == Some(&step.at)
                        && marked.len() > open.len() - 1;
            }
            _ => {}
        }
        false
    })
}

impl<'a> Inquiry<'a> {
    /// The statements of the search that write to a cell of something that it also tests.
    fn writes(&self) -> Pieces<'a> {
        self.source.all(|piece| {
            let is_cell =
                !matches!(piece.kind, Kind::Assignment { target, .. } if !target.contains('['));
            is_cell
                && piece.changes().is_some_and(|name| !self.source.tests_of(name).is_empty())
                && !self.source.is_at_goal(piece)
        })
    }

    /// The statement that leads on to the neighbours, in the same block as `beside`.
    pub(super) fn going_on(&self, beside: &Piece, call: Line) -> Option<&'a Piece<'a>> {
        let outline = self.source.outline;
        let is_statement = |piece: &&Piece| {
            matches!(piece.kind, Kind::Loop { .. } | Kind::If { .. } | Kind::Call { .. })
        };
        outline
            .at(call)
            .filter(is_statement)
            .find(|piece| self.source.is_in_search(piece) && !outline.holds(piece, beside))
    }

    pub(super) fn circle(&self, broken: &Broken, visit: &Visit) -> Charge {
        let (source, steps, at) =
            (self.source, &self.walk.steps[..broken.step], self.shown(broken.at));
        let story = format!("The search goes back into {at}, which is already on its route.");
        let (charge, writes) = (Charge::of(Mistake::ForgotMark), self.writes());
        let own_marks = match &self.walk.marking {
            Marking::In(name) | Marking::ByValue(name) => name,
            _ => source.grid,
        };
        let tests = source.tests_of(own_marks);
        // A list of the route that nothing tests may be taken for the marks, where there are no others.
        let has_marks =
            steps.iter().any(|step| is_mark(&step)) && (!tests.is_empty() || writes.is_empty());
        let restore = steps
            .iter()
            .rfind(|step| step.at == broken.at && is_restore(step))
            .filter(|_| visit.marked.is_none());
        let first_call = source.recursions().first().map_or(broken.line, |call| call.line);
        match (visit.marked.filter(|_| has_marks), restore.filter(|_| has_marks)) {
            (_, Some(restore)) => {
                let part = "This line took its mark away while it was on the route. It must restore the cell that was marked, and only when the search has come back from that cell.";
                Charge::default().add([restore.line], part).add([broken.line], "This line goes there.")
            }
            (Some(mark), _) if !tests.is_empty() => {
                let charge = charge.on(tests.into_iter().take(2), "The cell has its mark, but this test lets it through. It must refuse a marked cell.");
                charge.add([steps[mark].line], "This line marks the cell. The test must know this mark.")
            }
            (Some(mark), _) => {
                let part = format!("This test does not ask whether the cell is in `{own_marks}` already, and no other does.");
                let charge = charge.on(source.wall_tests().into_iter().take(1), &part).add([broken.line], "This line goes there.");
                charge.add([steps[mark].line].into_iter().filter(|_| !matches!(self.walk.marking, Marking::ByValue(_))), "This line notes the cell, but nothing reads the note.")
            }
            (None, _) if has_marks && broken.at == self.task.maze.start() && steps.iter().filter(is_mark).all(|mark| steps.iter().any(|step| step.at == mark.at && matches!(step.act, Act::Enter { .. })) || mark.at == broken.at) => {
                let charge = charge.on(source.first_calls(), "The start is never marked. Mark it before this line begins the search.");
                let charge = charge.on(source.settings(&[own_marks]).into_iter().take(1), "The marks begin here, without the start.");
                charge.add(steps.iter().find(is_mark).map(|mark| mark.line), "This line marks only the cells that the search moves to.")
            }
            (None, _) if has_marks => {
                let charge = charge.add(steps.iter().rfind(is_mark).map(|mark| mark.line), "It has no mark, though this line marks other cells. Check which cell it marks, and when.");
                charge.add([broken.line], "This line goes there.")
            }
            (None, _) => {
                let (before, after): (Pieces, Pieces) = writes.iter().partition(|write| write.line < first_call);
                let charge = charge.on(before.into_iter().take(1), "This line leaves it unmarked. It must write something that the test for a free cell refuses.");
                let place = after.first().and_then(|restore| self.going_on(restore, first_call)).map_or(first_call, |piece| piece.line);
                let charge = charge.add([place], "It has no mark. Mark each cell before this line goes on from it.");
                let charge = charge.on(after.into_iter().take(1), "This line comes only after the search has gone on, too late for a mark.");
                let marks = writes.first().and_then(|write| write.changes()).map(|name| source.tests_of(name));
                charge.on(marks.unwrap_or(source.wall_tests()), "This test can refuse the cell only if it has a mark.")
            }
        }
        .because(&story)
    }

    /// `left` has the line that went to the cell, and the one that came back from it.
    pub(super) fn stale_mark(
        &self,
        broken: &Broken,
        closed: usize,
        left: Option<(Line, Line)>,
    ) -> Charge {
        let (source, closing, at) = (self.source, self.walk.steps[closed], self.shown(broken.at));
        let charge = Charge::of(Mistake::ForgotRestore);
        let story = format!("The search has come back from {at}, but the cell is still marked.");
        let earlier = self.walk.steps[..closed]
            .iter()
            .rfind(|step| step.at == broken.at && (is_mark(step) || is_restore(step)));
        let marks_again = earlier.is_some_and(|mark| is_mark(&mark) && mark.line != closing.line);
        if is_restore(&&closing) || marks_again {
            let story =
                format!("The search has come back from {at}, but the cell is not free again.");
            let part = format!(
                "This line must put back what the cell held before its mark, which is {}.",
                self.walk.symbols.cleared
            );
            return charge.add([closing.line], &part).because(&story);
        }
        let marked = "This line marks it.";
        if let Some(restore) = self.walks().find_map(stray_restore) {
            let part = "This line restores another cell than the one that was marked for the call.";
            return charge.add([restore.line], part).add([closing.line], marked).because(&story);
        }
        let (call, exit) = left.unwrap_or((broken.line, broken.line));
        let mark = source.outline.at(closing.line).find(|piece| piece.changes().is_some());
        let later = self.writes().into_iter().filter(|write| {
            write.line > closing.line && mark.is_some_and(|mark| mark.changes() == write.changes())
        });
        let restore = self
            .walks()
            .flat_map(|walk| &walk.steps)
            .find(is_restore)
            .map(|step| step.line)
            .or(later.map(|write| write.line).next());
        match (restore, source.return_on(exit)) {
            (Some(restore), Some(exit)) if closing.line < exit.line && exit.line < restore && !self.is_restored_by_caller() => {
                let part = format!("This line returns before line {} can take the mark back. Restore the cell here too.", restore.number);
                charge.on([exit], &part).add([closing.line], marked).add([restore], "This restore is skipped.")
            }
            (Some(restore), _) if self.is_restored_by_caller() && source.recursions().len() > 1 => {
                let charge = charge.add([call], "No restore follows this call, as it does the others.");
                charge.add([closing.line], marked).add([restore], "This line restores after another call.")
            }
            (Some(restore), _) => {
                let charge = charge.add([restore], "This line does not restore it. It must run whenever the search comes back from a cell.");
                charge.add([closing.line], marked)
            }
            (None, _) => {
                let last_call = source.recursions().last().map_or(call, |call| call.line);
                let place = mark.and_then(|mark| self.going_on(mark, last_call));
                let place = place.map_or(last_call, |piece| Line { number: piece.last_line, ..piece.line });
                let charge = charge.add([closing.line], "This line marks it, and nothing takes the mark back.");
                charge.add([place], "Restore the cell after this line, when the search has come back.")
            }
        }
        .because(&story)
    }

    /// It will not go to a cell a second time, though no mark was seen on it.
    pub(super) fn spent_cell(&self, broken: &Broken) -> Option<Charge> {
        let story = format!(
            "The search has come back from {}, and will not go there again.",
            self.shown(broken.at)
        );
        let [write] = self.writes()[..] else { return None };
        let part = "This line changes what the search tests, and nothing changes it back.";
        Some(Charge::of(Mistake::ForgotRestore).on([write], part).because(&story))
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
