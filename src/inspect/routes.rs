//! Prints the routes that a search finds.

use std::io::{self, Write};

use strum::{Display, EnumString, VariantNames};

use crate::problem::maze::{Direction, Maze};
use crate::problem::puzzle::Rules;
use crate::problem::{Place, Problem, Value};
use crate::replay::{Replay, Route};
use crate::search::{GO_ON, STOP, Source};
use crate::trace::{Action, Algorithm, Ended, Event, Setup, Summary, Symbols};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Format {
    Grid,
    Tutorial,
    Moves,
    Json,
}

/// Prints every route, or as many as fit in about `max_bytes`.
pub(crate) fn write(
    out: &mut impl Write,
    source: &Source,
    format: Format,
    max_bytes: u64,
) -> io::Result<Summary> {
    let setup = source.setup();
    // A bare search is several times faster than a replay, so only the part with routes is replayed.
    let summary = count_within(source, format, max_bytes);
    write_opening(out, setup, format, summary)?;
    let mut written = Ok(());
    if summary.tally.routes > 0 {
        let mut replay = Replay::new(setup, source.trace());
        source.play(|event| {
            let Some((number, _)) = replay.apply(event).route else { return GO_ON };
            written = write_route(out, &replay, format, number == 1);
            if written.is_ok() && number < summary.tally.routes { GO_ON } else { STOP }
        });
    }
    written?;
    write_closing(out, setup, format, summary)?;
    Ok(summary)
}

fn count_within(source: &Source, format: Format, max_bytes: u64) -> Summary {
    let setup = source.setup();
    let cells = setup.problem.extent().slots() as u64;
    let (per_route, per_place) = match (format, &setup.problem) {
        (Format::Grid, Problem::Puzzle(puzzle)) => (solution_bytes(puzzle.rules()), 0),
        (Format::Grid | Format::Tutorial, _) => (2 * cells + 40, 0),
        (Format::Moves, _) => (1, 1),
        (Format::Json, Problem::Maze(_)) => (2, 7),
        (Format::Json, Problem::Puzzle(_)) => (2, 25),
    };
    if !setup.search.algorithm.finds_every_route() {
        return source.summary();
    }
    let (mut depth, mut bytes) = (0, 0_u64);
    source.play_inlined(
        #[inline(always)]
        |event: Event| {
            match event.action {
                Action::Enter => depth += 1,
                Action::Leave => depth -= 1,
                Action::Found(_) => {
                    bytes += per_route + per_place * depth;
                    if bytes > max_bytes {
                        return STOP;
                    }
                }
                _ => {}
            }
            GO_ON
        },
    )
}

/// Every solution prints to about the size of any filled board.
fn solution_bytes(rules: &dyn Rules) -> u64 {
    let filled = rules.blanks().into_iter().filter_map(|blank| rules.candidates(blank).pop());
    rules.show(&filled.collect::<Vec<_>>()).len() as u64 + 2
}

fn write_opening(
    out: &mut impl Write,
    setup: &Setup,
    format: Format,
    summary: Summary,
) -> io::Result<()> {
    match (format, setup.problem.maze()) {
        (Format::Json, _) => {
            let (count, complete) = (summary.tally.routes, summary.ended != Ended::MaxSteps);
            write!(out, "{{\"count\":{count},\"complete\":{complete},\"routes\":[")
        }
        (Format::Tutorial, Some(_)) if setup.search.algorithm == Algorithm::FirstRoute => {
            write!(out, "Generated Maze:\n{}Solving...\n", tutorial_grid(&Replay::new(setup, None)))
        }
        _ => Ok(()),
    }
}

