//! What each leap and stay does, by the state and the tiles at its ends. It is filled on demand.

use super::batch::{Leftovers, Touch};
use super::fringe::Touching;
use super::marks::{INLAND, parity};
use super::{Batch, MoveClass};
use crate::base::buffer::{lazy_zeros, prefetch};
use crate::base::{Cost, Result};
use crate::board::Tiles;
use crate::geometry::Node;
use crate::space::hooked::NodeLayout;
use crate::space::{RayGroup, Space, StateSpace};

/// The table takes at most 32 MiB.
const MOST_ENTRIES: usize = 1 << 22;
const FEW_NODES: usize = 256;
/// So few different costs are quick to look through.
const MOST_COSTS: usize = 256;

/// All zeros until it is filled.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(super) struct TileEntry {
    /// What the state after the move adds to a node.
    state_part: u32,
    /// The place of its cost among those of the table.
    way: u16,
    pub(super) class: MoveClass,
}

impl TileEntry {
    pub(super) fn new(state_part: Node, way: u16, class: MoveClass) -> Self {
        Self { state_part: state_part.0 as u32, way, class }
    }

    /// Its move to the cell `end`, from the node that has this `place` in a batch.
    #[inline(always)]
    pub(super) fn touch(self, place: usize, layout: NodeLayout, end: Node) -> Touch {
        let stride = Touch::stride(self.way.into(), self.state_part.into());
        Touch::from(place, 0).plus(stride + layout.join(0, end).0)
    }
}

pub(super) struct TileTable<'a> {
    /// The tile of each cell.
    tiles: &'a [u8],
    pub(super) entries: Vec<TileEntry>,
    /// For an inland cell on an even line of hexes, and on an odd one: what each move adds to the place of an
    /// entry, and to the cell.
    pub(super) steps: [Vec<(usize, i64)>; 2],
    costs: Vec<Cost>,
    /// What one more of each adds to the place of an entry. The tile landed on adds itself.
    pub(super) move_stride: usize,
    here_stride: usize,
    state_stride: usize,
}

impl<'a> TileTable<'a> {
    /// `None` unless the hooks read some tile, and nothing else of the board. `leaps` are all of the piece's.
    pub(super) fn new(space: &StateSpace<'a>, leaps: &RayGroup) -> Result<Option<Self>> {
        let (board, stays) = (space.plain.board(), space.plain.pattern.stays.len());
        let (Some(Tiles::Narrow(tiles)), Some(reads_here)) =
            (board.dense().map(|dense| &dense.tiles), space.mover.is_decided_by_tiles())
        else {
            return Ok(None);
        };
        let move_stride = board.palette.len();
        let row = move_stride * (leaps.rays().len() + stays);
        let (here_stride, state_stride) =
            if reads_here { (row, row * move_stride) } else { (0, row) };
        let len = state_stride.saturating_mul(space.mover.packing.states as usize);
        // With few nodes, most entries would be read only once.
        if len > MOST_ENTRIES || space.node_count().is_none_or(|nodes| nodes <= FEW_NODES) {
            return Ok(None);
        }
        let steps = [0, 1].map(|parity| {
            let deltas = leaps.rays().iter().map(|ray| ray.delta(parity));
            (0..row).step_by(move_stride).zip(deltas.chain(std::iter::repeat(0))).collect()
        });
        let (entries, costs) = (lazy_zeros(len)?, Vec::new());
        Ok(Some(Self { tiles, entries, steps, costs, move_stride, here_stride, state_stride }))
    }

    /// The place of the entries for the first move out of `cell` in `state`.
    #[inline(always)]
    pub(super) fn row(&self, state: u64, cell: Node) -> usize {
        state as usize * self.state_stride + self.tile(cell) * self.here_stride
    }

    #[inline(always)]
    pub(super) fn tile(&self, cell: Node) -> usize {
        self.tiles[cell.index()].into()
    }

    /// Asks for the tiles and the marks on the first two `lines` beside each node of `batch`.
    #[inline(never)]
    pub(super) fn prefetch(
        &self,
        layout: NodeLayout,
        lines: [isize; 4],
        batch: Batch,
        marks: &[u8],
    ) {
        for &node in batch.nodes {
            let cell = layout.split(Node(node.into())).1.index();
            for line in &lines[..2] {
                prefetch(self.tiles, cell.wrapping_add_signed(*line));
                prefetch(
                    marks,
                    (node as usize)
                        .wrapping_add_signed(line.wrapping_mul(layout.cell_stride as isize)),
                );
            }
        }
    }

    /// Makes the moves out of the inland nodes of `batch`, as far as the table and the survey have got, and
    /// leaves the `rest`. Gives the number of touches.
    #[inline(never)]
    pub(super) fn touch_inland(
        &self,
        layout: NodeLayout,
        batch: Batch,
        mut touching: Touching,
        rest: &mut Leftovers,
    ) -> usize {
        for (place, &node) in batch.nodes.iter().enumerate() {
            let (state, cell) = layout.split(Node(node.into()));
            let (mark, row) = (touching.mark(Node(node.into())), self.row(state, cell));
            let is_done = mark & INLAND != 0
                && self.steps[parity(mark)].iter().all(|&(column, by)| {
                    let end = Node(cell.0.wrapping_add_signed(by));
                    let entry = self.entries[row + column + self.tile(end)];
                    let touch = entry.touch(place, layout, end);
                    let is_ready = !entry.class.is_blank() && touching.mark(touch.end()) != 0;
                    if is_ready {
                        touching.touch_as_marked(touch, entry.class);
                    }
                    is_ready
                });
            if !is_done {
                rest.push(place);
            }
        }
        touching.len
    }

    #[inline(always)]
    pub(super) fn cost(&self, way: usize) -> Cost {
        self.costs[way]
    }

    /// `None` if there are too many different costs.
    pub(super) fn way_of(&mut self, cost: Cost) -> Option<u16> {
        if let Some(place) = self.costs.iter().position(|&known| known == cost) {
            return Some(place as u16);
        }
        if self.costs.len() == MOST_COSTS {
            return None;
        }
        self.costs.push(cost);
        Some(self.costs.len() as u16 - 1)
    }
}
