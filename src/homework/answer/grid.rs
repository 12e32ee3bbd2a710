//! Routes printed as a grid with a mark on each of their cells.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use unicode_width::UnicodeWidthChar;

use super::{Answer, Labels, Route};
use crate::homework::judge::Question;
use crate::problem::maze::{Cell, Maze};

/// As a mark, the first of these stands for them all.
const ARROWS: &str = "→←↑↓><^v";
const ENDPOINT_LETTERS: &str = "SGEFT";
/// The letters that stand for wall or open. Any other, unless it is the mark, belongs to a word.
const CELL_LETTERS: &str = "XxOoW";

/// How many of an output's commonest symbols are tried as the mark.
const RARE_MARKS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    mark: char,
    pitch: Pitch,
    /// The first grid is the maze itself, and its open cells look like marks.
    echoes: bool,
}

/// How a line falls into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pitch {
    /// Each symbol is a cell, and spacing means nothing.
    Free,
    /// A cell is so many characters, and may be blank.
    Characters(usize),
    /// Two columns of a Chinese console, where `■` is as wide as two spaces.
    Wide,
}

const PITCHES: [Pitch; 6] = {
    use Pitch::{Characters, Free, Wide};
    [Free, Characters(3), Characters(2), Characters(1), Characters(4), Wide]
};

pub(super) fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';' | '[' | ']' | '(' | ')' | '{' | '}' | '\'' | '"' | '|')
}

fn is_blank_or_border(line: &str) -> bool {
    line.chars().all(is_separator)
        || line.contains("+--") && line.trim().chars().all(|symbol| "+-".contains(symbol))
}

/// The lines that may be rows. A list of lists may be printed on one line.
pub(super) fn rows_in<'l>(lines: &[&'l str]) -> impl Iterator<Item = &'l str> {
    let joined = lines.iter().any(|line| line.contains("[[") && line.contains("],"));
    let pieces =
        lines.iter().flat_map(move |line| line.split_inclusive(move |at| joined && at == ']'));
    pieces.filter(|line| !is_blank_or_border(line))
}

pub(super) fn is_framed(maze: &Maze) -> bool {
    maze.walls().chunks(maze.cols()).all(|row| row[0])
}

/// How often a symbol occurs, and where first.
type Uses = Option<(usize, Cell)>;

/// One grid of the maze's size.
struct Block {
    marks: Vec<Cell>,
    altered: Option<Cell>,
    /// The start and the goal bear letters, and nothing else is marked.
    is_only_lettered: bool,
}

impl Grid {
    fn new(mark: char, pitch: Pitch) -> Self {
        Self { mark, pitch, echoes: false }
    }

    pub(super) fn usual() -> [Self; 4] {
        [('Y', Pitch::Free), ('2', Pitch::Free), ('●', Pitch::Characters(3)), ('1', Pitch::Free)]
            .map(|(mark, pitch)| Self::new(mark, pitch))
    }

    /// Grids marked with any of the commonest symbols in these outputs.
    pub(super) fn rare(samples: &[(&Question, &str)]) -> Vec<Self> {
        let mut counts = BTreeMap::new();
        let lines = samples.iter().flat_map(|(_, text)| text.lines().take(200));
        // A line with many different symbols is prose.
        for line in lines.map(super::prose::after_prompt).filter(|line| kinds_of_letter(line) <= 4)
        {
            for symbol in line.chars().filter(|&symbol| !is_separator(symbol)) {
                *counts.entry(if ARROWS.contains(symbol) { '→' } else { symbol }).or_insert(0) += 1;
            }
        }
        let mut marks: Vec<(char, usize)> = counts.into_iter().collect();
        marks.sort_by_key(|&(_, count)| Reverse(count));
        let grids = |(mark, _)| PITCHES.map(|pitch| Self::new(mark, pitch));
        let grids = marks.into_iter().take(RARE_MARKS).flat_map(grids);
        grids.filter(|grid| !Self::usual().contains(grid)).collect()
    }

    pub(super) fn is_matrix(self) -> bool {
        self.mark == '1'
    }

    pub(super) fn has_tutorial_mark(&self) -> bool {
        "Y2●".contains(self.mark)
    }

    /// Whether the marked rows hold the maze's own digits, with no frame added or taken away.
    pub(super) fn is_plain(self, text: &str, maze: &Maze) -> bool {
        let mut rows = text.lines().filter(|line| line.contains(self.mark)).map(|line| {
            self.after_prose(line).chars().filter(|&cell| !is_separator(cell)).collect::<Vec<_>>()
        });
        rows.all(|row| {
            let is_reframed = match is_framed(maze) {
                true => row.len() + 2 == maze.cols(),
                false => row.len() == maze.cols() + 2 && row[1] == self.mark && row[0] != self.mark,
            };
            !is_reframed && row.iter().all(|cell| ['0', '1', self.mark].contains(cell))
        })
    }

