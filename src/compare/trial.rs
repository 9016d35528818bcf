//! Measures each strategy on one workload, within a time budget. Its first run warms up, replays every
//! path, counts the work and fixes the sample; the timed runs that follow do nothing but search.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::judge::{Log, RaceJudge};
use super::record::Highlight;
use super::workload::Workload;
use super::{Entry, Failure, Measure, QueryRecord};
use crate::base::{Cause, Error, ErrorKind, Instant, Result};
use crate::registry::Registry;
use crate::strategy::{Audit, Guarantee};

/// It fits everything and is simple, so it runs even when it is not asked for.
const REFEREE: &str = "dijkstra";

/// A timed run lasts at least so many ticks of the clock.
const TICKS_IN_A_RUN: u32 = 150;

/// Its searches may be a small part of it, so it goes on until they have had so many ticks of their own.
const TICKS_OF_SEARCH: u32 = 5;

/// A job may have no search at all, so a run grows no more than so many times for that.
const MOST_STRETCH: u32 = 8;

/// The least step that the clock is seen to take.
static TICK: LazyLock<Duration> = LazyLock::new(|| {
    let step = |_| {
        let began = Instant::now();
        std::iter::repeat_with(|| began.elapsed()).find(|step| !step.is_zero())
    };
    (0..5).filter_map(step).min().unwrap_or_default()
});

/// How long one run took.
struct RunTimes {
    preparing: Duration,
    /// The searches of each job.
    jobs: Vec<Duration>,
}

impl RunTimes {
    fn searching(&self) -> Duration {
        self.jobs.iter().sum()
    }
}

pub(super) struct Trial<'a> {
    pub(super) registry: &'a Registry,
    pub(super) workload: &'a Workload,
    pub(super) runs: u32,
    /// The time for each strategy, over all its runs.
    pub(super) budget: Duration,
    /// The time for any one search.
    pub(super) patience: Duration,
}

/// What a trial found.
pub(super) struct TrialResults {
    /// There is one for each strategy, in the order given.
    pub(super) entries: Vec<Entry>,
    pub(super) records: Vec<QueryRecord>,
    pub(super) is_unanswered: bool,
    pub(super) highlight: Highlight,
}

struct TrialRun {
    log: Log,
    audit: Audit,
}

/// A strategy's first run, and then its timed ones.
struct TrialRuns {
    first: TrialRun,
    times: Vec<RunTimes>,
    /// The last timed run, which asks for no more than a user's query would.
    last: Option<TrialRun>,
}

impl TrialRun {
    fn times(&self) -> RunTimes {
        let time = |job| self.log.job(job).iter().map(|finding| finding.time).sum();
        RunTimes { preparing: self.audit.preparing, jobs: (0..self.log.jobs()).map(time).collect() }
    }
}

/// The least, the median and the greatest of some `times`, in milliseconds.
fn spread(times: impl Iterator<Item = Duration>) -> [f64; 3] {
    let mut times: Vec<_> = times.collect();
    times.sort_unstable();
    [0, times.len() / 2, times.len() - 1].map(|at| times[at].as_nanos() as f64 / 1e6)
}

