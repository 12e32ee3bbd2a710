//! A setup as the `problem` and `search` objects of a trace file.

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{Algorithm, Mistake, Search, Setup, Symbols};
use crate::problem::Problem;
use crate::problem::maze::{Cell, Maze, Order};
use crate::problem::puzzle::Puzzle;

const MAZE_EXAMPLE: &str =
    r#"{"kind":"maze","grid":["10","11"],"wall":"0","start":[0,0],"goal":[1,1]}"#;

#[derive(Serialize, Deserialize)]
struct MazeFields {
    kind: String,
    grid: Vec<String>,
    wall: String,
    start: Cell,
    goal: Cell,
}

#[derive(Serialize, Deserialize)]
struct SearchFields {
    algorithm: Algorithm,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<Order>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistake: Option<Mistake>,
}

impl MazeFields {
    fn new(maze: &Maze, symbols: Symbols) -> Self {
        let (open, wall) = (symbols.open.raw(), symbols.wall.raw());
        let symbol = |&is_wall: &bool| if is_wall { wall.as_str() } else { open.as_str() };
        let grid =
            maze.walls().chunks(maze.cols()).map(|row| row.iter().map(symbol).collect()).collect();
        Self { kind: "maze".to_owned(), grid, wall, start: maze.start(), goal: maze.goal() }
    }

    fn into_maze(self) -> Result<Maze> {
        let width = |row: &String| row.chars().count();
        let cols = self.grid.first().map_or(0, width);
        if let Some(row) = self.grid.iter().position(|row| width(row) != cols) {
            bail!(
                "row {row} of the grid has {} cells, and row 0 has {cols}",
                width(&self.grid[row])
            );
        }
        ensure!(!self.wall.is_empty(), "\"wall\" is empty; give the wall's symbol");
        ensure!(
            !self.has_separators(),
            "the grid's rows hold separators or line ends; give one character to a cell"
        );
        let symbols = self.grid.iter().flat_map(|row| row.chars());
        let walls = symbols.map(|symbol| self.wall.contains(symbol)).collect();
        Maze::new(cols, walls, self.start, self.goal)
    }

    /// A program that copies its input's lines, as `1 0 1`, would get open cells between its own.
    fn has_separators(&self) -> bool {
        let is_spaced = |row: &String| {
            row.contains([' ', ','])
                && row
                    .chars()
                    .enumerate()
                    .all(|(col, symbol)| " ,".contains(symbol) == (col % 2 == 1))
        };
        let has_open_cell =
            |row: &String| row.chars().step_by(2).any(|symbol| !self.wall.contains(symbol));
        self.grid.iter().any(|row| row.contains(char::is_control))
            || self.grid.iter().all(is_spaced) && self.grid.iter().any(has_open_cell)
    }
}

/// The `problem` and the `search`, each on one line.
pub(super) fn to_json(setup: &Setup) -> serde_json::Result<(String, String)> {
    let Search { algorithm, order, mistake } = setup.search;
    let problem = match &setup.problem {
        Problem::Maze(maze) => serde_json::to_string(&MazeFields::new(maze, setup.symbols)),
        Problem::Puzzle(puzzle) => serde_json::to_string(puzzle),
    };
    let order = setup.problem.maze().map(|_| order);
    Ok((problem?, serde_json::to_string(&SearchFields { algorithm, order, mistake })?))
}

pub(super) fn from_json(problem: Json, search: Json) -> Result<Setup> {
    let SearchFields { algorithm, order, mistake } =
        serde_json::from_value(search).context("\"search\" is wrong")?;
    let problem = read_problem(problem).context("\"problem\" is wrong")?;
    ensure!(
        problem.maze().is_none() == (algorithm == Algorithm::Backtrack),
        "the algorithm \"{algorithm}\" does not fit the problem; puzzles, and only they, take \"backtrack\""
    );
    let order = order.unwrap_or(Search::new(algorithm).order);
    Ok(Setup::new(problem, Search { algorithm, order, mistake }))
}

fn read_problem(problem: Json) -> Result<Problem> {
    Ok(match problem.get("kind").and_then(Json::as_str) {
        Some("maze") => {
            let fields: MazeFields = serde_json::from_value(problem)
                .map_err(|error| anyhow!("{error}; a maze is like {MAZE_EXAMPLE}"))?;
            Problem::Maze(fields.into_maze()?)
        }
        Some(_) => Problem::Puzzle(Puzzle::from_json(problem)?),
        None => bail!("it needs a \"kind\", such as \"maze\""),
    })
}
