//! Assignments, answers, running programs, diagnosis and reports.

pub(crate) mod run;
