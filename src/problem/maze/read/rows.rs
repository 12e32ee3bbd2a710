//! Cuts rows of text into cells.

use std::iter::repeat_n;

use anyhow::{Result, bail, ensure};
use rustc_hash::FxHashMap;

use super::grid::{Builder, Grid, commonest, line_of, place, too_large};
use super::symbols::{canonical, characters, is_bit, is_marker, is_wall};
use super::titles::is_blank;
use crate::problem::maze::MAX_SIDE;
use crate::text::counted;

#[derive(Clone, Copy, PartialEq)]
enum Split {
    At(char),
    AtSpaces,
    /// One character to a cell, or a fixed few.
    Packed,
}

/// How a maze's rows are written, judged from some of them.
pub(super) struct Style<'a> {
    split: Split,
    /// The cells that are not blank, and how often each occurs.
    alphabet: FxHashMap<&'a str, usize>,
    width: usize,
}

/// A row without the empty cells, and the quotes, that a spreadsheet puts around it.
fn trim_row(row: &str) -> &str {
    let row = row.trim_end_matches([' ', '\t', ',', ';']);
    let row = row.trim_end_matches(",\"\"").trim_end_matches(";\"\"");
    let inner = row.trim_start().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).map_or(row, str::trim_end)
}

fn unquote(cell: &str) -> &str {
    if cell.len() == 1 { cell.trim() } else { cell.trim_matches([' ', '\t', '"', '\'']) }
}

impl Split {
    fn of(sample: &[&str]) -> Self {
        let most = |test: &dyn Fn(&str) -> bool| {
            let passing = sample.iter().filter(|row| test(trim_row(row).trim())).count();
            passing > 0 && passing * 2 >= sample.len()
        };
        if let Some(separator) = [';', ','].into_iter().find(|&it| most(&|row| row.contains(it))) {
            return Self::At(separator);
        }
        if most(&|row| row.contains('|') && row.contains(['0', '1'])) {
            return Self::At('|');
        }
        let is_cell = |word: &str| {
            let word = canonical(unquote(word));
            word.chars().count() == 1 || (word.len() <= 3 && word.parse::<i16>().is_ok())
        };
        let words = || sample.iter().flat_map(|row| trim_row(row).split_whitespace());
        let spaced = most(&|row| row.contains([' ', '\t']))
            && words().filter(|word| is_cell(word)).count() * 3 >= words().count() * 2;
        // Beside walls and markers alone, the blanks must be the open cells.
        let count =
            |test: fn(&str) -> bool| words().flat_map(characters).filter(|it| test(it)).count();
        let has_floor = match (count(|it| it == "0"), count(|it| it == "1")) {
            (0, 0) => {
                count(|it| it == ".") > 1
                    || count(|it| !is_wall(it) && !is_marker(it) && !".●".contains(it)) > 0
            }
            (0, _) | (_, 0) => {
                words()
                    .filter(|word| ["111", "000"].iter().any(|run| word.starts_with(run)))
                    .count()
                    < 2
            }
            _ => true,
        };
        match (spaced && has_floor, most(&|row| row.contains('\t'))) {
            (true, _) => Self::AtSpaces,
            (false, true) => Self::At('\t'),
            (false, false) => Self::Packed,
        }
    }

    fn cells<'a>(self, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        let row = trim_row(row);
        match self {
            Self::At('|') => Box::new(row.trim().trim_matches('|').split('|').map(unquote)),
            Self::At(separator) => Box::new(row.split(separator).map(unquote)),
            Self::AtSpaces => Box::new(row.split_ascii_whitespace().map(unquote)),
            Self::Packed => Box::new(characters(row.trim_start())),
        }
    }

    fn form(self) -> &'static str {
        match self {
            Self::At(',') => "table with commas",
            Self::At(';') => "table with semicolons",
            Self::At('\t') => "table with tabs",
            Self::At(_) => "table with bars",
            Self::AtSpaces => "table with spaces",
            Self::Packed => "grid of characters",
        }
    }
}

