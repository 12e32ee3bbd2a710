//! A user's own source, which is too long for a slide: long lines wrap, and the panel turns to the
//! page that the running line is on.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use textwrap::core::Word;

use super::{GUTTER, light, number, syntax};
use crate::narrate::{Label, Line};
use crate::scene::pen::{Align, Pen, Type};
use crate::scene::state::step_ink;
use crate::scene::{Context, Face, Ink, Layer, Panel, Phase, Point, Rect, SearchState};
use crate::trace::{Ended, Program};

/// The least room that the panel asks for. Wider lines wrap.
pub(super) const COLUMNS: usize = 42;
pub(super) const ROWS: usize = 13;

/// A line that takes more rows than this is cut short.
const MAX_WRAPS: usize = 4;

/// A line of the listing, or the part of it that fits across.
struct Row {
    line: usize,
    indent: usize,
    /// Within the whole listing's text.
    text: Range<usize>,
    is_cut: bool,
}

struct Page {
    rows: Range<usize>,
    layer: Rc<Layer>,
}

pub(super) struct Source {
    backing: Rc<Layer>,
    room: Rect,
    row_height: i32,
    pages: Vec<Page>,
    /// For each line that runs: its page and its rows.
    running: BTreeMap<usize, (usize, Range<usize>)>,
    /// The page of most steps, for the frames that have no line.
    usual_page: usize,
}

/// Two columns to a level, whatever the source has, since depth is dear on a slide.
fn levels(listing: &[Line]) -> Vec<usize> {
    let mut open: Vec<usize> = Vec::new();
    let level = |line: &Line| {
        let indent = line.text.len() - line.text.trim_start().len();
        if !line.text.trim().is_empty() {
            open.retain(|&outer| outer < indent);
            open.push(indent);
        }
        open.len().saturating_sub(1)
    };
    listing.iter().map(level).collect()
}

/// Empty lines are left out.
fn rows(listing: &[Line], columns: usize) -> Vec<Row> {
    let (mut rows, mut offset) = (Vec::new(), 0);
    for (index, (line, level)) in listing.iter().zip(levels(listing)).enumerate() {
        let indent = (2 * level).min(columns / 3);
        let options = textwrap::Options::new(columns - indent)
            .subsequent_indent("    ")
            .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
            .word_separator(textwrap::WordSeparator::Custom(words))
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let (parts, mut from) = (textwrap::wrap(line.text.trim(), options), 0);
        for (wraps, part) in parts.iter().map(|part| part.trim()).enumerate().take(MAX_WRAPS) {
            from += line.text[from..].find(part).unwrap_or(0);
            let text = offset + from..offset + from + part.len();
            let is_cut = wraps + 1 == MAX_WRAPS && parts.len() > MAX_WRAPS;
            let indent = indent + 4 * usize::from(wraps > 0);
            rows.extend((!part.is_empty()).then_some(Row { line: index, indent, text, is_cut }));
            from += part.len();
        }
        offset += line.text.len() + 1;
    }
    rows
}

/// Code may break after a space, a comma, a semicolon, `&&` or `||`.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let breaks = line.char_indices().map(|(at, _)| at).filter(|&at| {
        let (before, after) = line.split_at(at);
        !after.starts_with(' ')
            && [" ", ",", ";", "&&", "||"].iter().any(|end| before.ends_with(end))
    });
    let mut from = 0;
    Box::new(
        breaks
            .chain([line.len()])
            .map(move |to| Word::from(&line[std::mem::replace(&mut from, to)..to])),
    )
}

