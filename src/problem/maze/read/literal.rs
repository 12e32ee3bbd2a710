//! Finds the array that is the maze in a piece of source code, or in a whole program.

use std::cmp::Reverse;
use std::mem::take;

use anyhow::{Result, anyhow, bail, ensure};

use super::grid::{Builder, Grid, line_of, offset, place, too_large};
use super::lexer::{Kind, Lexer, Token};
use super::symbols::{canonical, characters, is_familiar, named};
use super::table;
use super::titles::{has_word, stated_places};
use crate::problem::maze::MAX_SIDE;

/// Past these, the text is no program that someone wrote around a maze.
const DEEPEST_NESTING: usize = 64;
const MOST_ARRAYS: usize = 200;
/// Names whose call makes a row, as in `List.of(1, 0)`.
const ROW_MAKERS: [&str; 5] = [".of", "asList", "list", "Of", "Array"];

/// Rows that follow one another.
#[derive(Default)]
struct Run<'a> {
    /// The inside of each row's brackets or quotes.
    rows: Vec<&'a str>,
    are_strings: bool,
    /// Something among the rows that is not one.
    flaw: Option<&'a str>,
}

/// An open bracket, or the whole text.
#[derive(Default)]
struct Scope<'a> {
    bracket: &'a str,
    /// False for a call or an index, such as `f(1, 0)` or `maze[0]`.
    could_be_row: bool,
    has_brackets: bool,
    items: usize,
    run: Run<'a>,
}

#[derive(Default)]
struct Scanner<'a> {
    source: &'a str,
    is_one_line: bool,
    outer: Vec<Scope<'a>>,
    scope: Scope<'a>,
    strings: Vec<&'a str>,
    found: Vec<Run<'a>>,
}

