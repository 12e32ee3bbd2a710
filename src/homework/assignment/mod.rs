//! What students are asked to do, and the cases that they are checked on.

mod cases;
mod expected;
mod file;
mod folder;
mod keys;
mod scatter;
mod stated;
mod statement;
mod task_file;

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};

use super::judge::Question;
use super::terms::{Require, Terms};
use crate::problem::maze::Maze;
use crate::sandbox::Recipe;
use crate::trace::Algorithm;
pub(super) use cases::{drawn, standard_mazes};
pub(super) use scatter::{fair, pool};
pub(super) use task_file::Task;

/// The name of the case whose maze the program makes.
pub(super) const OWN_MAZE: &str = "own-maze";
/// The seed of the built-in assignment.
pub(crate) const DEFAULT_SEED: u64 = 1;

#[derive(Debug)]
pub(crate) struct Assignment {
    pub(crate) title: String,
    pub(crate) terms: Terms,
    pub(super) cases: Vec<Case>,
    /// The folder and the maze files that it was read from.
    files: Vec<PathBuf>,
    /// How mazes in other dialects were read.
    pub(crate) notes: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Case {
    pub(super) name: String,
    pub(super) question: Question,
    pub(super) points: f64,
    pub(super) hidden: bool,
}

impl Assignment {
    pub(crate) fn standard(algorithm: Algorithm, require: Option<Require>, seed: u64) -> Self {
        let terms = Terms::usual(algorithm, require);
        let case = |(name, hidden, maze): (&str, bool, Maze)| Case {
            name: name.to_owned(),
            question: Question::new(&terms, maze),
            points: 1.0,
            hidden,
        };
        let cases = standard_mazes(&terms, seed).into_iter().map(case).collect();
        let title = terms.require.title().to_owned();
        Self { title, terms, cases, files: Vec::new(), notes: Vec::new() }
    }

    /// The same terms, with this maze as the only case.
    pub(crate) fn on_one_maze(&self, name: String, maze: Maze) -> Self {
        let case =
            Case { name, question: Question::new(&self.terms, maze), points: 1.0, hidden: false };
        let (title, terms) =
            (self.title.clone(), Terms { has_statement: false, ..self.terms.clone() });
        Self { title, terms, cases: vec![case], files: self.files(), notes: Vec::new() }
    }

    /// Refuses a maze of the user's own that breaks a promise of size or routes.
    pub(crate) fn admit(&self, name: &str, maze: &Maze) -> Result<()> {
        let question = Question::promised(&self.terms, maze.clone());
        question.map(drop).map_err(|error| anyhow!("{name} {error}; give another maze"))
    }

    pub(crate) fn recipe(&self) -> Recipe {
        self.terms.recipe.clone()
    }

    /// Until a program prints its own maze, any other stands in for it.
    pub(crate) fn on_own_maze(&self) -> Self {
        self.on_one_maze(OWN_MAZE.to_owned(), self.first_maze().clone())
    }

    pub(crate) fn first_maze(&self) -> &Maze {
        self.cases[0].question.maze()
    }

    pub(crate) fn max_score(&self) -> f64 {
        total(self.cases.iter().map(|case| case.points))
    }

    /// What a student's program must not read.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        self.files.clone()
    }

    /// How many cases there are, and how many of them are hidden.
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.cases.len(), self.cases.iter().filter(|case| case.hidden).count())
    }

    /// A case that no correct program could pass is the lecturer's to mend, not a student's zero.
    fn refuse_unfair_cases(&self) -> Result<()> {
        for Case { name, question, .. } in &self.cases {
            let bytes = question.answer_size(&self.terms);
            ensure!(
                bytes.is_some(),
                "the maze of case {name:?} has too many routes to search; add walls to it, or \
                 require any, shortest or length"
            );
            ensure!(
                bytes <= Some(self.terms.limits.output),
                "the answer to case {name:?} is longer than the output limit; raise output_kib, \
                 or add walls to its maze"
            );
        }
        Ok(())
    }
}

/// Rounded, so that 0.1 and 0.2 make 0.3.
pub(super) fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, points| sum + points) * 1e6).round() / 1e6
}
