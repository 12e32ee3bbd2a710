//! The steps of a search that calls itself: each call stands on the cell that its arguments name.

use super::Survey;
use super::goal::Equalities;
use super::marks::{Change, Marker, Marks};
use super::pen::{MARKED, Pen, Stand, UNMARKED};
use crate::problem::maze::Cell;
use crate::record::log::{Datum, Fact, What};
use crate::record::site::{Line, Purpose};
use crate::record::step::{Act, Tester, distance};

struct Call {
    stand: Stand,
    /// It has marked its cell, looked further or found the goal, so it did not just turn back.
    goes_on: bool,
    /// Whether its caller looked at its cell, and where it first did so itself.
    was_tried: bool,
    own_test: Option<(Line, Line)>,
    entered: Line,
    last_tried: Option<Cell>,
    has_found: bool,
}

struct Follower<'s, 'a> {
    survey: &'s Survey<'a>,
    marker: Option<Marker<'s, 'a>>,
    pen: Pen,
    calls: Vec<Call>,
    /// Every open function, with the line that called it and whether it is the search.
    functions: Vec<(usize, Line)>,
    has_found: bool,
}

pub(super) fn follow(survey: &Survey, pen: Pen) -> Pen {
    let Survey { places, span, .. } = survey;
    let marker = survey.marks.marker();
    let mut follower = Follower {
        survey,
        marker,
        pen,
        calls: Vec::new(),
        functions: Vec::new(),
        has_found: false,
    };
    let mut equalities = Equalities::default();
    let mut outer = Vec::new();
    // A program that dies of an exception ends with its calls still open.
    let mut before_throw = None;
    for (index, fact) in places.log.facts().enumerate() {
        let is_thrown = matches!(fact.what, What::Return { is_thrown: true });
        before_throw = before_throw.or(Some(follower.pen.steps.len())).filter(|_| is_thrown);
        if follower.pen.events() > survey.max_steps {
            break;
        } else if index < span.begin {
            match fact.what {
                What::Call(_) => outer.push((fact.site, fact.line)),
                What::Return { .. } => drop(outer.pop()),
                _ => {}
            }
        } else if index < span.end {
            follower.functions.append(&mut outer);
            match equalities.reach(places, &fact, survey.goal_test) {
                Some(goal) => follower.find(goal, fact.line),
                None => follower.follow(&fact),
            }
        } else if let What::Print = fact.what {
            follower.pen.aside(places, &fact, span.first);
        }
    }
    follower.pen.steps.truncate(before_throw.unwrap_or(usize::MAX));
    follower.pen
}

