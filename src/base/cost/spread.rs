//! What a set of prices needs of a scale: the ground's, or a piece's own.

use super::{Cost, Price, Ratio, Scale, gcd};
use crate::base::error::{Error, Result};

/// The dearest price of an approximate scale has this many bits, or one more.
const DEAREST_BITS: i32 = 61;
/// A piece's cheapest approximate price has this many bits, which leaves room for formulas to multiply
/// it. With fewer than the least, it would not be good to one part in 10^10.
const CHEAPEST_BITS: i32 = 42;
const LEAST_BITS: i32 = 34;

/// It always includes a price of 1, which is floor's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spread {
    /// The least common denominator, unless some price is approximate or that passes 64 bits.
    pub(crate) unit: Option<u64>,
    pub(crate) dearest: f64,
}

impl Default for Spread {
    fn default() -> Self {
        Self { unit: Some(1), dearest: 1.0 }
    }
}

impl Spread {
    pub(crate) fn with(self, price: Price) -> Self {
        let unit = match price {
            Price::Exact(Ratio { below, .. }) => {
                self.unit.and_then(|unit| unit.checked_mul(below / gcd(unit, below)))
            }
            Price::Approximate(_) => None,
        };
        Self { unit, dearest: self.dearest.max(price.real()) }
    }

    /// [`Self::with`] for a lawful float. A map may have millions, too many to make a fraction of each.
    #[inline]
    pub(crate) fn with_float(self, price: f64) -> Self {
        let is_whole_at = |unit: u64| {
            let ticks = (price * unit as f64 + 0.5) as i64 as f64;
            ticks < 1e14 && ticks / unit as f64 == price
        };
        if self.unit.is_none_or(is_whole_at) {
            Self { dearest: self.dearest.max(price), ..self }
        } else {
            self.with(Price::of_lawful(price))
        }
    }

    /// The coarsest scale at which every price is whole, if they all fit it. Whole prices are never
    /// rounded, so one that is too dear is an overflow once it is paid.
    fn exact_scale(self) -> Option<Scale> {
        let fits = |&unit: &u64| unit == 1 || self.dearest * unit as f64 <= Cost::MAX.0 as f64;
        self.unit.filter(fits).map(Scale::Exact)
    }

    /// The finest power of two that holds the dearest price.
    fn finest_bits(self) -> i32 {
        (DEAREST_BITS - (self.dearest as u64).ilog2() as i32).max(0)
    }

    pub(crate) fn scale_of_ground(self) -> Scale {
        self.exact_scale().unwrap_or_else(|| approximate(self.finest_bits()))
    }

    /// The scale of a piece that has these `prices`.
    pub(crate) fn scale_of_piece(prices: &[Price]) -> Result<Scale> {
        let spread = prices.iter().fold(Self::default(), |spread, &price| spread.with(price));
        if let Some(exact) = spread.exact_scale() {
            return Ok(exact);
        }
        let paid = prices.iter().map(|price| price.real()).filter(|&price| price > 0.0);
        let cheapest_bits = paid.fold(1.0, f64::min).log2().floor() as i32;
        let bits = (CHEAPEST_BITS - cheapest_bits).min(spread.finest_bits());
        if cheapest_bits + bits < LEAST_BITS {
            let message = "its costs are too far apart, or too small, to be added accurately";
            return Err(Error::new(message).help("round them to fewer digits, or scale them"));
        }
        Ok(approximate(bits))
    }
}

fn approximate(bits: i32) -> Scale {
    Scale::Approximate { per_one: 2f64.powi(bits), has_root: false }
}
