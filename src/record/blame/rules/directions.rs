//! Faults in which neighbours a search tries.

use super::Inquiry;
use crate::problem::maze::{Cell, Direction};
use crate::record::blame::Wanted;
use crate::record::blame::breach::{Breach, Broken, Visit};
use crate::record::blame::charge::Charge;
use crate::record::blame::landmarks::Pieces;
use crate::record::blame::outline::{Kind, Piece, has};
use crate::record::{Act, Line, Tester, Try, Walk};
use crate::trace::Mistake;

type Offset = (i32, i32);

/// A look at a neighbour, or a call on it.
#[derive(Clone, Copy)]
struct Reach {
    offset: Offset,
    line: Line,
    /// The line that made the same call from the same visit before.
    repeats: Option<Line>,
}

fn reaches(walk: &Walk) -> Vec<Reach> {
    let (mut all, mut open) = (Vec::new(), Vec::<(Cell, Vec<Reach>)>::new());
    for step in &walk.steps {
        match step.act {
            Act::Try(Try { offset: (down, right), by: Tester::Caller, .. }) => {
                let offset = (down.into(), right.into());
                all.push(Reach { offset, line: step.line, repeats: None });
            }
            Act::Enter { from: line, .. } => {
                if let Some((from, calls)) = open.last_mut() {
                    let offset = (step.at.row - from.row, step.at.col - from.col);
                    let repeats = calls.iter().find(|it| it.offset == offset).map(|it| it.line);
                    calls.push(Reach { offset, line, repeats });
                    all.push(Reach { offset, line, repeats });
                }
                open.push((step.at, Vec::new()));
            }
            Act::Leave => drop(open.pop()),
            _ => {}
        }
    }
    all
}

fn way(from: Cell, to: Cell) -> &'static str {
    Direction::between(from, to).map_or("on", Direction::name)
}

impl<'a> Inquiry<'a> {
    fn reaches(&self) -> Vec<Reach> {
        self.walks().flat_map(reaches).collect()
    }

    /// The moves that it tries in neither maze. One run alone does not tell.
    fn left_out(&self) -> Vec<Offset> {
        let (reaches, moves) = (self.reaches(), self.task.maze.moves());
        let is_left_out = |offset: &Offset| reaches.iter().all(|reach| reach.offset != *offset);
        let offsets = moves.iter().map(Direction::offset).filter(|_| self.survey.is_some());
        offsets.filter(is_left_out).collect()
    }

    /// Whether the runs fit a search that leaves a direction out, and not one that gets nowhere.
    pub(in crate::record::blame) fn may_omit(&self) -> bool {
        let breach = self.conduct.broken.as_ref().map(|broken| &broken.breach);
        let is_unknown = self.survey.is_none() || !self.left_out().is_empty();
        let goes_somewhere = self.survey.is_none() || !self.reaches().is_empty();
        let passes_over = matches!(breach, Some(Breach::Overlooks(_) | Breach::Repeats { .. }));
        is_unknown && goes_somewhere && passes_over
    }

