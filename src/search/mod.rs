//! The searches, one algorithm to a file. Each is a plain loop that reports what it does.
//!
//! A recursive program's calls are kept in a `Vec`, so depth is no limit.

mod all_routes;
mod backtrack;
mod bfs;
mod first_route;
mod flaws;
mod grid;
mod memo;
mod mistaken;
mod no_restore;
mod recorder;
mod source;

use std::ops::ControlFlow;

use crate::problem::Problem;
use crate::trace::{Algorithm, Event, Search, Setup, Summary};
pub(crate) use flaws::{Flaws, Memory, Overrun, Restoring};
pub(crate) use mistaken::Model;
use recorder::Recorder;
pub(crate) use recorder::{GO_ON, Limits, STOP, Sink};
pub(crate) use source::Source;

/// Runs a search, handing each event to `sink`. The same setup always gives the same events.
pub(crate) fn run(setup: &Setup, limits: Limits, sink: impl Sink) -> Summary {
    if let (Problem::Maze(maze), Some(_)) = (&setup.problem, setup.search.mistake) {
        // One copy of the models serves every sink, as their speed matters little.
        let sink: &mut dyn FnMut(Event) -> ControlFlow<()> = &mut { sink };
        return Model::new(setup.search).run(maze, limits, sink);
    }
    let Search { algorithm, order, .. } = setup.search;
    let recorder = Recorder::new(algorithm, limits, sink);
    let maze = match &setup.problem {
        Problem::Puzzle(puzzle) => {
            return recorder.run(|trace| backtrack::search(puzzle.rules(), trace));
        }
        Problem::Maze(maze) => maze,
    };
    match algorithm {
        // `stack` is this very loop; only its listing differs.
        Algorithm::AllRoutes | Algorithm::Stack | Algorithm::Backtrack => {
            recorder.run(|trace| all_routes::search(maze, order, trace))
        }
        Algorithm::FirstRoute => recorder.run(|trace| first_route::search(maze, order, trace)),
        Algorithm::NoRestore => recorder.run(|trace| no_restore::search(maze, order, trace)),
        Algorithm::Bfs => recorder.run(|trace| bfs::search(maze, order, trace)),
        Algorithm::Memo => recorder.run(|trace| memo::search(maze, order, trace)),
    }
}
