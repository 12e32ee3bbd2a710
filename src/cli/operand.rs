//! The file that a command is given, read and told from a trace.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use crate::problem::maze;
use crate::trace::{self, Trace};

/// How many bytes tell a trace from a maze.
const OPENING_BYTES: u64 = 1 << 16;

/// A maze or puzzle file, not yet understood.
pub(super) struct Operand {
    pub(super) name: String,
    pub(super) bytes: Vec<u8>,
}

pub(super) enum Opened {
    Trace(Box<Trace>),
    Other(Operand),
}

/// An operand as messages call it.
pub(super) fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// Reads a file, or standard input for `-`.
pub(super) fn open(path: &Path) -> Result<Opened> {
    let name = name(path);
    if path == Path::new("-") {
        return read(name, io::stdin().lock(), 0);
    }
    ensure!(!path.is_dir(), "{name} is a folder; name a file inside it");
    let file = File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => anyhow!("cannot read {name}: no such file; check the path"),
        kind => anyhow!("cannot read {name}: {kind}"),
    })?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    read(name, file, size)
}

/// `size` is 0 where it is not known beforehand.
fn read(name: String, mut input: impl Read, size: u64) -> Result<Opened> {
    let unreadable = || format!("cannot read {name}");
    let mut bytes = Vec::new();
    input.by_ref().take(OPENING_BYTES).read_to_end(&mut bytes).with_context(unreadable)?;
    if trace::looks_like_trace(&bytes) {
        ensure!(size <= trace::MAX_FILE_BYTES, "{name} is past the limit of 1 GiB for a trace");
        return Ok(Opened::Trace(Box::new(trace::read(&name, bytes.chain(input))?)));
    }
    let limit = maze::read::MAX_FILE_BYTES;
    if size <= limit {
        input.take(limit).read_to_end(&mut bytes).with_context(unreadable)?;
    }
    ensure!(size.max(bytes.len() as u64) <= limit, "{name} is past the limit of 64 MiB for a maze");
    Ok(Opened::Other(Operand { name, bytes }))
}
