//! Measures each strategy within a time budget. Its first run warms up, replays every path and
//! fixes the sample; the timed runs that follow do nothing but search.

use std::time::{Duration, Instant};

use super::judge::{Judge, Log};
use super::{Comparison, Entry, Measure, Workload};
use crate::cost::Number;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Node;
use crate::registry::Registry;
use crate::space::Note;
use crate::strategy::{Audit, Finder, Guarantee, Outcome};

/// It fits everything and is simple, so it runs even when it is not asked for.
const REFEREE: &str = "dijkstra";

pub(crate) struct Race<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) workload: &'a Workload,
    pub(crate) strategies: Vec<String>,
    pub(crate) runs: u32,
    /// For each strategy, all its runs together.
    pub(crate) budget: Duration,
}

/// One strategy's search, step by step.
pub(crate) struct Replay {
    pub(crate) name: String,
    /// The nodes expanded, in order.
    pub(crate) trace: Vec<Node>,
    pub(crate) path: Vec<Node>,
    pub(crate) notes: Vec<Note>,
    pub(crate) cost: Option<Number>,
}

struct Run {
    log: Log,
    audit: Audit,
}

/// A strategy's first run, and then its timed ones.
struct Runs {
    first: Run,
    /// Each one's preparation and queries.
    times: Vec<(Duration, Duration)>,
    /// The last timed run, which asks for no more than a user's query would.
    last: Option<Run>,
}

