//! All the pairs of cells that one offset leads between, a stretch of a row at a time.

use crate::geometry::{Cell, Offset, Shape};

/// Cells side by side, from each of which the offset leads equally far in reading order.
#[derive(Clone, Copy)]
pub(super) struct RowSpan {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) len: usize,
    /// Which of each 64 cells it has. That is every other one where columns of hexes are staggered.
    pub(super) mask: u64,
    /// Whether each pair are neighbours in one row.
    pub(super) is_along_row: bool,
}

/// The spans of `by` that start in one `line` of the board, where its rows are counted through all layers.
pub(super) fn spans(shape: &Shape, line: i64, by: Offset, mut visit: impl FnMut(RowSpan)) {
    const EVEN: u64 = u64::MAX / 3;
    let (is_staggered, rows_only) =
        (shape.lattice.staggers_cols(), shape.wrapping(shape.wrap_rows, false));
    for parity in 0..=i64::from(is_staggered) {
        let from = Cell::cubic(line / shape.rows, line % shape.rows, parity);
        let to = rows_only.beyond(from, by);
        if !shape.contains(Cell { col: 0, ..to }) {
            continue;
        }
        let shift = if shape.wrap_cols {
            (to.col - parity).rem_euclid(shape.cols)
        } else {
            to.col - parity
        };
        for shift in
            [Some(shift), shape.wrap_cols.then_some(shift - shape.cols)].into_iter().flatten()
        {
            let cols = (-shift).max(0)..shape.cols.min(shape.cols - shift);
            if cols.is_empty() {
                continue;
            }
            visit(RowSpan {
                from: shape.node(Cell { col: cols.start, ..from }).index(),
                to: shape.node(Cell { col: cols.start + shift, ..to }).index(),
                len: (cols.end - cols.start) as usize,
                mask: if is_staggered { EVEN << ((cols.start + parity) % 2) } else { u64::MAX },
                is_along_row: shift.abs() == 1 && (to.layer, to.row) == (from.layer, from.row),
            });
        }
    }
}
