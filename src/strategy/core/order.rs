//! The order in which a search expands nodes. It is all that tells one strategy from another.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{Improvement, Label, Queue};
use crate::base::Cost;
use crate::geometry::Node;
use crate::space::{Goals, RaySet};

/// About as many expansions as it takes for memory to answer.
const LOOKAHEAD: usize = 4;

/// What decides which label comes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Basis {
    Cost,
    CostAndEstimate,
    /// Not the cost at all. Nothing is promised of the path, so no label is ever improved.
    Other,
    /// Any of those. It is not known until the search runs.
    Unknown,
}

/// The searches for which an order has copies of the loop to itself. Each copy takes time to build,
/// so all other searches share those of [`AnyOrder`].
pub(crate) enum Tuning {
    Always,
    WithHooks,
    WithoutHooks,
    Never,
}

impl Tuning {
    pub(crate) const fn applies(self, has_hooks: bool) -> bool {
        match self {
            Self::Always => true,
            Self::WithHooks => has_hooks,
            Self::WithoutHooks => !has_hooks,
            Self::Never => false,
        }
    }
}

/// Takes each label that improves, and gives them back in its own order.
pub(crate) trait Order: Improvement {
    const BASIS: Basis;
    const TUNING: Tuning;

    fn pop(&mut self) -> Option<Label>;

    /// A node that is likely to come out a few turns from now.
    fn upcoming(&self) -> Option<Node> {
        None
    }

    /// Allows an order that is wrong by less than `slack`, until [`Self::sharpen`].
    fn round_keys(&mut self, _slack: Cost) {}

    /// Makes the order exact among the labels nearest to the last one out. Says false if it was.
    fn sharpen(&mut self) -> bool {
        false
    }
}

/// What the loop asks of an [`Order`], without the constants that keep that from being `dyn`.
pub(crate) trait DynOrder: Improvement {
    fn pop(&mut self) -> Option<Label>;

    fn upcoming(&self) -> Option<Node>;

    fn sharpen(&mut self) -> bool;
}

impl<O: Order> DynOrder for O {
    fn pop(&mut self) -> Option<Label> {
        Order::pop(self)
    }

    fn upcoming(&self) -> Option<Node> {
        Order::upcoming(self)
    }

    fn sharpen(&mut self) -> bool {
        Order::sharpen(self)
    }
}

/// Another order, behind a pointer.
pub(crate) struct AnyOrder<'a>(pub(crate) &'a mut dyn DynOrder);

impl Improvement for AnyOrder<'_> {
    #[inline(always)]
    fn note(&mut self, label: Label) {
        self.0.note(label);
    }
}

impl Order for AnyOrder<'_> {
    const BASIS: Basis = Basis::Unknown;
    const TUNING: Tuning = Tuning::Always;

    #[inline(always)]
    fn pop(&mut self) -> Option<Label> {
        self.0.pop()
    }

    #[inline(always)]
    fn upcoming(&self) -> Option<Node> {
        self.0.upcoming()
    }

    fn sharpen(&mut self) -> bool {
        self.0.sharpen()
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
        if self.goals.contains(label.node) {
            self.queue.push_front(label);
        } else {
            self.queue.push_back(label);
        }
    }
}

impl Order for Fifo<'_> {
    const BASIS: Basis = Basis::Cost;
    const TUNING: Tuning = Tuning::Always;

    #[inline(always)]
    fn pop(&mut self) -> Option<Label> {
        self.queue.pop_front()
    }

    #[inline(always)]
    fn upcoming(&self) -> Option<Node> {
        self.queue.get(LOOKAHEAD).map(|label| label.node)
    }
}

/// Last in, first out: depth-first search.
pub(crate) struct Lifo<'a>(&'a mut Vec<Label>);

impl<'a> Lifo<'a> {
    pub(crate) fn new(stack: &'a mut Vec<Label>) -> Self {
        stack.clear();
        Self(stack)
    }
}

impl Improvement for Lifo<'_> {
    #[inline(always)]
    fn note(&mut self, label: Label) {
        self.0.push(label);
    }
}

impl Order for Lifo<'_> {
    const BASIS: Basis = Basis::Other;
    const TUNING: Tuning = Tuning::Never;

    #[inline(always)]
    fn pop(&mut self) -> Option<Label> {
        self.0.pop()
    }
}

/// What a best-first search puts first: the least of these.
pub(crate) trait Priority {
    const BASIS: Basis = Basis::CostAndEstimate;
    const TUNING: Tuning = Tuning::Always;

    fn of(&self, node: Node, cost: Cost) -> Cost;
}

/// The key of Dijkstra's algorithm.
pub(crate) struct CostSoFar;

impl Priority for CostSoFar {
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

impl<K: Priority> Improvement for ByKey<'_, K> {
    #[inline(always)]
    fn note(&mut self, label: Label) {
        self.queue.push(self.key.of(label.node, label.cost), label);
    }
}

impl<K: Priority> Order for ByKey<'_, K> {
    const BASIS: Basis = K::BASIS;
    const TUNING: Tuning = K::TUNING;

    #[inline(always)]
    fn pop(&mut self) -> Option<Label> {
        self.queue.pop()
    }

    fn round_keys(&mut self, slack: Cost) {
        self.queue.round_keys(slack);
    }

    fn sharpen(&mut self) -> bool {
        self.queue.sharpen()
    }

    #[inline(always)]
    fn upcoming(&self) -> Option<Node> {
        self.queue.peek(LOOKAHEAD).map(|label| label.node)
    }
}

/// These are ordered by their fields, from the first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct KeyedLabel {
    key: Cost,
    cost: Cost,
    node: Node,
    skipped: RaySet,
}

/// A binary heap of keys with their labels. A [`Queue`] cannot order equal keys by cost.
#[derive(Default)]
pub(crate) struct ShallowQueue(BinaryHeap<Reverse<KeyedLabel>>);

impl ShallowQueue {
    pub(crate) fn memory(&self) -> usize {
        self.0.capacity() * size_of::<KeyedLabel>()
    }
}

/// [`ByKey`], but among equal keys the least cost so far comes first.
pub(crate) struct ShallowFirst<'a, K> {
    queue: &'a mut ShallowQueue,
    key: K,
}

impl<'a, K> ShallowFirst<'a, K> {
    pub(crate) fn new(queue: &'a mut ShallowQueue, key: K) -> Self {
        queue.0.clear();
        Self { queue, key }
    }
}

impl<K: Priority> Improvement for ShallowFirst<'_, K> {
    fn note(&mut self, Label { node, cost, skipped }: Label) {
        let key = self.key.of(node, cost);
        self.queue.0.push(Reverse(KeyedLabel { key, cost, node, skipped }));
    }
}

impl<K: Priority> Order for ShallowFirst<'_, K> {
    const BASIS: Basis = K::BASIS;
    const TUNING: Tuning = Tuning::Never;

    fn pop(&mut self) -> Option<Label> {
        let Reverse(KeyedLabel { node, cost, skipped, .. }) = self.queue.0.pop()?;
        Some(Label { node, cost, skipped })
    }
}
