//! Costs. Users write [`Price`]s; a search adds whole ticks ([`Cost`]); a [`Scale`] says how many ticks
//! make 1.
//!
//! A move costs the piece's own price times the ground's. Each of the two has a scale, which a [`Spread`]
//! chooses, and the product of their ticks is exact. Where sums of such products cannot fit, a
//! [`Rounding`] drops the low bits of each.

mod decimal;
mod number;
mod price;
mod rounding;
mod scale;
mod spread;

pub(crate) use decimal::Decimal;
pub(crate) use number::Number;
pub(crate) use price::{Price, Ratio, without_noise};
pub(crate) use rounding::{Attempt, MoveCosts, Rounding};
pub(crate) use scale::Scale;
pub(crate) use spread::Spread;

use crate::base::error::{Cause, Error, Result};

/// The cost of a move or a path, in whole ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(pub(crate) u64);

impl Cost {
    /// No cost at all.
    pub const ZERO: Self = Self(0);
    /// No path can cost so much, so a bound or an estimate as large as this is as good as infinite.
    pub(crate) const BEYOND_ANY: f64 = 9e18;
    /// One tick.
    pub const ONE: Self = Self(1);
    /// The greatest lawful cost. Two of them add without wrapping.
    pub(crate) const MAX: Self = Self(i64::MAX as u64);

    /// A cost of so many ticks.
    pub const fn new(ticks: u64) -> Self {
        Self(ticks)
    }

    /// The number of ticks.
    pub const fn ticks(self) -> u64 {
        self.0
    }

    /// The sum of two costs.
    ///
    /// # Errors
    /// If the sum needs more than 63 bits.
    #[inline]
    pub fn plus(self, other: Self) -> Result<Self> {
        let sum = Self(self.0.saturating_add(other.0));
        if sum <= Self::MAX { Ok(sum) } else { Err(overflow()) }
    }

    /// Saturates, so that an overflow is reported by the next [`Self::plus`].
    #[inline]
    pub(crate) fn times(self, factor: u64) -> Self {
        Self(self.0.saturating_mul(factor))
    }
}

#[cold]
pub(crate) fn overflow() -> Error {
    Error::new("the costs overflow 63 bits").because(Cause::Overflow).help("use smaller costs")
}

pub(crate) fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
