//! `distances`: the cost of every cell that the starts reach.

pub(super) mod flow;
pub(super) mod head_starts;
pub(super) mod touched;
pub(super) mod toward;
pub(super) mod tree;

use std::sync::Arc;

use super::distances::touched::count_passed;
use super::mover::accuracy;
use super::mover::mover_query::MoverQuery;
use super::{Answer, Field, Tree};
use crate::base::cost::{Cost, Number, Scale};
use crate::base::error::Result;
use crate::board::Sight;
use crate::space::Goals;
use crate::strategy::Request;

pub(super) fn answer(mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
    let (grid, query) = (mover.grid, mover.query);
    query.check_table(Field::Grid, answer.dense)?;
    let within = query.within.map_or(Cost::MAX, |within| answer.scale.at_most(within));
    let distances = Arc::make_mut(&mut answer.distances);
    let request =
        Request { within, wants_path: query.keeps_paths, ..mover.request(Goals::default()) };
    match query.toward {
        _ if mover.starts.is_empty() => distances.reset(grid)?,
        true => toward::flood(mover, &request, distances)?,
        false if !query.start_prices.is_empty() => {
            head_starts::flood(mover, &request, &query.start_prices, answer.scale, distances)?
        }
        false => mover.finder.flood(mover.space(), &request, distances)?,
    }
    if query.keeps_paths {
        accuracy::check_flood(grid, query, distances)?;
        answer.tree = if query.toward { Tree::default() } else { Tree::new(mover, distances) };
        return Ok(());
    }
    let fields = query.fields;
    let wants_touched = fields.has(Field::Touched) && !query.toward;
    let passed = wants_touched.then(|| count_passed(mover, distances, within)).transpose()?;
    mover.keep_least_by_cell(distances)?;
    accuracy::check_flood(grid, query, distances)?;
    // Under `toward` every cell is a start.
    if !query.toward {
        mover.keep_ends(distances);
    }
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
    if query.draws && query.toward {
        answer.drawing.flow = flow::arrows(mover, request, answer.count)?;
    }
    if fields.has(Field::Unreached) {
        answer.unreached = count_ends(mover).map(|ends| ends - answer.count);
        if answer.unreached.is_none() && query.fields_explicit {
            return Err(super::attacks::uncountable(grid.board(), "`unreached`"));
        }
    }
    answer.touched = passed.map(|passed| answer.count + passed);
    answer.histogram = if fields.has(Field::Histogram) { histogram(mover, answer)? } else { None };
    Ok(())
}

/// How many cells the answer could have; `None` if there is no end to them, or a generator decides.
fn count_ends(mover: &MoverQuery) -> Option<u64> {
    let board = mover.grid.board();
    if !board.palette.restricts_ends || mover.query.toward {
        return board.open_count();
    }
    let is_end = |id, sight| sight == Sight::Open && board.palette.tile(id).may_end;
    let starts = mover.start_cells.iter().filter(|&&start| board.sight(start) == Sight::Open);
    Some(board.count_where(is_end)? + starts.filter(|&&start| !board.may_end(start)).count() as u64)
}

fn histogram(mover: &MoverQuery, answer: &Answer) -> Result<Option<Arc<[u64]>>> {
    let len = match answer.number() {
        None => 0,
        Some(Number::Whole(max)) => max as u64 + 1,
        Some(_) => return Ok(None),
    };
    if !mover.query.can_list(Field::Histogram, len)? {
        return Ok(None);
    }
    if let Some(costs) = answer.distances.plain()
        && answer.scale == Scale::default()
    {
        let mut counts = vec![0; len as usize + 1];
        costs.iter().for_each(|&cost| counts[cost as usize] += 1);
        return Ok(Some(counts[1..].into()));
    }
    let (mut counts, mut whole) = (vec![0; len as usize], true);
    answer.distances.each(|_, cost| match answer.scale.number(cost) {
        Number::Whole(cost) => counts[cost as usize] += 1,
        _ => whole = false,
    });
    Ok(whole.then(|| counts.into()))
}
