//! A move between two nodes.

use crate::cost::Cost;
use crate::geometry::Node;

/// One move, seen from one of its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The other end.
    pub to: Node,
    /// What the move costs.
    pub cost: Cost,
    /// On a board, the place of its movement in the piece's list.
    pub(crate) listed: u32,
}

impl Move {
    /// A move to `to`.
    pub const fn new(to: Node, cost: Cost) -> Self {
        Self { to, cost, listed: 0 }
    }
}
