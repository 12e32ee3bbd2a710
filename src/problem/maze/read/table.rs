//! Finds the rows of a maze among the lines of a text, and drops what stands around them.

use anyhow::{Result, bail, ensure};

use super::grid::{Convention, Grid, SAVE_AS_UTF8, line_of, offset, too_large};
use super::header::Header;
use super::rows::Style;
use super::titles::{has_word, is_blank, is_ruler, stated_places, without_comment};
use super::{drawing, rows};
use crate::problem::maze::MAX_SIDE;
use crate::text::counted;

/// Room for the largest maze, double-spaced, with text around it.
const MAX_LINES: usize = 4 * MAX_SIDE;
/// Room for the widest maze, with each cell written as NumPy writes a float.
const MAX_LINE_BYTES: usize = 32 * MAX_SIDE;

const MOVING_AI: Convention =
    Convention { walls: &["@", "O", "T", "W"], floors: &[".", "G", "S"], start: None, goal: None };

/// `lines` are slices of `source`: all of its lines, or the strings of a literal.
pub(super) fn read<'a>(source: &'a str, lines: impl Iterator<Item = &'a str>) -> Result<Grid<'a>> {
    let lines = gather(lines)?;
    let filled: Vec<&str> = lines.iter().copied().filter(|line| !is_blank(line)).collect();
    let (above, body, below) = part_titles(source, &filled)?;
    let is_moving_ai = above.first().is_some_and(|line| line.trim().starts_with("type "))
        && above.last().is_some_and(|line| line.trim() == "map");

    let (header, rows) = Header::split(&body);
    let (mut grid, sizes) = read_rows(source, rows, &lines)?;
    if let Err(mismatch) = header.check(&mut grid, &sizes) {
        ensure!(header.could_be_rows(&grid), mismatch);
        grid = read_rows(source, &body, &lines)?.0;
    }
    check_named_sizes(&grid, above, &sizes)?;
    if is_moving_ai {
        (grid.form, grid.convention) = ("MovingAI map".to_owned(), Some(MOVING_AI));
    }
    for (titles, side) in [(above, "above"), (below, "below")] {
        grid.stated.extend(titles.iter().flat_map(|title| stated_places(title)));
        if !titles.is_empty() {
            grid.dropped.push(format!("{} of text {side}", counted(titles.len() as u64, "line")));
        }
    }
    Ok(grid)
}

/// The lines that matter, or a refusal before a file past the limits has taken any memory.
fn gather<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<&'a str>> {
    let mut kept: Vec<&str> = Vec::new();
    for line in lines {
        // The second tutorial's program prints its maze again after this line, with the route.
        if line.starts_with("Solving...") && kept.len() > 2 {
            break;
        }
        if line.is_empty() && kept.last().is_none_or(|last| last.is_empty()) {
            continue;
        }
        ensure!(kept.len() < MAX_LINES, too_large("rows"));
        ensure!(line.len() <= MAX_LINE_BYTES, too_large("columns"));
        kept.push(without_comment(line));
    }
    Ok(kept)
}

