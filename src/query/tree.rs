//! The cheapest paths of a flood, in memory that follows what it reached and not the board.

use super::mover_query::MoverQuery;
use crate::cost::Cost;
use crate::geometry::Node;
use crate::space::Distances;

#[derive(Clone, Copy)]
struct Branch {
    cell: Node,
    cost: Cost,
    node: Node,
    /// The cell and the node that it was reached from. A start is its own.
    parent: [Node; 2],
    may_end: bool,
}

/// Sorted by cell, and then the cheapest first.
#[derive(Clone, Default)]
pub(crate) struct Tree(Vec<Branch>);

impl Tree {
    /// `reached` must have its parents.
    pub(super) fn new(mover: &MoverQuery, reached: &Distances) -> Self {
        let mut branches = Vec::with_capacity(reached.count_hint());
        reached.each(|node, cost| {
            let (cell, parent) = (mover.cell(node), reached.parents.of(node));
            let may_end = parent == node || mover.grid.board().may_end(cell);
            branches.push(Branch {
                cell,
                cost,
                node,
                parent: [mover.cell(parent), parent],
                may_end,
            });
        });
        branches.sort_unstable_by_key(|branch| (branch.cell, branch.cost));
        Self(branches)
    }

    /// No more cells than this are reached.
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    fn on(&self, cell: Node) -> impl Iterator<Item = &Branch> {
        let first = self.0.partition_point(|branch| branch.cell < cell);
        self.0[first..].iter().take_while(move |branch| branch.cell == cell)
    }

    /// Each cell that a path may end on, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Node> {
        let cells = self.0.chunk_by(|a, b| a.cell == b.cell);
        cells.filter(|all| all.iter().any(|branch| branch.may_end)).map(|all| all[0].cell)
    }

    pub(crate) fn cost(&self, cell: Node) -> Option<Cost> {
        self.on(cell).find(|branch| branch.may_end).map(|branch| branch.cost)
    }

    /// The cells of the cheapest path that ends on `cell`, the last first.
    pub(crate) fn back_from(&self, cell: Node) -> impl Iterator<Item = Node> {
        let parent = |&&Branch { node, parent: [cell, parent], .. }: &&Branch| {
            self.on(cell).find(|branch| branch.node == parent && parent != node)
        };
        let last = self.on(cell).find(|branch| branch.may_end);
        std::iter::successors(last, parent).map(|branch| branch.cell)
    }
}