impl<'a> Scanner<'a> {
    fn scan(source: &'a str) -> Vec<Run<'a>> {
        let mut scanner =
            Self { source, is_one_line: !source.trim().contains('\n'), ..Self::default() };
        let mut last = Token { kind: Kind::Stop, text: "", starts_line: true };
        let mut line_has_word = false;
        for token in Lexer::new(source) {
            if scanner.outer.len() > DEEPEST_NESTING || scanner.found.len() > MOST_ARRAYS {
                break;
            }
            line_has_word &= !token.starts_line;
            line_has_word |= token.kind == Kind::Bare && has_word(token.text);
            scanner.take(token, last, line_has_word);
            last = token;
        }
        scanner.end_strings();
        while !scanner.outer.is_empty() {
            scanner.abandon_scope();
        }
        scanner.end_run();
        scanner.found
    }

    fn take(&mut self, token: Token<'a>, last: Token<'a>, line_has_word: bool) {
        let is_bracket = matches!(token.kind, Kind::Open | Kind::Close);
        if token.kind == Kind::Stop || (is_bracket && !"()".contains(token.text)) {
            self.end_strings();
        }
        let in_list = ["[", "{"].contains(&self.scope.bracket);
        if matches!(token.kind, Kind::Comma | Kind::Close) && last.kind == Kind::Bare && in_list {
            self.scope.run.flaw.get_or_insert(last.text);
        }
        match token.kind {
            Kind::Open => self.open(token, last),
            Kind::Close => self.close(token.text),
            Kind::Stop => self.end_run(),
            Kind::Comma => {}
            Kind::Quoted | Kind::Bare => {
                self.scope.items += 1;
                let is_cell = token.kind == Kind::Quoted
                    || token.text.starts_with(|first: char| first.is_ascii_digit() || first == '*');
                if is_cell && !(line_has_word && self.outer.is_empty()) {
                    self.scope.run.flaw.get_or_insert(token.text);
                }
                // Outside brackets, strings side by side are the cells of a CSV file.
                let is_csv =
                    self.outer.is_empty() && last.kind == Kind::Comma && !token.starts_line;
                if token.kind == Kind::Quoted && is_csv {
                    self.strings.clear();
                } else if token.kind == Kind::Quoted && self.strings.len() <= MAX_SIDE {
                    self.strings.push(token.text);
                }
            }
        }
    }

    fn open(&mut self, token: Token<'a>, last: Token<'a>) {
        let follows_name = !token.starts_line
            && last.kind == Kind::Bare
            && last.text.ends_with(|end: char| end.is_alphanumeric() || end == '_');
        let could_be_row = match token.text {
            "(" => !follows_name || ROW_MAKERS.iter().any(|name| last.text.ends_with(name)),
            "[" => !follows_name && (last.kind != Kind::Close || !self.scope.run.rows.is_empty()),
            _ => true,
        };
        let scope = Scope { bracket: token.text, could_be_row, ..Scope::default() };
        self.outer.push(std::mem::replace(&mut self.scope, scope));
    }

    fn close(&mut self, closer: &'a str) {
        let matches =
            |scope: &Scope| matches!((scope.bracket, closer), ("[", "]") | ("{", "}") | ("(", ")"));
        if !matches(&self.scope) && !self.outer.iter().any(matches) {
            return;
        }
        while !matches(&self.scope) {
            self.abandon_scope();
        }
        self.end_run();
        let inner = std::mem::replace(&mut self.scope, self.outer.pop().unwrap_or_default());
        if inner.items == 0 && !inner.has_brackets {
            return;
        }
        self.scope.has_brackets = true;
        let at = |piece| offset(self.source, piece).unwrap_or(0);
        let run = &mut self.scope.run;
        if inner.could_be_row && !inner.has_brackets && run.rows.len() <= MAX_SIDE {
            run.rows.push(&self.source[at(inner.bracket) + 1..at(closer)]);
        } else if inner.could_be_row {
            run.flaw.get_or_insert(inner.bracket);
        }
    }

    /// Leaves a bracket that was never closed.
    fn abandon_scope(&mut self) {
        let bracket = self.scope.bracket;
        self.scope.run.flaw.get_or_insert(bracket);
        self.end_run();
        self.scope = self.outer.pop().unwrap_or_default();
        self.scope.run.flaw.get_or_insert(bracket);
    }

    fn end_run(&mut self) {
        let run = take(&mut self.scope.run);
        // Single rows abound in code. One is a maze only as a table, or as all that there is.
        let is_wanted = match run.rows[..] {
            [] => false,
            [row] if self.is_one_line => self.outer.len() == 1 || cells(row).nth(2).is_some(),
            [row] => {
                is_flat_table(row)
                    || declared_size(self.source, row)
                        .is_some_and(|[height, width]| cells(row).count() == height * width)
            }
            _ => true,
        };
        if is_wanted {
            self.found.push(run);
        }
    }

    fn end_strings(&mut self) {
        let strings = take(&mut self.strings);
        let lines = strings.iter().flat_map(|text| text.split('\n')).flat_map(|it| it.split("\\n"));
        let lines = lines.filter(|line| !line.is_empty() && line.trim() != "\\");
        let rows: Vec<&str> = lines.take(2 * MAX_SIDE).collect();
        let is_row = |row: &&&str| row.trim().chars().nth(1).is_some() && !has_word(row);
        if rows.len() > 1 && rows.iter().filter(is_row).count() * 2 > rows.len() {
            self.found.push(Run { rows, are_strings: true, flaw: None });
        }
    }
}

fn cells(row: &str) -> impl Iterator<Item = &str> {
    let items = Lexer::new(row).filter(|token| matches!(token.kind, Kind::Quoted | Kind::Bare));
    items.map(|token| token.text)
}

/// The rows of a list with no inner brackets: MATLAB parts them with `;`, others by lines.
fn flat_rows(list: &str) -> impl Iterator<Item = &str> {
    list.split(['\n', ';']).filter(|row| cells(row).next().is_some())
}

fn is_flat_table(list: &str) -> bool {
    let is_row = |row: &str| cells(row).take(3).filter(|cell| is_familiar(cell)).count() >= 2;
    !list.contains('=') && flat_rows(list).take(2).filter(|row| is_row(row)).count() == 2
}

impl<'a> Run<'a> {
    /// How many cells it has, or 0 if it is clearly something else.
    fn weight(&self) -> usize {
        if self.are_strings {
            let familiar = |row: &&str| characters(row).filter(|it| is_familiar(it)).count();
            let known: usize = self.rows.iter().take(64).map(familiar).sum();
            let all: usize = self.rows.iter().take(64).map(|row| row.chars().count()).sum();
            return if known * 2 > all { all } else { 0 };
        }
        let sample: Vec<&str> = self.rows.iter().flat_map(|row| cells(row)).take(4096).collect();
        let narrow = (sample.len() / self.rows.len()).min(self.rows.len().max(2));
        let is_directions = sample.contains(&"-1") && sample.len() <= 24 && narrow <= 3;
        let is_odd = sample.iter().any(|cell| !is_familiar(canonical(cell)));
        let is_pairs = sample.len() == self.rows.len() * 2 && is_odd;
        let is_prose = self.rows.len() == 1 && sample.iter().all(|cell| has_word(cell));
        let is_name =
            |cell: &&&str| cell.starts_with(char::is_lowercase) && !is_familiar(canonical(cell));
        let is_quoted = self.rows[0].contains(['"', '\'']);
        let is_code = !is_quoted && sample.iter().filter(is_name).count() * 4 >= sample.len();
        if is_directions || is_pairs || is_prose || is_code { 0 } else { sample.len() }
    }

