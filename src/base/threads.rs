//! The one way in which work is shared among threads. It begins on one, and goes on with a [`Crew`]
//! once its [`Pace`] shows that to be worthwhile. Results stay in order.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::base::{Instant, Result};

/// The work in one batch, and the work done alone before any thread is started.
const BATCH: Duration = Duration::from_millis(4);
/// Jobs quicker than this are bound by reading and writing, which threads would not share.
const WORTH_A_THREAD: Duration = Duration::from_micros(2);
/// Each thread gets about so many batches between two writes.
pub(crate) const BATCHES_IN_A_ROUND: usize = 8;

/// Times the jobs that are done alone.
pub(crate) struct Pace(Instant);

impl Pace {
    pub(crate) fn start() -> Self {
        Self(Instant::now())
    }

    /// How many jobs to give a thread at a time, if the `done` ones show them to be worth one.
    #[inline]
    pub(crate) fn batch(&self, done: u64) -> Option<u64> {
        // The clock is read ever more seldom.
        if done == 0 || !(done + 1).is_power_of_two() {
            return None;
        }
        let time = self.0.elapsed();
        let each = time.div_f64(done as f64);
        (time > BATCH && each > WORTH_A_THREAD)
            .then(|| (BATCH.as_nanos() / each.as_nanos()).max(1) as u64)
    }

    /// A better size for a batch, now that a thread has done so many `batches` of this `size`.
    pub(crate) fn resized(&self, size: usize, batches: usize) -> usize {
        let ratio = BATCH.div_duration_f64(self.0.elapsed()) * batches as f64;
        ((size as f64 * ratio.min(4.0)) as usize).max(1)
    }
}

/// How many threads to use, if so many are `wanted`, or else one for each core.
pub(crate) fn thread_count(wanted: Option<usize>) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    if wanted == Some(1) { 1 } else { wanted.unwrap_or_else(cores).min(4 * cores()) }
}

/// Threads, each with a worker of its own.
pub(crate) struct Crew<W> {
    pool: ThreadPool,
    pub(crate) workers: Vec<W>,
}

impl<W: Send> Crew<W> {
    /// So many `threads`, or one for each core. It is `None` if that is one, or none can be started.
    pub(crate) fn hire(
        threads: Option<usize>,
        worker: impl FnMut() -> Result<W>,
    ) -> Result<Option<Self>> {
        let threads = thread_count(threads);
        if threads == 1 {
            return Ok(None);
        }
        Ok(Self::of(std::iter::repeat_with(worker).take(threads).collect::<Result<_>>()?))
    }

    /// A thread for each of the `workers`, if those can be started.
    pub(crate) fn of(workers: Vec<W>) -> Option<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(workers.len()).build();
        pool.ok().map(|pool| Self { pool, workers })
    }

    /// `work` of each job, in the jobs' order. A worker takes the next job whenever it is free.
    pub(crate) fn share<J, T: Send>(
        &mut self,
        jobs: impl Iterator<Item = J> + Send,
        work: impl Fn(&mut W, J) -> T + Sync,
    ) -> Vec<T> {
        let (jobs, idle) = (Mutex::new(jobs.enumerate()), Mutex::new(self.workers.iter_mut()));
        let results = Mutex::new(Vec::new());
        on_each_thread(&self.pool, &|| {
            let Some(worker) = take_next(&idle) else { return };
            while let Some((place, job)) = take_next(&jobs) {
                let result = work(worker, job);
                let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
                if results.len() <= place {
                    results.resize_with(place + 1, || None);
                }
                results[place] = Some(result);
            }
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().flatten().collect()
    }
}

fn take_next<I: Iterator>(items: &Mutex<I>) -> Option<I::Item> {
    items.lock().ok()?.next()
}

/// Does `task` once for each thread, and waits for all. It is not generic, so it is compiled once.
fn on_each_thread(pool: &ThreadPool, task: &(dyn Fn() + Sync)) {
    pool.scope(|scope| {
        for _ in 0..pool.current_num_threads() {
            scope.spawn(|_| task());
        }
    });
}
