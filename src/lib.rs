//! Makes backtracking visible.

// A module imports only from the groups above its own.
mod files;
mod text;

mod problem;

mod trace;

mod replay;
mod search;

mod generate;
mod narrate;

mod inspect;
mod scene;

mod render;

mod homework;

mod cli;

pub use cli::command_line;
