//! What students are told.

mod input;

use strum::VariantArray;

use super::{Assignment, expected};
use crate::homework::terms::{AnswerFormat, Coords, Require, Terms};
use crate::problem::maze::{Cell, Moves};
use crate::sandbox::Language;

/// A longer answer is no use as an example.
const MAX_EXAMPLE_LINES: usize = 40;

pub(super) fn of(assignment: &Assignment) -> String {
    let Assignment { title, terms, cases, .. } = assignment;
    let sides =
        cases.iter().map(|case| case.question.maze()).flat_map(|maze| [maze.rows(), maze.cols()]);
    let mut text = format!(
        "# {title}\n\n{}\n\n{}\n\n## Input\n\n{}\n\n## Output\n\n{}\n",
        opening(terms),
        rules(terms),
        input::of(terms, sides.max().unwrap_or(0)),
        output(terms)
    );
    let example = |solvable: bool| {
        let visible = cases.iter().filter(|case| !case.hidden).map(|case| &case.question);
        visible
            .filter(|question| question.shortest().is_some() == solvable)
            .map(|question| (terms.input_for(question.maze()), expected::output(terms, question)))
            .find(|(input, output)| {
                (input.lines().chain(output.lines())).count() <= MAX_EXAMPLE_LINES
            })
    };
    for (heading, solvable) in [("Example", true), ("Example with no route", false)] {
        if let Some((input, output)) = example(solvable) {
            text += &format!(
                "\n## {heading}\n\nInput:\n\n```text\n{input}```\n\nOutput:\n\n```text\n\
                 {output}```\n"
            );
        }
    }
    let ((count, hidden), limits) = (assignment.size(), terms.limits);
    text + &format!(
        "\n## Marking\n\n{}\n\n| Mazes | Of them hidden | Points | Time for each | Memory |\n\
         |---|---|---|---|---|\n| {count} | {hidden} | {} | {} s | {} MiB |\n",
        handing_in(terms),
        assignment.max_score(),
        limits.time.as_secs_f64(),
        limits.memory >> 20
    )
}

/// `a, b and c`
fn listed(items: &[String], last_word: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {last_word} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

fn opening(terms: &Terms) -> String {
    let source = terms.input.file.as_ref().map_or("standard input".to_owned(), |name| {
        format!("the file `{name}` in its folder, or from standard input,")
    });
    let program = format!("reads a maze from {source} and prints {}.", task(terms));
    match terms.recipe.drivers.is_empty() {
        true => format!("Write a program that {program}"),
        false => format!(
            "Write the function that the main program under Marking calls. Together they make a \
             program that {program}"
        ),
    }
}

fn rules(terms: &Terms) -> String {
    let mut moves = terms.search.order.to_vec();
    moves.sort_by_key(|way| (way.is_diagonal(), way.offset().0 == 0, way.offset()));
    let names = Vec::from_iter(moves.iter().map(|way| way.name().to_owned()));
    let (goal, exits) = match terms.promises.has_exits() {
        true => (
            "an exit",
            " An exit is any open cell on the border other than the start, and a route ends at \
             the first one that it comes to.",
        ),
        false => ("the goal", ""),
    };
    let corners = if terms.moves().has_diagonals() {
        " A diagonal move may pass between two walls."
    } else {
        ""
    };
    format!(
        "A route leads from the start to {goal} by moves {}. It stays on open cells, and uses \
         none twice.{corners}{exits}",
        listed(&names, "and")
    )
}

fn handing_in(terms: &Terms) -> String {
    let drivers = &terms.recipe.drivers;
    let languages: Vec<Language> = match drivers.is_empty() {
        true => Language::VARIANTS.to_vec(),
        false => drivers.iter().filter_map(|driver| Language::of(&driver.name)).collect(),
    };
    let files = Vec::from_iter(languages.iter().map(|it| format!("`.{}`", it.extension())));
    let mut text = format!("Hand in a {} file. It is run once on each maze.", listed(&files, "or"));
    for (language, flags) in terms.recipe.flags.iter().filter(|(_, flags)| !flags.is_empty()) {
        text += &format!(" {} gets the flags `{}`.", language.title(), flags.join(" "));
    }
    for (driver, language) in drivers.iter().zip(languages) {
        let name = match language {
            Language::Java => "under its class's name".to_owned(),
            _ => format!("as `solution.{}`", language.extension()),
        };
        let (title, code) = (language.title(), driver.text.replace("\r\n", "\n"));
        text += &format!(
            "\n\nIn {title}, your file is laid {name} beside this main program:\n\n\
             ````{language}\n{}\n````",
            code.trim_end()
        );
    }
    text
}

fn task(terms: &Terms) -> String {
    let order = terms.search.order.to_string().replace(',', ", ");
    let algorithm = terms.search.algorithm;
    match terms.require {
        Require::Any => "a route through it".to_owned(),
        Require::All => "every route through it, each once, in any order".to_owned(),
        Require::Shortest => "a shortest route through it".to_owned(),
        Require::Count => "the number of routes through it".to_owned(),
        Require::Length if terms.counts_cells => {
            "the number of cells on a shortest route through it".to_owned()
        }
        Require::Length => "the number of moves in a shortest route through it".to_owned(),
        Require::Exists => "whether there is a route through it".to_owned(),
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
            let is_sorted = terms.formats == [AnswerFormat::Moves]
                && algorithm.style().finds_every_route()
                && terms.search.order.is_sorted_by_key(|way| way.letters());
            let sorted = if is_sorted { ". That is alphabetical order" } else { "" };
            format!("{what} when it tries the directions in the order {order}{sorted}")
        }
    }
}

