//! A big tree: the route so far as a spine, with the finished branches off it folded into counts.

use std::rc::Rc;

use super::{Fate, draw_node};
use crate::problem::{Place, Problem};
use crate::scene::pen::{Align, Pen, Type};
use crate::scene::{Context, Face, Ink, Layer, Panel, Point, Rect, SearchState};
use crate::text::grouped;

pub(super) struct Folded {
    backing: Rc<Layer>,
    room: Rect,
    footer: Rect,
    row_height: i32,
}

/// A node of the spine, and the finished branches that hang from it.
struct Joint {
    label: String,
    nodes: u64,
    routes: u64,
}

/// The length of the spine, and the joint at each depth.
fn spine<'m>(
    context: &'m Context,
    state: &'m SearchState,
) -> (usize, Box<dyn Fn(usize) -> Joint + 'm>) {
    let replay = state.replay;
    let bare = |label| Joint { label, nodes: 0, routes: 0 };
    let is_maze = context.setup.problem.maze().is_some();
    let name = move |at: Place| context.setup.notation.shown(at).bare();
    let calls = replay.calls();
    if calls.is_empty() {
        let labels: Vec<String> = match state.found_route() {
            Some(route) if is_maze => route.places.into_iter().map(name).collect(),
            Some(route) => {
                route.choices.into_iter().map(|choice| context.narrator.choice(choice)).collect()
            }
            None if replay.uses_queue() => {
                replay.way_to(replay.current()).into_iter().map(name).collect()
            }
            None => {
                let root = context.setup.problem.maze().map(|maze| name(maze.start().into()));
                let (nodes, routes) =
                    (replay.calls_begun().saturating_sub(1), replay.tally().routes);
                let root =
                    move |_| Joint { label: root.clone().unwrap_or_default(), nodes, routes };
                return (usize::from(replay.calls_begun() > 0), Box::new(root));
            }
        };
        return (labels.len(), Box::new(move |depth| bare(labels[depth].clone())));
    }
    let joint = move |depth: usize| {
        let call = calls[depth];
        let (calls_then, routes_then) = (calls.get(depth + 1))
            .map_or((replay.calls_begun(), replay.tally().routes), |next| {
                (next.calls_before, next.routes_before)
            });
        let choice = depth.checked_sub(1).and_then(|earlier| replay.marks().get(earlier));
        let label = match choice {
            _ if is_maze => name(call.at),
            Some(&choice) => context.narrator.choice(choice),
            None => String::new(),
        };
        Joint {
            label,
            nodes: calls_then - call.calls_before - 1,
            routes: routes_then - call.routes_before,
        }
    };
    (calls.len(), Box::new(joint))
}

impl Folded {
    pub(super) fn new(context: &Context, backing: Rc<Layer>, mut room: Rect) -> Self {
        let style = context.style;
        let footer = room.cut_bottom(style.px(26));
        let deepest = match &context.setup.problem {
            Problem::Maze(maze) => maze.walls().iter().filter(|&&is_wall| !is_wall).count(),
            Problem::Puzzle(puzzle) => puzzle.rules().blanks().len() + 1,
        };
        let levels = context.outline.levels().unwrap_or(deepest) as i32;
        let row_height = (room.h / levels).min(room.w / 10).clamp(style.px(30), style.px(46));
        Self { backing, room, footer, row_height }
    }

    fn text_size(&self) -> i32 {
        self.row_height * 3 / 5
    }

    /// A triangle, as a textbook draws a subtree, and what it stands for.
    fn draw_branches(&self, pen: &mut Pen, context: &Context, joint: &Joint, mut room: Rect) {
        let style = pen.style;
        let ink = if joint.routes > 0 { Ink::Route } else { Ink::Restore };
        let stem = room.cut_right(self.row_height * 4 / 3);
        let sign = Rect::square(Point::new(stem.x + stem.h / 2, stem.center().y), stem.h * 2 / 3);
        pen.bar(sign.center(), Point::new(stem.right(), stem.center().y), style.px(2), ink);
        pen.arrowhead(sign, (-1, 0), ink);
        let font = Type { face: Face::Sans, size: self.text_size().min(style.px(22)), ink };
        let mut words = context.narrator.branches(joint.nodes, joint.routes);
        if style.fitted(&words, font, room.w).is_none() {
            words =
                format!("{} {}", grouped(joint.nodes), if joint.routes > 0 { '✓' } else { '✗' });
        }
        pen.fit(&words, font, room, Align::Right);
    }
}

impl Panel for Folded {
    fn draw(&self, context: &Context, state: &SearchState, layers: &mut Vec<Rc<Layer>>) {
        let (style, replay) = (context.style, state.replay);
        let mut pen = style.pen();
        let Self { mut room, row_height, .. } = *self;
        let rows = (room.h / row_height).max(0) as usize;
        let (length, joint) = spine(context, state);
        // Both ends matter: the biggest branches hang near the root, and the search is at the tip.
        let (head, hidden) = match length > rows {
            true if rows < 3 => (0, length),
            true => (rows / 2, length - rows + 1),
            false => (length, 0),
        };
        let fate = if state.found_route().is_some() { Fate::OnRoute } else { Fate::Open };
        let (node_width, gap) = ((row_height * 3).min(room.w / 2), row_height / 5);
        let x = (room.center().x + style.px(150))
            .min(room.right() - node_width / 2 - style.px(14))
            .max(room.center().x);
        for depth in (0..head).chain(head + hidden..length) {
            if hidden > 0 && depth == head + hidden {
                let row = room.cut_top(row_height);
                let centered =
                    Rect::around(Point::new(x, row.center().y), style.px(140).min(row.w), row.h);
                let font = style.font(Face::Sans, 16, Ink::Muted);
                let words = context.narrator.hidden(hidden as u64);
                pen.fit(&words, font, centered.kept_inside(row), Align::Center);
            }
            let (joint, row) = (joint(depth), room.cut_top(row_height));
            let node = Rect::around(Point::new(x, row.center().y), node_width, row_height - gap);
            if depth > 0 && (hidden == 0 || depth != head + hidden) {
                let top = Point::new(x, node.y);
                pen.bar(top.moved(0, -gap), top, style.px(4), fate.ink());
            }
            if joint.nodes > 0 {
                self.draw_branches(&mut pen, context, &joint, Rect { w: node.x - row.x, ..row });
            }
            draw_node(&mut pen, node, fate, &joint.label, self.text_size());
        }
        let total = if replay.uses_queue() { replay.tally().marks } else { replay.calls_begun() };
        if total > 0 {
            let words = context.narrator.folded(total.saturating_sub((length - hidden) as u64));
            pen.fit(&words, style.font(Face::Sans, 18, Ink::Muted), self.footer, Align::Center);
        }
        layers.extend([self.backing.clone(), pen.layer()]);
    }
}
