//! The cost at which a search has reached each node.

use super::{NodeMap, Space};
use crate::cost::Cost;
use crate::error::Result;
use crate::geometry::Node;

/// The cost of reaching each node: what a flood fills in.
#[derive(Clone, Debug, Default)]
pub struct Distances {
    /// One more than the cost in steps, where that is sure to fit 32 bits.
    narrow: NodeMap<u32>,
    /// One more than the cost, otherwise.
    wide: NodeMap<u64>,
    /// The ticks in a step; 0 if the wide map is in use.
    step: u64,
}

impl Distances {
    /// Forgets everything, ready for a search of `space`.
    pub(crate) fn reset(&mut self, space: &dyn Space) -> Result<()> {
        let nodes = space.node_count();
        let fits = |step: Cost| {
            nodes.is_some_and(|nodes| step.times(nodes as u64 + 1).0 < u32::MAX.into())
        };
        self.step = match space.equal_cost() {
            Some(cost) if fits(Cost::ONE) => cost.0,
            _ => space.grid().is_some_and(|grid| fits(grid.dearest())).into(),
        };
        self.narrow.reset(nodes.filter(|_| self.step > 0))?;
        self.wide.reset(nodes.filter(|_| self.step == 0))
    }

    /// The cost of `node`, if it has been reached.
    #[inline]
    pub fn get(&self, node: Node) -> Option<Cost> {
        match self.step {
            0 => self.wide.get(node).checked_sub(1).map(Cost),
            step => self.narrow.get(node).checked_sub(1).map(|steps| Cost(u64::from(steps) * step)),
        }
    }

    /// Records that `node` is reached at `cost`, which must be the cost of a path to it.
    #[inline]
    pub fn set(&mut self, node: Node, cost: Cost) {
        match self.step {
            0 => self.wide.set(node, cost.0.saturating_add(1)),
            1 => self.narrow.set(node, (cost.0 as u32).saturating_add(1)),
            step => self.narrow.set(node, ((cost.0 / step) as u32).saturating_add(1)),
        }
    }

    /// [`Self::set`] in steps, for an allocated space whose moves cost the same.
    #[inline]
    pub(crate) fn set_steps(&mut self, nodes: impl Iterator<Item = Node>, steps: u32) {
        self.narrow.set_all(nodes, steps + 1);
    }

    /// One more than each node's cost, if a well-filled array holds just that. A pass over it needs
    /// no branch, which on a cluttered board would be mispredicted.
    pub(crate) fn plain(&self) -> Option<&[u32]> {
        (self.step == 1 && !self.narrow.is_listed()).then(|| self.narrow.array())
    }

    /// How many nodes are reached, and the greatest cost.
    pub(crate) fn extent(&self) -> (u64, Option<Cost>) {
        if let Some(costs) = self.plain() {
            let (count, max) = costs.iter().fold((0u32, 0), |(count, max), &cost| {
                (count + u32::from(cost > 0), cost.max(max))
            });
            return (count.into(), u64::from(max).checked_sub(1).map(Cost));
        }
        let (mut count, mut max) = (0, None);
        self.each(|_, cost| (count, max) = (count + 1, max.max(Some(cost))));
        (count, max)
    }

    /// Calls `visit` with each node reached, in no order.
    pub(crate) fn each(&self, mut visit: impl FnMut(Node, Cost)) {
        match self.step {
            0 => self.wide.each(|node, cost| visit(node, Cost(cost - 1))),
            step => self.narrow.each(|node, steps| visit(node, Cost(u64::from(steps - 1) * step))),
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.narrow.memory() + self.wide.memory()
    }
}
