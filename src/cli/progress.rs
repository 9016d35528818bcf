//! Shows how far a long command has got.

use std::cell::Cell;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use super::console::remark;
use crate::base::{printable, progress};

const BAR_STEPS: u64 = 1000;
/// The time between two lines of a log.
const LOG_EVERY: Duration = Duration::from_secs(10);

/// A bar on a terminal, which is cleared when this is dropped.
pub(super) struct Progress {
    bar: ProgressBar,
    /// When the last line was logged, if lines are wanted where there is no terminal.
    logged: Option<Cell<Instant>>,
}

impl Progress {
    pub(super) fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {wide_msg}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        Self { bar: ProgressBar::new(BAR_STEPS).with_style(style), logged: None }
    }

    /// Where there is no terminal, this one prints a line now and then.
    pub(super) fn logging() -> Self {
        let mut progress = Self::new();
        progress.logged = progress.bar.is_hidden().then(|| Cell::new(Instant::now()));
        progress
    }

    /// `done` is from 0 to 1.
    pub(super) fn show(&self, done: f64, now: &str) {
        self.bar.set_position((done * BAR_STEPS as f64) as u64);
        self.bar.set_message(printable(now));
        if let Some(logged) = self.logged.as_ref().filter(|last| last.get().elapsed() > LOG_EVERY) {
            remark(&printable(now));
            logged.set(Instant::now());
        }
    }

    /// Hides the bar while `print` runs.
    pub(super) fn around<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Counts the jobs of a run. Most runs are short, so it shows nothing until some time has passed.
pub(super) struct Tally {
    start: Instant,
    /// How long after the start it is next shown.
    next: Duration,
    progress: Option<Progress>,
}

impl Tally {
    const FIRST_AFTER: Duration = Duration::from_millis(500);
    const THEN_EVERY: Duration = Duration::from_millis(50);

    pub(super) fn new() -> Self {
        Self { start: Instant::now(), next: Self::FIRST_AFTER, progress: None }
    }

    pub(super) fn count(&mut self, done: usize, all: usize, jobs: &str) {
        let elapsed = self.start.elapsed();
        if elapsed >= self.next {
            self.next = elapsed + Self::THEN_EVERY;
            let progress = self.progress.get_or_insert_with(Progress::new);
            progress.show(done as f64 / all as f64, &format!("{done} of {all} {jobs}"));
        }
    }

    /// Takes the bar away, so that something else can be printed on the terminal.
    pub(super) fn hide(&mut self) {
        self.progress = None;
    }
}

/// Shows the count of any long search from now on. It has no end to measure against, so there is no bar.
pub(super) fn show_searches() {
    /// When the search at hand was first heard of, and its line once that is shown.
    static SHOWN: Mutex<Option<(Instant, Option<Progress>)>> = Mutex::new(None);
    progress::listen(|progress| {
        let mut shown = SHOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((count, unit)) = progress else { return *shown = None };
        let (start, line) = shown.get_or_insert_with(|| (Instant::now(), None));
        if start.elapsed() >= Tally::FIRST_AFTER {
            let line = line.get_or_insert_with(|| {
                let line = Progress::logging();
                line.bar.set_style(ProgressStyle::default_spinner());
                line
            });
            line.bar.tick();
            line.show(0.0, &format!("{} {unit} so far", HumanCount(count)));
        }
    });
}
