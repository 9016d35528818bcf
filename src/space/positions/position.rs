//! One position, spelt out, and the moves that lead on from it.

use std::ops::Range;

use crate::base::Cost;

/// A cell, by its place in reading order. A piece is at its anchor, which is one of the cells it covers.
pub(crate) type CellId = u16;
pub(super) type PieceNumber = u16;

/// Where a piece is once it is taken off. It sorts after every cell.
pub(super) const GONE: CellId = CellId::MAX;
pub(super) const NOBODY: PieceNumber = PieceNumber::MAX;

#[derive(Clone, Default)]
pub(super) struct Position {
    /// The anchor of each piece. Alike pieces are in order.
    pub(super) at: Vec<CellId>,
    /// The piece that covers each cell.
    pub(super) owner: Vec<PieceNumber>,
    pub(super) state: u64,
}

impl Position {
    /// So many pieces, all off a board of so many cells.
    pub(super) fn empty(pieces: usize, cells: usize) -> Self {
        Self { at: vec![GONE; pieces], owner: vec![NOBODY; cells], state: 0 }
    }
}

/// A piece that goes somewhere, or is taken off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Displacement {
    pub(super) piece: PieceNumber,
    pub(super) to: CellId,
}

#[derive(Clone)]
pub(crate) struct PieceMove {
    pub(super) mover: Displacement,
    /// Where it sets out, which is not where it stood if it walks there first.
    pub(super) from: CellId,
    /// The anchor that the next position's key gives it. Any that it can walk to for nothing would do.
    pub(super) rests_at: CellId,
    /// What it pushes and takes, as a part of [`MoveList::others`]. The nearest pushed piece is first.
    pub(super) others: Range<u32>,
    pub(crate) cost: Cost,
    pub(super) state: u64,
    /// The place of its rule in the piece's list, and the signs of its direction.
    pub(super) listed: u32,
    pub(super) signs: [i8; 3],
}

#[derive(Default)]
pub(super) struct MoveList {
    pub(super) moves: Vec<PieceMove>,
    pub(super) others: Vec<Displacement>,
}

impl MoveList {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.moves.clear();
        self.others.clear();
    }
}

impl PieceMove {
    #[inline(always)]
    pub(super) fn others<'a>(&self, all: &'a [Displacement]) -> &'a [Displacement] {
        &all[self.others.start as usize..self.others.end as usize]
    }

    /// Makes `at` the anchors after the move. Alike pieces may then be out of order.
    #[inline(always)]
    pub(super) fn apply(&self, all: &[Displacement], at: &mut [CellId]) {
        at[usize::from(self.mover.piece)] = self.rests_at;
        self.others(all).iter().for_each(|other| at[usize::from(other.piece)] = other.to);
    }
}
