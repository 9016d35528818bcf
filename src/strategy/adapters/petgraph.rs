//! `astar` of the `petgraph` crate, over the space as an implicit graph.

use std::collections::HashSet;

use petgraph::visit::{
    Data, EdgeRef, GraphBase, IntoEdgeReferences, IntoEdges, IntoNeighbors, Visitable,
};

use super::{Adapter, Bridge, ForeignSearch, Moves, Sum};
use crate::base::Cost;
use crate::geometry::Node;
use crate::space::Move;

pub(crate) type PetgraphAstar = Adapter<AstarOfPetgraph>;

#[derive(Default)]
pub(crate) struct AstarOfPetgraph;

impl ForeignSearch for AstarOfPetgraph {
    /// It keeps maps of scores and of parents.
    const BYTES_PER_NODE: usize = 50;

    fn run(bridge: &Bridge) -> Option<(Vec<Node>, Sum)> {
        // It asserts that a goal's estimate is zero, so after an error its queue must run dry.
        let is_done = |node| bridge.search.borrow().is_goal(node);
        let cost = |edge: BridgeEdge| Sum(edge.step.cost.0);
        let estimate = |node| bridge.estimate(node);
        let (cost, nodes) = petgraph::algo::astar(bridge, bridge.start(), is_done, cost, estimate)?;
        Some((nodes, cost))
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
