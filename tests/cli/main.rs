//! Runs the program as its users do. One binary, so that the suite links once.

mod diff;
mod generate;
mod inspect;
mod puzzle_files;
mod puzzles;
mod reading;
mod searches;
mod solve;
mod support;
mod trace_files;
