//! The options that choose a puzzle in place of a maze.

use anyhow::{Error, Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum};
use strum::Display;

use super::console;
use super::operand::Operand;
use crate::problem::puzzle::Puzzle;
use crate::problem::puzzle::coloring::Coloring;
use crate::problem::puzzle::combinations::Combinations;
use crate::problem::puzzle::queens::Queens;
use crate::problem::puzzle::read::{self, Reading};
use crate::problem::puzzle::sudoku::Sudoku;

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Puzzles")]
pub(super) struct PuzzleOptions {
    /// Solve a puzzle in place of a maze; sudoku and coloring read the file, if one is given
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(conflicts_with_all = ["algorithm", "order", "wall", "start", "goal"])]
    puzzle: Option<Name>,

    /// The number of queens, or of items to choose from, up to 20 [default: 4]
    #[arg(long, value_name = "N", requires = "puzzle")]
    size: Option<usize>,

    /// The number of items in a combination [default: 2]
    #[arg(long, value_name = "K", requires = "puzzle")]
    choose: Option<usize>,

    /// The number of colours, up to 12 [default: 3]
    #[arg(long, alias = "colours", value_name = "K", requires = "puzzle")]
    colors: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Display, ValueEnum)]
#[strum(serialize_all = "lowercase")]
enum Name {
    Queens,
    Sudoku,
    #[value(alias = "colouring")]
    Coloring,
    Combinations,
}

impl PuzzleOptions {
    pub(super) fn is_given(&self) -> bool {
        self.puzzle.is_some()
    }

    /// Takes from `model` what the options leave open.
    pub(super) fn follow(&mut self, model: &Puzzle) {
        let (name, colors) = match model {
            Puzzle::Queens(_) => (Name::Queens, None),
            Puzzle::Sudoku(_) => (Name::Sudoku, None),
            Puzzle::Coloring(graph) => (Name::Coloring, Some(graph.colors())),
            Puzzle::Combinations(_) => (Name::Combinations, None),
        };
        if *self.puzzle.get_or_insert(name) == name {
            self.colors = self.colors.or(colors);
        }
    }

    /// The puzzle that was asked for, if one was.
    pub(super) fn puzzle(&self, file: Option<&Operand>) -> Result<Option<Puzzle>> {
        let Some(name) = self.puzzle else { return Ok(None) };
        self.refuse_strangers(name)?;
        let (size, colors) = (self.size.unwrap_or(4), self.colors.unwrap_or(3));
        Ok(Some(match (name, file) {
            (Name::Queens, None) => Puzzle::Queens(Queens::new(size)?),
            (Name::Sudoku, None) => Puzzle::Sudoku(Sudoku::example()),
            (Name::Sudoku, Some(file)) => announced(read::sudoku(&file.name, &file.bytes)?),
            (Name::Coloring, None) => Puzzle::Coloring(Coloring::example(colors)?),
            (Name::Coloring, Some(file)) => {
                announced(read::coloring(&file.name, &file.bytes, colors)?)
            }
            (Name::Combinations, None) => {
                Puzzle::Combinations(Combinations::new(size, self.choose.unwrap_or(size.min(2)))?)
            }
            (Name::Queens | Name::Combinations, Some(file)) => {
                bail!(
                    "{name} reads no file; leave out {}, and give its size with --size",
                    file.name
                )
            }
        }))
    }

    fn refuse_strangers(&self, name: Name) -> Result<()> {
        for (flag, value, owners) in [
            ("--size", self.size, &[Name::Queens, Name::Combinations][..]),
            ("--choose", self.choose, &[Name::Combinations]),
            ("--colors", self.colors, &[Name::Coloring]),
        ] {
            ensure!(
                value.is_none() || owners.contains(&name),
                "{name} takes no {flag}; leave it out"
            );
        }
        Ok(())
    }
}

/// `error` says why `file` is no maze. A Sudoku is the one puzzle that its file gives away.
pub(super) fn suggest_puzzle(error: Error, file: Option<&Operand>) -> Error {
    let has_high_digit =
        |file: &&Operand| file.bytes.iter().any(|byte| (b'4'..=b'9').contains(byte));
    match file.filter(has_high_digit).map(|file| read::sudoku(&file.name, &file.bytes)) {
        Some(Ok(_)) => anyhow!("{error:#}\nIf it is a Sudoku, add --puzzle sudoku."),
        _ => error,
    }
}

fn announced(Reading { puzzle, note, warnings }: Reading) -> Puzzle {
    console::note(note);
    warnings.iter().for_each(console::warning);
    puzzle
}
