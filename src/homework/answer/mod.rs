//! Finds the answer in what a program printed.
//!
//! A line such as `1 1` can be many things, so no output is read on its own. [`Reader::learn`]
//! looks at all the outputs of a submission, and settles on the one notation that suits them best.

mod console;
mod coordinates;
mod echo;
mod grid;
mod labels;
mod learn;
mod moves;
mod number;
mod own_maze;
mod prose;
mod steps;

use super::judge::Question;
pub(super) use super::judge::{Answer, Route};
use super::terms::{AnswerFormat, Require, Said, Terms};
pub(super) use console::text_of;
use coordinates::Coordinates;
use echo::Echo;
use grid::Grid;
use labels::Labels;
use moves::Alphabet;
pub(super) use own_maze::split_off_maze;
use prose::Boilerplate;

/// So many headings are tried as the beginning of a recap.
const MAX_RECAPS: usize = 3;

const NO_ANSWER: &str = "the output holds no route and no known way to say there is none";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Notation {
    Grid(Grid, Labels),
    Steps(Labels),
    Moves(Alphabet),
    Coordinates(Coordinates),
}

impl Notation {
    fn format(self) -> AnswerFormat {
        match self {
            Self::Grid(grid, _) if grid.is_matrix() => AnswerFormat::Matrix,
            Self::Grid(..) | Self::Steps(_) => AnswerFormat::Grid,
            Self::Moves(_) => AnswerFormat::Moves,
            Self::Coordinates(_) => AnswerFormat::Coordinates,
        }
    }

    fn read(self, lines: &[&str], question: &Question) -> Option<Answer> {
        let maze = question.maze();
        let routes = match self {
            Self::Grid(grid, labels) => return grid.read(&labels.strip(lines, maze), question),
            Self::Steps(labels) => steps::read(&labels.strip(lines, maze), maze),
            Self::Moves(alphabet) => alphabet.read(lines, maze),
            Self::Coordinates(coordinates) => coordinates.read(lines, maze),
        };
        (!routes.is_empty()).then(|| Answer::Routes(routes.into_iter().map(Route::Cells).collect()))
    }
}

/// Reads one submission's outputs.
#[derive(Clone, Debug)]
pub(super) struct Reader<'t> {
    terms: &'t Terms,
    /// `None` when a number is required, or when no output holds a route.
    notation: Option<Notation>,
    /// Another notation that the submission prints as well.
    second: Option<Notation>,
    boilerplate: Boilerplate,
    echo: Echo,
    /// Its grids were never read, so one that does not fit the maze may be in a style of its own.
    has_strange_grids: bool,
    /// It prints `[]` where there is no route, and so not for a route of no moves.
    denies_with_empty_list: bool,
}

impl Reader<'_> {
    pub(super) fn format(&self) -> Option<AnswerFormat> {
        self.notation.map(Notation::format)
    }

    pub(super) fn read(&self, text: &str, question: &Question) -> Answer {
        let maze = question.maze();
        // A route of no moves is printed as nothing.
        if self.format() == Some(AnswerFormat::Moves) && maze.start() == maze.goal() {
            let text = if self.denies_with_empty_list { text } else { &text.replace("[]", "") };
            return match self.read_as(self.notation, text, question) {
                Answer::Empty | Answer::Unclear(_) => {
                    Answer::Routes(vec![Route::Cells(vec![maze.start()])])
                }
                answer => answer,
            };
        }
        match self.read_as(self.notation, text, question) {
            Answer::Misshapen if self.has_strange_grids => {
                Answer::Unclear("the output has marks, but no grid of the maze's size was found")
            }
            answer => answer,
        }
    }

    /// The answer in the other notation, if the submission prints two.
    pub(super) fn read_second(&self, text: &str, question: &Question) -> Option<Answer> {
        self.second.map(|second| self.read_as(Some(second), text, question))
    }

    /// Many programs list every route, and then one of them again as the shortest.
    fn without_recap(
        &self,
        notation: Notation,
        lines: &[&str],
        question: &Question,
    ) -> Option<Answer> {
        let routes = |lines| match notation.read(lines, question)? {
            Answer::Routes(routes) => Some(routes),
            _ => None,
        };
        let headings = (1..lines.len()).filter(|&at| prose::singles_out(lines[at]));
        headings.take(MAX_RECAPS).find_map(|at| {
            let (all, again) = (routes(&lines[..at])?, routes(&lines[at..])?);
            let is_recap = again.iter().all(|route| all.contains(route));
            let wanted = if self.terms.require == Require::Shortest { again } else { all };
            is_recap.then_some(Answer::Routes(wanted))
        })
    }

    fn read_as(&self, notation: Option<Notation>, text: &str, question: &Question) -> Answer {
        if text.trim().is_empty() {
            return Answer::Empty;
        }
        let (maze, require) = (question.maze(), self.terms.require);
        let keeps_labels =
            matches!(notation, Some(Notation::Coordinates(style)) if style.bracketed);
        let (mut lines, said) = self.boilerplate.sift(text, &self.terms.no_route, keeps_labels);
        // On one cell, "(1,1)" and a count of 1 have just the digits of an echo.
        let mimics_echo = keeps_labels && maze.walls().len() == 1 && self.echo == Echo::Unknown;
        if !matches!(notation, Some(Notation::Grid(..))) && !mimics_echo {
            self.echo.drop_from(&mut lines, &self.terms.input_for(maze));
        }
        let found = match notation {
            Some(notation) => (self.without_recap(notation, &lines, question))
                .or_else(|| notation.read(&lines, question)),
            None if require.is_number() => number::read(&lines, require, said.is_some()),
            None => None,
        };
        match (found, said) {
            (Some(Answer::Number(0)), _) if require == Require::Count => Answer::NoRoute,
            (Some(Answer::Number(number)), _) if self.terms.no_route.has_number(number) => {
                Answer::NoRoute
            }
            (Some(answer), None) => answer,
            (Some(answer @ (Answer::Routes(_) | Answer::Number(_))), Some(Said::Plainly)) => {
                Answer::Contradiction(Box::new(answer))
            }
            (Some(Answer::Routes(_) | Answer::Number(_)), Some(Said::InPassing)) => {
                Answer::Unclear(
                    "the output holds an answer, but also seems to say there is no route",
                )
            }
            (_, Some(_)) => Answer::NoRoute,
            (None, None) if require.is_number() => Answer::Unclear("the output holds no number"),
            (None, None) => Answer::Unclear(NO_ANSWER),
        }
    }
}
