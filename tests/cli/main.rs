//! Runs the program as its users do. One binary, so that the suite links once.

mod generate;
mod reading;
mod support;
