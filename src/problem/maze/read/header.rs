//! The numbers around a maze: its size and, as judges' inputs have them, its endpoints.

use anyhow::{Result, ensure};

use super::grid::{Grid, commonest, line_of};
use crate::problem::maze::Cell;

/// Lines of numbers that stand before or after the rows.
#[derive(Default)]
pub(super) struct Header<'a> {
    lines: Vec<&'a str>,
    /// The number of rows, or that of rows and columns in either order.
    size: Vec<usize>,
    /// Start and goal, as four numbers.
    places: Vec<usize>,
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty())
}

/// The numbers of a line such as `5 7`, `5,7` or `5x7`.
pub(super) fn numbers(line: &str) -> Option<Vec<usize>> {
    let parts = words(line).flat_map(|word| word.split(['x', 'X', '×', '*']));
    let numbers = parts.filter(|part| !part.is_empty()).take(7).map(|part| part.parse().ok());
    let numbers: Vec<usize> = numbers.collect::<Option<_>>()?;
    let has_cross = line.contains(['x', 'X', '*']);
    (matches!(numbers.len(), 1..=6) && (!has_cross || numbers.len() == 2)).then_some(numbers)
}

/// How many words a line has and, if it is a packed row, how long that is.
fn shape(line: &str) -> (usize, usize) {
    match words(line).count() {
        1 => (1, words(line).map(str::len).sum()),
        count => (count, 0),
    }
}

impl<'a> Header<'a> {
    /// Parts the header from the rows. It is a guess until [`Header::check`] has passed.
    pub(super) fn split<'r>(lines: &'r [&'a str]) -> (Self, &'r [&'a str]) {
        let usual = commonest(lines.iter().take(32).map(|line| shape(line)));
        let rows_have_digits = lines[lines.len() / 2].contains(|each: char| each.is_ascii_digit());
        let apart = |line: &&str| {
            numbers(line).filter(|numbers| {
                let large = numbers.iter().any(|&number| number > 1);
                let is_packed_bits = line.trim().bytes().all(|byte| b"01".contains(&byte));
                let sizes_two_columns = *numbers == [lines.len() - 1, 2];
                Some(shape(line)) != usual
                    || sizes_two_columns
                    || (large && !rows_have_digits && !is_packed_bits)
            })
        };
        let mut above: Vec<Vec<usize>> =
            lines[..lines.len() - 1].iter().take(4).map_while(apart).collect();
        let (size, places) = loop {
            match above.concat()[..] {
                [] => return (Self::default(), lines),
                // A leading 1 counts the test cases.
                [1, rows, cols] if above[0].len() == 1 => break (vec![rows, cols], Vec::new()),
                ref all @ ([_] | [_, _]) => break (all.to_vec(), Vec::new()),
                ref all
                    if all.len() >= 5 && all.len() <= 6 && are_places(&all[all.len() - 4..]) =>
                {
                    let (size, places) = all.split_at(all.len() - 4);
                    break (size.to_vec(), places.to_vec());
                }
                _ => above.pop(),
            };
        };
        let (head, mut rows) = lines.split_at(above.len());
        let mut header = Self { lines: head.to_vec(), size, places };
        let mut below: Vec<Vec<usize>> = rows[1..].iter().rev().take(2).map_while(apart).collect();
        below.reverse();
        // A judge's input may end with a size of zero.
        let is_end = below.len() == 1 && below[0].iter().all(|&number| number == 0);
        let has_places = header.places.is_empty() && are_places(&below.concat());
        if has_places {
            header.places = below.concat();
        }
        if has_places || (is_end && below[0].len() == header.size.len()) {
            let tail;
            (rows, tail) = rows.split_at(rows.len() - below.len());
            header.lines.extend(tail);
        }
        (header, rows)
    }

    /// Whether these lines could as well be damaged rows of a 0/1 matrix.
    pub(super) fn could_be_rows(&self, grid: &Grid) -> bool {
        let bits = |line: &&str| words(line).all(|word| word.bytes().all(|b| b"01".contains(&b)));
        let is_round_size = self.size.len() == 2 && self.size.iter().all(|&side| side >= 10);
        self.lines.iter().all(bits) && !is_round_size && grid.find("0").or(grid.find("1")).is_some()
    }

    /// `sizes` are the rows and columns that the header may give for this grid.
    pub(super) fn check(&self, grid: &mut Grid<'a>, sizes: &[[usize; 2]]) -> Result<()> {
        let Some(first) = self.lines.first() else { return Ok(()) };
        let fits = |&[rows, cols]: &[usize; 2]| {
            self.size == [rows] || self.size == [rows, cols] || self.size == [cols, rows]
        };
        let line = line_of(grid.source, first);
        let size: Vec<String> = self.size.iter().map(usize::to_string).collect();
        ensure!(
            sizes.iter().any(fits),
            "line {line}: the size header says {}, but the maze is {}x{}; correct the header or \
             the rows",
            size.join("x"),
            sizes[0][0],
            sizes[0][1]
        );
        grid.dropped.push(format!("the size header on line {line}"));
        for pair in self.places.chunks_exact(2) {
            let written = self.lines[self.lines.len() - 1];
            grid.stated.places.push((Cell::new(pair[0] as i32, pair[1] as i32), written));
        }
        Ok(())
    }
}

/// Four zeros and ones are a row.
fn are_places(numbers: &[usize]) -> bool {
    numbers.len() == 4 && numbers.iter().max().is_some_and(|most| (2..10_000).contains(most))
}
