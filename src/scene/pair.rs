//! Two searches side by side, under a line that says whether they have parted.

use std::rc::Rc;

use anyhow::{Result, bail};

use super::pen::Align;
use super::{
    Face, Fonts, Ink, Layer, Look, PanelName, Rect, Scene, SearchState, Size, Slide, Style, Subject,
};
use crate::narrate::{Lang, say};
use crate::text::{grouped, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Accord {
    SoFar,
    /// They part in this very frame.
    Parting,
    /// They parted at this step of the first search.
    Parted(u64),
    Throughout,
}

impl Accord {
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
            Self::Throughout => say!(lang, "The same throughout", "自始至终相同", "自始至終相同"),
        }
    }
}

pub(crate) struct PairSlide<'s> {
    pub(crate) sides: [Slide<'s>; 2],
    style: Style<'s>,
    page: Rect,
    title: String,
    fixed: Rc<Layer>,
    banner: Rect,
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
        let title = match &look.title {
            Some(title) => printable(title),
            None => say!(look.lang, "Two searches compared", "两次搜索的对比", "兩次搜尋的對照"),
        };
        let mut body = style.inside_margins(page);
        let mut top = body.cut_top(style.px(52));
        let banner = top.cut_right(style.px(330)).inset(0, style.px(6));
        top.cut_right(style.px(16));
        let mut pen = style.pen();
        pen.fit(&title, style.font(Face::Bold, 30, Ink::Text), top, Align::Left);
        pen.fill(Rect::around(body.center(), style.px(2), body.h - style.px(16)), Ink::Rule);

        let half = (body.w - style.px(40)) / 2;
        let mut areas = [body.cut_right(half), body.cut_left(half)].into_iter().rev();
        let names = look.panels.as_deref().unwrap_or(&[PanelName::Board, PanelName::Caption]);
        let sides = subjects.map(|(subject, heading)| {
            let look = Look { title: Some(heading.to_owned()), ..look.clone() };
            Slide::within(subject, &look, style, areas.next().unwrap_or_default(), names, 22)
        });
        Ok(Self { sides, style, page, title, fixed: pen.layer(), banner })
    }

    pub(crate) fn page(&self) -> Rect {
        self.page
    }

    pub(crate) fn title(&self) -> &str {
        &self.title
    }

    pub(crate) fn draw(&self, states: &[SearchState; 2], accord: Accord) -> Scene {
        let mut pen = self.style.pen();
        let (fill, ink) = match accord {
            Accord::SoFar => (Ink::Panel, Ink::Muted),
            Accord::Parting => (Ink::Refuse, Ink::Reversed),
            Accord::Parted(_) => (Ink::Panel, Ink::Refuse),
            Accord::Throughout => (Ink::Route, Ink::Reversed),
        };
        pen.rounded(self.banner, self.style.px(8), fill);
        let words = accord.sentence(self.sides[0].narrator().lang());
        let room = self.banner.inset(self.style.px(10), 0);
        pen.fit(&words, self.style.font(Face::Bold, 22, ink), room, Align::Center);
        let mut layers = vec![self.fixed.clone(), pen.layer()];
        for (side, state) in self.sides.iter().zip(states) {
            layers.extend(side.draw(state).layers);
        }
        Scene { layers }
    }
}
