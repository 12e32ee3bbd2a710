//! Settles which notation a submission uses.

use std::cmp::Reverse;

use super::{Alphabet, Answer, Boilerplate, Coordinates, Grid, Notation, Reader, Route};
use crate::homework::assignment::{AnswerFormat, Terms};
use crate::homework::judge::{Question, rule};

/// For a right answer. One that is legible but wrong earns less.
const FULL_CREDIT: usize = 4;

/// Each notation is tried on about this much output at most.
const MAX_LEARNED_BYTES: usize = 256 << 10;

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
        let telling = affordable(most_telling(samples));
        let usual = (Grid::usual().map(Notation::Grid).into_iter())
            .chain(Alphabet::ALL.map(Notation::Moves))
            .chain(Coordinates::ALL.map(Notation::Coordinates));
        // The search for rare marks is left for when the usual notations fail.
        let has_route = telling.iter().any(|(question, _)| question.shortest().is_some());
        let rare = has_route.then_some(&telling[..]).into_iter().flat_map(Grid::rare);
        let rare = rare.map(Notation::Grid);
        reader.notation = (reader.best_of(usual.clone().chain(rare), &telling, samples))
            .or_else(|| reader.best_of(usual, &affordable(samples.to_vec()), samples));
        reader.second = reader.second_notation(&telling);
        reader
    }

    /// The first notation in which every one of `judged` is right, or else the one that reads most.
    fn best_of(
        &self,
        notations: impl Iterator<Item = Notation>,
        judged: &[Sample],
        samples: &[Sample],
    ) -> Option<Notation> {
        judged.first()?;
        let mut tried = Vec::new();
        for notation in notations.filter(|each| self.terms.formats.contains(&each.format())) {
            let notation = match notation {
                Notation::Grid(grid) => Notation::Grid(grid.learn_echo(samples)),
                other => other,
            };
            if judged.iter().all(|sample| self.credit(notation, sample) == FULL_CREDIT) {
                return Some(notation);
            }
            tried.push(notation);
        }
        let total = |notation: Notation| {
            (judged.iter().map(|sample| self.credit(notation, sample)).sum::<usize>(), notation)
        };
        let best = tried.into_iter().map(total).min_by_key(|&(total, _)| Reverse(total));
        best.filter(|&(total, _)| total > 0).map(|(_, notation)| notation)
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
            Answer::Contradiction(claim) => match &**claim {
                Answer::Routes(routes) if holds_start(&routes[0]) => 2,
                _ => 0,
            },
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

/// The shortest outputs, and at least one.
fn affordable(mut samples: Vec<Sample>) -> Vec<Sample> {
    samples.sort_by_key(|(_, text)| text.len());
    let mut bytes = 0;
    samples.retain(|(_, text)| {
        let is_first = bytes == 0;
        bytes += text.len();
        is_first || bytes <= MAX_LEARNED_BYTES
    });
    samples
}
