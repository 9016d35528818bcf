//! Canonical ordering for any stepping piece (after Sturtevant and Rabin, "Canonical Orderings on
//! Grids", 2016): leaps that need not be tried, given the leap that arrived.
//!
//! After leap a from p, leap b is skipped if p has another lawful way to the same cell, of one leap
//! or two, that is cheaper, or as cheap and ends in a leap that ranks after b. Each cell's
//! last-ranking cheapest way in is then never skipped, so every cost stays exact. It needs even
//! ground and costs above zero.

use crate::rule::Stride;

/// Sets of leaps are looked up this many bits at a time.
const HALF: usize = 6;

/// For each arriving leap and each half of the legal leaps of p, the leaps to skip.
pub(super) struct Detours(Box<[[[u16; 1 << HALF]; 2]; 16]>);

impl Default for Detours {
    fn default() -> Self {
        Self(Box::new([[[0; 1 << HALF]; 2]; 16]))
    }
}

impl Detours {
    pub(super) fn new(leaps: &[Stride]) -> Self {
        // Only an unguarded leap is known to be lawful as the second of two, so those rank last.
        // Otherwise the leap queued last, and so tried first, ranks first: on open ground the search
        // then runs straight down the one path that is not skipped.
        let rank = |index: usize| (leaps[index].ray.guard.is_empty(), std::cmp::Reverse(index));
        let replaces = |first: usize, a: usize, b: usize| {
            let (by, cost) = (leaps[a].ray.by + leaps[b].ray.by, leaps[a].cost.0 + leaps[b].cost.0);
            let beats =
                |other: u64, last: usize| other < cost || other == cost && rank(last) > rank(b);
            let mut seconds =
                leaps.iter().enumerate().filter(|(_, second)| second.ray.guard.is_empty());
            let (left, spent) = (by - leaps[first].ray.by, leaps[first].cost.0);
            by.longest() == 0
                || left.longest() == 0 && beats(spent, first)
                || seconds.any(|(last, second)| {
                    second.ray.by == left && beats(spent + second.cost.0, last)
                })
        };
        let mut detours = Self::default();
        for (a, halves) in detours.0.iter_mut().enumerate().take(leaps.len()) {
            for first in 0..leaps.len() {
                let skipped =
                    (0..leaps.len()).fold(0, |set, b| set | u16::from(replaces(first, a, b)) << b);
                let sets = halves[first / HALF].iter_mut().enumerate();
                sets.filter(|(legal, _)| legal >> (first % HALF) & 1 != 0)
                    .for_each(|(_, set)| *set |= skipped);
            }
        }
        detours
    }

    /// The leaps to skip after `arrival`, from a cell whose legal leaps are the low bits of `legal`.
    #[inline]
    pub(super) fn after(&self, arrival: usize, legal: u64) -> u64 {
        let [low, high] = &self.0[arrival & 15];
        u64::from(low[legal as usize % (1 << HALF)] | high[(legal as usize >> HALF) % (1 << HALF)])
    }
}
