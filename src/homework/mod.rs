//! Assignments, answers, diagnosis and reports.

mod answer;
mod assignment;
mod crash;
mod diagnose;
mod exam;
mod explain;
pub(crate) mod export;
mod feedback;
pub(crate) mod grade;
mod judge;
mod report;
mod reruns;
mod route;
mod single;
mod task;
mod terms;
mod words;

pub(crate) use assignment::{Assignment, DEFAULT_SEED};
pub(crate) use diagnose::advice;
pub(crate) use exam::{check, check_in_parallel};
pub(crate) use judge::Verdict;
pub(crate) use report::{Audience, CaseReport, Report, Standing};
pub(crate) use single::{check_output, check_output_with_maze, check_own_maze, check_trace};
pub(crate) use terms::{Coords, Require};
