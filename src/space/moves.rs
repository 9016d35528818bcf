//! A move between two nodes.

use crate::base::{Cost, Error};
use crate::geometry::Node;

/// One move, seen from one of its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The other end.
    pub to: Node,
    /// What the move costs.
    pub cost: Cost,
    /// On a board, the place of its rule in the piece's list.
    pub(crate) listed: u32,
}

impl Move {
    /// A move to `to`.
    pub const fn new(to: Node, cost: Cost) -> Self {
        Self { to, cost, listed: 0 }
    }
}

/// It is given the id of a portal's tile, and a cost that all the jumps from the node at hand share.
/// It says whether they are wanted, which they are not if another cell's have been taken as cheaply.
pub(crate) type EntersPortal<'a> = &'a mut dyn FnMut(u32, Cost) -> bool;

/// Whether a search may have a use for a move to some node, which costs at least so much.
pub(crate) type MayWant<'a> = &'a dyn Fn(Node, Cost) -> bool;

/// The error of a space that is asked for predecessors, and has none.
#[cold]
pub(super) fn no_predecessors() -> Error {
    Error::new("this space cannot be searched backwards")
}
