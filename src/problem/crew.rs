//! Answers a config's queries on several threads, each with a board of its own.

use std::ops::Range;
use std::time::Duration;

use super::threads::{BATCH, pool, share};
use crate::config::Solver;
use crate::error::Result;
use crate::strategy::Finder;

/// A solver, and the strategy that beats its config's own.
pub(crate) type Hand = (Solver, Option<Finder>);

pub(crate) struct Crew {
    pool: rayon::ThreadPool,
    hands: Vec<Hand>,
    /// How many queries to answer between two writes.
    pub(crate) round: usize,
}

impl Crew {
    /// A crew, if the queries `left` look like repaying one, when those before took `each`.
    pub(crate) fn hire(
        threads: Option<usize>,
        each: Duration,
        left: usize,
        hand: impl Fn() -> Result<Hand>,
    ) -> Result<Option<Self>> {
        let is_worthwhile = left >= 8 && each.mul_f64(left as f64) > 16 * BATCH;
        let Some(pool) = is_worthwhile.then(|| pool(threads)).flatten() else { return Ok(None) };
        let hands: Vec<Hand> =
            (0..pool.current_num_threads()).map(|_| hand()).collect::<Result<_>>()?;
        let round = hands.len() * (8 * BATCH.as_nanos() / each.as_nanos().max(1)).max(2) as usize;
        Ok(Some(Self { pool, hands, round }))
    }

    /// `show` of each query once it is answered, in order.
    pub(crate) fn answer<T: Send>(
        &mut self,
        queries: Range<usize>,
        show: impl Fn(&Solver, usize) -> Result<T> + Sync,
    ) -> Vec<Result<T>> {
        share(&self.pool, &mut self.hands, queries, |(solver, forced), index| {
            let shown = solver.answer(index, forced.as_mut()).and_then(|()| show(solver, index));
            solver.take_answer(index);
            shown
        })
    }
}
