//! Makes backtracking visible.

mod files;
mod text;

mod problem;
