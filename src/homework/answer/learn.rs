//! Settles which notation a submission uses.

use std::cmp::Reverse;

use super::{Alphabet, Answer, Boilerplate, Coordinates, Grid, Notation, Reader, Route};
use crate::homework::assignment::{AnswerFormat, Terms};
use crate::homework::judge::{Question, rule};

/// A maze, and what the program printed for it.
type Sample<'s> = (&'s Question, &'s str);

impl<'t> Reader<'t> {
    pub(in crate::homework) fn learn(terms: &'t Terms, samples: &[Sample]) -> Self {
        Self::with(terms, samples, Boilerplate::of(samples))
    }

    /// Learns the notation anew, and keeps what is known of the prompts.
    pub(in crate::homework) fn relearn(&self, samples: &[Sample]) -> Self {
        Self::with(self.terms, samples, self.boilerplate.clone())
    }

    fn with(terms: &'t Terms, samples: &[Sample], boilerplate: Boilerplate) -> Self {
        let mut reader = Self { terms, notation: None, second: None, boilerplate };
        if terms.require.is_number() {
            return reader;
        }
        let telling = most_telling(samples);
        // The usual notations come first, and the search for rare marks is left for when they fail.
        let usual = Grid::usual().map(Notation::Grid);
        let others = (Alphabet::ALL.map(Notation::Moves).into_iter())
            .chain(Coordinates::ALL.map(Notation::Coordinates));
        let rare = std::iter::once_with(|| Grid::rare(&telling)).flatten().map(Notation::Grid);
        let notations = (usual.into_iter().chain(others).chain(rare))
            .filter(|notation| terms.formats.contains(&notation.format()))
            .map(|notation| match notation {
                Notation::Grid(grid) => Notation::Grid(grid.learn_echo(samples)),
                other => other,
            });

        let mut tried = Vec::new();
        for notation in notations.take_while(|_| !telling.is_empty()) {
            if telling.iter().all(|sample| reader.credit(notation, sample) == FULL_CREDIT) {
                reader.notation = Some(notation);
                break;
            }
            tried.push(notation);
        }
        if reader.notation.is_none() {
            let total = |&notation: &Notation| {
                let credit = telling.iter().map(|sample| reader.credit(notation, sample));
                (credit.sum::<usize>(), notation)
            };
            let best = tried.iter().map(total).min_by_key(|&(total, _)| Reverse(total));
            reader.notation = best.filter(|&(total, _)| total > 0).map(|(_, notation)| notation);
        }
        reader.second = reader.second_notation(&telling);
        reader
    }

    /// How well the notation accounts for the output.
    fn credit(&self, notation: Notation, &(question, text): &Sample) -> usize {
        let answer = self.read_as(Some(notation), text, question);
        let start = question.maze().start();
        let holds_start = |route: &Route| match route {
            Route::Cells(cells) => cells[0] == start,
            Route::Marks { cells, .. } => cells.contains(&start),
        };
        let is_unmistakable = match notation {
            Notation::Grid(grid) => grid.has_tutorial_mark(),
            Notation::Moves(_) => false,
            Notation::Coordinates(coordinates) => coordinates.bracketed,
        };
        match &answer {
            Answer::Routes(_) if rule(self.terms, question, &answer).passes() => FULL_CREDIT,
            Answer::Routes(routes) if holds_start(&routes[0]) => 2,
            Answer::Contradiction => 2,
            Answer::Routes(_) | Answer::Misshapen => usize::from(is_unmistakable),
            _ => 0,
        }
    }

    /// Marked grids beside moves or coordinates, or moves beside grids.
    fn second_notation(&self, telling: &[Sample]) -> Option<Notation> {
        let candidates = match self.format()? {
            AnswerFormat::Grid | AnswerFormat::Matrix => vec![Notation::Moves(Alphabet::Letters)],
            _ => Grid::usual()
                .into_iter()
                .filter(Grid::has_tutorial_mark)
                .map(Notation::Grid)
                .collect(),
        };
        candidates.into_iter().find(|&notation| {
            telling.iter().all(|&(question, text)| {
                matches!(self.read_as(Some(notation), text, question), Answer::Routes(_))
            })
        })
    }
}

const FULL_CREDIT: usize = 4;

/// The mazes with a route and some room, if there are any: on the others, notations look alike.
fn most_telling<'s>(samples: &[Sample<'s>]) -> Vec<Sample<'s>> {
    let rank = |(question, _): &Sample| match question.shortest() {
        Some(route) if route.len() > 2 => 2,
        Some(_) => 1,
        None => 0,
    };
    let best = samples.iter().map(rank).max();
    samples.iter().copied().filter(|sample| Some(rank(sample)) == best).collect()
}
