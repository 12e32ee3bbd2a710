//! The common mistakes that have a model.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, VariantNames};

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
