//! The options that choose an assignment.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::console;
use super::options::{maze_algorithm, one_of};
use crate::homework::{Assignment, DEFAULT_SEED, Require};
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
