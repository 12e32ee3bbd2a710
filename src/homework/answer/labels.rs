//! The row and column numbers that some programs print around a grid.

use super::prose::after_prompt;
use crate::homework::judge::Question;
use crate::problem::maze::Maze;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Labels {
    None,
    Above,
    /// Any numbers above lose their first too, which leaves too few for a row.
    Beside,
}

impl Labels {
    /// Those of which an output shows a sign. A wrong program may print few grids.
    pub(super) fn suspected(samples: &[(&Question, &str)]) -> impl Iterator<Item = Self> {
        [Self::Above, Self::Beside].into_iter().filter(|labels| {
            samples.iter().any(|(question, text)| {
                text.lines().any(|line| labels.shows_in(line, question.maze()))
            })
        })
    }

    pub(super) fn strip<'l>(self, lines: &[&'l str], maze: &Maze) -> Vec<&'l str> {
        let stripped = |&line: &&'l str| match self {
            Self::Above if self.shows_in(line, maze) => "",
            Self::Beside => split_label(line).1,
            _ => line,
        };
        lines.iter().map(stripped).collect()
    }

    fn shows_in(self, line: &str, maze: &Maze) -> bool {
        match self {
            Self::None => false,
            Self::Above => (0..2).any(|base| {
                let numbers = after_prompt(line).split(|letter: char| !letter.is_ascii_digit());
                numbers
                    .filter_map(|number| number.parse::<usize>().ok())
                    .eq(base..base + maze.cols())
            }),
            Self::Beside => split_label(line).0.parse() == Ok(maze.rows() - 1),
        }
    }
}

fn split_label(line: &str) -> (&str, &str) {
    let from_label = line.trim_start_matches([' ', '\t', '|', '[']);
    let rest = from_label.trim_start_matches(|letter: char| letter.is_ascii_digit());
    match &from_label[..from_label.len() - rest.len()] {
        "" => ("", line),
        label => (label, rest.trim_start().strip_prefix(['|', ':', '.']).unwrap_or(rest)),
    }
}
