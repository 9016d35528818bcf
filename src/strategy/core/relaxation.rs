//! Relaxing a move: if it leads to a node more cheaply than its label says, relabel the node.

use super::labels::UNREACHED;
use super::{Label, LabelStore, Visitor};
use crate::base::Cost;
use crate::board::TileId;
use crate::geometry::Node;
use crate::space::{Move, NodeMap, RaySet};

/// Which improvements a search takes.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    /// No label costs more.
    pub(crate) within: Cost,
    /// Whether a node keeps its first label: because that is sure to be its best, or any will do.
    pub(crate) first_stands: bool,
}

/// The nodes expanded, for a search that does not expand a node again when it improves.
pub(crate) type Closed = NodeMap<u8>;

/// It is told of each label that improves.
pub(crate) trait Improvement {
    fn note(&mut self, label: Label);
}

impl Improvement for Vec<Label> {
    #[inline(always)]
    fn note(&mut self, label: Label) {
        self.push(label);
    }
}

/// The visitor that relaxes the moves out of one node.
pub(crate) struct Relaxation<'a, L, I> {
    pub(crate) labels: &'a mut L,
    pub(crate) from: Label,
    pub(crate) rules: Rules,
    pub(crate) closed: Option<&'a Closed>,
    pub(crate) improved: &'a mut I,
}

impl<L: LabelStore, I> Relaxation<'_, L, I> {
    #[inline(always)]
    fn is_improved(&self, node: Node, cost: Cost) -> bool {
        let known = self.labels.cost(node);
        if self.rules.first_stands { known == UNREACHED } else { cost < known }
    }
}

impl<L: LabelStore, I: Improvement> Visitor for Relaxation<'_, L, I> {
    const RELAXES: bool = true;

    /// Without reopening, what an open node leaves for later may be closed by then.
    #[inline(always)]
    fn covers(&mut self, node: Node) -> bool {
        self.labels.cost(node) <= self.from.cost
            && self.closed.is_none_or(|closed| closed.get(node) != 0)
    }

    #[inline(always)]
    fn may_want(&self, node: Node, least: Cost) -> bool {
        let cost = Cost(self.from.cost.0 + least.0);
        self.is_improved(node, cost) & (cost <= self.rules.within)
    }

    #[inline]
    fn enters(&mut self, portal: TileId) -> bool {
        self.labels.enter(portal, self.from.cost)
    }

    fn enters_paying(&mut self, portal: TileId, toll: Cost) -> bool {
        self.labels.enter(portal, Cost(self.from.cost.0 + toll.0))
    }

    #[inline(always)]
    fn offer(&mut self, step: Move, skipped: impl FnOnce() -> RaySet) -> bool {
        let (node, cost) = (step.to, Cost(self.from.cost.0 + step.cost.0));
        let improves = self.is_improved(node, cost)
            && cost <= self.rules.within
            && self.closed.is_none_or(|closed| closed.get(node) == 0);
        if improves {
            self.labels.set(node, cost, self.from.node);
            self.improved.note(Label { node, cost, skipped: skipped() });
        }
        improves
    }
}
