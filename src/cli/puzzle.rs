//! The options that choose a puzzle in place of a maze.

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::input::Operand;
use crate::problem::puzzle::Puzzle;
use crate::problem::puzzle::queens::Queens;

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Puzzles")]
pub(super) struct PuzzleOptions {
    /// Solve a puzzle in place of a maze
    #[arg(long, value_name = "NAME")]
    #[arg(conflicts_with_all = ["algorithm", "order", "wall", "start", "goal"])]
    puzzle: Option<Name>,

    /// The number of queens
    #[arg(long, value_name = "N", requires = "puzzle")]
    size: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Name {
    Queens,
}

impl PuzzleOptions {
    pub(super) fn is_given(&self) -> bool {
        self.puzzle.is_some()
    }

    /// Takes from `model` what the options leave open.
    pub(super) fn follow(&mut self, model: &Puzzle) {
        let Puzzle::Queens(queens) = model;
        self.puzzle.get_or_insert(Name::Queens);
        self.size.get_or_insert(queens.size());
    }

    /// The puzzle that was asked for, if one was.
    pub(super) fn puzzle(&self, _file: Option<&Operand>) -> Result<Option<Puzzle>> {
        self.puzzle
            .map(|name| match name {
                Name::Queens => Queens::new(self.size.unwrap_or(4)).map(Puzzle::Queens),
            })
            .transpose()
    }
}
