//! One printed page of numbered key frames, each with its caption.

use super::pen::{Align, Pen, Type};
use super::progress::position;
use super::{
    Face, Fonts, Ink, Look, PanelName, Part, Phase, Rect, Role, Scene, SearchState, Slide, Style,
    Subject, board, main_panel,
};
use crate::narrate::{Narrator, say};
use crate::text::{grouped, printable};
use crate::trace::Setup;

/// Fine enough to print, and the smallest text comes to 7.5 points.
pub(crate) const PIXELS_PER_INCH: i32 = 192;
const SCALE: f32 = 1.4;

const MARGIN: i32 = 56;
const GAP: i32 = 20;
const HEADING: i32 = 32;
const LINE: i32 = 22;

pub(crate) struct Storyboard<'s> {
    subject: Subject<'s>,
    look: &'s Look,
    style: Style<'s>,
    /// The boxes of the frames that are still to come, last first.
    boxes: Vec<Rect>,
    legend: Rect,
    footer: Rect,
    frames: usize,
    title: String,
    parts: Vec<Part>,
}

fn panels(setup: &Setup, look: &Look) -> Vec<PanelName> {
    let mut names = look.panels.clone().unwrap_or_default();
    names.retain(|&name| name != PanelName::Caption);
    if names.is_empty() { vec![main_panel(setup)] } else { names }
}

/// A narrow frame needs one more line.
fn caption_height(style: Style, width: i32) -> i32 {
    style.px(LINE) * if width < style.px(400) { 4 } else { 3 }
}

fn part(role: Role, pen: &mut Pen) -> Part {
    Part { role, scene: Scene { layers: vec![pen.layer()] } }
}

impl<'s> Storyboard<'s> {
    /// How many frames can be read on one page.
    pub(crate) fn capacity(setup: &Setup, look: &Look) -> usize {
        let (cols, rows) = board::cells(setup);
        match (&panels(setup, look)[..], cols.max(rows)) {
            ([PanelName::Board], ..=15) => 9,
            _ => 6,
        }
    }

    pub(crate) fn new(
        subject: Subject<'s>,
        look: &'s Look,
        fonts: &'s Fonts<'s>,
        page: Rect,
        frames: usize,
    ) -> Self {
        let (style, setup) = (Style { fonts, scale: SCALE }, subject.source.setup());
        let title = look.title.as_deref();
        let title = title.map_or_else(|| Narrator::new(setup, look.lang).title(), printable);
        let (mut body, mut pen) = (page.inset(style.px(MARGIN), style.px(MARGIN)), style.pen());
        pen.paragraph(&title, style.font(Face::Bold, 32, Ink::Text), body.cut_top(style.px(56)));
        let parts = vec![part(Role::Heading, &mut pen)];
        let (footer, mut legend) = (body.cut_bottom(style.px(LINE)), body.cut_bottom(style.px(34)));

        let (across, down) = match panels(setup, look)[..] {
            [PanelName::Board] => board::cells(setup),
            _ => (3, 2),
        };
        let gap = style.px(GAP);
        let text = |width| style.px(HEADING + 24) + caption_height(style, width);
        let box_size = |cols: i32| {
            let rows = (frames as i32 + cols - 1) / cols;
            let width = (body.w + gap) / cols - gap;
            (
                width,
                ((body.h + gap) / rows - gap)
                    .min(text(width) + width * down / across + style.px(24)),
            )
        };
        // Fewer columns fill the page better, and give the captions longer lines.
        let worth = |&cols: &i32| {
            let (width, height) = box_size(cols);
            (width * down).min((height - text(width)) * across) * (8 - cols)
        };
        let cols = (1..=3).max_by_key(worth).unwrap_or(1);
        let (w, h) = box_size(cols);
        let rows = (frames as i32 + cols - 1) / cols;
        legend.y = body.y + rows * (h + gap) - gap;
        let boxes = (0..frames as i32).rev().map(|index| {
            Rect::new(body.x + index % cols * (w + gap), body.y + index / cols * (h + gap), w, h)
        });
        Self { subject, look, style, boxes: boxes.collect(), legend, footer, frames, title, parts }
    }

