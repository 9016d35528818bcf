//! The moves that a tracer finds, and what takes them from it.

use std::ops::Range;

use crate::base::{Cost, Result};
use crate::board::{Sight, TileId};
use crate::geometry::{Node, Offset};

/// One move of a hooked mover.
#[derive(Clone, Copy)]
pub(crate) struct HookedMove {
    pub(crate) to: Node,
    /// What it adds to the cost of the path, and how much of that is spent waiting.
    pub(crate) cost: Cost,
    pub(crate) wait: Cost,
    pub(crate) listed: u32,
    /// One step of its ray, and how many of those it takes.
    pub(crate) by: Offset,
    pub(crate) length: u64,
}

/// Where moves go.
pub(crate) trait Sink {
    /// Whether a move may end on a cell, hooks aside.
    fn can_end(&self, cell: Node, sight: Sight) -> bool;

    fn take(&mut self, step: HookedMove) -> Result<()>;

    /// Whether a slide may stop at `node`, because the slide from there will reach the rest.
    fn covers(&mut self, _node: Node) -> bool {
        false
    }

    /// The first of `steps` that it may want, where a step is a node of `line` and adds at least `least`.
    fn first_wanted(&self, _line: NodeLine, mut steps: Range<u64>, _least: Cost) -> Option<u64> {
        steps.next()
    }

    /// A cell whose jumps, in this state, have already reached all of the portal but itself.
    fn portal_entrance(&mut self, _portal: TileId) -> Option<Node> {
        None
    }
}

/// Evenly spaced nodes.
#[derive(Clone, Copy)]
pub(crate) struct NodeLine {
    pub(super) first: Node,
    pub(super) stride: i64,
}

impl NodeLine {
    #[inline(always)]
    pub(crate) fn after(self, steps: u64) -> Node {
        Node(self.first.0.wrapping_add_signed(self.stride.wrapping_mul(steps as i64)))
    }
}
