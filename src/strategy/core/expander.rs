//! An expander offers the moves out of a node to a visitor, which tells it what it may leave out.

use super::{Label, LabelStore};
use crate::base::{Budget, Cost, Result};
use crate::board::TileId;
use crate::geometry::Node;
use crate::space::{Goals, Move, RaySet};

pub(crate) trait Expander {
    /// Whether a cell may have many nodes, so that labels are seldom in the cache.
    const HAS_STATES: bool = false;
    /// Whether it serves only boards whose labels are in arrays, and only searches that reopen nodes.
    const NEEDS_ARRAYS: bool = false;
    const NEEDS_REOPENING: bool = false;

    /// Offers the moves out of the node of `from`. Adding a move's cost to its cost never wraps.
    fn expand<V: Visitor>(
        &mut self,
        from: Label,
        budget: &mut Budget,
        visitor: &mut V,
    ) -> Result<()>;

    #[inline(always)]
    fn is_goal(&mut self, node: Node, goals: Goals) -> Result<bool> {
        Ok(goals.contains(node))
    }

    /// A hint that a search begins here. A short one would otherwise wait for each row in turn.
    fn prefetch_around(&self, _start: Node, _labels: &impl LabelStore) {}

    /// A hint that a node will soon be expanded.
    fn prefetch(&self, _node: Node, _labels: &impl LabelStore) {}
}

pub(crate) trait Visitor {
    /// Whether it keeps labels, and every label that it improves will be expanded in its turn. Moves
    /// that those make needless may then be left out.
    const RELAXES: bool = false;
    /// Whether it reads the place of a move in its piece's list. Tables of moves do not keep that.
    const READS_PLACES: bool = !Self::RELAXES;

    /// Whether a slide may stop short of a node, because the slide from there will reach the rest
    /// of the line at no greater cost. That is what makes a search linear for sliders.
    fn covers(&mut self, _node: Node) -> bool {
        false
    }

    /// False only if no move to a node at this cost or more is wanted. There may be no such node.
    fn may_want(&self, _node: Node, _least: Cost) -> bool {
        true
    }

    /// Whether the jumps of a portal are wanted. Once is enough, however many cells it has.
    fn enters(&mut self, _portal: TileId) -> bool {
        true
    }

    /// [`Self::enters`], where what the jumps cost differs by a `toll` from one entrance to another.
    fn enters_paying(&mut self, _portal: TileId, _toll: Cost) -> bool {
        true
    }

    /// Takes a move, and says whether it improved a label. `skipped` gives the leaps that need not
    /// be tried after this move.
    fn offer(&mut self, step: Move, skipped: impl FnOnce() -> RaySet) -> bool;
}

/// A visitor that lists every move.
pub(crate) struct Collector<'a>(pub(crate) &'a mut Vec<Move>);

impl Visitor for Collector<'_> {
    #[inline]
    fn offer(&mut self, step: Move, _: impl FnOnce() -> RaySet) -> bool {
        self.0.push(step);
        false
    }
}

/// A visitor that finds the cheapest move to one node.
pub(crate) struct CheapestTo {
    pub(crate) to: Node,
    pub(crate) cost: Cost,
}

impl Visitor for CheapestTo {
    fn offer(&mut self, step: Move, _: impl FnOnce() -> RaySet) -> bool {
        if step.to == self.to {
            self.cost = self.cost.min(step.cost);
        }
        false
    }
}
