//! The cost at which a search has reached each node.

use rustc_hash::FxHashMap;

use super::{MoverSpace, NodeArray, NodeMap, Space};
use crate::base::{Cost, Result};
use crate::geometry::Node;

/// The cost of reaching each node: what a flood fills in.
#[derive(Clone, Debug, Default)]
pub struct Distances {
    /// One more than each cost, where that is sure to fit 32 bits.
    narrow: NodeMap<u32>,
    /// One more than each cost, where it may not fit.
    wide: NodeMap<u64>,
    is_narrow: bool,
    /// Only the core's floods keep these, and only if the paths are wanted.
    pub(crate) parents: Parents,
    /// If it is set, only the counts are wanted. A strategy may then leave here how many nodes it has
    /// reached at each cost, in order, in place of the nodes.
    pub(crate) counts: Option<Vec<(Cost, u64)>>,
}

/// The node that each was reached from. A start is its own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parents {
    pub(crate) array: Vec<u32>,
    /// This is used when the array is empty.
    pub(crate) table: FxHashMap<Node, Node>,
}

impl Parents {
    /// `node` must have been reached.
    #[inline]
    pub(crate) fn of(&self, node: Node) -> Node {
        let listed = || self.table.get(&node).copied().unwrap_or(node);
        self.array.get(node.index()).map_or_else(listed, |&parent| Node(parent.into()))
    }
}

/// The array of an allocated space's [`Distances`], which holds one more than each cost.
pub(crate) enum CostArray<'a> {
    Narrow(NodeArray<'a, u32>),
    Wide(NodeArray<'a, u64>),
}

impl Distances {
    /// Forgets everything, ready for a search of `space`.
    pub(crate) fn reset(&mut self, space: &dyn Space) -> Result<()> {
        let dearest = space.equal_cost().or_else(|| space.mover().map(MoverSpace::dearest));
        self.reset_for(space.node_count(), dearest)
    }

    /// [`Self::reset`] for so many `nodes`, between which no move costs more than `dearest`.
    pub(crate) fn reset_for(&mut self, nodes: Option<usize>, dearest: Option<Cost>) -> Result<()> {
        let longest = nodes.zip(dearest).map(|(nodes, dearest)| dearest.times(nodes as u64));
        self.is_narrow = longest.is_some_and(|longest| longest.0 < u32::MAX.into());
        self.narrow.reset(if self.is_narrow { nodes } else { None })?;
        self.wide.reset(if self.is_narrow { None } else { nodes })
    }

    /// The cost of `node`, if it has been reached.
    #[inline]
    pub fn get(&self, node: Node) -> Option<Cost> {
        let held = if self.is_narrow { self.narrow.get(node).into() } else { self.wide.get(node) };
        held.checked_sub(1).map(Cost)
    }

    /// Each node that has been reached and its cost, in the order of the nodes.
    pub fn to_vec(&self) -> Vec<(Node, Cost)> {
        let mut reached = Vec::new();
        self.each(|node, cost| reached.push((node, cost)));
        reached.sort_unstable();
        reached
    }

    /// Records that `node` is reached at `cost`, which must be the cost of a path to it.
    #[inline]
    pub fn set(&mut self, node: Node, cost: Cost) {
        if self.is_narrow {
            self.narrow.set(node, (cost.0 as u32).saturating_add(1));
        } else {
            self.wide.set(node, cost.0.saturating_add(1));
        }
    }

    /// [`Self::set`] for each of `nodes`, in an allocated space.
    #[inline]
    pub(crate) fn set_all(&mut self, nodes: impl Iterator<Item = Node>, cost: Cost) {
        if self.is_narrow {
            self.narrow.lend().set_all(nodes, cost.0 as u32 + 1);
        } else {
            self.wide.lend().set_all(nodes, cost.0 + 1);
        }
    }

    /// Forgets the nodes that fail `keeps`.
    pub(crate) fn retain(&mut self, keeps: impl Fn(Node) -> bool) {
        if self.is_narrow { self.narrow.retain(keeps) } else { self.wide.retain(keeps) }
    }

    /// Makes the next reset take time only for the nodes reached, unless they are very many.
    pub(crate) fn expect_reuse(&mut self) {
        self.narrow.expect_reuse();
        self.wide.expect_reuse();
    }

    #[inline]
    pub(crate) fn lend(&mut self) -> (CostArray<'_>, &mut [u32]) {
        let costs = if self.is_narrow {
            CostArray::Narrow(self.narrow.lend())
        } else {
            CostArray::Wide(self.wide.lend())
        };
        (costs, &mut self.parents.array)
    }

    /// One more than each node's cost, if a well-filled array holds just that. A pass over it needs
    /// no branch, which on a cluttered board would be mispredicted.
    pub(crate) fn plain(&self) -> Option<&[u32]> {
        (self.is_narrow && !self.narrow.is_listed()).then(|| self.narrow.array())
    }

    /// How many nodes are reached if that is known at once, and otherwise fewer.
    pub(crate) fn count_hint(&self) -> usize {
        self.narrow.listed() + self.wide.listed()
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
        if self.is_narrow {
            self.narrow.each(|node, held| visit(node, Cost(u64::from(held) - 1)));
        } else {
            self.wide.each(|node, held| visit(node, Cost(held - 1)));
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.narrow.memory() + self.wide.memory()
    }
}
