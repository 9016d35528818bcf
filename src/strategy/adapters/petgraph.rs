//! `astar` of the `petgraph` crate, over the space as an implicit graph.

use std::collections::HashSet;

use petgraph::visit::{
    Data, EdgeRef, GraphBase, IntoEdgeReferences, IntoEdges, IntoNeighbors, Visitable,
};

use super::{Bridge, Moves, Sum, TableMemory};
use crate::base::{Cost, Result};
use crate::geometry::Node;
use crate::space::{Move, Space};
use crate::strategy::{BuiltIn, Fit, Guarantee, Search, Searcher, Strategy, Task, require_path};

#[derive(Default)]
pub(crate) struct PetgraphAstar(TableMemory);

impl Strategy for PetgraphAstar {
    fn fit(&self, _: &dyn Space, task: &Task) -> Fit {
        require_path(task).map(|()| Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<Self>::default()
    }
}

impl BuiltIn for PetgraphAstar {}

impl Searcher for PetgraphAstar {
    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let bridge = Bridge::new(search);
        // It asserts that a goal's estimate is zero, so after an error its queue must run dry.
        let is_done = |node| bridge.search.borrow().is_goal(node);
        let estimate = |node| bridge.estimate(node);
        let found = petgraph::algo::astar(
            &bridge,
            bridge.start(),
            is_done,
            |edge| Sum(edge.step.cost.0),
            estimate,
        );
        // Its maps of scores and of parents.
        self.0.note(&bridge, 50);
        bridge.finish(found.map(|(cost, nodes)| (nodes, cost)), path)
    }

    fn memory(&self) -> usize {
        self.0.0
    }
}

#[derive(Clone, Copy)]
pub(super) struct BridgeEdge {
    from: Node,
    step: Move,
}

impl EdgeRef for BridgeEdge {
    type NodeId = Node;
    type EdgeId = (Node, Node);
    type Weight = Cost;

    fn source(&self) -> Node {
        self.from
    }

    fn target(&self) -> Node {
        self.step.to
    }

    fn weight(&self) -> &Cost {
        &self.step.cost
    }

    fn id(&self) -> (Node, Node) {
        (self.from, self.step.to)
    }
}

pub(super) struct BridgeEdges<'a>(Node, Moves<'a>);

impl Iterator for BridgeEdges<'_> {
    type Item = BridgeEdge;

    fn next(&mut self) -> Option<BridgeEdge> {
        self.1.next().map(|step| BridgeEdge { from: self.0, step })
    }
}

impl GraphBase for Bridge<'_, '_> {
    type NodeId = Node;
    type EdgeId = (Node, Node);
}

impl Data for Bridge<'_, '_> {
    type NodeWeight = ();
    type EdgeWeight = Cost;
}

impl Visitable for Bridge<'_, '_> {
    type Map = HashSet<Node>;

    fn visit_map(&self) -> Self::Map {
        HashSet::new()
    }

    fn reset_map(&self, map: &mut Self::Map) {
        map.clear();
    }
}

impl<'a> IntoEdges for &'a Bridge<'_, '_> {
    type Edges = BridgeEdges<'a>;

    fn edges(self, node: Node) -> BridgeEdges<'a> {
        BridgeEdges(node, self.moves(node))
    }
}

impl<'a> IntoNeighbors for &'a Bridge<'_, '_> {
    type Neighbors = std::iter::Map<BridgeEdges<'a>, fn(BridgeEdge) -> Node>;

    fn neighbors(self, node: Node) -> Self::Neighbors {
        self.edges(node).map(|edge| edge.target())
    }
}

// `IntoEdges` requires this, but `astar` never calls it, and an implicit graph has no list.
impl IntoEdgeReferences for &Bridge<'_, '_> {
    type EdgeRef = BridgeEdge;
    type EdgeReferences = std::iter::Empty<BridgeEdge>;

    fn edge_references(self) -> Self::EdgeReferences {
        std::iter::empty()
    }
}