impl<'a> Style<'a> {
    pub(super) fn of(sample: &[&'a str]) -> Self {
        let split = Split::of(sample);
        let mut alphabet = FxHashMap::default();
        for cell in sample.iter().flat_map(|row| split.cells(row)).map(canonical) {
            *alphabet.entry(cell).or_default() += 1;
        }
        alphabet.remove(" ");
        let width = commonest(sample.iter().map(|row| split.cells(row).count())).unwrap_or(0);
        Self { split, alphabet, width }
    }

    pub(super) fn matches_width(&self, line: &str) -> bool {
        self.split.cells(line).count() == self.width
    }

    /// Whether a line with a word in it is a damaged row, and so no title to be dropped.
    pub(super) fn resembles(&self, line: &str) -> bool {
        let line = line.replace('\u{FFFD}', if self.split == Split::Packed { "?" } else { " " });
        let cells: Vec<&str> = self.split.cells(&line).map(canonical).collect();
        let is_known = |cell: &&&str| self.alphabet.contains_key(**cell);
        let known = cells.iter().filter(is_known).count();
        let filled = cells.iter().filter(|&&cell| cell != " ").count();
        let fitting = cells.iter().take_while(|cell| is_known(cell) || **cell == " ").count();
        let leading = cells[..fitting].iter().rposition(|&cell| cell != " ").map_or(0, |at| at + 1);
        let slack = if self.split == Split::Packed { 2 } else { self.width / 3 };
        let is_row_and_remark = leading >= self.width.max(3) && known >= 2;
        is_row_and_remark || (known * 2 > filled && cells.len().abs_diff(self.width) <= slack)
    }

    pub(super) fn has_wall_and_floor(&self) -> bool {
        self.alphabet.keys().filter(|symbol| !is_marker(symbol)).count() >= 2
    }

    /// Whether something other than a blank stands for the open cells.
    fn has_floor(&self) -> bool {
        self.alphabet.iter().any(|(&symbol, &count)| {
            !is_wall(symbol) && !is_marker(symbol) && (symbol != "." || count > 1)
        })
    }
}

/// `lines` are the rows of a maze, with the blank lines among and beside them.
pub(super) fn read<'a>(source: &'a str, lines: &[&'a str]) -> Result<Grid<'a>> {
    let rows: Vec<&str> = lines.iter().copied().filter(|line| !is_blank(line)).collect();
    ensure!(rows.len() <= MAX_SIDE + 1, too_large("rows"));
    let style = Style::of(&rows[..rows.len().min(32)]);
    ensure!(style.width <= 3 * MAX_SIDE, too_large("columns"));
    let has_inner_blank =
        |row: &&str| style.split.cells(row).skip_while(|it| it.is_empty()).any(is_blank);
    let with_blanks = rows.iter().take(32).filter(|row| has_inner_blank(row)).count();
    let is_ragged = || rows.iter().any(|row| !style.matches_width(row));
    let blanks_are_cells = match style.has_floor() {
        true => with_blanks > 1 && style.alphabet.keys().filter(|it| is_bit(it)).count() < 2,
        // A dot that is alone for want of room is the floor, not Pacman's goal.
        false => with_blanks > 0 || (!style.alphabet.contains_key(".") && is_ragged()),
    };
    let mut grid = match style.split {
        Split::Packed if blanks_are_cells || !style.has_floor() && !is_ragged() => {
            read_by_position(source, lines, &rows)?
        }
        _ => read_cells(source, &rows, style.split, blanks_are_cells)?,
    };
    let blocks: Vec<usize> =
        lines.split(|line| is_blank(line)).map(<[_]>::len).filter(|&rows| rows > 0).collect();
    if blocks.len() > 1 && grid.rows() <= rows.len() {
        grid.dropped.push("empty lines between rows".to_owned());
        if blocks.iter().all(|&rows| rows == blocks[0] && rows >= 3) {
            let blocks = counted(blocks.len() as u64, "block");
            grid.warnings.push(format!("empty lines part {blocks} of rows, read as one maze"));
        }
    }
    Ok(grid)
}

fn read_cells<'a>(source: &'a str, rows: &[&'a str], split: Split, pad: bool) -> Result<Grid<'a>> {
    let has_headings = rows.len() > 1 && counts_up(split.cells(rows[0]), 4);
    let rows = &rows[usize::from(has_headings)..];
    let empty_columns = |row: &&str| split.cells(row).take_while(|cell| cell.is_empty()).count();
    let mut skipped = rows.iter().map(empty_columns).min().unwrap_or(0);
    let labels = rows.iter().filter_map(|row| split.cells(row).nth(skipped));
    let has_labels = split != Split::Packed && counts_up(labels, if has_headings { 2 } else { 4 });
    skipped += usize::from(has_labels);

    let length = |row: &&str| split.cells(row).count();
    let width = if pad { rows.iter().map(length).max().unwrap_or(0) } else { 0 };
    let mut builder = Builder::new(source);
    for row in rows {
        let padding = repeat_n(&row[row.len()..], if pad { width - length(row) } else { 0 });
        builder.push_row(row, split.cells(row).chain(padding).skip(skipped))?;
    }
    let mut grid = builder.finish(split.form())?;
    for (found, what) in [(has_headings, "column headings"), (has_labels, "row numbers")] {
        grid.dropped.extend(found.then(|| format!("the {what}")));
    }
    Ok(grid)
}

/// Whether these are headings: `0 1 2 3`, `A B C` or `c1 c2 c3`.
fn counts_up<'a>(cells: impl Iterator<Item = &'a str>, fewest_bare: usize) -> bool {
    let cells: Vec<&str> = cells.skip_while(|cell| cell.is_empty()).take(10).collect();
    let letters = cells.iter().zip(characters("abcdefghij"));
    let number = |cell: &str| cell.trim_start_matches(char::is_alphabetic).parse::<usize>().ok();
    let from = |base| (base..).zip(&cells).all(|(count, cell)| number(cell) == Some(count));
    let is_bare = cells.first().is_some_and(|cell| cell.len() == 1);
    (cells.len() >= 3 && letters.into_iter().all(|(cell, name)| cell.eq_ignore_ascii_case(name)))
        || (cells.len() >= if is_bare { fewest_bare } else { 2 } && (from(0) || from(1)))
}

/// Reads packed rows whose open cells are spaces, so that only its column places a cell.
fn read_by_position<'a>(source: &'a str, lines: &[&'a str], rows: &[&'a str]) -> Result<Grid<'a>> {
    let indent_of = |row: &str| row.len() - row.trim_start_matches([' ', '\t']).len();
    let common_indent = |rows: &[&str]| rows.iter().map(|row| indent_of(trim_row(row))).min();
    // Copying the second tutorial's output easily loses the space before its first wall.
    let lost_space = rows[0].starts_with("█  █") && common_indent(&rows[1..]) == Some(1);
    let indent = common_indent(&rows[usize::from(lost_space)..]).unwrap_or(0);
    let cut = |line: &'a str| {
        let row = if is_blank(line) { &line[..0] } else { trim_row(line) };
        &row[indent.min(indent_of(row))..]
    };
    let trimmed: Vec<&str> = rows.iter().map(|row| cut(row)).collect();
    let length = trimmed.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    let (pitch, form) = pitch(source, &trimmed)?;

    let is_closed = |row: &&str| !row.starts_with(' ') && row.chars().count() == length;
    let is_double_spaced = !lines.windows(2).any(|pair| !is_blank(pair[0]) && !is_blank(pair[1]));
    let is_walled = trimmed.iter().filter(|row| !is_closed(row)).count() <= 2 && rows.len() > 4;
    let mut builder = Builder::new(source);
    for (at, &line) in lines.iter().enumerate() {
        if is_blank(line) {
            let filled = |line: &&&'a str| !is_blank(line);
            let beside = [lines[..at].iter().rfind(filled), lines[at..].iter().find(filled)];
            let is_full_row = line.len() == indent + length && line.trim().is_empty();
            if is_walled || (!is_full_row && (is_double_spaced || beside.contains(&None))) {
                continue;
            }
            if !is_full_row && beside.iter().flatten().all(|row| is_closed(&cut(row))) {
                continue;
            }
            ensure!(
                is_full_row,
                "line {}: where spaces are cells, an empty line may be a row of open cells; \
                 delete it, or fill it with {} spaces",
                line_of(source, line),
                indent + length
            );
        }
        let row = cut(line);
        let mut padded = characters(row).chain(std::iter::repeat(&row[row.len()..]));
        let cells = (0..length.div_ceil(pitch)).map(|_| {
            let span = padded.by_ref().take(pitch);
            span.reduce(|shown, next| if shown.trim().is_empty() { next } else { shown })
        });
        builder.push_row(line, cells.flatten())?;
    }
    builder.finish(form)
}