    /// The lines that work a neighbour out, in the loop over directions.
    fn sums(&self) -> Pieces<'a> {
        let source = self.source;
        let body = source.direction_loop().into_iter().flat_map(|it| source.outline.inside(it));
        let is_sum = |piece: &&Piece| {
            matches!(piece.kind, Kind::Assignment { .. })
                && has!(piece.text, r"[^+-]=.*\w\]?\s*[+-]\s*\w")
                && !source.counts_a_loop(piece)
        };
        let mut sums = Vec::from_iter(body.filter(is_sum).take(2));
        // A slip is likelier in the line that was copied from the other.
        sums.sort_by_key(|sum| (!sum.text.contains('-'), std::cmp::Reverse(sum.number)));
        sums
    }

    /// A move that is none of the maze's, or a call that is made twice.
    pub(super) fn strange_offsets(&self) -> Option<Charge> {
        let is_move = |offset| self.task.maze.moves().iter().any(|way| way.offset() == offset);
        let is_strange = |reach: &Reach| !is_move(reach.offset) || reach.repeats.is_some();
        let Reach { offset, line, repeats } = self.reaches().into_iter().find(is_strange)?;
        let is_seen = self.shows_moves(offset, line);
        let what = if is_move(offset) { "a second time" } else { "which is no move of this maze" };
        let step = format!("changes the row and the column by {offset:?}, {what}");
        let charge = Charge::default()
            .named((is_move(offset) && self.may_omit()).then_some(Mistake::MissingDirection))
            .on(
                self.sums().into_iter().filter(|_| offset != (0, 0)),
                &format!("This line works out the neighbour. The search {step}."),
            )
            .add([line], &format!("On this line the search {step}."))
            .add(repeats, "This line makes the same move.");
        is_seen.then_some(charge)
    }

    /// Where a stack stands is only inferred, and a call's other numbers may be taken for its cell.
    fn shows_moves(&self, offset: Offset, line: Line) -> bool {
        let is_step = |call: &&Piece| call.covers(line) && has!(call.text, r"[+-]\s*1\b");
        let is_belied = offset == (0, 0)
            && self.source.direction_loop().is_none()
            && self.source.recursions().iter().any(is_step);
        let has_queue = self.ever(Act::Dequeue) && self.walks().all(|it| it.doubts.is_empty());
        !is_belied && (self.walk.function.is_some() || has_queue)
    }

    pub(super) fn jump(&self, broken: &Broken, from: Cell) -> Charge {
        let (from, to) = (self.shown(from), self.shown(broken.at));
        (self.strange_offsets().unwrap_or_default())
            .because(format!("The search goes from {from} to {to}, which no single move does."))
    }

    pub(super) fn repeat(&self, broken: &Broken, from: Cell, earlier: Line) -> Charge {
        let (way, from) = (way(from, broken.at), self.shown(from));
        (self.strange_offsets().unwrap_or_default())
            .add([broken.line, earlier], "This line makes the move.")
            .because(format!("From {from} the search goes {way} twice."))
    }

    pub(super) fn tests_elsewhere(&self, broken: &Broken, tested: Cell, test: Line) -> Charge {
        let (tested, entered) = (self.shown(tested), self.shown(broken.at));
        Charge::default()
            .add([broken.line], "This line must go to the cell that was tested.")
            .add([test], "This line tests the other cell.")
            .because(format!("The search tests {tested}, but then goes to {entered}."))
    }

    /// What ends a visit before it has been through every direction.
    fn early_end(&self, exit: Line, from: &Visit) -> Option<Charge> {
        let (source, outline, calls) = (self.source, self.source.outline, self.source.recursions());
        let recurses = |piece: &Piece| calls.iter().any(|call| outline.holds(piece, call));
        let asks_a_call = |guard: &Piece| calls.iter().any(|call| guard.text.contains(call.text));
        let head = source.direction_loop();
        let is_in_loop = |piece: &Piece| head.is_some_and(|head| outline.holds(head, piece));
        let follows_call = |piece| outline.around(piece).any(|it| it.is_if() && recurses(it));
        let exit = source.return_on(exit);
        let exit = exit.filter(|exit| recurses(exit) || is_in_loop(exit) || follows_call(exit));

        let skipped = source.all(|piece| {
            piece.kind == Kind::If { follows_else: true }
                && recurses(piece)
                && !asks_a_call(piece)
                && from.moves.iter().any(|&(_, line)| line < piece.line)
        });
        let awaits_success = |piece: &Piece| {
            let is_flag = |guard: &Piece| has!(guard.text, r"^if\s*\(?\w+\)?\s*:?\s*$");
            source.guard_of(piece.line).is_some_and(|guard| is_flag(guard) || asks_a_call(guard))
        };
        let breaks = source.all(|piece| {
            piece.kind == Kind::Break
                && is_in_loop(piece)
                && !source.is_at_goal(piece)
                && (!awaits_success(piece) || !self.conduct.arrivals.is_empty())
        });
        let skips = "This `else` skips its direction whenever an earlier one was open. Give each \
                     direction an `if` of its own.";
        Charge::of(Mistake::FirstDirectionOnly)
            .on(exit, "This line returns while there are directions left to try.")
            .on(skipped, skips)
            .on(breaks, "This `break` leaves the loop while there are directions left to try.")
            .found()
    }

    /// After its first route, it goes nowhere new.
    pub(super) fn early_stop(&self, broken: &Broken) -> Option<Charge> {
        let source = self.source;
        let goes_on = |act| matches!(act, Act::Mark(_) | Act::Try(Try { is_taken: true, .. }));
        let stops = |walk: &Walk| {
            let mut later = walk.steps.iter().skip_while(|step| step.act != Act::Found);
            later.next().is_some() && !later.any(|step| goes_on(step.act))
        };
        let has_found = self.conduct.arrivals.first().is_some_and(|it| it.0 <= broken.step + 1);
        if !has_found || self.task.wanted == Wanted::One || !self.walks().all(stops) {
            return None;
        }
        let quits = source.all(|it| matches!(it.kind, Kind::Call { name: "exit" | "quit", .. }));
        let results = self.results();
        let flags = source.tests(|test| {
            has!(test.text, r"^\w+$")
                || !source.is_at_goal(test) && results.iter().any(|name| test.mentions(name))
        });
        let exit = source.return_on(broken.line);
        let exit = exit
            .filter(|it| !source.is_at_goal(it) && matches!(broken.breach, Breach::Overlooks(_)));
        let mut signals = source.at_goal();
        signals.retain(|piece| has!(piece.text, r"(?i)(return|[^=]=)\s*(true|1)\b"));
        let charge = Charge::of(Mistake::StopsAtFirst)
            .on(quits, "This line ends the program. Return instead, and search on.")
            .on(flags, "This test holds the search back once a route has been found.")
            .on(exit, "This line returns as soon as a route has been found.")
            .found()?
            .on(signals, "This line tells the other calls that a route has been found.");
        Some(charge.because("The search stops at its first route, but the task needs the others."))
    }

    pub(super) fn oversight(&self, broken: &Broken, from: &Visit) -> Charge {
        let (source, direction) = (self.source, way(from.at, broken.at));
        let story = format!(
            "The search leaves {} without trying to go {direction}, where {} is open.",
            self.shown(from.at),
            self.shown(broken.at)
        );
        let offset = (broken.at.row - from.at.row, broken.at.col - from.at.col);
        let (left_out, exit) = (self.left_out(), source.return_on(broken.line));
        let has_looked = !from.looks.is_empty();
        // A search that gets to every other direction, but never to this one, does not end early.
        let may_end_early = left_out != [offset] && (has_looked || exit.is_some());
        let cause = (self.early_end(broken.line, from).filter(|_| may_end_early))
            .or_else(|| self.marks_too_early(broken.step).filter(|_| !has_looked));
        if let Some(charge) = cause {
            return charge.because(story);
        }
        match exit.and_then(|exit| source.guard_of(exit.line)).filter(|_| !has_looked) {
            Some(guard) if source.is_goal_branch(guard) => return self.false_goal(from.at),
            Some(_) => return self.refusal(&Broken { at: from.at, ..broken.clone() }),
            None => {}
        }
        if let Some(charge) = self.strange_offsets() {
            return charge.because(story);
        }
        let reaches = self.reaches();
        if !left_out.contains(&offset) || reaches.is_empty() {
            let same = reaches.iter().find(|reach| reach.offset == offset);
            let line = same.map_or(broken.line, |reach| reach.line);
            return self.refusal(&Broken { line, ..broken.clone() });
        }
        let (head, mut calls) = (source.direction_loop(), source.recursions());
        calls.retain(|_| head.is_none());
        // A call that is left out is likeliest to have stood last.
        calls.sort_by_key(|call| std::cmp::Reverse(call.number));
        Charge::lead()
            .named(Some(Mistake::MissingDirection))
            .on(head, "Check that this loop goes through every direction.")
            .on(self.sums(), "This line works out the neighbour.")
            .on(calls, "This is one of the calls for a direction. Check that each has its own.")
            .because(format!("{story} It is not seen to go {direction} from any cell."))
    }
}
