//! The stops that a tour has visited so far, and what can be proved of the rest.

use crate::base::{Cost, Lists};
use crate::space::tours::Tours;

/// Up to so many stops are also kept as the bits of a [`StopMask`].
const MASKED_STOPS: usize = StopMask::BITS as usize;

pub(super) type StopMask = u128;

#[derive(Clone, Copy)]
struct StopFacts {
    is_free: bool,
    is_required: bool,
    can_end: bool,
    /// How many of its neighbours are free, or are the start to which a closed tour returns.
    links: u32,
    /// The most that a move onto it costs.
    gain: u64,
}

impl StopFacts {
    /// Whether it must be entered at once, or be the last.
    #[inline(always)]
    fn is_tight(self) -> bool {
        self.is_free & self.is_required & (self.links < 2)
    }
}

/// What a tour can still get to.
pub(super) struct Reach {
    /// The stops, if the graph is small.
    pub(super) mask: Option<StopMask>,
    /// The most that the rest of the tour can cost.
    pub(super) gain: u64,
}

pub(super) struct Trail<'a> {
    tours: &'a Tours,
    neighbours: &'a Lists,
    stops: Vec<StopFacts>,
    /// The start, if the tour must return to it.
    pub(super) home: Option<u32>,
    /// Of the free stops: how many are required; how many are tight, and of those cannot end a tour; how many can.
    pub(super) missing: usize,
    tight: [i32; 2],
    ends: usize,
    /// The gain of the free stops and of the home.
    pub(super) gain: u64,
    /// The free stops, those that are required and those that can end; and where each stop's moves lead.
    free: StopMask,
    masks: [StopMask; 2],
    onward: Vec<StopMask>,
    /// A large graph is flooded only as often as the steps made have paid for.
    credit: usize,
    seen: Vec<bool>,
    flooded: Vec<u32>,
}

impl<'a> Trail<'a> {
    pub(super) fn new(tours: &'a Tours) -> Self {
        let (neighbours, count) = (tours.neighbours(), tours.cells.len());
        let facts = |((&is_required, can_end), around): ((&bool, bool), &[u32])| StopFacts {
            is_free: false,
            is_required,
            can_end: can_end && !tours.is_closed,
            links: around.len() as u32,
            gain: 0,
        };
        let mut stops = Vec::from_iter(
            tours.required.iter().zip(tours.end_stops()).zip(neighbours.iter()).map(facts),
        );
        let mut onward = vec![0; if count <= MASKED_STOPS { count } else { 0 }];
        for ((from, to), &Cost(cost)) in tours.arcs().zip(&tours.costs) {
            stops[to as usize].gain = cost.max(stops[to as usize].gain);
            onward.get_mut(from as usize).into_iter().for_each(|mask| *mask |= 1 << to);
        }
        let mask = |has: fn(&StopFacts) -> bool| {
            stops[..onward.len()].iter().rfold(0, |mask, stop| 2 * mask + StopMask::from(has(stop)))
        };
        let mut trail = Self {
            masks: [mask(|stop| stop.is_required), mask(|stop| stop.can_end)],
            tours,
            neighbours,
            stops,
            home: None,
            missing: 0,
            tight: [0; 2],
            ends: 0,
            gain: 0,
            free: 0,
            onward,
            credit: 0,
            seen: vec![false; count],
            flooded: Vec::new(),
        };
        tours.all_stops().for_each(|stop| trail.set_free(stop, true));
        trail
    }

    #[inline(always)]
    pub(super) fn is_free(&self, stop: u32) -> bool {
        self.stops[stop as usize].is_free
    }

    /// How many ways lead on from `stop`.
    #[inline(always)]
    pub(super) fn links(&self, stop: u32) -> u32 {
        self.stops[stop as usize].links
    }

    #[inline(always)]
    fn change(&mut self, stop: u32, change: impl FnOnce(&mut StopFacts)) {
        let facts = &mut self.stops[stop as usize];
        let was_tight = facts.is_tight();
        change(facts);
        let more = i32::from(facts.is_tight()) - i32::from(was_tight);
        self.tight[0] += more;
        self.tight[1] += more * i32::from(!facts.can_end);
    }

    #[inline(always)]
    fn set_free(&mut self, stop: u32, is_free: bool) {
        let StopFacts { is_required, can_end, gain, .. } = self.stops[stop as usize];
        self.change(stop, |facts| facts.is_free = is_free);
        let (required, ends) = (usize::from(is_required), usize::from(can_end));
        if is_free {
            (self.missing, self.ends, self.gain) =
                (self.missing + required, self.ends + ends, self.gain + gain);
        } else {
            (self.missing, self.ends, self.gain) =
                (self.missing - required, self.ends - ends, self.gain - gain);
        }
        if !self.onward.is_empty() {
            self.free ^= 1 << stop;
        }
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, stop: u32) {
        self.set_free(stop, false);
        self.credit += 2;
        self.neighbours
            .get(stop)
            .iter()
            .for_each(|&other| self.change(other, |facts| facts.links -= 1));
    }

