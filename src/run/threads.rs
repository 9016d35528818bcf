//! Shares jobs among threads, each with a worker of its own, and keeps the results in order.

use std::sync::Mutex;
use std::time::Duration;

use rayon::ThreadPool;
use rayon::prelude::*;

/// The work in one batch, and the work done alone before any thread is started.
pub(super) const BATCH: Duration = Duration::from_millis(4);

/// A pool of `threads`, or of one for each core; `None` if that is one, or none can be started.
pub(super) fn pool(threads: Option<usize>) -> Option<ThreadPool> {
    if threads == Some(1) {
        return None;
    }
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = threads.unwrap_or(cores).min(4 * cores);
    (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build().ok())?
}

/// `work` of each job, in the jobs' order. A worker takes the next job whenever it is free.
pub(super) fn share<W: Send, J, T: Send>(
    pool: &ThreadPool,
    workers: &mut [W],
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(&mut W, J) -> T + Sync,
) -> Vec<T> {
    let queue = Mutex::new(jobs.enumerate());
    let take = || queue.lock().ok()?.next();
    let drain = |worker: &mut W| {
        std::iter::from_fn(take).map(|(place, job)| (place, work(worker, job))).collect::<Vec<_>>()
    };
    let mut done: Vec<_> = pool.install(|| workers.par_iter_mut().flat_map_iter(drain).collect());
    done.sort_unstable_by_key(|(place, _)| *place);
    done.into_iter().map(|(_, result)| result).collect()
}
