//! Answers a config's queries on several threads, each with a board of its own.

use std::ops::Range;
use std::time::Duration;

use super::Session;
use super::threads::{BATCH, pool, share};
use crate::base::error::Result;
use crate::strategy::Finder;

/// A session, and the strategy that beats its config's own.
pub(crate) type QueryWorker = (Session, Option<Finder>);

pub(crate) struct QueryPool {
    pool: rayon::ThreadPool,
    workers: Vec<QueryWorker>,
    /// How many queries to answer between two writes.
    pub(crate) round: usize,
}

impl QueryPool {
    /// A pool, if the queries `left` look like repaying one, when those before took `each`.
    pub(crate) fn start(
        threads: Option<usize>,
        each: Duration,
        left: usize,
        worker: impl Fn() -> Result<QueryWorker>,
    ) -> Result<Option<Self>> {
        let is_worthwhile = left >= 8 && each.mul_f64(left as f64) > 16 * BATCH;
        let Some(pool) = is_worthwhile.then(|| pool(threads)).flatten() else { return Ok(None) };
        let workers: Vec<QueryWorker> =
            (0..pool.current_num_threads()).map(|_| worker()).collect::<Result<_>>()?;
        let round = workers.len() * (8 * BATCH.as_nanos() / each.as_nanos().max(1)).max(2) as usize;
        Ok(Some(Self { pool, workers, round }))
    }

    /// `show` of each query once it is answered, in order.
    pub(crate) fn answer<T: Send>(
        &mut self,
        queries: Range<usize>,
        show: impl Fn(&Session, usize) -> Result<T> + Sync,
    ) -> Vec<Result<T>> {
        share(&self.pool, &mut self.workers, queries, |(session, forced), index| {
            let shown = session.answer(index, forced.as_mut()).and_then(|()| show(session, index));
            session.take_answer(index);
            shown
        })
    }
}
