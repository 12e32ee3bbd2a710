//! Rows where the rest of the source has columns.

use crate::record::blame::Task;
use crate::record::blame::charge::Charge;
use crate::record::blame::landmarks::Landmarks;
use crate::record::blame::outline::{Kind, Piece, captures, has, pattern, words};
use crate::record::blame::ranges::{Axis, Bound, subscripts};
use crate::trace::Mistake;

/// The names that stand side by side in a list, as in `walk(r, c)` and `cin >> n >> m`.
fn listed<'t>(text: &'t str) -> Vec<[&'t str; 2]> {
    let items = Vec::from_iter(pattern!(r",|>>").split(text));
    let pair = |pair: &[&'t str]| {
        let [last] = captures!(pair[0], r"(\w+)\s*$")?;
        let [first] = captures!(pair[1], r"^\s*(?:&|int )?(\w+)")?;
        Some([last, first])
    };
    items.windows(2).filter_map(pair).collect()
}

/// A line that has `[c][r]` where its neighbours have `[r][c]`.
pub(super) fn indices(source: &Landmarks) -> Option<Charge> {
    let outline = source.outline;
    let scope =
        |piece: &Piece| outline.around(piece).find(|it| it.is_function()).map(|it| it.number);
    // Each use once: the innermost statement or test that has it.
    let is_user = |piece: &Piece| {
        !piece.is_function() && !piece.is_if() && !piece.is_loop() && piece.text.contains("][")
    };
    let users = source.anywhere(is_user).into_iter();
    let mut cells =
        Vec::from_iter(users.flat_map(|it| subscripts(it.text).map(move |at| (it, at))));
    cells.retain(|(_, cell)| cell.iter().all(|index| has!(index, r"^[A-Za-z]\w*$")));
    cells.sort_by_key(|(_, cell)| cell[0].as_ptr());
    cells.dedup_by_key(|(_, cell)| cell[0].as_ptr());

    // Nested loops count rows first, and lists name them first, unless the program has (x, y).
    let counters = |inner: &Piece<'_>| {
        let counter =
            |head: &Piece| Some(captures!(head.text, r"(\w+)\s*(?:=| in )")?.map(str::to_owned));
        let outer =
            outline.around(inner).next().filter(|outer| outer.is_loop() && inner.is_loop())?;
        let ([outer], [inner]) = (counter(outer)?, counter(inner)?);
        Some([outer, inner])
    };
    let is_listed = |cell: [&str; 2], near: &Piece| {
        let mut pieces = outline
            .pieces
            .iter()
            .filter(|piece| scope(piece) == scope(near) || Some(piece.number) == scope(near));
        pieces.any(|piece| {
            listed(piece.text).contains(&cell) || counters(piece).is_some_and(|it| it == cell)
        })
    };
    let in_order = cells.iter().filter(|&&(piece, cell)| is_listed(cell, piece)).count();
    let trusts_lists = 2 * in_order >= cells.len();
    let votes = |cell: [&str; 2], near: &Piece| {
        let same = cells.iter().filter(|other| other.1 == cell && scope(other.0) == scope(near));
        2 * same.count() + 3 * usize::from(trusts_lists && is_listed(cell, near))
    };
    let &(piece, [first, second]) =
        cells.iter().find(|&&(piece, [a, b])| votes([a, b], piece) < votes([b, a], piece))?;
    let part = format!(
        "This line has [{first}][{second}], but the lines around it have `{second}` before \
         `{first}`. So it uses another cell than they do."
    );
    Some(Charge::sole().named(Some(Mistake::RowsColsSwapped)).on([piece], &part))
}

/// `(c, r)` on one line of the search, where several others have `(r, c)`.
pub(super) fn pair(source: &Landmarks) -> Option<Charge> {
    let lines_with = |pair: [&str; 2]| {
        let mut users = source.all(|piece| !piece.is_if() && listed(piece.text).contains(&pair));
        users.dedup_by_key(|piece| piece.line);
        users.len()
    };
    let users = source.all(|it| matches!(it.kind, Kind::Call { .. } | Kind::Test) && !it.prints());
    users.into_iter().find_map(|piece| {
        let is_odd = |&[a, b]: &[&str; 2]| {
            has!(a, "^[A-Za-z]")
                && has!(b, "^[A-Za-z]")
                && lines_with([a, b]) == 1
                && lines_with([b, a]) > 2
        };
        let [a, b] = listed(piece.text).into_iter().find(is_odd)?;
        let part = format!("This line has ({a}, {b}), where the other lines have ({b}, {a}).");
        Some(Charge::sole().named(Some(Mistake::RowsColsSwapped)).on([piece], &part))
    })
}

