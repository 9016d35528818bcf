//! The best way found to each node: in arrays if the space can be allocated, in a hash table if
//! not. Starting again takes time for what was touched, not for the space.

use rustc_hash::FxHashMap;

use crate::base::buffer::{fit, prefetch};
use crate::base::{Cost, Result, debug_as};
use crate::board::TileId;
use crate::geometry::Node;
use crate::space::{CostArray, Distances, NodeArray, RaySet, Space, array_len, clear_table};

/// The cost of a node that has no label. Every label is less.
pub(super) const UNREACHED: Cost = Cost(u64::MAX);

/// A node and a cost at which a search has reached it: what waits in a queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The node reached.
    pub node: Node,
    /// The cost of the path that reached it.
    pub cost: Cost,
    /// The leaps that need not be tried from here, given the one that arrived.
    pub(crate) skipped: RaySet,
}

impl Label {
    /// The label from which all moves are to be tried.
    #[inline]
    pub(crate) fn new(node: Node, cost: Cost) -> Self {
        Self { node, cost, skipped: 0 }
    }
}

/// The best [`Label`] of each node in a search, and the node that it was reached from.
///
/// [`Search::begin`](crate::Search::begin) labels the starts, and
/// [`Search::relax`](crate::Search::relax) the rest.
#[derive(Default)]
pub struct Labels {
    /// A parent is written whenever a cost is, and so is never cleared.
    costs: Distances,
    /// The number of nodes in the arrays; 0 if the table is in use.
    len: usize,
    keeps_parents: bool,
    table: FxHashMap<Node, StoredLabel>,
    /// The least cost at which each portal has been entered.
    portals: FxHashMap<u32, Cost>,
}

debug_as!(Labels, "Labels");

#[derive(Clone, Copy)]
pub(crate) struct StoredLabel {
    cost: Cost,
    parent: Node,
}

/// One way to keep labels. A search loop is compiled for each.
pub(crate) trait LabelStore {
    const IS_HASHED: bool = false;

    /// Whether they are so small that prefetching them does not pay.
    fn is_compact(&self) -> bool {
        false
    }

    /// [`UNREACHED`] if `node` has no label, or does not exist.
    fn cost(&self, node: Node) -> Cost;

    /// Whether `label` is the best of its node.
    #[inline(always)]
    fn holds(&self, label: Label) -> bool {
        self.cost(label.node) == label.cost
    }

    /// A hint that the label of a node, which may not exist, will soon be read.
    fn prefetch(&self, _node: Node) {}

    /// A hint that such a label will soon be set.
    fn prefetch_to_write(&self, _node: Node) {}

    /// A start is its own parent.
    fn set(&mut self, node: Node, cost: Cost, parent: Node);

    /// Gives each of `nodes` this cost, in a search that keeps no parents.
    #[inline(always)]
    fn set_all(&mut self, nodes: impl Iterator<Item = Node>, cost: Cost) {
        nodes.for_each(|node| self.set(node, cost, node));
    }

    fn portals(&mut self) -> &mut FxHashMap<u32, Cost>;

    /// Notes that a portal is entered at `cost`, and says whether that is the least so far.
    fn enter(&mut self, portal: TileId, cost: Cost) -> bool {
        let least = self.portals().entry(portal.0).or_insert(UNREACHED);
        cost < std::mem::replace(least, cost.min(*least))
    }
}

pub(crate) struct ArrayLabels<'a, T> {
    /// One more than each cost.
    costs: NodeArray<'a, T>,
    /// Empty unless the path is wanted.
    parents: &'a mut [u32],
    portals: &'a mut FxHashMap<u32, Cost>,
}

pub(crate) struct TableLabels<'a> {
    table: &'a mut FxHashMap<Node, StoredLabel>,
    portals: &'a mut FxHashMap<u32, Cost>,
}

