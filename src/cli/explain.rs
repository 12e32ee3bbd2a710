//! The picture of a mistake, for `check --explain` and for a gradebook.

use anyhow::Result;

use crate::homework::Report;
use crate::inspect::diff::compare;
use crate::narrate::{Lang, Narrator, say};
use crate::render::{self, Options, Output, Rendered, Searches};
use crate::scene::Look;

/// Calls `draw` if a maze shows a failure, and gives a note on what was drawn.
pub(super) fn explain(
    report: &Report,
    lang: Lang,
    draw: impl FnOnce(Searches, &Options) -> Result<Rendered>,
) -> Result<&'static str> {
    let Some(smallest) = &report.smallest else {
        return Ok("no maze shows a failure, so --explain draws nothing");
    };
    let correct = smallest.correct_search();
    let options =
        |title| Options { look: Look { lang, title, ..Look::default() }, ..Options::default() };
    let Some(mistaken) = smallest.mistaken_search()? else {
        draw(Searches::One(&correct), &options(None))?;
        return Ok("no model fits the program, so the picture shows the correct search alone");
    };
    let title = Narrator::new(mistaken.setup(), lang).title();
    let ours = say!(lang, "A correct search", "正确的搜索", "正確的搜尋");
    let theirs =
        say!(lang, "Our model of the mistake", "我们对这个错误的模拟", "我們對這個錯誤的模擬");
    let searches =
        Searches::Two([(&correct, &ours), (&mistaken, &theirs)], compare(&correct, &mistaken));
    draw(searches, &options(Some(title)))?;
    Ok("the second search is our model of the mistake, not a recording of the program")
}

/// The same as a web page, if there is anything to draw.
pub(super) fn page(report: &Report) -> Result<Option<Vec<u8>>> {
    let mut page = Vec::new();
    explain(report, Lang::default(), |searches, options| {
        render::render(searches, options, Output::Html(&mut page), &|_, _| {})
    })?;
    Ok((!page.is_empty()).then_some(page))
}
