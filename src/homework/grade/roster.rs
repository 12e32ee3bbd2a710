//! Who handed in which files, from the names in a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use regex::Regex;

use crate::sandbox::{SubmittedFile, files_in, is_clutter};
use crate::text::{encoding_of, printable};

/// Moodle's names, for a folder or a file, and Canvas's.
static PLATFORMS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [
        r"(?s)^(?<name>.+?)_(?<id>[0-9]+)_assignsubmission_[a-z]+(?:_(?<file>.+)?)?$",
        r"(?s)^(?<name>.+?)(?<late>_(?i:late))?_(?<id>[1-9][0-9]*)_(?<upload>[1-9][0-9]*)_(?<file>.+)$",
    ]
    .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
});

#[derive(Debug, Default)]
pub(crate) struct Student {
    /// No two are the same.
    pub(crate) name: String,
    /// Moodle's participant or Canvas's user, or empty.
    pub(super) id: String,
    pub(super) is_late: bool,
    /// A name that is safe on any file system, and no other student's.
    pub(super) feedback_file: String,
    pub(super) parts: Vec<Part>,
}

/// A file or a folder that a student handed in.
#[derive(Debug)]
pub(super) struct Part {
    pub(super) path: PathBuf,
    /// The file's name before the platform changed it.
    own_name: Option<String>,
    /// Canvas turns a second upload of `tools.h` into `tools-1.h`.
    may_be_numbered: bool,
}

impl Part {
    pub(super) fn file_name(&self) -> String {
        printable(&file_name(&self.path))
    }
}

impl Student {
    pub(super) fn files(&self) -> Result<Vec<SubmittedFile>> {
        let mut files: Vec<SubmittedFile> = Vec::new();
        for Part { path, own_name, may_be_numbered } in &self.parts {
            let Some(own_name) = own_name.as_ref().filter(|_| path.is_file()) else {
                files.extend(files_in(path)?);
                continue;
            };
            let is_free = |name: &String| {
                self.parts.iter().all(|part| part.own_name.as_ref() != Some(name))
                    && files.iter().all(|file| file.name != Path::new(name))
            };
            let name = unnumbered(own_name).filter(|name| *may_be_numbered && is_free(name));
            let name = name.as_ref().unwrap_or(own_name).into();
            files.push(SubmittedFile { path: path.clone(), name });
        }
        Ok(files)
    }
}

fn unnumbered(file: &str) -> Option<String> {
    let (stem, extension) = file.rsplit_once('.')?;
    let (stem, number) = stem.rsplit_once('-')?;
    number.parse::<u8>().ok().map(|_| format!("{stem}.{extension}"))
}

/// Every entry of `folder` belongs to one student, but for clutter and the paths in `ours`.
pub(super) fn read(folder: &Path, ours: &[PathBuf]) -> Result<Vec<Student>> {
    let shown = folder.display();
    ensure!(
        !folder.is_file(),
        "{shown} is a file; name the folder of submissions (unpack a download first), \
         or use `mazetrace check` for one program"
    );
    let ours: Vec<PathBuf> = ours.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let is_ours = |entry: &PathBuf| entry.canonicalize().is_ok_and(|entry| ours.contains(&entry));
    let entries = entries(folder).with_context(|| format!("cannot read the folder {shown}"))?;
    let mut found: BTreeMap<(String, Option<PathBuf>), Student> = BTreeMap::new();
    for path in entries.into_iter().filter(|entry| !is_ours(entry)).flat_map(unwrapped) {
        let Student { name, id, is_late, parts, .. } = owner(&path);
        // Only a platform's ID joins two entries.
        let key = (format!("{name}/{id}"), id.is_empty().then_some(path));
        let student = found.entry(key).or_insert(Student { name, id, ..Student::default() });
        student.is_late |= is_late;
        student.parts.extend(parts);
    }
    ensure!(!found.is_empty(), "{shown} is empty; put a file or a folder in it for each student");
    let mut students = Vec::from_iter(found.into_values());
    tell_apart(&mut students);
    Ok(students)
}

fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| !is_clutter(&file_name(path)));
    paths.sort();
    Ok(paths)
}

/// Unpacking a platform's download often puts one more folder around it.
fn unwrapped(entry: PathBuf) -> Vec<PathBuf> {
    let has_id = |path: &PathBuf| !owner(path).id.is_empty();
    match entries(&entry) {
        Ok(inner) if !has_id(&entry) && inner.len() > 1 && inner.iter().all(has_id) => inner,
        _ => vec![entry],
    }
}

fn file_name(path: &Path) -> String {
    let bytes = path.file_name().unwrap_or_default().as_encoded_bytes();
    encoding_of(bytes).decode(bytes).0.into_owned()
}

fn owner(path: &Path) -> Student {
    let entry = file_name(path);
    let mut part = Part { path: path.to_owned(), own_name: None, may_be_numbered: false };
    let Some(found) = PLATFORMS.iter().find_map(|platform| platform.captures(&entry)) else {
        let stem = path.file_stem().filter(|_| !path.is_dir());
        let name = stem.map_or(entry, |stem| stem.to_string_lossy().into_owned());
        return Student { name: printable(&name), parts: vec![part], ..Student::default() };
    };
    part.own_name = found.name("file").map(|file| file.as_str().to_owned());
    part.may_be_numbered = found.name("upload").is_some();
    Student {
        name: printable(&found["name"]),
        id: found["id"].to_owned(),
        is_late: found.name("late").is_some(),
        parts: vec![part],
        ..Student::default()
    }
}

/// Namesakes get their ID, or their file's whole name.
fn tell_apart(students: &mut [Student]) {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for student in &*students {
        *counts.entry(student.name.clone()).or_default() += 1;
    }
    for student in students.iter_mut().filter(|student| counts[&student.name] > 1) {
        student.name = match student.id.as_str() {
            "" => student.parts[0].file_name(),
            id => format!("{} ({id})", student.name),
        };
    }
    students.sort_by_cached_key(|student| student.name.to_lowercase());
    let (mut names, mut files) = (BTreeSet::new(), BTreeSet::new());
    for student in students {
        student.name = first_free(&student.name, |name| names.insert(name.to_owned()));
        // Windows and macOS take `Li.txt` and `li.txt` for one file.
        let stem = first_free(&file_stem(&student.name), |stem| files.insert(stem.to_lowercase()));
        student.feedback_file = stem + ".txt";
    }
}

fn first_free(name: &str, mut claim: impl FnMut(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    let mut candidates = [name.to_owned()].into_iter().chain(numbered);
    candidates.find(|candidate| claim(candidate)).expect("the numbers do not run out")
}

fn file_stem(name: &str) -> String {
    let short = &name[..name.floor_char_boundary(200)];
    short.replace(['/', '\\', ':', '*', '?', '"', '<', '>', '|'], "_")
}
