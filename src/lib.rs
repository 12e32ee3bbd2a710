//! Makes backtracking visible.
//!
//! A search of a maze emits an event for every try, mark and restore, and everything else is a
//! view of those events. This library reads a maze, runs a search, reads and writes its trace, and
//! renders a GIF. The `mazetrace` program does the rest: other formats, puzzles and homework.
//!
//! ```
//! use mazetrace::{GifOptions, Maze, Search};
//!
//! let maze = Maze::read("S.#\n#.#\n#.G\n")?;
//! let search = Search::new(&maze);
//! assert_eq!(search.summary().routes, 1);
//!
//! let mut gif = Vec::new();
//! search.render_gif(&mut gif, &GifOptions::new())?;
//! # Ok::<(), mazetrace::Error>(())
//! ```

#![warn(missing_docs)]

// The groups are the rows of `docs/architecture.md`, which says what may import what.
mod files;
mod interrupt;
mod text;

mod problem;
mod sandbox;

mod trace;

mod replay;
mod search;

mod generate;
mod narrate;

mod record;

mod inspect;
mod scene;

mod render;

mod homework;
mod quiz;

mod cli;
mod library;

pub use cli::command_line;
pub use library::{
    Algorithm, Direction, Ended, Error, Event, EventKind, GifOptions, Maze, ReadOptions, Search,
    Summary, Trace, Verdict,
};
