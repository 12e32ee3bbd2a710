//! Stage 2: one pure function from a log of facts to a maze and the steps of its search.
//!
//! It finds which numbers are cells (`places`), which facts are the search (`span`), where the
//! marks are (`marks`) and what the goal is (`goal`). It follows the search (`recursion` or
//! `loops`), and only then reads the maze (`board`): the walls are what the search would not enter.

mod board;
mod finish;
mod goal;
mod loops;
mod marks;
mod pen;
mod picture;
mod places;
mod recursion;
mod span;
mod walk;

use rustc_hash::FxHashMap;

use super::log::{Datum, Log, What};
use super::site::Role;
use super::step::{Act, moved};
use crate::problem::maze::{Cell, Maze};
use goal::GoalTest;
use marks::{Change, Marks};
use pen::Pen;
use picture::{Area, Picture};
use places::Places;
use span::Span;
pub(crate) use walk::{Marking, Walk};

/// What is known from outside the log.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hints<'a> {
    /// The maze in the program's input. A program that has its own ignores it.
    pub(crate) maze: Option<&'a Maze>,
    /// The names of the variables to take for the maze, and for the marks.
    pub(crate) grid: Option<&'a str>,
    pub(crate) marks: Option<&'a str>,
    pub(crate) max_steps: usize,
}

/// What is settled before the search is followed.
struct Survey<'a> {
    places: Places<'a>,
    span: Span,
    marks: Marks<'a>,
    pictures: FxHashMap<u32, Picture<'a>>,
    goal_test: Option<GoalTest>,
    /// A cell whose mark tells the program that it has arrived.
    watched: Option<Cell>,
    /// A read inside this is not off the board, wherever the board turns out to end.
    safe: Option<Area>,
    max_steps: usize,
}

impl<'a> Survey<'a> {
    fn may_hold(&self, cell: Cell) -> bool {
        self.safe.map_or(cell.row >= 0 && cell.col >= 0, |safe| safe.contains(cell))
    }

    /// Whether what a write replaces stood on several cells from the first, as a wall does.
    fn is_common(&self, change: Change<'a>) -> bool {
        let picture = self
            .pictures
            .get(&change.storage)
            .filter(|picture| picture.get(change.cell) == Some(change.old));
        picture.is_some_and(|picture| {
            picture.cells().filter(|&(_, symbol)| symbol == change.old).nth(2).is_some()
        })
    }
}

/// The error says what was seen instead of a search.
pub(super) fn interpret(log: Log, hints: Hints) -> Result<Walk, String> {
    let draft = {
        let places = Places::new(&log, hints.maze.map(|maze| maze.cols() as i32));
        let (found, nothing) = (Span::find(&places), no_search(&places));
        let span = found.or_else(|| Span::of_blocked_loop(&places)).ok_or(&nothing)?;
        let marks = Marks::find(&places, span, hints.marks);
        if let (Marks::None, Some(name)) = (&marks, hints.marks) {
            return Err(format!("the search writes to nothing named `{name}`; {}", seen(&places)));
        } else if marks.marker().is_none() && span.function.is_none() && !span.takes_cells(&places)
        {
            return Err(nothing);
        }
        let draft = follow(places, span, marks, hints)?;
        if !draft.is_given() && (found.is_none() || draft.stands_still()) {
            return Err(nothing);
        }
        draft
    };
    // The log can be as large as the steps, and is no longer needed.
    drop(log);
    draft.finish(hints)
}

