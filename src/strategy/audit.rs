//! A record of every search that a finder makes, from which `compare` judges a strategy.

use std::hash::BuildHasher;
use std::time::Duration;

use rustc_hash::FxBuildHasher;

use super::replay::replay;
use super::{
    Expanders, Guarantee, Meter, OwnEstimate, Recording, Request, Search, Soundness, Work, board_of,
};
use crate::base::{Cost, Instant, Number, Result, Scale};
use crate::geometry::Node;
use crate::space::{Distances, MoverSpace, Space};

#[derive(Default)]
pub(crate) struct Audit {
    /// Whether to ask for every path, replay it, and count all the work.
    pub(crate) replay: bool,
    /// Whether a replay also keeps a `recording` of the last search.
    pub(crate) records: bool,
    /// How long one search may take.
    pub(crate) patience: Option<Duration>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) preparing: Duration,
    /// The time and the work of the last search.
    last: (Duration, Work),
    /// The most bytes held at once.
    pub(crate) memory: usize,
    pub(crate) recording: Option<Recording>,
    /// What a replay has found out about the user's own estimate, if the strategy follows that.
    pub(crate) soundness: Option<Soundness>,
    /// Whether the strategy's estimate has measured only a cell, where the goal is a state.
    pub(crate) overlooks_state: bool,
    /// The strategy that `auto` chose last.
    pub(crate) chosen: Option<std::sync::Arc<str>>,
}

impl Audit {
    pub(crate) fn new(replay: bool, patience: Duration) -> Self {
        Self { replay, patience: Some(patience), ..Self::default() }
    }

    /// Sets `meter` to count a search of `space`, and to end it when the patience runs out.
    pub(super) fn watch(
        &self,
        meter: &mut Meter,
        space: &dyn Space,
        starts: &[Node],
    ) -> Result<()> {
        if self.replay {
            let observer = meter.observer.get_or_insert_default();
            observer.begin(space.node_count(), starts, self.records)?;
        }
        meter.restart(self.deadline());
        meter.generate(starts.len() as u64);
        Ok(())
    }

    /// Notes the time and the work of a search that has just ended.
    pub(super) fn measure(&mut self, began: Instant, meter: &Meter) {
        self.last = (began.elapsed(), meter.work());
    }

    pub(super) fn note_memory(&mut self, bytes: usize) {
        self.memory = self.memory.max(bytes);
    }

    /// Keeps the last search as the recording, if it was traced.
    pub(super) fn record(
        &mut self,
        meter: &mut Meter,
        space: &dyn Space,
        path: &[Node],
        cost: Option<Cost>,
    ) -> Result<()> {
        if let Some(trace) = meter.take_trace() {
            let cost = cost.map(|cost| scale_of(space).number(cost));
            self.recording = Some(Recording::new(space, trace, path, cost)?);
        }
        Ok(())
    }

    /// [`Self::conclude`] for a path, which is replayed if that is asked for.
    pub(super) fn judge_path(
        &mut self,
        space: &dyn Space,
        request: &Request,
        path: &[Node],
        cost: Option<Cost>,
        guarantee: Guarantee,
    ) -> Result<()> {
        let fault = match cost {
            Some(cost) if self.replay => replay(space, request, path, cost..=cost)?,
            Some(_) | None => None,
        };
        let ignores_cost = space.mover().is_some_and(MoverSpace::ignores_cost);
        let cost = cost.map(|cost| if ignores_cost { Cost::ZERO } else { cost });
        self.conclude(Outcome::of_path(scale_of(space), cost), guarantee, fault);
        Ok(())
    }

    /// Checks the user's own estimate on the whole of `space`.
    pub(super) fn judge_estimate(
        &mut self,
        own: &OwnEstimate,
        space: &dyn Space,
        request: &Request,
    ) -> Result<()> {
        let (mut meter, mut expanders) = (Meter::new(request.budget), Expanders::default());
        meter.restart(self.deadline());
        let search =
            &mut Search::new(space, request.starts, request.goals, &mut meter, &mut expanders);
        let found = own.soundness(search, scale_of(space))?;
        self.soundness = self.soundness.take().into_iter().chain([found]).reduce(Soundness::and);
        Ok(())
    }

    fn deadline(&self) -> Option<Instant> {
        Instant::now().checked_add(self.patience?)
    }

    /// Notes what the last search came to.
    pub(super) fn conclude(
        &mut self,
        outcome: Outcome,
        guarantee: Guarantee,
        fault: Option<String>,
    ) {
        let (time, work) = std::mem::take(&mut self.last);
        self.findings.push(Finding { outcome, guarantee, fault, time, work });
    }
}

fn scale_of(space: &dyn Space) -> Scale {
    let of_positions = space.positions().map(|positions| positions.puzzle.scale());
    of_positions.or(board_of(space).map(|grid| grid.scale())).unwrap_or_default()
}

/// What one search came to.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) outcome: Outcome,
    pub(crate) guarantee: Guarantee,
    /// What was wrong with the path when it was replayed.
    pub(crate) fault: Option<String>,
    pub(crate) time: Duration,
    pub(crate) work: Work,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outcome {
    /// The cost in ticks, and as the user sees it.
    Path(Cost, Number),
    Unreachable,
    /// How many nodes were reached, and a hash of them with their costs.
    Flood(u64, u64),
    /// The worth of the best placement or tour, if there is one; and a hash of their count.
    Solved {
        worth: Option<i128>,
        ways: u64,
    },
}

impl Outcome {
    /// The cost, if it is a path.
    pub(crate) fn cost(self) -> Option<(Cost, Number)> {
        if let Self::Path(ticks, shown) = self { Some((ticks, shown)) } else { None }
    }

    pub(super) fn of_path(scale: Scale, cost: Option<Cost>) -> Self {
        cost.map_or(Self::Unreachable, |cost| Self::Path(cost, scale.number(cost)))
    }

    pub(super) fn of_flood(distances: &Distances) -> Self {
        let (mut count, mut digest) = (0, 0u64);
        distances.each(|node, cost| {
            count += 1;
            let hash = FxBuildHasher.hash_one((node, cost));
            // The hash is squared, since it is nearly linear and errors could cancel in a sum.
            digest = digest.wrapping_add(hash.wrapping_mul(hash.rotate_left(32) | 1));
        });
        Self::Flood(count, digest)
    }
}
