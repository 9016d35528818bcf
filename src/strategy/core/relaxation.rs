//! Relaxing a move: if it leads to a node more cheaply than its label says, relabel the node.

use super::{LabelStore, Visitor};
use crate::board::TileId;
use crate::cost::Cost;
use crate::geometry::Node;
use crate::space::{Move, RaySet};

/// Which improvements a search takes.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    /// No label costs more.
    pub(crate) within: Cost,
    /// Whether a closed node is opened again when a cheaper way to it is found.
    pub(crate) reopens: bool,
}

/// The visitor that relaxes the moves out of one node.
pub(crate) struct Relaxation<'a, L, F> {
    pub(crate) labels: &'a mut L,
    pub(crate) from: Node,
    pub(crate) cost: Cost,
    pub(crate) rules: Rules,
    /// Is told of each node whose label improves.
    pub(crate) improved: F,
}

impl<L: LabelStore, F: FnMut(Node, Cost)> Visitor for Relaxation<'_, L, F> {
    /// Without reopening, what an open node leaves for later may be closed by then.
    #[inline(always)]
    fn covers(&mut self, node: Node) -> bool {
        self.labels.cost(node) <= self.cost && (self.rules.reopens || self.labels.is_closed(node))
    }

    #[inline]
    fn enters(&mut self, portal: TileId) -> bool {
        self.labels.enter(portal, self.cost)
    }

    #[inline(always)]
    fn offer(&mut self, step: Move, skipped: impl FnOnce() -> RaySet) -> bool {
        let cost = Cost(self.cost.0 + step.cost.0);
        let improves = cost < self.labels.cost(step.to)
            && cost <= self.rules.within
            && (self.rules.reopens || !self.labels.is_closed(step.to));
        if improves {
            self.labels.open(step.to, cost, self.from, skipped());
            (self.improved)(step.to, cost);
        }
        improves
    }
}
