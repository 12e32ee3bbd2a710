//! Faults of a program that prints another route than it walked.

use super::Inquiry;
use crate::problem::maze::Cell;
use crate::record::Act;
use crate::record::blame::charge::Charge;
use crate::record::blame::landmarks::Pieces;
use crate::record::blame::outline::{Kind, Piece, has, words};
use crate::record::blame::ranges::Count;
use crate::record::blame::{Printed, Wanted};
use crate::trace::Mistake;

const TAKES_ROUTE: &str = "This line takes the route at the goal.";

impl<'a> Inquiry<'a> {
    /// The statements that make the route longer on the way.
    fn growths(&self) -> Pieces<'a> {
        let (source, results) = (self.source, self.results());
        let is_result = |piece: &Piece| {
            piece.changes().is_some_and(|name| results.contains(&name))
                && self.shrinkings(piece).is_empty()
        };
        source.all(|it| {
            it.grows() && !source.counts_a_loop(it) && !source.is_at_goal(it) && !is_result(it)
        })
    }

    fn shrinkings(&self, growth: &Piece) -> Pieces<'a> {
        self.source.all(|piece| piece.shrinks() && piece.changes() == growth.changes())
    }

    /// In Python and Java, a list that is stored is not copied.
    pub(super) fn live_list(&self) -> Option<Charge> {
        let mut lists = self.growths();
        lists.retain(|it| matches!(it.kind, Kind::Call { .. }) && !self.shrinkings(it).is_empty());
        let (piece, name) = self.source.at_goal().into_iter().find_map(|piece| {
            let is_bare =
                has!(piece.packed(), r"^[\w.]+\.(append|add)\([\w.]+\)$|^[\w.\[\]]+=[\w.]+$");
            let name = words(piece.text).last().filter(|_| is_bare && self.source.shares_lists)?;
            lists.iter().any(|list| list.changes() == Some(name)).then_some((piece, name))
        })?;
        let part = format!(
            "At the goal {}, this line stores the list `{name}` itself, and not a copy. The search \
             goes on changing that list, so the route is lost. Store a copy.",
            self.shown(self.task.maze.goal())
        );
        Some(Charge::default().on([piece], &part))
    }

    /// A route that keeps the cells which the search has come back from.
    fn unshortened(&self) -> Option<Charge> {
        let source = self.source;
        let is_marks = |name| name == source.marks && !source.tests_of(name).is_empty();
        self.growths().into_iter().find_map(|growth| {
            let name = growth.changes().filter(|&name| !is_marks(name))?;
            match self.shrinkings(growth).last() {
                Some(undoing) => self.skipped_undoing(growth, undoing, name),
                None => self.never_undone(growth, name),
            }
        })
    }

    fn never_undone(&self, growth: &'a Piece<'a>, name: &str) -> Option<Charge> {
        let calls = self.source.recursions();
        let call = calls.last()?.line;
        if calls.iter().any(|it| it.mentions(name))
            && matches!(growth.kind, Kind::Assignment { .. })
        {
            let part = format!(
                "This line changes `{name}` for the directions that come later too. Pass the \
                 longer route to the call, and leave `{name}` as it is."
            );
            let is_shared = self.source.outline.around(growth).any(|it| it.is_loop() || it.is_if());
            let charge = Charge::default().on([growth], &part);
            return is_shared.then(|| charge.add([call], "This call is given the changed route."));
        }
        let part = format!("This line adds to `{name}`, and nothing takes that off again.");
        let cure = format!("Take the last entry off `{name}` after this line.");
        let place = self.place_to_undo(Some(growth), call);
        Some(Charge::of(Mistake::ForgotRestore).on([growth], &part).add([place], &cure))
    }

    fn skipped_undoing(
        &self,
        growth: &'a Piece<'a>,
        last: &'a Piece<'a>,
        name: &str,
    ) -> Option<Charge> {
        let (source, undoings) = (self.source, self.shrinkings(growth));
        let is_undone = |exit: &Piece| {
            let guard = source.guard_of(exit.line);
            undoings.iter().any(|it| guard.is_some_and(|guard| source.outline.holds(guard, it)))
        };
        let steps = &self.walk.steps[..self.conduct.arrivals.last()?.0];
        let exits = source.all(|exit| {
            exit.kind == Kind::Return
                && (growth.line..last.line).contains(&exit.line)
                && steps.iter().any(|step| step.act == Act::Leave && exit.covers(step.line))
                && !is_undone(exit)
        });
        let part = format!("This line returns without taking the last entry off `{name}`.");
        let charge = Charge::of(Mistake::ForgotRestore).on_first(exits, &part).found()?;
        Some(charge.on([growth], "This line adds it.").on([last], "This line would take it off."))
    }

    pub(super) fn wrong_route(&self, printed: &[Vec<Cell>]) -> Option<Charge> {
        let (source, arrivals) = (self.source, &self.conduct.arrivals);
        let is_grid = matches!(self.task.printed, Printed::Grids(_));
        let is_walked = |route: &Vec<Cell>| {
            let has_its_cells = |walked: &Vec<Cell>| {
                route.len() == walked.len() && route.iter().all(|cell| walked.contains(cell))
            };
            arrivals.iter().any(|(_, walked)| route == walked || is_grid && has_its_cells(walked))
        };
        let Some(index) = printed.iter().position(|route| !is_walked(route)) else {
            return self.wrong_choice(printed.len());
        };
        let (route, (step, walked)) = (&printed[index], arrivals.get(index).or(arrivals.last())?);
        let prints_marks = is_grid
            || self.growths().iter().any(|growth| growth.changes() == Some(source.marks))
                && self.unshortened().is_none();
        let leftover = self.conduct.leftover.as_ref();
        let leftover = leftover.filter(|stale| prints_marks && route.contains(&stale.at));
        if let Some(charge) = self.live_list().or(leftover.map(|stale| self.breach(stale))) {
            return Some(charge);
        }
        let (cells, has) = (walked.len(), route.len());
        let other = route.iter().zip(walked).find(|(printed, walked)| printed != walked);
        let story = match other.filter(|_| !is_grid) {
            _ if self.walk.function.is_none() => {
                "The search reaches the goal, but the route that is printed is wrong.".to_owned()
            }
            _ if has != cells => {
                format!("The search walks a right route of {cells} cells, but prints one of {has}.")
            }
            Some((&printed, &walked)) => format!(
                "The search walks a right route through {}, but prints {} there.",
                self.shown(walked),
                self.shown(printed)
            ),
            None => "The search walks a right route, but prints another.".to_owned(),
        };
        let sure = self.unshortened().filter(|_| has > cells);
        let charge = sure.unwrap_or_else(|| self.route_lines(has == cells, is_grid));
        Some(charge.at_step(Some(*step)).because(story))
    }

    /// The lines that spell, build and print the route.
    fn route_lines(&self, has_right_length: bool, is_grid: bool) -> Charge {
        let source = self.source;
        let is_statement = |piece: &Piece| {
            matches!(piece.kind, Kind::Assignment { .. } | Kind::Call { .. } | Kind::Return)
        };
        let mut letters = source.anywhere(|piece| {
            is_statement(piece)
                && has_right_length
                && has!(piece.text, r#"["']([UDLR]{4}|[UDLR])["']"#)
        });
        letters.sort_by_key(|piece| !has_wrong_letter(piece));

        let stores = source
            .all(|it| matches!(it.kind, Kind::Assignment { target, .. } if target.contains('[')));
        let extends = source.all(|it| is_statement(it) && has!(it.text, r"\w\s*\+\s*[\[(]|\*\w+,"));
        let mut builds = [self.growths(), stores, extends].concat();
        let is_mark = |it: &Piece| [Some(source.marks), Some(source.grid)].contains(&it.changes());
        builds.sort_by_key(|piece| (source.is_at_goal(piece), !is_grid && is_mark(piece)));

        let prints = source.anywhere(|piece| {
            piece.prints()
                && has!(piece.text, r"\[|\.\w|\w\s*[+-]\s*\d|%[dcs]")
                && !has!(piece.text, r#"^[\w.]+\("[^"%]*"\)$"#)
        });
        let loops = prints.iter().flat_map(|piece| source.outline.around(piece));
        let loops = loops.filter(|outer| outer.is_loop() && !has_right_length);
        let (uneven, even): (Pieces, Pieces) = loops.partition(|head| is_uneven(head));
        let mut notes = source.at_goal();
        notes.retain(|it| it.changes().is_some() && !source.counts_a_loop(it) || it.prints());
        let is_turned = self.task.proven == Some(Mistake::RowsColsSwapped) && has_right_length;
        let counts = "Check that this loop goes through the whole route, and no further.";
        Charge::lead()
            .on(
                prints.iter().copied().filter(|_| is_turned),
                "Check that the row comes first here.",
            )
            .on(letters.into_iter().take(2), "Check that each letter here is that of its move.")
            .on_first(uneven, counts)
            .on_first(builds, "This line builds the route.")
            .on_first(notes, TAKES_ROUTE)
            .on_first(even, counts)
            .on_first(prints, "This line prints the route.")
    }

    pub(super) fn wrong_shape(&self) -> Charge {
        let (source, calls) = (self.source, self.source.recursions());
        let mut loops = source.anywhere(|piece| {
            piece.is_loop()
                && source.outline.inside(piece).any(Piece::prints)
                && calls.iter().all(|call| !source.outline.holds(piece, call))
        });
        loops.reverse();
        loops.sort_by_key(|head| !is_uneven(head));
        Charge::lead()
            .on(loops, "This loop prints. Check how many rows or columns it counts.")
            .because(
                "The search reaches the goal, but prints a grid of another size than the maze.",
            )
    }

    /// Each printed route was walked, but they are not the ones that are wanted.
    fn wrong_choice(&self, printed: usize) -> Option<Charge> {
        let (source, names, found) = (self.source, self.results(), self.conduct.arrivals.len());
        let story = match self.task.wanted {
            Wanted::Every if printed != found => {
                format!("The search reaches the goal {found} times, but prints {printed} of those.")
            }
            Wanted::Shortest if found > 1 => {
                "The search walks a shortest route too, but prints a longer one.".to_owned()
            }
            _ => return None,
        };
        let is_about_result = |piece: &Piece| names.iter().any(|name| piece.mentions(name));
        let chooses = source.tests(|test| source.is_at_goal(test) && is_about_result(test));
        let notes = source.all(|piece| {
            source.is_at_goal(piece)
                && (piece.changes().is_some_and(|it| names.contains(&it)) || piece.prints())
        });
        let shows = source.anywhere(|it| (it.prints() || it.is_loop()) && is_about_result(it));
        let charge = Charge::lead()
            .on(chooses, "This test decides which route is kept.")
            .on_first(notes, TAKES_ROUTE)
            .on(shows, "This line gives out what was kept.");
        Some(charge.because(story))
    }
}

fn is_uneven(head: &Piece) -> bool {
    Count::of(head).is_some_and(|count| count.surplus() != 0)
}

/// As in `walk(row - 1, col, route + "D")`.
fn has_wrong_letter(call: &Piece) -> bool {
    let text = call.packed().replace('"', "'");
    has!(text, r"-1,\w+,.*'[DLR]'|\+1,\w+,.*'[ULR]'|,\w+-1,.*'[UDR]'|,\w+\+1,.*'[UDL]'")
}
