//! `mazetrace render`

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::Exit;
use super::frames_dir::FramesDir;
use super::input::Input;
use super::options::{SearchOptions, one_of, step_window};
use super::picture::{Destination, FileKind, PictureOptions};
use crate::narrate::Lang;
use crate::render::{Options, Searches};

const MAX_STEPS: u64 = 500_000_000;

/// Draw the search as a GIF, a picture, a PDF or a web page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  mazetrace render maze.txt                          Writes maze.gif
  mazetrace render maze.txt -a first-route --lang zh-Hant --duration 45
  mazetrace render maze.txt --panels board,tree,caption -o tree.pdf
  mazetrace render trace.json --step 31 -o step.png
  mazetrace render maze.txt --panels board --cell-px 16 --detail marks")]
pub(super) struct Arguments {
    /// A maze file, a trace file, or - for standard input [default: the built-in 5x5 example]
    input: Option<PathBuf>,

    /// The file to write: .gif, .png, .pdf or .html [default: maze.gif]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write numbered PNG files for Beamer's animate package, and print the LaTeX line
    #[arg(long, value_name = "DIR", conflicts_with = "output")]
    frames_dir: Option<PathBuf>,

    /// Draw this one step, as for a .png
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    step: Option<u64>,

    /// Draw these steps only, both ends included
    #[arg(long, value_name = "A..B", conflicts_with = "step", value_parser = step_window)]
    steps: Option<RangeInclusive<u64>>,

    /// The language of the captions and labels
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<Lang>())]
    lang: Lang,

    #[command(flatten)]
    picture: PictureOptions,

    #[command(flatten)]
    search: SearchOptions,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit> {
    let Arguments { input, output, frames_dir, step, steps, lang, picture, search } = arguments;
    let output = output.as_deref().unwrap_or(Path::new("maze.gif"));
    ensure!(
        steps.is_none() || FileKind::of(output)? != FileKind::Png,
        "a .png is one picture; choose it with --step N, or write them all with --frames-dir"
    );
    let steps = steps.or(step.map(|step| step..=step));
    let options = Options { steps, ..picture.validated(lang)? };
    let loaded = Input::load(input.as_deref(), &search, MAX_STEPS)?;
    let destination = match frames_dir {
        Some(folder) => {
            Destination::Frames(FramesDir::create(&folder, input.as_deref().as_slice())?)
        }
        None => Destination::file(output, input.as_deref().as_slice())?,
    };
    let rendered = destination.draw(Searches::One(&loaded.source), &options)?;
    // A window that ends before the limit misses nothing.
    let is_whole = options.steps.is_some_and(|steps| *steps.end() <= rendered.summary.tally.steps);
    Ok(if is_whole { Exit::Done } else { loaded.conclude(rendered.summary) })
}
