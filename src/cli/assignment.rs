//! The options that choose an assignment.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;

use super::operand::{self, Opened};
use super::options::{MazeOptions, maze_algorithm, one_of};
use super::{console, input};
use crate::homework::{Assignment, Coords, DEFAULT_SEED, Require};
use crate::problem::maze::read::Hints;
use crate::problem::maze::{Maze, StatedMoves};
use crate::trace::{Algorithm, Search};

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Assignment")]
pub(super) struct AssignmentOptions {
    /// An assignment's folder, as `fixtures` makes it [default: the built-in assignment]
    #[arg(long, value_name = "DIR")]
    pub(super) fixtures: Option<PathBuf>,

    /// The built-in assignment for this search [default: all-routes]
    #[arg(short, long, value_name = "NAME", value_parser = maze_algorithm())]
    pub(super) algorithm: Option<Algorithm>,

    /// What a program must print [default: all; any for first-route; shortest for bfs]
    #[arg(long, value_name = "WHAT", value_parser = one_of::<Require>())]
    pub(super) require: Option<Require>,

    /// The built-in assignment's moves: 4, 8, or a list such as down,right [default: 4]
    #[arg(long, value_name = "MOVES")]
    pub(super) moves: Option<StatedMoves>,

    /// The number of the first row and column, in feedback and flags [default: the assignment's]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(i32).range(0..=1))]
    origin: Option<i32>,

    /// Which number of a place comes first, in answers, feedback and flags
    #[arg(long, ignore_case = true, value_parser = one_of::<Coords>())]
    coords: Option<Coords>,
}

impl AssignmentOptions {
    pub(super) fn open(&self) -> Result<Assignment> {
        let mut assignment = self.open_as_stated()?;
        if self.origin.is_some() || self.coords.is_some() {
            assignment.terms.write_places(self.origin, self.coords);
        }
        Ok(assignment)
    }

    fn open_as_stated(&self) -> Result<Assignment> {
        let Some(folder) = &self.fixtures else {
            let algorithm = self.algorithm.unwrap_or_default();
            let search = Search::stated(algorithm, self.moves.unwrap_or_default(), None)?;
            return Ok(Assignment::built_in(search, self.require, DEFAULT_SEED));
        };
        let assignment = Assignment::open(folder, self.require)?;
        let own = assignment.terms.search.algorithm;
        ensure!(
            self.algorithm.is_none_or(|algorithm| algorithm == own),
            "the assignment in {} is for {own}; leave out -a",
            folder.display()
        );
        let own = assignment.terms.search.order.moves();
        ensure!(
            self.moves.is_none_or(|stated| stated.moves == own),
            "the assignment in {} has the moves {own}; leave out --moves",
            folder.display()
        );
        assignment.notes.iter().for_each(console::note);
        Ok(assignment)
    }
}

/// `--maze`, or else the built-in example, with its name as a case.
pub(super) fn one_maze(
    assignment: &Assignment,
    path: Option<&Path>,
    options: &MazeOptions,
) -> Result<(String, Maze)> {
    let terms = &assignment.terms;
    let Some(path) = path else {
        return Ok((
            "example".to_owned(),
            input::read_maze(None, &options.hints(terms.search.algorithm))?.maze,
        ));
    };
    let Opened::Other(file) = operand::open(path)? else {
        bail!("{} is a trace, not a maze; check it with --answer", operand::name(path));
    };
    let hints = Hints { notation: terms.notation, ..options.hints(terms.search.algorithm) };
    let reading = terms.read_maze(&file.name, &file.bytes, &hints)?;
    if !reading.note.is_empty() {
        console::note(&reading.note);
    }
    reading.warnings.iter().for_each(console::warning);
    assignment.admit(&file.name, &reading.maze)?;
    Ok((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), reading.maze))
}
