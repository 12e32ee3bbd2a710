//! Slips in going from a cell to its neighbours.

use crate::problem::maze::Direction;
use crate::record::Line;
use crate::record::blame::Task;
use crate::record::blame::charge::Charge;
use crate::record::blame::landmarks::Landmarks;
use crate::record::blame::outline::{Kind, Piece, has};
use crate::record::blame::ranges::Count;
use crate::trace::Mistake;

type Offset = (i32, i32);

/// The offsets of the directions, from a table of pairs or from one table for each axis.
fn offsets(source: &Landmarks, moves: &[Offset]) -> Option<Vec<(Line, Offset)>> {
    let tables = source.tables();
    let of_width = |width: usize| {
        tables.iter().filter_map(move |table| match &table.kind {
            Kind::Table(entries) if entries.iter().all(|(_, entry)| entry.len() == width) => {
                (moves.len() - 1..=moves.len()).contains(&entries.len()).then_some(entries)
            }
            _ => None,
        })
    };
    if let Some(pairs) = of_width(2).next() {
        return Some(pairs.iter().map(|(line, pair)| (*line, (pair[0], pair[1]))).collect());
    }
    let [rows, cols] = Vec::from_iter(of_width(1))[..] else { return None };
    let sum = rows.iter().map(|(_, entry)| entry[0]).sum::<i32>();
    let is_balanced = sum == moves.iter().map(|offset| offset.0).sum::<i32>();
    let line = if is_balanced { cols[0].0 } else { rows[0].0 };
    Some(rows.iter().zip(cols).map(|(row, col)| (line, (row.1[0], col.1[0]))).collect())
}

/// A table of offsets that does not hold each move once.
pub(super) fn faulty_table(source: &Landmarks, task: &Task) -> Option<Charge> {
    let moves = Vec::from_iter(task.maze.moves().iter().map(Direction::offset));
    let entries = source.direction_loop().and(offsets(source, &moves))?;
    let count = |offset| entries.iter().filter(|entry| entry.1 == offset).count();
    let lacking = task.maze.moves().iter().find(|way| count(way.offset()) == 0)?;
    let is_odd = |(_, offset): &&(Line, Offset)| !moves.contains(offset) || count(*offset) > 1;
    let what = match entries.iter().rfind(is_odd) {
        Some((_, offset)) if moves.contains(offset) => format!(", and have {offset:?} twice"),
        Some((_, offset)) => format!(", and have {offset:?}, which is no move of this maze"),
        None => String::new(),
    };
    let part = format!("The offsets here lack {:?}{what}.", lacking.offset());
    let odd = Vec::from_iter(entries.iter().rev().filter(is_odd).map(|entry| entry.0));
    let lines = if odd.is_empty() { vec![entries[0].0] } else { odd };
    Some(Charge::of(Mistake::MissingDirection).add(lines, &part))
}

/// A loop over the directions that has too few turns, or too many.
pub(super) fn short_loop(source: &Landmarks, task: &Task) -> Option<Charge> {
    let head = source.direction_loop().filter(|_| !source.tables().is_empty())?;
    let (turns, moves) = (Count::of(head)?.turns()?, task.maze.moves().iter().count() as i32);
    let part = format!("This loop has {turns} turns, but there are {moves} directions.");
    let charge = Charge::default().named((turns < moves).then_some(Mistake::MissingDirection));
    (turns.abs_diff(moves) == 1).then(|| charge.on([head], &part))
}

/// `return walk(…)`, where the other calls are plain or there is a loop to finish.
pub(super) fn unguarded_return(source: &Landmarks, task: &Task) -> Option<Charge> {
    let (calls, outline) = (source.recursions(), source.outline);
    let exit = |call: &&Piece| outline.around(call).next().filter(|it| it.kind == Kind::Return);
    let [exit] = Vec::from_iter(calls.iter().filter_map(exit))[..] else { return None };
    let is_in_loop = source.direction_loop().is_some_and(|head| outline.holds(head, exit));
    let has_more = is_in_loop || calls.iter().any(|call| call.line > exit.line);
    let part = "This line returns what the call returns, so the directions after it are not tried.";
    (has_more && task.maze.moves().iter().count() > 1)
        .then(|| Charge::of(Mistake::FirstDirectionOnly).on([exit], part))
}

