//! Puzzles that one backtracker solves: fill each blank with a value that conflicts with nothing.

pub(crate) mod queens;

use serde::{Deserialize, Serialize};

use super::{Extent, Place, Value};
use queens::Queens;

/// A value written at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Choice {
    pub(crate) at: Place,
    pub(crate) value: Value,
}

pub(crate) trait Rules {
    fn extent(&self) -> Extent;

    /// What has to be filled, in order: one call for each.
    fn blanks(&self) -> Vec<Place>;

    /// The ways to fill one blank, in the order that they are tried.
    fn candidates(&self, blank: Place) -> Vec<Choice>;

    /// The clue or earlier choice that rules `choice` out.
    fn conflict(&self, choice: Choice, chosen: &[Choice]) -> Option<Place>;

    /// What the puzzle itself has written at a place.
    fn clue(&self, _at: Place) -> Option<Value> {
        None
    }

    /// What people call a place. It may be users' text.
    fn name(&self, at: Place) -> String {
        at.cell().map_or_else(|| at.bare(), |cell| cell.to_string())
    }

    /// A solution as `solve` prints it, without a final line end.
    fn show(&self, chosen: &[Choice]) -> String;
}

/// What a restore writes in every puzzle.
pub(crate) const EMPTY: Value = Value::Symbol('.');

/// Serialises as a trace's `problem`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Puzzle {
    Queens(Queens),
}

impl Puzzle {
    pub(crate) fn rules(&self) -> &dyn Rules {
        match self {
            Self::Queens(queens) => queens,
        }
    }
}
