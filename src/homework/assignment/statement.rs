//! What students are told, and the output of a correct program.

use super::{AnswerFormat, Assignment, Endpoints, Require, Terms};
use crate::homework::judge::Question;
use crate::inspect::routes::{marked_grid, moves};
use crate::problem::maze::{Cell, Maze};
use crate::problem::{Place, Value};
use crate::trace::Symbols;

/// A longer answer is no use as an example.
const MAX_EXAMPLE_LINES: usize = 40;

pub(super) fn expected_output(terms: &Terms, question: &Question) -> String {
    let routes = question.model_answer(terms).unwrap_or_default();
    let format = terms.formats[0];
    match (terms.require, routes.first()) {
        (Require::Count, _) => format!("{}\n", question.count().unwrap_or_default()),
        (_, None) => format!("{}\n", terms.no_route.lines()[0]),
        (Require::Length, Some(route)) => format!("{}\n", route.len() - 1),
        _ => {
            let is_grid = matches!(format, AnswerFormat::Grid | AnswerFormat::Matrix);
            let shown = routes.iter().map(|route| printed(terms, question.maze(), route, format));
            shown.collect::<Vec<_>>().join(if is_grid { "\n" } else { "" })
        }
    }
}

fn printed(terms: &Terms, maze: &Maze, route: &[Cell], format: AnswerFormat) -> String {
    let places: Vec<Place> = route.iter().copied().map(Place::from).collect();
    let (zero, one) = (Value::Number(0), Value::Number(1));
    match format {
        AnswerFormat::Grid => marked_grid(maze, terms.search.algorithm.symbols(), &places, ""),
        AnswerFormat::Matrix => marked_grid(maze, Symbols::new(zero, zero, one), &places, ""),
        AnswerFormat::Moves => moves(&places, maze.moves()) + "\n",
        AnswerFormat::Coordinates => {
            route.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ") + "\n"
        }
    }
}

pub(super) fn of(assignment: &Assignment) -> String {
    let Assignment { title, terms, cases, .. } = assignment;
    let sides =
        cases.iter().map(|case| case.question.maze()).flat_map(|maze| [maze.rows(), maze.cols()]);
    let mut text = format!(
        "# {title}\n\nWrite a program that reads a maze from standard input and prints {}.\n\n\
         A route leads from the start to the goal by moves up, down, left and right. It stays on \
         open cells, and uses none twice.\n\n## Input\n\n{}\n\n## Output\n\n{}\n",
        task(terms),
        input(terms, sides.max().unwrap_or(0)),
        output(terms)
    );
    let example = |solvable: bool| {
        let visible = cases.iter().filter(|case| !case.hidden).map(|case| &case.question);
        visible
            .filter(|question| question.shortest().is_some() == solvable)
            .map(|question| (terms.input_for(question.maze()), expected_output(terms, question)))
            .find(|(input, output)| {
                (input.lines().chain(output.lines())).count() <= MAX_EXAMPLE_LINES
            })
    };
    for (heading, solvable) in [("Example", true), ("Example with no route", false)] {
        if let Some((input, output)) = example(solvable) {
            text += &format!(
                "\n## {heading}\n\nInput:\n\n```text\n{input}```\n\nOutput:\n\n```text\n{output}```\n"
            );
        }
    }
    let ((count, hidden), limits) = (assignment.size(), terms.limits);
    text + &format!(
        "\n## Marking\n\nHand in a `.c`, `.cpp`, `.java`, `.py` or `.rs` file. It is run once on \
         each maze.\n\n| Mazes | Of them hidden | Points | Time for each | Memory |\n\
         |---|---|---|---|---|\n| {count} | {hidden} | {} | {} s | {} MiB |\n",
        assignment.max_score(),
        limits.time.as_secs_f64(),
        limits.memory >> 20
    )
}

fn task(terms: &Terms) -> String {
    let order = terms.search.order.to_string().replace(',', ", ");
    let algorithm = terms.search.algorithm;
    match terms.require {
        Require::Any => "a route through it".to_owned(),
        Require::All => "every route through it, each once, in any order".to_owned(),
        Require::Shortest => "a shortest route through it".to_owned(),
        Require::Count => "the number of routes through it".to_owned(),
        Require::Length => "the number of moves in a shortest route through it".to_owned(),
        Require::Exact => {
            let what = match algorithm {
                _ if algorithm.style().finds_every_route() => {
                    "every route, in the order that backtracking finds them"
                }
                _ if algorithm.style().keeps_distances => {
                    "the shortest route that breadth-first search finds"
                }
                _ => "the first route that backtracking finds",
            };
            format!("{what} when it tries the directions in the order {order}")
        }
    }
}

fn input(terms: &Terms, longest_side: usize) -> String {
    let [open, wall] = terms.digits();
    let mut points = Vec::new();
    if terms.input.size {
        points
            .push("The first line holds the number of rows and the number of columns.".to_owned());
    }
    if terms.input.endpoints == Endpoints::Given {
        points.push(
            "One line holds the start's row and column, then the goal's, counted from 0."
                .to_owned(),
        );
    }
    let between = match terms.input.separator.as_str() {
        "" => "nothing".to_owned(),
        " " => "a space".to_owned(),
        other => format!("`{}`", other.escape_default()),
    };
    points.push(format!(
        "Each row of the maze is a line of digits with {between} between them: `{open}` is open \
         and `{wall}` is wall."
    ));
    points.extend(
        match terms.input.endpoints {
            Endpoints::Corners => {
                Some("The start is the top-left cell, and the goal the bottom-right one.")
            }
            Endpoints::InsideFrame => Some(
                "The maze has a frame of wall. The start is the top-left cell inside the frame, \
                 and the goal the bottom-right one.",
            ),
            Endpoints::Given => None,
        }
        .map(str::to_owned),
    );
    points
        .push("The start is always open. The goal may be a wall, or the start itself.".to_owned());
    points.push(format!("No side is longer than {longest_side} cells."));
    format!("- {}", points.join("\n- "))
}

fn output(terms: &Terms) -> String {
    let no_route = format!("If there is no route, print `{}`.", terms.no_route.lines()[0]);
    let mark = terms.search.algorithm.symbols().mark;
    let describe = |format: &AnswerFormat| match format {
        AnswerFormat::Grid => {
            format!(
                "- The maze, with `{mark}` on each cell of the route, start and goal included.\n"
            )
        }
        AnswerFormat::Matrix => {
            "- A grid of the maze's size, with `1` on the route and `0` elsewhere.\n".to_owned()
        }
        AnswerFormat::Moves => "- A line of moves, such as `DRRUL`.\n".to_owned(),
        AnswerFormat::Coordinates => {
            "- A line of cells from start to goal as (row,column), such as `(0,0) (1,0) (1,1)`. \
             Count from 0 or from 1.\n"
                .to_owned()
        }
    };
    match terms.require {
        Require::Count => "Print one number. If there is no route, it is `0`.".to_owned(),
        Require::Length => format!("Print one number. Count moves, not cells. {no_route}"),
        _ => format!(
            "Print a route {}:\n\n{}\n{no_route} Prompts and headings do no harm. Send debugging \
             output to standard error.",
            if terms.formats.len() > 1 {
                "in one of these ways, and keep to it"
            } else {
                "in this way"
            },
            terms.formats.iter().map(describe).collect::<String>()
        ),
    }
}
