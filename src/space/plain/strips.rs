//! Where a cell's entries lie in a table that is cut into upright strips, 64 cells wide.
//!
//! A frontier crosses many rows. In reading order each would be on a page of memory of its own, and
//! finding the pages would take longer than the search.

use crate::geometry::{Divisor, Node, Shape};

#[derive(Clone, Copy)]
pub(super) struct Strips {
    cols: Divisor,
    /// The entries of one cell, of one row of a strip, of a strip, and in all.
    cell: usize,
    row: usize,
    strip: usize,
    pub(super) len: usize,
}

impl Default for Strips {
    fn default() -> Self {
        Self::new(&Shape::default(), 0)
    }
}

impl Strips {
    /// For a dense board with so many `entries` for each cell.
    pub(super) fn new(shape: &Shape, entries: usize) -> Self {
        let cols = shape.cols as usize;
        let row = cols.min(64) * entries;
        let strip = (shape.layers * shape.rows) as usize * row;
        let len = cols.div_ceil(64) * strip;
        Self { cols: Divisor::new(cols as u64), cell: entries, row, strip, len }
    }

    /// The index of the first entry of `node`.
    #[inline(always)]
    pub(super) fn place(&self, node: Node) -> usize {
        let (row, col) = self.cols.divide(node.0);
        col as usize / 64 * self.strip + row as usize * self.row + col as usize % 64 * self.cell
    }
}
