//! How much of a graph the best start reaches.

use petgraph::algo::kosaraju_scc;

use crate::ask::graph::Graph;
use crate::base::{Result, limits};

/// The most nodes that one reaches, itself included.
pub(super) fn widest_reach(graph: &Graph) -> Result<u64> {
    let (mut last_seen_from, mut widest, mut work) =
        (vec![usize::MAX; graph.node_count()], 0, 0u64);
    // In this order, a node that no earlier one has reached has no moves into its component.
    for (index, component) in kosaraju_scc(graph).iter().rev().enumerate() {
        let (mut pending, mut count) = (vec![component[0]], 0);
        if std::mem::replace(&mut last_seen_from[component[0].index()], index) != usize::MAX {
            continue;
        }
        while let Some(node) = pending.pop() {
            count += 1;
            for onward in graph.neighbors(node) {
                work += 1;
                if std::mem::replace(&mut last_seen_from[onward.index()], index) != index {
                    pending.push(onward);
                }
            }
        }
        limits::DIAMETER_WORK.check(work)?;
        widest = widest.max(count);
    }
    Ok(widest)
}
