//! A maze and its right answers, each worked out once, when it is first needed.

use std::sync::OnceLock;

use crate::homework::terms::{Require, Terms};
use crate::problem::maze::{Cell, Maze};
use crate::search::{self, GO_ON, Limits, STOP, Source};
use crate::trace::{Algorithm, Ended, Event, Search, Setup};

/// About a second of searching.
const MAX_COUNTING_STEPS: u64 = 200_000_000;
const MAX_LISTING_STEPS: u64 = 30_000_000;
/// How many cells the routes of one maze may have between them.
const MAX_KEPT_CELLS: usize = 5_000_000;

type Routes = Vec<Vec<Cell>>;

/// The answers are for the first terms that it is asked about: it belongs to one assignment.
#[derive(Debug)]
pub(in crate::homework) struct Question {
    maze: Maze,
    shortest: Option<Vec<Cell>>,
    count: OnceLock<Option<u64>>,
    routes: OnceLock<Option<Routes>>,
    grids: OnceLock<Option<Routes>>,
}

impl Question {
    pub(in crate::homework) fn new(maze: Maze) -> Self {
        let shortest =
            routes_of(&maze, Search::new(Algorithm::Bfs)).and_then(|mut routes| routes.pop());
        Self {
            maze,
            shortest,
            count: OnceLock::new(),
            routes: OnceLock::new(),
            grids: OnceLock::new(),
        }
    }

    pub(in crate::homework) fn maze(&self) -> &Maze {
        &self.maze
    }

    pub(in crate::homework) fn shortest(&self) -> Option<&[Cell]> {
        self.shortest.as_deref()
    }

    /// `None` if there are too many to count.
    pub(in crate::homework) fn count(&self) -> Option<u64> {
        *self.count.get_or_init(|| {
            if self.shortest.is_none() {
                return Some(0);
            }
            let setup = Setup::maze(self.maze.clone(), Search::new(Algorithm::AllRoutes));
            let limits = Limits { max_steps: Some(MAX_COUNTING_STEPS), max_routes: None };
            let summary = search::run(&setup, limits, |_: Event| GO_ON);
            (summary.ended == Ended::Finished).then_some(summary.tally.routes)
        })
    }

    /// The routes that the reference prints, in its order. `None` if there are too many.
    pub(in crate::homework) fn model_answer(&self, terms: &Terms) -> Option<&[Vec<Cell>]> {
        let finds_every_route = terms.search.style().finds_every_route();
        let algorithm = match terms.require {
            Require::All => Algorithm::AllRoutes,
            Require::Exact if finds_every_route => Algorithm::AllRoutes,
            Require::Exact | Require::Any if !terms.search.style().keeps_distances => {
                // It finds the same first route as backtracking does, in linear time.
                Algorithm::NoRestore
            }
            _ => Algorithm::Bfs,
        };
        let routes = || match self.shortest {
            Some(_) => routes_of(&self.maze, Search { algorithm, ..terms.search }),
            None => Some(Vec::new()),
        };
        self.routes.get_or_init(routes).as_deref()
    }

    /// The same routes, each with its cells row by row, as a grid has them.
    pub(super) fn model_grids(&self, terms: &Terms) -> Option<&[Vec<Cell>]> {
        let grids = || {
            let mut grids = self.model_answer(terms)?.to_vec();
            grids.iter_mut().for_each(|grid| grid.sort_unstable());
            Some(grids)
        };
        self.grids.get_or_init(grids).as_deref()
    }

    /// About how many bytes a correct program may print. `None` if that cannot be worked out.
    pub(in crate::homework) fn answer_size(&self, terms: &Terms) -> Option<u64> {
        let size = |route: &Vec<Cell>| (3 * self.maze.walls().len()).max(12 * route.len()) as u64;
        match terms.require {
            Require::Count => self.count().map(|_| 0),
            Require::Length => Some(0),
            _ => Some(self.model_answer(terms)?.iter().map(size).sum()),
        }
    }
}

fn routes_of(maze: &Maze, search: Search) -> Option<Routes> {
    let (mut routes, mut kept) = (Vec::new(), 0);
    let max_steps = search.style().finds_every_route().then_some(MAX_LISTING_STEPS);
    let source =
        Source::Live(Setup::maze(maze.clone(), search), Limits { max_steps, max_routes: None });
    let summary = source.each_route(|replay, (number, places)| {
        routes.push(replay.route().cells());
        kept += places;
        if kept > MAX_KEPT_CELLS && number > 1 { STOP } else { GO_ON }
    });
    (summary.ended == Ended::Finished).then_some(routes)
}
