//! Faults in reading the maze.

use crate::record::blame::Task;
use crate::record::blame::charge::Charge;
use crate::record::blame::landmarks::{Landmarks, Pieces};
use crate::record::blame::outline::{Kind, Piece, has};
use crate::trace::Mistake;

/// `strangers` says, of each of two runs, whether it searched another maze than it was given.
pub(in crate::record::blame) fn misreading(
    source: &Landmarks,
    task: &Task,
    strangers: [bool; 2],
) -> Option<Charge> {
    let (made, reads) = (source.settings(&[source.grid]), source.reads());
    match task.proven {
        Some(Mistake::WallsInverted) => {
            let charge = Charge::default().named(task.proven);
            let part = "Check the symbol that this line compares with.";
            let story = "The program takes walls for open cells, and open cells for walls.";
            return charge.on(source.wall_tests(), part).because(story).found();
        }
        Some(Mistake::IgnoresInput) if reads.is_empty() && strangers.contains(&true) => {
            let part = "The program searches the maze that this line writes out. It must read the \
                        maze from its input.";
            return Charge::default().named(task.proven).on_first(made, part).found();
        }
        // One such run alone may have been misunderstood.
        Some(_) if strangers.contains(&true) => {}
        None if strangers == [true; 2] => {}
        _ => return None,
    }
    let story = "The maze that the program searches is not the one that it was given.";
    if reads.is_empty() {
        return Charge::lead().on(made, "This line sets cells of the maze.").because(story).found();
    }
    let in_loop = |piece: &&Piece| !loops(source, piece).is_empty() || piece.mentions("for");
    let (cells, mut sizes): (Pieces, Pieces) = reads.iter().copied().partition(in_loop);
    let cells = [made.into_iter().filter(in_loop).collect(), cells].concat();
    let loops = cells.first().map(|cell| loops(source, cell)).unwrap_or_default();
    sizes.retain(|piece| !has!(piece.text, r"\.read\(\)|stdin\)?$"));

    let size = "This line reads the size. Check that the rows come first.";
    let is_swapped = task.proven == Some(Mistake::RowsColsSwapped);
    Charge::lead()
        .on_first(sizes.iter().copied().filter(|_| is_swapped), size)
        .on_first(cells, "This line reads the cells. Check their order, and how each is read.")
        .on_first(sizes, size)
        .on(loops, "Check that this loop counts all the rows, or all the columns.")
        .because(story)
        .found()
}

fn loops<'o>(source: &Landmarks<'o>, piece: &Piece) -> Pieces<'o> {
    source.outline.around(piece).filter(|it| it.kind == Kind::Loop { is_counted: true }).collect()
}
