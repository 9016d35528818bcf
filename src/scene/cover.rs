//! What a piece with a size finds under it, worked out for a block of cells at a time.
//!
//! What two parts of a footprint hold gives what both do. So a span of 64 cells takes six joins, each of
//! two spans that are half as long, and neighbouring footprints share them.

use crate::board::{Palette, Sight, TileId};
use crate::geometry::{Cell, Footprint};

/// All that matters of some cells to a piece that covers them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cover {
    /// Of equally dear tiles, it keeps the first.
    Open {
        dearest: TileId,
        may_end: bool,
    },
    /// Of several pits or pieces, it keeps the last.
    Pit(TileId),
    Piece(TileId),
    Wall,
}

impl Cover {
    #[inline]
    pub(super) fn of(id: TileId, palette: &Palette) -> Self {
        let tile = palette.tile(id);
        match tile.sight {
            Sight::Open => Self::Open { dearest: id, may_end: tile.may_end },
            Sight::Pit => Self::Pit(id),
            Sight::Piece => Self::Piece(id),
            Sight::Wall | Sight::Outside => Self::Wall,
        }
    }

    /// The cover of these cells and some `later` ones. The two may overlap.
    #[inline]
    fn join(self, later: Self, palette: &Palette) -> Self {
        use Cover::{Open, Piece, Pit, Wall};
        match (self, later) {
            (Open { dearest, may_end }, Open { dearest: other, may_end: too }) => {
                let is_dearer = palette.ticks(other) > palette.ticks(dearest);
                Open { dearest: if is_dearer { other } else { dearest }, may_end: may_end && too }
            }
            (Wall, _) | (_, Wall) | (Pit(_), Piece(_)) | (Piece(_), Pit(_)) => Wall,
            (Pit(_) | Piece(_), Open { .. }) => self,
            (_, Pit(_) | Piece(_)) => later,
        }
    }
}

/// A rectangle of cells. It may hang over the edges of the board, and is not brought back if they wrap.
#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    pub(super) corner: Cell,
    pub(super) rows: i64,
    pub(super) cols: i64,
}

impl Rectangle {
    /// The smallest block from whose cells a piece can cover each of `cells`, of which there are some.
    pub(super) fn covering(cells: &[Cell], footprint: Footprint) -> Self {
        let ends = |part: fn(&Cell) -> i64| {
            let parts = || cells.iter().map(part);
            (parts().min().unwrap_or(0), parts().max().unwrap_or(0))
        };
        let ((top, bottom), (left, right)) = (ends(|cell| cell.row), ends(|cell| cell.col));
        Self {
            corner: Cell::new(top - footprint.rows + 1, left - footprint.cols + 1),
            rows: bottom - top + footprint.rows,
            cols: right - left + footprint.cols,
        }
    }

    /// The cells that a piece on any of these covers.
    pub(super) fn covered(self, footprint: Footprint) -> Self {
        Self { rows: self.rows + footprint.rows - 1, cols: self.cols + footprint.cols - 1, ..self }
    }

    /// The cell so far from its corner.
    #[inline]
    pub(super) fn cell(self, row: i64, col: i64) -> Cell {
        Cell::new(self.corner.row + row, self.corner.col + col)
    }
}

/// `covers` has one for each cell of a block that is `cols` wide. Each becomes that of the whole footprint
/// of a piece there. It is of no use where that reaches out of the block.
pub(super) fn spread(covers: &mut [Cover], cols: i64, footprint: Footprint, palette: &Palette) {
    for (side, stride) in [(footprint.cols, 1), (footprint.rows, cols)] {
        let mut span = 1;
        while span < side {
            let more = span.min(side - span);
            let ahead = (more * stride) as usize;
            for at in 0..covers.len() - ahead {
                covers[at] = covers[at].join(covers[at + ahead], palette);
            }
            span += more;
        }
    }
}
