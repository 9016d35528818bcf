//! `distances`: the cost of every cell that the starts reach.

use std::sync::Arc;

use super::mover_query::MoverQuery;
use super::touched::{passed_with_hooks, slid_over};
use super::{Answer, Field};
use crate::board::Sight;
use crate::cost::{Cost, Number, Scale};
use crate::error::Result;
use crate::space::Goals;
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
            mover.space(),
            &Request { within, ..mover.request(Goals::default()) },
            distances,
        )?;
    }
    let fields = query.fields;
    let hooked = mover.states.filter(|_| fields.has(Field::Touched));
    let passed =
        hooked.map(|states| passed_with_hooks(mover, states, distances, within)).transpose()?;
    mover.keep_least_by_cell(distances)?;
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
    if let Some(passed) = passed {
        answer.touched = answer.count;
        passed.each(|cell, _| {
            let is_new =
                grid.board().sight(cell) == Sight::Open && answer.distances.get(cell).is_none();
            answer.touched += u64::from(is_new);
        });
    } else if fields.has(Field::Touched) {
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