impl Race<'_> {
    /// `progress` is told each strategy as it begins.
    pub(crate) fn run(&self, mut progress: impl FnMut(&str)) -> Result<Comparison> {
        if self.workload.len() == 0 {
            return Err(Error::new("there is nothing to compare").help("a config needs a `path`, `routes` or `distances` query, and a problem needs an INPUT with a case in it"));
        }
        let mut all = Vec::new();
        for name in &self.strategies {
            progress(name);
            all.push(match self.measure(name, self.runs) {
                Err(error)
                    if !matches!(
                        error.kind(),
                        ErrorKind::Unfit | ErrorKind::Stopped | ErrorKind::Limit
                    ) =>
                {
                    return Err(error);
                }
                runs => runs,
            });
        }
        let listed = self.strategies.iter().position(|name| name == REFEREE);
        let unlisted = listed.is_none().then(|| self.measure(REFEREE, 0));
        let logs =
            all.iter().chain(&unlisted).map(|runs| runs.as_ref().ok().map(|runs| &runs.first.log));
        let referee = logs.clone().nth(listed.unwrap_or(all.len())).flatten();
        let judge = Judge { workload: self.workload, replayed: logs.flatten().collect(), referee };
        if judge.replayed.is_empty() {
            return Err(all
                .into_iter()
                .chain(unlisted)
                .filter_map(Result::err)
                .max_by_key(|error| error.kind() != ErrorKind::Unfit)
                .unwrap_or_else(|| Error::new("no strategy was named")));
        }
        if judge.replayed.iter().all(|log| log.guarantee().is_none()) {
            return Err(Error::new("there is nothing to compare: no query here needed a search")
                .help("a start or a goal may be blocked"));
        }
        let entry = |(name, runs): (&String, &Result<Runs>)| Entry {
            name: name.clone(),
            measure: runs.as_ref().map(|runs| self.summarise(runs, &judge)).map_err(reason),
        };
        let entries = self.strategies.iter().zip(&all).map(entry).collect();
        Ok(self.conclude(entries, self.workload.longest_row().unwrap_or_else(|| judge.longest())))
    }

    fn finder(&self, name: &str, audit: Audit) -> Result<Finder> {
        let mut finder = self.registry.finder(name)?;
        finder.audit = Some(Box::new(audit));
        Ok(finder)
    }

    /// One run of up to `jobs` jobs, which stops early once its queries have taken `time`.
    fn once(&self, name: &str, jobs: usize, time: Duration, replay: bool) -> Result<Run> {
        let began = Instant::now();
        // One query is given far longer than the budget, since without it there is no row at all.
        let mut finder = self.finder(
            name,
            Audit { replay, deadline: Some(began + 5 * self.budget), ..Audit::default() },
        )?;
        let mut log = Log::default();
        self.workload.run(&mut finder, |finder| {
            let Some(audit) = &mut finder.audit else { return false };
            log.end_job(&mut audit.findings);
            log.jobs() < jobs
                && began.elapsed().saturating_sub(audit.preparing / log.jobs() as u32) < time
        })?;
        Ok(Run { log, audit: finder.audit.map(|audit| *audit).unwrap_or_default() })
    }

    fn measure(&self, name: &str, runs: u32) -> Result<Runs> {
        let began = Instant::now();
        let first = self.once(name, usize::MAX, self.budget / self.runs.saturating_add(1), true)?;
        let each = first.audit.preparing + first.audit.searching;
        let mut all = Runs { times: Vec::new(), last: None, first };
        for _ in (0..runs).take_while(|_| began.elapsed() + each < self.budget.mul_f64(1.25)) {
            let run =
                all.last.insert(self.once(name, all.first.log.jobs(), Duration::MAX, false)?);
            all.times.push((run.audit.preparing, run.audit.searching));
        }
        Ok(all)
    }

    fn summarise(&self, runs: &Runs, judge: &Judge) -> Measure {
        let Run { log, audit } = runs.last.as_ref().unwrap_or(&runs.first);
        let scale = self.workload.len() as f64 / log.jobs() as f64;
        let times = if runs.times.is_empty() {
            &[(audit.preparing, audit.searching)][..]
        } else {
            &runs.times
        };
        let sorted = |part: fn(&(Duration, Duration)) -> Duration| {
            let mut times: Vec<f64> =
                times.iter().map(|time| part(time).as_secs_f64() * 1e3).collect();
            times.sort_by(f64::total_cmp);
            times
        };
        let (preparing, searching) = (sorted(|time| time.0), sorted(|time| time.1));
        // A scenario is prepared for once however many rows are run; other jobs bring new boards.
        let prepare_scale = if self.workload.row(0).is_some() { 1.0 } else { scale };
        let ((worst, fault), (timed_worst, timed_fault)) =
            (judge.verdict(&runs.first.log), judge.verdict(log));
        Measure {
            guarantee: log.guarantee().unwrap_or(Guarantee::Optimal),
            chosen: audit.chosen.as_deref().map(Into::into),
            prepare_ms: preparing[preparing.len() / 2] * prepare_scale,
            query_ms: searching[searching.len() / 2] * scale,
            spread_ms: (searching[searching.len() - 1] - searching[0]) / 2.0 * scale,
            ratio: 1.0,
            expanded: (audit.expanded as f64 * scale).round() as u64,
            memory_bytes: audit.memory,
            worst_ratio: worst.max(timed_worst),
            fault: fault.or(timed_fault),
            sampled: log.jobs(),
        }
    }

    fn conclude(&self, mut entries: Vec<Entry>, longest: usize) -> Comparison {
        let time = |entry: &Entry| entry.measure.as_ref().map_or(f64::INFINITY, Measure::total_ms);
        entries.sort_by(|a, b| time(a).total_cmp(&time(b)));
        let fastest = entries.first().map_or(0.0, time).max(1e-6);
        entries
            .iter_mut()
            .flat_map(|entry| &mut entry.measure)
            .for_each(|measure| measure.ratio = (measure.total_ms() / fastest).max(1.0));
        let (title, queries) = (self.workload.title.clone(), self.workload.len());
        let mut comparison = Comparison {
            title,
            queries,
            entries,
            notes: Vec::new(),
            verdict: String::new(),
            longest,
        };
        let sampled: Vec<_> = comparison
            .measured()
            .filter(|(_, measure)| measure.sampled < queries)
            .map(|(name, measure)| format!("{name} {}", measure.sampled))
            .collect();
        let sampled = (!sampled.is_empty()).then(|| format!("To keep to the time budget, some ran a sample of the {queries} queries, and their figures are scaled up: {}.", sampled.join(", ")));
        let faults = comparison.measured().filter_map(|(name, measure)| {
            Some(format!("{name} broke its guarantee on {}.", measure.fault.as_ref()?))
        });
        comparison.notes = sampled.into_iter().chain(faults).collect();
        comparison.verdict = verdict(&comparison);
        comparison
    }

    /// Runs the job most worth seeing once more under each strategy, with an observer. This is
    /// never timed.
    pub(crate) fn replays(&self, comparison: &Comparison) -> Result<Vec<Replay>> {
        let mut replays = Vec::new();
        for (name, _) in comparison
            .measured()
            .filter(|(name, _)| *name != Finder::AUTO || comparison.measured().count() == 1)
        {
            let mut finder = self.finder(name, Audit { observe: true, ..Audit::default() })?;
            match self.workload.show(comparison.longest, &mut finder, |_| {}) {
                Err(error) if matches!(error.kind(), ErrorKind::Unfit | ErrorKind::Stopped) => {
                    continue;
                }
                shown => shown?,
            }
            let Audit { trace, path, notes, findings, .. } =
                finder.audit.map(|audit| *audit).unwrap_or_default();
            let cost = findings.last().and_then(|finding| {
                if let Outcome::Path(_, cost) = finding.outcome { Some(cost) } else { None }
            });
            replays.push(Replay { name: name.into(), trace, path, notes, cost });
        }
        Ok(replays)
    }
}

/// Why a strategy has no figures, without the name and the place that the error carries.
fn reason(error: &Error) -> String {
    match error.refusal() {
        Some(reason) => reason.into(),
        None => format!("it could not finish: {}", error.message()),
    }
}

fn verdict(comparison: &Comparison) -> String {
    let sound = || comparison.measured().filter(|(_, measure)| measure.fault.is_none());
    let optimal = || sound().filter(|(_, measure)| measure.guarantee == Guarantee::Optimal);
    let auto = optimal().find_map(|(_, measure)| measure.chosen.as_deref());
    match (optimal().find(|(name, _)| *name != Finder::AUTO).or(optimal().next()), sound().next()) {
        (Some((name, _)), _) if auto == Some(name) => {
            format!("Use {name}: it is the fastest optimal strategy here, and `auto` picks it.")
        }
        (Some((name, _)), _) => format!("Use {name}: it is the fastest optimal strategy here."),
        (None, Some((name, _))) => format!(
            "Use {name} if a dearer path will do: it is the fastest here, and none of these is optimal."
        ),
        (None, None) if comparison.measured().next().is_none() => {
            "Use none of these: they do not fit, but `auto` does.".into()
        }
        (None, None) => "Use none of these until the disagreements above are explained.".into(),
    }
}