    pub(crate) fn add(&mut self, state: &SearchState) {
        let Some(mut room) = self.boxes.pop() else { return };
        let (style, mut pen) = (self.style, self.style.pen());
        let (mut heading, mut caption) =
            (room.cut_top(style.px(HEADING)), room.cut_bottom(caption_height(style, room.w)));
        room.cut_bottom(style.px(6));
        let names = match (panels(self.subject.source.setup(), self.look), state.phase) {
            // No tree has grown yet.
            (names, Phase::Opening) if names == [PanelName::Tree] => vec![PanelName::Board],
            (names, _) => names,
        };
        let legend = self.boxes.is_empty().then_some(self.legend);
        let slide = Slide::on_sheet(self.subject, self.look, style, room, &names, legend);
        let narrator = slide.narrator();

        pen.fill(Rect { y: heading.bottom() - 2, h: 2, ..heading }, Ink::Text);
        let name = format!("{}. {}", self.frames - self.boxes.len(), state.badge(narrator).0);
        let width = pen.fit(&name, style.font(Face::Bold, 20, Ink::Text), heading, Align::Left);
        heading.cut_left(width + style.px(10));
        let step = position(narrator.lang(), state, slide.steps());
        pen.fit(&step, style.font(Face::Sans, 16, Ink::Text), heading, Align::Right);
        self.parts.push(part(Role::Paragraph, &mut pen));
        self.parts
            .push(Part { role: Role::Picture(slide.alt_text(state)), scene: slide.draw(state) });

        let code = slide.running_code(state);
        let rows = (caption.h / style.px(LINE)) as usize - usize::from(code.is_some());
        let sentence = state.sentence(narrator);
        let fits = |&font: &Type| style.wrap(&sentence, font, caption.w).len() <= rows;
        let [sizes @ .., smallest] =
            [18, 16, 14].map(|size| style.font(Face::Sans, size, Ink::Text));
        let font = sizes.into_iter().find(fits).unwrap_or(smallest);
        let mut lines = style.wrap(&sentence, font, caption.w);
        // What is still too long goes on the last line, which cuts it short.
        let rest = lines.split_off(lines.len().min(rows - 1)).join(" ");
        for line in lines.into_iter().chain([&*rest]).filter(|line| !line.is_empty()) {
            pen.fit(line, font, caption.cut_top(style.px(LINE)), Align::Left);
        }
        if let Some(code) = code {
            let font = style.font(Face::Mono, 16, Ink::Muted);
            pen.fit(code, font, caption.cut_top(style.px(LINE)), Align::Left);
        }
        self.parts.push(part(Role::Paragraph, &mut pen));
    }

    /// Gives the title and the page, which says so if it shows only some of the routes.
    pub(crate) fn finish(mut self, routes_shown: u64, routes: u64) -> (String, Vec<Part>) {
        if routes_shown < routes {
            let is_maze = self.subject.source.setup().problem.maze().is_some();
            let (shown, all, noun) = (
                grouped(routes_shown),
                grouped(routes),
                if is_maze { "routes" } else { "solutions" },
            );
            let note = say!(
                self.look.lang,
                "This page has room for the first {shown} of {all} {noun}.",
                "搜索共找到 {all} 个解，本页只列出前 {shown} 个。",
                "搜尋共找到 {all} 個解，本頁只列出前 {shown} 個。"
            );
            let (mut pen, font) = (self.style.pen(), self.style.font(Face::Sans, 16, Ink::Text));
            pen.fit(&note, font, self.footer, Align::Center);
            self.parts.push(part(Role::Paragraph, &mut pen));
        }
        (self.title, self.parts)
    }
}
