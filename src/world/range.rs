//! The cells that a mover can reach for a budget.

use crate::ask::distances::Tree;
use crate::base::{Scale, debug_as};
use crate::geometry::{Cell, Shape};

/// What [`Mover::reach`](crate::Mover::reach) gives. It does not change when the world does.
#[derive(Clone)]
pub struct Range {
    pub(crate) shape: Shape,
    pub(crate) scale: Scale,
    pub(crate) tree: Tree,
}

debug_as!(Range, "Range", |range| cells: range.cells());

impl Range {
    /// The cells where the mover can end, its start included, in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        self.tree.cells().iter().map(|&node| self.shape.cell(node)).collect()
    }

    /// The least cost of reaching `cell`, if it is in range.
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        Some(self.scale.real(self.tree.cost(self.shape.node_on_board(cell)?)?))
    }

    /// A cheapest path to `cell`, both ends included, if it is in range.
    pub fn path_to(&self, cell: Cell) -> Option<Vec<Cell>> {
        let back = self.tree.back_from(self.shape.node_on_board(cell)?);
        let mut path: Vec<Cell> = back.map(|node| self.shape.cell(node)).collect();
        path.reverse();
        (!path.is_empty()).then_some(path)
    }
}
