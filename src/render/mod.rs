//! Chooses the frames, draws each scene, and encodes one format to a file.

mod canvas;
mod gif;
mod html;
mod mask;
mod pace;
mod pair;
mod palette;
mod path;
mod pdf;
mod picker;
mod png;
mod solo;
mod stage;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::Result;
use strum::{Display, EnumString, VariantNames};

use crate::inspect::diff::Comparison;
use crate::scene::{Fonts, Look, Scene};
use crate::search::Source;
use crate::trace::Summary;
use pace::{Clock, Pace};
pub(crate) use pace::{SPEEDS, Tempo};
use picker::Picker;
use stage::{Shot, Stage};

pub(crate) const DEFAULT_MAX_FRAMES: u64 = 1000;

/// The problem, the first route and the ending.
pub(crate) const FEWEST_FRAMES: u64 = 3;

/// What GitHub takes. It holds unless more frames than the default are asked for.
const MAX_GIF_BYTES: u64 = 10_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Detail {
    /// A frame for every step.
    #[default]
    Tries,
    /// A frame for each mark, restore and route only.
    Marks,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub(crate) look: Look,
    /// The bytes of a font file.
    pub(crate) font: Option<Vec<u8>>,
    pub(crate) tempo: Tempo,
    pub(crate) detail: Detail,
    pub(crate) steps: Option<RangeInclusive<u64>>,
    /// `None` is the format's default, and 0 is no limit.
    pub(crate) max_frames: Option<u64>,
    pub(crate) play_once: bool,
    pub(crate) opaque: bool,
}

/// What to film.
#[derive(Clone, Copy)]
pub(crate) enum Cast<'c> {
    Solo(&'c Source),
    /// Two searches, each with its heading.
    Pair([(&'c Source, &'c str); 2], Comparison),
}

pub(crate) enum Output<'o> {
    Gif(&'o mut dyn Write),
    /// One picture: the last of the steps asked for, the parting of a pair, or else the result.
    Png(&'o mut dyn Write),
    Pdf(&'o mut dyn Write),
    Html(&'o mut dyn Write),
    /// Receives each frame as a PNG file's bytes.
    Frames(&'o mut dyn FnMut(&[u8]) -> Result<()>),
}

#[derive(Debug)]
pub(crate) struct Rendered {
    pub(crate) frames: u64,
    pub(crate) centiseconds: u64,
    pub(crate) bytes: u64,
    /// How many steps were left out to keep within the limits.
    pub(crate) skipped: u64,
    /// Characters that no font has.
    pub(crate) missing: Vec<char>,
    /// Of the first search.
    pub(crate) summary: Summary,
}

struct Frame<'f> {
    scene: &'f Scene,
    centiseconds: u16,
    shot: &'f Shot<'f>,
}

trait Encoder {
    /// Gives the size of the output so far, as far as it is known.
    fn frame(&mut self, frame: &Frame) -> Result<u64>;

    /// Gives the size of the whole output.
    fn finish(self: Box<Self>) -> Result<u64>;
}

/// A search, or two, surveyed and ready to be played frame by frame.
trait Film {
    fn summary(&self) -> Summary;

    fn picker(&self, limits: picker::Limits) -> Picker;

    fn stage<'s>(&'s self, look: &Look, fonts: &'s Fonts<'s>, condensed: bool)
    -> Result<Stage<'s>>;

    /// Hands `take` each shot that `picker` wants. `take` gives the bytes written so far.
    fn shoot(&self, picker: Picker, take: &mut dyn FnMut(&Shot) -> Result<u64>) -> Result<()>;
}

/// `progress` hears how many steps are done, and of how many.
pub(crate) fn render(
    cast: Cast,
    options: &Options,
    output: Output,
    progress: &dyn Fn(u64, u64),
) -> Result<Rendered> {
    let fonts = Fonts::new(options.font.as_deref())?;
    let film: Box<dyn Film> = match cast {
        Cast::Solo(source) => Box::new(solo::Solo::survey(source, options)?),
        Cast::Pair(sides, comparison) => Box::new(pair::Pair::survey(sides, comparison, options)),
    };
    let picker = choose_frames(film.as_ref(), options, &output);
    let stage = film.stage(&options.look, &fonts, picker.is_condensed())?;
    let mut clock = Clock::new(options.tempo, |visit| {
        let mut pace = Pace::new(&picker);
        film.shoot(picker.clone(), &mut |shot| {
            visit(shot.order(), pace.milliseconds(shot));
            Ok(0)
        })
    })?;

    let theme = options.look.theme;
    let mut encoder: Box<dyn Encoder> = match output {
        Output::Gif(out) => Box::new(gif::Gif::new(out, &stage, &fonts, options)?),
        Output::Png(out) => {
            Box::new(png::Png::new(&stage, &fonts, theme, |file| Ok(out.write_all(file)?)))
        }
        Output::Frames(keep) => Box::new(png::Png::new(&stage, &fonts, theme, keep)),
        Output::Pdf(out) => Box::new(pdf::Pdf::new(out, &stage, &fonts, theme)),
        Output::Html(out) => Box::new(html::Html::new(out, &stage, &fonts, theme, &picker)?),
    };
    let (mut pace, last) = (Pace::new(&picker), picker.last());
    let (mut frames, mut centiseconds, mut skipped) = (0, 0, 0);
    film.shoot(picker, &mut |shot| {
        let delay = clock.delay(shot.order(), pace.milliseconds(shot));
        frames += 1;
        centiseconds += u64::from(delay);
        skipped += shot.skipped;
        progress(shot.tick, last);
        encoder.frame(&Frame { scene: &stage.draw(shot), centiseconds: delay, shot })
    })?;
    let bytes = encoder.finish()?;
    Ok(Rendered {
        frames,
        centiseconds,
        bytes,
        skipped,
        missing: fonts.missing(),
        summary: film.summary(),
    })
}

/// A web page keeps a far longer search whole than a GIF does, but condenses it to the same frames.
fn choose_frames(film: &dyn Film, options: &Options, output: &Output) -> Picker {
    if matches!(output, Output::Html(_)) && options.max_frames.is_none() {
        // The problem and the ending have a frame each.
        let whole = film.picker(limits(Some(html::WHOLE_STEPS + 2), options, output));
        if !whole.is_condensed() {
            return whole;
        }
    }
    film.picker(limits(options.max_frames, options, output))
}

fn limits(max_frames: Option<u64>, options: &Options, output: &Output) -> picker::Limits {
    let frames = match max_frames {
        None => DEFAULT_MAX_FRAMES,
        Some(0) => u64::MAX,
        Some(frames) => frames,
    };
    let keeps_small = matches!(output, Output::Gif(_)) && frames <= DEFAULT_MAX_FRAMES;
    picker::Limits {
        frames: frames.min(options.tempo.most_frames()).max(FEWEST_FRAMES),
        bytes: keeps_small.then_some(MAX_GIF_BYTES),
        still: matches!(output, Output::Png(_)),
        traces_back: options.detail == Detail::Tries && !matches!(output, Output::Html(_)),
    }
}
