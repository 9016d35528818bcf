//! Tours where no moves lead round in a cycle. Every route is then a tour, so one pass in topological order
//! (Kahn, 1962) finds the longest and counts them.

use super::solving::{Gauge, Solutions, Solver};
use super::{Unfit, require};
use crate::base::{Lists, Result, Ways};
use crate::space::tours::Tours;

pub(crate) struct Acyclic;

/// The best ways to finish a tour from one node.
#[derive(Clone)]
pub(super) struct Continuation {
    /// It is 0 if the cost does not matter.
    pub(super) cost: u64,
    /// The next node of one of them, unless that ends here.
    next: Option<u32>,
    ways: Ways,
}

/// The stops, each before all that its moves lead to; `None` if there is a cycle.
fn topological_order(tours: &Tours) -> Option<Vec<u32>> {
    let mut awaited = vec![0u32; tours.cells.len()];
    tours.arcs().for_each(|(_, to)| awaited[to as usize] += 1);
    let mut order = Vec::from_iter(tours.all_stops().filter(|&stop| awaited[stop as usize] == 0));
    if order.is_empty() {
        return awaited.is_empty().then_some(order);
    }
    let (onward, mut done) = (Lists::of_pairs(awaited.len(), tours.arcs()), 0);
    while let Some(&stop) = order.get(done) {
        for &to in onward.get(stop) {
            awaited[to as usize] -= 1;
            order.extend((awaited[to as usize] == 0).then_some(to));
        }
        done += 1;
    }
    (order.len() == awaited.len()).then_some(order)
}

fn offer(best: &mut Option<Continuation>, cost: u64, next: Option<u32>, ways: &Ways) {
    match best {
        Some(best) if best.cost > cost => {}
        Some(best) if best.cost == cost => best.ways += ways,
        Some(_) | None => *best = Some(Continuation { cost, next, ways: ways.clone() }),
    }
}

/// How each node can go on at best, if it can at all; and after those, how a tour can begin. It is `None` if the
/// moves form a cycle. A count is dropped as soon as it has been passed on, since it may be long.
pub(super) fn continuations(
    tours: &Tours,
    counts: bool,
    gauge: &mut Gauge,
) -> Result<Option<Vec<Option<Continuation>>>> {
    let Some(order) = topological_order(tours) else { return Ok(None) };
    let nodes_of = Lists::of_pairs(order.len(), tours.stops.iter().copied().zip(0..));
    let (mut places, mut awaited) = (vec![0; order.len()], vec![0u32; tours.stops.len()]);
    order.iter().enumerate().for_each(|(place, &stop)| places[stop as usize] = place);
    tours
        .moves
        .pairs()
        .map(|(_, to)| to)
        .chain(tours.starts.iter().copied())
        .for_each(|to| awaited[to as usize] += 1);
    let one = if counts { Ways::ONE } else { Ways::default() };
    // The place of the next required stop. No move may pass it by.
    let (mut all, mut due) = (vec![None::<Continuation>; tours.stops.len()], usize::MAX);
    let mut pass_on = |all: &mut [Option<Continuation>],
                       best: &mut _,
                       (to, step): (u32, u64),
                       due| {
        awaited[to as usize] -= 1;
        let Some(rest) = &mut all[to as usize] else { return 0 };
        let bytes = rest.ways.extra_bytes();
        if places[tours.stop(to) as usize] <= due {
            offer(best, if tours.is_longest { rest.cost + step } else { 0 }, Some(to), &rest.ways);
        }
        if awaited[to as usize] == 0 {
            rest.ways = Ways::default();
        }
        10 + bytes as u64 / 8
    };
    for (place, &stop) in order.iter().enumerate().rev() {
        for &node in nodes_of.get(stop) {
            tours.check_moves(node, |other| other != stop)?;
            let mut best = None;
            if tours.ends[node as usize] && due == usize::MAX && !tours.is_closed {
                offer(&mut best, 0, None, &one);
            }
            let work: u64 = tours
                .priced_moves(node)
                .map(|(to, step)| pass_on(&mut all, &mut best, (to, step.0), due))
                .sum();
            all[node as usize] = best;
            gauge.spend(1, 20 + work)?;
        }
        due = if tours.required[stop as usize] { place } else { due };
    }
    let mut best = None;
    tours.starts.iter().for_each(|&start| _ = pass_on(&mut all, &mut best, (start, 0), due));
    all.push(best);
    gauge.hold(size_of_val(&*all)).map(|()| Some(all))
}

impl Solver<Tours> for Acyclic {
    fn fit(&self, tours: &Tours) -> Result<(), Unfit> {
        require(
            topological_order(tours).is_some(),
            "it needs moves that can form no cycle of cells",
        )
    }

    fn effort(&self, _: &Tours) -> Option<f64> {
        // It takes no longer than listing the moves did.
        Some(0.0)
    }

    fn solve(&self, tours: &Tours, gauge: &mut Gauge) -> Result<Option<Solutions>> {
        let mut all = continuations(tours, tours.counts, gauge)?.unwrap_or_default();
        Ok(all.pop().flatten().map(|best| {
            let next = |&node: &u32| all[node as usize].as_ref()?.next;
            Solutions {
                one: std::iter::successors(best.next, next).collect(),
                ways: best.ways.into(),
            }
        }))
    }
}
