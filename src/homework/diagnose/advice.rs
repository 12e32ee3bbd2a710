//! What to tell the student.

use super::suspects::{Prints, Suspect};
use crate::problem::maze::Direction;
use crate::search::{Model, Overrun};
use crate::trace::{Mistake, Restores};

pub(crate) fn advice(mistake: Mistake) -> &'static str {
    match mistake {
        Mistake::ForgotRestore => {
            "You do not undo a step when the search comes back from it, so the cell stays marked, \
             or stays in the route. Undo each mark and each entry after the recursive call."
        }
        Mistake::ForgotMark => {
            "You do not mark the cells on the route, or never test the mark, so the search goes \
             round in circles. Mark a cell before going on, and refuse marked cells."
        }
        Mistake::NoBoundsCheck => {
            "You look at a cell without checking that it is inside the maze. Test 0 <= row < rows \
             and 0 <= col < cols first."
        }
        Mistake::RowsColsSwapped => {
            "You mix up rows and columns. Rows come first, in the size and in a cell; check each \
             loop and each bound."
        }
        Mistake::MissingDirection => {
            "You do not try every direction, so some routes are never found."
        }
        Mistake::FirstDirectionOnly => {
            "You follow the first open direction and never try the others. Look for an else-if, \
             or a return that does not wait to see if the call succeeded."
        }
        Mistake::StopsAtFirst => {
            "You stop at the first route, but every route is wanted. After reporting one, go back \
             and search on."
        }
        Mistake::WrongOrder => "You try the directions in another order than the assignment gives.",
        Mistake::WallsInverted => {
            "You take walls for open cells, and open cells for walls. Check which symbol is which."
        }
        Mistake::IgnoresInput => {
            "You print the same answer for every maze. Read the maze from standard input."
        }
        Mistake::NotShortest => {
            "Your route is valid, but not always a shortest one. Search breadth first, or keep the \
             best of all the routes."
        }
    }
}

/// What the suspects of one mistake agree on.
pub(super) fn hint(suspects: &[Suspect]) -> Option<String> {
    let first = suspects.first()?;
    if first.mistake() == Mistake::WrongOrder {
        return Some(format!("The order {} fits your results.", first.model.search.order));
    }
    let hint = particulars(first)?;
    suspects.iter().all(|other| particulars(other).as_ref() == Some(&hint)).then_some(hint)
}

fn particulars(suspect: &Suspect) -> Option<String> {
    let Model { search, style, flaws } = suspect.model;
    let hint = match suspect.mistake() {
        Mistake::MissingDirection => {
            let skipped = flaws.skipped(&search.order);
            let skipped = Direction::EIGHT.into_iter().filter(|way| skipped.contains(way));
            let names: Vec<&str> = skipped.map(|way| way.name()).collect();
            return Some(format!("You never move {}.", names.join(" or ")));
        }
        Mistake::ForgotRestore if style.restores == Restores::AllButGoal => {
            "It is the goal that keeps its mark: the return there skips the restore."
        }
        Mistake::ForgotRestore
            if (suspect.prints, style.restores) == (Prints::Trail, Restores::Everything) =>
        {
            "The marks are restored, but the cell stays in the route that you print."
        }
        Mistake::ForgotMark if flaws.avoids_last_cell => {
            "To avoid the cell that you came from is not enough where the maze has a loop."
        }
        Mistake::NoBoundsCheck
            if flaws.overrun == Overrun::WrapsOrIsCaught
                || flaws.overrun == Overrun::Wraps
                    && flaws
                        .unchecked
                        .iter()
                        .all(|edge| matches!(edge, Direction::Up | Direction::Left)) =>
        {
            "In Python, index -1 is no error: it wraps around to the last row or column."
        }
        _ => return None,
    };
    Some(hint.to_owned())
}
