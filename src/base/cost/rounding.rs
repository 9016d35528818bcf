//! The unit of one search: how many low bits are dropped from the cost of each move.
//!
//! None are if the prices are exact and their sums fit. Otherwise the unit is the finest at which no
//! path can overflow; or a finer one, if that would blur the cheapest move. Only then can a sum overflow,
//! and the search is made again with a coarser unit.

use super::{Cost, Scale};
use crate::base::error::Error;

/// A move of this many bits is within one part in 2 * 10^9 of its price.
const PRECISE_BITS: u32 = 30;
/// Sums of this many bits leave room for estimates, and for every strategy's own arithmetic.
const SAFE_BITS: u32 = 59;
/// One move must fit whatever the unit.
const MOVE_BITS: u32 = 62;
/// After an overflow, so many more bits are dropped.
const COARSER_BITS: u32 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rounding {
    dropped: u32,
}

impl Rounding {
    pub(crate) const NONE: Self = Self { dropped: 0 };

    /// What a move of the piece's `own` ticks costs on `ground` of so many. It saturates, and it never
    /// falls as either grows.
    #[inline(always)]
    pub(crate) fn product(self, own: Cost, ground: Cost) -> Cost {
        if self.dropped == 0 { own.times(ground.0) } else { self.rounded(own, ground) }
    }

    /// [`Self::product`], where that is known to fit.
    #[inline(always)]
    pub(crate) fn product_in_range(self, own: Cost, ground: Cost) -> Cost {
        if self.dropped == 0 {
            Cost(own.0.wrapping_mul(ground.0))
        } else {
            self.rounded(own, ground)
        }
    }

    /// Only a free move costs nothing.
    #[inline(always)]
    fn rounded(self, own: Cost, ground: Cost) -> Cost {
        let exact = u128::from(own.0) * u128::from(ground.0);
        // Nearly every product fits one word, and that is much quicker to shift.
        if let Ok(exact) = i64::try_from(exact)
            && let Some(halves) = exact.checked_shr(self.dropped - 1)
            && halves > 0
        {
            return Cost((halves as u64 + 1) >> 1);
        }
        self.rounded_in_full(exact)
    }

    #[cold]
    fn rounded_in_full(self, exact: u128) -> Cost {
        let nearest = ((exact >> (self.dropped - 1)) + 1) >> 1;
        Cost(u64::try_from(nearest).unwrap_or(u64::MAX).max((exact > 0).into()))
    }

    /// The error for an answer that rounding may have spoilt.
    #[cold]
    pub(crate) fn inaccurate() -> Error {
        Error::new("the costs are too far apart, or too small, to be added to one part in 10^9")
            .help("make the dearest ground a wall, round the costs, or scale them")
    }

    /// Whether every product with `ground` is kept whole.
    pub(crate) fn keeps(self, ground: Cost) -> bool {
        ground.0.trailing_zeros() >= self.dropped
    }

    /// The scale of the products of a piece's `own` ticks and the `ground`'s.
    #[inline]
    pub(crate) fn scale(self, own: Scale, ground: Scale) -> Scale {
        if let (Scale::Exact(own), Scale::Exact(ground), 0) = (own, ground, self.dropped)
            && let Some(unit) = own.checked_mul(ground)
        {
            return Scale::Exact(unit);
        }
        Scale::Approximate {
            per_one: own.per_one() * ground.per_one() / 2f64.powi(self.dropped as i32),
            has_root: own.has_root() || ground.has_root(),
        }
    }
}

/// Which unit a search is to have.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Attempt {
    #[default]
    First,
    /// Sums of roots are kept exact as well, since the answer depends on which of them tie.
    KeepingTies,
    /// No path can overflow the unit, so several strategies all count in the same one.
    Safe,
    /// A sum overflowed at this rounding, so the unit must be coarser.
    After(Rounding),
}

/// What the choice of a unit depends on.
pub(crate) struct MoveCosts {
    pub(crate) own_scale: Scale,
    pub(crate) ground_scale: Scale,
    /// The least ticks above zero, and the most, of the piece and of the ground.
    pub(crate) own: [Cost; 2],
    pub(crate) ground: [Cost; 2],
    /// No cheapest path is expected to have more moves.
    pub(crate) longest: u64,
}

impl MoveCosts {
    /// Whole numbers are never rounded, since their sums are printed as if exact.
    #[inline]
    pub(crate) fn are_whole(own_scale: Scale, ground_scale: Scale) -> bool {
        matches!((own_scale, ground_scale), (Scale::Exact(1), Scale::Exact(1)))
    }

    /// The bits of the cheapest move that is not free, and of the dearest, before any are dropped.
    fn bits(&self) -> [u32; 2] {
        [0, 1].map(|end| {
            let product = u128::from(self.own[end].0) * u128::from(self.ground[end].0);
            u128::BITS - product.leading_zeros()
        })
    }

    /// The costs must not be whole. `None` if no other unit could help after an overflow.
    pub(crate) fn rounding(&self, attempt: Attempt) -> Option<Rounding> {
        let [cheapest, dearest] = self.bits();
        let safe = (dearest + self.longest.max(1).ilog2() + 1).saturating_sub(SAFE_BITS);
        let precise = cheapest.saturating_sub(PRECISE_BITS + 1);
        let usual = safe.min(precise).max(dearest.saturating_sub(MOVE_BITS));
        let exact = Rounding::NONE.scale(self.own_scale, self.ground_scale);
        let dropped = match attempt {
            Attempt::First if exact.is_exact() && !exact.has_root() => 0,
            Attempt::KeepingTies if exact.is_exact() => 0,
            Attempt::First | Attempt::KeepingTies => usual,
            Attempt::Safe => safe,
            Attempt::After(last) if last.dropped < usual => usual,
            // States and formulas can make a path dearer than is expected, but not without end.
            Attempt::After(last) if last.dropped > safe + COARSER_BITS => return None,
            Attempt::After(last) => last.dropped + COARSER_BITS,
        };
        Some(Rounding { dropped: dropped.min(u128::BITS - 1) })
    }

    /// The fewest ticks of a sum in which one move's rounding is at most one part in 2 * 10^9.
    pub(crate) fn precise_ticks(&self, rounding: Rounding) -> Cost {
        let of_product = if rounding == Rounding::NONE { 0.0 } else { 0.5 };
        let of_ground = if self.ground_scale.is_exact() { 0.0 } else { 0.5 * self.own[1].0 as f64 };
        Cost((2e9 * (of_product + of_ground / 2f64.powi(rounding.dropped as i32))) as u64)
    }
}