    /// A corridor is its own route, so only all the outputs together tell an echo from an answer.
    pub(super) fn learn_echo(self, labels: Labels, samples: &[(&Question, &str)]) -> Self {
        let mut has_more = samples.len() > 1;
        let mut solvable = samples.iter().filter(|(question, _)| question.shortest().is_some());
        let begins_with_maze = !self.has_tutorial_mark()
            && solvable.all(|(question, text)| {
                let (maze, lines) = (question.maze(), text.lines().collect::<Vec<_>>());
                let blocks = self.blocks(&labels.strip(&lines, maze), maze).0;
                has_more |= blocks.len() > 1;
                blocks.first().is_some_and(|block| marks_just(&block.marks, maze, true))
            });
        let is_corridor = |(question, _): &(&Question, &str)| {
            question.shortest().is_none_or(|route| route.len() == open_cells(question.maze()))
        };
        let may_be_answers = samples.iter().all(is_corridor) && (samples.len() > 1 || !has_more);
        Self { echoes: begins_with_maze && has_more && !may_be_answers, ..self }
    }

    pub(super) fn read(self, lines: &[&str], question: &Question) -> Option<Answer> {
        let maze = question.maze();
        let (mut blocks, has_loose_marks) = self.blocks(lines, maze);
        let may_echo = self.echoes || question.shortest().is_none() && !self.has_tutorial_mark();
        if may_echo && blocks.first().is_some_and(|block| marks_just(&block.marks, maze, true)) {
            blocks.remove(0);
        }
        blocks.retain(|block| !block.marks.is_empty() && !marks_just(&block.marks, maze, false));
        // A search that has given up may still hold its mark on the start.
        blocks.retain(|block| question.shortest().is_some() || block.marks != [maze.start()]);
        let is_one_step = question.shortest().is_some_and(|route| route.len() <= 2);
        let lettered = blocks.extract_if(.., |block| block.is_only_lettered).last();
        if blocks.is_empty() && is_one_step {
            blocks.extend(lettered);
        }
        // A lone digit may as well be a count of the routes.
        if maze.walls().len() == 1 && self.mark.is_ascii_digit() {
            blocks.truncate(1);
        }
        if blocks.is_empty() {
            return has_loose_marks.then_some(Answer::Misshapen);
        }
        let route = |block: Block| Route::Marks { cells: block.marks, altered: block.altered };
        Some(Answer::Routes(blocks.into_iter().map(route).collect()))
    }

    /// The grids of the maze's size, and whether a row with a mark belongs to none.
    fn blocks(self, lines: &[&str], maze: &Maze) -> (Vec<Block>, bool) {
        let (rows, cols) = (maze.rows(), maze.cols());
        let is_framed = is_framed(maze);
        let size_line = format!("{rows} {cols}");
        let (mut blocks, mut has_loose_marks) = (Vec::new(), false);
        // The cells of the rows since the last line that was not one.
        let mut run = Vec::new();
        for line in rows_in(lines).chain([":"]) {
            let (row, before) = (self.after_prose(line), run.len());
            if rows == cols || row.trim() != size_line {
                self.push_cells(row, cols, is_framed, &mut run);
            }
            let cells = &run[before..];
            let is_row = !self.is_matrix() || cells.iter().all(|cell| "01".contains(*cell));
            if is_row && cells.len() == cols {
                continue;
            }
            has_loose_marks |= is_row
                && row == line
                && !line.contains('(')
                && cells.len() > 1
                && cells.contains(&self.mark);
            run.truncate(before);
            has_loose_marks |= self.cut(&run, maze, &mut blocks);
            run.clear();
        }
        (blocks, has_loose_marks)
    }

    /// Cuts adjoining rows into grids, and says whether marks are left over.
    fn cut(self, mut run: &[char], maze: &Maze, blocks: &mut Vec<Block>) -> bool {
        let (size, cols) = (maze.walls().len(), maze.cols());
        let is_sound = |block: &Block| {
            let has_start = block.marks.is_empty() || block.marks.contains(&maze.start());
            block.altered.is_none()
                && has_start
                && block.marks.iter().all(|&cell| maze.is_open(cell))
        };
        while run.len() >= size {
            let first = self.block(&run[..size], maze);
            // A rule or a heading as wide as the maze passes for a row, and leaves rows to spare.
            let spare = ((run.len() - size) / cols).min(maze.rows() - 1);
            let spare = if is_sound(&first) { 0 } else { spare.min(3) };
            let shifted = (1..=spare)
                .map(|rows| (rows * cols, self.block(&run[rows * cols..][..size], maze)))
                .find(|(_, block)| is_sound(block));
            let (skipped, block) = shifted.unwrap_or((0, first));
            blocks.push(block);
            run = &run[skipped + size..];
        }
        run.len() > 1 && run.contains(&self.mark)
    }

