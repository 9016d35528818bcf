//! Strongly connected components and cut vertices, each by one depth-first search (Tarjan, "Depth-First
//! Search and Linear Graph Algorithms", 1972).
//!
//! A vertex's **low link** is the earliest vertex that one edge leads to, from it or from below it in the tree.

use crate::base::Lists;

/// The order of a vertex that no edge can lower a link to.
const DONE: u32 = u32::MAX;

struct DepthFirst {
    /// When each vertex was entered, from 1.
    order: Vec<u32>,
    low: Vec<u32>,
    /// The vertices that have been entered, less those that have been taken away.
    entered: Vec<u32>,
}

impl DepthFirst {
    /// Calls `leave` with each vertex and its parent, once its low link is known.
    fn run(graph: &Lists, mut leave: impl FnMut(&mut Self, usize, Option<usize>)) {
        let mut search =
            Self { order: vec![0; graph.len()], low: vec![0; graph.len()], entered: Vec::new() };
        // Each vertex of the way down, and how many of its edges have been tried.
        let (mut way, mut count) = (Vec::<(u32, u32)>::new(), 0);
        for root in 0..graph.len() as u32 {
            way.extend((search.order[root as usize] == 0).then_some((root, 0)));
            while let Some((vertex, tried)) = way.last_mut() {
                let at = *vertex as usize;
                if search.order[at] == 0 {
                    count += 1;
                    (search.order[at], search.low[at]) = (count, count);
                    search.entered.push(*vertex);
                }
                let fresh = graph.get(*vertex)[*tried as usize..].iter().find(|&&to| {
                    let order = search.order[to as usize];
                    *tried += 1;
                    search.low[at] = search.low[at].min(if order == 0 { DONE } else { order });
                    order == 0
                });
                if let Some(&to) = fresh {
                    way.push((to, 0));
                    continue;
                }
                way.pop();
                let parent = way.last().map(|&(parent, _)| parent as usize);
                if let Some(parent) = parent {
                    search.low[parent] = search.low[parent].min(search.low[at]);
                }
                leave(&mut search, at, parent);
            }
        }
    }
}

/// The vertices of each strongly connected component.
pub(super) fn strong_components(graph: &Lists) -> Lists {
    let mut components = Lists::default();
    DepthFirst::run(graph, |DepthFirst { order, low, entered }, vertex, _| {
        if low[vertex] == order[vertex] {
            let first = entered.iter().rposition(|&other| other as usize == vertex).unwrap_or(0);
            components
                .push(entered.drain(first..).inspect(|&member| order[member as usize] = DONE));
        }
    });
    components
}

/// The vertices whose loss would split a component of `graph`, which has each edge both ways. They are in order.
pub(super) fn cut_vertices(graph: &Lists) -> impl Iterator<Item = usize> + use<> {
    // The parts that would be left: one for each child that cannot get above it, and one for the rest.
    let mut parts = vec![0u32; graph.len()];
    DepthFirst::run(graph, |search, vertex, parent| {
        if let Some(parent) = parent {
            parts[vertex] += 1;
            parts[parent] += u32::from(search.low[vertex] >= search.order[parent]);
        }
    });
    parts.into_iter().enumerate().filter(|&(_, parts)| parts > 1).map(|(vertex, _)| vertex)
}
