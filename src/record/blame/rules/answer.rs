//! Faults of a program whose search is right, but which loses its result or invents one.

use super::Inquiry;
use crate::record::Act;
use crate::record::blame::charge::Charge;
use crate::record::blame::landmarks::Pieces;
use crate::record::blame::outline::{Kind, Piece, has};
use crate::record::blame::{Printed, Wanted};
use crate::trace::Mistake;

impl<'a> Inquiry<'a> {
    pub(super) fn wrong_answer(&self) -> Option<Charge> {
        let arrival = self.conduct.arrivals.first().map(|&(step, _)| step);
        let has_route = self.task.shortest.is_some();
        let by_output = || match (&self.task.printed, arrival.is_some(), has_route) {
            (Printed::Other, true, _) => self.live_list(),
            (Printed::NoRoute | Printed::Number(..=0), true, true) => {
                self.live_list().or_else(|| self.missed_goal()).or_else(|| self.lost_route())
            }
            (Printed::Routes(_) | Printed::Grids(_) | Printed::Yes, false, false) => {
                Some(self.invented_route())
            }
            (Printed::Routes(routes) | Printed::Grids(routes), true, _) => {
                self.longer_way().or_else(|| self.wrong_route(routes))
            }
            (Printed::Misshapen, true, _) => Some(self.wrong_shape()),
            (&Printed::Number(number), arrives, _) if arrives == has_route => {
                self.longer_way().or_else(|| Some(self.wrong_number(number)))
            }
            _ => None,
        };
        Some(self.unseen_false_goal().or_else(by_output)?.at_step(arrival))
    }

    /// A stack where the task needs a queue.
    pub(super) fn longer_way(&self) -> Option<Charge> {
        let is_stack = self.walk.function.is_none() && !self.ever(Act::Dequeue);
        let takes_newest = |piece: &Piece| {
            matches!(piece.kind, Kind::Call { .. })
                && has!(piece.text, r"\.(pop|pollLast|removeLast|pop_back|back|top)\(\)$")
        };
        let part = "This line takes the newest cell, so the search goes deep first and its route \
                    need not be shortest. Take the oldest cell.";
        let charge = Charge::of(Mistake::NotShortest).on_first(self.source.all(takes_newest), part);
        charge.found().filter(|_| is_stack && self.task.wanted == Wanted::Shortest)
    }

    fn returns(&self, is_wanted: fn(&str) -> bool) -> Pieces<'a> {
        let source = self.source;
        source.all(|it| it.kind == Kind::Return && is_wanted(it.text) && source.is_in_search(it))
    }

    fn lost_route(&self) -> Option<Charge> {
        let (source, calls) = (self.source, self.source.recursions());
        let goal = self.shown(self.task.maze.goal());
        let story = format!("The search reaches the goal {goal}, but no route is reported.");
        let mut dropped = calls.clone();
        dropped.retain(|call| matches!(call.kind, Kind::Call { is_statement: true, .. }));
        let mut denials =
            self.returns(|text| has!(text, r"(?i)^return\s*\(?(false|0|none)?\)?;?$"));
        denials.retain(|exit| {
            let follows_success =
                |guard: &Piece| calls.iter().any(|it| guard.text.contains(it.text));
            source.is_at_goal(exit) || source.guard_of(exit.line).is_some_and(follows_success)
        });
        let gives_values = !self.returns(|text| has!(text, r"^return\W+\w")).is_empty();
        let quits = source.all(|it| matches!(it.kind, Kind::Call { name: "exit" | "quit", .. }));
        if let Some(charge) = Charge::lead().on(quits, "This line ends the program.").found() {
            return Some(charge.because(story));
        }
        let sure = Charge::default()
            .on(dropped, "This line throws away what the call returns. Pass its result on.")
            .on(denials, "This line returns failure, although the goal has been reached.");
        Some(match (sure.found().filter(|_| gives_values), &self.task.printed) {
            (Some(charge), _) => charge.because(story),
            (None, &Printed::Number(number)) => self.wrong_number(number),
            (None, _) => self.result_lines().because(story),
        })
    }

    /// What the program does at the goal, and what it makes of that later.
    fn result_lines(&self) -> Charge {
        let (source, names) = (self.source, self.results());
        let mut deeds = source.at_goal();
        deeds.retain(|piece| piece.changes().is_some_and(|name| names.contains(&name)));
        let asks = source.anywhere(|piece| {
            piece.kind == Kind::Test
                && !source.is_in_search(piece)
                && (names.iter().any(|name| piece.mentions(name))
                    || source.first_calls().iter().any(|call| piece.text.contains(call.text)))
        });
        let branch = source.goal_branch().filter(|_| names.is_empty());
        Charge::lead()
            .on(branch, "Check that this test holds there, and that the route is then noted.")
            .on_first(deeds, "This line notes the route. Check that its note is kept.")
            .on_first(asks, "This test decides what is reported.")
            .on_first(source.settings(&names), "The result begins here.")
    }

    fn invented_route(&self) -> Charge {
        let claims = self.returns(|text| has!(text, r"(?i)^return\s*\(?(true|1)\b"));
        let mut leaves = self.walk.steps.iter().filter(|step| step.act == Act::Leave);
        let first =
            leaves.find_map(|it| Some((it.at, *claims.iter().find(|exit| exit.covers(it.line))?)));
        let charge = match first {
            Some((at, exit)) if self.source.is_at_goal(exit) => return self.false_goal(at),
            Some((_, exit)) => Charge::default()
                .on([exit], "This line returns success without having found the goal.")
                .on(self.source.guard_of(exit.line), "This test leads there."),
            None => self.result_lines(),
        };
        charge.because("The search never reaches the goal, but a route is reported.")
    }

    /// The variables that are changed at the goal, or that take what a call returns.
    pub(super) fn results(&self) -> Vec<&'a str> {
        let (source, calls) = (self.source, self.source.recursions());
        let takes_result = |piece| calls.iter().any(|call| source.outline.holds(piece, call));
        let changes = source.all(|piece| {
            !source.counts_a_loop(piece) && (source.is_at_goal(piece) || takes_result(piece))
        });
        let names = changes.iter().filter_map(|piece| piece.changes());
        names.filter(|name| ![source.marks, source.grid].contains(name)).collect()
    }
}
