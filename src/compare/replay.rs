//! Runs the job most worth seeing once more under each strategy, just as it was counted, and records
//! its last search. This is never timed.

use std::time::Duration;

use super::Comparison;
use super::record::Highlight;
use crate::ask::AnswerView;
use crate::base::{ErrorKind, Result};
use crate::geometry::Node;
use crate::registry::Registry;
use crate::strategy::{Audit, Finder, Recording};

/// A search that is recorded may take so many times its budget.
const SLOWDOWN: u32 = 5;

/// One strategy's search, step by step.
pub(crate) struct Replay {
    pub(crate) name: String,
    pub(crate) expanded: u64,
    pub(crate) recording: Recording,
}

/// The search that is replayed.
#[derive(Clone, Copy)]
pub(crate) struct Shown<'a> {
    pub(crate) answer_view: AnswerView<'a>,
    /// Which of the queries it is.
    pub(crate) place: &'a str,
    pub(crate) replays: &'a [Replay],
}

impl Shown<'_> {
    /// Every cell that some replay shows.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Node> {
        self.replays.iter().flat_map(|replay| {
            let Recording { trace, path, journey, backtracking, .. } = &replay.recording;
            let tracked = journey.tracks.iter().flat_map(|track| &track.cells);
            let picked =
                backtracking.iter().flat_map(|it| it.picks.values()).map(|pick| &pick.cell);
            trace
                .iter()
                .map(|each| each.node)
                .chain(path.iter().chain(tracked).chain(picked).copied())
        })
    }
}

impl Comparison {
    /// What `show` makes of the replays; `None` if the job is on no board, or none could run it in time.
    pub(crate) fn replay<T>(
        &self,
        registry: &Registry,
        mut show: impl FnMut(Shown) -> T,
    ) -> Result<Option<T>> {
        let Some(highlight) = &self.highlight else { return Ok(None) };
        let mut replays = Vec::new();
        let is_own = |name: &str| name != Finder::AUTO || self.measured().count() == 1;
        for (name, _) in self.measured().filter(|(name, _)| is_own(name)) {
            match highlight.replay(name, registry.finder(name)?, SLOWDOWN * self.budget) {
                Err(error) if matches!(error.kind(), ErrorKind::Unfit | ErrorKind::Stopped) => {}
                replay => replays.extend(replay?),
            }
        }
        if replays.is_empty() {
            return Ok(None);
        }
        let (Highlight { workload, job, .. }, mut made) = (highlight, None);
        let file =
            if self.maps.is_empty() { String::new() } else { format!("{}, ", workload.file) };
        // A picture may need more of a search than was asked, so the board comes from a run of its own.
        let shown = workload.show(*job, &mut registry.finder(Finder::AUTO)?, &mut |answer_view| {
            let place = format!("{file}{}", workload.describe_query(*job, answer_view.answer));
            made = Some(show(Shown { answer_view, place: &place, replays: &replays }));
        });
        match shown {
            Err(error) if error.kind() == ErrorKind::Stopped => Ok(None),
            shown => shown.map(|()| made),
        }
    }
}

impl Highlight {
    /// `None` if the job needs no search.
    fn replay(&self, name: &str, mut finder: Finder, patience: Duration) -> Result<Option<Replay>> {
        // What a strategy prepares may depend on the jobs before, so those that it ran are run again.
        let first = if self.expanded_by(name).is_some() { 0 } else { self.job };
        let mut earlier_jobs = self.job - first;
        let mut audit = Audit::new(true, patience);
        audit.records = earlier_jobs == 0;
        finder.audit = Some(Box::new(audit));
        self.workload.part(first..=self.job).run(&mut finder, &mut |finder| {
            earlier_jobs = earlier_jobs.saturating_sub(1);
            finder.audit.iter_mut().for_each(|audit| audit.records = earlier_jobs == 0);
            true
        })?;
        let Some(audit) = finder.audit else { return Ok(None) };
        let Some(expanded) = audit.findings.last().map(|last| last.work.expanded) else {
            return Ok(None);
        };
        Ok(audit.recording.map(|recording| Replay { name: name.into(), expanded, recording }))
    }
}
