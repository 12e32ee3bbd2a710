//! The common mistakes that have a model.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, VariantNames};

use super::Algorithm;

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumIter,
    EnumString,
    VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Mistake {
    ForgotRestore,
    ForgotMark,
    NoBoundsCheck,
    RowsColsSwapped,
    MissingDirection,
    FirstDirectionOnly,
    StopsAtFirst,
    WrongOrder,
    WallsInverted,
    IgnoresInput,
    NotShortest,
}

impl Mistake {
    /// Whether there is a model of this mistake in that search.
    pub(crate) fn befalls(self, algorithm: Algorithm) -> bool {
        match (self, algorithm) {
            (Self::NotShortest, _) => algorithm.style().keeps_distances,
            (_, Algorithm::Memo | Algorithm::Backtrack | Algorithm::Recorded) => false,
            (Self::ForgotRestore, _) => algorithm.style().takes_marks_back(),
            (Self::StopsAtFirst, _) => algorithm.style().finds_every_route(),
            _ => true,
        }
    }
}
