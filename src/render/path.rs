//! A figure's outline, which the pixels and the PDF share. Fill it by the even-odd rule.

use tiny_skia::{LineCap, Path, PathBuilder, Stroke};

use crate::scene::{Figure, Rect};

/// How far along its sides the control points of a quarter circle lie.
const KAPPA: f32 = 0.552_284_8;

pub(super) fn outline(figure: Figure) -> Option<Path> {
    let mut path = PathBuilder::new();
    match figure {
        Figure::Box { rect, radius, border } => {
            rounded(&mut path, rect, radius);
            if border > 0 {
                rounded(&mut path, rect.inset(border, border), (radius - border).max(0));
            }
        }
        Figure::Line { from, to, width } => {
            path.move_to(from.x as f32, from.y as f32);
            path.line_to(to.x as f32, to.y as f32);
            let stroke =
                Stroke { width: width as f32, line_cap: LineCap::Round, ..Stroke::default() };
            return path.finish()?.stroke(&stroke, 1.0);
        }
        Figure::Triangle([a, b, c]) => {
            path.move_to(a.x as f32, a.y as f32);
            path.line_to(b.x as f32, b.y as f32);
            path.line_to(c.x as f32, c.y as f32);
            path.close();
        }
    }
    path.finish()
}

fn rounded(path: &mut PathBuilder, rect: Rect, radius: i32) {
    let [left, top, right, bottom] =
        [rect.x, rect.y, rect.right(), rect.bottom()].map(|edge| edge as f32);
    let radius = (radius as f32).min(rect.w.min(rect.h) as f32 / 2.0);
    // Clockwise: each corner, and the direction in which the outline comes up to it.
    let corners = [
        (right, top, 1.0, 0.0),
        (right, bottom, 0.0, 1.0),
        (left, bottom, -1.0, 0.0),
        (left, top, 0.0, -1.0),
    ];
    path.move_to(left + radius, top);
    for (x, y, across, down) in corners {
        let before = |length: f32| (x - across * length, y - down * length);
        let after = |length: f32| (x - down * length, y + across * length);
        path.line_to(before(radius).0, before(radius).1);
        if radius > 0.0 {
            let near = radius * (1.0 - KAPPA);
            let ((x1, y1), (x2, y2), (x3, y3)) = (before(near), after(near), after(radius));
            path.cubic_to(x1, y1, x2, y2, x3, y3);
        }
    }
    path.close();
}
