//! A table of the cost between every two of a hierarchy's highest nodes, so that a query need climb
//! only as far as those (Arz, Luxen and Sanders, "Transit Node Routing Reconsidered", 2013).

use super::hierarchy::{Edge, Hierarchy, UNJOINED};
use super::linked_buckets::LinkedBuckets;
use crate::strategy::bytes;

/// What one query repays: so many entries of the table, and so many edges followed in the core's floods.
const ENTRIES_PER_QUERY: usize = 40;
const EDGES_PER_QUERY: usize = 800;
/// A larger table would wait for memory longer than a climb takes.
const CACHED_SIDE: usize = 512;

pub(super) struct Transit {
    /// The lowest rank in the table. The whole core is in it.
    pub(super) first: u32,
    side: usize,
    costs: Vec<u64>,
}

impl Transit {
    /// The largest table that so many `queries` repay, unless that cannot hold the core.
    pub(super) fn repaid_by(queries: usize, hierarchy: &Hierarchy) -> Option<Self> {
        let core = hierarchy.core_len();
        let floods = core.saturating_mul(hierarchy.core_edges().len());
        let side = queries.saturating_mul(ENTRIES_PER_QUERY).isqrt().min(CACHED_SIDE).max(core);
        (floods <= queries.saturating_mul(EDGES_PER_QUERY) && core <= 2 * CACHED_SIDE)
            .then(|| Self::new(hierarchy, side.min(hierarchy.ranks.len())))
    }

    fn new(hierarchy: &Hierarchy, side: usize) -> Self {
        let (len, core) = (hierarchy.ranks.len(), hierarchy.core_len());
        let mut table =
            Self { first: (len - side) as u32, side, costs: vec![UNJOINED; side * side] };
        let (below_core, open) = (side - core, &mut LinkedBuckets::default());
        let rows = (table.first..).zip(table.costs.chunks_mut(side.max(1)));
        for (rank, row) in rows.skip(below_core) {
            hierarchy.flood(rank, &mut row[below_core..], open);
        }
        (0..below_core).rev().for_each(|index| table.add(hierarchy, index));
        table
    }

    /// Fills a contracted node's row and column from the rows above it: a cheapest path to a higher node
    /// can begin with an edge upward.
    fn add(&mut self, hierarchy: &Hierarchy, index: usize) {
        let side = self.side;
        let (row, above) = self.costs[index * side..].split_at_mut(side);
        row[index] = 0;
        let row = &mut row[index + 1..];
        for edge in hierarchy.edges(self.first + index as u32) {
            let onward =
                &above[((edge.to - self.first) as usize - index - 1) * side..][index + 1..side];
            row.iter_mut()
                .zip(onward)
                .for_each(|(cost, onward)| *cost = (*cost).min(edge.cost + onward));
        }
        above.chunks_mut(side).zip(row).for_each(|(other, cost)| other[index] = *cost);
    }

    /// The cost from `from` to any other rank of the table; [`UNJOINED`] if there is no path.
    #[inline]
    pub(super) fn costs_from(&self, from: u32) -> impl Fn(u32) -> u64 {
        let row = &self.costs[(from - self.first) as usize * self.side..][..self.side];
        move |to| row[(to - self.first) as usize]
    }

    /// The nodes of a cheapest path between two that are joined, with its shortcuts still in it.
    pub(super) fn chain(&self, hierarchy: &Hierarchy, ends: [u32; 2]) -> Vec<u32> {
        let mut halves = ends.map(|end| vec![end]);
        let mut tips = ends;
        while tips[0] != tips[1] {
            let lower = usize::from(tips[1] < tips[0]);
            let to_other = self.costs_from(tips[1 - lower]);
            let is_on_way = |edge: &&Edge| edge.cost + to_other(edge.to) == to_other(tips[lower]);
            let Some(edge) = hierarchy.edges(tips[lower]).iter().find(is_on_way) else { break };
            tips[lower] = edge.to;
            halves[lower].push(edge.to);
        }
        let [mut chain, back] = halves;
        chain.extend(back.iter().rev().skip(1));
        chain
    }

    pub(super) fn memory(&self) -> usize {
        bytes(&self.costs)
    }
}
