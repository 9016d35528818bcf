//! The cells on which one mover would be attacked.

use super::Attacks;
use crate::board::Storage;
use crate::geometry::{Footprint, Node};

#[derive(Clone, Copy)]
pub(crate) struct Threats<'a> {
    pub(crate) attacks: &'a Attacks,
    /// The board that they were found on.
    pub(crate) board: &'a Storage,
    pub(crate) footprint: Footprint,
    /// The cells that never count, in reading order.
    pub(crate) exempt: &'a [Node],
}

impl Threats<'_> {
    pub(crate) fn contains(&self, node: Node) -> bool {
        let is_attacked = |cell| self.attacks.contains(self.board, cell);
        let covers_any =
            || self.footprint.cells(&self.board.shape, node).flatten().any(is_attacked);
        let is_hit =
            if self.footprint == Footprint::ONE { is_attacked(node) } else { covers_any() };
        is_hit && self.exempt.binary_search(&node).is_err()
    }
}
