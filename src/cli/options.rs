//! The options that every searching command shares.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use super::console::MAX_PRINTED_BYTES;
use super::puzzle::PuzzleOptions;
use crate::problem::maze::Order;
use crate::problem::maze::read::Hints;
use crate::search::Limits;
use crate::trace::{Algorithm, Mistake, Search};

/// A parser for an enum of a lower module, which lists its names in `--help`.
pub(super) fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

pub(super) fn maze_algorithm() -> impl TypedValueParser<Value = Algorithm> {
    let names = Algorithm::VARIANTS.iter().filter(|&&name| name != "backtrack");
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Algorithm>())
}

/// Reads `A..B`, `A..` and `..B`, both ends included.
pub(super) fn step_window(text: &str) -> Result<RangeInclusive<u64>> {
    let example = "give first..last, such as 20..45";
    let (first, last) = text.split_once("..").context(example)?;
    let end = |text: &str, open: u64| if text.is_empty() { Ok(open) } else { text.parse() };
    let (first, last) = (end(first, 1).context(example)?, end(last, u64::MAX).context(example)?);
    ensure!(first >= 1, "steps are counted from 1");
    ensure!(first <= last, "the window ends before it begins; {example}");
    Ok(first..=last)
}

/// How to read a maze file.
#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Maze file")]
pub(super) struct MazeOptions {
    /// The symbols that are wall, such as 0, 1 or '#'
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    wall: Option<String>,

    /// The start: row,col counted from 0, or its symbol
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    start: Option<String>,

    /// The goal: row,col counted from 0, or its symbol
    #[arg(long, value_name = "PLACE", allow_hyphen_values = true)]
    goal: Option<String>,
}

impl MazeOptions {
    pub(super) fn hints(&self, algorithm: Algorithm) -> Hints {
        Hints {
            wall: self.wall.clone(),
            start: self.start.clone(),
            goal: self.goal.clone(),
            frame_of_ones_is_wall: algorithm == Algorithm::FirstRoute,
        }
    }
}

#[derive(Args, Clone, Debug, Default, PartialEq)]
#[command(next_help_heading = "Search")]
pub(super) struct SearchOptions {
    /// The search to run [default: all-routes]
    #[arg(short, long, value_name = "NAME", value_parser = maze_algorithm())]
    pub(super) algorithm: Option<Algorithm>,

    /// The order of directions, such as up,left,down,right [default: the algorithm's own]
    #[arg(long, value_name = "DIRECTIONS")]
    pub(super) order: Option<Order>,

    /// Run our model of a common mistake in that search
    #[arg(long, value_name = "NAME", value_parser = one_of::<Mistake>(), conflicts_with = "puzzle")]
    pub(super) mistake: Option<Mistake>,

    /// Stop after N routes; 0 means no limit
    #[arg(long, value_name = "N")]
    pub(super) max_routes: Option<u64>,

    /// Stop after N steps; 0 means no limit [default: about 10 s of work, or 200 MB of output]
    #[arg(long, value_name = "N")]
    pub(super) max_steps: Option<u64>,

    #[command(flatten)]
    pub(super) maze: MazeOptions,

    #[command(flatten)]
    pub(super) puzzle: PuzzleOptions,
}

impl SearchOptions {
    pub(super) fn any_given(&self) -> bool {
        *self != Self::default()
    }

    pub(super) fn search(&self) -> Search {
        let implied = (self.mistake == Some(Mistake::NotShortest)).then_some(Algorithm::Bfs);
        let mut search = Search::new(self.algorithm.or(implied).unwrap_or_default());
        if self.mistake == Some(Mistake::WrongOrder) {
            search.order.0.reverse();
        }
        Search { order: self.order.unwrap_or(search.order), mistake: self.mistake, ..search }
    }

    pub(super) fn refuse_unmodelled_mistake(&self) -> Result<()> {
        let Search { algorithm, mistake: Some(mistake), .. } = self.search() else { return Ok(()) };
        let befalls = |name: &&str| name.parse().is_ok_and(|other| mistake.befalls(other));
        let others: Vec<&str> = Algorithm::VARIANTS.iter().copied().filter(befalls).collect();
        ensure!(
            mistake.befalls(algorithm),
            "there is no model of {mistake} for -a {algorithm}; use it with {}",
            others.join(", ")
        );
        Ok(())
    }

    pub(super) fn limits(&self, default_max_steps: u64) -> Limits {
        Limits {
            max_steps: Some(self.max_steps.unwrap_or(default_max_steps)).filter(|&limit| limit > 0),
            max_routes: self.max_routes.filter(|&limit| limit > 0),
        }
    }

    pub(super) fn max_printed_bytes(&self) -> u64 {
        if self.max_steps.is_some() { u64::MAX } else { MAX_PRINTED_BYTES }
    }
}
