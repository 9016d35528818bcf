//! `auto` picks, among the optimal strategies that fit, the one that expects to be fastest.

use std::sync::Arc;

use crate::base::{Cause, Error, ErrorKind, Result};
use crate::strategy::named::{AUTO, Named};
use crate::strategy::{Fit, Guarantee, Unfit};

/// Work that strategies compete for. Each family of questions has its own kind of job, and its own
/// trait for the solver that does it. For paths and floods that is [`Searcher`](crate::Searcher).
pub(crate) trait Job {
    /// Whether the strategy is of the family that does such jobs.
    fn concerns(&self, strategy: &Named) -> bool;

    fn fit(&self, strategy: &Named) -> Fit;

    /// The nanoseconds that an optimal strategy expects to take, or why it is no candidate.
    fn effort(&self, strategy: &Named) -> Result<f64, &'static str>;
}

/// The strategies that may do a job, and the one that did the last.
pub(crate) struct Choice {
    /// There is only one, unless `is_auto`.
    candidates: Vec<Named>,
    pub(crate) is_auto: bool,
    chosen: Option<usize>,
    /// What the chosen strategy promises.
    pub(crate) guarantee: Guarantee,
    /// Why `auto` chose as it did. It is kept only if this is set beforehand.
    pub(crate) reasons: Option<String>,
}

impl Choice {
    pub(crate) fn among(candidates: &[Named]) -> Self {
        let (candidates, guarantee) = (candidates.to_vec(), Guarantee::Optimal);
        Self { candidates, is_auto: true, chosen: None, guarantee, reasons: None }
    }

    pub(crate) fn only(strategy: Named) -> Self {
        Self { is_auto: false, ..Self::among(&[strategy]) }
    }

    /// The name that the user gave.
    pub(crate) fn name(&self) -> &str {
        if self.is_auto { AUTO } else { &self.candidates[0].name }
    }

    /// The strategy, unless it is `auto`.
    pub(crate) fn forced(&self) -> Option<&Named> {
        self.candidates.first().filter(|_| !self.is_auto)
    }

    /// The strategy that did the last job, and its place among the candidates.
    #[inline]
    pub(crate) fn chosen(&self) -> Option<(usize, &Named)> {
        self.chosen.map(|place| (place, &self.candidates[place]))
    }

    pub(crate) fn chosen_name(&self) -> Option<&Arc<str>> {
        self.chosen().map(|(_, strategy)| &strategy.name)
    }

    /// Chooses the strategy for `job`, or says why there is none.
    #[inline(never)]
    pub(crate) fn choose(&mut self, job: &dyn Job) -> Result<()> {
        self.chosen = None;
        if !self.is_auto {
            self.guarantee = self.check(job)?;
            self.chosen = Some(0);
            return Ok(());
        }
        let none = || unfit(AUTO, "no optimal strategy is registered for this task");
        self.chosen = Some(self.rank(job)?.first().ok_or_else(none)?.1);
        Ok(())
    }

    /// Makes the candidate at this `place` the chosen one.
    pub(crate) fn take(&mut self, place: usize) -> &Named {
        self.chosen = Some(place);
        &self.candidates[place]
    }

    /// The effort and the place of each candidate for `job`, the quickest first.
    pub(crate) fn rank(&mut self, job: &dyn Job) -> Result<Vec<(f64, usize)>> {
        if !self.is_auto {
            return self.check(job).map(|_| vec![(0.0, 0)]);
        }
        let mut ranked: Vec<(f64, usize)> = Vec::new();
        self.reasons.iter_mut().for_each(String::clear);
        for (place, strategy) in
            self.candidates.iter().enumerate().filter(|(_, it)| job.concerns(it))
        {
            let effort = job.fit(strategy).map(|guarantee| match guarantee {
                Guarantee::Optimal => job.effort(strategy),
                Guarantee::Within(_) | Guarantee::AnyPath => Err("is not optimal"),
            });
            if let Ok(Ok(effort)) = effort {
                let rank = ranked.partition_point(|(other, _)| other.total_cmp(&effort).is_le());
                ranked.insert(rank, (effort, place));
            }
            let Some(reasons) = &mut self.reasons else { continue };
            let verdict = match effort {
                Err(Unfit(reason)) => format!("does not fit: {reason}"),
                Ok(Err(reason)) => reason.into(),
                Ok(Ok(f64::INFINITY)) => "fits, but cannot tell how long it will take".into(),
                Ok(Ok(effort)) => format!("fits, and expects to take about {:.3} ms", effort / 1e6),
            };
            reasons.push_str(&format!("  {} {verdict}\n", strategy.name));
        }
        Ok(ranked)
    }

    /// What a strategy other than `auto` promises for `job`, or its refusal.
    pub(crate) fn check(&self, job: &dyn Job) -> Result<Guarantee> {
        job.fit(&self.candidates[0]).map_err(|Unfit(reason)| unfit(self.name(), &reason))
    }

    /// What `auto` has chosen since this was last called, and why.
    pub(crate) fn take_reasons(&mut self) -> Option<String> {
        let reasons = std::mem::take(self.reasons.as_mut().filter(|reasons| !reasons.is_empty())?);
        let (name, list) = (self.chosen_name()?, reasons.trim_end());
        Some(format!("auto chose {name}, the optimal strategy that expects to be fastest:\n{list}"))
    }

    /// The same choice for another thread, which does not choose again.
    pub(crate) fn fork(&self) -> Self {
        let Some((_, strategy)) = self.chosen() else {
            return Self { is_auto: self.is_auto, ..Self::among(&self.candidates) };
        };
        Self { chosen: Some(0), guarantee: self.guarantee, ..Self::only(strategy.clone()) }
    }
}

#[cold]
pub(crate) fn unfit(name: &str, reason: &str) -> Error {
    Error::of(ErrorKind::Unfit, format!("{name} does not fit: {reason}"))
        .because(Cause::Refusal(reason.into()))
        .help("`auto` picks a strategy that does")
}
