//! A* over jump points, guided by the distance on an empty board and by any landmarks.

use std::sync::Arc;

use super::RingedCell;
use super::jumps::{Directions, JumpPoint, Jumps, Successors};
use super::linked_buckets::LinkedBuckets;
use crate::base::{Cost, Result};
use crate::rule::Heading;
use crate::strategy::{Meter, bytes};

/// So many marks fill one vector register of any 64-bit processor.
pub(super) const MOST_LANDMARKS: usize = 8;
pub(super) const UNREACHED: u64 = u64::MAX;

/// The cost to each landmark, in coarse units. It is `i16::MAX` where there is no way.
pub(super) type LandmarkCosts = [i16; MOST_LANDMARKS];

/// All that a search reads of one corner, in half a line of the cache.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct CornerLabel {
    pub(super) cost: u64,
    pub(super) point: RingedCell,
    pub(super) marks: LandmarkCosts,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Arrival {
    pub(super) cost: u64,
    pub(super) at: JumpPoint,
    /// The number of the arrival that it jumped from; zero for the start.
    pub(super) parent: u32,
}

#[derive(Clone, Default)]
pub(super) struct JumpSearch {
    pub(super) jumps: Arc<Jumps>,
    pub(super) successors: Successors,
    pub(super) labels: Vec<CornerLabel>,
    pub(super) queue: LinkedBuckets<Arrival>,
    pub(super) landmarks: Vec<RingedCell>,
    /// A mark's unit is `1 << shift`.
    pub(super) shift: u32,
    /// The jumps from the start or the goal, and those of one expansion that have lowered a cost.
    ends: Vec<JumpPoint>,
    lowered: Vec<JumpPoint>,
}

/// Lower bounds on the cost from a corner to one goal.
#[derive(Clone, Copy)]
struct CornerEstimate<'a> {
    jumps: &'a Jumps,
    goal: RingedCell,
    marks: LandmarkCosts,
    shift: u32,
}

impl CornerEstimate<'_> {
    /// The bound of an empty board, and that of the landmarks.
    #[inline(always)]
    fn of(&self, label: &CornerLabel) -> [u64; 2] {
        // Rounding takes less than a unit from a corner's mark, and less than two from the goal's.
        let lost = if self.shift > 0 { 2 } else { 0 };
        let gaps =
            label.marks.iter().zip(&self.marks).map(|(own, goal)| (own - goal).max(goal - own));
        let by_marks = ((gaps.fold(lost, i16::max) - lost) as u64) << self.shift;
        [self.jumps.octile.distance(label.point, self.goal), by_marks]
    }

    #[inline(always)]
    fn best(&self, label: &CornerLabel) -> u64 {
        let [open, by_marks] = self.of(label);
        open.max(by_marks)
    }
}

/// Lowers the costs of the `ends` of jumps from a cell of this cost, and gives those that fell. Which do
/// cannot be predicted, so it takes no branch.
#[inline(always)]
pub(super) fn relax<'a>(
    (labels, jumps): (&mut [CornerLabel], &Jumps),
    (from, cost): (RingedCell, u64),
    ends: &[JumpPoint],
    lowered: &'a mut Vec<JumpPoint>,
) -> &'a [JumpPoint] {
    if lowered.len() < ends.len() {
        lowered.resize(ends.len(), JumpPoint::default());
    }
    let (octile, lowered, mut count) = (jumps.octile, &mut lowered[..], 0);
    for &end in ends {
        let label = &mut labels[end.corner()];
        let onward = cost + octile.distance(from, label.point);
        lowered[count] = end;
        count += usize::from(onward < label.cost);
        label.cost = label.cost.min(onward);
    }
    &lowered[..count]
}

impl JumpSearch {
    pub(super) fn new(jumps: Jumps) -> Self {
        let label = |&point| CornerLabel { cost: UNREACHED, point, marks: [0; _] };
        Self {
            labels: jumps.points.iter().map(label).collect(),
            successors: Successors::new(&jumps),
            jumps: Arc::new(jumps),
            ..Self::default()
        }
    }

    /// Makes every corner unreached, for a search whose least key is to be `least`.
    pub(super) fn restart(&mut self, least: u64, width: u64) {
        self.queue.all().for_each(|arrival| self.labels[arrival.at.corner()].cost = UNREACHED);
        // A jump adds its cost to a key, and at most as much again to the estimate. The first jumps
        // may also differ from one another by that.
        self.queue.restart(least, width, 4 * self.jumps.octile.dearest + (8 << self.shift));
    }

    /// The marks of any cell. Its way to a landmark is one jump, or begins with one to a corner.
    fn marks_of(&mut self, cell: RingedCell) -> LandmarkCosts {
        let (Self { jumps, labels, landmarks, ends, shift, .. }, mut marks) = (self, [i16::MAX; _]);
        let units = |to: RingedCell| {
            (jumps.octile.distance(cell, to) >> *shift).min(i16::MAX as u64) as i16
        };
        ends.clear();
        jumps.jump(cell, Directions::ALL, ends);
        for label in ends.iter().map(|end| &labels[end.corner()]) {
            let first = units(label.point);
            marks = std::array::from_fn(|at| marks[at].min(label.marks[at].saturating_add(first)));
        }
        for (mark, &landmark) in marks.iter_mut().zip(&*landmarks) {
            if units(landmark) < *mark && jumps.joins(cell, landmark) {
                *mark = units(landmark);
            }
        }
        marks[landmarks.len()..].fill(0);
        marks
    }

