//! Orders in which to go along a board.

use crate::geometry::{Node, Shape};

/// The numbers of the `cells`, along each axis that is longer than one cell. The other axes follow by length.
pub(super) fn sweeps<'a>(shape: &'a Shape, cells: &'a [Node]) -> impl Iterator<Item = Vec<u32>> {
    let size = shape.size();
    (0..3).filter(move |&axis| axis == 1 || size[axis] > 1).map(move |first| {
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| (axis != first, -size[axis]));
        let mut order = Vec::from_iter(0..cells.len() as u32);
        order.sort_by_cached_key(|&at| axes.map(|axis| shape.numbers(cells[at as usize])[axis]));
        order
    })
}
