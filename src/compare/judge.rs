//! Holds each strategy to its guarantee.
//!
//! A path that survives its replay proves that its cost can be had, whoever found it. So the least
//! such cost is the yardstick, together with a scenario's published lengths, and no strategy has
//! to be trusted. Floods have no such proof, and are held to the referee's.

use super::Workload;
use crate::cost::{Cost, Number};
use crate::run::Scenario;
use crate::strategy::{Finding, Guarantee, Outcome};

/// The findings of one run, job by job.
#[derive(Default)]
pub(super) struct Log {
    findings: Vec<Finding>,
    /// Where each job's findings end.
    ends: Vec<usize>,
}

impl Log {
    pub(super) fn end_job(&mut self, findings: &mut Vec<Finding>) {
        self.findings.append(findings);
        self.ends.push(self.findings.len());
    }

    pub(super) fn jobs(&self) -> usize {
        self.ends.len()
    }

    fn job(&self, job: usize) -> &[Finding] {
        let start =
            job.checked_sub(1).and_then(|before| self.ends.get(before)).copied().unwrap_or(0);
        self.ends.get(job).map_or(&[], |&end| &self.findings[start..end])
    }

    /// The weakest promise made.
    pub(super) fn guarantee(&self) -> Option<Guarantee> {
        let mut promises = self.findings.iter().map(|finding| finding.guarantee);
        promises.clone().find(|&promise| promise != Guarantee::Optimal).or(promises.next())
    }
}

pub(super) struct Judge<'a> {
    pub(super) workload: &'a Workload,
    /// The runs whose paths were replayed.
    pub(super) replayed: Vec<&'a Log>,
    pub(super) referee: Option<&'a Log>,
}

impl Judge<'_> {
    fn cheapest(&self, job: usize, search: usize) -> Option<(Cost, Number)> {
        let sound = self
            .replayed
            .iter()
            .filter_map(|log| log.job(job).get(search))
            .filter(|finding| finding.fault.is_none());
        let costs = sound.filter_map(|finding| {
            if let Outcome::Path(cost, number) = finding.outcome {
                Some((cost, number))
            } else {
                None
            }
        });
        costs.min_by_key(|&(cost, _)| cost)
    }

    /// The job with the dearest cheapest path.
    pub(super) fn longest(&self) -> usize {
        let jobs = self.replayed.iter().map(|log| log.jobs()).max().unwrap_or(0);
        (0..jobs).rev().max_by_key(|&job| self.cheapest(job, 0).map(|(cost, _)| cost)).unwrap_or(0)
    }

    /// The worst cost ratio in `log`, and the first broken guarantee.
    pub(super) fn verdict(&self, log: &Log) -> (f64, Option<String>) {
        let (mut worst, mut first) = (1.0, None);
        for job in 0..log.jobs() {
            for (search, finding) in log.job(job).iter().enumerate() {
                let (ratio, fault) = self.finding(job, search, finding);
                worst = f64::max(worst, ratio);
                let fault = finding
                    .fault
                    .clone()
                    .or(fault)
                    .or_else(|| self.against_published(job, Some(finding)));
                first = earlier(
                    first,
                    fault.map(|fault| {
                        (self.workload.row(job).map_or(job, |(_, row)| row), job, fault)
                    }),
                );
            }
            let blocked =
                log.job(job).is_empty().then(|| self.against_published(job, None)).flatten();
            first = earlier(
                first,
                blocked
                    .map(|fault| (self.workload.row(job).map_or(job, |(_, row)| row), job, fault)),
            );
        }
        (worst, first.map(|(_, job, fault)| format!("{}: {fault}", self.workload.describe(job))))
    }

    fn finding(&self, job: usize, search: usize, finding: &Finding) -> (f64, Option<String>) {
        match (finding.outcome, self.cheapest(job, search)) {
            (Outcome::Unreachable, Some((_, least))) => {
                (1.0, Some(format!("it found no path, but one costs {least}")))
            }
            (Outcome::Path(cost, shown), Some((least, cheapest))) => {
                let ratio = if cost == least { 1.0 } else { cost.0 as f64 / least.0 as f64 };
                let kept = match finding.guarantee {
                    Guarantee::Optimal => cost == least,
                    Guarantee::Within(factor) => cost >= least && ratio <= factor * (1.0 + 1e-12),
                    Guarantee::AnyPath => cost >= least,
                };
                (
                    ratio,
                    (!kept).then(|| {
                        format!("it gave a cost of {shown}, but the cheapest path costs {cheapest}")
                    }),
                )
            }
            (Outcome::Flood(count, _), _) => {
                let right = self
                    .referee
                    .and_then(|referee| referee.job(job).get(search))
                    .map(|right| right.outcome);
                (
                    1.0,
                    right.filter(|&right| right != finding.outcome).map(|_| {
                        format!("its distances, to {count} cells, are not those of dijkstra")
                    }),
                )
            }
            _ => (1.0, None),
        }
    }

    /// With no finding, an end of the row was on a wall.
    fn against_published(&self, job: usize, finding: Option<&Finding>) -> Option<String> {
        let (scenario, row) = self.workload.row(job)?;
        let length = scenario.published(row)?;
        let cost = finding.and_then(|finding| {
            if let Outcome::Path(_, cost) = finding.outcome { Some(cost) } else { None }
        });
        let factor = match finding.map_or(Guarantee::Optimal, |finding| finding.guarantee) {
            Guarantee::Optimal => 1.0,
            Guarantee::Within(factor) => factor,
            Guarantee::AnyPath => f64::INFINITY,
        };
        let is_within = cost.zip(length).is_some_and(|(cost, length)| {
            (length..=(length + Scenario::tolerance(length)) * factor).contains(&cost.real())
        });
        if is_within || scenario.agrees(row, cost) {
            return None;
        }
        let found = cost.map_or(
            if finding.is_some() { "it found no path" } else { "an end is on a wall" }.into(),
            |cost| format!("it gave a cost of {cost}"),
        );
        let published =
            length.map_or("that there is no path".into(), |length| format!("a length of {length}"));
        let shared = !scenario.agrees(row, self.cheapest(job, 0).map(|(_, cost)| cost));
        Some(format!(
            "{found}, but the scenario publishes {published}{}",
            if shared { "; no strategy agrees with that, so the file may be wrong" } else { "" }
        ))
    }
}

fn earlier<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
    a.into_iter().chain(b).min()
}
