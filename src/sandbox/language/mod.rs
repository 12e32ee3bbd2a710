//! From sources to a program, one language to a file.

mod c;
mod java;
mod java25;
mod python;
mod rust;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use regex::Regex;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::process::{self, Launch};
use super::scratch::Scratch;
use super::sources::Source;
use super::toolchain::{Found, Toolchain};
use super::{BuildFailure, Ending, Program, Project, RunLimits, failure};

pub(super) const HEADERS: [&str; 4] = ["h", "hh", "hpp", "inc"];
const MAX_MESSAGE_LINES: usize = 30;
const BUILD_LIMITS: RunLimits =
    RunLimits { time: Duration::from_secs(30), memory: 2 << 30, output: 16 << 20 };

/// The built program. No source has this name, as it has no source's extension.
const EXECUTABLE: &str = "program.exe";

/// A program that has one of these words is given a `/dev/shm` of its own.
const SHARES_MEMORY: [&str; 4] = ["multiprocessing", "ProcessPoolExecutor", "sem_open", "shm_open"];

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Language {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

impl Language {
    /// By the file's extension, in any letter case.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        let has_it = |language: &Self| language.rules().extensions.contains(&&*extension);
        Self::VARIANTS.iter().copied().find(has_it)
    }

    pub(crate) fn title(self) -> &'static str {
        self.rules().title
    }

    pub(crate) fn extension(self) -> &'static str {
        self.rules().extensions[0]
    }

    pub(super) fn is_entry(self, source: &Source, all: &[Source]) -> bool {
        (self.rules().is_entry)(source, all)
    }

    pub(super) fn is_c_like(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    fn rules(self) -> &'static Rules {
        match self {
            Self::C => &c::C,
            Self::Cpp => &c::CPP,
            Self::Java => &java::JAVA,
            Self::Python => &python::PYTHON,
            Self::Rust => &rust::RUST,
        }
    }
}

struct Rules {
    title: &'static str,
    extensions: &'static [&'static str],
    toolchain: &'static Found,
    /// What to install if the toolchain is missing.
    needs: &'static str,
    /// Whether a program could start in the first source, given all of them.
    is_entry: fn(&Source, &[Source]) -> bool,
    /// The path is the folder where the build happens.
    plan: fn(Project, &Toolchain, &Path) -> Plan,
    /// A correct program. If it does not build either, the fault is not the submission's.
    control: &'static str,
}

#[derive(Default)]
struct Plan {
    /// The files to write.
    sources: Vec<Source>,
    /// Ways to build, of which one has to work. The first one's errors are reported.
    attempts: Vec<Launch>,
    launch: Launch,
    /// A newer toolchain, without which a failed build proves nothing.
    meant_for: Option<&'static str>,
}

pub(super) fn build(project: &Project) -> Result<Result<Program, BuildFailure>> {
    let built = compile(project)?;
    if built.is_err() {
        let Rules { title, needs, control, .. } = project.language.rules();
        let name = Path::new("Main").with_extension(project.language.extension());
        let (entry, others) = (Source::new(name, control), Vec::new());
        let control = Project { entry, others, flags: Vec::new(), ..project.clone() };
        if let Err(BuildFailure { message }) = compile(&control)? {
            bail!("even a correct {title} program does not build here; repair {needs}:\n{message}");
        }
    }
    Ok(built)
}

fn compile(project: &Project) -> Result<Result<Program, BuildFailure>> {
    let Rules { title, needs, toolchain, plan, .. } = project.language.rules();
    let Some(toolchain) = toolchain.as_ref() else {
        bail!("cannot build {title} programs: install {needs}, and put it on PATH");
    };
    let scratch = Scratch::new()?;
    let folder = scratch.code();
    let Plan { sources, attempts, mut launch, meant_for } =
        plan(project.clone(), toolchain, &folder);
    for source in sources {
        launch.shares_memory |= SHARES_MEMORY.iter().any(|word| source.text.contains(word));
        let path = folder.join(&source.name);
        fs::create_dir_all(path.parent().unwrap_or(&folder))
            .and_then(|()| fs::write(&path, source.bytes(project.language.is_c_like())))
            .with_context(|| format!("cannot copy {} for its build", source.name.display()))?;
    }

    let mut reach = project.containment.system_and(&toolchain.homes);
    let mut first_errors = None;
    for attempt in attempts {
        let run = process::run(&attempt, &folder, &reach, b"", BUILD_LIMITS)?;
        match run.ending {
            Ending::Exited(0) => {
                reach.readable.push(folder);
                let project = Some(project.clone());
                return Ok(Ok(Program { scratch, launch, reach, project, links: Vec::new() }));
            }
            Ending::Timeout => return Ok(failure("the build took too long")),
            _ => first_errors.get_or_insert([run.stderr, run.stdout].concat()),
        };
    }
    let errors = summed_up(&scratch.without_own_path(&first_errors.unwrap_or_default()));
    if let Some(newer) = meant_for {
        bail!("it is written for {newer} and does not build here; install {newer}:\n{errors}");
    }
    Ok(failure(errors))
}

/// A linker's errors bury the one useful word among temporary files and offsets.
fn summed_up(errors: &str) -> String {
    static UNDEFINED: LazyLock<Regex> = LazyLock::new(|| {
        // GNU ld, LLVM's lld, and Apple's ld.
        let pattern = [
            r"(?m)undefined reference to [`'‘](.+)['’]\r?$",
            r"undefined symbol: (.+?)\r?$",
            r#""_?(.+)", referenced from:"#,
        ];
        Regex::new(&pattern.join("|")).expect("the pattern is valid")
    });
    let names = UNDEFINED.captures_iter(errors).map(|found| found.extract::<1>().1[0]);
    let mut lines = Vec::from_iter(BTreeSet::from_iter(names).into_iter().map(|name| match name {
        "main" => "error: there is no function `main`".to_owned(),
        _ => format!("error: `{name}` is used but never defined"),
    }));
    if lines.is_empty() {
        lines.extend(errors.lines().map(str::to_owned));
    }
    lines.truncate(MAX_MESSAGE_LINES);
    lines.join("\n")
}
