//! Holds each strategy to its guarantee.
//!
//! A path that survives its replay proves that its cost can be had, whoever found it. So the least
//! such cost is the yardstick, together with a scenario's published lengths, and no strategy has
//! to be trusted. Floods have no such proof, and are held to the referee's.

use super::workload::Workload;
use crate::base::{Cost, Number};
use crate::run::Scenario;
use crate::strategy::{Finding, Guarantee, Outcome, Work};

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

    pub(super) fn work(&self) -> Work {
        let mut work = Work::default();
        self.findings.iter().for_each(|finding| work += finding.work);
        work
    }

    pub(super) fn job(&self, job: usize) -> &[Finding] {
        let start =
            job.checked_sub(1).and_then(|before| self.ends.get(before)).copied().unwrap_or(0);
        self.ends.get(job).map_or(&[], |&end| &self.findings[start..end])
    }

    /// The weakest promise made.
    pub(super) fn guarantee(&self) -> Option<Guarantee> {
        self.findings.iter().map(|finding| finding.guarantee).reduce(Guarantee::weaker)
    }
}

pub(super) struct RaceJudge<'a> {
    pub(super) workload: &'a Workload,
    /// The runs whose paths were replayed.
    pub(super) replayed: Vec<&'a Log>,
    pub(super) referee: Option<&'a Log>,
}

impl RaceJudge<'_> {
    /// What each run whose path stood its replay found in one search of one job.
    fn sound(&self, job: usize, search: usize) -> impl Iterator<Item = &Finding> {
        let findings = self.replayed.iter().filter_map(move |log| log.job(job).get(search));
        findings.filter(|finding| finding.fault.is_none())
    }

    fn cheapest(&self, job: usize, search: usize) -> Option<(Cost, Number)> {
        let costs = self.sound(job, search).filter_map(|finding| finding.outcome.cost());
        costs.min_by_key(|&(cost, _)| cost)
    }

    /// The least cost, if an optimal strategy ran the job or its scenario publishes that.
    pub(super) fn least(&self, job: usize, search: usize) -> Option<Number> {
        if self.sound(job, search).any(|finding| finding.guarantee == Guarantee::Optimal) {
            return self.cheapest(job, search).map(|(_, least)| least);
        }
        let (scenario, row) = self.workload.row(job)?;
        scenario.published(row)?.map(Number::Real)
    }

    /// How many searches a job takes.
    pub(super) fn searches(&self, job: usize) -> usize {
        self.replayed.iter().map(|log| log.job(job).len()).max().unwrap_or(0)
    }

    /// The job whose last search has the dearest cheapest path, and the cost of that. A search that
    /// gives no path comes after all that do, and a job that needs no search comes last.
    pub(super) fn longest(&self) -> (usize, f64) {
        let jobs = self.replayed.iter().map(|log| log.jobs()).max().unwrap_or(0);
        let cost = |job| match self.searches(job).checked_sub(1) {
            Some(last) => (job, self.cheapest(job, last).map_or(-1.0, |(_, cost)| cost.real())),
            None => (job, -2.0),
        };
        (0..jobs).rev().map(cost).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    /// The worst cost ratio in `log`, and the first broken guarantee.
    pub(super) fn verdict(&self, log: &Log) -> (f64, Option<String>) {
        let (mut worst, mut faults) = (1.0, Vec::new());
        for job in 0..log.jobs() {
            let mut fault =
                if log.job(job).is_empty() { self.against_published(job, None) } else { None };
            for (search, finding) in log.job(job).iter().enumerate() {
                let (ratio, wrong_cost) = self.finding(job, search, finding);
                worst = f64::max(worst, ratio);
                fault = fault.or(finding.fault.clone()).or(wrong_cost);
                fault = fault.or_else(|| self.against_published(job, Some(finding)));
            }
            faults.extend(fault.map(|fault| (job, fault)));
        }
        let first = faults.into_iter().min_by_key(|&(job, _)| self.workload.place(job));
        (worst, first.map(|(job, fault)| format!("{}: {fault}", self.workload.describe(job))))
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
                let fault =
                    || format!("it gave a cost of {shown}, but the cheapest path costs {cheapest}");
                (ratio, (!kept).then(fault))
            }
            (Outcome::Flood(count, _), _)
                if let Some(right) = self.referee.and_then(|log| log.job(job).get(search))
                    && right.outcome != finding.outcome =>
            {
                (1.0, Some(format!("its distances, to {count} cells, are not those of dijkstra")))
            }
            (Outcome::Solved { worth, .. }, _) => {
                (1.0, self.against_rivals(job, search, finding, worth))
            }
            _ => (1.0, None),
        }
    }

    /// A lawful placement or tour proves its worth. A count has no proof, so it must be that of most strategies.
    fn against_rivals(
        &self,
        job: usize,
        search: usize,
        finding: &Finding,
        worth: Option<i128>,
    ) -> Option<String> {
        let worth_of = |it: &Finding| {
            if let Outcome::Solved { worth, .. } = it.outcome { worth } else { None }
        };
        if self.sound(job, search).any(|other| worth_of(other) > worth) {
            let found = if worth.is_some() { "a worse one" } else { "none" };
            return Some(format!("it found {found}, where another strategy found a lawful answer"));
        }
        let as_good = || self.sound(job, search).filter(|other| worth_of(other) == worth);
        let agreeing = as_good().filter(|other| other.outcome == finding.outcome).count();
        (2 * agreeing <= as_good().count())
            .then(|| "its count is not that of the other strategies".into())
    }

    /// With no finding, an end of the row was on a wall.
    fn against_published(&self, job: usize, finding: Option<&Finding>) -> Option<String> {
        let (scenario, row) = self.workload.row(job)?;
        let length = scenario.published(row)?;
        let cost = finding.and_then(|finding| Some(finding.outcome.cost()?.1));
        let factor = finding.map_or(1.0, |finding| finding.guarantee.factor());
        let is_within = cost.zip(length).is_some_and(|(cost, length)| {
            (length..=(length + Scenario::tolerance(length)) * factor).contains(&cost.real())
        });
        if is_within || scenario.agrees(row, cost) {
            return None;
        }
        let lack = if finding.is_some() { "it found no path" } else { "an end is on a wall" };
        let found = cost.map_or(lack.into(), |cost| format!("it gave a cost of {cost}"));
        let published =
            length.map_or("that there is no path".into(), |length| format!("a length of {length}"));
        let shared = !scenario.agrees(row, self.cheapest(job, 0).map(|(_, cost)| cost));
        let doubt =
            if shared { "; no strategy agrees with that, so the file may be wrong" } else { "" };
        Some(format!("{found}, but the scenario publishes {published}{doubt}"))
    }
}
