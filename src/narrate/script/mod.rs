//! What each algorithm and puzzle has to say, one to a file.

mod all_routes;
mod bfs;
mod first_route;
mod maze;
mod memo;
mod mistaken;
mod no_restore;
mod puzzle;
mod stack;

use super::{Label, Lang, Line};
use crate::problem::puzzle::Choice;
use crate::problem::{Place, Problem};
use crate::replay::{Replay, Step};
use crate::trace::{Algorithm, Setup};
use maze::{MazeScript, MazeWords};

pub(super) trait Script: Sync {
    fn title(&self) -> String;

    fn listing(&self) -> Vec<Line>;

    fn opening(&self) -> String;

    fn sentence(&self, step: &Step) -> String;

    /// What a modelled mistake does in this step, which says more than that the step is illegal.
    fn blunder(&self, _step: &Step) -> Option<String> {
        None
    }

    /// `capped` means that it stopped at the number of routes asked for, so there may be more.
    fn result(&self, end: &Replay, capped: bool) -> String;

    fn call(&self, at: Place) -> String;

    fn choice(&self, choice: Choice) -> String {
        choice.at.bare()
    }

    fn stack_heading(&self) -> Label {
        Label::CALL_STACK
    }

    fn badge(&self, step: &Step) -> Label {
        Label::of_step(step)
    }
}

pub(super) fn of(setup: &Setup, lang: Lang) -> Box<dyn Script + '_> {
    let maze = match &setup.problem {
        Problem::Maze(maze) => maze,
        Problem::Puzzle(puzzle) => return puzzle::script(puzzle, lang),
    };
    let algorithm: &dyn MazeScript =
        match mistaken::algorithm(setup.search.algorithm, setup.search.mistake) {
            Algorithm::AllRoutes | Algorithm::Backtrack => &all_routes::AllRoutes,
            Algorithm::FirstRoute => &first_route::FirstRoute,
            Algorithm::NoRestore => &no_restore::NoRestore,
            Algorithm::Stack => &stack::Stack,
            Algorithm::Bfs => &bfs::Bfs,
            Algorithm::Memo => &memo::Memo,
        };
    Box::new(MazeWords { maze, search: setup.search, lang, algorithm })
}