/// How many characters make a cell.
fn pitch(source: &str, rows: &[&str]) -> Result<(usize, &'static str)> {
    let walls = rows.iter().take(32).flat_map(|row| characters(row)).filter(|it| is_wall(it));
    let wall = commonest(walls).unwrap_or("#");
    let any_has = |pattern: String| rows.iter().any(|row| row.contains(&pattern));
    if any_has(wall.repeat(3)) {
        let is_doubled = |row: &&str| {
            let mut cells = characters(row);
            std::iter::from_fn(|| Some([cells.next()?, cells.next().unwrap_or(" ")]))
                .all(|pair| pair[0] == pair[1] || (pair.contains(&" ") && !pair.contains(&wall)))
        };
        let doubled = rows.len() >= 3 && any_has(wall.repeat(6)) && rows.iter().all(is_doubled);
        let form = if doubled { "grid of two characters a cell" } else { Split::Packed.form() };
        return Ok((1 + usize::from(doubled), form));
    }
    for (pitch, form) in [(3, "grid of three characters a cell"), (2, "table with spaces")] {
        let strays: Vec<&str> = (rows.iter())
            .filter_map(|row| {
                let mut cells = characters(row).enumerate();
                cells
                    .find(|&(column, cell)| column % pitch != 0 && cell != " ")
                    .map(|found| found.1)
            })
            .collect();
        let has_long_wall = any_has([wall; 3].join(&" ".repeat(pitch - 1)));
        match strays.first() {
            None if has_long_wall || (pitch == 3 && wall == "█") => return Ok((pitch, form)),
            Some(stray) if has_long_wall && strays.len() * 4 <= rows.len() => bail!(
                "{}: this is out of line with the other rows, which have {pitch} characters to a \
                 cell; add or remove a space before it",
                place(source, stray)
            ),
            _ => {}
        }
    }
    Ok((1, Split::Packed.form()))
}