    fn grid(&self, source: &'a str) -> Result<Grid<'a>> {
        if self.are_strings {
            let mut grid = table::read(source, self.rows.iter().copied())?;
            grid.form += ", in strings";
            return Ok(grid);
        }
        ensure!(self.rows.len() <= MAX_SIDE, too_large("rows"));
        match self.flaw {
            Some(bracket @ ("[" | "{" | "(")) => bail!(
                "{}: the brackets from this '{bracket}' on make no row of cells; is one missing?",
                place(source, bracket)
            ),
            Some(stray) => bail!(
                "{}: {} stands between the rows of the array; write each row out in its own \
                 brackets",
                place(source, stray),
                named(stray)
            ),
            None => {}
        }
        let rows = match self.rows[..] {
            [list] => flat_rows(list).take(MAX_SIDE + 1).collect(),
            _ => self.rows.clone(),
        };
        let lone_string = |row: &'a str| {
            let mut tokens = Lexer::new(row).filter(|token| token.kind != Kind::Comma);
            tokens.next().filter(|it| it.kind == Kind::Quoted && tokens.next().is_none())
        };
        let declared = declared_size(source, self.rows[0]);
        let mut builder = Builder::new(source);
        match (&rows[..], declared) {
            (&[list], Some([height, width])) if cells(list).count() == height * width => {
                let mut all = cells(list);
                (0..height).try_for_each(|_| builder.push_row(list, all.by_ref().take(width)))?;
            }
            _ => rows.iter().try_for_each(|&row| match lone_string(row) {
                Some(string) => builder.push_row(string.text, characters(string.text)),
                None => builder.push_row(row.trim_start(), cells(row)),
            })?,
        }
        let grid = builder.finish("array literal")?;
        // An array may be declared larger than its maze, but hardly in one direction alone.
        if let Some([height, width]) = declared {
            ensure!(
                width != grid.cols || height == grid.rows(),
                "line {}: the array is declared with {height} rows, but has {}",
                line_of(source, self.rows[0]),
                grid.rows()
            );
        }
        Ok(grid)
    }
}

/// The numbers in `maze[5][7] = {`, before the first row.
fn declared_size(source: &str, first_row: &str) -> Option<[usize; 2]> {
    let before = &source[..offset(source, first_row)?];
    let declaration = before.trim_end_matches(['{', '=', ' ', '\t', '\n']).strip_suffix(']')?;
    let (rest, width) = declaration.rsplit_once("][")?;
    let number = |text: &str| text.trim().parse::<u16>().ok().map(usize::from);
    Some([number(rest.rsplit_once('[')?.1)?, number(width)?])
}

/// `None` if the text holds no array that could be a maze.
pub(super) fn read(source: &str) -> Option<Result<Grid<'_>>> {
    if !['[', '{', '(', '"', '\'', '`'].iter().any(|&opener| source.contains(opener)) {
        return None;
    }
    let mut runs: Vec<(usize, Run)> =
        Scanner::scan(source).into_iter().map(|run| (run.weight(), run)).collect();
    runs.retain(|(weight, _)| *weight > 0);
    runs.sort_by_key(|(weight, run)| (Reverse(*weight), offset(source, run.rows[0])));
    // A table of one value beside the maze is the program's `visited`.
    let mut grids: Vec<(&Run, Result<Grid>)> =
        runs.iter().take(8).map(|(_, run)| (run, run.grid(source))).collect();
    grids.sort_by_key(|(_, grid)| grid.as_ref().is_ok_and(|grid| grid.symbols.len() == 1));
    let mut grids = grids.into_iter();
    let (run, grid) = grids.next()?;
    let mut grid = match grid {
        Ok(grid) => grid,
        Err(error) => return Some(Err(error)),
    };
    let is_rival = |other: &Grid| {
        other.rows().min(other.cols) >= 3
            && (2..=4).contains(&other.symbols.len())
            && other.cells != grid.cells
    };
    let line = line_of(source, run.rows[0]);
    if let Some((rival, _)) = grids.find(|(_, other)| other.as_ref().is_ok_and(is_rival)) {
        let other = line_of(source, rival.rows[0]);
        return Some(Err(anyhow!(
            "the arrays on lines {} and {} could both be the maze; copy one into a file of its own",
            line.min(other),
            line.max(other)
        )));
    }
    grid.form += &format!(" from line {line}");
    grid.stated = stated_places(source).collect();
    Some(Ok(grid))
}
