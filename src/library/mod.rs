//! The public face of the crate. Each type wraps a private one, which is free to change.

mod error;
mod event;
mod gif;
mod maze;
mod search;
mod trace;

pub use error::Error;
pub use event::{Ended, Event, EventKind, Summary, Verdict};
pub use gif::GifOptions;
pub use maze::{Direction, Maze, ReadOptions};
pub use search::{Algorithm, Search};
pub use trace::Trace;
