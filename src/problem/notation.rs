//! How people write a place. Files and JSON always have `[row,col]` from 0.

use super::Place;
use super::maze::Cell;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notation {
    /// The number of the first row and the first column.
    pub(crate) origin: i32,
    /// The column comes first, as x,y.
    pub(crate) is_xy: bool,
}

impl Notation {
    /// `place` with the numbers that people see, for printing alone.
    pub(crate) fn shown(self, place: impl Into<Place>) -> Place {
        match place.into() {
            Place::Cell(cell) => {
                self.ordered(cell.row + self.origin, cell.col + self.origin).into()
            }
            Place::Index(index) => Place::Index(index + self.origin),
            Place::Nowhere => Place::Nowhere,
        }
    }

    /// The cell that someone means by these two numbers.
    pub(crate) fn meant(self, typed: Cell) -> Cell {
        self.ordered(typed.row.saturating_sub(self.origin), typed.col.saturating_sub(self.origin))
    }

    /// `row,col` or `x,y`.
    pub(crate) fn pattern(self) -> &'static str {
        if self.is_xy { "x,y" } else { "row,col" }
    }

    /// For a message: `row,col counted from 0`.
    pub(crate) fn rule(self) -> String {
        format!("{} counted from {}", self.pattern(), self.origin)
    }

    fn ordered(self, one: i32, other: i32) -> Cell {
        if self.is_xy { Cell::new(other, one) } else { Cell::new(one, other) }
    }
}
