//! The files of a submission, and their text.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use encoding_rs::{Encoding, UTF_8};
use regex::{Captures, Regex};
use walkdir::WalkDir;

use crate::text;

const MAX_FILE_BYTES: u64 = 4 << 20;

/// What editors, archivers and build tools leave in a project, besides hidden files.
const CLUTTER: &str =
    "__MACOSX __pycache__ CMakeFiles node_modules site-packages target Thumbs.db desktop.ini";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SubmittedFile {
    pub(crate) path: PathBuf,
    /// Its path within the submission, as its author named it.
    pub(crate) name: PathBuf,
}

impl SubmittedFile {
    pub(crate) fn read(&self) -> io::Result<Vec<u8>> {
        // Opening a pipe would wait for ever.
        if !fs::metadata(&self.path)?.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut bytes = Vec::new();
        File::open(&self.path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(io::Error::other("it is past the limit of 4 MiB"));
        }
        Ok(bytes)
    }

    /// In lower case, and empty if there is none.
    pub(crate) fn extension(&self) -> String {
        self.name.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }
}

/// A file itself, or the files below a folder. Links inside it are left out, as one could point
/// at the answers.
pub(crate) fn files_in(path: &Path) -> Result<Vec<SubmittedFile>> {
    let unreadable = |cause| anyhow!("cannot read {}: {cause}; check the path", path.display());
    if !fs::metadata(path).map_err(|error| unreadable(error.kind()))?.is_dir() {
        let name = path.file_name().unwrap_or_default().into();
        return Ok(vec![SubmittedFile { path: path.to_owned(), name }]);
    }
    let walk = WalkDir::new(path).min_depth(1).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| !is_clutter(&entry.file_name().to_string_lossy())) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(path)?.to_owned();
            files.push(SubmittedFile { path: entry.into_path(), name });
        }
    }
    Ok(files)
}

pub(crate) fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || CLUTTER.split(' ').any(|clutter| clutter == name)
}

#[derive(Clone, Debug)]
pub(super) struct Source {
    pub(super) name: PathBuf,
    pub(super) text: String,
    /// As it was saved, but UTF-8 for any file with a byte-order mark, which few compilers read.
    pub(super) encoding: &'static Encoding,
}

impl Source {
    pub(super) fn new(name: impl Into<PathBuf>, text: &str) -> Self {
        Self { name: name.into(), text: text.into(), encoding: UTF_8 }
    }

    pub(super) fn read(file: &SubmittedFile) -> io::Result<Self> {
        let (name, bytes) = (file.name.with_extension(file.extension()), file.read()?);
        let (text, encoding, _) = text::encoding_of(&bytes).decode(&bytes);
        Ok(Self { name, text: text.into_owned(), encoding: encoding.output_encoding() })
    }

    pub(super) fn stem(&self) -> String {
        self.name.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn has_extension(&self, extensions: &[&str]) -> bool {
        self.name.extension().is_some_and(|own| extensions.iter().any(|&other| own == other))
    }

    /// The name in a form that no compiler takes for an option.
    pub(super) fn argument(&self) -> PathBuf {
        let is_plain = !self.name.to_string_lossy().starts_with(['-', '@']);
        if is_plain { self.name.clone() } else { Path::new(".").join(&self.name) }
    }

    /// The text of a C-like source, with comments and literals blanked in place.
    pub(super) fn code(&self) -> String {
        static PROSE: LazyLock<Regex> = LazyLock::new(|| {
            let pattern =
                r#"//.*|/\*(?s:.*?)\*/|"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"#;
            Regex::new(pattern).expect("the pattern is valid")
        });
        PROSE.replace_all(&self.text, |found: &Captures| " ".repeat(found[0].len())).into_owned()
    }
}
