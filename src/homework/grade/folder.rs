//! The output folder. We remove a file from it only if it shows that we wrote it.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use sha1_smol::Sha1;

use super::Student;
use super::ledger::Ledger;
use super::students::file_stem;
use crate::files::{OutputFile, write_whole};

pub(super) const GRADES: &str = "grades.csv";
pub(super) const CASES: &str = "cases.csv";
pub(super) const PAGE: &str = "index.html";
pub(super) const FEEDBACK_FOR: &str = ": feedback for ";
const FEEDBACK: &str = "feedback";
const EXPLAIN: &str = "explain";

pub(super) struct Folder {
    pub(super) path: PathBuf,
    /// The system lets it go when we end, however we end.
    _lock: File,
}

impl Folder {
    pub(super) fn open(path: &Path) -> Result<Self> {
        // Windows does not lock a file that is open for appending alone.
        let mut options = File::options();
        let lock = fs::create_dir_all(path.join(FEEDBACK))
            .and_then(|()| options.create(true).read(true).append(true).open(path.join(".lock")))
            .with_context(|| {
                format!("cannot write in {}; name a folder that you may write in", path.display())
            })?;
        // Some network drives have no locks, which is no reason not to grade.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            bail!(
                "another `mazetrace grade` is writing in {}; wait for it, or name another folder",
                path.display()
            );
        }
        for name in [GRADES, CASES, PAGE] {
            OutputFile::create(&path.join(name))?;
        }
        Ok(Self { path: path.to_owned(), _lock: lock })
    }

    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        write_whole(&self.path.join(name), bytes)
    }

    pub(super) fn write_feedback(&self, student: &Student, text: &str) -> Result<()> {
        self.write(&format!("{FEEDBACK}/{}.txt", student.file_stem), text.as_bytes())
    }

    fn explanation(&self, student: &Student) -> PathBuf {
        self.path.join(EXPLAIN).join(format!("{}.html", student.file_stem))
    }

    pub(super) fn has_explanation(&self, student: &Student) -> bool {
        self.explanation(student).is_file()
    }

    /// With no page, it removes that of an earlier run.
    pub(super) fn write_explanation(&self, student: &Student, page: Option<Vec<u8>>) -> Result<()> {
        let path = self.explanation(student);
        let Some(page) = page else { return remove_if(&path, is_our_explanation) };
        fs::create_dir_all(self.path.join(EXPLAIN))?;
        write_whole(&path, &[signature(&student.file_stem).as_bytes(), &page].concat())
    }

    /// Removes the files of students who have been renamed or taken out.
    pub(super) fn remove_all_but(&self, students: &[Student]) -> Result<()> {
        let stems: HashSet<&str> = students.iter().map(|student| &*student.file_stem).collect();
        let is_our_feedback: fn(&str, &str) -> bool = is_our_feedback;
        for (folder, is_ours) in [(FEEDBACK, is_our_feedback), (EXPLAIN, is_our_explanation)] {
            for entry in fs::read_dir(self.path.join(folder)).into_iter().flatten().flatten() {
                remove_if(&entry.path(), |stem, opening| {
                    !stems.contains(stem) && is_ours(stem, opening)
                })?;
            }
        }
        Ok(())
    }

    pub(super) fn write_upload(&self, name: &str, bytes: &[u8], ledger: &mut Ledger) -> Result<()> {
        ledger.uploads.insert(name.to_owned(), Sha1::from(bytes).digest().to_string());
        self.write(name, bytes)
    }

    /// An upload from an earlier run has old grades. Tells whether it was there, as we left it.
    pub(super) fn remove_upload(&self, name: &str, ledger: &mut Ledger) -> bool {
        let path = self.path.join(name);
        let is_as_left = |digest| {
            fs::read(&path).is_ok_and(|bytes| Sha1::from(bytes).digest().to_string() == digest)
        };
        ledger.uploads.remove(name).is_some_and(is_as_left) && fs::remove_file(&path).is_ok()
    }
}

/// `is_ours` is given the file's stem and its first line.
fn remove_if(path: &Path, is_ours: impl Fn(&str, &str) -> bool) -> Result<()> {
    let is_page_or_text = path.extension().is_some_and(|own| own == "txt" || own == "html");
    let mut opening = Vec::new();
    if is_page_or_text && path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(4096).read_to_end(&mut opening));
    }
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if String::from_utf8_lossy(&opening).lines().next().is_some_and(|line| is_ours(&stem, line)) {
        fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    Ok(())
}

/// It names the student after whom the file is named, so a copy under another name is not ours.
fn is_our_feedback(stem: &str, first_line: &str) -> bool {
    let number = first_line
        .rsplit_once(FEEDBACK_FOR)
        .and_then(|(_, name)| stem.strip_prefix(&file_stem(name)));
    let is_number = |rest: &str| rest.strip_prefix(" (")?.strip_suffix(')')?.parse::<u32>().ok();
    number.is_some_and(|rest| rest.is_empty() || is_number(rest).is_some())
}

fn is_our_explanation(stem: &str, first_line: &str) -> bool {
    signature(stem).trim_end() == first_line
}

fn signature(stem: &str) -> String {
    format!("<!-- mazetrace grade {} -->\n", Sha1::from(stem).digest())
}
