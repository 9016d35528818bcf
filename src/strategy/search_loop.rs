//! The one loop of breadth-first search, Dijkstra's algorithm, A*, weighted A* and greedy search:
//! take the next node from the queue, and relax the moves out of it.
//!
//! It is compiled for each expander, each kind of labels and each order.

use std::collections::VecDeque;

use super::core::{
    AnyExpander, Expander, LabelStore, Labels, Pruning, Queue, Relaxation, Rules, with_labels,
};
use super::{Meter, Search};
use crate::cost::Cost;
use crate::error::Result;
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::Goals;

/// The order in which open nodes are expanded.
pub(super) trait Order {
    /// Whether a node's first label is its best, so that a search can end on reaching a goal.
    const FIRST_IS_BEST: bool;

    fn clear(&mut self);
    fn push(&mut self, node: Node, cost: Cost);
    fn pop(&mut self) -> Option<Node>;
}

/// First in, first out: the cheapest first, where every move costs the same.
impl Order for VecDeque<Node> {
    const FIRST_IS_BEST: bool = true;

    fn clear(&mut self) {
        self.clear();
    }

    #[inline(always)]
    fn push(&mut self, node: Node, _: Cost) {
        self.push_back(node);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Node> {
        self.pop_front()
    }
}

/// The least key first. `key` is given a node and its cost.
pub(super) struct ByKey<'a, K> {
    pub(super) queue: &'a mut Queue,
    pub(super) key: K,
}

impl<K: Fn(Node, Cost) -> Cost> Order for ByKey<'_, K> {
    const FIRST_IS_BEST: bool = false;

    fn clear(&mut self) {
        self.queue.clear();
    }

    #[inline(always)]
    fn push(&mut self, node: Node, cost: Cost) {
        self.queue.push((self.key)(node, cost), node);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Node> {
        self.queue.pop()
    }
}

/// Searches until a goal is reached, and gives that goal. With none, it labels all that it can.
///
/// Only a search that `reopens` nodes is sure of the least costs under an estimate that is not
/// consistent.
#[inline]
pub(super) fn run(
    search: &mut Search,
    labels: &mut Labels,
    order: &mut impl Order,
    reopens: bool,
) -> Result<Option<Node>> {
    let pruning = if reopens { Pruning::Canonical } else { Pruning::Direct };
    search.begin_at(search.starts, labels, pruning)?;
    order.clear();
    search.starts.iter().for_each(|&start| order.push(start, Cost::ZERO));
    if let Some(&start) = search.starts.iter().find(|&&start| search.goals.contains(start)) {
        return Ok(Some(start));
    }
    let (goals, rules) = (search.goals, search.rules(reopens));
    let (expander, meter) = search.expander(Heading::Forward)?;
    match expander {
        AnyExpander::Planes(expander) => {
            with_labels!(labels, |store| expand_all(
                expander, &mut store, order, goals, rules, meter
            ))
        }
        AnyExpander::Plain(expander) => {
            with_labels!(labels, |store| expand_all(
                expander, &mut store, order, goals, rules, meter
            ))
        }
    }
}

#[inline(never)]
fn expand_all<O: Order>(
    mut expander: impl Expander,
    labels: &mut impl LabelStore,
    order: &mut O,
    goals: Goals,
    rules: Rules,
    meter: &mut Meter,
) -> Result<Option<Node>> {
    while let Some(node) = order.pop() {
        let (cost, mark) = (labels.cost(node), labels.mark(node).close());
        if mark.is_closed() {
            continue;
        }
        if !O::FIRST_IS_BEST && goals.contains(node) {
            return Ok(Some(node));
        }
        meter.expand(|| node)?;
        let mut reached = None;
        let improved = |to: Node, cost: Cost| {
            order.push(to, cost);
            if O::FIRST_IS_BEST && goals.contains(to) {
                reached = reached.or(Some(to));
            }
        };
        let mut relaxation = Relaxation { labels, from: node, cost, rules, improved };
        expander.expand(node, cost, mark.skipped(), &mut meter.budget, &mut relaxation)?;
        if reached.is_some() {
            return Ok(reached);
        }
    }
    Ok(None)
}

/// [`run`] for an optimal order: the cost of the cheapest path, which is appended if it is wanted.
#[inline]
pub(super) fn cheapest_path(
    search: &mut Search,
    labels: &mut Labels,
    order: &mut impl Order,
    path: &mut Vec<Node>,
) -> Result<Option<Cost>> {
    let Some(goal) = run(search, labels, order, true)? else { return Ok(None) };
    labels.path_to(goal, path);
    Ok(labels.cost(goal))
}
