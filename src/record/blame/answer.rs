//! Faults of a program whose search is right: it loses the result, or counts it wrongly.

use super::landmarks::{Pieces, has};
use super::outline::{Kind, Piece, words};
use super::{Charge, Inquiry, Printed, Wanted};
use crate::record::Act;
use crate::text::counted;
use crate::trace::Mistake;

impl<'a> Inquiry<'a> {
    pub(super) fn wrong_answer(&self) -> Option<Charge> {
        if let Some(charge) = self.unseen_false_goal() {
            return Some(charge);
        }
        let arrival = self.conduct.arrivals.first().map(|&(step, _)| step);
        let charge = match (&self.task.printed, arrival) {
            (Printed::Other, Some(_)) => self.live_list(),
            (Printed::NoRoute | Printed::Number(..=0), Some(_)) if self.task.shortest.is_some() => {
                self.lost_route()
            }
            (Printed::Routes(_) | Printed::Grids(_) | Printed::Yes, None)
                if self.task.shortest.is_none() =>
            {
                self.invented_route()
            }
            (Printed::Routes(routes) | Printed::Grids(routes), Some(_)) => {
                self.longer_way().or_else(|| self.wrong_route(routes))
            }
            (Printed::Misshapen, Some(_)) => self.wrong_shape(),
            (&Printed::Number(number), _) if arrival.is_some() == self.task.shortest.is_some() => {
                self.longer_way().or_else(|| self.wrong_number(number))
            }
            _ => None,
        }?;
        Some(Charge { step: charge.step.or(arrival), ..charge })
    }

    /// A stack where the task needs a queue.
    fn longer_way(&self) -> Option<Charge> {
        let is_stack = self.walk.function.is_none()
            && self.walk.steps.iter().all(|step| step.act != Act::Dequeue);
        let takes = self.source.all(|piece| {
            matches!(
                piece.kind,
                Kind::Call {
                    name: "pop" | "pollLast" | "removeLast" | "pop_back" | "back" | "top",
                    ..
                }
            )
        });
        let part = "This line takes the newest cell, so the search goes deep first and its route need not be shortest. Take the oldest cell.";
        Charge::of(Mistake::NotShortest)
            .on(takes.into_iter().take(1), part)
            .found()
            .filter(|_| is_stack && self.task.wanted == Wanted::Shortest)
    }

