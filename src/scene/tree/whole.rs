//! A tree small enough to show every node, each in its final place from the start.

use std::rc::Rc;

use super::{Fate, draw_node};
use crate::narrate::Label;
use crate::scene::outline::Node;
use crate::scene::pen::{Align, Type};
use crate::scene::{Context, Face, Ink, Layer, Panel, Point, Rect, SearchState};

pub(super) struct Whole {
    backing: Rc<Layer>,
    nodes: Vec<Rect>,
    /// The others are dots.
    labelled: Vec<bool>,
    text_size: i32,
    /// For a leaf, the room below it for a word on how it ended.
    notes: Vec<Option<Rect>>,
}

/// Each node's position across and its breadth, both in leaves, and the number of leaves.
fn columns(nodes: &[Node]) -> (Vec<f32>, Vec<usize>, usize) {
    let mut leaves = vec![0; nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        leaves[index] = leaves[index].max(1);
        if let Some(parent) = node.parent {
            leaves[parent] += leaves[index];
        }
    }
    let (mut next_free, mut total) = (vec![0; nodes.len()], 0);
    let mut across = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        let cursor = node.parent.map_or(&mut total, |parent| &mut next_free[parent]);
        let first = *cursor;
        *cursor += leaves[index];
        next_free[index] = first;
        across.push(first as f32 + leaves[index] as f32 / 2.0);
    }
    (across, leaves, total)
}

impl Whole {
    pub(super) fn new(context: &Context, room: Rect, backing: Rc<Layer>) -> Option<Self> {
        let (style, nodes) = (context.style, &context.outline.nodes);
        let levels = context.outline.levels()? as i32;
        let (across, breadth, leaves) = columns(nodes);
        let column = (room.w as f32 / leaves as f32).min(style.px(170) as f32);
        let note_height = if column >= style.px(40) as f32 { style.px(22) } else { 0 };
        let row = ((room.h - note_height) / levels).min(style.px(140));
        if column < style.px(5) as f32 || row < style.px(6) {
            return None;
        }

        let longest = nodes.iter().map(|node| &node.label).max_by_key(|label| label.len())?;
        let font = Type {
            face: Face::MonoBold,
            size: (row * 2 / 3).min(style.px(22).max(row / 4)),
            ink: Ink::Text,
        };
        // Where the leaves have no room for labels, the nodes above several of them may still have.
        let font = (style.fitted(longest, font, column as i32 - style.px(10)))
            .unwrap_or(Type { size: font.size.min(style.px(18)), ..font });
        let (text_width, dot) = (style.width(longest, font), (column as i32 - 1).min(row - 1));
        let size = |index: usize| {
            let span = (breadth[index] as f32 * column) as i32;
            let is_labelled =
                font.size >= style.smallest_text() && text_width + style.px(8) <= span;
            let width = (text_width + font.size).min(span - style.px(3));
            is_labelled.then_some((width, (font.size * 3 / 2).min(row - style.px(3))))
        };
        let dot = dot.min(style.px(16));
        let left = room.x as f32 + (room.w as f32 - column * leaves as f32) / 2.0;
        let center = |index: usize| {
            let y = room.y + nodes[index].depth as i32 * row + row / 2;
            Point::new((left + across[index] * column) as i32, y)
        };
        let rects: Vec<Rect> = (0..nodes.len())
            .map(|index| (center(index), size(index).unwrap_or((dot, dot))))
            .map(|(center, (width, height))| Rect::around(center, width, height))
            .collect();
        let labelled = (0..nodes.len()).map(|index| size(index).is_some()).collect();
        let mut notes: Vec<_> = (rects.iter())
            .map(|rect| Point::new(rect.center().x, rect.bottom() + note_height / 2 + 1))
            .map(|below| {
                (note_height > 0).then(|| Rect::around(below, column as i32 - 4, note_height))
            })
            .collect();
        nodes.iter().filter_map(|node| node.parent).for_each(|parent| notes[parent] = None);
        Some(Self { backing, nodes: rects, labelled, text_size: font.size, notes })
    }
}

impl Panel for Whole {
    fn draw(&self, context: &Context, state: &SearchState, layers: &mut Vec<Rc<Layer>>) {
        let (style, lang, now) =
            (context.style, context.narrator.lang(), state.replay.tally().steps);
        let uses_queue = state.replay.uses_queue();
        // While a route is not being shown, the open calls stay apart from the routes through them.
        let shows_route = state.found_route().is_some();
        let fate = |node: &Node| match (node.on_route <= now, node.done <= now) {
            (true, true) => Fate::OnRoute,
            (true, false) if shows_route => Fate::OnRoute,
            (_, false) if uses_queue => Fate::Queued,
            (_, false) => Fate::Open,
            (false, true) if uses_queue => Fate::Open,
            (false, true) => Fate::Dead,
        };
        let grown =
            || context.outline.nodes.iter().enumerate().take_while(|(_, node)| node.born <= now);
        let mut pen = style.pen();
        for (index, node) in grown() {
            let Some(parent) = node.parent else { continue };
            let is_bold = matches!(fate(node), Fate::Open | Fate::OnRoute);
            let width =
                if is_bold { style.px(4).min(self.nodes[index].h / 2) } else { style.px(1) };
            pen.line(
                self.nodes[parent].center(),
                self.nodes[index].center(),
                width,
                fate(node).ink(),
            );
        }
        let edges = pen.layer();
        for (index, node) in grown() {
            let label = if self.labelled[index] { node.label.as_str() } else { "" };
            draw_node(&mut pen, self.nodes[index], fate(node), label, self.text_size);
            let Some(room) = self.notes[index] else { continue };
            let (words, sign, ink) = match node.route {
                Some(number) if node.on_route <= now => {
                    (context.narrator.route_name(number), "✓", Ink::Route)
                }
                _ if node.dead_end && node.done <= now => {
                    (Label::DEAD_END.text(lang).to_owned(), "✗", Ink::Restore)
                }
                _ => continue,
            };
            let font = style.font(Face::Sans, 16, ink);
            if !pen.label(&words, font, room) {
                pen.fit(sign, font, room, Align::Center);
            }
        }
        layers.extend([self.backing.clone(), edges, pen.layer()]);
    }
}
