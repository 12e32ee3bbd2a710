//! `mazetrace fixtures`

use std::path::PathBuf;

use anyhow::Result;

use super::options::{maze_algorithm, one_of};
use super::{Exit, console};
use crate::homework::{Assignment, DEFAULT_SEED, Require};
use crate::text::counted;
use crate::trace::Algorithm;

/// Make a homework assignment
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazetrace fixtures hw1 --seed 2718     Print every route
  mazetrace fixtures hw2 -a bfs          Print a shortest route
  mazetrace fixtures hw1 --refresh       After adding a maze to hw1/mazes")]
pub(super) struct Arguments {
    /// The folder to write
    dir: PathBuf,

    /// The search that students are to write
    #[arg(short, long, value_name = "NAME", default_value_t, value_parser = maze_algorithm())]
    algorithm: Algorithm,

    /// What a program must print [default: all; any for first-route; shortest for bfs]
    #[arg(long, value_name = "WHAT", value_parser = one_of::<Require>())]
    require: Option<Require>,

    /// Picks the hidden random mazes [default: those of the built-in assignment]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Write the statement and the expected output again, after a change to the assignment
    #[arg(long, conflicts_with_all = ["algorithm", "require", "seed"])]
    refresh: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit> {
    let Arguments { dir, algorithm, require, seed, refresh } = arguments;
    let assignment = if refresh {
        let assignment = Assignment::open(&dir, None)?;
        assignment.notes.iter().for_each(console::note);
        assignment.refresh()?;
        assignment
    } else {
        let assignment = Assignment::standard(algorithm, require, seed.unwrap_or(DEFAULT_SEED));
        assignment.create(&dir)?;
        assignment
    };
    let (cases, hidden) = assignment.size();
    console::note(format_args!(
        "wrote {}: {}, {hidden} hidden; give students {}",
        dir.display(),
        counted(cases as u64, "case"),
        dir.join("statement.md").display()
    ));
    if seed.is_none() && !refresh {
        console::note("anyone can make these hidden mazes; a --seed of your own keeps them secret");
    }
    Ok(Exit::Done)
}
