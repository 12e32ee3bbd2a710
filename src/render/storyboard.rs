//! Chooses a search's key frames, and writes them as one page.

use anyhow::{Result, bail};

use super::canvas::Canvas;
use super::pdf::Document;
use super::{Options, Output, Paper, Rendered};
use crate::replay::Replay;
use crate::scene::storyboard::{PIXELS_PER_INCH, Storyboard};
use crate::scene::{Fonts, Phase, Scene, SearchState, Subject};
use crate::search::{GO_ON, STOP, Source};
use crate::trace::{Kind, Summary};

pub(super) fn render(
    source: &Source,
    options: &Options,
    paper: Paper,
    output: Output,
) -> Result<Rendered> {
    let (fonts, look) = (Fonts::new(options.font.as_deref())?, &options.look);
    let (summary, size) = (source.summary(), paper.upright(PIXELS_PER_INCH));
    // The start and the end take a frame each.
    let steps = key_steps(source, summary, Storyboard::capacity(source.setup(), look) - 2);
    let subject = Subject { source, summary, condensed: false };
    let mut sheet = Storyboard::new(subject, look, &fonts, size.pixels, steps.len() + 2);

    let mut replay = Replay::new(source.setup(), source.trace());
    sheet.add(&SearchState::new(&replay, Phase::Opening));
    let (mut rest, mut routes_shown) = (&steps[..], 0);
    source.play(|event| {
        if rest.is_empty() && replay.pass(event) {
            return GO_ON;
        }
        let step = replay.apply(event);
        if rest.first() == Some(&step.number) {
            sheet.add(&SearchState::new(&replay, Phase::Step(step)));
            routes_shown += u64::from(step.route.is_some());
            rest = &rest[1..];
        }
        GO_ON
    });
    sheet.add(&SearchState::new(&replay, Phase::Ending(summary.ended)));
    let (title, parts) = sheet.finish(routes_shown, replay.tally().routes);

    let bytes = match output {
        Output::Pdf(out) => {
            let mut document = Document::new(out, &fonts, look.theme)?;
            document.add_page(size, &parts)?;
            document.finish(&title, look.lang)?
        }
        Output::Png(out) => {
            let mut canvas = Canvas::blank(size.pixels, true, &fonts, look.theme);
            let layers = parts.into_iter().flat_map(|part| part.scene.layers).collect();
            canvas.show(&Scene { layers });
            let file = canvas.picture.png(size.pixels, Some(PIXELS_PER_INCH))?;
            out.write_all(&file)?;
            file.len() as u64
        }
        _ => bail!("a storyboard is one page; end its name in .pdf or .png"),
    };
    let frames = steps.len() as u64 + 2;
    Ok(Rendered { frames, centiseconds: 0, bytes, skipped: 0, missing: fonts.missing(), summary })
}

/// The first dead end, restore and illegal step, and as many routes as leave at most `room` steps.
fn key_steps(source: &Source, summary: Summary, room: usize) -> Vec<u64> {
    let tally = summary.tally;
    let (mut firsts, mut routes, mut waypoints) = ([None; 3], Vec::new(), Vec::new());
    let mut replay = Replay::new(source.setup(), source.trace());
    let is_trusted = source.trace().is_none() && source.setup().search.mistake.is_none();
    source.play(|event| {
        let step = replay.apply(event);
        let kinds = [step.is_dead_end(), event.kind() == Kind::Restore, step.fault.is_some()];
        for (first, _) in firsts.iter_mut().zip(kinds).filter(|(_, is_one)| *is_one) {
            first.get_or_insert(step.number);
        }
        if step.route.is_some() && routes.len() < room {
            routes.push(step.number);
        }
        if event.kind() == Kind::Mark
            && step.number * 4 > tally.steps * (waypoints.len() as u64 + 1)
        {
            waypoints.push(step.number);
        }
        let has_all = firsts[0].and(firsts[1]).is_some()
            && routes.len() as u64 == tally.routes.min(room as u64);
        if is_trusted && has_all { STOP } else { GO_ON }
    });
    let mut steps: Vec<u64> = firsts.into_iter().flatten().collect();
    // A search that never turns back is shown at each quarter of its way.
    if steps.is_empty() && routes.len() <= 1 {
        steps = waypoints;
    }
    steps.extend(routes);
    steps.truncate(room);
    steps.sort_unstable();
    steps.dedup();
    steps
}
