//! The way to the nearest goal from every cell.

use crate::base::{Scale, debug_as};
use crate::geometry::{Cell, Shape};
use crate::space::Distances;

/// What [`Mover::toward`](crate::Mover::toward) gives. It does not change when the world does.
#[derive(Clone)]
pub struct FlowField {
    pub(crate) shape: Shape,
    pub(crate) scale: Scale,
    /// They were found backwards, so a cell's parent is its next.
    pub(crate) distances: Distances,
}

debug_as!(FlowField, "FlowField", |field| shape: field.shape);

impl FlowField {
    /// The least cost from `cell` to a goal, if there is a path.
    #[inline]
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        Some(self.scale.real(self.distances.get(self.shape.node_on_board(cell)?)?))
    }

    /// Where the first move of such a path ends; `None` on a goal, or if there is no path.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        let node = self.shape.node_on_board(cell)?;
        let next = self.distances.get(node).map(|_| self.distances.parents.of(node))?;
        (next != node).then(|| self.shape.cell(next))
    }
}
