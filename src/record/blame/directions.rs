//! Faults in which neighbours a search tries.

use super::breach::{Breach, Broken, Visit};
use super::guards::looks_tight;
use super::landmarks::has;
use super::outline::{Kind, Piece, words};
use super::{Charge, Inquiry, Wanted};
use crate::problem::maze::{Cell, Direction};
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
            Act::Try(attempt) if attempt.by == Tester::Caller => {
                all.push(Reach {
                    offset: (attempt.offset.0.into(), attempt.offset.1.into()),
                    line: step.line,
                    repeats: None,
                });
            }
            Act::Enter { from: line, .. } => {
                if let Some((from, calls)) = open.last_mut() {
                    let offset = (step.at.row - from.row, step.at.col - from.col);
                    let repeats =
                        calls.iter().find(|call| call.offset == offset).map(|call| call.line);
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

    fn is_move(&self, offset: Offset) -> bool {
        self.task.maze.moves().iter().any(|direction| direction.offset() == offset)
    }

    fn direction_loop(&self) -> Option<&'a Piece<'a>> {
        self.source.direction_loop(self.reaches().first().map(|reach| reach.line))
    }

    /// The lines of a table of offsets that does not hold each move once.
    fn faulty_table(&self) -> Option<Charge> {
        let head = self.direction_loop()?;
        let is_used = |table: &Piece| {
            let name = self.source.outline.around(table).find_map(Piece::changes);
            head.covers(table.line)
                || name
                    .is_some_and(|name| self.source.pieces.iter().any(|piece| piece.mentions(name)))
        };
        let tables =
            self.source.anywhere(|piece| matches!(piece.kind, Kind::Table(_)) && is_used(piece));
        let tables = tables.iter().filter_map(|table| {
            if let Kind::Table(entries) = &table.kind { Some(entries) } else { None }
        });
        let moves = Vec::from_iter(self.task.maze.moves().iter().map(Direction::offset));
        let is_of = |entries: &[(Line, Vec<i32>)], width| {
            entries.len() + 1 >= moves.len()
                && entries.iter().all(|(_, entry)| entry.len() == width)
        };
        let columns = Vec::from_iter(tables.clone().filter(|entries| is_of(entries, 1)));
        let entries: Vec<(Line, Offset)> =
            match (tables.clone().find(|entries| is_of(entries, 2)), &columns[..]) {
                (Some(pairs), _) => {
                    pairs.iter().map(|(line, pair)| (*line, (pair[0], pair[1]))).collect()
                }
                (None, [rows, cols]) => {
                    let is_balanced = |column: &[(Line, Vec<i32>)]| {
                        column.iter().map(|(_, entry)| entry[0]).sum::<i32>()
                            == moves.iter().map(|offset| offset.0).sum::<i32>()
                    };
                    let line = if is_balanced(rows) { cols[0].0 } else { rows[0].0 };
                    rows.iter().zip(*cols).map(|(row, col)| (line, (row.1[0], col.1[0]))).collect()
                }
                _ => return None,
            };
        let count = |offset| entries.iter().filter(|entry| entry.1 == offset).count();
        let is_odd = |&&(_, offset): &&(Line, Offset)| !self.is_move(offset) || count(offset) > 1;
        let lacks = moves.iter().any(|&offset| count(offset) == 0);
        let odd = entries.iter().rev().filter(is_odd).map(|entry| entry.0);
        let part = match entries.iter().rfind(is_odd) {
            Some(&(_, offset)) if self.is_move(offset) => {
                format!("The offsets here have {offset:?} twice. They must have each move once.")
            }
            Some((_, offset)) => {
                format!("The offsets here have {offset:?}, which is no move of this maze.")
            }
            None if lacks => {
                "The offsets here lack a move. They must have each move once.".to_owned()
            }
            None => return None,
        };
        let charge =
            Charge { mistake: lacks.then_some(Mistake::MissingDirection), ..Charge::default() }
                .add(odd, &part);
        let first = Some(entries[0].0).filter(|_| charge.lines.is_empty());
        Some(charge.add(first, &part).add(
            columns.iter().map(|column| column[0].0),
            "These offsets go with those, one for one.",
        ))
    }

    /// The lines that work a neighbour out, in the loop over directions.
    fn sums(&self) -> Vec<Line> {
        let Some(head) = self.direction_loop() else { return Vec::new() };
        let is_sum = |piece: &&Piece| {
            matches!(piece.kind, Kind::Assignment { .. })
                && has!(piece.text, r"[^+-]=.*\w\s*[+-]\s*\w")
                && !self.source.counts_a_loop(piece)
        };
        let mut sums = Vec::from_iter(self.source.outline.inside(head).filter(is_sum).take(2));
        // A slip is likelier in the line that was copied from the other.
        sums.sort_by_key(|sum| (!sum.text.contains('-'), std::cmp::Reverse(sum.number)));
        let lists_neighbours = has!(head.text, r"\w\s*[+-]\s*1");
        let named = self.source.all(|piece| {
            piece.changes().is_some_and(|name| head.mentions(name))
                && has!(piece.text, r"\w\s*[+-]\s*1\b")
        });
        Vec::from_iter(
            Some(head)
                .filter(|_| lists_neighbours)
                .into_iter()
                .chain(named)
                .chain(sums)
                .map(|piece| piece.line),
        )
    }

    /// A move that is none of the maze's, or one that is made twice.
    pub(super) fn strange_offsets(&self) -> Option<Charge> {
        self.faulty_table().or_else(|| {
            let reach = self.reaches().into_iter().find(|reach| !self.is_move(reach.offset) || reach.repeats.is_some())?;
            let (charge, offset) = (Charge::default(), reach.offset);
            let what = if self.is_move(offset) { "twice" } else { "which is no move of this maze" };
            let charge = charge.add(self.sums(), &format!("The neighbour that is worked out here is off by {offset:?} from its cell, {what}."));
            let charge = charge.add([reach.line], &format!("This line changes the row and the column by {offset:?}, {}.", if self.is_move(offset) { "as an earlier call does" } else { what }));
            Some(charge.add(reach.repeats, "This line makes the same move."))
        })
    }

    pub(super) fn jump(&self, broken: &Broken, from: Cell) -> Charge {
        let story = format!(
            "The search goes from {} to {}, which no single move does.",
            self.shown(from),
            self.shown(broken.at)
        );
        self.strange_offsets()
            .unwrap_or_default()
            .add([broken.line], "This line makes the move.")
            .because(&story)
    }

    pub(super) fn repeat(&self, broken: &Broken, from: Cell, earlier: Line) -> Charge {
        let story =
            format!("From {} the search goes {} twice.", self.shown(from), way(from, broken.at));
        let charge = self
            .strange_offsets()
            .unwrap_or_default()
            .add([broken.line, earlier], "This line makes the move.");
        let lacks = self
            .task
            .maze
            .moves()
            .iter()
            .any(|way| self.reaches().iter().all(|reach| reach.offset != way.offset()));
        Charge {
            mistake: (lacks && self.survey.is_some()).then_some(Mistake::MissingDirection),
            ..charge
        }
        .because(&story)
    }

    pub(super) fn tests_elsewhere(&self, broken: &Broken, tested: Cell, test: Line) -> Charge {
        if let Some(charge) = self.faulty_table() {
            return charge;
        }
        let story = format!(
            "The search tests {}, but then goes to {}.",
            self.shown(tested),
            self.shown(broken.at)
        );
        let charge =
            Charge::default().add([broken.line], "This line must go to the cell that was tested.");
        charge.add([test], "This line tests the other cell.").because(&story)
    }

    /// What ends a visit before it has been through every direction.
    fn early_end(&self, exit: Line, from: &Visit) -> Option<Charge> {
        let (source, outline, calls) = (self.source, self.source.outline, self.source.recursions());
        let recurses = |piece: &Piece| calls.iter().any(|call| outline.holds(piece, call));
        let head = self.direction_loop();
        let is_in_loop = |piece: &Piece| head.is_some_and(|head| outline.holds(head, piece));
        let follows_call = |piece: &Piece| {
            outline
                .around(piece)
                .any(|outer| matches!(outer.kind, Kind::If { .. }) && recurses(outer))
        };
        let exit = source
            .return_on(exit)
            .filter(|exit| recurses(exit) || is_in_loop(exit) || follows_call(exit));
        let charge =
            Charge::default().on(exit, "This line returns while there are directions left to try.");

        let is_else = |piece: &Piece| {
            piece.kind == Kind::If { follows_else: true }
                && recurses(piece)
                && from.moves.iter().any(|&(_, line)| line < piece.line)
        };
        let skipped = source.all(|piece| {
            is_else(piece)
                && !calls.iter().any(|call| {
                    call.line == piece.line
                        && has!(piece.text, r"\(.*\(")
                        && piece.text.contains(call.text)
                })
        });
        let charge = charge.on(skipped, "This `else` skips its direction whenever an earlier one was open. Give each direction an `if` of its own.");
        let awaits_success = |piece: &Piece| {
            source.guard_of(piece.line).is_some_and(|guard| {
                has!(guard.text, r"^if\s*\(?\w+\)?\s*:?\s*$")
                    || calls.iter().any(|call| guard.text.contains(call.text))
            })
        };
        let is_early = |piece: &Piece| {
            is_in_loop(piece) && (!awaits_success(piece) || !self.conduct.arrivals.is_empty())
        };
        let breaks = source
            .all(|piece| piece.kind == Kind::Break && is_early(piece) && !source.is_at_goal(piece));
        charge
            .on(breaks, "This `break` leaves the loop while there are directions left to try.")
            .found()
    }

    /// After its first route, it goes nowhere new.
    pub(super) fn early_stop(&self, broken: &Broken) -> Option<Charge> {
        let source = self.source;
        let stops = |walk: &Walk| {
            let mut later = walk.steps.iter().skip_while(|step| step.act != Act::Found);
            later.next().is_some()
                && !later.any(|step| {
                    matches!(step.act, Act::Mark(_) | Act::Try(Try { is_taken: true, .. }))
                })
        };
        let has_found =
            self.conduct.arrivals.first().is_some_and(|&(step, _)| step <= broken.step + 1);
        if !has_found || self.task.wanted == Wanted::One || !self.walks().all(stops) {
            return None;
        }
        let quits = source
            .all(|piece| matches!(piece.kind, Kind::Call { name: "exit" | "quit" | "_exit", .. }));
        let charge = Charge::of(Mistake::StopsAtFirst)
            .on(quits, "This line ends the program. Return instead, and search on.");
        let flags = source.all(|piece| {
            piece.kind == Kind::Test
                && (has!(piece.text, r"^\w+$")
                    || !source.is_at_goal(piece)
                        && self.results().iter().any(|name| piece.mentions(name)))
        });
        let charge =
            charge.on(flags, "This test holds the search back once a route has been found.");
        let exit = source.return_on(broken.line).filter(|exit| {
            !source.is_at_goal(exit) && matches!(broken.breach, Breach::Overlooks { .. })
        });
        let charge =
            charge.on(exit, "This line returns as soon as a route has been found.").found()?;
        let signals = source
            .at_goal()
            .into_iter()
            .filter(|piece| has!(piece.text, r"(?i)(return|[^=]=)\s*(true|1)\b"));
        let charge =
            charge.on(signals, "This line tells the other calls that a route has been found.");
        Some(
            charge
                .because("The search stops at its first route, but the task needs the others too."),
        )
    }

    pub(super) fn oversight(&self, broken: &Broken, from: &Visit, has_looked: bool) -> Charge {
        let (source, direction) = (self.source, way(from.at, broken.at));
        let story = format!(
            "The search leaves {} without trying to go {direction}, where {} is open.",
            self.shown(from.at),
            self.shown(broken.at)
        );
        let offset = (broken.at.row - from.at.row, broken.at.col - from.at.col);
        let reaches = self.reaches();
        // A search that gets to every other direction, but never to this one, does not end early.
        let is_reached = |way: Offset| reaches.iter().any(|reach| reach.offset == way);
        let mut ways = self.task.maze.moves().iter().map(Direction::offset);
        let is_left_out =
            self.survey.is_some() && ways.all(|way| is_reached(way) != (way == offset));
        let early_end = self.early_end(broken.line, from).filter(|_| !is_left_out);
        if let Some(charge) =
            early_end.filter(|_| has_looked || source.return_on(broken.line).is_some())
        {
            return Charge { mistake: Some(Mistake::FirstDirectionOnly), ..charge }.because(&story);
        }
        let exit = source.return_on(broken.line).and_then(|exit| source.guard_of(exit.line));
        let is_goal =
            |guard: &Piece| source.goal_branch().is_some_and(|goal| goal.number == guard.number);
        if !has_looked && let Some(charge) = self.marks_too_early(broken.step) {
            return charge.because(&story);
        } else if !has_looked && let Some(guard) = exit {
            return match is_goal(guard) {
                true => self.false_goal(from.at),
                false => self
                    .refusal(&Broken { at: from.at, ..broken.clone() })
                    .on([guard], "This test makes it return before it has looked around."),
            };
        } else if let Some(charge) = self.strange_offsets() {
            let lacks = self.survey.is_some()
                && self
                    .task
                    .maze
                    .moves()
                    .iter()
                    .any(|way| self.reaches().iter().all(|reach| reach.offset != way.offset()));
            return Charge { mistake: lacks.then_some(Mistake::MissingDirection), ..charge }
                .because(&story);
        }
        let tests_in_callee = self
            .walks()
            .flat_map(|walk| &walk.steps)
            .any(|step| matches!(step.act, Act::Try(it) if it.by == Tester::Callee));
        let is_goal_test_odd = source.goal_branch().is_some_and(|goal| {
            words(goal.text).any(|word| word == "or")
                || goal.text.contains("||")
                || self.walk.goal_test.is_none()
        });
        if !has_looked
            && (tests_in_callee
                || is_goal_test_odd && !source.bounds_tests().into_iter().any(looks_tight))
            && (tests_in_callee || !reaches.is_empty())
        {
            return self.false_goal(from.at);
        } else if reaches.iter().any(|reach| reach.offset == offset)
            || reaches.is_empty()
            || self.survey.is_none() && !tests_in_callee
        {
            return self.refusal(&Broken {
                line: reaches
                    .iter()
                    .find(|reach| reach.offset == offset)
                    .map_or(broken.line, |reach| reach.line),
                ..broken.clone()
            });
        }
        let story = format!("{story} It never goes {direction} from any cell.");
        let charge = Charge::of(Mistake::MissingDirection);
        let tight = source
            .bounds_tests()
            .into_iter()
            .filter(|test| looks_tight(test) && !tests_in_callee)
            .take(1);
        match self.direction_loop() {
            Some(head) => charge.on([head], "This loop must go through every direction.").add(self.sums(), "This line works out the neighbour.").on(tight, "This test of the bounds may shut it out."),
            None => {
                let mut calls = source.recursions();
                calls.rotate_right(1);
                charge.on(calls, &format!("This is one of the calls for a direction, and none of them goes {direction}."))
            }
        }
        .because(&story)
    }
}
