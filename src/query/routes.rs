//! `routes`: how many paths are cheapest.
//!
//! Counts flow along the tight moves in topological order (Kahn, 1962). A cell that the order
//! never reaches lies on or after a cycle of free moves, and has endlessly many routes.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::mover_query::MoverQuery;
use super::{Answer, Field, path};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::geometry::Node;
use crate::space::{Goals, NodeMap, Space};
use crate::strategy::{Meter, Search};

pub(super) fn answer(mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
    let goals = path::landable_goals(mover);
    answer.status = path::search(mover, &goals, mover.query.draws, answer)?;
    let least = answer.cost.filter(|_| mover.query.fields.has(Field::Routes));
    answer.routes = least
        .map_or(Ok(BigUint::ZERO), |least| count(mover, Goals::listed(&goals), least))?
        .to_string();
    Ok(())
}

fn count(mover: &mut MoverQuery, goals: Goals, least: Cost) -> Result<BigUint> {
    let mut meter = Meter::new(mover.budget);
    let search =
        &mut Search::new(mover.grid, mover.starts, goals, &mut meter, &mut mover.scratch.expanders);
    let ranking = &mut mover.scratch.ranking;
    ranking.label(search, least, false)?;
    let ends: Vec<Node> =
        goals.nodes.iter().copied().filter(|&goal| ranking.rank(goal).is_some()).collect();
    let cells = std::mem::take(&mut ranking.cells);
    // A route is a sequence of cells, so two moves to one cell count once.
    let mut onward = |node: Node, visit: &mut dyn FnMut(Node)| {
        search.meter.budget = mover.budget;
        let moves = ranking.tight(search, node, least, |_| false)?;
        moves.sort_unstable_by_key(|step| step.to);
        moves.dedup_by_key(|step| step.to);
        moves.iter().for_each(|step| visit(step.to));
        Ok::<(), Error>(())
    };
    let mut awaited = NodeMap::<u32>::default();
    awaited.reset(mover.grid.node_count())?;
    for &node in &cells {
        onward(node, &mut |to| awaited.set(to, awaited.get(to) + 1))?;
    }
    let mut counts: FxHashMap<Node, BigUint> =
        mover.starts.iter().map(|&start| (start, 1u8.into())).collect();
    let mut ready: std::collections::VecDeque<Node> =
        mover.starts.iter().copied().filter(|&start| awaited.get(start) == 0).collect();
    let mut total = BigUint::ZERO;
    while let Some(node) = ready.pop_front() {
        let count = counts.remove(&node).unwrap_or_default();
        onward(node, &mut |to| {
            *counts.entry(to).or_default() += &count;
            awaited.set(to, awaited.get(to) - 1);
            ready.extend((awaited.get(to) == 0).then_some(to));
        })?;
        if ends.binary_search(&node).is_ok() {
            total += count;
        }
    }
    if ends.iter().any(|&end| awaited.get(end) > 0) {
        return Err(Error::new(
            "the answer is infinite: a cheapest route can go round a cycle of free moves",
        )
        .help("give every move and tile a cost above zero"));
    }
    Ok(total)
}