fn output(terms: &Terms) -> String {
    let no_route = match expected::denial(terms) {
        _ if terms.promises.routes.is_some() => String::new(),
        Some(line) if terms.silence => format!("If there is no route, print `{line}` or nothing. "),
        Some(line) => format!("If there is no route, print `{line}`. "),
        None => "If there is no route, print nothing. ".to_owned(),
    };
    let describe = |format: &AnswerFormat| match format {
        AnswerFormat::Grid => format!(
            "- The maze, with `{}` on each cell of the route, start and goal included.\n",
            terms.mark()
        ),
        AnswerFormat::Matrix => {
            "- A grid of the maze's size, with `1` on the route and `0` elsewhere.\n".to_owned()
        }
        AnswerFormat::Moves if terms.moves() == Moves::FOUR => {
            "- A line of moves, such as `DRRUL`.\n".to_owned()
        }
        AnswerFormat::Moves => {
            let letters =
                terms.moves().iter().map(|way| format!("`{}` for {}", way.letters(), way.name()));
            let gaps =
                if terms.moves().has_diagonals() { " Put a space between moves." } else { "" };
            format!("- A line of moves, with {}.{gaps}\n", listed(&Vec::from_iter(letters), "and"))
        }
        AnswerFormat::Coordinates => format!(
            "- A line of cells from start to goal as {}, such as `{}`. Count from 0 or from 1.\n",
            if terms.coords == Some(Coords::Xy) { "(column,row)" } else { "(row,column)" },
            expected::cells(terms, &[Cell::new(0, 0), Cell::new(1, 0), Cell::new(1, 1)])
        ),
    };
    let text = match terms.require {
        Require::Count if terms.promises.routes.is_some() => "Print one number.".to_owned(),
        Require::Count => "Print one number. If there is no route, it is `0`.".to_owned(),
        Require::Length if terms.counts_cells => {
            format!("Print one number. Count the start and the goal too. {no_route}")
        }
        Require::Length => format!("Print one number. Count moves, not cells. {no_route}"),
        Require::Exists => {
            format!("If there is a route, print `{}`. {no_route}", terms.yes.lines()[0])
        }
        _ => format!(
            "Print a route {}:\n\n{}\n{no_route}Prompts and headings do no harm. Send debugging \
             output to standard error.",
            if terms.states_format() {
                "in this way"
            } else {
                "in one of these ways, and keep to it"
            },
            terms.formats.iter().map(describe).collect::<String>()
        ),
    };
    text.trim_end().to_owned()
}
