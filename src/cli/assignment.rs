//! The options that choose an assignment.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;

use super::operand::{self, Opened};
use super::options::{MazeOptions, maze_algorithm, one_of};
use super::{console, input};
use crate::homework::{Assignment, DEFAULT_SEED, Require};
use crate::problem::maze::Maze;
use crate::trace::Algorithm;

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
    require: Option<Require>,
}

impl AssignmentOptions {
    pub(super) fn open(&self) -> Result<Assignment> {
        let Some(folder) = &self.fixtures else {
            return Ok(Assignment::standard(
                self.algorithm.unwrap_or_default(),
                self.require,
                DEFAULT_SEED,
            ));
        };
        let assignment = Assignment::open(folder, self.require)?;
        let own = assignment.terms.search.algorithm;
        ensure!(
            self.algorithm.is_none_or(|algorithm| algorithm == own),
            "the assignment in {} is for {own}; leave out -a",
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
    let reading =
        terms.read_maze(&file.name, &file.bytes, &options.hints(terms.search.algorithm))?;
    if !reading.note.is_empty() {
        console::note(&reading.note);
    }
    reading.warnings.iter().for_each(console::warning);
    Ok((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), reading.maze))
}
