//! Labels every cell that may lie on a path of a known least cost. `ties` and `routes` then
//! follow the tight moves: those that lead from one label exactly to the next.
//!
//! It uses successors only, and drops a cell once its estimate shows it too dear.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::cost::Cost;
use crate::error::Result;
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::{Move, NodeMap};
use crate::strategy::{Expander, Rank, Search};

#[derive(Default)]
pub(super) struct Ranking {
    /// Each cell's cost, and one more than its steps.
    labels: NodeMap<[u64; 2]>,
    open: BinaryHeap<Reverse<(Rank, Node)>>,
    pub(super) expander: Expander,
    /// What a move adds to the steps of a label: 1, or 0 to rank by cost alone.
    step: u64,
    /// The cells labelled, best first.
    pub(super) cells: Vec<Node>,
}

fn rank_in(labels: &NodeMap<[u64; 2]>, node: Node) -> Option<Rank> {
    let [cost, steps] = labels.get(node);
    steps.checked_sub(1).map(|steps| (Cost(cost), steps))
}

impl Ranking {
    pub(super) fn rank(&self, node: Node) -> Option<Rank> {
        rank_in(&self.labels, node)
    }

    pub(super) fn label(
        &mut self,
        search: &mut Search,
        least: Cost,
        counts_steps: bool,
    ) -> Result<()> {
        self.labels.reset(search.space.node_count())?;
        self.expander.reset();
        self.open.clear();
        self.cells.clear();
        self.step = counts_steps.into();
        for &start in search.starts {
            self.labels.set(start, [0, 1]);
            self.open.push(Reverse(((Cost::ZERO, 0), start)));
        }
        while let Some(Reverse((rank, node))) = self.open.pop() {
            if self.rank(node) != Some(rank) {
                continue;
            }
            self.cells.push(node);
            if self.is_spent(search, rank, least) {
                continue;
            }
            let covered = |other| rank_in(&self.labels, other).is_some_and(|other| other <= rank);
            self.expander.expand(search, node, Heading::Forward, rank, covered)?;
            for step in &self.expander.moves {
                let onward = (Cost(rank.0.0.saturating_add(step.cost.0)), rank.1 + self.step);
                let improves = rank_in(&self.labels, step.to).is_none_or(|known| onward < known);
                if improves && onward.0.0.saturating_add(search.estimate(step.to).0) <= least.0 {
                    search.meter.budget.spend(1)?;
                    self.labels.set(step.to, [onward.0.0, onward.1 + 1]);
                    self.open.push(Reverse((onward, step.to)));
                }
            }
        }
        self.expander.repeat_ties = true;
        Ok(())
    }

    /// Whether no move at all is left in the budget of `least`.
    fn is_spent(&self, search: &Search, rank: Rank, least: Cost) -> bool {
        rank.0 == least && search.grid.is_some_and(|grid| grid.cheapest() > Cost::ZERO)
    }

    /// The tight moves out of `node`, but for slides past a cell that is `done` and ranks the same.
    pub(super) fn tight(
        &mut self,
        search: &mut Search,
        node: Node,
        least: Cost,
        done: impl Fn(Node) -> bool,
    ) -> Result<&mut Vec<Move>> {
        let Some(rank) = self.rank(node).filter(|&rank| !self.is_spent(search, rank, least)) else {
            self.expander.moves.clear();
            return Ok(&mut self.expander.moves);
        };
        let labels = &self.labels;
        let covered = |other| {
            rank_in(labels, other)
                .is_some_and(|theirs| theirs < rank || theirs == rank && done(other))
        };
        self.expander.expand(search, node, Heading::Forward, rank, covered)?;
        let is_tight = |step: &Move| {
            rank_in(labels, step.to)
                == Some((Cost(rank.0.0.saturating_add(step.cost.0)), rank.1 + self.step))
        };
        self.expander.moves.retain(is_tight);
        Ok(&mut self.expander.moves)
    }
}
