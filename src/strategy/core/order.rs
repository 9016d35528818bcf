//! The order in which a search expands nodes. It is all that tells one strategy from another.

use std::collections::VecDeque;

use super::{Improvement, Label, Queue};
use crate::cost::Cost;
use crate::geometry::Node;
use crate::space::Goals;

/// About as many expansions as it takes for memory to answer.
const LOOKAHEAD: usize = 4;

/// What decides which label comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Basis {
    Cost,
    CostAndEstimate,
    /// Nothing is promised of the path, so no label is ever improved.
    Estimate,
}

/// Takes each label that improves, and gives them back in its own order.
pub(crate) trait Order: Improvement {
    const BASIS: Basis;

    fn pop(&mut self) -> Option<Label>;

    /// A node that is likely to come out a few turns from now.
    fn upcoming(&self) -> Option<Node>;

    /// Allows an order that is wrong by less than `slack`, until [`Self::sharpen`].
    fn roughen(&mut self, _slack: Cost) {}

    /// Makes the order exact among the labels nearest to the last one out. Says false if it was.
    fn sharpen(&mut self) -> bool {
        false
    }
}

/// First in, first out: the cheapest first, where every move costs the same.
pub(crate) struct Fifo<'a> {
    queue: &'a mut VecDeque<Label>,
    goals: Goals<'a>,
}

impl<'a> Fifo<'a> {
    pub(crate) fn new(queue: &'a mut VecDeque<Label>, goals: Goals<'a>) -> Self {
        queue.clear();
        Self { queue, goals }
    }
}

impl Improvement for Fifo<'_> {
    /// A goal's first label is its best, so it need not wait for the rest of the layer.
    #[inline(always)]
    fn note(&mut self, label: Label) {
        match self.goals.contains(label.node) {
            true => self.queue.push_front(label),
            false => self.queue.push_back(label),
        }
    }
}

impl Order for Fifo<'_> {
    const BASIS: Basis = Basis::Cost;

    #[inline(always)]
    fn pop(&mut self) -> Option<Label> {
        self.queue.pop_front()
    }

    #[inline(always)]
    fn upcoming(&self) -> Option<Node> {
        self.queue.get(LOOKAHEAD).map(|label| label.node)
    }
}

/// What a best-first search puts first: the least of these.
pub(crate) trait Key {
    const BASIS: Basis = Basis::CostAndEstimate;

    fn of(&self, node: Node, cost: Cost) -> Cost;
}

/// The key of Dijkstra's algorithm.
pub(crate) struct CostSoFar;

impl Key for CostSoFar {
    const BASIS: Basis = Basis::Cost;

    #[inline(always)]
    fn of(&self, _: Node, cost: Cost) -> Cost {
        cost
    }
}

pub(crate) struct ByKey<'a, K> {
    queue: &'a mut Queue,
    key: K,
}

impl<'a, K> ByKey<'a, K> {
    pub(crate) fn new(queue: &'a mut Queue, key: K) -> Self {
        queue.clear();
        Self { queue, key }
    }
}

impl<K: Key> Improvement for ByKey<'_, K> {
    #[inline(always)]
    fn note(&mut self, label: Label) {
        self.queue.push(self.key.of(label.node, label.cost), label);
    }
}

impl<K: Key> Order for ByKey<'_, K> {
    const BASIS: Basis = K::BASIS;

    #[inline(always)]
    fn pop(&mut self) -> Option<Label> {
        self.queue.pop()
    }

    fn roughen(&mut self, slack: Cost) {
        self.queue.roughen(slack);
    }

    fn sharpen(&mut self) -> bool {
        self.queue.sharpen()
    }

    #[inline(always)]
    fn upcoming(&self) -> Option<Node> {
        self.queue.peek(LOOKAHEAD).map(|label| label.node)
    }
}
