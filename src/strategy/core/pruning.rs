//! Leaps that need not be tried, given the leap that arrived: canonical ordering for any stepping
//! piece (after Sturtevant and Rabin, "Canonical Orderings on Grids", 2016).
//!
//! After leap a from p, leap b is skipped if p has another lawful way to the same cell, of one leap
//! or two, that is cheaper, or as cheap and ends in a leap that ranks after b. Each cell's
//! last-ranking cheapest way in is then never skipped, so every cost stays exact. It needs even
//! ground, costs above zero, and a search that expands a node again whenever its label improves.

use crate::base::{Cost, Feature, Features, Rounding};
use crate::rule::PricedRay;
use crate::space::{GROUP, GridView, RaySet};

/// Where a pair of leaps can be replaced by any other with the same sum.
const EVEN: Features = {
    use Feature::*;
    Features::of(&[Hex, Cubic, Wrapping, Slides, Guards, Portals, Pits, Avoidance, Reversed])
};

/// Sets of leaps are looked up this many bits at a time.
const HALF: usize = GROUP / 2;

/// For each arriving leap and each half of the legal leaps of p, the leaps to skip.
pub(crate) struct PruningTable {
    skipped: Box<[[[RaySet; 1 << HALF]; 2]; 16]>,
    /// The id of the pattern.
    made_for: Option<u64>,
}

impl Default for PruningTable {
    fn default() -> Self {
        Self { skipped: Box::new([[[0; 1 << HALF]; 2]; 16]), made_for: None }
    }
}

impl PruningTable {
    pub(super) fn supports(grid: &GridView) -> bool {
        // The table compares the piece's own costs, and rounding could turn a tie among those.
        let is_exact = grid.rounding == Rounding::NONE;
        grid.features().are_among(EVEN) && grid.cheapest() > Cost::ZERO && is_exact
    }

    /// Makes this the table for the first group of `grid`'s leaps.
    pub(super) fn prepare(&mut self, grid: &GridView) {
        if self.made_for.replace(grid.pattern.id) == Some(grid.pattern.id) {
            return;
        }
        let rays = grid.pattern.quiet_rays.iter();
        let leaps: Vec<_> = rays.filter(|priced| priced.ray.is_leap()).take(GROUP).collect();
        for (a, halves) in self.skipped.iter_mut().enumerate().take(leaps.len()) {
            *halves = [[0; 1 << HALF]; 2];
            for first in 0..leaps.len() {
                let needless = (0..leaps.len()).filter(|&b| replaces(&leaps, first, a, b));
                let needless = needless.fold(0, |set, b| set | 1 << b);
                let sets = halves[first / HALF].iter_mut().enumerate();
                sets.filter(|(legal, _)| legal >> (first % HALF) & 1 != 0)
                    .for_each(|(_, set)| *set |= needless);
            }
        }
    }

    /// The leaps to skip after `arrival`, from a cell that has the `legal` leaps.
    #[inline(always)]
    pub(super) fn after(&self, arrival: usize, legal: RaySet) -> RaySet {
        let ([low, high], legal) = (&self.skipped[arrival % 16], usize::from(legal));
        low[legal % (1 << HALF)] | high[(legal >> HALF) % (1 << HALF)]
    }
}

/// Whether leap `b` after leap `a` is needless where the leap `first` is legal in place of `a`.
fn replaces(leaps: &[&PricedRay], first: usize, a: usize, b: usize) -> bool {
    let (by, cost) = (leaps[a].ray.by + leaps[b].ray.by, leaps[a].cost.0 + leaps[b].cost.0);
    let (left, spent) = (by - leaps[first].ray.by, leaps[first].cost.0);
    // Only an unguarded leap is known to be lawful as the second of two, so those rank last.
    // Otherwise the leap queued last, and so tried first, ranks first: on open ground the search
    // then runs straight down the one path that is not skipped.
    let rank = |index: usize| (leaps[index].ray.guard.is_empty(), std::cmp::Reverse(index));
    let is_better = |other: u64, last: usize| other < cost || other == cost && rank(last) > rank(b);
    let mut seconds = leaps.iter().enumerate().filter(|(_, second)| second.ray.guard.is_empty());
    by.longest() == 0
        || left.longest() == 0 && is_better(spent, first)
        || seconds
            .any(|(last, second)| second.ray.by == left && is_better(spent + second.cost.0, last))
}
