//! A submission's sources, chosen and ready to be built.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::language::{self, Language};
use super::scratch::Scratch;
use super::sources::{Source, SubmittedFile, files_in, without_environments};
use super::{BuildFailure, Containment, Program, Submission, archive, entry, failure};

const MAX_SOURCES: usize = 500;
const MAX_DATA_FILES: usize = 20;

/// How to make a program of a submission.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recipe {
    /// Words that mark the main file's name, where several files could start a program.
    pub(crate) favoured: &'static [&'static str],
    /// Main programs that call the submission. If there are any, its language must have one.
    pub(crate) drivers: Vec<Source>,
    /// For the compiler, or for Python itself. They follow ours, and so overrule them.
    pub(crate) flags: BTreeMap<Language, Vec<String>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Project {
    pub(crate) language: Language,
    /// Where the program starts.
    pub(crate) entry: Source,
    /// The sources that it may use.
    pub(crate) others: Vec<Source>,
    pub(crate) flags: Vec<String>,
    pub(super) is_driven: bool,
    /// Files that each run finds a copy of in its folder.
    pub(super) data: Vec<(PathBuf, Vec<u8>)>,
    pub(super) containment: Containment,
}

impl Project {
    /// The outer error is ours, such as a wrong path. The inner one is the submission's.
    pub(crate) fn read(
        submission: &Submission,
        recipe: &Recipe,
        containment: &Containment,
    ) -> Result<Result<Self, BuildFailure>> {
        let files = match submission {
            Submission::Path(path) => files_in(path)?,
            Submission::Files(files) => files.clone(),
            Submission::Command(_) => bail!("a command has no sources; name a file or a folder"),
        };
        let files = without_environments(files, |file| &file.name);
        // Zip files are opened only where there is no code beside them.
        if files.iter().any(SubmittedFile::is_code) {
            return Ok(Self::of_files(&files, recipe, containment));
        }
        let scratch = Scratch::new()?;
        let unpacked = archive::unpack_all(files, &scratch.code());
        Ok(unpacked.and_then(|files| Self::of_files(&files, recipe, containment)))
    }

    fn of_files(
        files: &[SubmittedFile],
        recipe: &Recipe,
        containment: &Containment,
    ) -> Result<Self, BuildFailure> {
        let mut sources = read_sources(files)?;
        // A copy of the driver often comes back with the submission.
        let is_driver = |source: &Source| {
            recipe.drivers.iter().any(|driver| driver.name.file_name() == source.name.file_name())
        };
        if !sources.iter().filter(|source| source.language().is_some()).all(is_driver) {
            sources.retain(|source| !is_driver(source));
        }
        let is_data = |file: &&SubmittedFile| {
            file.is_data() || sources.iter().any(|source| file.is_opened_by(&source.text))
        };
        let data = Vec::from_iter(files.iter().filter(is_data)).into_iter();
        let (language, entry, others) = entry::choose(files, sources, recipe.favoured)?;
        let data = data.filter_map(|file| Some((file.name.clone(), file.read().ok()?)));
        let project = Self {
            language,
            entry,
            others,
            flags: recipe.flags.get(&language).cloned().unwrap_or_default(),
            is_driven: false,
            data: data.take(MAX_DATA_FILES).collect(),
            containment: containment.clone(),
        };
        if recipe.drivers.is_empty() { Ok(project) } else { project.driven_by(&recipe.drivers) }
    }

    fn driven_by(mut self, drivers: &[Source]) -> Result<Self, BuildFailure> {
        let Some(driver) = drivers.iter().find(|driver| driver.language() == Some(self.language))
        else {
            let allowed =
                Vec::from_iter(drivers.iter().filter_map(Source::language).map(Language::title));
            let (own, allowed) = (self.language.title(), allowed.join(" or "));
            return failure(format!("it is written in {own}, but only {allowed} can be called"));
        };
        let name = Path::new("solution").with_extension(self.language.extension());
        let is_named_so = |source: &Source| source.name.file_name() == Some(name.as_os_str());
        let mut sources = self.others;
        sources.push(self.entry);
        let called = sources.iter().position(is_named_so).unwrap_or(sources.len() - 1);
        let beside =
            |name: &Path| sources[called].name.with_file_name(name.file_name().unwrap_or_default());
        let (own_name, driver_name) = (beside(&name), beside(&driver.name));
        // A Java file takes the name of its class.
        if self.language != Language::Java {
            sources[called].name = own_name;
        }
        self.entry = Source { name: driver_name, ..driver.clone() };
        Ok(Self { others: sources, is_driven: true, ..self })
    }

    /// The name of the source that came from the recipe, and not from the submission.
    pub(crate) fn driver(&self) -> Option<&Path> {
        self.is_driven.then_some(&self.entry.name)
    }

    /// The outer error is ours, such as a missing compiler. The inner one is the submission's.
    pub(crate) fn build(&self) -> Result<Result<Program, BuildFailure>> {
        language::build(self)
    }
}

fn read_sources(files: &[SubmittedFile]) -> Result<Vec<Source>, BuildFailure> {
    let sources = Vec::from_iter(files.iter().filter(|file| file.is_source()));
    if sources.len() > MAX_SOURCES {
        return failure(format!("there are more than {MAX_SOURCES} source files"));
    }
    let read = |file: &SubmittedFile| {
        Source::read(file)
            .or_else(|error| failure(format!("cannot read {}: {error}", file.name.display())))
    };
    sources.into_iter().map(read).collect()
}
