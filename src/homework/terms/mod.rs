//! What holds for every case of an assignment.

mod input;
mod no_route;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoEnumIterator, VariantNames};

use crate::sandbox::RunLimits;
use crate::trace::{Algorithm, Search};
pub(super) use input::{Endpoints, InputFormat};
pub(super) use no_route::{NoRouteLines, Said, after_prompt, has_word, without_asides};

pub(super) const USUAL_LIMITS: RunLimits =
    RunLimits { time: Duration::from_secs(2), memory: 512 << 20, output: 1 << 20 };

#[derive(Clone, Debug)]
pub(crate) struct Terms {
    /// The reference search.
    pub(crate) search: Search,
    pub(crate) require: Require,
    pub(super) input: InputFormat,
    pub(super) formats: Vec<AnswerFormat>,
    pub(super) no_route: NoRouteLines,
    pub(super) limits: RunLimits,
}

impl Terms {
    pub(super) fn usual(algorithm: Algorithm, require: Option<Require>) -> Self {
        Self {
            search: Search::new(algorithm),
            require: require.unwrap_or(Require::usual(algorithm)),
            input: InputFormat::usual(algorithm),
            formats: AnswerFormat::iter().collect(),
            no_route: NoRouteLines::default(),
            limits: USUAL_LIMITS,
        }
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Require {
    /// Any valid route.
    Any,
    /// Every route once, in any order.
    All,
    /// A shortest route.
    Shortest,
    /// The reference's routes, in its order.
    Exact,
    /// The number of routes.
    Count,
    /// The number of moves in a shortest route.
    Length,
}

impl Require {
    pub(super) fn usual(algorithm: Algorithm) -> Self {
        match algorithm {
            _ if algorithm.style().finds_every_route() => Self::All,
            _ if algorithm.style().keeps_distances => Self::Shortest,
            _ => Self::Any,
        }
    }

    pub(super) fn is_number(self) -> bool {
        matches!(self, Self::Count | Self::Length)
    }

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Any => "A route through a maze",
            Self::All => "Every route through a maze",
            Self::Shortest => "A shortest route through a maze",
            Self::Exact => "Searching a maze in a given order",
            Self::Count => "Counting the routes through a maze",
            Self::Length => "The shortest distance through a maze",
        }
    }
}

/// A way to print a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumIter)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(super) enum AnswerFormat {
    Grid,
    Matrix,
    Moves,
    Coordinates,
}
