//! `bfs` and `astar` of the `pathfinding` crate.

use pathfinding::directed::{astar::astar, bfs::bfs};

use super::{Adapter, Bridge, ForeignSearch, SOURCE, Sum};
use crate::base::Cost;
use crate::geometry::Node;
use crate::space::Space;
use crate::strategy::{Unfit, require_equal_costs};

pub(crate) type PathfindingBfs = Adapter<BfsOfPathfinding>;
pub(crate) type PathfindingAstar = Adapter<AstarOfPathfinding>;

#[derive(Default)]
pub(crate) struct BfsOfPathfinding;

impl ForeignSearch for BfsOfPathfinding {
    /// An entry of its index map has a hash, a node and a parent, and takes a slot.
    const BYTES_PER_NODE: usize = 33;

    fn require(space: &dyn Space) -> Result<(), Unfit> {
        require_equal_costs(space)
    }

    fn run(bridge: &Bridge) -> Option<(Vec<Node>, Sum)> {
        let step = bridge.search.borrow().space.equal_cost().unwrap_or(Cost::ONE);
        let successors = |&node: &Node| bridge.moves(node).map(|step| step.to);
        let nodes = bfs(&bridge.start(), successors, |&node| bridge.is_done(node))?;
        let moves = nodes.iter().filter(|&&node| node != SOURCE).count().saturating_sub(1);
        Some((nodes, Sum(step.times(moves as u64).0)))
    }
}

#[derive(Default)]
pub(crate) struct AstarOfPathfinding;

impl ForeignSearch for AstarOfPathfinding {
    /// An entry of its index map has a hash, a node, a parent and a cost, and takes a slot.
    const BYTES_PER_NODE: usize = 41;

    fn run(bridge: &Bridge) -> Option<(Vec<Node>, Sum)> {
        let successors = |&node: &Node| bridge.moves(node).map(|step| (step.to, Sum(step.cost.0)));
        let estimate = |&node: &Node| bridge.estimate(node);
        astar(&bridge.start(), successors, estimate, |&node| bridge.is_done(node))
    }
}
