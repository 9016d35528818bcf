//! A kind of piece: its rules and its shape, and what follows from those at each anchor.

use std::sync::Arc;

use super::position::{CellId, GONE};
use crate::base::Cost;
use crate::board::{Sight, Storage};
use crate::geometry::{Cell, Node, Offset, Shape};

pub(super) struct PieceKind {
    /// Its place among the stage's players, and so among the umpires. One that is only taken has none.
    pub(super) player: Option<usize>,
    pub(super) offsets: Arc<[Offset]>,
    /// The number of its symbol, if formulas can tell.
    pub(super) symbol: usize,
    /// The cells that it covers at each anchor, in reading order.
    covered: Vec<CellId>,
    /// What it finds at each anchor, with no other piece about; and what it pays to land there.
    pub(super) sights: Vec<Sight>,
    pub(super) tolls: Vec<Cost>,
    /// The board on which it covers one cell.
    pub(super) board: Storage,
    /// The anchors that such pieces start at. Their own terrain may make walls of those.
    pub(super) starts: Vec<CellId>,
}

impl PieceKind {
    /// `sights` and `tolls` are those of the single cells of `ground`.
    pub(super) fn new(
        (player, symbol): (Option<usize>, usize),
        offsets: Arc<[Offset]>,
        ground: &Storage,
        (sights, tolls): (&[Sight], &[Cost]),
    ) -> Self {
        let (shape, mut board) = (&ground.shape, ground.clone());
        let mut covered = Vec::with_capacity(sights.len() * offsets.len());
        let (mut own_sights, mut own_tolls) = (Vec::new(), Vec::new());
        let cuts = ground.fences.as_ref().map(|all| all.cuts(shape, &offsets)).unwrap_or_default();
        for anchor in 0..sights.len() {
            let (first, node) = (covered.len(), Node::at(anchor));
            let cell = shape.cell(node);
            covered.extend(offsets.iter().map(|&by| id_of(shape, shape.step(cell, by))));
            covered[first..].sort_unstable();
            let cells = covered[first..].iter().map(|&cell| usize::from(cell));
            let has =
                |sight| cells.clone().any(|at| *sights.get(at).unwrap_or(&Sight::Wall) == sight);
            let is_cut = cuts.contains(&node);
            let sight = if is_cut {
                Sight::Outside
            } else if has(Sight::Wall) || has(Sight::Piece) {
                Sight::Wall
            } else if has(Sight::Pit) {
                Sight::Pit
            } else {
                Sight::Open
            };
            own_sights.push(sight);
            own_tolls.push(cells.filter_map(|at| tolls.get(at).copied()).max().unwrap_or_default());
            if sight != board.sight(node) {
                board.replace(
                    node,
                    board.id(node),
                    if sight.is_clear() { sight } else { Sight::Wall },
                );
            }
        }
        if offsets.len() > 1 {
            board.fences = board.fences.map(|fences| Arc::new(fences.spread(shape, &offsets)));
        }
        let (sights, tolls, starts) = (own_sights, own_tolls, Vec::new());
        Self { player, offsets, symbol, covered, sights, tolls, board, starts }
    }

    #[inline(always)]
    pub(super) fn cells(&self, anchor: CellId) -> &[CellId] {
        let size = self.offsets.len();
        &self.covered[usize::from(anchor) * size..][..size]
    }

    /// The cell that users know it by, at `anchor`.
    #[inline]
    pub(super) fn first_cell(&self, anchor: CellId) -> Node {
        Node(self.cells(anchor)[0].into())
    }

    #[inline]
    pub(super) fn can_stand(&self, anchor: CellId) -> bool {
        self.sights[usize::from(anchor)] == Sight::Open
    }

    pub(super) fn may_be_at(&self, anchor: CellId) -> bool {
        self.can_stand(anchor) || self.starts.contains(&anchor)
    }

    /// The anchors from which it covers `cell`.
    pub(super) fn covering(&self, cell: CellId) -> impl Iterator<Item = CellId> {
        let anchors = self.offsets.iter().map(move |&by| beside(&self.board.shape, cell, -by));
        anchors.filter(|&anchor| anchor != GONE)
    }

    /// Whether at `anchor` it covers any of `cells`.
    #[inline]
    pub(super) fn overlaps(&self, anchor: CellId, cells: &[CellId]) -> bool {
        self.cells(anchor).iter().any(|cell| cells.contains(cell))
    }

    /// The rows and the columns of the box round it.
    pub(super) fn extent(&self) -> [i64; 2] {
        [|by: &Offset| by.row, |by: &Offset| by.col].map(|part: fn(&Offset) -> i64| {
            let parts = self.offsets.iter().map(part);
            parts.clone().max().unwrap_or(0) - parts.min().unwrap_or(0) + 1
        })
    }
}

fn id_of(shape: &Shape, cell: Option<Cell>) -> CellId {
    cell.map_or(GONE, |cell| shape.node(cell).0 as CellId)
}

/// The cell `by` away, or [`GONE`] if that is off the board.
#[inline]
pub(super) fn beside(shape: &Shape, cell: CellId, by: Offset) -> CellId {
    id_of(shape, shape.step(shape.cell(Node(cell.into())), by))
}
