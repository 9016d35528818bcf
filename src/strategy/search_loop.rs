//! The one loop of breadth-first, depth-first and best-first search:
//! take the next node from the queue, and relax the moves out of it.
//!
//! It is compiled for each expander, each kind of labels and each order. Searches that are seldom
//! made share one order, behind a pointer.

use super::core::{
    AnyExpander, AnyOrder, Basis, Closed, Expander, Improvement, Label, LabelStore, Labels, Marks,
    Order, Relaxation, Rules, with_expander, with_labels,
};
use super::{Meter, Search};
use crate::base::{Cost, Error, Feature, Features, Result};
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::{Distances, Goals};

const STEPPING: Features = {
    use Feature::*;
    Features::of(&[Hex, Cubic, Wrapping, Guards, Terrain, Pits, Avoidance, Fences])
};

/// The cost of the cheapest path, whose nodes are appended to `path` if they are wanted.
#[inline]
pub(super) fn cheapest_path(
    search: &mut Search,
    labels: &mut Labels,
    order: impl Order,
    path: &mut Vec<Node>,
) -> Result<Option<Cost>> {
    let Some(goal) = run(search, labels, order, None)? else { return Ok(None) };
    labels.path_to(goal, path);
    Ok(labels.cost(goal))
}

/// Finds the least cost of every node that the starts reach.
pub(super) fn flood(
    search: &mut Search,
    labels: &mut Labels,
    order: impl Order,
    distances: &mut Distances,
) -> Result<()> {
    labels.borrow_costs(distances);
    let outcome = run(search, labels, order, None);
    labels.return_costs(distances);
    outcome.map(drop)
}

/// Searches until a goal comes out of the queue, and gives that goal.
///
/// A node is expanded again whenever its label improves, unless `closed` is given to prevent it.
#[inline]
pub(super) fn run<O: Order>(
    search: &mut Search,
    labels: &mut Labels,
    mut order: O,
    closed: Option<&mut Closed>,
) -> Result<Option<Node>> {
    let is_greedy = O::BASIS == Basis::Other;
    let reopens = closed.is_none() && !is_greedy;
    search.begin_at(search.starts, labels, reopens)?;
    let costs_by_landing = match search.grid {
        Some(grid) => grid.cost_is_by_landing(),
        None => search.space.hooked().is_some() && search.space.equal_cost().is_some(),
    };
    let first_is_best = O::BASIS == Basis::Cost && costs_by_landing;
    // With reopening, a node that comes out a little early costs time but not exactness. That is
    // rare where moves are few and short, and an exact order would cost more.
    let stepping = search.grid.filter(|grid| grid.features().are_among(STEPPING));
    if let Some(grid) = stepping
        && (is_greedy || reopens && !first_is_best)
    {
        search.round_keys(&mut order, Cost(grid.cheapest().0 / 4));
    }
    search.starts.iter().for_each(|&start| order.note(Label::new(start, Cost::ZERO)));
    let rules = Rules { first_stands: first_is_best || is_greedy, ..search.rules() };
    let (starts, goals) = (search.starts, search.goals);
    let marked = nodes_to_mark(search, first_is_best);
    let (expander, meter) = search.expander(Heading::Forward)?;
    let ends = Stopping { goals, rules, meter };
    if const { matches!(O::BASIS, Basis::Cost) }
        && let (AnyExpander::State(expander), Some(nodes)) = (&mut *expander, marked)
    {
        let goal = expand_all(&mut **expander, &mut Marks::new(nodes, starts)?, order, None, ends)?;
        let Some(Label { node, cost, .. }) = goal else { return Ok(None) };
        with_labels!(labels, |store| store.set(node, cost, node));
        return Ok(Some(node));
    }
    let goal = with_expander!(expander, |expander| {
        with_labels!(labels, |store| {
            starts.iter().take(1).for_each(|&start| expander.prefetch_around(start, &store));
            expand_all(expander, &mut store, order, closed, ends)
        })
    });
    Ok(goal?.map(|goal| goal.node))
}

/// How many nodes need a mark, if [`Marks`] can serve as the labels.
fn nodes_to_mark(search: &Search, first_is_best: bool) -> Option<usize> {
    let wants_one_cost = !search.wants_path && !search.goals.is_empty();
    let states = search.space.hooked().filter(|_| wants_one_cost)?;
    if states.mover.has_long_moves() {
        return None;
    }
    let is_ordered = states.mover.dominance.is_some_and(|dominance| !dominance.is_set);
    if states.ignores_cost && is_ordered {
        return Some(0);
    }
    search.space.node_count().filter(|_| first_is_best)
}

/// Counts the labels on their way to the queue.
struct Counted<'a, O> {
    order: &'a mut O,
    labels: u64,
}

impl<O: Order> Improvement for Counted<'_, O> {
    #[inline(always)]
    fn note(&mut self, label: Label) {
        self.labels += 1;
        self.order.note(label);
    }
}

/// What ends a search.
struct Stopping<'a> {
    goals: Goals<'a>,
    rules: Rules,
    meter: &'a mut Meter,
}

#[inline(never)]
fn expand_all<O: Order, E: Expander, L: LabelStore>(
    expander: &mut E,
    labels: &mut L,
    mut order: O,
    mut closed: Option<&mut Closed>,
    Stopping { goals, rules, meter }: Stopping,
) -> Result<Option<Label>> {
    // Each copy of the loop takes time to build, so those that no search asks for are left empty.
    if const { E::NEEDS_ARRAYS && L::IS_HASHED || E::NEEDS_REOPENING && matches!(O::BASIS, Basis::Other) }
    {
        return Err(Error::new("the parts of this search do not fit one another"));
    }
    if const { !O::TUNING.applies(E::HAS_STATES) } {
        let ends = Stopping { goals, rules, meter };
        return expand_all(expander, labels, AnyOrder(&mut order), closed, ends);
    }
    // Spelt out, so that the test is compiled away where the order decides it.
    let first_stands = match O::BASIS {
        Basis::Cost | Basis::Unknown => rules.first_stands,
        Basis::CostAndEstimate => false,
        Basis::Other => true,
    };
    let rules = Rules { first_stands, ..rules };
    while let Some(from) = order.pop() {
        // Under an estimate, the next cell is mostly one that was just pushed, and is in the cache.
        if (O::BASIS == Basis::Cost || E::HAS_STATES)
            && let Some(node) = order.upcoming()
        {
            expander.prefetch(node, labels);
        }
        if !first_stands && !labels.holds(from) {
            continue;
        }
        if expander.is_goal(from.node, goals)? {
            // A goal must wait for its exact turn.
            if order.sharpen() {
                order.note(from);
                continue;
            }
            return Ok(Some(from));
        }
        meter.expand(|| (from.node, from.cost))?;
        if let Some(closed) = &mut closed {
            closed.set(from.node, 1);
        }
        let closed = closed.as_deref();
        let improved = &mut Counted { order: &mut order, labels: 0 };
        let mut relaxation = Relaxation { labels, from, rules, closed, improved };
        expander.expand(from, &mut meter.budget, &mut relaxation)?;
        meter.generate(improved.labels);
    }
    Ok(None)
}
