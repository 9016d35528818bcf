//! Answers a config's queries on several threads, each with a board of its own.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rayon::prelude::*;

use super::solve::{BATCH, pool};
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
        let next = AtomicUsize::new(queries.start);
        let work = |(solver, forced): &mut Hand| {
            let mine = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                .take_while(|index| queries.contains(index));
            let answer = |index| {
                let shown =
                    solver.answer(index, forced.as_mut()).and_then(|()| show(solver, index));
                solver.take_answer(index);
                (index, shown)
            };
            mine.map(answer).collect::<Vec<_>>()
        };
        let mut done: Vec<_> =
            self.pool.install(|| self.hands.par_iter_mut().flat_map_iter(work).collect());
        done.sort_unstable_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, shown)| shown).collect()
    }
}
