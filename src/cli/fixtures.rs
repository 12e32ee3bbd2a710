//! `mazetrace fixtures`

use std::path::PathBuf;

use anyhow::Result;

use super::options::{maze_algorithm, one_of};
use super::{Exit, console};
use crate::homework::{Assignment, DEFAULT_SEED, Require};
use crate::problem::maze::StatedMoves;
use crate::text::counted;
use crate::trace::{Algorithm, Search};

/// Make a homework assignment
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazetrace fixtures hw1 --seed 2718       Print every route
  mazetrace fixtures hw2 -a bfs            Print a shortest route
  mazetrace fixtures hw3 --from task.toml  Your own task
  mazetrace fixtures hw1 --refresh         After adding a maze to hw1/mazes")]
pub(super) struct Arguments {
    /// The folder to write
    dir: PathBuf,

    /// The search that students are to write
    #[arg(short, long, value_name = "NAME", default_value_t, value_parser = maze_algorithm())]
    algorithm: Algorithm,

    /// What a program must print [default: all; any for first-route; shortest for bfs]
    #[arg(long, value_name = "WHAT", value_parser = one_of::<Require>())]
    require: Option<Require>,

    /// The moves that the mazes allow: 4, 8, or a list such as down,right [default: 4]
    #[arg(long, value_name = "MOVES")]
    moves: Option<StatedMoves>,

    /// Make the cases for the task that this file states
    #[arg(long, value_name = "FILE", conflicts_with_all = ["algorithm", "require", "moves"])]
    from: Option<PathBuf>,

    /// Picks the hidden random mazes [default: those of the built-in assignment]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Write the statement and the expected output again, after a change to the assignment
    #[arg(long, conflicts_with_all = ["algorithm", "require", "moves", "from", "seed"])]
    refresh: bool,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit> {
    let Arguments { dir, algorithm, require, moves, from, seed, refresh } = arguments;
    let assignment = if refresh {
        let assignment = Assignment::open(&dir, None)?;
        assignment.notes.iter().for_each(console::note);
        assignment.refresh()?;
        assignment
    } else if let Some(task) = from {
        let assignment = Assignment::create_from(&task, &dir, seed.unwrap_or(DEFAULT_SEED))?;
        assignment.notes.iter().for_each(console::note);
        assignment
    } else {
        let search = Search::stated(algorithm, moves.unwrap_or_default(), None)?;
        let assignment = Assignment::built_in(search, require, seed.unwrap_or(DEFAULT_SEED));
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
