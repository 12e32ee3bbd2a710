//! The picture of a mistake, for `check --explain` and for a gradebook.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};

use super::console;
use super::picture::Destination;
use crate::homework::Report;
use crate::inspect::diff::compare;
use crate::narrate::{Lang, Narrator, say};
use crate::render::{self, Options, Output, Rendered, Searches};
use crate::scene::{Look, PanelName};

/// Draws into `picture`, which is at `path`, and says what it shows.
pub(super) fn file(report: &Report, lang: Lang, picture: Destination, path: &Path) -> Result<()> {
    let mut picture = Some(picture);
    let draw = |searches: Searches, options: &Options| {
        picture.take().context("it is drawn once")?.draw(searches, options)
    };
    if let Some(note) = explain(report, lang, draw)? {
        console::note(note);
        return Ok(());
    }
    drop(picture);
    console::note("no maze shows a failure, so --explain draws nothing");
    // What stands there would be replaced, and shows a mistake that is no longer made.
    match path.is_file().then(|| fs::remove_file(path)) {
        Some(Err(error)) if error.kind() != io::ErrorKind::NotFound => {
            Err(error).with_context(|| format!("cannot remove the earlier {}", path.display()))
        }
        Some(Ok(())) => {
            console::note(format!("removed the earlier {}", path.display()));
            Ok(())
        }
        _ => Ok(()),
    }
}

/// The same as a web page, if there is anything to draw.
pub(super) fn page(report: &Report) -> Result<Option<Vec<u8>>> {
    let mut page = Vec::new();
    explain(report, Lang::default(), |searches, options| {
        // A recursion without end fills thousands of frames, which take longer than its grading.
        let options = Options { max_frames: Some(300), ..options.clone() };
        render::render(searches, &options, Output::Html(&mut page), &|_, _| {})
    })?;
    Ok((!page.is_empty()).then_some(page))
}

/// Calls `draw` if a maze shows a failure, and gives a note on what was drawn.
fn explain(
    report: &Report,
    lang: Lang,
    draw: impl FnOnce(Searches, &Options) -> Result<Rendered>,
) -> Result<Option<&'static str>> {
    let Some(smallest) = &report.smallest else { return Ok(None) };
    let options = |title, panels| Options {
        look: Look { lang, title, panels, ..Look::default() },
        ..Options::default()
    };
    let ours = say!(lang, "A correct search", "正确的搜索", "正確的搜尋");
    if let (Some((own, correct, comparison)), Some(fault)) =
        (smallest.recorded_searches(), report.faults.first())
    {
        let theirs = say!(lang, "Your program", "你的程序", "你的程式");
        let title = format!("{}:{}  {}\n{}", fault.file, fault.line, fault.code, fault.reason);
        let panels = vec![PanelName::Board, PanelName::Caption];
        draw(
            Searches::Two([(&own, &theirs), (&correct, &ours)], comparison),
            &options(Some(title), Some(panels)),
        )?;
        return Ok(Some("the first search is a recording of the program"));
    }
    let correct = smallest.correct_search();
    let Some(mistaken) = smallest.mistaken_search()? else {
        draw(Searches::One(&correct), &options(None, None))?;
        return Ok(Some(
            "no model fits the program, so the picture shows the correct search alone",
        ));
    };
    let title = Narrator::new(mistaken.setup(), lang).title();
    let theirs =
        say!(lang, "Our model of the mistake", "我们对这个错误的模拟", "我們對這個錯誤的模擬");
    let searches =
        Searches::Two([(&correct, &ours), (&mistaken, &theirs)], compare(&correct, &mistaken));
    draw(searches, &options(Some(title), None))?;
    Ok(Some("the second search is our model of the mistake, not a recording of the program"))
}
