//! The block of cells that a piece covers. Its own cell is the top left one.

use super::{Cell, Lattice, Node, Offset, Shape};
use crate::base::{Error, Result, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Footprint {
    pub(crate) rows: i64,
    pub(crate) cols: i64,
}

impl Default for Footprint {
    fn default() -> Self {
        Self::ONE
    }
}

impl Footprint {
    pub(crate) const ONE: Self = Self { rows: 1, cols: 1 };

    pub(crate) fn new(rows: i64, cols: i64) -> Result<Self> {
        if rows.min(cols) < 1 {
            return Err(Error::new("a piece's size is at least 1"));
        }
        limits::FOOTPRINT.check(rows.max(cols)).map(|()| Self { rows, cols })
    }

    pub(crate) fn check(self, lattice: Lattice) -> Result<()> {
        if self != Self::ONE && lattice != Lattice::Square {
            return Err(Error::new("a piece with a `size` needs a flat board of squares"));
        }
        Ok(())
    }

    /// Of the patches of this size that tile the board, the row and the column of the one that has `cell`.
    /// A piece is on at most four of them.
    #[inline]
    pub(crate) fn patch_of(self, cell: Cell) -> [i64; 2] {
        [cell.row.div_euclid(self.rows), cell.col.div_euclid(self.cols)]
    }

    /// The cells that it covers, from its own, in order.
    pub(crate) fn offsets(self) -> impl Iterator<Item = Offset> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Offset::new(row, col)))
    }

    /// The cells that a piece on `node` covers, that one first; `None` for each that is off the board.
    #[inline]
    pub(crate) fn cells(self, shape: &Shape, node: Node) -> impl Iterator<Item = Option<Node>> {
        let corner = shape.cell(node);
        self.offsets().map(move |by| shape.step(corner, by).map(|cell| shape.node(cell)))
    }

    /// The cells from which a piece covers `node`.
    pub(crate) fn covering(self, shape: &Shape, node: Node) -> impl Iterator<Item = Node> {
        let cell = shape.cell(node);
        self.offsets().filter_map(move |by| shape.step(cell, -by).map(|cell| shape.node(cell)))
    }
}
