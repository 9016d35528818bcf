//! An estimate for puzzles in which pieces must be taken off: each move takes only so many.

use crate::base::Cost;
use crate::space::positions::position::{CellId, GONE};
use crate::space::positions::rulebook::{Repertoire, Rulebook};

#[derive(Clone)]
pub(crate) struct Surplus {
    /// The cells that each piece covers, and that all must cover in the end.
    sizes: Vec<u64>,
    wanted: u64,
    /// The most cells that one move can clear.
    cleared: u64,
    cheapest: Cost,
}

impl Surplus {
    /// `None` if no piece can be taken off, or if one move might jump any number of them.
    pub(super) fn new(rules: &Rulebook, wanted: usize) -> Option<Self> {
        let sizes = rules.actors.iter().map(|it| rules.kinds[it.kind].offsets.len() as u64);
        let duties = || rules.actors.iter().map(|actor| actor.duties);
        let jumps = duties().any(|it| it.is_jumped);
        let takes = duties().any(|it| it.is_taken_by != [false; 2]);
        let has_one_screen = |it: &Repertoire| {
            it.others.is_empty()
                && it.rays.iter().all(|it| it.ray.is_leap() || it.ray.guard.is_empty())
        };
        if !jumps && !takes || jumps && !rules.repertoires.iter().all(has_one_screen) {
            return None;
        }
        let cleared = sizes.clone().max()? * (u64::from(jumps) + u64::from(takes));
        let [cheapest, _] = rules.cost_range()?;
        Some(Self { sizes: sizes.collect(), wanted: wanted as u64, cleared, cheapest })
    }

    /// `None` if too few pieces are left.
    #[inline]
    pub(super) fn cost(&self, at: &[CellId]) -> Option<Cost> {
        let left =
            self.sizes.iter().zip(at).map(|(&size, &anchor)| if anchor == GONE { 0 } else { size });
        let moves = left.sum::<u64>().checked_sub(self.wanted)?.div_ceil(self.cleared);
        Some(Cost(moves.saturating_mul(self.cheapest.0)).min(Cost::MAX))
    }
}
