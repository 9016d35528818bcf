//! Has placements and tours solved: chooses among the solvers, runs one, and checks what it finds.

mod gauge;
mod solver;

use std::hash::BuildHasher;

pub use gauge::Gauge;
use rustc_hash::FxBuildHasher;
pub use solver::{Solutions, Solver};
pub(crate) use solver::{Solvable, Solvers};

use super::audit::{Finding, Outcome};
use super::auto::choice::{Job, unfit};
use super::backtracking::Backtracking;
use super::finder::Finder;
use super::named::{AUTO, Named};
use super::observer::Work;
use super::recording::Recording;
use super::{Fit, Guarantee};
use crate::base::{Error, ErrorKind, Instant, Result, quoted};

/// A solver that cannot tell its effort gets a trial first, of this share of the next one's.
const TRIAL_SHARE: f64 = 0.125;
/// An effort so small that no trial is worth making first.
const SLIGHT: f64 = 1e5;

struct SolvingJob<'a, P>(&'a P);

fn solver_of<P: Solvable>(strategy: &Named) -> Option<&dyn Solver<P>> {
    P::solver(strategy.solvers()?)
}

impl<P: Solvable> Job for SolvingJob<'_, P> {
    fn concerns(&self, strategy: &Named) -> bool {
        strategy.serves(P::ASK)
    }

    fn fit(&self, strategy: &Named) -> Fit {
        let solver =
            solver_of(strategy).ok_or_else(|| format!("it does not serve `{}`", P::ASK))?;
        solver.fit(self.0).map(|()| Guarantee::Optimal)
    }

    fn effort(&self, strategy: &Named) -> Result<f64, &'static str> {
        let effort = solver_of(strategy).and_then(|solver| solver.effort(self.0));
        effort.ok_or("fits, but does not expect to be fastest")
    }
}

impl Finder {
    /// Refuses a strategy other than `auto` that does not fit `problem`.
    pub(crate) fn check_solver(&self, problem: &impl Solvable) -> Result<()> {
        if self.choice.is_auto { Ok(()) } else { self.choice.check(&SolvingJob(problem)).map(drop) }
    }

    /// One of the best solutions, which is lawful, and their count if the problem wants that.
    pub(crate) fn solve<P: Solvable>(
        &mut self,
        problem: &P,
        gauge: &mut Gauge,
    ) -> Result<Option<Solutions>> {
        self.forget_choice();
        if let Some(audit) = &self.audit {
            (gauge.patience, gauge.threads) = (audit.patience, Some(1));
            gauge.recording = audit.records.then(Backtracking::default);
        }
        let began = Instant::now();
        let found = self.run_solvers(problem, gauge)?;
        let time = began.elapsed();
        let worth =
            found.as_ref().map(|found| problem.worth_of_solution(&found.one)).transpose()?;
        let name = self.choice.chosen_name().cloned().unwrap_or_default();
        let fault = (worth == Some(None))
            .then(|| format!("it gave one of the {} that breaks the rules", P::ASK));
        let Some(audit) = &mut self.audit else {
            let wrong = |fault| {
                Err(Error::new(format!("the strategy {} is wrong: {fault}", quoted(&name))))
            };
            return fault.map_or(Ok(found), wrong);
        };
        let ways = found.as_ref().filter(|_| problem.is_counted()).map(|found| &found.ways);
        let outcome =
            Outcome::Solved { worth: worth.flatten(), ways: FxBuildHasher.hash_one(ways) };
        let work = Work { expanded: gauge.choices, generated: gauge.choices.max(1), reopened: 0 };
        let found = found.filter(|_| fault.is_none());
        audit.findings.push(Finding { outcome, guarantee: Guarantee::Optimal, fault, time, work });
        audit.note_memory(gauge.memory);
        audit.chosen = self.choice.is_auto.then_some(name);
        audit.recording = gauge.recording.take().map(|mut search| {
            search.solution = found.as_ref().map(|found| found.one.clone());
            let tried = search.choices.iter().map(|choice| &choice.taken);
            for &taken in tried.chain(&search.solution).flatten() {
                search.picks.entry(taken).or_insert_with(|| problem.pick(taken));
            }
            let path =
                search.solution.iter().flatten().map(|taken| search.picks[taken].cell).collect();
            Recording { path, backtracking: Some(search), ..Recording::default() }
        });
        Ok(found)
    }

    /// Tries the solvers that fit, the quickest first, until one does not give up.
    fn run_solvers<P: Solvable>(
        &mut self,
        problem: &P,
        gauge: &mut Gauge,
    ) -> Result<Option<Solutions>> {
        let ranked = self.choice.rank(&SolvingJob(problem))?;
        let mut turns = Vec::new();
        for &(effort, place) in &ranked {
            let unsure = ranked
                .iter()
                .filter(|(other, _)| other.is_infinite() && (SLIGHT..f64::MAX).contains(&effort));
            turns.extend(unsure.map(|&(_, other)| (other, (TRIAL_SHARE * effort) as u64)));
            turns.push((place, u64::MAX));
        }
        let mut outcome = Err(unfit(AUTO, "no strategy is registered for this question"));
        for (place, allowed) in turns {
            let Some(solver) = solver_of(self.choice.take(place)) else { continue };
            gauge.restart_recording();
            if allowed == u64::MAX {
                outcome = solver.solve(problem, gauge);
            } else if let Some(found) =
                gauge.trial(allowed, |gauge| solver.solve(problem, gauge))?
            {
                return Ok(found);
            }
            if gauge.is_spent
                || !outcome
                    .as_ref()
                    .is_err_and(|it| matches!(it.kind(), ErrorKind::Stopped | ErrorKind::Unfit))
            {
                break;
            }
        }
        outcome
    }
}
