//! The options that choose an assignment.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;

use super::conventions::Whose;
use super::operand::{self, Opened};
use super::options::{MazeOptions, maze_algorithm, one_of};
use super::{console, input};
use crate::homework::{Assignment, Coords, DEFAULT_SEED, Require};
use crate::problem::maze::StatedMoves;
use crate::problem::maze::read::{Hints, Reading};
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

    /// The symbols in which feedback and pictures show the maze
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    symbols: Whose,
}

impl AssignmentOptions {
    /// With all its cases, or with `--maze` or `--own-maze` for its only one.
    pub(super) fn open(
        &self,
        maze: Option<&Path>,
        own_maze: bool,
        options: &MazeOptions,
    ) -> Result<Assignment> {
        match (maze, own_maze) {
            (_, true) => Ok(self.open_terms()?.on_own_maze()),
            (Some(_), _) => self.open_on_maze(maze, options),
            (None, _) => self.open_or_make(Assignment::built_in),
        }
    }

    /// For a maze that the caller has.
    pub(super) fn open_terms(&self) -> Result<Assignment> {
        self.open_or_make(Assignment::built_in_terms)
    }

    /// With `--maze`, or else the built-in example, for its only case.
    pub(super) fn open_on_maze(
        &self,
        path: Option<&Path>,
        options: &MazeOptions,
    ) -> Result<Assignment> {
        let mut assignment = self.open_terms()?;
        let reading = read_maze(&assignment, path, options)?;
        assignment.terms.alphabet = assignment.terms.alphabet.and(Some(reading.alphabet));
        let name = path.and_then(Path::file_stem).map_or("example".into(), OsStr::to_string_lossy);
        Ok(assignment.on_one_maze(name.into_owned(), reading.maze))
    }

    fn open_or_make(
        &self,
        make: fn(Search, Option<Require>, u64) -> Assignment,
    ) -> Result<Assignment> {
        let mut assignment = match &self.fixtures {
            Some(folder) => self.open_folder(folder)?,
            None => {
                let algorithm = self.algorithm.unwrap_or_default();
                let search = Search::stated(algorithm, self.moves.unwrap_or_default(), None)?;
                make(search, self.require, DEFAULT_SEED)
            }
        };
        let terms = &mut assignment.terms;
        terms.write_places(self.origin, self.coords);
        terms.alphabet = (self.symbols == Whose::File).then(|| terms.input.symbols.alphabet());
        Ok(assignment)
    }

    fn open_folder(&self, folder: &Path) -> Result<Assignment> {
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

/// `--maze`, or else the built-in example.
pub(super) fn read_maze(
    assignment: &Assignment,
    path: Option<&Path>,
    options: &MazeOptions,
) -> Result<Reading> {
    let terms = &assignment.terms;
    let hints = Hints { notation: terms.notation, ..options.hints(terms.search.algorithm) };
    let Some(path) = path else { return input::read_maze(None, &hints) };
    let Opened::Other(file) = operand::open(path)? else {
        bail!("{} is a trace, not a maze; check it with --answer", operand::name(path));
    };
    let reading = terms.read_maze(&file.name, &file.bytes, &hints)?;
    if !reading.note.is_empty() {
        console::note(&reading.note);
    }
    reading.warnings.iter().for_each(console::warning);
    assignment.admit(&file.name, &reading.maze)?;
    Ok(reading)
}

impl MazeOptions {
    pub(super) fn ensure_maze(&self, maze: Option<&Path>) -> Result<()> {
        let advice = "--wall, --start and --goal say how to read --maze FILE; give that too";
        ensure!(maze.is_some() || *self == Self::default(), advice);
        Ok(())
    }
}
