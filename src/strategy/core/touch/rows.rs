//! First touches by the rows of [`ShortMoves`].

use super::batch::{Leftovers, Touch};
use super::fringe::Touching;
use super::{BATCH, Batch};
use crate::geometry::Node;
use crate::space::hooked::NodeLayout;
use crate::strategy::core::short_moves::{MoveRow, ShortMoves};

/// The rows for some nodes of a batch.
pub(super) struct Rows {
    /// Where each begins, and a touch of its node's cell in the first state.
    starts: [(usize, Touch); BATCH],
    len: usize,
    longest: usize,
}

impl Rows {
    pub(super) const NONE: Self = Self { starts: [(0, Touch::NONE); BATCH], len: 0, longest: 0 };

    /// Adds the row that begins at `start`, and has so many `moves`.
    #[inline(always)]
    pub(super) fn push(&mut self, (start, moves): (usize, usize), from: Touch) {
        self.starts[self.len % BATCH] = (start, from);
        (self.len, self.longest) = (self.len + 1, self.longest.max(moves));
    }

    /// Adds the rows that are at hand, and leaves the `rest`.
    #[inline(never)]
    pub(super) fn find(
        &mut self,
        short_moves: &ShortMoves,
        layout: NodeLayout,
        batch: Batch,
        rest: &mut Leftovers,
    ) {
        let span_of = short_moves.filled_spans(batch.costs[0]);
        for (place, &node) in batch.nodes.iter().enumerate() {
            let (state, cell) = layout.split(Node(node.into()));
            match span_of(state, cell) {
                Some(span) => self.push(span, Touch::from(place, layout.join(0, cell).0 as u32)),
                None => rest.push(place),
            }
        }
    }

    /// Gives the number of touches. Each row is read as far as the longest, since no processor could guess
    /// where it ends.
    #[inline(never)]
    pub(super) fn touch_all(&self, table: MoveRow, layout: NodeLayout, mut to: Touching) -> usize {
        for &(start, from) in &self.starts[..self.len] {
            for &entry in &table.entries[start..][..self.longest] {
                let (state, kind) = table.unpack(entry);
                let stride = kind.stride.wrapping_add(layout.join(state, Node(0)).0);
                to.touch_as_marked(from.plus(stride), kind.class);
            }
        }
        to.len
    }
}
