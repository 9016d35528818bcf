//! The stops that a tour has visited so far, and what can be proved of the rest.

use crate::base::{Cost, Lists};
use crate::space::tours::Tours;

/// Up to so many stops are also kept as the bits of a [`StopMask`].
const MASKED_STOPS: usize = StopMask::BITS as usize;

pub(super) type StopMask = u128;

/// It is added to the slack of a stop that is visited, and to that of one that is not required.
const VISITED: u32 = 1 << 31;
const OPTIONAL: u32 = 1 << 30;
/// What a tight stop adds to their tally: one to the low half, and if it cannot end a tour, one to the high half.
const TIGHT_END: u64 = 1;
const TIGHT_PASSAGE: u64 = 1 << 32 | 1;

#[derive(Clone, Copy)]
struct StopFacts {
    /// Its links: how many of its neighbours are free, or are the start to which a closed tour returns. With
    /// the two marks above, it is below 2 only for a **tight** stop, which must be entered at once or be the last.
    slack: u32,
    is_required: bool,
    can_end: bool,
    tally: u64,
    /// The most that a move onto it costs.
    gain: u64,
}

impl StopFacts {
    #[inline(always)]
    fn is_free(self) -> bool {
        self.slack < VISITED
    }

    #[inline(always)]
    fn tally_if(self, is_counted: bool) -> u64 {
        self.tally * u64::from(is_counted)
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
    /// Of the free stops: how many are required, the tally of those that are tight, and how many can end a tour.
    pub(super) missing: usize,
    tight: u64,
    ends: usize,
    /// The gain of the free stops and of the home.
    pub(super) gain: u64,
    /// These masks, and the two lists below, serve only a small graph.
    free: StopMask,
    required: StopMask,
    can_end: StopMask,
    /// For each stop: where its moves lead, and its neighbours.
    onward: Vec<StopMask>,
    around: Vec<StopMask>,
    /// A large graph is flooded only as often as the steps made have paid for.
    credit: usize,
    seen: Vec<bool>,
    flooded: Vec<u32>,
}

impl<'a> Trail<'a> {
    pub(super) fn new(tours: &'a Tours) -> Self {
        let (neighbours, count) = (tours.neighbours(), tours.cells.len());
        let facts = |((&is_required, can_end), around): ((&bool, bool), &[u32])| StopFacts {
            slack: around.len() as u32 + VISITED + if is_required { 0 } else { OPTIONAL },
            is_required,
            can_end: can_end && !tours.is_closed,
            tally: if can_end && !tours.is_closed { TIGHT_END } else { TIGHT_PASSAGE },
            gain: 0,
        };
        let mut stops = Vec::from_iter(
            tours.required.iter().zip(tours.end_stops()).zip(neighbours.iter()).map(facts),
        );
        let mut onward = vec![0; if count <= MASKED_STOPS { count } else { 0 }];
        for ((from, to), &Cost(cost)) in tours.arcs().zip(&tours.costs) {
            stops[to as usize].gain = cost.max(stops[to as usize].gain);
            if let Some(mask) = onward.get_mut(from as usize) {
                *mask |= 1 << to;
            }
        }
        let mask = |has: fn(&StopFacts) -> bool| {
            stops[..onward.len()].iter().rfold(0, |mask, stop| 2 * mask + StopMask::from(has(stop)))
        };
        let mut trail = Self {
            required: mask(|stop| stop.is_required),
            can_end: mask(|stop| stop.can_end),
            around: neighbours
                .iter()
                .take(onward.len())
                .map(|all| all.iter().fold(0, |mask, &it| mask | 1 << it))
                .collect(),
            tours,
            neighbours,
            stops,
            home: None,
            missing: 0,
            tight: 0,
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
        self.stops[stop as usize].is_free()
    }

    /// How many ways lead on from `stop`.
    #[inline(always)]
    pub(super) fn links(&self, stop: u32) -> u32 {
        self.stops[stop as usize].slack % OPTIONAL
    }

    #[inline(always)]
    fn set_free(&mut self, stop: u32, is_free: bool) {
        let facts = &mut self.stops[stop as usize];
        facts.slack ^= VISITED;
        let (required, ends) = (usize::from(facts.is_required), usize::from(facts.can_end));
        let tight = facts.tally_if(facts.slack % VISITED < 2);
        if is_free {
            (self.missing, self.ends) = (self.missing + required, self.ends + ends);
            (self.tight, self.gain) = (self.tight + tight, self.gain + facts.gain);
        } else {
            (self.missing, self.ends) = (self.missing - required, self.ends - ends);
            (self.tight, self.gain) = (self.tight - tight, self.gain - facts.gain);
        }
        // A large graph does not read this.
        self.free ^= (1 as StopMask).wrapping_shl(stop);
    }

    #[inline(always)]
    pub(super) fn enter(&mut self, stop: u32) {
        self.set_free(stop, false);
        self.credit += 2;
        let mut tight = 0;
        for &other in self.neighbours.get(stop) {
            let facts = &mut self.stops[other as usize];
            facts.slack -= 1;
            tight += facts.tally_if(facts.slack == 1);
        }
        self.tight += tight;
    }

    #[inline(always)]
    pub(super) fn leave(&mut self, stop: u32) {
        let mut tight = 0;
        for &other in self.neighbours.get(stop) {
            let facts = &mut self.stops[other as usize];
            tight += facts.tally_if(facts.slack == 1);
            facts.slack += 1;
        }
        self.tight -= tight;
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

    /// Takes back [`Self::begin`].
    pub(super) fn finish(&mut self, start: u32) {
        if self.home.take().is_none() {
            return self.leave(start);
        }
        self.gain -= self.stops[start as usize].gain;
        self.set_free(start, true);
    }

    /// Leaves out every stop before `start`, if a tour must begin at its first cell. Starts come in
    /// order, so those are left out for good.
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
        self.tight - facts.tally_if(facts.slack < 2) <= TIGHT_END
            && self.home.map_or(self.ends > 0, |home| self.links(home) > 0)
    }

    /// The free stops, if the graph is small and they are all required. A tour must then reach just those.
    #[inline(always)]
    pub(super) fn all_due(&self) -> Option<StopMask> {
        (!self.onward.is_empty() && self.free & !self.required == 0).then_some(self.free)
    }

    /// Whether the free neighbours of `stop` are joined by free stops. If all of those are required, they must be.
    #[inline(always)]
    pub(super) fn stays_whole(&self, stop: u32) -> bool {
        // No tour passes through its only end.
        let passable = if self.ends == 1 { self.free & !self.can_end } else { self.free };
        let beside = self.around[stop as usize] & passable;
        let mut joined = beside & beside.wrapping_neg();
        let mut layer = joined;
        while layer != 0 && beside & !joined != 0 {
            let mut next = 0;
            while layer != 0 {
                next |= self.around[layer.trailing_zeros() as usize];
                layer &= layer - 1;
            }
            layer = next & passable & !joined;
            joined |= layer;
        }
        beside & !joined == 0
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
        let mask = touched & self.free;
        let has_end = self.home.map_or(mask & self.can_end != 0, |home| touched >> home & 1 == 1);
        let (mut lost, mut gain) = (self.free & !mask, self.gain);
        if lost & self.required != 0 || !has_end {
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
                if facts.is_free() && !std::mem::replace(&mut self.seen[other as usize], true) {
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
