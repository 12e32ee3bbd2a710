//! Routes, logs, summaries and diffs: the views of a search that are text.

mod board;
pub(crate) mod counterpart;
pub(crate) mod diff;
pub(crate) mod log;
pub(crate) mod parting;
pub(crate) mod routes;
pub(crate) mod snapshot;
pub(crate) mod summary;
mod table;

use serde::Serialize;
use strum::{Display, EnumString, VariantNames};

/// How `inspect` prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Format {
    Text,
    Json,
    Csv,
    Markdown,
}

fn json_line(fields: &impl Serialize) -> String {
    serde_json::to_string(fields).expect("every key is a string") + "\n"
}
