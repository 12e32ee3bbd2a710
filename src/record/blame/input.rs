//! Faults in reading the maze.

use super::landmarks::{Landmarks, Pieces, has};
use super::outline::{Kind, Piece, words};
use super::{Charge, Task};
use crate::problem::maze::Cell;
use crate::trace::Mistake;

pub(super) fn reads_input(piece: &Piece) -> bool {
    let is_statement = matches!(piece.kind, Kind::Call { .. } | Kind::Assignment { .. });
    is_statement
        && !piece.text.contains("new Scanner")
        && has!(
            piece.text,
            r"\b(f?scanf|cin|input|stdin|next(Int|Line|Token)?|read[lL]ine|getchar|f?gets|getline)\b|\bint\(\w+\["
        )
}

/// A loop over a maze that is counted from 0 has none of these.
pub(super) fn looks_odd(head: &Piece) -> bool {
    has!(head.packed(), r"<=|=1;|range\(1,|[+-]1[;)]")
}

/// The program searches another maze than it was given. Where it only `doubts_cells`, taking an
/// open one for a wall or a wall for an open one, the lines that read them must look wrong too.
pub(super) fn misreading(
    source: &Landmarks,
    task: &Task,
    is_misread: bool,
    doubts_cells: bool,
) -> Option<Charge> {
    let charge = Charge::default();
    let made = source.settings(&[source.grid]);
    if task.proven == Some(Mistake::WallsInverted) {
        let part = "The program takes walls for open cells, and open cells for walls. Check the symbol that this line compares with.";
        return charge.on(source.wall_tests().into_iter().take(2), part).found();
    } else if !is_misread && !doubts_cells {
        return None;
    }
    let reads = source.anywhere(reads_input);
    if reads.is_empty() {
        let part = "The program searches the maze that this line writes out. It must read the maze from its input.";
        return charge
            .on(
                made.into_iter().take(usize::from(task.proven == Some(Mistake::IgnoresInput))),
                part,
            )
            .found();
    }
    let is_loop = |piece: &&Piece| piece.kind == Kind::Loop { is_counted: true };
    let in_loop = |piece: &&Piece| {
        source.outline.around(piece).any(|outer| is_loop(&outer)) || piece.mentions("for")
    };
    let (cells, sizes): (Pieces, Pieces) = reads.iter().copied().partition(in_loop);
    let cells = [made.into_iter().filter(in_loop).collect(), cells].concat();
    let loops = Vec::from_iter(
        cells.iter().take(1).flat_map(|cell| source.outline.around(cell)).filter(is_loop),
    );
    let starts_aside =
        |call: &&Piece| has!(call.text, r"\((\w*[A-Za-z]\w*,\s*)*(1,\s*[01]|0,\s*1)\b");
    if is_misread
        && task.maze.start() == Cell::new(0, 0)
        && !loops.iter().any(|head| looks_odd(head))
        && let Some(call) = source.first_calls().into_iter().find(starts_aside)
    {
        return charge.on([call], "This line begins the search beside the start. The maze is read into row 0 and column 0 onwards.").found();
    }
    let limit = |head: &Piece| {
        head.text
            .split(['<', '('])
            .next_back()
            .and_then(|rest| words(rest).next())
            .map(str::to_owned)
    };
    let share_limit = loops.len() == 2 && limit(loops[0]) == limit(loops[1]);
    let counts = "This loop must count through all the rows, or all the columns, and no further.";
    let size =
        "This line reads the size. The number of rows comes first, and then the number of columns.";
    let charge = charge.on(
        loops.iter().copied().filter(|head| {
            share_limit && task.maze.rows() != task.maze.cols()
                || looks_odd(head) && !loops.iter().all(|each| looks_odd(each))
        }),
        counts,
    );
    let sizes = sizes.into_iter().filter(|piece| !has!(piece.text, r"\.read\(\)|stdin\)?$"));
    let is_swapped = task.proven == Some(Mistake::RowsColsSwapped);
    let stores_oddly = cells
        .first()
        .is_some_and(|cell| has!(cell.packed(), r"\[j\]\[i\]|\[c(ol)?\]\[r(ow)?\]|\*(rows|n)\+"));
    let is_uneven = loops.len() == 2 && looks_odd(loops[0]) != looks_odd(loops[1]);
    if !(is_misread || is_uneven || stores_oddly || share_limit && is_swapped) {
        return None;
    }
    let charge = charge.on(sizes.clone().take(usize::from(is_swapped && !stores_oddly)), size);
    let charge = charge.on(
        cells.into_iter().take(1),
        "This line reads the cells. Check their order, and how each is read.",
    );
    charge
        .on(sizes.take(1), size)
        .on(loops, counts)
        .because("The maze that the program searches is not the one that it was given.")
        .found()
}
