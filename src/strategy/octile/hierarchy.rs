//! A partial contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008) over an
//! undirected graph, and landmarks for the core that is left.
//!
//! A node is contracted by joining its neighbours wherever it was their only short way. Only
//! nodes of low degree are, since the rest would cost more to prepare than queries could repay.

use super::linked_buckets::LinkedBuckets;
use crate::base::{Result, interrupt, shift_to_fit};
use crate::strategy::bytes;

pub(super) const LANDMARKS: usize = 16;
const MOST_DEGREE: usize = 24;
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) cost: u64,
    pub(super) to: u32,
    /// The contracted node that this edge stands in for, or [`NONE`].
    pub(super) via: u32,
}

/// Nodes are numbered by rank: the contracted ones in order, then the core.
#[derive(Default)]
pub(super) struct Hierarchy {
    /// The rank of each node of the graph that was given.
    pub(super) ranks: Vec<u32>,
    /// The first rank of the core.
    pub(super) core: u32,
    /// The edges to higher ranks; for a core node, to all its neighbours in the core.
    edges: Vec<Edge>,
    bounds: Vec<u32>,
    /// Each core node's cost from the landmarks, in units of `1 << shift`; zero outside the part
    /// of the core that has them.
    pub(super) marks: Vec<[i16; LANDMARKS]>,
    pub(super) shift: u32,
    /// The least and the greatest cost of an edge in the core.
    cheapest: u64,
    pub(super) dearest: u64,
}

struct Contraction {
    graph: Vec<Vec<Edge>>,
    /// The cost of the edge to each node from the neighbour whose shortcuts are being sought.
    direct: Vec<u64>,
    shortcuts: Vec<(u32, Edge)>,
}

pub(super) const UNJOINED: u64 = u64::MAX / 2;

impl Contraction {
    /// Finds the shortcuts that removing `node` needs, unless they are more than `most`. A way
    /// round is looked for within two edges; missing one costs a needless shortcut, no more.
    fn find_shortcuts(&mut self, node: u32, most: usize) -> bool {
        let Self { graph, direct, shortcuts } = self;
        shortcuts.clear();
        let around = &graph[node as usize];
        for (index, first) in around.iter().enumerate().skip(1) {
            let near = &graph[first.to as usize];
            near.iter().for_each(|edge| direct[edge.to as usize] = edge.cost);
            direct[node as usize] = UNJOINED;
            for second in &around[..index] {
                let cost = first.cost + second.cost;
                let round = |edge: &Edge| direct[edge.to as usize] + edge.cost <= cost;
                if direct[second.to as usize] > cost && !graph[second.to as usize].iter().any(round)
                {
                    shortcuts.push((first.to, Edge { cost, to: second.to, via: node }));
                }
            }
            near.iter().for_each(|edge| direct[edge.to as usize] = UNJOINED);
            if shortcuts.len() > most {
                return false;
            }
        }
        true
    }

    /// Takes `node` out of its neighbours' lists, leaving its own as its edges upward.
    fn contract(&mut self, node: u32) {
        for index in 0..self.graph[node as usize].len() {
            let neighbour = self.graph[node as usize][index].to;
            let edges = &mut self.graph[neighbour as usize];
            if let Some(back) = edges.iter().position(|edge| edge.to == node) {
                edges.swap_remove(back);
            }
        }
        for &(from, edge) in &self.shortcuts {
            for (from, edge) in [(from, edge), (edge.to, Edge { to: from, ..edge })] {
                let edges = &mut self.graph[from as usize];
                match edges.iter_mut().find(|old| old.to == edge.to) {
                    Some(old) => *old = edge,
                    None => edges.push(edge),
                }
            }
        }
    }

    /// Contracts in rounds of rising degree, never two neighbours in one round, which keeps the
    /// hierarchy shallow. Returns the nodes in the order they went.
    fn run(&mut self) -> Result<Vec<u32>> {
        let mut order = Vec::new();
        let mut left: Vec<u32> = (0..self.graph.len() as u32).collect();
        // The last round in which each node lost a neighbour, and in which it was last refused.
        let mut disturbed = vec![0u32; left.len()];
        let mut refused = vec![0u32; left.len()];
        let mut degree = 3;
        for round in 1.. {
            let before = left.len();
            for node in std::mem::take(&mut left) {
                interrupt::check_seldom(node.into())?;
                let (at, edges) = (node as usize, self.graph[node as usize].len());
                if edges > degree || disturbed[at] == round || refused[at] > disturbed[at] {
                    left.push(node);
                } else if !self.find_shortcuts(node, edges) {
                    refused[at] = round;
                    left.push(node);
                } else {
                    self.contract(node);
                    self.graph[at].iter().for_each(|edge| disturbed[edge.to as usize] = round);
                    order.push(node);
                }
            }
            if (before - left.len()) * 10 <= left.len() {
                if degree >= MOST_DEGREE {
                    break;
                }
                degree = (degree * 3 / 2).min(MOST_DEGREE);
            }
        }
        Ok(order)
    }
}

