//! Faults of a program that prints another route than it walked.

use super::landmarks::{Pieces, has};
use super::outline::{Kind, Piece, words};
use super::{Charge, Inquiry, Printed, Wanted};
use crate::problem::maze::Cell;
use crate::record::{Act, Line};
use crate::trace::Mistake;

impl<'a> Inquiry<'a> {
    /// The statements that make the route longer on the way.
    fn growths(&self) -> Pieces<'a> {
        let (source, results) = (self.source, self.results());
        let is_result = |piece: &Piece| {
            piece.changes().is_some_and(|name| results.contains(&name))
                && !self.has_shrinking(piece)
        };
        source.all(|piece| {
            piece.grows()
                && !source.counts_a_loop(piece)
                && !source.is_at_goal(piece)
                && !is_result(piece)
        })
    }

    fn shrinkings(&self, growth: &Piece) -> Pieces<'a> {
        self.source.all(|piece| piece.shrinks() && piece.changes() == growth.changes())
    }

    fn has_shrinking(&self, growth: &Piece) -> bool {
        !self.shrinkings(growth).is_empty()
    }

    /// In Python and Java, a list that is stored is not copied.
    pub(super) fn live_list(&self) -> Option<Charge> {
        let lists = Vec::from_iter(self.growths().into_iter().filter(|growth| {
            matches!(growth.kind, Kind::Call { .. }) && self.has_shrinking(growth)
        }));
        let stored = |piece: &Piece| {
            let is_bare =
                has!(piece.packed(), r"^[\w.]+\.(append|add)\([\w.]+\)$|^[\w.\[\]]+=[\w.]+$");
            let name = words(piece.text).last().filter(|_| is_bare && self.source.shares_lists)?;
            lists.iter().find(|list| list.changes() == Some(name))
        };
        let (piece, list) =
            self.source.at_goal().into_iter().find_map(|piece| Some((piece, stored(piece)?)))?;
        let (name, goal) = (list.changes()?, self.shown(self.task.maze.goal()));
        let part = format!(
            "At the goal {goal}, this line stores the list `{name}` itself, and not a copy. The search goes on changing that list, so the route is lost. Store a copy."
        );
        Some(Charge::default().on([piece], &part))
    }

    /// A route that keeps the cells which the search has come back from.
    fn unshortened(&self) -> Option<Charge> {
        let (source, calls) = (self.source, self.source.recursions());
        let last_call = calls.last()?.line;
        let is_marks = |growth: &Piece| {
            growth.changes().is_some_and(|name| !source.tests_of(name).is_empty())
                && growth.changes() == Some(source.marks)
        };
        self.growths().into_iter().filter(|growth| !is_marks(growth)).find_map(|growth| {
            let (name, charge) = (growth.changes()?, Charge::of(Mistake::ForgotRestore));
            let place = self.going_on(growth, last_call).map_or(last_call, |piece| Line { number: piece.last_line, ..piece.line });
            let undoings = self.shrinkings(growth);
            let is_passed = calls.iter().any(|call| call.mentions(name)) && matches!(growth.kind, Kind::Assignment { .. });
            let exits = source.all(|piece| piece.kind == Kind::Return && growth.line < piece.line && undoings.last().is_some_and(|last| piece.line < last.line));
            let is_undone = |exit: &&Piece| undoings.iter().any(|undoing| source.guard_of(exit.line).is_some_and(|guard| source.outline.holds(guard, undoing)));
            let was_taken = |exit: &&Piece| self.walk.steps.iter().take(self.conduct.arrivals.last().map_or(0, |arrival| arrival.0)).any(|step| step.act == Act::Leave && exit.covers(step.line));
            let adds = format!("This line adds to `{name}`.");
            if undoings.is_empty() && is_passed {
                let is_shared = source.outline.around(growth).any(|outer| matches!(outer.kind, Kind::Loop { .. } | Kind::If { .. }));
                let part = format!("This line changes `{name}` for the directions that come later too. Pass the longer route to the call, and leave `{name}` as it is.");
                is_shared.then(|| Charge::default().on([growth], &part).add([last_call], "This call is given the changed route."))
            } else if undoings.is_empty() {
                let part = format!("This line adds to `{name}`, and nothing takes that off again when the search comes back.");
                Some(charge.on([growth], &part).add([place], &format!("Take the last entry off `{name}` after this line.")))
            } else if let Some(exit) = exits.into_iter().filter(was_taken).find(|exit| !is_undone(exit)) {
                let part = format!("This line returns without taking the last entry off `{name}`.");
                Some(charge.on([exit], &part).on([growth], &adds).on(undoings, "This line would take it off."))
            } else {
                None
            }
        })
    }

    pub(super) fn wrong_route(&self, printed: &[Vec<Cell>]) -> Option<Charge> {
        let (source, arrivals) = (self.source, &self.conduct.arrivals);
        let is_grid = matches!(self.task.printed, Printed::Grids(_));
        let is_same = |route: &[Cell], walked: &[Cell]| {
            route == walked
                || is_grid
                    && route.len() == walked.len()
                    && route.iter().all(|cell| walked.contains(cell))
        };
        let Some((index, route)) = printed
            .iter()
            .enumerate()
            .find(|(_, route)| !arrivals.iter().any(|(_, walked)| is_same(route, walked)))
        else {
            return self.wrong_choice(printed.len());
        };
        if let Some(charge) = self.live_list() {
            return Some(charge);
        } else if let Some(leftover) = self.conduct.leftover.as_ref().filter(|it| {
            route.contains(&it.at)
                && (is_grid
                    || self.growths().iter().any(|growth| growth.changes() == Some(source.marks))
                        && self.unshortened().is_none())
        }) {
            return Some(self.charge(leftover));
        }
        let (step, walked) = arrivals.get(index).or(arrivals.last())?;
        let is_known = self.walk.steps.iter().all(|step| step.act != Act::Dequeue);
        let (cells, has) = (walked.len(), route.len());
        let story = match route.iter().zip(walked).find(|(printed, walked)| printed != walked) {
            _ if !is_known => {
                "The search reaches the goal, but the route that is printed is wrong.".to_owned()
            }
            _ if has != cells => format!(
                "The search walks a right route of {cells} cells, but the one that is printed has {has}."
            ),
            Some((&printed, &walked)) if !is_grid => format!(
                "The search walks a right route through {}, but the one that is printed has {} there.",
                self.shown(walked),
                self.shown(printed)
            ),
            _ => "The search walks a right route, but another is printed.".to_owned(),
        };
        if let Some(charge) = self.unshortened().filter(|_| has > cells) {
            return Some(Charge { step: Some(*step), ..charge }.because(&story));
        }
        let growths = self.growths();
        let letters = source.anywhere(|piece| {
            !piece.prints()
                && piece.kind != Kind::Test
                && has!(piece.text, r#"["']([UDLR]|[UDLR]{4})["']"#)
                && !matches!(piece.kind, Kind::Function { .. })
        });
        let odd_letter = letters.iter().copied().find(|piece| has!(piece.packed(), r#"-1,\w+,.*["'][DLR]["']|\+1,\w+,.*["'][ULR]["']|,\w+-1,.*["'][UDR]["']|,\w+\+1,.*["'][UDL]["']"#) && letters.len() > 3);
        let extends = source.all(|piece| {
            has!(piece.text, r"\w\s*\+\s*[\[(]|\*\w+,")
                && !matches!(piece.kind, Kind::If { .. } | Kind::Loop { .. } | Kind::Test)
        });
        let stores = source.all(|piece| matches!(piece.kind, Kind::Assignment { name, target } if target.contains('[') && name != source.marks && name != source.grid));
        let builds = [growths.clone(), stores, extends].concat();
        let builds = Vec::from_iter(
            builds
                .into_iter()
                .filter(|piece| piece.changes() != Some(source.marks) || growths.len() == 1),
        );
        let prints = source.anywhere(|piece| {
            piece.prints()
                && has!(piece.text, r"\[|\.\w|\w\s*[+-]\s*\d|%[dcs]")
                && !has!(piece.text, r#"^[\w.]+\("[^"%]*"\)$"#)
        });
        let counts = prints
            .iter()
            .flat_map(|piece| source.outline.around(piece))
            .filter(|outer| matches!(outer.kind, Kind::Loop { .. }) && has != cells);
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|head| !has!(head.packed(), r"<=|=1;|range\(1,|-1[;)]"));
        let charge = Charge { step: Some(*step), is_unsure: true, ..Charge::default() };
        let spells = "Each letter here must be that of the move that goes with it.";
        let charge = charge
            .on(odd_letter.filter(|_| has == cells), spells)
            .on(letters.into_iter().filter(|_| has == cells).take(2), spells);
        let late = builds.iter().copied().filter(|piece| {
            has < cells && source.goal_branch().is_some_and(|goal| goal.number < piece.number)
        });
        let charge = charge.on(
            counts.first().copied().filter(|head| has!(head.packed(), r"=1;|range\(1,|-1[;)]")),
            "This loop must go through the whole route.",
        );
        let charge = charge
            .on(late.take(1), "This line builds the route, but only after the test for the goal.");
        let charge = charge.on(builds.into_iter().take(1), "This line builds the route.");
        let notes = source.at_goal().into_iter().filter(|piece| {
            piece.changes().is_some() && !source.counts_a_loop(piece) || piece.prints()
        });
        let charge = charge.on(
            counts.into_iter().take(1),
            "This loop must go through the whole route, and no further.",
        );
        let charge = charge.on(
            source
                .first_calls()
                .into_iter()
                .filter(|_| has < cells && !route.contains(&self.task.maze.start())),
            "The route must have the start when this line begins the search.",
        );
        charge
            .on(prints.into_iter().take(1), "This line prints the route.")
            .on(notes.take(1), "This line takes the route at the goal.")
            .because(&story)
            .found()
    }

    pub(super) fn wrong_shape(&self) -> Option<Charge> {
        let source = self.source;
        let loops = source.anywhere(|piece| {
            matches!(piece.kind, Kind::Loop { .. })
                && source.outline.inside(piece).any(Piece::prints)
                && source.recursions().iter().all(|call| !source.outline.holds(piece, call))
        });
        let mut loops = Vec::from_iter(loops.into_iter().rev());
        loops.sort_by_key(|head| !super::input::looks_odd(head));
        let charge = Charge::default().on(loops, "This loop prints the grid. The outer loop must count the rows, and the inner one the columns.");
        charge.because("The search reaches the goal, but the grid that is printed has another size than the maze.").found()
    }

    /// Each printed route was walked, but they are not the ones that are wanted.
    fn wrong_choice(&self, printed: usize) -> Option<Charge> {
        let (source, names, found) = (self.source, self.results(), self.conduct.arrivals.len());
        let charge = Charge { is_unsure: true, ..Charge::default() };
        let chooses = source.at_goal().into_iter().filter(|piece| {
            piece.kind == Kind::Test && names.iter().any(|name| piece.mentions(name))
        });
        let notes = source.at_goal().into_iter().filter(|piece| {
            piece.changes().is_some_and(|name| names.contains(&name)) || piece.prints()
        });
        let story = match self.task.wanted {
            Wanted::Every if printed != found => format!(
                "The search reaches the goal {found} times, but {printed} of its routes are printed."
            ),
            Wanted::Shortest if found > 1 => {
                "The search walks a shortest route too, but a longer one is printed.".to_owned()
            }
            _ => return None,
        };
        let charge = charge
            .on(chooses, "This test decides which route is kept.")
            .on(notes.take(1), "This line takes the route at the goal.");
        let shows = source.anywhere(|piece| {
            (piece.prints() || matches!(piece.kind, Kind::Loop { .. }))
                && names.iter().any(|name| piece.mentions(name))
        });
        charge.on(shows, "This line gives out what was kept.").because(&story).found()
    }
}