fn follow<'a>(
    places: Places<'a>,
    mut span: Span,
    marks: Marks<'a>,
    hints: Hints,
) -> Result<walk::Draft, String> {
    let first_mark = marks.before(&places, span);
    let mut pen = Pen::default();
    if let Some(((index, fact, change), marker)) = first_mark.zip(marks.marker()) {
        pen.change(&marker, fact.line, change, false);
        if span.function.is_none() {
            // The start is marked again only for the next maze.
            let again = places.log.facts().enumerate().skip(span.begin).find(|(_, other)| {
                other.site == fact.site
                    && Change::of(&places, other).is_some_and(|again| again.old != again.new)
            });
            let is_own_site = !marker.habits.marks_at(fact.site)
                || places.purpose(&fact) != super::site::Purpose::Search;
            (span.begin, span.end) =
                (index + 1, again.filter(|_| is_own_site).map_or(span.end, |(index, _)| index));
            span.repeats = span.end != usize::MAX;
        }
    }
    if let (None, Some(marker)) = (span.function, marks.marker()) {
        // Filling the marks anew is the start of the next maze.
        let mut later = places.log.facts().enumerate().take(span.end).skip(span.begin);
        let mut changes = later.by_ref().filter(|(_, fact)| {
            Change::of(&places, fact).is_some_and(|change| change.storage == marker.habits.storage)
        });
        if let Some((index, _)) = changes
            .by_ref()
            .skip_while(|(_, fact)| places.purpose(fact).sweeps())
            .find(|(_, fact)| places.purpose(fact).sweeps())
        {
            (span.end, span.repeats) =
                (index, changes.any(|(_, fact)| !places.purpose(&fact).sweeps()));
        }
    }
    let pictures =
        picture::pictures(&places, first_mark.map_or(span.begin, |(index, ..)| index), span.end);
    let start = first_mark.map_or(span.first, |(.., change)| change.cell);
    let safe = hints.maze.map(|maze| Area {
        first: Cell::new(1, 1),
        last: Cell::new(maze.rows() as i32 - 1, maze.cols() as i32 - 1),
    });
    let (goal_test, watched) =
        (goal::find_test(&places, span, start), goal::watched_cell(&places, span));
    let survey = Survey {
        places,
        span,
        marks,
        pictures,
        goal_test,
        watched,
        safe,
        max_steps: hints.max_steps,
    };

    let way = span.function.is_none().then(|| {
        let mut starts = vec![start];
        if first_mark.is_none() {
            // The start of a loop may never be marked, but it is in the stack or the queue.
            let listed = survey
                .places
                .log
                .facts()
                .take(span.begin)
                .filter(|fact| matches!(fact.what, What::Put { .. } | What::Take { .. }));
            starts.splice(..0, listed.filter_map(|fact| survey.places.cell(&fact)).last());
            starts.extend(
                [(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]
                    .map(|offset| moved(start, offset)),
            );
        }
        loops::way(&survey, &starts)
    });
    let start = way.map_or(start, |way| way.start);
    if first_mark.is_none() && is_marked_from_the_first(&survey, start) {
        let line =
            survey.span.facts(&survey.places).next().map(|fact| fact.line).unwrap_or_default();
        let mark = survey
            .marks
            .marker()
            .and_then(|marker| marker.habits.mark().filter(|_| !marker.habits.is_list));
        pen.add(start, line, Act::Mark(mark.map_or(pen::MARKED, pen::symbol)));
    }
    let (pen, misfits) = match way {
        Some(way) => loops::follow(&survey, way, pen),
        None => (recursion::follow(&survey, pen), 0),
    };
    walk::Draft::new(&survey, pen, start, misfits, hints)
}

/// As in `seen = {(0, 0)}`, which no write shows.
fn is_marked_from_the_first(survey: &Survey, start: Cell) -> bool {
    let Some(marker) = survey.marks.marker() else { return false };
    let Some(picture) = survey.pictures.get(&marker.habits.storage) else { return false };
    let is_set = marker.clear == Some(marks::NO_MEMBER);
    let mut marked = picture.cells().filter(|&(_, symbol)| {
        if is_set { symbol != marks::NO_MEMBER } else { Some(symbol) == marker.habits.mark() }
    });
    marked.next().is_some_and(|(cell, _)| cell == start) && marked.next().is_none()
}

/// Each storage's names: first those that the search uses.
fn names(places: &Places) -> FxHashMap<u32, Vec<String>> {
    let (mut names, mut fields) = (FxHashMap::<u32, Vec<String>>::default(), FxHashMap::default());
    for fact in &places.sample {
        let (Some(storage), name) = (places.storage(fact), &places.site(fact).name) else {
            continue;
        };
        if let What::Field { name: Datum::Text(field), .. } = fact.what {
            fields.insert(storage, field);
        } else if !name.is_empty() {
            let name = fields.get(&storage).map_or(name.clone(), |field| format!("{name}.{field}"));
            let known = names.entry(storage).or_default();
            known.extend((!known.contains(&name)).then_some(name));
        }
    }
    names
}

/// `board.visited` answers to either word.
fn is_called(own: &str, name: &str) -> bool {
    own == name || own.split('.').any(|word| Some(word) == name.rsplit(['.', '>', ':']).next())
}

fn no_search(places: &Places) -> String {
    format!("nothing in it goes from cell to neighbouring cell; {}", seen(places))
}

fn seen(places: &Places) -> String {
    let listed = |is_wanted: fn(&Role) -> bool| {
        let sites = places.log.facts().take(100_000).map(|fact| &places.log.sites[fact.site]);
        let names = sites
            .filter(|site| is_wanted(&site.role) && !site.name.is_empty())
            .map(|site| site.name.as_str());
        let names = std::collections::BTreeSet::from_iter(names)
            .into_iter()
            .take(8)
            .map(|name| format!("`{name}`"));
        Some(Vec::from_iter(names).join(", ")).filter(|names| !names.is_empty())
    };
    let storages = listed(|role| matches!(role, Role::Cell(_) | Role::List))
        .unwrap_or("no array, list or set".to_owned());
    let functions = listed(|role| matches!(role, Role::Function { .. }))
        .unwrap_or("no function of its own".to_owned());
    format!("it used {storages}, and ran {functions}")
}
