//! Stage 2: one pure function from a log of facts to a maze and the steps of its search.
//!
//! | In this order | Finds |
//! |---|---|
//! | `places` | Which numbers in a fact are a cell |
//! | `span` | Which facts are the search, and whether it recurses or loops |
//! | `marks`, `goal` | Where the marks are, and how the program knows its goal |
//! | `follow` | The steps |
//! | `maze` | The maze, whose walls are what the search would not enter |
//! | `finish` | What each try met, and what may be wrong with the result |

mod finish;
mod follow;
mod goal;
mod marks;
mod maze;
mod names;
mod places;
mod span;
mod survey;
#[cfg(test)]
mod tests;

use super::log::{Log, What};
use super::step::Act;
use super::walk::{Marking, Walk};
use crate::problem::maze::{Direction, Maze, Order};
use marks::Marks;
use maze::{Evidence, Layout};
use places::Places;
use span::Span;
use survey::Survey;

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

/// The error says what was seen instead of a search.
pub(super) fn interpret(log: Log, hints: Hints) -> Result<Walk, String> {
    let walk = unfinished_walk(&log, hints)?;
    // The log can be as large as the steps, and is no longer needed.
    drop(log);
    finish::finish(walk, hints)
}

/// Its tries have no verdicts yet.
fn unfinished_walk(log: &Log, hints: Hints) -> Result<Walk, String> {
    let places = Places::new(log, hints.maze.map(|maze| maze.cols() as i32));
    let no_search =
        || format!("nothing in it goes from cell to neighbouring cell; {}", names::seen(log));
    let moving = Span::find(&places);
    let span = moving.or_else(|| Span::of_blocked_loop(&places)).ok_or_else(no_search)?;
    let marks = Marks::find(&places, span, hints.marks);
    if let (Marks::None, Some(name)) = (&marks, hints.marks) {
        return Err(format!("the search writes to nothing named `{name}`; {}", names::seen(log)));
    } else if marks.stored().is_none() && span.function.is_none() && !span.takes_cells(&places) {
        return Err(no_search());
    }
    let walk = follow_and_lay_out(&Survey::new(places, span, marks, hints), hints)?;
    let start = walk.maze.start();
    match (walk.is_given, moving) {
        (false, None) => Err(no_search()),
        (false, _) if walk.steps.iter().all(|step| step.at == start) => {
            Err(format!("its search ends where it begins, at {start}, as if that were a wall"))
        }
        _ => Ok(walk),
    }
}

fn follow_and_lay_out(survey: &Survey, hints: Hints) -> Result<Walk, String> {
    let Survey { places, span, marks, .. } = survey;
    let (writer, start) = follow::follow(survey);
    let is_log_full = || places.log.facts().last().is_some_and(|it| matches!(it.what, What::Full));
    let is_cut = writer.events() > hints.max_steps || span.end == usize::MAX && is_log_full();
    let mut steps = writer.steps;
    let may_start_earlier = follow::may_start_earlier(survey, start, &steps);

    let layout = Layout::find(survey, &steps, start, hints)?;
    let (goal, evidence) = layout.goal(survey, &steps, is_cut);
    let maze = layout.maze(goal)?;
    steps.iter_mut().for_each(|step| layout.frame.show(step));
    steps.retain(|step| step.act != Act::Stray { crashes: false } || !maze.contains(step.at));
    let goal_test = survey.goal_test.filter(|test| test.cell().is_some());
    if goal_test.is_none() && evidence != Evidence::None {
        finish::add_arrivals(&mut steps, &maze);
    }

    let goal = maze.goal();
    let no_goal = format!("The run does not name one goal, so {goal} is drawn as the goal.");
    let doubts = [
        (evidence != Evidence::Named, no_goal.as_str()),
        (
            may_start_earlier && layout.given.is_none(),
            "It may start one cell earlier than is drawn.",
        ),
        (span.repeats, "It searches more than once, and only the first search is shown."),
        (
            writer.unexplained > 2 + steps.len() / 50,
            "It keeps its own stack or queue in an order that is not understood, so where it \
             stands may be wrong.",
        ),
    ];
    let doubts = doubts.into_iter().chain(layout.doubts()).filter(|&(holds, _)| holds);
    let function = span.function.map(|site| &places.log.sites[site]);
    Ok(Walk {
        is_given: layout.given.is_some(),
        symbols: layout.symbols(&maze, marks),
        maze,
        steps,
        tried: Vec::new(),
        order: Order::of(Direction::FOUR),
        function: function.map(|site| (site.name.clone(), site.line)),
        marking: match marks {
            Marks::Stored(usage) if usage.storage == layout.board.storage => Marking::InGrid,
            Marks::Stored(usage) => Marking::In(usage.name.clone()),
            Marks::ByValue(name) => Marking::ByValue(name.clone()),
            Marks::None => Marking::None,
        },
        grid: layout.name,
        goal_test: goal_test.map(|test| test.line),
        calls: writer.calls,
        is_cut,
        doubts: doubts.map(|(_, doubt)| doubt.to_owned()).collect(),
    })
}
