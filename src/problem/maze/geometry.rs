//! Cells, and the directions between them.

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, anyhow, bail};
use serde::{Deserialize, Serialize};

/// A row and a column, counted from 0. A try may point just off the board, so both are signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub(crate) struct Cell {
    pub(crate) row: i32,
    pub(crate) col: i32,
}

impl Cell {
    pub(crate) const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    #[inline]
    pub(crate) fn step(self, direction: Direction) -> Self {
        let (down, right) = direction.offset();
        Self::new(self.row + down, self.col + right)
    }

    /// The move that leads to `other`, if it is a neighbour.
    #[inline]
    pub(crate) fn direction_to(self, other: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(direction) == other)
    }

    /// Where this cell is in a row-by-row table of that size, if it is inside.
    #[inline]
    pub(crate) fn index_in(self, rows: usize, cols: usize) -> Option<usize> {
        // A negative coordinate wraps to a huge one, so one comparison checks both ends.
        let (row, col) = (self.row as usize, self.col as usize);
        (row < rows && col < cols).then(|| row * cols + col)
    }
}

impl From<[i32; 2]> for Cell {
    fn from([row, col]: [i32; 2]) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.row, cell.col]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "({},{})", self.row, self.col)
    }
}

/// Reads `2,3`, and `(2, 3)` or `[2,3]` as our own output shows it.
impl FromStr for Cell {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.trim_matches(['(', ')', '[', ']', ' '])
            .split_once([',', '，'])
            .and_then(|(row, col)| {
                Some(Self::new(row.trim().parse().ok()?, col.trim().parse().ok()?))
            })
            .ok_or_else(|| anyhow!("a place is row,col counted from 0, such as 2,3"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Direction {
    Up,
    Left,
    Down,
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    /// The change of row and of column.
    #[inline]
    pub(crate) fn offset(self) -> (i32, i32) {
        [(-1, 0), (0, -1), (1, 0), (0, 1)][self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ["up", "left", "down", "right"][self as usize]
    }

    pub(crate) fn letter(self) -> char {
        ['U', 'L', 'D', 'R'][self as usize]
    }
}

/// The order in which a search tries the directions: each of the four once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Direction>")]
pub(crate) struct Order(pub(crate) [Direction; 4]);

impl TryFrom<Vec<Direction>> for Order {
    type Error = Error;

    fn try_from(directions: Vec<Direction>) -> Result<Self> {
        match <[Direction; 4]>::try_from(directions) {
            Ok(four) if Direction::ALL.iter().all(|each| four.contains(each)) => Ok(Self(four)),
            _ => bail!("an order names each direction once, such as up,left,down,right"),
        }
    }
}

/// Reads `up,left,down,right`, `u,l,d,r` and `ULDR`, in either case.
impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_lowercase();
        let mut words: Vec<&str> =
            text.split([',', '，', ' ']).filter(|word| !word.is_empty()).collect();
        if text.len() == 4 && text.chars().all(|letter| "uldr".contains(letter)) {
            words = (0..4).map(|index| &text[index..=index]).collect();
        }
        let direction = |word: &str| {
            Direction::ALL
                .into_iter()
                .find(|each| word == each.name() || word == &each.name()[..1])
                .ok_or_else(|| anyhow!("{word:?} is not up, left, down or right"))
        };
        words.into_iter().map(direction).collect::<Result<Vec<_>>>()?.try_into()
    }
}

impl fmt::Display for Order {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.map(Direction::name).join(","))
    }
}