impl<'a> Follower<'_, 'a> {
    fn follow(&mut self, fact: &Fact<'a>) {
        let places = &self.survey.places;
        let (is_search, cell) = (Some(fact.site) == self.survey.span.function, places.cell(fact));
        let here = self.calls.last().map_or(self.survey.span.first, |call| call.stand.at);
        match (fact.what, cell) {
            (What::Call(arguments), _) => {
                let file = self
                    .functions
                    .last()
                    .map_or(0, |&(caller, _)| places.log.sites[caller].line.file);
                let from = Line { file, ..fact.line };
                self.functions.push((fact.site, from));
                if is_search {
                    self.go_on();
                    let call = Some(self.pen.call(&places.site(fact).name, arguments));
                    self.enter(
                        cell.unwrap_or(here),
                        places.site(fact).line,
                        Act::Enter { call, from },
                    );
                } else if let Some(cell) =
                    cell.filter(|&cell| cell != here && places.testers.contains(&fact.site))
                {
                    // `can_move(r - 1, c)` tries a cell even if it does not get to read it.
                    self.look(cell, from);
                }
            }
            (What::Return { .. }, _) => {
                self.functions.pop();
                if is_search {
                    self.leave(fact.line);
                }
            }
            _ if places.purpose(fact).sweeps() => {}
            (What::Read { value, .. }, _) if places.purpose(fact) == Purpose::Search => {
                // Java fails on the row before it has the column.
                let row = matches!(fact.what, What::Read { key: Datum::Tuple(key), .. } if key.as_slice().len() == 1);
                let by_row = || match fact.what {
                    What::Read { key, .. } if row && value == Datum::Outside => {
                        Some(Cell::new(key.ints().as_slice()[0], here.col))
                    }
                    _ => None,
                };
                let Some(cell) = cell.or_else(by_row) else { return };
                self.look(cell, fact.line);
                if value == Datum::Outside || !self.survey.may_hold(cell) {
                    self.pen.aside(places, fact, cell);
                }
            }
            _ => {
                let marks = self.marker.as_ref().map(|marker| marker.habits.storage);
                match Change::of(places, fact).filter(|change| Some(change.storage) == marks) {
                    Some(change) => self.change(fact, change),
                    None if matches!(fact.what, What::Read { .. }) => {}
                    None => self.pen.aside(places, fact, cell.unwrap_or(here)),
                }
            }
        }
    }

    /// The line of the search function that is running, where `line` may be in one of its helpers.
    fn own_line(&self, line: Line) -> Line {
        let helpers = self
            .functions
            .iter()
            .rev()
            .take_while(|&&(site, _)| Some(site) != self.survey.span.function);
        helpers.last().map_or(line, |&(_, from)| from)
    }

    fn enter(&mut self, at: Cell, line: Line, act: Act) {
        let was_tried = self.calls.last().is_none_or(|caller| caller.stand.tried(at).is_some());
        self.pen.add(at, line, act);
        let stand = Stand::new(at);
        self.calls.push(Call {
            stand,
            goes_on: false,
            was_tried,
            own_test: None,
            entered: line,
            last_tried: None,
            has_found: false,
        });
    }

    fn look(&mut self, cell: Cell, test: Line) {
        let line = self.own_line(test);
        let Some(call) = self.calls.last_mut() else { return };
        if cell == call.stand.at {
            call.own_test.get_or_insert((line, test));
        } else if distance(cell, call.stand.at) == 1 && call.last_tried.replace(cell) != Some(cell)
        {
            self.go_on();
            if let Some(call) = self.calls.last_mut() {
                self.pen.look(&mut call.stand, cell, Tester::Caller, line, test);
            }
        } else if let Some(Act::Try(attempt)) =
            call.stand.tried(cell).map(|index| &mut self.pen.steps[index].act)
            && attempt.test == line
        {
            attempt.test = test;
        }
    }

    /// The test that a call made of its own cell, once it is clear how that came out.
    fn own_test(&mut self, otherwise: Option<Line>) {
        if let [.., caller, call] = &mut self.calls[..]
            && !call.was_tried
            && let Some((line, test)) = call.own_test.or(otherwise.map(|line| (line, line)))
        {
            // The call's own copy, as the caller did not try this cell and may call on it again.
            let mut from = Stand::new(caller.stand.at);
            self.pen.look(&mut from, call.stand.at, Tester::Callee, line, test);
            if call.goes_on {
                self.pen.take(&from, call.stand.at);
            }
        }
    }

    fn go_on(&mut self) {
        let Some(call) = self.calls.last_mut().filter(|call| !call.goes_on) else { return };
        call.goes_on = true;
        let (at, entered) = (call.stand.at, call.entered);
        self.own_test(Some(entered));
        if let [.., caller, _] = &self.calls[..] {
            self.pen.take(&caller.stand, at);
        }
        if let Marks::ByValue(_) = self.survey.marks {
            self.pen.add(at, entered, Act::Mark(MARKED));
        }
    }

    fn leave(&mut self, line: Line) {
        let Some(call) = self.calls.last() else { return };
        let at = call.stand.at;
        if !call.goes_on {
            // Once the goal is found, a call may return without looking at its cell.
            self.own_test(Some(line).filter(|_| !self.has_found || self.survey.watched.is_none()));
        } else if let Marks::ByValue(_) = self.survey.marks {
            self.pen.add(at, line, Act::Restore(UNMARKED));
        }
        self.calls.pop();
        self.pen.add(at, line, Act::Leave);
    }

    fn change(&mut self, fact: &Fact, change: Change<'a>) {
        let restores = self
            .marker
            .as_ref()
            .is_some_and(|marker| marker.restores(fact.site, change, self.has_found));
        if !restores {
            self.go_on();
            self.calls.last().inspect(|call| self.pen.take(&call.stand, change.cell));
            self.has_found |= Some(change.cell) == self.survey.watched;
        }
        self.marker.as_ref().inspect(|marker| self.pen.change(marker, fact.line, change, restores));
    }

    fn find(&mut self, goal: Cell, line: Line) {
        self.go_on();
        self.has_found = true;
        let Some(call) = self.calls.last_mut() else { return };
        // A call may ask twice whether it stands on the goal.
        if !std::mem::replace(&mut call.has_found, true) {
            self.pen.take(&call.stand, goal);
            self.pen.add(goal, line, Act::Found);
        }
    }
}
