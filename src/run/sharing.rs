//! Shares a session's queries, or the items of one query, among threads.

use std::ops::ControlFlow;
use std::ops::Range;

use super::Session;
use crate::base::threads::{BATCHES_IN_A_ROUND, Crew, Pace, thread_count};
use crate::base::{Result, interrupt};
use crate::strategy::Finder;

/// Each thread copies the board, which fewer batches than this would not repay.
const LEAST_BATCHES: usize = 4;

impl Session {
    /// Does `work` for each of the `jobs`, and gives `take` the results in order, until that breaks.
    /// Each job may be done in this session or in a copy of it.
    pub(crate) fn share<T: Send>(
        &mut self,
        mut jobs: Range<usize>,
        mut forced: Option<&mut Finder>,
        work: impl Fn(&mut Self, usize, Option<&mut Finder>) -> Result<T> + Sync,
        mut take: impl FnMut(T) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let (pace, first) = (Pace::start(), jobs.start);
        while !jobs.is_empty() {
            let done = jobs.start - first;
            if self.threads != Some(1)
                && let Some(batch) = pace.batch(done as u64).map(|batch| batch as usize)
                // The first jobs also grow the buffers, so they seem slower than they are.
                && done > 2 && jobs.len() >= LEAST_BATCHES * batch
                && let threads @ 2.. = thread_count(self.threads)
            {
                let mut forks = Vec::new();
                for _ in 1..threads {
                    forks.push(self.fork(forced.as_deref())?);
                }
                let own_threads = self.threads.replace(1);
                let others = forks.iter_mut().map(|fork| (fork, None));
                let workers = [(&mut *self, forced.as_deref_mut())].into_iter().chain(others);
                let shared = Crew::of(workers.collect())
                    .map(|crew| in_rounds(crew, jobs.clone(), batch, &work, &mut take));
                self.threads = own_threads;
                if let Some(shared) = shared {
                    return shared;
                }
            }
            interrupt::check()?;
            if take(work(self, jobs.start, forced.as_deref_mut())?)?.is_break() {
                break;
            }
            jobs.start += 1;
        }
        Ok(())
    }
}

fn in_rounds<T: Send>(
    mut crew: Crew<(&mut Session, Option<&mut Finder>)>,
    mut jobs: Range<usize>,
    mut batch: usize,
    work: &(impl Fn(&mut Session, usize, Option<&mut Finder>) -> Result<T> + Sync),
    take: &mut impl FnMut(T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    while !jobs.is_empty() {
        let (pace, batches) = (Pace::start(), crew.workers.len() * BATCHES_IN_A_ROUND);
        // The last jobs are spread thinly, so that no thread is left with them alone.
        let size = batch.min(jobs.len().div_ceil(batches));
        let end = jobs.end.min(jobs.start + batches * size);
        let round = (jobs.start..end).step_by(size).map(|first| first..end.min(first + size));
        let results = crew.share(round, |(session, forced), jobs| {
            let mut results = Vec::new();
            let outcome = jobs.into_iter().try_for_each(|job| {
                work(session, job, forced.as_deref_mut()).map(|result| results.push(result))
            });
            (results, outcome)
        });
        batch = pace.resized(size, BATCHES_IN_A_ROUND);
        jobs.start = end;
        for (results, outcome) in results {
            for result in results {
                if take(result)?.is_break() {
                    return Ok(());
                }
            }
            outcome?;
        }
    }
    Ok(())
}