pub(crate) enum AnyLabels<'a> {
    Narrow(ArrayLabels<'a, u32>),
    Wide(ArrayLabels<'a, u64>),
    Table(TableLabels<'a>),
}

/// Evaluates `$body` with `$store` as the [`LabelStore`] that `$labels` are kept in.
macro_rules! with_labels {
    ($labels:expr, |$store:ident| $body:expr) => {{
        use $crate::strategy::core::AnyLabels;
        match $labels.store() {
            AnyLabels::Narrow(mut $store) => $body,
            AnyLabels::Wide(mut $store) => $body,
            AnyLabels::Table(mut $store) => $body,
        }
    }};
}
pub(crate) use with_labels;

macro_rules! array_labels_of {
    ($($word:ty),*) => {$(
        impl LabelStore for ArrayLabels<'_, $word> {
            #[inline(always)]
            fn cost(&self, node: Node) -> Cost {
                Cost(u64::from(self.costs.get(node)).wrapping_sub(1))
            }

            #[inline(always)]
            fn prefetch(&self, node: Node) {
                self.costs.prefetch(node);
            }

            #[inline(always)]
            fn prefetch_to_write(&self, node: Node) {
                self.costs.prefetch(node);
                prefetch(self.parents, node.index());
            }

            #[inline(always)]
            fn set(&mut self, node: Node, cost: Cost, parent: Node) {
                self.costs.set(node, cost.0 as $word + 1);
                if let Some(entry) = self.parents.get_mut(node.index()) {
                    *entry = parent.0 as u32;
                }
            }

            #[inline(always)]
            fn set_all(&mut self, nodes: impl Iterator<Item = Node>, cost: Cost) {
                self.costs.set_all(nodes, cost.0 as $word + 1);
            }

            fn portals(&mut self) -> &mut FxHashMap<u32, Cost> {
                self.portals
            }
        }
    )*};
}

array_labels_of!(u32, u64);

impl LabelStore for TableLabels<'_> {
    const IS_HASHED: bool = true;

    #[inline]
    fn cost(&self, node: Node) -> Cost {
        self.table.get(&node).map_or(UNREACHED, |entry| entry.cost)
    }

    #[inline]
    fn set(&mut self, node: Node, cost: Cost, parent: Node) {
        self.table.insert(node, StoredLabel { cost, parent });
    }

    fn portals(&mut self) -> &mut FxHashMap<u32, Cost> {
        self.portals
    }
}

impl Labels {
    /// The least cost at which `node` has been reached, if it has.
    #[inline]
    pub fn cost(&self, node: Node) -> Option<Cost> {
        match self.len {
            0 => self.table.get(&node).map(|entry| entry.cost),
            _ => self.costs.get(node),
        }
    }

    /// Whether `label` is still the best of its node. A queue holds a node once for each time that
    /// it improved, and this is how a search passes over the repeats.
    #[inline]
    pub fn is_best(&self, label: Label) -> bool {
        self.cost(label.node) == Some(label.cost)
    }

    /// The bytes held, for [`Searcher::memory`](crate::Searcher::memory).
    pub fn memory(&self) -> usize {
        self.costs.memory()
            + size_of_val(&*self.costs.parents.array)
            + self.table.capacity() * (size_of::<(Node, StoredLabel)>() + 1)
    }

    /// Forgets everything, ready for a search of `space`.
    pub(crate) fn reset(
        &mut self,
        space: &dyn Space,
        is_flood: bool,
        keeps_parents: bool,
    ) -> Result<()> {
        let len = array_len(space.node_count()).unwrap_or(0);
        (self.len, self.keeps_parents) = (0, keeps_parents);
        self.portals.clear();
        clear_table(&mut self.table);
        self.costs.reset(space)?;
        if !is_flood {
            self.costs.expect_reuse();
        }

        if keeps_parents {
            fit(&mut self.costs.parents.array, len)?;
        }
        self.len = len;
        Ok(())
    }

    /// Whether they were last reset for a space with this count of nodes.
    #[inline]
    pub(crate) fn are_for(&self, nodes: Option<usize>) -> bool {
        self.len == array_len(nodes).unwrap_or(0)
    }

    #[inline(always)]
    pub(crate) fn store(&mut self) -> AnyLabels<'_> {
        let Self { costs, table, portals, .. } = self;
        if self.len == 0 {
            return AnyLabels::Table(TableLabels { table, portals });
        }
        let (costs, parents) = costs.lend();
        let parents = if self.keeps_parents { parents } else { &mut [] };
        match costs {
            CostArray::Narrow(costs) => AnyLabels::Narrow(ArrayLabels { costs, parents, portals }),
            CostArray::Wide(costs) => AnyLabels::Wide(ArrayLabels { costs, parents, portals }),
        }
    }

    /// Keeps the costs of the next flood in the memory of `distances`, so that they need no copy.
    pub(crate) fn borrow_costs(&mut self, distances: &mut Distances) {
        std::mem::swap(&mut self.costs, distances);
    }

    /// Leaves the costs of that flood in `distances`.
    pub(crate) fn return_costs(&mut self, distances: &mut Distances) {
        std::mem::swap(&mut self.costs, distances);
        self.table.iter().for_each(|(&node, entry)| distances.set(node, entry.cost));
        if self.keeps_parents {
            distances.parents.table =
                self.table.iter().map(|(&node, entry)| (node, entry.parent)).collect();
        }
        self.len = 0;
    }

    /// The way back from `node` to the start that it was reached from; nothing unless it has a
    /// label and parents are kept.
    pub(crate) fn back_from(&self, node: Node) -> impl Iterator<Item = Node> {
        let parent = move |&node: &Node| {
            let parent = match self.len {
                0 => self.table.get(&node)?.parent,
                _ => self.costs.parents.of(node),
            };
            (parent != node).then_some(parent)
        };
        let has_way = self.keeps_parents && self.cost(node).is_some();
        std::iter::successors(has_way.then_some(node), parent)
    }

    /// Appends the path that ends at `node`, if parents are kept.
    pub(crate) fn path_to(&self, node: Node, path: &mut Vec<Node>) {
        let start = path.len();
        path.extend(self.back_from(node));
        path[start..].reverse();
    }
}
