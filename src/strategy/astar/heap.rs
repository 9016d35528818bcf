//! Best-first search of any space, with a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::cost::Cost;
use crate::error::Result;
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::{Distances, NodeMap};
use crate::strategy::expander::Parents;
use crate::strategy::{Expander, Search};

#[derive(Default)]
pub(super) struct HeapSearch {
    /// The least key first; among equal keys the greatest cost, which is nearest the goal.
    open: BinaryHeap<(Reverse<u64>, Cost, Node)>,
    /// The nodes expanded, for a search that does not reopen them.
    closed: NodeMap<u8>,
    parents: Parents,
    expander: Expander,
}

impl HeapSearch {
    /// Expands nodes in the order of `key`, which is given a node and its cost, up to a goal.
    pub(super) fn path(
        &mut self,
        search: &mut Search,
        reached: &mut Distances,
        reopens: bool,
        key: impl Fn(&Search, Node, Cost) -> u64,
        path: &mut Vec<Node>,
    ) -> Result<Option<Cost>> {
        reached.reset(search.space)?;
        let goal = self.run(search, reached, reopens, key)?;
        Ok(goal.and_then(|goal| {
            self.parents.path_to(goal, path);
            reached.get(goal)
        }))
    }

    pub(super) fn flood(&mut self, search: &mut Search, distances: &mut Distances) -> Result<()> {
        self.run(search, distances, true, |_, _, cost| cost.0).map(drop)
    }

    fn run(
        &mut self,
        search: &mut Search,
        reached: &mut Distances,
        reopens: bool,
        key: impl Fn(&Search, Node, Cost) -> u64,
    ) -> Result<Option<Node>> {
        self.open.clear();
        self.expander.reset();
        self.parents.reset(search)?;
        if !reopens {
            self.closed.reset(search.space.node_count())?;
        }
        for &start in search.starts {
            reached.set(start, Cost::ZERO);
            self.open.push((Reverse(key(search, start, Cost::ZERO)), Cost::ZERO, start));
        }
        while let Some((_, cost, node)) = self.open.pop() {
            if reached.get(node) != Some(cost) {
                continue;
            }
            if search.is_goal(node) {
                return Ok(Some(node));
            }
            if !reopens {
                self.closed.set(node, 1);
            }
            // An inexact search may end before an open node has covered anything, and would then
            // report the cost of a dearer move where a slide was skipped.
            let covered = |other| {
                reached.get(other).is_some_and(|other| other <= cost)
                    && (reopens || self.closed.get(other) != 0)
            };
            self.expander.expand(search, node, Heading::Forward, (cost, 0), covered)?;
            for step in &self.expander.moves {
                let known = reached.get(step.to);
                let improves = |known: Cost| {
                    cost.0.saturating_add(step.cost.0) < known.0
                        && (reopens || self.closed.get(step.to) == 0)
                };
                if known.is_none_or(improves) && search.admits(cost, step.cost) {
                    let onward = cost.plus(step.cost)?;
                    search.meter.budget.spend(1)?;
                    reached.set(step.to, onward);
                    self.parents.set(step.to, node);
                    self.open.push((Reverse(key(search, step.to, onward)), onward, step.to));
                }
            }
        }
        Ok(None)
    }

    pub(super) fn memory(&self) -> usize {
        24 * self.open.capacity()
            + self.closed.memory()
            + self.parents.memory()
            + self.expander.memory()
    }
}
