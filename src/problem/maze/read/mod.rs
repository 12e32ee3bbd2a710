//! Reads a maze from the bytes of a file.

use anyhow::{Context, Result, ensure};

use super::{Cell, Maze};

/// The largest maze file, in bytes.
pub(crate) const MAX_FILE_BYTES: u64 = 64 << 20;

/// What the caller knows that the file may not say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// The symbols that are wall.
    pub(crate) wall: Option<String>,
    /// A place or a symbol.
    pub(crate) start: Option<String>,
    /// A place or a symbol.
    pub(crate) goal: Option<String>,
    /// A frame of `1` with `0` in both inside corners is wall, as in the second tutorial.
    pub(crate) frame_of_ones_is_wall: bool,
}

#[derive(Debug)]
pub(crate) struct Reading {
    pub(crate) maze: Maze,
    /// One line on how the file was read, and what was dropped.
    pub(crate) note: String,
    pub(crate) warnings: Vec<String>,
    /// The `--wall` value that the file needs once `frame_of_ones_is_wall` is gone.
    pub(crate) wall_from_hint: Option<String>,
}

/// `name` is the file as messages should call it.
pub(crate) fn read(name: &str, bytes: &[u8], hints: &Hints) -> Result<Reading> {
    let text = std::str::from_utf8(bytes).with_context(|| format!("{name} is not text"))?;
    let rows: Vec<Vec<char>> =
        text.lines().map(|line| line.chars().filter(|&symbol| symbol != ' ').collect()).collect();
    let cols = rows.first().with_context(|| format!("{name} is empty"))?.len();
    ensure!(rows.iter().all(|row| row.len() == cols), "{name}: the rows differ in length");
    let symbols = rows.concat();
    let wall = hints.wall.as_deref().unwrap_or("#0");
    let endpoint = |given: &Option<String>, marker: char, corner: usize| match given {
        Some(place) => place.parse(),
        None => {
            let index = symbols.iter().position(|&symbol| symbol == marker).unwrap_or(corner);
            Ok(Cell::new((index / cols) as i32, (index % cols) as i32))
        }
    };
    let start = endpoint(&hints.start, 'S', 0)?;
    let goal = endpoint(&hints.goal, 'G', symbols.len().saturating_sub(1))?;
    let walls = symbols.iter().map(|&symbol| wall.contains(symbol)).collect();
    let maze = Maze::new(cols, walls, start, goal)?;
    let note = format!("{name}: {}x{cols} grid, start {start}, goal {goal}", maze.rows());
    Ok(Reading { maze, note, warnings: Vec::new(), wall_from_hint: None })
}
