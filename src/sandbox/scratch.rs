//! Temporary folders, and the record of what an interruption has to clear away.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use tempfile::TempDir;

pub(super) struct Live {
    pub(super) folders: BTreeSet<PathBuf>,
    /// The leader of each running process group.
    pub(super) groups: BTreeSet<u32>,
}

pub(super) fn live() -> MutexGuard<'static, Live> {
    static LIVE: Mutex<Live> =
        Mutex::new(Live { folders: BTreeSet::new(), groups: BTreeSet::new() });
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Holds one program's code, and a folder for each of its runs.
pub(super) struct Scratch(TempDir);

const NO_FOLDER: &str = "cannot make a temporary folder; set TMPDIR to a place with room";

impl Scratch {
    pub(super) fn new() -> Result<Self> {
        #[cfg(unix)]
        super::unix::clear_up_on_interrupt()?;
        let mut live = live();
        let folder = TempDir::with_prefix("mazetrace-").context(NO_FOLDER)?;
        live.folders.insert(folder.path().to_owned());
        fs::create_dir(folder.path().join("code")).context(NO_FOLDER)?;
        Ok(Self(folder))
    }

    /// The sources, and what is built from them.
    pub(super) fn code(&self) -> PathBuf {
        self.0.path().join("code")
    }

    pub(super) fn subfolder(&self) -> Result<TempDir> {
        TempDir::with_prefix_in("run-", self.0.path()).context(NO_FOLDER)
    }

    /// Leaves the names that the author knows, so that a message is the same on every run.
    pub(super) fn without_own_path(&self, message: &[u8]) -> String {
        let path = self.code().join("");
        String::from_utf8_lossy(message).replace(&*path.to_string_lossy(), "")
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        live().folders.remove(self.0.path());
    }
}
