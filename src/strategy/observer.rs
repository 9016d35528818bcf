//! Watches a search that is not being timed. It counts what would slow every search to count, and can
//! keep the expansions for a replay.

use crate::base::{Cost, Result};
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::{Move, NodeMap};

/// After so many expansions, a trace has only each node's first.
const WHOLE_TRACE: u64 = 20_000;

/// The counts of one search, or of many.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    pub(crate) expanded: u64,
    /// The labels that were put in a queue.
    pub(crate) generated: u64,
    /// The expansions of nodes that the same side had expanded before.
    pub(crate) reopened: u64,
}

impl std::ops::AddAssign for Work {
    fn add_assign(&mut self, other: Self) {
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.reopened += other.reopened;
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Expansion {
    /// Its place in the order, from 1.
    pub(crate) turn: u64,
    pub(crate) node: Node,
    /// The cost from a start, or backwards to a goal.
    pub(crate) cost: Cost,
    pub(crate) heading: Heading,
    /// The place of its state among those of a recording, whose nodes are cells.
    pub(crate) state: Option<u16>,
}

#[derive(Default)]
pub(super) struct Observer {
    turn: u64,
    pub(super) reopened: u64,
    /// A bit for each heading in which a node has been expanded.
    expanded: NodeMap<u8>,
    /// One more than each node's least cost, for a strategy that keeps its labels to itself.
    costs: NodeMap<u64>,
    pub(super) trace: Option<Vec<Expansion>>,
}

impl Observer {
    pub(super) fn begin(
        &mut self,
        nodes: Option<usize>,
        starts: &[Node],
        keeps_trace: bool,
    ) -> Result<()> {
        (self.turn, self.reopened, self.trace) = (0, 0, keeps_trace.then(Vec::new));
        self.expanded.reset(nodes)?;
        self.costs.reset(nodes)?;
        starts.iter().for_each(|&start| self.costs.set(start, 1));
        Ok(())
    }

    pub(super) fn note(&mut self, node: Node, cost: Cost, heading: Heading) {
        let (bit, before) = (1 << heading as u8, self.expanded.get(node));
        self.expanded.set(node, before | bit);
        self.turn += 1;
        self.reopened += u64::from(before & bit != 0);
        if let Some(trace) = self.trace.as_mut()
            && (before & bit == 0 || self.turn <= WHOLE_TRACE)
        {
            trace.push(Expansion { turn: self.turn, node, cost, heading, state: None });
        }
    }

    /// The least cost at which the moves shown to [`Self::relax`] reach `node`.
    pub(super) fn cost(&self, node: Node) -> Cost {
        Cost(self.costs.get(node).saturating_sub(1))
    }

    /// Follows `moves` from a node of this `cost`, and says how many improved a cost.
    pub(super) fn relax(&mut self, cost: Cost, moves: &[Move]) -> u64 {
        let mut improved = 0;
        for step in moves {
            let onward = cost.0.saturating_add(step.cost.0).saturating_add(1);
            let known = self.costs.get(step.to);
            if known == 0 || onward < known {
                self.costs.set(step.to, onward);
                improved += 1;
            }
        }
        improved
    }
}
