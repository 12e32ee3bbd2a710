//! Queens on a chessboard.

use super::{Picture, Piece, draw_piece};
use crate::problem::maze::Cell;
use crate::problem::puzzle::queens::Queens;
use crate::problem::{Place, Value};
use crate::scene::board::{Board, Design, Grid};
use crate::scene::pen::Pen;
use crate::scene::{Context, Ink, Rect};

struct Chessboard(Grid);

impl Design for Queens {
    fn cells(&self) -> (i32, i32) {
        (self.size() as i32, self.size() as i32)
    }

    fn board(&self, context: &Context, grid: Grid) -> Box<dyn Board + '_> {
        super::board(context, grid, Chessboard(grid))
    }
}

impl Picture for Chessboard {
    fn spot(&self, place: Place) -> Option<Rect> {
        self.0.spot(place)
    }

    fn backdrop(&self, pen: &mut Pen) {
        let grid = self.0;
        pen.fill(grid.rect, Ink::Open);
        for row in 0..grid.rows {
            for col in ((row + 1) % 2..grid.cols).step_by(2) {
                pen.fill(grid.rect_of(Cell::new(row, col)), Ink::Rule);
            }
        }
        pen.outline(grid.rect, 0, 1, Ink::Muted);
        grid.number(pen);
    }

    fn piece(&self, pen: &mut Pen, spot: Rect, _queen: Value, piece: Piece) {
        draw_piece(pen, spot, "♛", piece);
    }
}
