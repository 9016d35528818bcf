//! `distances`: the cost of every cell that the starts reach.

use std::sync::Arc;

use super::mover_query::MoverQuery;
use super::{Answer, Field};
use crate::board::Sight;
use crate::cost::{Cost, Number, Scale};
use crate::error::{Error, Result};
use crate::geometry::Node;
use crate::rule::{Gait, Heading, Stride};
use crate::space::{Ban, Distances, Goals, NodeMap, Space};
use crate::strategy::Request;

pub(super) fn answer(mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
    let (grid, query) = (mover.grid, mover.query);
    query.check_table(Field::Grid, answer.dense)?;
    let within = query.within.map_or(Cost::MAX, |within| answer.scale.ticks(within).min(Cost::MAX));
    let distances = Arc::make_mut(&mut answer.distances);
    if mover.starts.is_empty() {
        distances.reset(grid)?;
    } else {
        mover.finder.flood(
            grid,
            &Request { within, ..mover.request(Goals::default()) },
            distances,
        )?;
    }
    let fields = query.fields;
    if query.draws
        || fields.any(&[
            Field::Count,
            Field::Unreached,
            Field::Max,
            Field::Histogram,
            Field::Touched,
        ])
    {
        (answer.count, answer.cost) = distances.extent();
    }
    if fields.has(Field::Unreached) {
        answer.unreached = grid.board().open_count().map(|open| open - answer.count);
        if answer.unreached.is_none() && query.fields_explicit {
            return Err(super::attacks::uncountable(grid.board(), "`unreached`"));
        }
    }
    if fields.has(Field::Touched) {
        answer.touched = answer.count + slid_over(mover, &answer.distances, within)?;
    }
    answer.histogram = if fields.has(Field::Histogram) { histogram(mover, answer)? } else { None };
    Ok(())
}

fn histogram(mover: &MoverQuery, answer: &Answer) -> Result<Option<Arc<[u64]>>> {
    let len = match answer.number() {
        None => 0,
        Some(Number::Whole(max)) => max as u64 + 1,
        Some(Number::Real(_)) => return Ok(None),
    };
    if !mover.query.can_list(Field::Histogram, len)? {
        return Ok(None);
    }
    if let Some(costs) = answer.distances.plain().filter(|_| answer.scale == Scale::default()) {
        let mut counts = vec![0; len as usize + 1];
        costs.iter().for_each(|&cost| counts[cost as usize] += 1);
        return Ok(Some(counts[1..].into()));
    }
    let (mut counts, mut whole) = (vec![0; len as usize], true);
    answer.distances.each(|_, cost| match answer.scale.number(cost) {
        Number::Whole(cost) => counts[cost as usize] += 1,
        Number::Real(_) => whole = false,
    });
    Ok(whole.then(|| counts.into()))
}

/// Counts the open cells that are not reached, but are passed by a move that stays `within`.
fn slid_over(mover: &mut MoverQuery, distances: &Distances, within: Cost) -> Result<u64> {
    let (grid, board) = (mover.grid, mover.grid.board());
    // A plain slide could have stopped on any cell that it passes.
    let stops_anywhere =
        matches!(grid.ban, Ban::None) && (within == Cost::MAX || grid.even_terrain().is_some());
    let passes = |stride: &&Stride| {
        stride.ray.range > 1 && !(stride.ray.gait == Gait::Slide && stops_anywhere)
    };
    let strides: Vec<&Stride> = grid.pattern.strides.iter().filter(passes).collect();
    if strides.is_empty() {
        return Ok(0);
    }
    let (mut passed, mut count) = (NodeMap::<u8>::default(), 0);
    passed.reset(grid.node_count())?;
    let mut pass = |node: Node, cost: Cost| {
        for stride in &strides {
            let (start, mut last) = (grid.cell(node), None);
            stride.ray.trace(board, start, Heading::Forward, &mut mover.budget, |to, sight| {
                let affordable =
                    cost.0.saturating_add(grid.landing_cost(stride.cost, to).0) <= within.0;
                if sight != Sight::Open || grid.is_banned(to) || !affordable {
                    return true;
                }
                last = Some(grid.cell(to));
                stride.ray.gait != Gait::Slide
                    || distances.get(to).is_none_or(|theirs| theirs > cost)
            })?;
            let Some(last) = last else { continue };
            let line =
                std::iter::successors(Some(start), |&at| board.shape.step(at, stride.ray.by));
            for over in line.take_while(|&at| at != last).map(|at| board.shape.node(at)) {
                mover.budget.spend(1)?;
                if board.sight(over) == Sight::Open
                    && distances.get(over).is_none()
                    && passed.get(over) == 0
                {
                    passed.set(over, 1);
                    count += 1;
                }
            }
        }
        Ok::<(), Error>(())
    };
    let mut outcome = Ok(());
    distances.each(|node, cost| {
        outcome = std::mem::replace(&mut outcome, Ok(())).and_then(|()| pass(node, cost))
    });
    outcome.map(|()| count)
}
