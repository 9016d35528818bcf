//! Counts the work of a solver, and ends it when that is past a limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::base::{
    Cause, Error, ErrorKind, Instant, Result, debug_as, interrupt, limits, progress,
};
use crate::strategy::backtracking::Backtracking;

/// What a search with no `limit` may take.
const USUAL_TIME: Duration = Duration::from_secs(60);
/// The work between two looks at the clock.
const SLICE: u64 = 1 << 21;
/// The work that a plugin's choice is taken for.
const USUAL_WORK: u64 = 200;

/// A solver reports its choices to this, which applies the query's `limit` and heeds an interrupt.
pub struct Gauge {
    pub(crate) choices: u64,
    /// Roughly the nanoseconds spent. They are counted and not timed, so that every run chooses alike.
    pub(crate) work: u64,
    /// The work at which it next looks up, and that at which a trial is given up.
    pause: u64,
    trial_end: u64,
    limit: Option<u64>,
    /// The choices of all threads, and how many of its own are among those.
    shared: Arc<AtomicU64>,
    reported: u64,
    began: Instant,
    /// The time that `compare` allows.
    pub(super) patience: Option<Duration>,
    /// Whether the query's own limit is passed, so that no other strategy may try.
    pub(super) is_spent: bool,
    pub(crate) threads: Option<usize>,
    /// The most bytes held at once.
    pub(super) memory: usize,
    /// What a replay needs, if there is to be one.
    pub(crate) recording: Option<Backtracking>,
}

debug_as!(Gauge, "Gauge", |gauge| choices: gauge.choices);

impl Gauge {
    pub(crate) fn new(limit: Option<u64>, threads: Option<usize>) -> Self {
        Self {
            choices: 0,
            work: 0,
            pause: SLICE,
            trial_end: u64::MAX,
            limit,
            shared: Arc::default(),
            reported: 0,
            began: Instant::now(),
            patience: None,
            is_spent: false,
            // Only the calling thread would hear of an interrupt.
            threads: if interrupt::is_watched() { Some(1) } else { threads },
            memory: 0,
            recording: None,
        }
    }

    /// Counts one choice that is tried, or one entry of a table.
    ///
    /// # Errors
    /// If the search must end. The solver passes that on.
    #[inline]
    pub fn count(&mut self) -> Result<()> {
        self.spend(1, USUAL_WORK)
    }

    /// Counts so many `choices`, which took so much `work` in all.
    #[inline(always)]
    pub(crate) fn spend(&mut self, choices: u64, work: u64) -> Result<()> {
        (self.choices, self.work) = (self.choices + choices, self.work + work);
        let is_due =
            self.work >= self.pause || self.limit.is_some_and(|limit| self.choices > limit);
        if is_due { self.look_up() } else { Ok(()) }
    }

    #[cold]
    pub(crate) fn look_up(&mut self) -> Result<()> {
        interrupt::check()?;
        self.pause = self.trial_end.min(self.work + SLICE);
        let more = self.choices - std::mem::replace(&mut self.reported, self.choices);
        let (all, time) =
            (self.shared.fetch_add(more, Ordering::Relaxed) + more, self.began.elapsed());
        progress::report(Some((all, "choices")));
        match self.limit {
            _ if self.patience.is_some_and(|patience| time > patience) => {
                Err(self.spent("it ran out of time".into(), all).because(Cause::Overrun))
            }
            Some(limit) if all > limit => {
                Err(self.spent(format!("the search stopped at its limit of {limit} choices"), all))
            }
            None if time > USUAL_TIME => {
                Err(self
                    .spent(format!("the search stopped after a minute, and {all} choices"), all))
            }
            _ if self.work >= self.trial_end => Err(Self::give_up("its trial is over")),
            Some(_) | None => Ok(()),
        }
    }

    fn spent(&mut self, message: String, choices: u64) -> Error {
        self.is_spent = true;
        let more = choices.saturating_mul(10).clamp(1000, i64::MAX as u64);
        Error::of(ErrorKind::Stopped, message)
            .help(format!("to let it go on, give the query `limit = {more}`"))
    }

    /// The error of a solver that cannot finish, after which `auto` tries another.
    pub(crate) fn give_up(why: &str) -> Error {
        Error::of(ErrorKind::Stopped, format!("the search gave up, since {why}"))
            .help("try another strategy")
    }

    /// Notes that a solver holds so many `bytes`. A `limit` replaces the bound on those.
    #[inline]
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<()> {
        self.memory = self.memory.max(bytes);
        let allowed = limits::SEARCH_BYTES.max(self.limit.unwrap_or(0).saturating_mul(8));
        if bytes as u64 <= allowed {
            Ok(())
        } else {
            Err(Self::give_up("it would need more than 2 GiB"))
        }
    }

    /// Does `work`, which gives up once it has spent so much.
    pub(crate) fn trial<T>(
        &mut self,
        allowed: u64,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let outer = self.trial_end;
        self.trial_end = outer.min(self.work.saturating_add(allowed));
        self.pause = self.pause.min(self.trial_end);
        let outcome = work(self);
        self.trial_end = outer;
        match outcome {
            Err(error)
                if error.kind() == ErrorKind::Stopped && !self.is_spent && self.work < outer =>
            {
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// Whether it is worth starting threads. A trial is not shared, since where it ended would then vary.
    pub(crate) fn wants_threads(&self) -> bool {
        self.threads != Some(1) && self.work > 2 * SLICE && self.trial_end == u64::MAX
    }

    /// A gauge for another thread, under the same limits.
    pub(crate) fn fork(&self) -> Self {
        let Self { began, patience, .. } = *self;
        Self { shared: Arc::clone(&self.shared), began, patience, ..Self::new(self.limit, Some(1)) }
    }

    /// Takes over what a fork has found out about the limits.
    pub(crate) fn join(&mut self, fork: &Self) {
        self.is_spent |= fork.is_spent;
    }

    /// Notes for a replay that a spot or a node is `taken`, after so many others.
    #[inline(always)]
    pub(crate) fn record(&mut self, depth: usize, taken: u32) {
        if let Some(recording) = &mut self.recording {
            recording.add(depth, taken);
        }
    }

    /// Notes for a replay that the first `size` choices are a solution.
    #[inline(always)]
    pub(crate) fn record_solution(&mut self, size: usize) {
        if let Some(recording) = &mut self.recording {
            recording.add_solution(size);
        }
    }

    /// Lets a replay begin with the next choice.
    pub(crate) fn restart_recording(&mut self) {
        self.recording.iter_mut().for_each(|recording| *recording = Backtracking::default());
    }
}