    #[inline(always)]
    pub(super) fn leave(&mut self, stop: u32) {
        self.neighbours
            .get(stop)
            .iter()
            .for_each(|&other| self.change(other, |facts| facts.links += 1));
        self.set_free(stop, true);
    }

    /// Enters the first stop of a tour. It says false if no tour can begin there.
    pub(super) fn begin(&mut self, start: u32) -> bool {
        if self.tours.is_closed {
            self.set_free(start, false);
            (self.home, self.gain) = (Some(start), self.gain + self.stops[start as usize].gain);
        } else {
            self.enter(start);
        }
        !self.tours.begins_first || !self.tours.required[..start as usize].contains(&true)
    }

    /// Takes back [`Self::begin`]. Starts come in order, so where tours begin at their first cell, this one
    /// is left out for good.
    pub(super) fn finish(&mut self, start: u32) {
        if self.home.take().is_none() {
            return self.leave(start);
        }
        self.gain -= self.stops[start as usize].gain;
        self.set_free(start, true);
    }

    /// Leaves out every stop before `start`, if a tour must begin at its first cell.
    pub(super) fn pass_over_to(&mut self, start: u32) {
        if self.tours.begins_first {
            let earlier = Vec::from_iter((0..start).rev().take_while(|&stop| self.is_free(stop)));
            earlier.into_iter().for_each(|stop| self.enter(stop));
        }
    }

    /// Whether a move onto the free stop `next` leaves no dead end. A required stop with less than two
    /// links must be entered now, or else be the last.
    #[inline(always)]
    pub(super) fn leaves_no_dead_end(&self, next: u32) -> bool {
        let facts = self.stops[next as usize];
        let rescued = i32::from(facts.is_tight());
        let has_end = self.home.map_or(self.ends > 0, |home| self.links(home) > 0);
        has_end
            && self.tight[0] - rescued < 2
            && self.tight[1] == rescued * i32::from(!facts.can_end)
    }

    /// What can be reached from `node` over free stops; `None` if that lacks a required one, or an end.
    #[inline]
    pub(super) fn reach(&mut self, node: u32) -> Option<Reach> {
        if self.onward.is_empty() {
            return self.reach_far(node);
        }
        let first =
            self.tours.moves.get(node).iter().fold(0, |all, &to| all | 1 << self.tours.stop(to));
        let (mut touched, mut pending): (StopMask, _) = (first, first & self.free);
        while pending != 0 {
            let onward = self.onward[pending.trailing_zeros() as usize];
            pending = pending & (pending - 1) | onward & self.free & !touched;
            touched |= onward;
        }
        let (mask, [required, ends]) = (touched & self.free, self.masks);
        let has_end = self.home.map_or(mask & ends != 0, |home| touched >> home & 1 == 1);
        let (mut lost, mut gain) = (self.free & !mask, self.gain);
        if lost & required != 0 || !has_end {
            return None;
        }
        while self.tours.is_longest && lost != 0 {
            gain -= self.stops[lost.trailing_zeros() as usize].gain;
            lost &= lost - 1;
        }
        Some(Reach { mask: Some(mask), gain })
    }

    #[inline(never)]
    fn reach_far(&mut self, node: u32) -> Option<Reach> {
        if self.credit < self.flooded.len() {
            return Some(Reach { mask: None, gain: self.gain });
        }
        let (mut flooded, head) = (std::mem::take(&mut self.flooded), self.tours.stop(node));
        flooded.clear();
        flooded.push(head);
        let (mut done, mut missing, mut has_end) = (0, self.missing, false);
        let mut gain = self.home.map_or(0, |home| self.stops[home as usize].gain);
        while let Some(&stop) = flooded.get(done) {
            for &other in self.neighbours.get(stop) {
                let facts = self.stops[other as usize];
                has_end |= self.home == Some(other);
                if facts.is_free && !std::mem::replace(&mut self.seen[other as usize], true) {
                    (missing, gain) = (missing - usize::from(facts.is_required), gain + facts.gain);
                    has_end |= facts.can_end;
                    flooded.push(other);
                }
            }
            done += 1;
        }
        flooded.iter().for_each(|&stop| self.seen[stop as usize] = false);
        let is_live = missing == 0 && has_end;
        // A flood that proves something has paid for itself.
        self.credit -= if is_live { flooded.len().min(self.credit) } else { 0 };
        self.flooded = flooded;
        is_live.then_some(Reach { mask: None, gain })
    }

    /// Roughly the work of one step.
    pub(super) fn work_of_step(&self) -> u64 {
        (25 + 4 * self.neighbours.total() / self.stops.len().max(1) + self.onward.len()) as u64
    }

    /// How many stops the last flood of a large graph came to.
    pub(super) fn last_flood(&self) -> u64 {
        self.flooded.len() as u64
    }
}
