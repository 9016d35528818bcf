//! Expands nodes for a search that keeps labels, skipping moves that cannot improve any: the rest
//! of a slide that another cell covers, and a portal that has been entered as cheaply before.

use rustc_hash::FxHashMap;

use super::{Search, bytes};
use crate::cost::Cost;
use crate::error::Result;
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::{Move, NodeMap};

/// A label: a cost, then a number of steps.
pub(crate) type Rank = (Cost, u64);

#[derive(Default)]
pub(crate) struct Expander {
    pub(crate) moves: Vec<Move>,
    /// The best rank at which each portal has been entered, by tile.
    entered: FxHashMap<u32, Rank>,
    /// Whether entering a portal as well as before, not only better, yields its jumps.
    pub(crate) repeat_ties: bool,
}

impl Expander {
    pub(crate) fn reset(&mut self) {
        self.entered.clear();
        self.repeat_ties = false;
    }

    /// Fills [`Self::moves`] for `node`, which was reached at `rank`. `covered` says whether a
    /// node has been reached at least as well.
    #[inline]
    pub(crate) fn expand(
        &mut self,
        search: &mut Search,
        node: Node,
        heading: Heading,
        rank: Rank,
        covered: impl Fn(Node) -> bool,
    ) -> Result<()> {
        search.meter.expand(|| node)?;
        let Some(grid) = search.grid else {
            return search.neighbours(node, heading, &mut self.moves);
        };
        self.moves.clear();
        // Cells count when they are first reached, which alone would let a piece with thousands
        // of leaps run for hours within its limit.
        search.meter.budget.spend(grid.pattern.strides.len() as u64 / 16)?;
        grid.moves(node, heading, &mut search.meter.budget, covered, &mut self.moves)?;
        if let Some(id) = grid.portal(node) {
            let best = self.entered.entry(id.0).or_insert((Cost(u64::MAX), 0));
            if rank < *best || self.repeat_ties && rank == *best {
                *best = rank;
                grid.jumps(node, id, &mut self.moves);
            }
        }
        Ok(())
    }

    pub(super) fn memory(&self) -> usize {
        bytes(&self.moves)
    }
}

/// The node from which each was reached, kept only if the path is wanted.
#[derive(Default)]
pub(super) struct Parents {
    /// The parent's number less the node's own, which is zero only for a start.
    parents: NodeMap<u64>,
    kept: bool,
}

impl Parents {
    pub(super) fn reset(&mut self, search: &Search) -> Result<()> {
        self.kept = search.wants_path;
        if self.kept { self.parents.reset(search.space.node_count()) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn set(&mut self, node: Node, parent: Node) {
        if self.kept {
            self.parents.set(node, parent.0.wrapping_sub(node.0));
        }
    }

    /// The way back from `node` to the start that it was reached from.
    pub(super) fn back_from(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(self.kept.then_some(node), |&node| match self.parents.get(node) {
            0 => None,
            difference => Some(Node(node.0.wrapping_add(difference))),
        })
    }

    /// Writes the path that ends at `goal`.
    pub(super) fn path_to(&self, goal: Node, path: &mut Vec<Node>) {
        path.extend(self.back_from(goal));
        path.reverse();
    }

    pub(super) fn memory(&self) -> usize {
        self.parents.memory()
    }
}