impl Trial<'_> {
    /// `progress` is told each strategy as it begins.
    pub(super) fn run(
        &self,
        strategies: &[String],
        mut progress: impl FnMut(&str),
    ) -> Result<TrialResults> {
        let is_own = |error: &Error| {
            // A strategy that takes any path may overflow where the others do not.
            error.is_overflow()
                || matches!(error.kind(), ErrorKind::Unfit | ErrorKind::Stopped | ErrorKind::Limit)
        };
        let mut all = Vec::new();
        for name in strategies {
            progress(name);
            all.push(match self.measure(name, self.runs) {
                Err(error) if !is_own(&error) => return Err(error),
                runs => runs,
            });
        }
        let listed = strategies.iter().position(|name| name == REFEREE);
        let unlisted = listed.is_none().then(|| self.measure(REFEREE, 0));
        let logs =
            all.iter().chain(&unlisted).map(|runs| runs.as_ref().ok().map(|runs| &runs.first.log));
        let referee = logs.clone().nth(listed.unwrap_or(all.len())).flatten();
        let judge =
            RaceJudge { workload: self.workload, replayed: logs.flatten().collect(), referee };
        let errors = || all.iter().chain(&unlisted).filter_map(|runs| runs.as_ref().err());
        if judge.replayed.is_empty() && !errors().any(|error| error.is_because(&Cause::Overrun)) {
            let error = errors().max_by_key(|error| error.kind() != ErrorKind::Unfit);
            return Err(error.cloned().unwrap_or_else(|| Error::new("no strategy was named")));
        }
        let (job, cost) = self.workload.longest_row().unwrap_or_else(|| judge.longest());
        let (mut entries, mut records, mut expanded) = (Vec::new(), Vec::new(), Vec::new());
        for (name, runs) in strategies.iter().zip(&all) {
            let measure = runs.as_ref().map(|runs| self.summarise(runs, &judge));
            let measure = measure.map_err(|error| self.failure(error));
            entries.push(Entry { name: name.clone(), measure });
            let Ok(runs) = runs else { continue };
            records.extend(self.records(name.as_str().into(), runs, &judge));
            let last = runs.first.log.job(job).last();
            expanded.extend(last.map(|last| (name.clone(), last.work.expanded)));
        }
        let (workload, searches) = (self.workload.clone(), judge.searches(job));
        let highlight = Highlight { workload, job, cost, searches, expanded };
        Ok(TrialResults { entries, records, is_unanswered: judge.replayed.is_empty(), highlight })
    }

    /// One run of up to `jobs` jobs, which stops early once its queries have taken `time`.
    fn once(&self, name: &str, jobs: usize, time: Duration, replay: bool) -> Result<TrialRun> {
        let (began, mut log) = (Instant::now(), Log::default());
        let mut finder = self.registry.finder(name)?;
        finder.audit = Some(Box::new(Audit::new(replay, self.patience)));
        // Only the first preparation is free, since a problem may need another for every case.
        let mut free = None;
        self.workload.run(&mut finder, &mut |finder| {
            let Some(audit) = &mut finder.audit else { return false };
            log.end_job(&mut audit.findings);
            log.jobs() < jobs
                && began.elapsed().saturating_sub(*free.get_or_insert(audit.preparing)) < time
        })?;
        Ok(TrialRun { log, audit: finder.audit.map(|audit| *audit).unwrap_or_default() })
    }

    fn measure(&self, name: &str, runs: u32) -> Result<TrialRuns> {
        let began = Instant::now();
        let first = self.once(name, usize::MAX, self.budget / self.runs.saturating_add(1), true)?;
        let warming = first.times();
        let each = warming.preparing + warming.searching();
        let mut all = TrialRuns { times: Vec::new(), last: None, first };
        // The first run is slowed by its counting, so one more is always timed.
        let has_time = || began.elapsed() + each < self.budget.mul_f64(1.25);
        for _ in (0..runs).take_while(|&run| run == 0 || has_time()) {
            let (run, times) = self.timed(name, all.first.log.jobs())?;
            all.times.push(times);
            all.last = Some(run);
        }
        if all.times.is_empty() {
            all.times.push(warming);
        }
        Ok(all)
    }

    /// A run, and its times. A browser's clock is too coarse for a short one, which is then repeated, so
    /// that the times are means.
    fn timed(&self, name: &str, jobs: usize) -> Result<(TrialRun, RunTimes)> {
        let (began, least) = (Instant::now(), (TICKS_IN_A_RUN * *TICK).min(self.budget / 8));
        let mut run = self.once(name, jobs, Duration::MAX, false)?;
        let (mut total, mut count) = (run.times(), 1);
        let time_needed = |total: &RunTimes| {
            let is_seen = total.searching() >= TICKS_OF_SEARCH * *TICK;
            if is_seen { least } else { MOST_STRETCH * least }
        };
        while began.elapsed() < time_needed(&total) {
            run = self.once(name, jobs, Duration::MAX, false)?;
            let more = run.times();
            total.preparing += more.preparing;
            total.jobs.iter_mut().zip(more.jobs).for_each(|(sum, time)| *sum += time);
            count += 1;
        }
        let jobs = total.jobs.into_iter().map(|sum| sum / count).collect();
        Ok((run, RunTimes { preparing: total.preparing / count, jobs }))
    }

    fn summarise(&self, runs: &TrialRuns, judge: &RaceJudge) -> Measure {
        let TrialRun { log, audit } = runs.last.as_ref().unwrap_or(&runs.first);
        let scale = self.workload.len() as f64 / log.jobs() as f64;
        let [_, preparing, _] = spread(runs.times.iter().map(|run| run.preparing));
        let [least, searching, most] = spread(runs.times.iter().map(RunTimes::searching));
        // A scenario is prepared for once however many rows are run; other jobs bring new boards.
        let prepare_scale = if self.workload.row(0).is_some() { 1.0 } else { scale };
        let (worst, fault) = judge.verdict(&runs.first.log);
        let (timed_worst, timed_fault) = judge.verdict(log);
        let work = runs.first.log.work();
        let scaled = |count: u64| (count as f64 * scale).round() as u64;
        Measure {
            guarantee: log.guarantee().unwrap_or(Guarantee::Optimal),
            chosen: audit.chosen.as_deref().map(Into::into),
            prepare_ms: preparing * prepare_scale,
            query_ms: searching * scale,
            spread_ms: (runs.times.len() > 1).then_some((most - least) / 2.0 * scale),
            ratio: 1.0,
            expanded: scaled(work.expanded),
            generated: scaled(work.generated),
            reopened: scaled(work.reopened),
            memory_bytes: audit.memory,
            worst_ratio: worst.max(timed_worst),
            fault: fault.or(timed_fault),
            sampled: log.jobs(),
            soundness: runs.first.audit.soundness.clone(),
            overlooks_state: audit.overlooks_state,
        }
    }

    fn records<'a>(
        &'a self,
        name: Arc<str>,
        runs: &'a TrialRuns,
        judge: &'a RaceJudge,
    ) -> impl Iterator<Item = QueryRecord> {
        (0..runs.first.log.jobs()).map(move |job| {
            // A job of several searches ends with the one that gives its answer.
            let findings = runs.first.log.job(job);
            let [_, time_ms, _] = spread(runs.times.iter().map(|run| run.jobs[job]));
            QueryRecord {
                file: Arc::clone(&self.workload.file),
                query: self.workload.place(job) + 1,
                name: Arc::clone(&name),
                cost: findings.last().and_then(|last| Some(last.outcome.cost()?.1)),
                least: findings.len().checked_sub(1).and_then(|last| judge.least(job, last)),
                expanded: findings.iter().map(|finding| finding.work.expanded).sum(),
                time_us: (time_ms * 1e6).round() / 1e3,
            }
        })
    }

    /// Why a strategy has no figures, without the name and the place that the error carries.
    fn failure(&self, error: &Error) -> Failure {
        let reason = match error.refusal() {
            Some(reason) => reason.into(),
            None if error.is_because(&Cause::Overrun) => {
                format!("one search overran the budget of {} s", self.patience.as_secs_f64())
            }
            None => error.message().into(),
        };
        Failure { reason, is_stopped: error.refusal().is_none() }
    }
}
