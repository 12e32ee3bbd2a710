//! The player: one web page that holds every frame's shapes and a script that paints them.

mod close_up;
mod drawing;
mod log;
mod table;
mod words;

use std::io::Write;

use anyhow::{Result, ensure};
use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde::Serialize;
use strum::IntoEnumIterator;

use super::picker::Picker;
use super::{Encoder, Frame, Slides};
use crate::narrate::Lang;
use crate::scene::{Fonts, Ink, Rect, Scene, Theme};
use crate::text::grouped;
use close_up::CloseUp;
use drawing::Drawing;
use log::Log;
use words::Words;

/// A search this long keeps every step, unless the user sets a limit.
pub(super) const WHOLE_STEPS: u64 = 10_000;

/// Past this, the step log is taller than a browser will scroll.
const MAX_FRAMES: u64 = 100_000;

/// Each module stands after those that it imports.
const MODULES: [&str; 9] = [
    include_str!("script/film.js"),
    include_str!("script/dom.js"),
    include_str!("script/reel.js"),
    include_str!("script/painter.js"),
    include_str!("script/playhead.js"),
    include_str!("script/stage.js"),
    include_str!("script/scrubber.js"),
    include_str!("script/log.js"),
    include_str!("script/main.js"),
];

pub(super) struct Html<'h, 's> {
    out: &'h mut dyn Write,
    slides: &'h Slides<'s>,
    theme: Theme,
    drawing: Drawing<'s>,
    close_ups: Vec<CloseUp>,
    log: Log,
    skipped: u64,
}

/// What the script is given; `script/film.js` describes each field.
#[derive(Serialize)]
struct Film<'f, 's> {
    page: [i32; 4],
    inks: Vec<String>,
    views: &'f [CloseUp],
    sides: &'f [&'f str],
    words: Words,
    drawing: &'f Drawing<'s>,
    #[serde(flatten)]
    log: &'f Log,
}

#[derive(Template)]
#[template(path = "page.html", config = "src/render/html/askama.toml")]
struct Page<'p> {
    lang: Lang,
    title: &'p str,
    is_dark: bool,
    /// Each ink's name and colour.
    colors: Vec<(String, String)>,
    is_maze: bool,
    sides: &'p [&'p str],
    condensed: Option<String>,
    /// JSON, deflated, in base 64: no text of the user's can end its element.
    film: String,
    script: String,
}

impl<'h, 's> Html<'h, 's> {
    pub(super) fn new(
        out: &'h mut dyn Write,
        slides: &'h Slides<'s>,
        fonts: &'s Fonts<'s>,
        theme: Theme,
        picker: &Picker,
    ) -> Result<Self> {
        ensure!(
            picker.frames() <= MAX_FRAMES,
            "a web page holds up to {} frames, and this one would have {}; give a smaller \
             --max-frames, or draw a part with --steps A..B",
            grouped(MAX_FRAMES),
            grouped(picker.frames())
        );
        Ok(Self {
            out,
            slides,
            theme,
            drawing: Drawing::new(fonts),
            close_ups: CloseUp::of_each_panel(slides.sides()),
            log: Log::default(),
            skipped: 0,
        })
    }
}

impl Encoder for Html<'_, '_> {
    fn add(&mut self, frame: &Frame, scene: &Scene, centiseconds: u16) -> Result<u64> {
        self.drawing.add(scene)?;
        self.close_ups.iter_mut().for_each(|close_up| close_up.take_in(scene));
        self.log.add(frame, centiseconds, self.slides.sides());
        self.skipped += frame.skipped;
        Ok(0)
    }

    fn finish(self: Box<Self>) -> Result<u64> {
        let lang = self.slides.sides()[0].narrator().lang();
        let sides = &self.slides.sides().iter().map(|slide| slide.title()).collect::<Vec<_>>();
        let color = |ink| {
            let [red, green, blue] = self.theme.rgb(ink);
            format!("#{red:02x}{green:02x}{blue:02x}")
        };
        let film = serde_json::to_vec(&Film {
            page: corner_and_size(self.slides.page()),
            inks: Ink::iter().map(color).collect(),
            views: &self.close_ups,
            sides,
            words: Words::new(lang),
            drawing: &self.drawing,
            log: &self.log,
        })?;
        let page = Page {
            lang,
            title: self.slides.title(),
            is_dark: self.theme == Theme::Dark,
            colors: Ink::iter()
                .map(|ink| (format!("{ink:?}").to_lowercase(), color(ink)))
                .collect(),
            is_maze: self.log.is_of_maze(),
            sides,
            condensed: (self.skipped > 0).then(|| words::condensed(lang, self.skipped)),
            film: BASE64_STANDARD.encode(compress_to_vec_zlib(&film, 6)),
            script: script(),
        }
        .render()?;
        self.out.write_all(page.as_bytes())?;
        Ok(page.len() as u64)
    }
}

/// The modules as one, since a page that makes no request cannot import.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines.filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
}

fn corner_and_size(rect: Rect) -> [i32; 4] {
    [rect.x, rect.y, rect.w, rect.h]
}
