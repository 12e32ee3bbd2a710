//! From submitted files to a program, one language to a file.

mod c;
mod entry;
mod java;
mod python;
mod rust;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::process::{self, Launch};
use super::scratch::Scratch;
use super::sources::{Source, SubmittedFile};
use super::toolchain::Found;
use super::{BuildFailure, Containment, Ending, Program, Recipe, RunLimits, archive};

const LANGUAGES: [&Language; 5] = [&c::C, &c::CPP, &java::JAVA, &python::PYTHON, &rust::RUST];
const HEADERS: [&str; 4] = ["h", "hh", "hpp", "inc"];
const DATA: [&str; 4] = ["txt", "in", "dat", "csv"];
const MAX_FILES: usize = 500;
const MAX_ZIPS: usize = 10;
const MAX_MESSAGE_LINES: usize = 30;
const BUILD_LIMITS: RunLimits =
    RunLimits { time: Duration::from_secs(30), memory: 2 << 30, output: 16 << 20 };

/// The built program. No source has this name, as it has no source's extension.
const EXECUTABLE: &str = "program.exe";

struct Language {
    name: &'static str,
    extensions: &'static [&'static str],
    toolchain: &'static Found,
    /// What to install if the toolchain is missing.
    needs: &'static str,
    /// Whether a program could start in the first source, given all of them.
    is_entry: fn(&Source, &[Source]) -> bool,
    plan: fn(Project) -> Plan,
    /// A correct program. If it does not build either, the fault is not the submission's.
    control: &'static str,
}

struct Project<'a> {
    entry: Source,
    /// The sources that are not programs of their own.
    others: Vec<Source>,
    tool: &'a Path,
    /// Where the build happens.
    folder: &'a Path,
}

struct Plan {
    /// The files to write.
    sources: Vec<Source>,
    /// Ways to build, of which one has to work. The first one's errors are reported.
    attempts: Vec<Launch>,
    launch: Launch,
}

fn failure<T>(message: impl Into<String>) -> Result<T, BuildFailure> {
    Err(BuildFailure { message: message.into() })
}

/// Zip files are opened only where there is no source beside them.
pub(super) fn build(
    files: &[SubmittedFile],
    recipe: &Recipe,
    containment: &Containment,
) -> Result<Result<Program, BuildFailure>> {
    let zips = files.iter().filter(|file| file.extension() == "zip");
    let zips = zips.take(if files.iter().any(is_source) { 0 } else { MAX_ZIPS });
    let (scratch, mut files) = (Scratch::new()?, files.to_vec());
    for (index, zip) in zips.enumerate() {
        let folder = scratch.code().join(index.to_string());
        match archive::unpack(&zip.path, &folder, |file| is_source(file) || is_data(file)) {
            Ok(unpacked) => files.extend(unpacked),
            Err(error) => {
                return Ok(failure(format!("cannot unpack {}: {error}", zip.name.display())));
            }
        }
    }
    let chosen = read(&files).and_then(|all| entry::choose(&files, all, recipe.favoured));
    let (language, entry, others) = match chosen {
        Ok(chosen) => chosen,
        Err(failure) => return Ok(Err(failure)),
    };
    let mut built = compile(language, entry, others, containment)?;
    match &mut built {
        Ok(program) => program.data = data_files(&files),
        Err(_) => prove_toolchain(language, containment)?,
    }
    Ok(built)
}

fn language_of(source: &Source) -> Option<&'static Language> {
    LANGUAGES.into_iter().find(|language| source.has_extension(language.extensions))
}

fn is_source(file: &SubmittedFile) -> bool {
    let mut known = LANGUAGES.iter().flat_map(|language| language.extensions).chain(&HEADERS);
    known.any(|&extension| extension == file.extension())
}

fn is_data(file: &SubmittedFile) -> bool {
    DATA.contains(&file.extension().as_str())
}

fn read(files: &[SubmittedFile]) -> Result<Vec<Source>, BuildFailure> {
    let sources: Vec<&SubmittedFile> = files.iter().filter(|file| is_source(file)).collect();
    if sources.len() > MAX_FILES {
        return failure(format!("there are more than {MAX_FILES} source files"));
    }
    let read = |file: &SubmittedFile| {
        Source::read(file)
            .or_else(|error| failure(format!("cannot read {}: {error}", file.name.display())))
    };
    sources.into_iter().map(read).collect()
}

/// Files that the program may open by name.
fn data_files(files: &[SubmittedFile]) -> Vec<(PathBuf, Vec<u8>)> {
    let data = files.iter().filter(|file| is_data(file));
    data.filter_map(|file| Some((file.name.clone(), file.read().ok()?))).take(20).collect()
}

fn compile(
    language: &Language,
    entry: Source,
    others: Vec<Source>,
    containment: &Containment,
) -> Result<Result<Program, BuildFailure>> {
    let Language { name, needs, .. } = language;
    let Some(toolchain) = language.toolchain.as_ref() else {
        bail!("cannot build {name} programs: install {needs}, and put it on PATH");
    };
    let scratch = Scratch::new()?;
    let folder = scratch.code();
    let Plan { sources, attempts, launch } =
        (language.plan)(Project { entry, others, tool: &toolchain.program, folder: &folder });
    for source in sources {
        let path = folder.join(&source.name);
        fs::create_dir_all(path.parent().unwrap_or(&folder))
            .and_then(|()| fs::write(&path, source.encoding.encode(&source.text).0))
            .with_context(|| format!("cannot copy {} for its build", source.name.display()))?;
    }

    let mut reach = containment.system_and(&toolchain.homes);
    let mut first_errors = None;
    for attempt in attempts {
        let run = process::run(&attempt, &folder, &reach, b"", BUILD_LIMITS)?;
        match run.ending {
            Ending::Exited(0) => {
                reach.readable.push(folder);
                let (data, links) = (Vec::new(), Vec::new());
                return Ok(Ok(Program { scratch, launch, reach, data, links }));
            }
            Ending::Timeout => return Ok(failure("the build took too long")),
            _ => first_errors.get_or_insert([run.stderr, run.stdout].concat()),
        };
    }
    let errors = scratch.without_own_path(&first_errors.unwrap_or_default());
    Ok(failure(errors.lines().take(MAX_MESSAGE_LINES).collect::<Vec<_>>().join("\n")))
}

fn prove_toolchain(language: &Language, containment: &Containment) -> Result<()> {
    let name = Path::new("Main").with_extension(language.extensions[0]);
    let control = Source::new(name, language.control);
    if let Err(BuildFailure { message }) = compile(language, control, Vec::new(), containment)? {
        let Language { name, needs, .. } = language;
        bail!("even a correct {name} program does not build here; repair {needs}:\n{message}");
    }
    Ok(())
}
