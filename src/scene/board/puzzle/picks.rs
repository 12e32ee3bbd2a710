//! The positions that a puzzle fills with items, in a strip above the tree that is the main picture.

use super::Picture;
use crate::problem::Place;
use crate::problem::maze::Cell;
use crate::problem::puzzle::Rules;
use crate::problem::puzzle::combinations::Combinations;
use crate::problem::puzzle::permutations::Permutations;
use crate::problem::puzzle::subset_sum::SubsetSum;
use crate::problem::puzzle::subsets::Subsets;
use crate::scene::board::{Board, Design, Grid, Numbering};
use crate::scene::pen::Pen;
use crate::scene::{Context, Ink, PanelName, Rect};

struct Slots(Grid);

/// A puzzle that picks items for a row of positions.
trait Picks: Rules {}

impl Picks for Combinations {}
impl Picks for Subsets {}
impl Picks for Permutations {}
impl Picks for SubsetSum {}

impl<P: Picks> Design for P {
    fn cells(&self) -> (i32, i32) {
        (self.extent().slots() as i32, 1)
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