/// The text above the maze, its rows with any header, and the text below.
fn part_titles<'a, 'l>(
    source: &str,
    lines: &'l [&'a str],
) -> Result<(&'l [&'a str], Vec<&'a str>, &'l [&'a str])> {
    let worded: Vec<bool> = lines.iter().map(|line| has_word(line)).collect();
    let wordless = || (0..lines.len()).filter(|&at| !worded[at]).map(|at| lines[at]);
    let is_stroke = |line: &&str| {
        let line = line.trim();
        line.starts_with(['=', '~', '`', '-']) && line.bytes().all(|b| b == line.as_bytes()[0])
    };
    let mut sample: Vec<&str> = wordless().filter(|line| !is_stroke(line)).take(32).collect();
    let with_digits = sample.iter().filter(|line| line.contains(['0', '1'])).count();
    if with_digits >= 2 && with_digits * 2 > sample.len() {
        sample.retain(|line| line.contains(['0', '1']) || !is_ruler(line, &["01"]));
    }
    let style = Style::of(&sample);
    let is_row: Vec<bool> = (lines.iter().zip(&worded))
        .map(|(line, &worded)| match worded {
            true => style.resembles(line),
            false => !is_ruler(line, &sample),
        })
        .collect();

    // Walls in an unreadable encoding would otherwise all be dropped as titles.
    let garbled = lines.iter().filter(|line| line.contains('\u{FFFD}')).count();
    let found = is_row.iter().filter(|&&is_row| is_row).count();
    ensure!(garbled <= found || style.has_wall_and_floor(), "no maze found: {SAVE_AS_UTF8}");
    let (Some(first), Some(last)) =
        (is_row.iter().position(|&row| row), is_row.iter().rposition(|&row| row))
    else {
        bail!("no maze found; a maze is rows of cells, such as 1 0 1 or #.#, or an array of them");
    };
    let mut body = Vec::new();
    for at in first..=last {
        if is_row[at] {
            body.push(lines[at]);
        } else if worded[at] || !lines[at].contains('|') {
            // A label between the size and the rows is no break in the maze.
            let follows_header = body.len() <= 3 && body.iter().all(|line| is_numbers(line));
            ensure!(
                follows_header && !style.matches_width(body[0]),
                "line {}: this is not a row of cells, but rows stand above and below it; keep one \
                 maze in the file, with any text before or after it",
                line_of(source, lines[at])
            );
        }
    }
    Ok((&lines[..first], body, &lines[last + 1..]))
}

fn is_numbers(line: &str) -> bool {
    line.len() < 24 && line.chars().all(|each| each.is_ascii_digit() || " \t,x".contains(each))
}

/// The grid, and the sizes that a header may give for it.
fn read_rows<'a>(
    source: &'a str,
    rows: &[&'a str],
    all_lines: &[&'a str],
) -> Result<(Grid<'a>, Vec<[usize; 2]>)> {
    if let Some(grid) = drawing::read(source, rows)? {
        let sizes = vec![[grid.rows() / 2, grid.cols / 2], [grid.rows(), grid.cols]];
        return Ok((grid, sizes));
    }
    // With the blank lines between and beside them, which are rows where blanks are cells.
    let index = |row: &str| {
        all_lines.iter().position(|line| offset(source, line) == offset(source, row)).unwrap_or(0)
    };
    let (mut first, mut last) = (index(rows[0]), index(rows[rows.len() - 1]));
    while first > 0 && is_blank(all_lines[first - 1]) {
        first -= 1;
    }
    while all_lines.get(last + 1).is_some_and(|line| is_blank(line)) {
        last += 1;
    }
    let mut wanted = rows.iter().peekable();
    let spaced: Vec<&str> = (all_lines[first..=last].iter().copied())
        .filter(|line| is_blank(line) || wanted.next_if(|row| std::ptr::eq(**row, *line)).is_some())
        .collect();
    let grid = rows::read(source, &spaced)?;
    let sizes = vec![[grid.rows(), grid.cols]];
    Ok((grid, sizes))
}

/// Checks lines such as `height 49` and `cols = 7`.
fn check_named_sizes(grid: &Grid, titles: &[&str], sizes: &[[usize; 2]]) -> Result<()> {
    for title in titles {
        let Some((name, value)) = title.trim().split_once([' ', ':', '=']) else { continue };
        let side = match name.to_lowercase().as_str() {
            "height" | "rows" => 0,
            "width" | "cols" | "columns" => 1,
            _ => continue,
        };
        let Ok(value) = value.trim_matches([' ', ':', '=']).parse::<usize>() else { continue };
        ensure!(
            sizes.iter().any(|size| size[side] == value),
            "line {}: the header says {name} {value}, but the maze is {}x{}; correct the header \
             or the rows",
            line_of(grid.source, title),
            sizes[0][0],
            sizes[0][1]
        );
    }
    Ok(())
}
