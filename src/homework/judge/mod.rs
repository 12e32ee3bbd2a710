//! Holds an answer against a maze.

mod board;
mod question;

use rustc_hash::{FxHashMap, FxHashSet};

use super::answer::Answer;
use super::route::{Effort, Route};
use super::terms::{Require, Terms};
use crate::inspect::routes::moves;
use crate::problem::Place;
use crate::problem::maze::Cell;
use crate::text::counted;
pub(super) use board::Sketch;
pub(super) use question::Question;

/// A longer route is named by its beginning.
const MAX_NAMED_MOVES: usize = 60;

#[derive(Clone, Debug)]
pub(super) struct Ruling {
    pub(super) finding: Finding,
    pub(super) reason: String,
    pub(super) sketch: Option<Sketch>,
}

/// The kind of a ruling, which shrinking a maze must keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finding {
    Right,
    Undecided,
    Empty,
    Malformed,
    BadStep,
    DeniesRoute,
    MissedRoute,
    RepeatedRoute,
    OtherOrder,
    NotShortest,
    WrongNumber,
    Crash,
    Timeout,
    OutputLimit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Verdict {
    Pass,
    Wrong,
    Undecided,
    Crash,
    Timeout,
    OutputLimit,
    BuildFailed,
}

impl Ruling {
    pub(super) fn new(finding: Finding, reason: impl Into<String>) -> Self {
        Self { finding, reason: reason.into(), sketch: None }
    }

    pub(super) fn showing(self, legend: &'static str, marks: &[Cell], focus: Option<Cell>) -> Self {
        Self { sketch: Some(Sketch { legend, marks: marks.to_vec(), focus }), ..self }
    }

    pub(super) fn passes(&self) -> bool {
        self.finding == Finding::Right
    }

    /// Surely, so that it is not left to a person.
    pub(super) fn fails(&self) -> bool {
        !matches!(self.finding, Finding::Right | Finding::Undecided)
    }

    pub(super) fn verdict(&self) -> Verdict {
        match self.finding {
            Finding::Right => Verdict::Pass,
            Finding::Undecided => Verdict::Undecided,
            Finding::Crash => Verdict::Crash,
            Finding::Timeout => Verdict::Timeout,
            Finding::OutputLimit => Verdict::OutputLimit,
            _ => Verdict::Wrong,
        }
    }
}

pub(super) fn rule(terms: &Terms, question: &Question, answer: &Answer) -> Ruling {
    match (answer, question.shortest()) {
        (Answer::Unclear(why), _) => Ruling::new(Finding::Undecided, *why),
        (Answer::Empty, None) if terms.silence => Ruling::new(Finding::Right, "there is no route"),
        (Answer::Empty, Some(_)) => Ruling::new(Finding::Empty, "it prints nothing"),
        (Answer::Empty, None) => Ruling::new(
            Finding::Empty,
            format!("it prints nothing; with no route, print {:?}", terms.no_route.lines()[0]),
        ),
        (Answer::Contradiction, _) => {
            Ruling::new(Finding::Malformed, "it prints an answer, and also says there is no route")
        }
        (Answer::Misshapen, _) => {
            let (rows, cols) = (question.maze().rows(), question.maze().cols());
            Ruling::new(
                Finding::Malformed,
                format!("its grid is not {rows}x{cols}, as the maze is"),
            )
        }
        (Answer::NoRoute, None) => Ruling::new(Finding::Right, "there is no route"),
        (Answer::NoRoute, Some(route)) => Ruling::new(
            Finding::DeniesRoute,
            format!("it says there is no route, but there is: {}", named(terms, route)),
        )
        .showing("A route", route, None),
        (Answer::Yes, Some(_)) => Ruling::new(Finding::Right, "there is a route"),
        (Answer::Yes, None) => {
            Ruling::new(Finding::WrongNumber, "it says there is a route, but there is none")
        }
        (Answer::Number(number), _) => rule_number(terms, question, *number),
        (Answer::Routes(routes), _) => rule_routes(terms, question, routes),
    }
}

fn too_many_routes() -> Ruling {
    Ruling::new(Finding::Undecided, "the maze has too many routes to list")
}

fn rule_number(terms: &Terms, question: &Question, number: i64) -> Ruling {
    let (require, unit) = (terms.require, if terms.counts_cells { "cell" } else { "move" });
    let Some(shortest) = question.shortest() else {
        return Ruling::new(
            Finding::WrongNumber,
            format!("it prints {number}, but there is no route"),
        );
    };
    let (right, fact) = match require {
        Require::Count => match question.count() {
            Some(count) => (count, format!("the maze has {}", counted(count, "route"))),
            None => return too_many_routes(),
        },
        _ => {
            let length = terms.length_of(shortest.len()) as u64;
            (length, format!("a shortest route takes {}", counted(length, unit)))
        }
    };
    if number == right as i64 {
        return Ruling::new(Finding::Right, fact);
    }
    let hint = match (require, terms.counts_cells, number.saturating_sub(right as i64)) {
        (Require::Length, false, 1) => "; count moves, not cells",
        (Require::Length, true, -1) => "; count cells, not moves",
        _ => "",
    };
    Ruling::new(Finding::WrongNumber, format!("it prints {number}, but {fact}{hint}"))
}

