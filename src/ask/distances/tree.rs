//! The cheapest paths of a flood, in memory that follows what it reached and not the board.

use crate::ask::mover::mover_query::MoverQuery;
use crate::base::Cost;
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

/// So few branches are quicker to search than to sort.
const FEW: usize = 64;

/// The branches are sorted by cell, unless they are few.
#[derive(Clone, Default)]
pub(crate) struct Tree(Vec<Branch>);

impl Tree {
    /// `reached` must have its parents.
    pub(super) fn new(mover: &MoverQuery, reached: &Distances) -> Self {
        let (mut branches, board) = (Vec::with_capacity(reached.count_hint()), mover.grid.board());
        let cell_of = |node| mover.states.map_or(node, |states| states.cell(node));
        reached.each(
            #[inline(always)]
            |node, cost| {
                let (cell, parent) = (cell_of(node), reached.parents.of(node));
                let may_end = parent == node || board.may_end(cell);
                let parent = [cell_of(parent), parent];
                branches.push(Branch { cell, cost, node, parent, may_end });
            },
        );
        if branches.len() > FEW {
            branches.sort_unstable_by_key(|branch| branch.cell);
        }
        Self(branches)
    }

    fn on(&self, cell: Node) -> impl Iterator<Item = &Branch> {
        let bound = |cell: Node| self.0.partition_point(|branch| branch.cell < cell);
        let near =
            if self.0.len() > FEW { bound(cell)..bound(Node(cell.0 + 1)) } else { 0..self.0.len() };
        self.0[near].iter().filter(move |branch| branch.cell == cell)
    }

    fn best(&self, cell: Node) -> Option<&Branch> {
        self.on(cell).filter(|branch| branch.may_end).min_by_key(|branch| branch.cost)
    }

    /// Each cell that a path may end on, in reading order.
    pub(crate) fn cells(&self) -> Vec<Node> {
        let mut cells = Vec::with_capacity(self.0.len());
        cells.extend(self.0.iter().filter(|branch| branch.may_end).map(|branch| branch.cell));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    pub(crate) fn cost(&self, cell: Node) -> Option<Cost> {
        self.best(cell).map(|branch| branch.cost)
    }

    /// The cells of the cheapest path that ends on `cell`, the last first.
    pub(crate) fn back_from(&self, cell: Node) -> impl Iterator<Item = Node> {
        let parent = |&&Branch { node, parent: [cell, parent], .. }: &&Branch| {
            self.on(cell).find(|branch| branch.node == parent && parent != node)
        };
        std::iter::successors(self.best(cell), parent).map(|branch| branch.cell)
    }
}
