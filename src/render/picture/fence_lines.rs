//! Where a board's fences are drawn.

use super::layout::PictureLayout;
use super::plane::Segment;
use crate::board::Storage;
use crate::geometry::Offset;

/// A spot of fewer pixels has no room for a line beside it.
const FENCED_SPOT: f64 = 3.0;

/// The sides of spots that have a fence, and the width to draw them in.
pub(super) fn fence_lines(board: &Storage, layout: &PictureLayout) -> (Vec<Segment>, f64) {
    let (half, mut lines) = (layout.spot / 2.0, Vec::new());
    let fences =
        board.fences.as_ref().filter(|_| layout.view.block == 1 && layout.spot >= FENCED_SPOT);
    for spot in fences.map_or(0..0, |_| 0..layout.view.len()) {
        let (cell, place) = (layout.view.sample(spot), layout.view.place(spot));
        let (x, y) = layout.centre(place);
        // A side that two spots share is drawn for the earlier.
        let sides = [(0, 1, true), (1, 0, true), (0, -1, place[2] == 0), (-1, 0, place[1] == 0)];
        for (row, col, is_own) in sides {
            if is_own && board.is_fenced(cell, Offset::new(row, col)) {
                let (down, right) = (row as f64 * half, col as f64 * half);
                lines.push([
                    (x + right - down, y + down - right),
                    (x + right + down, y + down + right),
                ]);
            }
        }
    }
    (lines, (layout.spot / 9.0).max(1.0))
}
