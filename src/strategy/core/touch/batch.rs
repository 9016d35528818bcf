//! A batch of nodes, and the moves out of it.

use super::survey::Surveyor;
use crate::base::Cost;
use crate::geometry::Node;

/// With so few nodes, what one pass has read is still in the nearest cache for the next.
pub(crate) const BATCH: usize = 128;

/// At most [`BATCH`] nodes that have just been settled.
#[derive(Clone, Copy)]
pub(crate) struct Batch<'a> {
    pub(crate) nodes: &'a [u32],
    /// The cost of each.
    pub(crate) costs: &'a [Cost; BATCH],
    /// Without one, marks say nothing of the board.
    pub(crate) surveyor: Option<&'a Surveyor<'a>>,
}

/// A move, as one word so that one addition makes it: the node that it reaches; above that its **way**,
/// which is the toucher's own number for it; and above that the place in the batch of the node that it left.
#[derive(Clone, Copy)]
pub(crate) struct Touch(u64);

impl Touch {
    pub(super) const NONE: Self = Self(0);

    /// A move that has yet to leave `node`, which has the place `origin`.
    #[inline(always)]
    pub(super) fn from(origin: usize, node: u32) -> Self {
        Self((origin as u64) << 48 | u64::from(node))
    }

    /// What to [add](Self::plus) for this way, and to go `by` so many nodes.
    #[inline(always)]
    pub(crate) fn stride(way: usize, by: i64) -> u64 {
        ((way as u64) << 32).wrapping_add_signed(by)
    }

    #[inline(always)]
    pub(super) fn plus(self, stride: u64) -> Self {
        Self(self.0.wrapping_add(stride))
    }

    #[inline(always)]
    pub(super) fn end(self) -> Node {
        Node((self.0 as u32).into())
    }

    #[inline(always)]
    pub(super) fn way(self) -> usize {
        usize::from((self.0 >> 32) as u16)
    }

    #[inline(always)]
    pub(super) fn origin(self) -> usize {
        (self.0 >> 48) as usize % BATCH
    }
}

/// The nodes of a batch that a quick pass leaves for a thorough one, by their places.
pub(super) struct Leftovers {
    places: [u8; BATCH],
    len: usize,
}

impl Leftovers {
    pub(super) const NONE: Self = Self { places: [0; BATCH], len: 0 };

    #[inline(always)]
    pub(super) fn push(&mut self, place: usize) {
        self.places[self.len % BATCH] = place as u8;
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn places(&self) -> impl ExactSizeIterator<Item = usize> {
        self.places[..self.len].iter().map(|&place| place.into())
    }
}
