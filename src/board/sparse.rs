//! Sparse storage: the cells that were listed, over a background that is never allocated.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{Board, Palette, Sight, TileId};
use crate::geometry::{Cell, Node, Offset, Shape};

pub(crate) struct Sparse {
    pub(crate) background: Background,
    listed: FxHashMap<Node, (TileId, Sight)>,
    lines: Mutex<SortedBlockers>,
}

#[derive(Clone)]
pub(crate) enum Background {
    Fill(TileId),
    /// A generator, and the ids of its tiles.
    Board(Arc<dyn Board>, Vec<TileId>),
}

impl Background {
    #[inline]
    fn tile(&self, node: Node, shape: &Shape) -> TileId {
        match self {
            Self::Fill(id) => *id,
            Self::Board(board, ids) => {
                ids.get(board.tile(shape.cell(node))).copied().unwrap_or(TileId::WALL)
            }
        }
    }

    pub(super) fn ids(&self) -> &[TileId] {
        match self {
            Self::Fill(id) => std::slice::from_ref(id),
            Self::Board(_, ids) => ids,
        }
    }
}

/// The blockers sorted by line, for each direction asked about often enough to repay sorting.
#[derive(Default)]
struct SortedBlockers {
    scans: u32,
    sorted: FxHashMap<Offset, Vec<([i64; 3], Node)>>,
}

/// Sorting the blockers costs about as much as scanning them this many times.
const SCANS_BEFORE_SORTING: u32 = 32;

impl Clone for Sparse {
    fn clone(&self) -> Self {
        Self { listed: self.listed.clone(), ..Self::new(self.background.clone()) }
    }
}

impl Sparse {
    pub(super) fn new(background: Background) -> Self {
        Self { background, listed: FxHashMap::default(), lines: Mutex::default() }
    }

    #[inline]
    pub(super) fn get(&self, node: Node, shape: &Shape, palette: &Palette) -> (TileId, Sight) {
        self.listed.get(&node).copied().unwrap_or_else(|| {
            let id = self.background.tile(node, shape);
            (id, palette.tile(id).sight)
        })
    }

    /// A cell that is background again takes no memory.
    pub(super) fn set(&mut self, node: Node, id: TileId, sight: Sight, shape: &Shape) {
        if id == self.background.tile(node, shape) {
            self.listed.remove(&node);
        } else {
            self.listed.insert(node, (id, sight));
        }
        let lines = self.lines.get_mut().unwrap_or_else(PoisonError::into_inner);
        if lines.scans > 0 {
            *lines = SortedBlockers::default();
        }
    }

    /// The tile of every unlisted cell, unless a generator decides it.
    pub(crate) fn fill(&self) -> Option<TileId> {
        match self.background {
            Background::Fill(id) => Some(id),
            Background::Board(..) => None,
        }
    }

    /// The listed cells, in no order.
    pub(crate) fn listed(&self) -> impl ExactSizeIterator<Item = (Node, TileId, Sight)> {
        self.listed.iter().map(|(&node, &(id, sight))| (node, id, sight))
    }

    /// The cells that pass `wanted`, in reading order; `None` if the background may pass.
    pub(super) fn cells_where(
        &self,
        palette: &Palette,
        wanted: &dyn Fn(TileId, Sight) -> bool,
    ) -> Option<Vec<Node>> {
        if self.background.ids().iter().any(|&id| wanted(id, palette.tile(id).sight)) {
            return None;
        }
        let passing = self.listed().filter(|&(_, id, sight)| wanted(id, sight));
        let mut cells = Vec::from_iter(passing.map(|(node, ..)| node));
        cells.sort_unstable();
        Some(cells)
    }

    /// How many steps of `by` lead from `from` to the nearest listed wall or piece.
    pub(crate) fn first_blocker(&self, shape: &Shape, from: Cell, by: Offset) -> Option<u64> {
        let blockers =
            || self.listed().filter(|(_, _, sight)| !sight.is_clear()).map(|(node, ..)| node);
        let steps = |node: Node| shape.steps_between(from, by, shape.cell(node));
        let mut lines = self.lines.lock().unwrap_or_else(PoisonError::into_inner);
        if shape.wraps() || lines.scans < SCANS_BEFORE_SORTING {
            lines.scans = lines.scans.saturating_add(1);
            return blockers().filter_map(steps).min();
        }
        let along = by.max(-by);
        let sorted = lines.sorted.entry(along).or_insert_with(|| {
            let mut sorted: Vec<_> =
                blockers().map(|node| (shape.line_key(shape.cell(node), along), node)).collect();
            sorted.sort_unstable();
            sorted
        });
        // Along a line, reading order is the line's own order, so the nearest is a neighbour.
        let place = sorted
            .partition_point(|&entry| entry < (shape.line_key(from, along), shape.node(from)));
        let around = &sorted[place.saturating_sub(1)..sorted.len().min(place + 2)];
        around.iter().filter_map(|&(_, node)| steps(node)).min()
    }
}
