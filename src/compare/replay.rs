//! Runs the job most worth seeing once more under each strategy, with an observer. This is never timed.

use std::time::Duration;

use super::Comparison;
use crate::cost::Number;
use crate::error::{ErrorKind, Result};
use crate::geometry::Node;
use crate::query::AnswerView;
use crate::registry::Registry;
use crate::space::Note;
use crate::strategy::{Audit, Expansion, Finder};

/// One strategy's search, step by step.
pub(crate) struct Replay {
    pub(crate) name: String,
    /// How many expansions it made. A long `trace` leaves out those of nodes that it already has.
    pub(crate) expanded: u64,
    pub(crate) trace: Vec<Expansion>,
    pub(crate) path: Vec<Node>,
    pub(crate) notes: Vec<Note>,
    pub(crate) cost: Option<Number>,
}

/// The job that is replayed.
pub(crate) struct Shown<'a> {
    pub(crate) answer_view: AnswerView<'a>,
    /// Which of the queries it is.
    pub(crate) place: &'a str,
    pub(crate) replays: &'a [Replay],
}

impl Comparison {
    /// What `show` makes of the replays; `None` if the job is on no board, or none could run it with
    /// this much `patience`.
    pub(crate) fn replay<T>(
        &self,
        registry: &Registry,
        patience: Duration,
        mut show: impl FnMut(Shown) -> T,
    ) -> Result<Option<T>> {
        let Some((workload, job)) = &self.longest else { return Ok(None) };
        let mut replays = Vec::new();
        let is_own = |name: &str| name != Finder::AUTO || self.measured().count() == 1;
        for (name, _) in self.measured().filter(|(name, _)| is_own(name)) {
            let mut finder = registry.finder(name)?;
            let mut audit = Audit::new(false, patience);
            audit.observe = true;
            finder.audit = Some(Box::new(audit));
            match workload.show(*job, &mut finder, |_| {}) {
                Err(error) if matches!(error.kind(), ErrorKind::Unfit | ErrorKind::Stopped) => {
                    continue;
                }
                shown => shown?,
            }
            let Audit { trace, path, notes, findings, .. } =
                finder.audit.map(|audit| *audit).unwrap_or_default();
            let Some(last) = findings.last() else { continue };
            let cost = last.outcome.cost().map(|(_, cost)| cost);
            replays.push(Replay {
                name: name.into(),
                expanded: last.work.expanded,
                trace,
                path,
                notes,
                cost,
            });
        }
        if replays.is_empty() {
            return Ok(None);
        }
        let file =
            if self.maps.is_empty() { String::new() } else { format!("{}, ", workload.file) };
        let (place, mut made) = (file + &workload.describe(*job), None);
        workload.show(*job, &mut registry.finder(Finder::AUTO)?, |answer_view| {
            made = Some(show(Shown { answer_view, place: &place, replays: &replays }));
        })?;
        Ok(made)
    }
}
