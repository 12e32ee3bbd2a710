//! Routes, summaries and diffs: the views of a search that are text.

pub(crate) mod routes;
