//! Orders in which to go along a board.

use crate::geometry::{Cell, Node, Shape};

/// The numbers of the `cells`, along each axis that is longer than one cell. The other axes follow by length.
pub(super) fn sweeps<'a>(shape: &'a Shape, cells: &'a [Node]) -> impl Iterator<Item = Vec<u32>> {
    let size = shape.size();
    (0..3).filter(move |&axis| axis == 1 || size[axis] > 1).map(move |first| {
        let [one, other] = [[1, 2], [0, 2], [0, 1]][first];
        let axes = if size[one] >= size[other] { [first, one, other] } else { [first, other, one] };
        let place = |node: Node| {
            let Cell { layer, row, col } = shape.cell(node);
            axes.iter().fold(0, |place, &axis| place * size[axis] + [layer, row, col][axis]) as u64
        };
        // The board is dense, so a cell's place along the sweep and its number share one word.
        let mut keys =
            Vec::from_iter(cells.iter().zip(0..).map(|(&cell, at)| place(cell) << 32 | at));
        keys.sort_unstable();
        keys.into_iter().map(|key| key as u32).collect()
    })
}
