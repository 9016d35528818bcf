//! `bfs` and `astar` of the `pathfinding` crate.

use pathfinding::directed::{astar::astar, bfs::bfs};

use super::{Bridge, Sum, TableMemory};
use crate::base::{Cost, Result};
use crate::geometry::Node;
use crate::space::Space;
use crate::strategy::{
    BuiltIn, Fit, Guarantee, Search, Searcher, Strategy, Task, require_equal_costs, require_path,
};

#[derive(Default)]
pub(crate) struct PathfindingBfs(TableMemory);

impl Strategy for PathfindingBfs {
    fn fit(&self, space: &dyn Space, task: &Task) -> Fit {
        require_path(task).and(require_equal_costs(space)).map(|()| Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<Self>::default()
    }
}

impl BuiltIn for PathfindingBfs {}

impl Searcher for PathfindingBfs {
    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let step = search.space.equal_cost().unwrap_or(Cost::ONE);
        let bridge = Bridge::new(search);
        let successors = |&node: &Node| bridge.moves(node).map(|step| step.to);
        let found = bfs(&bridge.start(), successors, |&node| bridge.is_done(node)).map(|nodes| {
            let moves =
                nodes.iter().filter(|&&node| node != bridge.source).count().saturating_sub(1);
            (nodes, Sum(step.times(moves as u64).0))
        });
        // An entry of its index map: hash, node and parent, and a slot.
        self.0.note(&bridge, 33);
        bridge.finish(found, path)
    }

    fn memory(&self) -> usize {
        self.0.0
    }
}

#[derive(Default)]
pub(crate) struct PathfindingAstar(TableMemory);

impl Strategy for PathfindingAstar {
    fn fit(&self, _: &dyn Space, task: &Task) -> Fit {
        require_path(task).map(|()| Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<Self>::default()
    }
}

impl BuiltIn for PathfindingAstar {}

impl Searcher for PathfindingAstar {
    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let bridge = Bridge::new(search);
        let successors = |&node: &Node| bridge.moves(node).map(|step| (step.to, Sum(step.cost.0)));
        let found = astar(
            &bridge.start(),
            successors,
            |&node| bridge.estimate(node),
            |&node| bridge.is_done(node),
        );
        // An entry of its index map: hash, node, parent and cost, and a slot.
        self.0.note(&bridge, 41);
        bridge.finish(found, path)
    }

    fn memory(&self) -> usize {
        self.0.0
    }
}