    fn returns(&self, is_true: bool) -> Pieces<'a> {
        self.source.all(|piece| {
            let says = if is_true {
                has!(piece.text, r"(?i)^return\s*\(?(true|1)\b")
            } else {
                has!(piece.text, r"(?i)^return\s*\(?(false|0|none)?\)?;?$")
            };
            piece.kind == Kind::Return && says && self.source.is_in_search(piece)
        })
    }

    fn lost_route(&self) -> Option<Charge> {
        let (source, goal) = (self.source, self.shown(self.task.maze.goal()));
        if let Some(charge) = self.live_list() {
            return Some(charge);
        } else if self.walk.goal_test.is_none()
            && (self.conduct.passes_goal
                || source
                    .goal_test()
                    .is_some_and(|test| has!(test.text, r"^\w+\s*==\s*\w+$|\+|-\s*2")))
        {
            let story = format!("The search comes to the goal {goal}, and does not notice.");
            return self.goal_lines("This test does not hold there.").because(&story).found();
        } else if self.walk.goal_test.is_some()
            && self.walk.steps.iter().all(|step| step.act != Act::Found)
        {
            let story = format!("The search comes to the goal {goal}, but looks for it elsewhere.");
            return self.goal_lines("This test does not hold there.").because(&story).found();
        }
        let story = format!("The search reaches the goal {goal}, but no route is reported.");
        let gives_values = !source
            .all(|piece| {
                piece.kind == Kind::Return
                    && source.is_in_search(piece)
                    && words(piece.text).count() + piece.text.matches(char::is_numeric).count() > 1
            })
            .is_empty();
        let is_dropped = |call: &&Piece| {
            gives_values && matches!(call.kind, Kind::Call { is_statement: true, .. })
        };
        let charge = Charge::default().on(
            source.recursions().into_iter().filter(is_dropped),
            "This line throws away what the call returns. Pass its result on.",
        );
        let denials = self.returns(false).into_iter().filter(|exit| {
            gives_values
                && (source.is_at_goal(exit)
                    || source.guard_of(exit.line).is_some_and(|guard| {
                        source.recursions().iter().any(|call| guard.text.contains(call.text))
                    }))
        });
        let charge =
            charge.on(denials, "This line returns failure, although the goal has been reached.");
        if let Some(charge) = charge.because(&story).found() {
            return Some(charge);
        } else if let Printed::Number(number) = self.task.printed {
            return self.wrong_number(number);
        }
        let charge = self.result_lines(Charge { is_unsure: true, ..Charge::default() });
        charge.because(&story).found()
    }

    /// What the program does at the goal, and what it makes of that later.
    fn result_lines(&self, charge: Charge) -> Charge {
        let (source, names) = (self.source, self.results());
        let deeds = source.at_goal().into_iter().filter(|piece| {
            piece.changes().is_some()
                && !source.counts_a_loop(piece)
                && piece.changes() != Some(source.marks)
        });
        let asks = source.anywhere(|piece| {
            piece.kind == Kind::Test
                && !source.is_in_search(piece)
                && (names.iter().any(|name| piece.mentions(name))
                    || source.first_calls().iter().any(|call| piece.text.contains(call.text)))
        });
        let charge = charge.on(
            source.goal_branch().filter(|_| names.is_empty()),
            "What this test leads to must note the route.",
        );
        let charge =
            charge.on(deeds.take(1), "This line notes the route. Check that its note is kept.");
        charge
            .on(asks.into_iter().take(1), "This test decides what is reported.")
            .on(source.settings(&names).into_iter().take(1), "The result begins here.")
    }

    fn invented_route(&self) -> Option<Charge> {
        let was_taken = |exit: &&Piece| {
            self.walk.steps.iter().any(|step| step.act == Act::Leave && exit.covers(step.line))
        };
        let mut claims = Vec::from_iter(self.returns(true).into_iter().filter(was_taken));
        claims.sort_by_key(|exit| {
            self.walk.steps.iter().position(|step| step.act == Act::Leave && exit.covers(step.line))
        });
        let story = "The search never reaches the goal, but a route is reported.";
        if let Some(exit) = claims.first().filter(|exit| self.source.is_at_goal(exit)) {
            let at = self
                .walk
                .steps
                .iter()
                .find(|step| step.act == Act::Leave && exit.covers(step.line))?
                .at;
            return self.false_goal(at).found();
        }
        let charge = Charge::default().on(
            claims.first().copied(),
            "This line returns success without having found the goal.",
        );
        let guard = claims.first().and_then(|exit| self.source.guard_of(exit.line));
        let charge = charge.on(guard, "This test leads there.").found();
        charge
            .unwrap_or_else(|| self.result_lines(Charge { is_unsure: true, ..Charge::default() }))
            .because(story)
            .found()
    }

    /// The variables that are changed at the goal, or that take what a call returns.
    pub(super) fn results(&self) -> Vec<&'a str> {
        let source = self.source;
        let takes_result = |piece: &Piece| {
            source.recursions().iter().any(|call| source.outline.holds(piece, call))
        };
        let changes = source.all(|piece| {
            !source.counts_a_loop(piece) && (source.is_at_goal(piece) || takes_result(piece))
        });
        changes
            .iter()
            .filter_map(|piece| piece.changes())
            .filter(|name| *name != source.marks && *name != source.grid)
            .collect()
    }

    fn wrong_number(&self, number: i64) -> Option<Charge> {
        let (source, task, names) = (self.source, self.task, self.results());
        let counts = task.wanted == Wanted::Every;
        let story = match task.shortest {
            Some(_) if counts => format!(
                "The search reaches the goal {}, but the program prints {number}.",
                counted(self.conduct.arrivals.len() as u64, "time")
            ),
            Some(cells) => format!(
                "A shortest route has {}, and the search reaches the goal, but the program prints {number}.",
                counted(cells as u64 - 1, "move")
            ),
            None => format!("The search rightly finds no route, but the program prints {number}."),
        };
        let is_result = |piece: &Piece| piece.changes().is_some_and(|name| names.contains(&name));
        let adds =
            |piece: &Piece| !counts && has!(piece.text, r"[\w\])]\s*\+\s*\d+\s*[,)}]?[^+-]*$");
        let distances = Vec::from_iter(source.all(adds).iter().filter_map(|piece| piece.changes()));
        let is_printed = |piece: &Piece| {
            piece.prints()
                && (names.iter().chain(&distances).any(|name| piece.mentions(name))
                    || has!(piece.text, r"\w\(.*\w\(|\w\s*[+-]\s*\d"))
        };
        let mut lines: Vec<(bool, &Piece, &str)> = Vec::new();
        for piece in source.all(|piece| !source.counts_a_loop(piece) && piece.kind != Kind::Test) {
            let text = piece.packed();
            if source.is_at_goal(piece)
                && (is_result(piece)
                    || piece.kind == Kind::Return && text.len() > "return;".len()
                    || piece.prints())
            {
                let is_plain = if counts {
                    has!(text, r"\+\+|\+=1$|\+1$|^return1;?$|append|add|push")
                } else {
                    !has!(text, r"[+-]\d|max\(")
                };
                lines.push((
                    !is_plain && task.shortest.is_some(),
                    piece,
                    "This line notes the result at the goal.",
                ));
            } else if is_result(piece) {
                let is_plain = piece.grows() || has!(text, r"=0$|min\(") || !counts;
                lines.push((!is_plain, piece, "This line changes the result."));
            } else if piece.kind == Kind::Return
                && counts
                && has!(text, r"^return[1-9]")
                && source.is_in_search(piece)
            {
                lines.push((
                    true,
                    piece,
                    "This line counts a route, though it is not at the goal.",
                ));
            } else if adds(piece) && !matches!(piece.kind, Kind::If { .. } | Kind::Loop { .. })
                || !counts && source.recursions().iter().any(|call| call.number == piece.number)
            {
                lines.push((
                    !has!(text, r"\+1[,)}]*$|\+1,\w+\)$"),
                    piece,
                    "This line works out the length so far. Each move must add 1.",
                ));
            }
        }
        for test in source.at_goal().into_iter().filter(|piece| {
            piece.kind == Kind::Test && names.iter().any(|name| piece.mentions(name))
        }) {
            lines.push((
                has!(test.text, r"^\w*(step|len|dist|depth)\w*\s*>"),
                test,
                "This test decides which length is kept.",
            ));
        }
        for piece in source.settings(&[&names[..], &distances].concat()) {
            let is_odd = if counts {
                has!(piece.text, r"=\s*\[?-?[1-9]")
            } else {
                has!(piece.text, r"\]\s*=\s*[1-9]$|^\w+\s*=\s*0$|:\s*1\}")
            };
            lines.push((is_odd, piece, "The number begins here."));
        }
        for call in source.first_calls().into_iter().filter(|_| !counts) {
            lines.push((has!(call.text, r"0,\s*[1-9]\d*\)"), call, "The length begins here."));
        }
        for piece in source.anywhere(is_printed) {
            lines.push((
                has!(piece.text, r"[\w\])]\s*[+-]\s*\d"),
                piece,
                "This line prints the number.",
            ));
        }
        lines.sort_by_key(|&(is_odd, ..)| !is_odd);
        let charge = Charge { is_unsure: !counts, ..Charge::default() };
        lines
            .into_iter()
            .fold(charge, |charge, (_, piece, part)| charge.on([piece], part))
            .because(&story)
            .found()
    }
}
