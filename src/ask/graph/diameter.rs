//! The diameter of a strongly connected graph, from few floods (Takes and Kosters, "Determining
//! the Diameter of Small World Networks", 2011).
//!
//! A flood from w bounds every node's eccentricity: ecc(v) <= d(v, w) + ecc(w). The search ends
//! when no bound is above the greatest cost seen. On a torus all nodes are alike, and it takes a
//! flood from each.

use petgraph::Direction::Incoming;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::ask::mover::mover_query::MoverQuery;
use crate::base::{Cost, Result, limits};
use crate::geometry::Node;
use crate::space::{Distances, Move, Space};
use crate::strategy::Request;

/// Nodes hold their cells, in reading order. An edge is the cheapest move between its ends.
pub(crate) type Graph = DiGraph<Node, Move>;

/// The graph with its edges turned round. A node is an index into it.
struct ReversedGraph<'a>(&'a Graph);

impl Space for ReversedGraph<'_> {
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        let edges = self.0.edges_directed(NodeIndex::new(node.index()), Incoming);
        moves.extend(
            edges.map(|edge| Move::new(Node::at(edge.source().index()), edge.weight().cost)),
        );
        Ok(())
    }

    fn node_count(&self) -> Option<usize> {
        Some(self.0.node_count())
    }
}

pub(super) fn find(mover: &mut MoverQuery, graph: &Graph) -> Result<Cost> {
    let (space, len) = (mover.space, graph.node_count());
    let symmetric = space.grid().is_some_and(|grid| grid.is_symmetric());
    let helper = mover.scratch.helper();
    let (mut from, mut to) = (Distances::default(), Distances::default());
    let (mut lower, mut upper, mut flooded) = (vec![0; len], vec![u64::MAX; len], vec![false; len]);
    let mut diameter = 0;
    for round in 0.. {
        let unsettled = (0..len).filter(|&index| upper[index] > diameter);
        let Some(outer) = unsettled.max_by_key(|&index| upper[index]) else { break };
        // Central nodes give the best bounds, and outer ones the greatest costs.
        let central = (0..len).filter(|&index| !flooded[index]).min_by_key(|&index| lower[index]);
        let index = if round % 2 == 1 { central.unwrap_or(outer) } else { outer };
        let work = limits::DIAMETER_WORK.check(round * graph.edge_count() as u64);
        work.map_err(|error| error.help("leave `diameter` out of `fields`"))?;
        flooded[index] = true;
        helper.flood(space, &Request::flood(&[graph[NodeIndex::new(index)]]), &mut from)?;
        if !symmetric {
            helper.flood(&ReversedGraph(graph), &Request::flood(&[Node::at(index)]), &mut to)?;
        }
        let mut eccentricity = 0;
        from.each(|_, cost| eccentricity = eccentricity.max(cost.0));
        for (other, &node) in graph.node_weights().enumerate() {
            let out = from.get(node).map_or(0, Cost::ticks);
            let back = if symmetric { out } else { to.get(Node::at(other)).map_or(0, Cost::ticks) };
            lower[other] = lower[other].max(back).max(eccentricity - out);
            upper[other] = upper[other].min(back + eccentricity);
            diameter = diameter.max(lower[other]);
        }
    }
    Ok(Cost(diameter))
}