impl Source {
    pub(super) fn new(context: &Context, program: &Program, rect: Rect, size: i32) -> Self {
        let (style, narrator) = (context.style, &context.narrator);
        let mut pen = style.pen();
        let room = pen.panel(Label::CODE.text(narrator.lang()), rect);
        let backing = pen.layer();
        let font = Type { face: Face::Mono, size, ink: Ink::Text };
        let across = room.w - gutter(narrator.listing(), size) - style.px(4);
        let columns = (across * 100 / style.width(&" ".repeat(100), font)).max(12) as usize;
        let rows = rows(narrator.listing(), columns);
        let height = (room.h / (size * 13 / 10 + 1)).max(1) as usize;

        let mut steps = BTreeMap::new();
        for line in program.sites.iter().filter_map(|site| narrator.line_of(site)) {
            *steps.entry(line).or_insert(0_u64) += 1;
        }
        // Each page takes in as many running lines as it can, so that it turns seldom.
        let (mut spans, mut running) = (Vec::<(Range<usize>, u64)>::new(), BTreeMap::new());
        for (line, count) in steps {
            let own = rows.partition_point(|row| row.line < line)
                ..rows.partition_point(|row| row.line <= line);
            match spans.last_mut().filter(|(span, _)| own.end - span.start <= height) {
                Some((span, total)) => (span.end, *total) = (own.end, *total + count),
                None => spans.push((own.clone(), count)),
            }
            running.insert(line, (spans.len() - 1, own));
        }
        let usual_page = (0..spans.len()).max_by_key(|&page| spans[page].1).unwrap_or(0);

        let row_height = room.h / height as i32;
        let mut source = Self { backing, room, row_height, pages: Vec::new(), running, usual_page };
        let text =
            narrator.listing().iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
        let is_python = program.files.iter().any(|file| file.name.to_lowercase().ends_with(".py"));
        let colours = syntax::colours(&text, is_python);
        for (span, _) in spans {
            let centred = span.start.saturating_sub(height.saturating_sub(span.len()) / 2);
            let first = centred.min(rows.len().saturating_sub(height));
            // A page opens with a whole line, not with the end of one.
            let first = (first..span.start)
                .find(|&row| row == 0 || rows[row - 1].line != rows[row].line)
                .unwrap_or(span.start);
            let shown = first..rows.len().min(first + height);
            for (slot, index) in shown.clone().enumerate() {
                let (row, mut rect) = (&rows[index], source.rect_of(slot..slot + 1));
                let margin = rect.cut_left(gutter(narrator.listing(), size));
                match narrator.listing()[row.line].site {
                    Some(_) if index > 0 && rows[index - 1].line == row.line => {}
                    Some(site) => number(&mut pen, site.line as usize, margin, size),
                    None => pen.fill(Rect { h: style.px(1), ..rect }, Ink::Muted),
                }
                write(&mut pen, row, &text, &colours, rect, font);
            }
            source.pages.push(Page { rows: shown, layer: pen.layer() });
        }
        source
    }

    fn rect_of(&self, slots: Range<usize>) -> Rect {
        let (top, height) =
            (slots.start as i32 * self.row_height, slots.len() as i32 * self.row_height);
        Rect { y: self.room.y + top, h: height, ..self.room }.intersection(self.room)
    }
}

/// The room for line numbers.
pub(super) fn gutter(listing: &[Line], size: i32) -> i32 {
    let digits = listing.len().to_string().len().max(2);
    (size as f32 * (GUTTER + 0.5 * (digits - 2) as f32)) as i32
}

fn write(
    pen: &mut Pen,
    row: &Row,
    text: &str,
    colours: &[(Range<usize>, Face, Ink)],
    rect: Rect,
    font: Type,
) {
    let first = colours.partition_point(|(range, ..)| range.end <= row.text.start);
    let coloured = colours[first..].iter().take_while(|(range, ..)| range.start < row.text.end);
    let (mut pieces, mut done) = (Vec::new(), row.text.start);
    for &(ref range, face, ink) in coloured {
        let (start, end) = (range.start.max(done), range.end.min(row.text.end));
        pieces.extend([(done..start, font), (start..end, Type { face, ink, ..font })]);
        done = end;
    }
    pieces.push((done..row.text.end, font));
    let margin = " ".repeat(row.indent);
    for (piece, font) in
        pieces.into_iter().filter(|(piece, _)| !text[piece.clone()].trim().is_empty())
    {
        let left =
            pen.style.width(&format!("{margin}{}", &text[row.text.start..piece.start]), font);
        if left + pen.style.width(&text[piece.clone()], font) <= rect.w {
            pen.text(&text[piece], font, Point::new(rect.x + left, rect.center().y), Align::Left);
        }
    }
    if row.is_cut {
        pen.text("…", font, Point::new(rect.right(), rect.center().y), Align::Right);
    }
}

impl Panel for Source {
    fn draw(&self, context: &Context, state: &SearchState, layers: &mut Vec<Rc<Layer>>) {
        let mut pen = context.style.pen();
        // A crash is shown at the last line that ran.
        let last_site = || context.setup.program.as_ref()?.sites.iter().last();
        let (site, ink) = match (state.focus(), state.phase) {
            (Some(step), _) => (step.site, step_ink(step)),
            (None, Phase::Ending(Ended::Crash)) => (last_site(), Ink::Refuse),
            (None, _) => (None, Ink::Lit),
        };
        let lit = site.and_then(|site| self.running.get(&context.narrator.line_of(site)?));
        let page = self.pages.get(lit.map_or(self.usual_page, |(page, _)| *page));
        if let Some(((_, rows), page)) = lit.zip(page) {
            let first = rows.start - page.rows.start;
            light(&mut pen, self.rect_of(first..first + rows.len()), ink);
        }
        layers.extend([self.backing.clone(), pen.layer()]);
        layers.push(page.map_or_else(Rc::default, |page| page.layer.clone()));
    }
}