fn write_route(
    out: &mut impl Write,
    replay: &Replay,
    format: Format,
    is_first: bool,
) -> io::Result<()> {
    let setup = replay.setup();
    let Route { places, choices } = replay.route();
    let gap = if is_first { "" } else { "\n" };
    match (format, &setup.problem) {
        (Format::Json, problem) => {
            out.write_all(if is_first { b"" } else { b"," })?;
            Ok(match problem {
                Problem::Maze(_) => serde_json::to_writer(out, &places),
                Problem::Puzzle(_) => serde_json::to_writer(out, &choices),
            }?)
        }
        (_, Problem::Puzzle(puzzle)) => {
            let shown = puzzle.rules().show(&choices);
            writeln!(out, "{}{shown}", if shown.contains('\n') { gap } else { "" })
        }
        (Format::Moves, _) => writeln!(out, "{}", moves(&places)),
        (Format::Grid, Problem::Maze(maze)) => {
            write!(out, "{gap}{}", marked_grid(maze, setup.search.algorithm.symbols(), &places, ""))
        }
        (Format::Tutorial, Problem::Maze(maze)) => match setup.search.algorithm {
            Algorithm::FirstRoute => out.write_all(tutorial_grid(replay).as_bytes()),
            // Their marks are not their route, and no tutorial program says otherwise.
            algorithm if algorithm.keeps_distances() => {
                write!(
                    out,
                    "{ROUTE_HEADING}{}",
                    marked_grid(maze, algorithm.symbols(), &places, " ")
                )
            }
            _ => write!(out, "{ROUTE_HEADING}{}", tutorial_grid(replay)),
        },
    }
}

fn write_closing(
    out: &mut impl Write,
    setup: &Setup,
    format: Format,
    summary: Summary,
) -> io::Result<()> {
    let no_route = summary.tally.routes == 0 && summary.ended == Ended::Finished;
    let closing = match (format, setup.problem.maze()) {
        (Format::Json, _) => "]}\n",
        (Format::Tutorial, Some(maze)) if no_route => match setup.search.algorithm {
            Algorithm::FirstRoute if is_walled_in(maze) => "No way out!\n",
            Algorithm::FirstRoute => "No solution found.\n",
            _ => "未找到可行线路",
        },
        _ => "",
    };
    out.write_all(closing.as_bytes())
}

const ROUTE_HEADING: &str = "成功走出迷宫,路线图为：\n";

fn is_walled_in(maze: &Maze) -> bool {
    Direction::ALL.iter().all(|&direction| !maze.is_open(maze.start().step(direction)))
}

/// The program's grid as its tutorial prints it.
fn tutorial_grid(replay: &Replay) -> String {
    let setup = replay.setup();
    let Some(maze) = setup.problem.maze() else { return String::new() };
    let algorithm = setup.search.algorithm;
    if algorithm != Algorithm::FirstRoute {
        let marked: Vec<Place> = replay.marks().iter().map(|mark| mark.at).collect();
        return marked_grid(maze, algorithm.symbols(), &marked, " ");
    }
    let mut text = String::new();
    for cell in maze.cells() {
        text += match (replay.square(cell.into()).marked, maze.is_open(cell)) {
            (true, _) => " ● ",
            (false, true) => "   ",
            (false, false) => " █ ",
        };
        if cell.col as usize == maze.cols() - 1 {
            text.push('\n');
        }
    }
    text + "\n"
}

/// Rows of symbols with spaces between them, and `row_end` after the last.
pub(crate) fn marked_grid(
    maze: &Maze,
    symbols: Symbols,
    marked: &[Place],
    row_end: &str,
) -> String {
    let letter = |value: Value| value.raw().chars().next().unwrap_or('?');
    let (open, wall, mark) = (letter(symbols.open), letter(symbols.wall), letter(symbols.mark));
    let mut cells: Vec<char> =
        maze.walls().iter().map(|&is_wall| if is_wall { wall } else { open }).collect();
    for index in marked.iter().filter_map(|place| maze.index(place.cell()?)) {
        cells[index] = mark;
    }
    let mut text = String::with_capacity(2 * cells.len() + maze.rows());
    for row in cells.chunks(maze.cols()) {
        text.extend(row.iter().flat_map(|&symbol| [symbol, ' ']));
        text.pop();
        text += row_end;
        text.push('\n');
    }
    text
}

/// `DRRU…`, a letter for each move.
pub(crate) fn moves(route: &[Place]) -> String {
    let letter = |pair: &[Place]| Some(pair[0].cell()?.direction_to(pair[1].cell()?)?.letter());
    route.windows(2).map(|pair| letter(pair).unwrap_or('?')).collect()
}
