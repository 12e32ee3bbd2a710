//! Two searches side by side, under a line that says whether they have parted.

use std::rc::Rc;

use anyhow::{Result, bail};

use super::header::Heading;
use super::pen::Align;
use super::{
    DeckLayout, Face, Fonts, Ink, Layer, Look, PanelName, Rect, Scene, SearchState, Size, Slide,
    Style, Subject,
};
use crate::narrate::{Lang, say};
use crate::text::{grouped, printable};

pub(super) const TITLE_HEIGHT: i32 = 52;
const MAX_NOTE_LINES: usize = 4;

/// As `diff` calls them.
const LETTERS: [char; 2] = ['A', 'B'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Accord {
    SoFar,
    /// They part in this very frame.
    Parting,
    /// They parted at this step of the first search.
    Parted(u64),
    /// They were the same until one crashed.
    Crashed {
        side: usize,
        steps: u64,
    },
    Throughout,
}

impl Accord {
    /// Of the banner, and of its words.
    pub(crate) fn inks(self) -> (Ink, Ink) {
        match self {
            Self::SoFar => (Ink::Panel, Ink::Muted),
            Self::Parting => (Ink::Refuse, Ink::Reversed),
            Self::Parted(_) | Self::Crashed { .. } => (Ink::Panel, Ink::Refuse),
            Self::Throughout => (Ink::Route, Ink::Reversed),
        }
    }

    pub(crate) fn sentence(self, lang: Lang) -> String {
        match self {
            Self::SoFar => say!(lang, "The same so far", "到目前为止相同", "到目前為止相同"),
            Self::Parting => say!(lang, "Here they part", "从这里开始不同", "從這裡開始不同"),
            Self::Parted(step) => {
                let step = grouped(step);
                say!(
                    lang,
                    "They parted at step {step}",
                    "从第 {step} 步起不同",
                    "從第 {step} 步起不同"
                )
            }
            Self::Crashed { side, steps } => {
                let (side, steps) = (LETTERS[side], grouped(steps));
                say!(
                    lang,
                    "{side} crashed at step {steps}",
                    "{side} 在第 {steps} 步崩溃",
                    "{side} 在第 {steps} 步崩潰"
                )
            }
            Self::Throughout => say!(lang, "The same throughout", "自始至终相同", "自始至終相同"),
        }
    }
}

pub(crate) struct PairSlide<'s> {
    pub(crate) sides: [Slide<'s>; 2],
    style: Style<'s>,
    page: Rect,
    title: String,
    pub(crate) note: String,
    fixed: Rc<Layer>,
    banner: Rect,
    pub(crate) deck: Option<DeckLayout>,
}

/// Takes the banner's room off the end of the title's.
pub(super) fn cut_banner(style: Style, title: &mut Rect) -> Rect {
    let banner = title.cut_right(style.px(330)).inset(0, style.px(6));
    title.cut_right(style.px(16));
    banner
}

pub(super) fn halves(style: Style, mut whole: Rect) -> [Rect; 2] {
    let half = (whole.w - style.px(40)) / 2;
    [whole.cut_left(half), whole.cut_right(half)]
}

impl<'s> PairSlide<'s> {
    /// Each subject comes with its heading.
    pub(crate) fn new(
        subjects: [(Subject<'s>, &str); 2],
        look: &Look,
        fonts: &'s Fonts<'s>,
    ) -> Result<Self> {
        let Size::Slide { width, height } = look.size else {
            bail!("--cell-px draws one bare board, not two; use --resolution");
        };
        let (page, style) = (Rect::new(0, 0, width, height), Style::of_slide(fonts, width, height));
        // What follows a title's first line is a note, which stands below it.
        let mut lines = look.title.iter().flat_map(|title| title.splitn(2, '\n')).map(printable);
        let title = match lines.next() {
            Some(title) => title,
            None => say!(look.lang, "Two searches compared", "两次搜索的对比", "兩次搜尋的對照"),
        };
        let (deck, mut pen) = (DeckLayout::of(look, style, page, true), style.pen());
        let mut body = style.inside_margins(page);
        let mut top = body.cut_top(style.px(TITLE_HEIGHT));
        let banner = cut_banner(style, &mut top);
        match &deck {
            Some(deck) => body = deck.picture,
            None => drop(pen.fit(&title, style.font(Face::Bold, 30, Ink::Text), top, Align::Left)),
        }
        let note = lines.next().unwrap_or_default();
        let font = style.font(Face::Sans, 22, Ink::Text);
        for line in style.wrap(&note, font, body.w).into_iter().take(MAX_NOTE_LINES) {
            pen.fit(line, font, body.cut_top(style.px(30)), Align::Left);
        }
        body.cut_top(if note.is_empty() { 0 } else { style.px(10) });
        pen.fill(Rect::around(body.center(), style.px(2), body.h - style.px(16)), Ink::Rule);

        let areas = halves(style, body);
        let names = look.panels.as_deref().unwrap_or(&[PanelName::Board, PanelName::Caption]);
        let framed = [0, 1].map(|side| {
            let (subject, heading) = subjects[side];
            let look =
                Look { title: Some(format!("{}: {heading}", LETTERS[side])), ..look.clone() };
            Slide::framed(subject, &look, style, areas[side], names, Heading::OfSide)
        });
        // Both take the layout of the one whose other panels need more room.
        let board_area = |&side: &usize| framed[side].1.first().map(|(_, rect)| rect.w * rect.h);
        let model = (0..2).min_by_key(board_area).unwrap_or(0);
        let (regions, mut sides) = (framed[model].1.clone(), framed.map(|(slide, _)| slide));
        for (slide, area) in sides.iter_mut().zip(areas) {
            let moved = |rect: Rect| Rect { x: rect.x + area.x - areas[model].x, ..rect };
            slide
                .fill(&regions.iter().map(|&(name, rect)| (name, moved(rect))).collect::<Vec<_>>());
        }
        Ok(Self { sides, style, page, title, note, fixed: pen.layer(), banner, deck })
    }

    pub(crate) fn page(&self) -> Rect {
        self.page
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    pub(crate) fn draw(&self, states: &[SearchState; 2], accord: Accord) -> Scene {
        let mut pen = self.style.pen();
        if self.deck.is_none() {
            let (fill, ink) = accord.inks();
            pen.rounded(self.banner, self.style.px(8), fill);
            let words = accord.sentence(self.sides[0].narrator().lang());
            let room = self.banner.inset(self.style.px(10), 0);
            pen.fit(&words, self.style.font(Face::Bold, 22, ink), room, Align::Center);
        }
        let mut layers = vec![self.fixed.clone(), pen.layer()];
        for (side, state) in self.sides.iter().zip(states) {
            layers.extend(side.draw(state).layers);
        }
        Scene { layers }
    }
}
