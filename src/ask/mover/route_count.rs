//! Counts the routes along tight moves.
//!
//! Counts flow along them in topological order (Kahn, 1962). A node that the order never reaches lies on
//! or after a cycle of free moves, and has endlessly many routes.

use num_bigint::BigUint;

use crate::base::{Cost, Error, Result, Scale};
use crate::geometry::Node;
use crate::space::NodeMap;

/// Calls the visitor with each node that a tight move leads to from the given one.
pub(crate) type Onward<'a> = &'a mut dyn FnMut(Node, &mut dyn FnMut(Node)) -> Result<()>;

/// Refuses costs of this `scale`, unless it is exact or every move has an `equal_cost`.
pub(crate) fn refuse_inexact(scale: Scale, equal_cost: Option<Cost>) -> Result<()> {
    if scale.is_exact() || equal_cost.is_some() {
        return Ok(());
    }
    let message = "`routes` counts the paths that tie, but these costs cannot be added exactly";
    Err(Error::new(message).help("round them to fewer decimal places"))
}

/// The routes so far to each node that is waiting for more. A count may be long, so its place is used
/// again once it has been passed on.
#[derive(Default)]
struct RouteCounts {
    /// One more than each node's place in `counts`.
    places: NodeMap<u32>,
    counts: Vec<BigUint>,
    free: Vec<u32>,
}

impl RouteCounts {
    fn add(&mut self, node: Node, more: &BigUint) {
        if self.places.get(node) == 0 {
            let place = self.free.pop().unwrap_or_else(|| {
                self.counts.push(BigUint::ZERO);
                self.counts.len() as u32
            });
            self.places.set(node, place);
        }
        self.counts[self.places.get(node) as usize - 1] += more;
    }

    /// Nothing may be added to `node` afterwards.
    fn take(&mut self, node: Node) -> BigUint {
        let place = self.places.get(node);
        self.free.push(place);
        std::mem::take(&mut self.counts[place as usize - 1])
    }
}

/// `nodes` are all that are labelled, of a space that has `node_count`, and the crossings between
/// them. The `ends` are in order.
pub(crate) fn count_routes(
    node_count: Option<usize>,
    [starts, nodes, ends]: [&[Node]; 3],
    onward: Onward,
) -> Result<BigUint> {
    let mut awaited = NodeMap::<u32>::default();
    awaited.reset(node_count)?;
    for &node in nodes {
        onward(node, &mut |to| awaited.set(to, awaited.get(to) + 1))?;
    }
    let mut counts = RouteCounts::default();
    counts.places.reset(node_count)?;
    starts.iter().for_each(|&start| counts.add(start, &1u8.into()));
    let mut ready: std::collections::VecDeque<Node> =
        starts.iter().copied().filter(|&start| awaited.get(start) == 0).collect();
    let mut total = BigUint::ZERO;
    while let Some(node) = ready.pop_front() {
        let count = counts.take(node);
        onward(node, &mut |to| {
            counts.add(to, &count);
            awaited.set(to, awaited.get(to) - 1);
            ready.extend((awaited.get(to) == 0).then_some(to));
        })?;
        if ends.binary_search(&node).is_ok() {
            total += count;
        }
    }
    if ends.iter().any(|&end| awaited.get(end) > 0) {
        let message = "the answer is infinite: a cheapest route can go round a cycle of free moves";
        return Err(Error::new(message).help("give every move and tile a cost above zero"));
    }
    Ok(total)
}
