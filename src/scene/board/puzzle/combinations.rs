//! The positions of a combination, in a strip above the tree that is the main picture.

use super::Picture;
use crate::problem::Place;
use crate::problem::maze::Cell;
use crate::problem::puzzle::combinations::Combinations;
use crate::scene::board::{Board, Design, Grid, Numbering};
use crate::scene::pen::Pen;
use crate::scene::{Context, Ink, PanelName, Rect};

struct Slots(Grid);

impl Design for Combinations {
    fn cells(&self) -> (i32, i32) {
        (self.choose() as i32, 1)
    }

    fn numbering(&self) -> Numbering {
        Numbering::Columns
    }

    fn is_strip(&self) -> bool {
        true
    }

    fn default_panels(&self) -> &'static [PanelName] {
        &[PanelName::Board, PanelName::Code, PanelName::Tree, PanelName::Caption]
    }

    fn board(&self, context: &Context, grid: Grid) -> Box<dyn Board + '_> {
        super::board(context, grid, Slots(grid))
    }
}

impl Picture for Slots {
    fn spot(&self, place: Place) -> Option<Rect> {
        let Place::Index(position) = place else { return None };
        self.0.spot(Cell::new(0, position).into())
    }

    fn has_room_for_lines(&self) -> bool {
        false
    }

    fn backdrop(&self, pen: &mut Pen) {
        pen.fill(self.0.rect, Ink::Open);
        self.0.rule(pen, 1, (self.0.cell / 30).max(1), Ink::Muted);
        self.0.number(pen);
    }
}
