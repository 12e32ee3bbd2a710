//! Routes printed as cells: `(0,0) -> (1,0)`, `[[1, 1], [2, 1]]`, `r0c0`, or `row col` to a line.

use std::ops::Range;

use super::grid::is_framed;
use super::prose::{after_prompt, has_word};
use crate::problem::maze::{Cell, Maze};

/// With one of these, a line that names the start or the goal states the problem.
const ENDPOINT_WORDS: &str =
    "from start begin goal end exit entr source dest target reach 起 终 終 从 從 入口 出口";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Coordinates {
    /// The number of the first row and column.
    base: i32,
    pub(super) bracketed: bool,
}

impl Coordinates {
    pub(super) const ALL: [Self; 5] = [
        Self { base: 0, bracketed: true },
        Self { base: 1, bracketed: true },
        // From 0 inside a frame.
        Self { base: -1, bracketed: true },
        Self { base: 0, bracketed: false },
        Self { base: 1, bracketed: false },
    ];

    pub(super) fn read(self, lines: &[&str], maze: &Maze) -> Vec<Vec<Cell>> {
        let (start, goal) = (maze.start(), maze.goal());
        if self.base < 0 && !is_framed(maze) {
            return Vec::new();
        }
        let parts: Vec<(&str, Vec<Cell>)> = match self.bracketed {
            true => lines.iter().flat_map(|line| self.bracketed_parts(line)).collect(),
            false => lines.iter().map(|&line| ("", self.bare_cells(after_prompt(line)))).collect(),
        };
        let mut routes: Vec<Vec<Cell>> = Vec::new();
        for (index, (text, cells)) in parts.iter().enumerate() {
            let lone = |index: usize| {
                parts.get(index).filter(|part| part.1.len() == 1).map(|part| part.1[0])
            };
            let touches = |other: Option<Cell>, end: Cell| {
                other.is_some_and(|cell| maze.move_between(cell, end).is_some())
            };
            // Where each cell has a line, the first and the last may be labelled.
            let is_step = *cells == [start]
                && lone(index + 1) != Some(goal)
                && touches(lone(index + 1), start)
                || *cells == [goal]
                    && index > 0
                    && lone(index - 1) != Some(start)
                    && touches(lone(index - 1), goal);
            if !is_step && states_the_problem(text, cells, maze) {
                continue;
            }
            for (position, &cell) in cells.iter().enumerate() {
                match routes.last_mut() {
                    Some(route) if cell != start || position > 0 && route.last() != Some(&goal) => {
                        route.push(cell);
                    }
                    _ => routes.push(vec![cell]),
                }
            }
        }
        // A route of one move or none looks just like the statement of the problem.
        let is_route = |cells: &&Vec<Cell>| match cells[..] {
            [only] => only == start && only == goal,
            [from, to] => (from, to) == (start, goal) && maze.move_between(from, to).is_some(),
            _ => false,
        };
        if routes.is_empty() && maze.is_open(goal) {
            routes.extend(parts.iter().map(|(_, cells)| cells).find(is_route).cloned());
        }
        routes
    }

    fn cell(self, row: i32, col: i32) -> Cell {
        Cell::new(row - self.base, col - self.base)
    }

    /// The cells before a colon, with their words, apart from those after it.
    fn bracketed_parts(self, line: &str) -> Vec<(&str, Vec<Cell>)> {
        let heading = &line[..line.len() - after_prompt(line).len()];
        match self.bracketed_cells(heading) {
            cells if cells.is_empty() => vec![(line, self.bracketed_cells(line))],
            cells => {
                let rest = &line[heading.len()..];
                vec![(heading, cells), (rest, self.bracketed_cells(rest))]
            }
        }
    }

    fn bracketed_cells(self, text: &str) -> Vec<Cell> {
        let cell = |pair: &[(i32, Range<usize>)]| {
            let [(row, first), (col, second)] = pair else { return None };
            let (before, after) = (text[..first.start].trim_end(), text[second.end..].trim_start());
            let is_cell = match text[first.end..second.start].trim() {
                "," | "" | ";" | "][" => {
                    before.ends_with(['(', '[', '{', '<'])
                        && after.starts_with([')', ']', '}', '>', ','])
                }
                "c" | "C" => before.ends_with(['r', 'R']),
                _ => false,
            };
            is_cell.then(|| self.cell(*row, *col))
        };
        let mut cells: Vec<Cell> = numbers(text).windows(2).filter_map(cell).collect();
        // Arrows that all point back lead from the last cell to the first.
        if text.matches("<-").chain(text.matches('←')).count() + 1 == cells.len() {
            cells.reverse();
        }
        cells
    }

    fn bare_cells(self, text: &str) -> Vec<Cell> {
        let numbers = numbers(text);
        if text.contains(char::is_alphabetic) || !numbers.len().is_multiple_of(2) {
            return Vec::new();
        }
        numbers.chunks(2).map(|pair| self.cell(pair[0].0, pair[1].0)).collect()
    }
}

fn states_the_problem(text: &str, cells: &[Cell], maze: &Maze) -> bool {
    let (start, goal) = (maze.start(), maze.goal());
    if cells.is_empty() || cells.len() > 2 || cells.iter().any(|cell| ![start, goal].contains(cell))
    {
        return false;
    }
    let text = text.to_lowercase();
    text.trim_end().ends_with(':')
        || ENDPOINT_WORDS.split(' ').any(|word| text.contains(word))
        || cells.len() == 2
            && has_word(&text)
            && maze.move_between(start, goal).is_none()
            && !text.contains('>')
}

/// Each number, and where it stands. A dash between two cells is no minus sign.
fn numbers(text: &str) -> Vec<(i32, Range<usize>)> {
    let (bytes, mut found, mut end) = (text.as_bytes(), Vec::new(), 0);
    while let Some(gap) = bytes[end..].iter().position(u8::is_ascii_digit) {
        let mut first = end + gap;
        end = first + bytes[first..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        if matches!(
            bytes[..first],
            [b'-'] | [.., b' ' | b',' | b'(' | b'[' | b'{' | b'r' | b'c', b'-']
        ) {
            first -= 1;
        }
        found.push((text[first..end].parse::<i16>().unwrap_or(i16::MAX).into(), first..end));
    }
    found
}