    fn block(self, symbols: &[char], maze: &Maze) -> Block {
        let is_endpoint = |cell| cell == maze.start() || cell == maze.goal();
        let (mut marks, mut is_only_lettered) = (Vec::new(), true);
        // Each other symbol, on open cells and on walls.
        let mut plain: Vec<(char, [Uses; 2])> = Vec::new();
        for ((cell, &symbol), &is_wall) in maze.cells().zip(symbols).zip(maze.walls()) {
            if symbol == self.mark || is_endpoint(cell) && ENDPOINT_LETTERS.contains(symbol) {
                is_only_lettered &= symbol != self.mark;
                marks.push(cell);
                continue;
            }
            let index = plain.iter().position(|entry| entry.0 == symbol).unwrap_or(plain.len());
            if index == plain.len() {
                plain.push((symbol, [None; 2]));
            }
            plain[index].1[usize::from(is_wall)].get_or_insert((0, cell)).0 += 1;
        }
        // One background symbol draws the route alone. More must tell wall from open.
        let confused = plain.iter().find_map(|(_, [open, wall])| Some((*open)?.min((*wall)?).1));
        Block { marks, altered: confused.filter(|_| plain.len() > 1), is_only_lettered }
    }

    fn is_mark(self, symbol: char) -> bool {
        symbol == self.mark || self.mark == '→' && ARROWS.contains(symbol)
    }

    /// What follows the last word or colon.
    fn after_prose(self, line: &str) -> &str {
        let is_prose = |symbol: char| {
            !self.is_mark(symbol)
                && (matches!(symbol, ':' | '?' | '=')
                    || symbol.is_alphabetic()
                        && !ENDPOINT_LETTERS.contains(symbol)
                        && !CELL_LETTERS.contains(symbol))
        };
        let Some((_, rest)) = line.rsplit_once(is_prose) else { return line };
        // "Route No. 102" and "--- Route 1 ---" may be as wide as the maze.
        let numbers = rest.split(|at: char| !at.is_ascii_digit()).filter(|run| !run.is_empty());
        let is_heading = line[..line.len() - rest.len()].ends_with(char::is_alphabetic)
            && numbers.count() == 1
            && !rest.contains(char::is_alphabetic);
        if is_heading { "" } else { rest.trim_start_matches(['o', 'x']) }
    }

    /// Adds nothing if the line does not fall into cells.
    fn push_cells(self, line: &str, cols: usize, is_framed: bool, cells: &mut Vec<char>) {
        let unified = |symbol| if self.is_mark(symbol) { self.mark } else { symbol };
        let width = match self.pitch {
            Pitch::Free => {
                return cells
                    .extend(line.chars().filter(|&symbol| !is_separator(symbol)).map(unified));
            }
            Pitch::Characters(width) => width,
            Pitch::Wide => 2,
        };
        let boxed = line.trim().strip_prefix('|').and_then(|line| line.strip_suffix('|'));
        let line = boxed.unwrap_or(line);
        let line = if is_framed { line.trim() } else { line.trim_end() };
        let (mut row, mut column) = (Vec::new(), 0);
        for symbol in line.chars().map(unified) {
            row.resize(column / width + 1, ' ');
            let cell = &mut row[column / width];
            if symbol != ' ' && ![' ', symbol].contains(&std::mem::replace(cell, symbol)) {
                return;
            }
            column +=
                if self.pitch == Pitch::Wide { symbol.width_cjk().unwrap_or(1).max(1) } else { 1 };
        }
        if !is_framed && !row.is_empty() && row.len() < cols {
            row.resize(cols, ' ');
        }
        cells.extend(row);
    }
}

fn kinds_of_letter(line: &str) -> usize {
    let mut letters: Vec<char> = line.chars().filter(|symbol| symbol.is_alphabetic()).collect();
    letters.sort_unstable();
    letters.dedup();
    letters.len()
}

fn open_cells(maze: &Maze) -> usize {
    maze.walls().iter().filter(|&&is_wall| !is_wall).count()
}

/// Whether the marks are just the open cells, or just the walls.
fn marks_just(marks: &[Cell], maze: &Maze, open: bool) -> bool {
    marks.iter().copied().eq(maze.cells().filter(|&cell| maze.is_open(cell) == open))
}