    /// Finds the jumps from the end that is better to search from, and the marks of the other.
    ///
    /// A landmark beyond the goal draws a search along one line. One behind the start bounds the cost as
    /// well, but favours every cell in the start's shadow alike.
    fn choose_heading(&mut self, [start, goal]: [RingedCell; 2]) -> (Heading, LandmarkCosts) {
        if self.landmarks.is_empty() {
            self.ends.clear();
            self.jumps.jump(start, Directions::ALL, &mut self.ends);
            return (Heading::Forward, [0; _]);
        }
        let of_goal = self.marks_of(goal);
        std::mem::swap(&mut self.ends, &mut self.lowered);
        let of_start = self.marks_of(start);
        let gaps = of_start.iter().zip(of_goal).map(|(start, goal)| start - goal);
        let (behind, beyond) =
            gaps.fold((0, 0), |(least, most), gap| (gap.min(least), gap.max(most)));
        if beyond >= -behind {
            return (Heading::Forward, of_goal);
        }
        std::mem::swap(&mut self.ends, &mut self.lowered);
        (Heading::Backward, of_start)
    }

    /// The least cost, and the number of the arrival from which the last jump goes. The meter is told
    /// which way the search went.
    pub(super) fn search(
        &mut self,
        ends: [RingedCell; 2],
        meter: &mut Meter,
    ) -> Result<Option<(u64, u32)>> {
        let (octile, [start, goal]) = (self.jumps.octile, ends);
        let is_clear = self.jumps.joins(start, goal);
        let marks;
        (meter.heading, marks) =
            if is_clear { (Heading::Forward, [0; _]) } else { self.choose_heading(ends) };
        let [start, goal] = if meter.heading == Heading::Forward { ends } else { [goal, start] };
        meter.expand(|| (octile.node(start), Cost::ZERO))?;
        meter.budget.spend(1)?;
        // A jump goes diagonally first, so one may lead back where none leads there.
        if is_clear || meter.heading == Heading::Backward && self.jumps.joins(start, goal) {
            return Ok(Some((octile.distance(start, goal), 0)));
        }
        // If only one of the ends has a way to the landmarks, there is none between them.
        let is_joined =
            |label: &&CornerLabel| (label.marks[0] == i16::MAX) == (marks[0] == i16::MAX);
        let firsts = self.ends.iter().map(|end| &self.labels[end.corner()]).filter(is_joined);
        let bounds = CornerEstimate { jumps: &self.jumps, goal, marks, shift: self.shift };
        let least =
            firsts.map(|label| octile.distance(start, label.point) + bounds.best(label)).min();
        let Some(least) = least else { return Ok(None) };
        self.restart(least, octile.straight / 4);
        self.expand_from(start, (goal, marks), meter)
    }

    fn expand_from(
        &mut self,
        start: RingedCell,
        (goal, marks): (RingedCell, LandmarkCosts),
        meter: &mut Meter,
    ) -> Result<Option<(u64, u32)>> {
        let Self { jumps, successors, labels, queue, ends, lowered, shift, .. } = self;
        let (jumps, mut best) = (&**jumps, (UNREACHED, 0));
        let bounds = CornerEstimate { jumps, goal, marks, shift: *shift };
        let (mut parent, mut fallen) = (0, relax((labels, jumps), (start, 0), ends, lowered));
        loop {
            meter.generate(fallen.len() as u64);
            for &at in fallen {
                let label = &labels[at.corner()];
                successors.prefetch(at);
                let arrival = Arrival { cost: label.cost, at, parent };
                queue.push(label.cost + bounds.best(label), arrival);
            }
            let (point, arrival) = loop {
                let (number, arrival) = match queue.pop() {
                    Some(next) if queue.floor() < best.0 => next,
                    _ => return Ok((best.0 < UNREACHED).then_some(best)),
                };
                let label = &labels[arrival.at.corner()];
                let [open, by_marks] = bounds.of(label);
                if label.cost != arrival.cost || label.cost + open.max(by_marks) >= best.0 {
                    continue;
                }
                meter.expand(|| (jumps.octile.node(label.point), Cost(label.cost)))?;
                meter.budget.spend(1)?;
                parent = number;
                if by_marks > open || !jumps.joins(label.point, goal) {
                    break (label.point, arrival);
                }
                best = (label.cost + open, number);
            };
            let onward = successors.of(arrival.at, jumps);
            fallen = relax((labels, jumps), (point, arrival.cost), onward, lowered);
        }
    }

    /// The corners of the last search's path, from the arrival with this number back.
    pub(super) fn corners_before(&self, last: u32) -> impl Iterator<Item = RingedCell> {
        let arrival = |number: u32| (number != 0).then(|| self.queue.get(number));
        let arrivals = std::iter::successors(arrival(last), move |later| arrival(later.parent));
        arrivals.map(|arrival| self.labels[arrival.at.corner()].point)
    }

    pub(super) fn memory(&self) -> usize {
        self.jumps.memory() + self.successors.memory() + bytes(&self.labels) + self.queue.memory()
    }
}