/// A loop over the directions that neither calls anything nor adds to anything.
pub(super) fn idle_loop(source: &Landmarks) -> Option<Charge> {
    let turn = source.direction_loop().filter(|_| source.recursions().is_empty())?;
    let body = Vec::from_iter(source.outline.inside(turn).filter(|it| !source.counts_a_loop(it)));
    let goes_on = |it: &&Piece| it.grows() || matches!(it.kind, Kind::Call { .. });
    let is_alone = !source.outline.around(turn).any(Piece::is_loop);
    let last = body.iter().copied().rfind(|piece| piece.changes().is_some());
    let part = "Nothing in this loop over the directions goes on from the neighbour.";
    (is_alone && !body.iter().any(goes_on)).then(|| Charge::sole().on(last.or(Some(turn)), part))
}

/// A loop that runs while a stack or a queue has cells, but never adds to it or takes from it.
pub(super) fn idle_container(source: &Landmarks) -> Option<Charge> {
    let turn = source.direction_loop()?;
    let is_while = |outer: &&Piece| outer.kind == Kind::Loop { is_counted: false };
    let head = source.outline.around(turn).find(is_while)?;
    let changes = source.all(|piece| {
        piece.changes().is_some_and(|name| head.mentions(name)) && source.outline.holds(head, piece)
    });
    let are_calls = changes.iter().all(|change| matches!(change.kind, Kind::Call { .. }));
    let name = changes.first()?.changes().filter(|_| are_calls)?;
    if changes.iter().all(|change| change.shrinks()) {
        let last = source.outline.inside(turn).filter(|piece| piece.changes().is_some()).last();
        let part = format!("Nothing adds the neighbour to `{name}`, so the search never goes on.");
        let takes = format!("This line takes a cell from `{name}`.");
        return Some(Charge::sole().on(last.or(Some(turn)), &part).on_first(changes, &takes));
    }
    let part = format!("This line adds to `{name}`, and nothing in the loop takes from it.");
    let has_index = has!(head.text, r"<|\.get\(")
        || source.outline.inside(head).any(|it| it.text.contains(".get()"));
    (!has_index && changes.iter().all(|change| change.grows()))
        .then(|| Charge::sole().on_first(changes, &part).on([head], "This loop waits for that."))
}

/// `path.pop()`, where nothing ever adds to `path`.
pub(super) fn never_filled(source: &Landmarks) -> Option<Charge> {
    let is_idle = |taking: &Piece| {
        let fills = |other: &Piece| other.changes() == taking.changes() && !other.shrinks();
        let is_call = |piece: &Piece| matches!(piece.kind, Kind::Call { .. });
        // A helper may fill it under another name.
        let may_fill =
            |other: &Piece| is_call(other) && other.grows() && !source.is_in_search(other);
        is_call(taking)
            && taking.shrinks()
            // To take a cell out of a set of free ones is to mark it.
            && taking.changes().is_some_and(|name| source.tests_of(name).is_empty())
            && source.all(|other| fills(other) || may_fill(other)).is_empty()
    };
    let taking = *source.all(is_idle).first().filter(|_| !source.recursions().is_empty())?;
    let name = taking.changes()?;
    let part = format!("This line takes an entry off `{name}`, but the search never adds one.");
    Some(Charge::sole().on([taking], &part))
}

/// For a search that does not end: what it has for marks, if anything.
pub(super) fn no_marks(source: &Landmarks, task: &Task) -> Option<Charge> {
    let (writes, charge) = (source.writes(), Charge::lead().because("The search does not end."));
    let asks_a_list = source.tests(|test| has!(test.text, r"\bin\b|contains|count\("));
    let charge = match writes.first().and_then(|write| write.changes()) {
        None if asks_a_list.is_empty() => {
            let part = "Neither this test nor any other reads a mark that the search writes.";
            charge.named(Some(Mistake::ForgotMark)).on_first(source.wall_tests(), part)
        }
        None => charge.on(asks_a_list, "Check that each cell is added to what this test asks."),
        Some(marks) => charge
            .on_first(writes, "Check that this line writes a mark that the test refuses.")
            .on_first(source.tests_of(marks), "Check that this test refuses a marked cell.")
            .on_first(source.settings(&[marks]), "Check that the start is marked."),
    };
    // Moves that only go onwards need no marks.
    (task.maze.moves().iter().count() >= 4).then_some(charge)
}