/// A call whose row is worked out from the column, or the other way round.
pub(super) fn arguments(source: &Landmarks) -> Option<Charge> {
    fn items(text: &str) -> Vec<&str> {
        text.split_once('(').map_or(Vec::new(), |(_, list)| list.split(',').collect())
    }
    let (goal, search) = (source.goal_branch()?, source.search?);
    let mut names =
        Vec::from_iter(items(search.text).into_iter().filter_map(|it| words(it).last()));
    names.retain(|&name| name != "self");
    let at = names.windows(2).position(|pair| pair.iter().all(|name| goal.mentions(name)))?;
    let place = [names[at], names[at + 1]];
    source.recursions().into_iter().find_map(|call| {
        let given = Some(items(call.text)).filter(|given| given.len() == names.len())?;
        // The line that works each one out, if it has the other's name and not its own.
        let crossed = [0, 1].map(|index| {
            let argument = given[at + index].trim_matches([' ', ')']);
            let makers =
                source.all(|piece| piece.changes() == Some(argument) && piece.line < call.line);
            let (piece, text) = makers.first().map_or((call, argument), |it| (*it, it.text));
            let has = |name| words(text).any(|word| word == name);
            (has(place[1 - index]) && !has(place[index])).then_some((piece, index))
        });
        let (piece, index) = match crossed {
            [Some(_), Some(_)] => (call, 0),
            [one, other] => one.or(other)?,
        };
        let (own, other) = (place[index], place[1 - index]);
        let part = format!("This line gives the next call a `{own}` that comes from `{other}`.");
        Some(Charge::sole().named(Some(Mistake::RowsColsSwapped)).on([piece], &part))
    })
}

/// `scanf("%d %d", &n, &n)`
pub(super) fn read_twice(source: &Landmarks) -> Option<Charge> {
    source.reads().into_iter().find_map(|read| {
        let text = pattern!(r#""[^"]*""#).replace_all(read.text, "");
        let is_twice = |[one, other]: &[&str; 2]| one == other && has!(one, "^[A-Za-z]");
        let [name, _] = listed(&text).into_iter().find(is_twice)?;
        Some(Charge::sole().on([read], &format!("This line reads two values into `{name}`.")))
    })
}

/// The upper bound of the rows, and that of the columns.
pub(super) fn limits<'b, 'o>(bounds: &'b [Bound<'o>]) -> Option<[&'b Bound<'o>; 2]> {
    let upper = |axis| bounds.iter().find(|bound| bound.is_upper() && bound.axis == Some(axis));
    Some([upper(Axis::Row)?, upper(Axis::Column)?])
}

pub(super) fn shared_limit(bounds: &[Bound], task: &Task) -> Option<Charge> {
    let [row, col] = limits(bounds).filter(|[row, col]| row.cut.name == col.cut.name)?;
    let (rows, cols) = (task.maze.rows(), task.maze.cols());
    let part = format!(
        "The row `{}` and the column `{}` are held against the same limit, but this maze is \
         {rows}x{cols}.",
        row.index, col.index
    );
    (rows != cols).then(|| Charge::of(Mistake::RowsColsSwapped).on([col.test, row.test], &part))
}

/// For a program that is right on square mazes: where it has the two sizes the other way round.
pub(super) fn sizes(source: &Landmarks, bounds: &[Bound], task: &Task) -> Option<Charge> {
    let tests = limits(bounds).filter(|_| task.proven == Some(Mistake::RowsColsSwapped))?;
    let [rows, cols] = tests.map(|bound| bound.cut.name.as_str());
    let is_reversed = |piece: &Piece| listed(piece.text).contains(&[cols, rows]);
    let has_one_twice = |piece: &Piece| {
        let count = |name| words(piece.text).filter(|&word| word == name).count();
        matches!(piece.kind, Kind::Assignment { .. } | Kind::Call { .. } | Kind::Return)
            && matches!([count(rows), count(cols)], [2, 0] | [0, 2])
    };
    let known = format!("the search takes `{rows}` for the rows and `{cols}` for the columns");
    let reversed = format!("This line has `{cols}` before `{rows}`, and {known}.");
    let twice = format!("This line has one size twice, but {known}.");
    let charge = Charge::sole()
        .named(task.proven)
        .on_first(source.anywhere(is_reversed), &reversed)
        .on_first(source.anywhere(has_one_twice), &twice);
    Some(charge.found()?.on(tests.map(|bound| bound.test), "This test uses the size."))
}
