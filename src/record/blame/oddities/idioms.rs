//! Lines that do not do what they seem to.

use crate::problem::maze::Cell;
use crate::record::blame::Task;
use crate::record::blame::charge::Charge;
use crate::record::blame::landmarks::Landmarks;
use crate::record::blame::outline::{Kind, Piece, has};
use crate::record::blame::ranges::Count;

pub(super) fn misleading(source: &Landmarks) -> Option<Charge> {
    let is_undoing = |piece: &Piece| {
        source.is_in_search(piece) && !source.recursions().is_empty() && !source.is_at_goal(piece)
    };
    let shares_rows = |piece: &Piece, name| {
        let is_written = |it: &Piece| it.changes() == Some(name) && has!(it.text, r"\]\s*=[^=]");
        has!(piece.packed(), r"=\[\[[^\[\]]+\]\*[^\[\]]+\]\*") && !source.all(is_written).is_empty()
    };
    source.outline.pieces.iter().find_map(|piece| {
        let part = match piece.kind {
            Kind::IdleComparison => {
                "This line compares, and changes nothing. To assign, write `=`."
            }
            Kind::Assignment { name, .. } if shares_rows(piece, name) => {
                "`*` repeats one row, so a mark in any row shows in all. Make each row anew."
            }
            Kind::Call { name: "clear", .. } if is_undoing(piece) => {
                "This line empties all of it, though the earlier calls are still on the route."
            }
            Kind::Call { .. } if has!(piece.text, r"^\w+\.pop\(0\)$") && is_undoing(piece) => {
                "This line takes the first entry off. To back out, take off the last."
            }
            _ => return None,
        };
        Some(Charge::sole().on([piece], part))
    })
}

/// The maze is read from row 0 and column 0 on, but the search begins at 1.
pub(super) fn start_aside(source: &Landmarks, task: &Task) -> Option<Charge> {
    let read = source.reads().into_iter().find(|read| has!(read.text, r"\[\w+\]\[\w+\]"))?;
    let counts = Vec::from_iter(source.outline.around(read).filter_map(Count::of));
    let is_from_0 = matches!(counts[..], [Count { first: 0, .. }, Count { first: 0, .. }]);
    let mut calls = source.first_calls();
    calls.retain(|call| has!(call.text, r"\((\w*[A-Za-z]\w*,\s*)*(1,\s*[01]|0,\s*1)\b"));
    let part = "This line begins the search beside the start, which is in row 0 and column 0.";
    let is_odd = is_from_0 && task.maze.start() == Cell::new(0, 0);
    is_odd.then(|| Charge::sole().on_first(calls, part))
}
