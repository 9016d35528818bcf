//! `distances`: the cost of every cell that the starts reach.

mod answer;
mod flow;
mod head_starts;
mod touched;
mod toward;
mod tree;

use std::sync::Arc;

pub(crate) use answer::{DISTANCES, DistancesAnswer, DistancesField};
pub(crate) use flow::arrows_of_flow;
pub(crate) use tree::Tree;

use super::keys::{self, Key, Setter, key};
use super::mover::accuracy;
use super::query::uncountable;
use super::{Answer, Ask, Family, MoverQuery, MoverQuestion, Question};
use crate::base::{Cost, Number, Price, Result, Scale};
use crate::board::Sight;
use crate::geometry::Node;
use crate::space::Goals;
use crate::strategy::Request;

#[derive(Clone, Default)]
pub(crate) struct DistancesQuestion {
    pub(crate) within: Option<Price>,
    /// What each start costs already, in order of cell and then of price. If there are none, the
    /// starts are free.
    pub(crate) start_prices: Vec<(Node, Price)>,
    /// Whether to give the cheapest paths, in place of any field.
    pub(crate) keeps_paths: bool,
}

const TOWARD: Key = key(
    "toward",
    "In place of `from`: the cells that each cost is to the nearest of.",
    Setter::Starts(|to| {
        to.query.mover.toward = true;
        Some(&mut to.query.mover.from)
    }),
);

const WITHIN: Key = key(
    "within",
    keys::ABOUT_WITHIN,
    Setter::Cost(|to| Some(&mut to.own::<DistancesQuestion>()?.within)),
);

impl Question for DistancesQuestion {
    fn ask(&self) -> &'static Ask {
        &DISTANCES
    }

    fn keys(&self) -> Vec<Key> {
        [
            &keys::of_mover()[..],
            &[keys::FROM, TOWARD, keys::FACING, keys::COMBINE, WITHIN],
            &keys::HOOKS,
        ]
        .concat()
    }

    fn family(&self) -> Family<'_> {
        Family::Mover(self)
    }
}

impl MoverQuestion for DistancesQuestion {
    fn check(&self, mover: &MoverQuery, _: &mut Answer) -> Result<()> {
        mover.require_start()
    }

    fn answer(&self, mover: &mut MoverQuery, answer: &mut Answer) -> Result<()> {
        answer.fill(|found: &mut DistancesAnswer, _| {
            let (grid, query) = (mover.grid, mover.query);
            found.has_grid = query.can_tabulate(DistancesField::Grid, grid.board())?;
            let within = self.within.map_or(Cost::MAX, |within| grid.scale().at_most(within));
            let request =
                Request { within, wants_path: self.keeps_paths, ..mover.request(Goals::default()) };
            let distances = Arc::make_mut(&mut found.distances);
            if mover.starts.is_empty() {
                distances.reset(grid)?;
            } else if query.mover.toward {
                toward::flood(mover, &request, distances)?;
            } else if self.start_prices.is_empty() {
                mover.finder.flood(mover.space, &request, distances)?;
            } else {
                head_starts::flood(mover, &request, &self.start_prices, distances)?;
            }
            if !self.keeps_paths {
                return measure(mover, request, found);
            }
            found.tree =
                if query.mover.toward { Tree::default() } else { Tree::new(mover, distances) };
            accuracy::check_flood(grid, query, distances, &|node| mover.cell(node))
        })
    }
}

/// Works the fields out from the cost of each node, which `request` has found.
fn measure(mover: &mut MoverQuery, request: Request, found: &mut DistancesAnswer) -> Result<()> {
    use DistancesField::{Count, Histogram, Max, Touched, Unreached};
    let (grid, query, distances) = (mover.grid, mover.query, Arc::make_mut(&mut found.distances));
    let (fields, toward) = (query.fields, query.mover.toward);
    let wants_touched = fields.has(Touched) && !toward;
    let passed = wants_touched
        .then(|| touched::count_passed(mover, distances, request.within))
        .transpose()?;
    mover.keep_least_by_cell(distances)?;
    accuracy::check_flood(grid, query, distances, &|cell| cell)?;
    // Under `toward` every cell is a start.
    if !toward {
        mover.keep_ends(distances);
    }
    if query.draws || fields.any([Count, Unreached, Max, Histogram, Touched]) {
        (found.count, found.max) = distances.extent();
    }
    if query.draws && toward {
        found.flow = flow::arrows(mover, request, found.count)?;
    }
    if fields.has(Unreached) {
        found.unreached = count_ends(mover).map(|ends| ends - found.count);
        if found.unreached.is_none() && query.fields_explicit {
            return Err(uncountable(grid.board(), "`unreached`"));
        }
    }
    found.touched = passed.map(|passed| found.count + passed);
    found.histogram = if fields.has(Histogram) { histogram(mover, found)? } else { None };
    Ok(())
}

/// How many cells the answer could have; `None` if there is no end to them, or a generator decides.
fn count_ends(mover: &MoverQuery) -> Option<u64> {
    let board = mover.grid.board();
    if !board.palette.restricts_ends || mover.query.mover.toward {
        return board.open_count();
    }
    let is_end = |id, sight| sight == Sight::Open && board.palette.tile(id).may_end;
    let starts = mover.start_cells.iter().filter(|&&start| board.sight(start) == Sight::Open);
    Some(board.count_where(is_end)? + starts.filter(|&&start| !board.may_end(start)).count() as u64)
}

fn histogram(mover: &MoverQuery, found: &DistancesAnswer) -> Result<Option<Arc<[u64]>>> {
    let scale = mover.grid.scale();
    let len = match found.max.map(|max| scale.number(max)) {
        None => 0,
        Some(Number::Whole(max)) => max as u64 + 1,
        Some(_) => return Ok(None),
    };
    if !mover.query.can_list(DistancesField::Histogram, len)? {
        return Ok(None);
    }
    if let Some(costs) = found.distances.plain()
        && scale == Scale::default()
    {
        let mut counts = vec![0; len as usize + 1];
        costs.iter().for_each(|&cost| counts[cost as usize] += 1);
        return Ok(Some(counts[1..].into()));
    }
    let (mut counts, mut whole) = (vec![0; len as usize], true);
    found.distances.each(|_, cost| match scale.number(cost) {
        Number::Whole(cost) => counts[cost as usize] += 1,
        _ => whole = false,
    });
    Ok(whole.then(|| counts.into()))
}
