//! `assignment.toml`. Every version 1 file must open in every later release.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;

use super::{AnswerFormat, Assignment, Case, Endpoints, Require, Terms};
use crate::homework::judge::Question;
use crate::homework::terms::{InputFormat, NoRouteLines, USUAL_LIMITS};
use crate::problem::maze::Order;
use crate::problem::maze::read::{Hints, MAX_FILE_BYTES};
use crate::sandbox::{RunLimits, is_clutter};
use crate::text::decode;
use crate::trace::Algorithm;

pub(super) const FILE_NAME: &str = "assignment.toml";
pub(super) const MAZES: &str = "mazes";
pub(super) const VERSION: i64 = 1;

// A misspelt key is refused, since `hiden = true` would give a case away.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    #[serde(rename = "version")]
    _version: i64,
    title: Option<String>,
    #[serde(default)]
    algorithm: Algorithm,
    order: Option<Order>,
    require: Option<Require>,
    #[serde(default)]
    input: InputFields,
    #[serde(default)]
    answer: AnswerFields,
    #[serde(default)]
    limits: LimitFields,
    #[serde(default)]
    case: Vec<CaseFields>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct InputFields {
    size: Option<bool>,
    separator: Option<String>,
    endpoints: Option<Endpoints>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct AnswerFields {
    formats: Option<Vec<AnswerFormat>>,
    no_route: Option<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct LimitFields {
    seconds: Option<f64>,
    memory_mib: Option<u32>,
    output_kib: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseFields {
    name: String,
    maze: Option<PathBuf>,
    points: Option<f64>,
    #[serde(default)]
    hidden: bool,
    wall: Option<String>,
    start: Option<String>,
    goal: Option<String>,
}

impl Assignment {
    /// `path` is the folder, or its `assignment.toml`. `require` replaces the file's own.
    pub(crate) fn open(path: &Path, require: Option<Require>) -> Result<Self> {
        let file = if path.is_file() { path.to_owned() } else { path.join(FILE_NAME) };
        let folder = file.parent().filter(|folder| *folder != Path::new(""));
        let bytes = fs::read(&file).map_err(|error| {
            anyhow!(
                "cannot read {}: {}; `mazetrace fixtures DIR` makes an assignment",
                file.display(),
                error.kind()
            )
        })?;
        from_text(&decode(&bytes), folder.unwrap_or(Path::new(".")), require)
            .with_context(|| file.display().to_string())
    }
}

fn from_text(text: &str, folder: &Path, require: Option<Require>) -> Result<Assignment> {
    match toml::from_str::<toml::Table>(text)?.get("version") {
        Some(toml::Value::Integer(VERSION)) => {}
        Some(toml::Value::Integer(other)) => {
            bail!("this release reads version {VERSION}, not {other}; update mazetrace")
        }
        _ => bail!("its first line must be `version = {VERSION}`"),
    }
    let mut fields: Fields = toml::from_str(text)?;
    let terms = terms(&fields, require)?;
    let mut listed = std::mem::take(&mut fields.case);
    for case in &mut listed {
        case.maze.get_or_insert_with(|| Path::new(MAZES).join(format!("{}.txt", case.name)));
    }
    listed.extend(dropped_in(folder, &listed)?);
    ensure!(!listed.is_empty(), "it has no cases; put maze files in {MAZES}/");

    let title = fields.title.unwrap_or_else(|| terms.require.title().to_owned());
    let files = vec![folder.to_owned()];
    let mut assignment = Assignment { title, terms, cases: Vec::new(), files, notes: Vec::new() };
    let mut names = HashSet::new();
    for case in listed {
        let name = case.name.clone();
        ensure!(names.insert(name.to_lowercase()), "two cases are named {name:?}; rename one");
        add_case(&mut assignment, folder, case).with_context(|| format!("case {name:?}"))?;
    }
    assignment.refuse_unfair_cases()?;
    Ok(assignment)
}

fn terms(fields: &Fields, require: Option<Require>) -> Result<Terms> {
    let Fields { algorithm, input, answer, limits, .. } = fields;
    ensure!(
        algorithm.is_for_mazes(),
        "\"{algorithm}\" is for puzzles or recordings; try \"all-routes\""
    );
    let mut terms = Terms::usual(*algorithm, require.or(fields.require));
    terms.search.order = fields.order.unwrap_or(terms.search.order);
    terms.input = InputFormat {
        size: input.size.unwrap_or(terms.input.size),
        separator: input.separator.clone().unwrap_or(terms.input.separator),
        endpoints: input.endpoints.unwrap_or(terms.input.endpoints),
    };
    terms.formats = answer.formats.clone().unwrap_or(terms.formats);
    ensure!(!terms.formats.is_empty(), "`formats` is empty; name one, such as \"grid\"");
    if let Some(lines) = &answer.no_route {
        ensure!(
            !lines.is_empty() && lines.iter().all(|line| !line.trim().is_empty()),
            "`no_route` needs lines that are not empty, such as \"No route\""
        );
        terms.no_route = NoRouteLines::new(lines.clone());
    }
    let seconds = limits.seconds.unwrap_or(USUAL_LIMITS.time.as_secs_f64());
    ensure!((0.01..=3600.0).contains(&seconds), "`seconds` is from 0.01 to 3600");
    ensure!(limits.memory_mib.is_none_or(|mib| mib >= 16), "`memory_mib` is at least 16");
    ensure!(limits.output_kib != Some(0), "`output_kib` is at least 1");
    terms.limits = RunLimits {
        time: Duration::from_secs_f64(seconds),
        memory: limits.memory_mib.map_or(USUAL_LIMITS.memory, |mib| u64::from(mib) << 20),
        output: limits.output_kib.map_or(USUAL_LIMITS.output, |kib| u64::from(kib) << 10),
    };
    Ok(terms)
}

/// The files in `mazes/` that no `[[case]]` names.
fn dropped_in(folder: &Path, listed: &[CaseFields]) -> Result<Vec<CaseFields>> {
    let real = |path: &Path| fs::canonicalize(folder.join(path)).ok();
    let taken: HashSet<_> = listed.iter().filter_map(|case| real(case.maze.as_ref()?)).collect();
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder.join(MAZES)).into_iter().flatten() {
        let name = entry?.file_name();
        let (path, shown) = (Path::new(MAZES).join(&name), name.to_string_lossy());
        let is_new = real(&path).is_some_and(|file| file.is_file() && !taken.contains(&file));
        if is_new && !is_clutter(&shown) && !shown.ends_with('~') {
            paths.push(path);
        }
    }
    paths.sort();
    let case = |path: PathBuf| CaseFields {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        maze: Some(path),
        ..CaseFields::default()
    };
    Ok(paths.into_iter().map(case).collect())
}

fn add_case(assignment: &mut Assignment, folder: &Path, fields: CaseFields) -> Result<()> {
    let CaseFields { name, maze, points, hidden, wall, start, goal } = fields;
    let is_unsafe = |letter: char| letter.is_control() || "/\\".contains(letter);
    ensure!(!name.is_empty() && !name.contains(is_unsafe), "give it a name that a file can have");
    let points = points.unwrap_or(1.0);
    ensure!((0.0..=1e6).contains(&points), "`points` is from 0 to 1000000");

    let (terms, relative) = (&assignment.terms, maze.unwrap_or_default());
    let (path, shown) = (folder.join(&relative), relative.display().to_string());
    let size = fs::metadata(&path).map_or(0, |metadata| metadata.len());
    ensure!(size <= MAX_FILE_BYTES, "{shown} is past the limit of 64 MiB for a maze");
    let bytes = fs::read(&path).map_err(|error| {
        anyhow!("cannot read {shown}: {}; put it back, or remove its [[case]]", error.kind())
    })?;
    let frame_of_ones_is_wall = terms.search.algorithm == Algorithm::FirstRoute;
    let hints = Hints { wall, start, goal, frame_of_ones_is_wall, ..Hints::default() };
    let reading = terms.read_maze(&shown, &bytes, &hints).map_err(|error| {
        anyhow!("{error:#}\n(In a [[case]], the flags are the keys `wall`, `start` and `goal`.)")
    })?;
    let maze = reading.maze;
    let wanted = match terms.input.endpoints {
        Endpoints::InsideFrame => "corner to corner inside a frame of wall",
        _ => "the top-left to the bottom-right corner",
    };
    ensure!(
        terms.input.endpoints.suit(&maze),
        "{shown} goes from {} to {}, but programs are told to go from {wanted}; change the maze, \
         or set endpoints = \"given\" under [input]",
        maze.start(),
        maze.goal()
    );
    assignment.notes.extend(Some(reading.note).filter(|note| !note.is_empty()));
    assignment.files.push(path);
    assignment.cases.push(Case { name, question: Question::new(maze), points, hidden });
    Ok(())
}
