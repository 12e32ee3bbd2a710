//! What students are told of the input.

use super::listed;
use crate::homework::terms::{Routes, Spot, Template, Terms};

pub(super) fn of(terms: &Terms, longest_side: usize) -> String {
    let (input, mut points) = (&terms.input, Vec::new());
    let has = |name| input.template.as_ref().map_or(name == "grid", |it| it.has(name));
    let layout = input.template.as_ref().map_or(String::new(), |template| {
        points.extend(placeholders(template, input.origin));
        format!("The input has this form:\n\n```text\n{}```\n\n", template.fill(str::to_uppercase))
    });
    if input.template.is_none() {
        let size = "The first line holds the number of rows and the number of columns.";
        points.extend(input.has_size.then(|| size.to_owned()));
        let ends = "One line holds the start's row and column, then the goal's, counted from";
        points.extend(input.has_ends.then(|| format!("{ends} {}.", input.origin)));
    }
    if has("grid") {
        let between = match input.separator.as_str() {
            "" => "nothing".to_owned(),
            " " => "a space".to_owned(),
            other => format!("`{}`", other.escape_default()),
        };
        let symbols = &input.symbols;
        let all = [
            (Some(&symbols.open), "open"),
            (Some(&symbols.wall), "wall"),
            (symbols.start.as_ref(), "the start"),
            (symbols.goal.as_ref(), "the goal"),
        ];
        let all =
            Vec::from_iter(all.into_iter().filter_map(|(symbol, what)| Some((symbol?, what))));
        let are_digits = all.iter().all(|(it, _)| it.len() == 1 && it.parse::<u8>().is_ok());
        let meaning = |&(symbol, what): &(&String, &str)| match symbol.as_str() {
            " " => format!("a space is {what}"),
            _ => format!("`{symbol}` is {what}"),
        };
        points.push(format!(
            "{} of the maze is a line of {} with {between} between them: {}.",
            if input.template.is_some() { "In `GRID`, each row" } else { "Each row" },
            if are_digits { "digits" } else { "symbols" },
            listed(&Vec::from_iter(all.iter().map(meaning)), "and")
        ));
    }
    points.extend(promises(terms, longest_side));
    format!("{layout}- {}", points.join("\n- "))
}

fn placeholders(template: &Template, origin: i32) -> impl Iterator<Item = String> {
    let meanings = [
        ("rows", "`ROWS` is the number of rows."),
        ("cols", "`COLS` is the number of columns."),
        ("size", "`SIZE` is the number of rows, and of columns too: the maze is square."),
        (
            "start_row",
            "`START_ROW` and `START_COL` are the start's row and column, counted from #.",
        ),
        ("goal_row", "`GOAL_ROW` and `GOAL_COL` are the goal's row and column, counted from #."),
        ("wall_count", "`WALL_COUNT` is the number of cells that are wall."),
        (
            "walls",
            "`WALLS` has a line for each wall, with its row and column, counted from #. All \
             other cells are open.",
        ),
    ];
    let used = meanings.into_iter().filter(|(name, _)| template.has(name));
    used.map(move |(_, meaning)| meaning.replace('#', &origin.to_string()))
}

fn promises(terms: &Terms, longest_side: usize) -> Vec<String> {
    let (promises, origin, mut points) = (&terms.promises, terms.input.origin, Vec::new());
    let inside = match (promises.has_frame, promises.has_exits()) {
        (true, false) => {
            let may_have_gaps =
                [promises.start, promises.goal].iter().any(|it| matches!(it, Spot::At(_)));
            let gaps =
                if may_have_gaps { ", but for the start or the goal if it lies there" } else { "" };
            points.push(format!("The maze has a frame of wall{gaps}."));
            " inside the frame"
        }
        (_, true) => " inside the border",
        _ => "",
    };
    let place = |spot, corner: &str| match spot {
        Spot::Corner => Some(format!("the {corner} cell{inside}")),
        Spot::At(cell) => Some(format!(
            "in row {} and column {}, counted from {origin}",
            cell.row + origin,
            cell.col + origin
        )),
        Spot::Anywhere | Spot::Border => None,
    };
    match (place(promises.start, "top-left"), place(promises.goal, "bottom-right")) {
        (Some(start), _) if [promises.start, promises.goal] == [Spot::Corner; 2] => {
            points = vec![
                points.iter().fold(String::new(), |all, it| all + it + " ")
                    + &format!("The start is {start}, and the goal the bottom-right one."),
            ];
        }
        (start, goal) => {
            points.extend(start.map(|start| format!("The start is {start}.")));
            points.extend(goal.map(|goal| format!("The goal is {goal}.")));
        }
    }
    let is_tiny =
        |side: &std::ops::RangeInclusive<usize>| *side.start() <= 1 + 2 * promises.margin();
    let may_meet = !promises.are_ends_apart
        && match [promises.start, promises.goal] {
            [Spot::Corner, Spot::Corner] => promises.size.iter().all(|it| it.0.iter().all(is_tiny)),
            [Spot::At(start), Spot::At(goal)] => start == goal,
            _ => true,
        };
    let goal = match (promises.is_goal_open || promises.routes.is_some(), may_meet) {
        _ if promises.has_exits() => "",
        (false, true) => " The goal may be a wall, or the start itself.",
        (false, false) => " The goal may be a wall.",
        (true, true) => " So is the goal, which may be the start itself.",
        (true, false) => " So is the goal, which is another cell.",
    };
    points.push(format!("The start is always open.{goal}"));
    points.push(match &promises.size {
        Some(sizes) => format!("The maze has {sizes}."),
        None => format!("No side is longer than {longest_side} cells."),
    });
    points.extend(promises.routes.map(|routes| match routes {
        Routes::Some => "There is always a route.".to_owned(),
        Routes::One => "There is always exactly one route.".to_owned(),
    }));
    points
}
