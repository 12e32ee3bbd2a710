//! Settles which notation a submission uses.

use std::cmp::Reverse;

use super::{
    Alphabet, Answer, Boilerplate, Coordinates, Echo, Grid, Labels, Notation, Reader, Route,
};
use crate::homework::judge::{Question, rule};
use crate::homework::terms::{AnswerFormat, Terms};
use crate::problem::maze::Cell;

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
        let mut reader = Self {
            terms,
            notation: None,
            second: None,
            boilerplate,
            echo: Echo::of(terms, samples),
            has_strange_grids: false,
            denies_with_empty_list: (samples.iter())
                .filter(|(question, _)| question.shortest().is_none())
                .all(|(_, text)| text.contains("[]")),
        };
        if terms.require.is_number() {
            return reader;
        }
        let telling = affordable(most_telling(samples));
        let usual = (Grid::usual().map(unlabelled).into_iter())
            .chain(Alphabet::ALL.map(Notation::Moves))
            .chain(Coordinates::ALL.map(Notation::Coordinates));
        // The search for rare marks is left for when the usual notations fail.
        let has_route = telling.iter().any(|(question, _)| question.shortest().is_some());
        let rare = has_route.then_some(&telling[..]).into_iter().flat_map(rare_notations);
        reader.notation = (reader.best_of(usual.clone().chain(rare), &telling, samples))
            .or_else(|| reader.best_of(usual, &affordable(samples.to_vec()), samples));
        reader.has_strange_grids = reader.finds_grids_strange(&telling);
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
                Notation::Grid(grid, labels) => {
                    Notation::Grid(grid.learn_echo(labels, samples), labels)
                }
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
        let (start, goal) = (question.maze().start(), question.maze().goal());
        let is_unmistakable = match notation {
            Notation::Grid(grid, _) => grid.has_tutorial_mark(),
            Notation::Steps(_) | Notation::Moves(_) => false,
            Notation::Coordinates(coordinates) => coordinates.bracketed,
        };
        // Any text has symbols that could be marks, so an unusual one must come near the goal too.
        let is_at_goal =
            |&cell: &Cell| cell == goal || question.maze().move_between(cell, goal).is_some();
        let is_likely = |route: &Route| match route {
            Route::Cells(cells) => cells[0] == start,
            Route::Marks { cells, .. } => {
                cells.contains(&start) && (is_unmistakable || cells.iter().any(is_at_goal))
            }
        };
        match &answer {
            Answer::Routes(_) if rule(self.terms, question, &answer).passes() => FULL_CREDIT,
            Answer::Routes(routes) if is_likely(&routes[0]) => 2,
            Answer::Contradiction(claim) => match &**claim {
                Answer::Routes(routes) if is_likely(&routes[0]) => 2,
                _ => 0,
            },
            Answer::Routes(_) | Answer::Misshapen => usize::from(is_unmistakable),
            _ => 0,
        }
    }

    fn finds_grids_strange(&self, telling: &[Sample]) -> bool {
        let Some(Notation::Grid(grid, _)) = self.notation else { return false };
        !telling.iter().any(|&(question, text)| match self.read_as(self.notation, text, question) {
            Answer::Routes(_) => true,
            Answer::Misshapen => grid.is_plain(text, question.maze()),
            _ => false,
        })
    }

    /// Marked grids beside moves or coordinates, or those beside grids.
    fn second_notation(&self, telling: &[Sample]) -> Option<Notation> {
        // A log of the search has cells too, but one to a line.
        let lists_cells = |(_, text): &Sample| {
            text.lines().any(|line| line.matches(')').count() > 2 && line.contains(','))
        };
        let moves = Notation::Moves(Alphabet::Letters);
        let candidates = match self.format()? {
            AnswerFormat::Grid | AnswerFormat::Matrix if telling.iter().all(lists_cells) => {
                let bracketed = Coordinates::ALL.into_iter().filter(|style| style.bracketed);
                bracketed.map(Notation::Coordinates).chain([moves]).collect()
            }
            AnswerFormat::Grid | AnswerFormat::Matrix => vec![moves],
            _ => {
                Grid::usual().into_iter().filter(Grid::has_tutorial_mark).map(unlabelled).collect()
            }
        };
        // Cells that are counted from another base do not begin at the start.
        let is_read = |notation, sample: &Sample| {
            self.credit(notation, sample)
                > usize::from(matches!(notation, Notation::Coordinates(_)))
        };
        candidates.into_iter().find(|&notation| telling.iter().all(|each| is_read(notation, each)))
    }
}

fn unlabelled(grid: Grid) -> Notation {
    Notation::Grid(grid, Labels::None)
}

/// Step numbers and other marks; and then every grid again, with labels.
fn rare_notations(telling: &[Sample]) -> Vec<Notation> {
    let grids = Grid::rare(telling);
    let mut notations = Vec::new();
    for labels in [Labels::None].into_iter().chain(Labels::suspected(telling)) {
        let usual = Grid::usual().into_iter().filter(|_| labels != Labels::None);
        notations.extend(usual.map(|grid| Notation::Grid(grid, labels)));
        notations.push(Notation::Steps(labels));
        notations.extend(grids.iter().map(|&grid| Notation::Grid(grid, labels)));
    }
    notations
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
