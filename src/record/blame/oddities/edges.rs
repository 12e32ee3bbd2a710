//! Edges of the maze that are treated unlike the others.

use super::swaps::limits;
use crate::record::blame::Task;
use crate::record::blame::charge::Charge;
use crate::record::blame::landmarks::Landmarks;
use crate::record::blame::outline::{captures, has, pattern};
use crate::record::blame::ranges::{Axis, Bound, Count, Term};
use crate::trace::Mistake;

/// `x > 0` beside `y >= 0`, or `x <= n` beside `y < m`.
pub(super) fn uneven_bounds(bounds: &[Bound]) -> Option<Charge> {
    [false, true].into_iter().find_map(|is_upper| {
        let (side, opposite): (Vec<_>, Vec<_>) =
            bounds.iter().partition(|bound| bound.is_upper() == is_upper);
        let &[one, other] = &side[..] else { return None };
        if one.cut.plus == other.cut.plus || one.index == other.index {
            return None;
        }
        // A test of the neighbour's place stays one cell short of each edge.
        let inset = if is_upper { -2 } else { 2 };
        let fits = |bound: &&Bound| {
            opposite.iter().any(|it| [it.cut.plus, it.cut.plus + inset].contains(&bound.cut.plus))
        };
        let mut pair = [one, other];
        pair.sort_by_key(fits);
        let part = |own: &Bound, other: &Bound| {
            format!(
                "The bounds `{}` and `{}` do not match. Check that each stops at the maze's edge.",
                own.text, other.text
            )
        };
        let [odd, other] = pair;
        Some(
            Charge::default().on([odd.test], &part(odd, other)).on([other.test], &part(other, odd)),
        )
    })
}

/// Three of the four edges are tested.
pub(super) fn missing_bound(bounds: &[Bound], task: &Task) -> Option<Charge> {
    let [first, second, last] = bounds else { return None };
    let is_alone = |bound: &&Bound| {
        bound.axis.is_some() && bounds.iter().filter(|other| other.axis == bound.axis).count() == 1
    };
    let alone = bounds.iter().find(is_alone).filter(|_| task.maze.moves().iter().count() >= 4)?;
    let edge = match (alone.axis?, alone.is_upper()) {
        (Axis::Row, true) => "first row",
        (Axis::Row, false) => "last row",
        (Axis::Column, true) => "first column",
        (Axis::Column, false) => "last column",
    };
    let part = format!("No test of the bounds keeps `{}` from passing the {edge}.", alone.index);
    // Where each direction has a line of its own, the missing test belongs elsewhere.
    let are_together = first.test.line == second.test.line || second.test.line == last.test.line;
    are_together.then(|| Charge::of(Mistake::NoBoundsCheck).on([alone.test], &part))
}

/// Two loops over a grid, of which one counts otherwise than the other.
pub(super) fn uneven_loops(source: &Landmarks, bounds: &[Bound], task: &Task) -> Option<Charge> {
    let outline = source.outline;
    let sizes = limits(bounds).map(|both| both.map(|bound| bound.cut.name.as_str()));
    let is_size = |name: &str| match sizes {
        _ if task.maze.rows() == task.maze.cols() => false,
        Some([rows, cols]) if [rows, cols].contains(&name) => rows != cols,
        _ => task.proven == Some(Mistake::RowsColsSwapped) && has!(name, "^[a-z]"),
    };
    outline.pieces.iter().find_map(|inner| {
        let (outer, cols) = (outline.around(inner).next()?, Count::of(inner)?);
        let rows = Count::of(outer)?;
        let uses = || outline.inside(inner).filter(|piece| piece.text.contains("]["));
        uses().next()?;
        let name = &rows.end.name;
        if *name == cols.end.name && is_size(name) {
            let odd = if sizes.is_some_and(|[_, cols]| cols == name) { outer } else { inner };
            let part = format!("The loops over the rows and the columns both count to `{name}`.");
            return Some(Charge::sole().named(Some(Mistake::RowsColsSwapped)).on([odd], &part));
        }
        // Other loops may well leave out a frame.
        uses().find(|piece| piece.reads_input() || piece.prints())?;
        let (odd, count) = if rows.surplus() == 0 { (inner, &cols) } else { (outer, &rows) };
        let how = if count.surplus() < 0 { "fewer" } else { "more" };
        let part = format!(
            "This loop over the maze has {how} turns than `{}`, unlike the other loop.",
            count.end.name
        );
        (rows.surplus() != cols.surplus()).then(|| Charge::sole().on([odd], &part))
    })
}

/// A loop that reads one item too few or too many.
pub(super) fn short_reading(source: &Landmarks) -> Option<Charge> {
    source.reads().into_iter().find_map(|read| {
        let head = source.outline.around(read).find(|outer| outer.is_loop())?;
        let count = Count::of(head).filter(|it| it.surplus().abs() == 1 && it.turns().is_none())?;
        let how = if count.surplus() < 0 { "less" } else { "more" };
        let part =
            format!("This loop reads input, and runs one time {how} than `{}`.", count.end.name);
        Some(Charge::default().on([head], &part))
    })
}

/// `row == last || col == last`
pub(super) fn half_goal(source: &Landmarks, task: &Task) -> Option<Charge> {
    let branch = source.goal_branch().filter(|_| task.goals == [task.maze.goal()])?;
    let is_either = has!(branch.text, r"^[^&=]*==[^&=]*(\|\||\bor\b)[^&=]*==[^&=]*$");
    let goal = task.notation.shown(task.maze.goal());
    let is_refusal = has!(branch.packed(), r"==-?[01]\b|and");
    let part = format!(
        "This test holds when either comparison does. At the goal {goal} both the row and the \
         column must match."
    );
    (is_either && !is_refusal).then(|| Charge::sole().on([branch], &part))
}

/// `row == n - 1 && col == m`
pub(super) fn uneven_goal(source: &Landmarks) -> Option<Charge> {
    let branch = source.goal_branch()?;
    let text = pattern!(r"\band\b").replace(branch.text, "&&").replace([' ', '(', ')', ':'], "");
    let sides = captures!(text, r"^[^=]*==([^=&,]+)&&[^=]*==([^=&,]+)$");
    let [row, col] = sides.or(captures!(text, r"^[^=]*==([^=&,]+),([^=&,]+)$"))?;
    let part = format!(
        "This test for the goal compares the row with `{row}` and the column with `{col}`. They \
         must be counted in the same way."
    );
    let [row, col] = [row, col].map(Term::of);
    let are_sizes = [&row, &col].iter().all(|term| has!(term.name, "^[A-Za-z]"));
    (are_sizes && row.plus != col.plus).then(|| Charge::default().on([branch], &part))
}