impl Hierarchy {
    /// `graph` lists each edge from both its ends.
    pub(super) fn new(graph: Vec<Vec<Edge>>) -> Result<Self> {
        let len = graph.len();
        let mut contraction =
            Contraction { graph, direct: vec![UNJOINED; len], shortcuts: Vec::new() };
        let mut order = contraction.run()?;
        let mut hierarchy =
            Self { ranks: vec![NONE; len], core: order.len() as u32, ..Self::default() };
        (0..).zip(&order).for_each(|(rank, &node)| hierarchy.ranks[node as usize] = rank);
        for (node, rank) in (0..).zip(&mut hierarchy.ranks).filter(|(_, rank)| **rank == NONE) {
            *rank = order.len() as u32;
            order.push(node);
        }
        let rank = |node: u32| hierarchy.ranks.get(node as usize).copied().unwrap_or(NONE);
        let ranked = |edge: &Edge| Edge { to: rank(edge.to), via: rank(edge.via), ..*edge };
        hierarchy.bounds.push(0);
        for node in order {
            hierarchy.edges.extend(contraction.graph[node as usize].iter().map(ranked));
            hierarchy.bounds.push(hierarchy.edges.len() as u32);
        }
        let costs = hierarchy.core_edges().iter().map(|edge| edge.cost);
        (hierarchy.cheapest, hierarchy.dearest) =
            costs.clone().min().zip(costs.max()).unwrap_or((1, 1));
        Ok(hierarchy)
    }

    pub(super) fn core_len(&self) -> usize {
        self.ranks.len() - self.core as usize
    }

    pub(super) fn core_edges(&self) -> &[Edge] {
        &self.edges[self.bounds[self.core as usize] as usize..]
    }

    #[inline]
    pub(super) fn edges(&self, rank: u32) -> &[Edge] {
        &self.edges[self.bounds[rank as usize] as usize..self.bounds[rank as usize + 1] as usize]
    }

    /// Sets the cost from `start` of each core node that it reaches, and lists them, by cost to within an edge.
    pub(super) fn flood(
        &self,
        start: u32,
        costs: &mut [u64],
        open: &mut LinkedBuckets<(u64, u32)>,
    ) -> Vec<u32> {
        let mut reached = Vec::new();
        // No edge is cheaper than a bucket is wide, so a node's cost is final when it comes out.
        open.restart(0, self.cheapest, self.dearest);
        open.push(0, (0, start));
        costs[(start - self.core) as usize] = 0;
        while let Some((_, (cost, rank))) = open.pop() {
            if cost == costs[(rank - self.core) as usize] {
                reached.push(rank);
                for edge in self.edges(rank) {
                    let known = &mut costs[(edge.to - self.core) as usize];
                    if cost + edge.cost < *known {
                        *known = cost + edge.cost;
                        open.push(*known, (*known, edge.to));
                    }
                }
            }
        }
        reached
    }

    /// Each landmark is the node farthest from those before it, in the core's largest part.
    pub(super) fn place_landmarks(&mut self) -> Result<()> {
        let (core, open) = (self.core, &mut LinkedBuckets::default());
        let mut costs = vec![u64::MAX; self.core_len()];
        self.marks = vec![[0; LANDMARKS]; costs.len()];
        let mut largest = Vec::new();
        for rank in core..self.ranks.len() as u32 {
            if costs[(rank - core) as usize] == u64::MAX {
                largest =
                    std::cmp::max_by_key(largest, self.flood(rank, &mut costs, open), Vec::len);
            }
        }
        let Some(mut landmark) = largest.last().copied() else { return Ok(()) };
        // No two nodes are farther apart than twice the radius.
        let radius = costs[(landmark - core) as usize] + self.cheapest;
        self.shift = shift_to_fit(radius, 14);
        for index in 0..LANDMARKS {
            interrupt::check()?;
            costs.fill(u64::MAX);
            let mut farthest = (0, landmark);
            for rank in self.flood(landmark, &mut costs, open) {
                let marks = &mut self.marks[(rank - core) as usize];
                marks[index] = (costs[(rank - core) as usize] >> self.shift) as i16;
                farthest = farthest.max((marks[..=index].iter().copied().min().unwrap_or(0), rank));
            }
            landmark = farthest.1;
        }
        Ok(())
    }

    /// The nodes of a path with every shortcut undone. `pending` is that path, the last node first.
    pub(super) fn unpack(&self, mut pending: Vec<u32>) -> Vec<u32> {
        let Some(mut at) = pending.pop() else { return pending };
        let mut nodes = vec![at];
        while let Some(&next) = pending.last() {
            let edge = self.edges(at.min(next)).iter().find(|edge| edge.to == at.max(next));
            match edge.map_or(NONE, |edge| edge.via) {
                NONE => {
                    nodes.extend(pending.pop());
                    at = next;
                }
                via => pending.push(via),
            }
        }
        nodes
    }

    pub(super) fn memory(&self) -> usize {
        bytes(&self.ranks) + bytes(&self.edges) + bytes(&self.bounds) + bytes(&self.marks)
    }
}
