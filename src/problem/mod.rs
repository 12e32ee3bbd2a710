//! The maze and each puzzle: its rules, and reading it from a file.

pub(crate) mod maze;