fn rule_routes(terms: &Terms, question: &Question, routes: &[Route]) -> Ruling {
    let is_listed = matches!(terms.require, Require::All | Require::Exact);
    let against_list = is_listed.then(|| rule_list(terms, question, routes));
    // The reference's own routes need no walking.
    if let Some(ruling) = against_list.as_ref().filter(|ruling| ruling.passes()) {
        return ruling.clone();
    }
    let mut undecided = None;
    let (mut effort, mut walked) = (Effort::default(), FxHashSet::default());
    for (index, route) in routes.iter().enumerate().filter(|&(_, route)| walked.insert(route)) {
        let Some(flaw) = question.course().flaw(route, &mut effort) else { continue };
        let subject =
            if routes.len() > 1 { format!("route {}", index + 1) } else { "the route".to_owned() };
        let finding = if flaw.focus.is_some() { Finding::BadStep } else { Finding::Undecided };
        let legend = if matches!(route, Route::Cells(_)) {
            "The route, up to that step"
        } else {
            "The marks"
        };
        let ruling = Ruling::new(finding, format!("{subject} {}", flaw.reason)).showing(
            legend,
            &route.cells()[..flaw.shown],
            flaw.focus,
        );
        if ruling.fails() {
            return ruling;
        }
        undecided.get_or_insert(ruling);
    }
    let shortest = question.shortest().unwrap_or_default();
    let length = |cells: &[Cell]| counted(cells.len().saturating_sub(1) as u64, "move");
    let longer = routes.iter().find(|route| route.cells().len() > shortest.len());
    match (against_list, longer) {
        (Some(ruling), _) => ruling,
        (None, Some(route)) if terms.require == Require::Shortest => Ruling::new(
            Finding::NotShortest,
            format!(
                "the route takes {}, but a shortest takes {}",
                length(route.cells()),
                length(shortest)
            ),
        )
        .showing("A shortest route", shortest, None),
        _ => undecided.unwrap_or_else(|| {
            Ruling::new(Finding::Right, format!("a route of {}", length(routes[0].cells())))
        }),
    }
}

/// Compares with the reference's routes. Two routes can share a grid, so grids are counted.
fn rule_list(terms: &Terms, question: &Question, routes: &[Route]) -> Ruling {
    let is_grid = matches!(routes[0], Route::Marks { .. });
    let keys = if is_grid { question.model_grids(terms) } else { question.model_answer(terms) };
    let (Some(keys), Some(wanted)) = (keys, question.model_answer(terms)) else {
        return too_many_routes();
    };
    if routes.iter().any(|route| matches!(route, Route::Marks { altered: Some(_), .. })) {
        return Ruling::new(Finding::BadStep, "a grid is not the maze");
    }
    let in_order =
        routes.iter().zip(keys).take_while(|(route, key)| route.cells() == &key[..]).count();
    let right = || Ruling::new(Finding::Right, counted(keys.len() as u64, "route"));
    if in_order == routes.len() && in_order == keys.len() {
        return right();
    }

    let mut due: FxHashMap<&[Cell], usize> = FxHashMap::default();
    keys.iter().for_each(|key| *due.entry(key).or_default() += 1);
    let mut has_stranger = false;
    for (index, route) in routes.iter().enumerate() {
        match due.get_mut(route.cells()) {
            Some(0) => {
                let reason = format!("route {} was printed before", index + 1);
                return Ruling::new(Finding::RepeatedRoute, reason).showing(
                    "That route",
                    route.cells(),
                    None,
                );
            }
            Some(count) => *count -= 1,
            None => has_stranger = true,
        }
    }
    let missed = keys.iter().rposition(|key| due[&key[..]] > 0).filter(|_| !has_stranger);
    match (missed, wanted.get(in_order)) {
        (Some(missed), _) => {
            let (printed, all) = (routes.len(), counted(keys.len() as u64, "route"));
            let reason = format!(
                "it prints {printed} of {all}, and misses {}",
                named(terms, &wanted[missed])
            );
            Ruling::new(Finding::MissedRoute, reason).showing(
                "A missed route",
                &wanted[missed],
                None,
            )
        }
        _ if terms.require == Require::All && !has_stranger => right(),
        (_, Some(route)) => {
            let (number, order) = (in_order + 1, terms.search.order);
            let reason = format!("in the order {order}, route {number} is {}", named(terms, route));
            Ruling::new(Finding::OtherOrder, reason).showing("The route that is due", route, None)
        }
        (_, None) => {
            let reason =
                format!("it prints {} routes, where the search finds {}", routes.len(), keys.len());
            Ruling::new(Finding::RepeatedRoute, reason)
        }
    }
}

fn named(terms: &Terms, route: &[Cell]) -> String {
    let places: Vec<Place> =
        route.iter().take(MAX_NAMED_MOVES + 1).map(|&cell| cell.into()).collect();
    match route.len() {
        1 => "the start, which is the goal".to_owned(),
        cells => moves(&places, terms.moves()) + if cells > places.len() { "…" } else { "" },
    }
}
