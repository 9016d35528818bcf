//! How many ticks make a cost of 1.

use super::{Cost, Number, Price, Ratio};

/// A root is good to this many digits.
const ROOT_DIGITS: i32 = 11;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scale {
    /// Every price is a whole number of ticks, of which so many make 1.
    Exact(u64),
    /// Prices are rounded to ticks.
    Approximate { per_one: f64, has_root: bool },
}

impl Default for Scale {
    fn default() -> Self {
        Self::Exact(1)
    }
}

impl Scale {
    pub(crate) fn per_one(self) -> f64 {
        match self {
            Self::Exact(unit) => unit as f64,
            Self::Approximate { per_one, .. } => per_one,
        }
    }

    /// The ticks of a cost of 1.
    pub(crate) fn unit(self) -> Cost {
        self.ticks(Price::ONE)
    }

    #[inline]
    pub(crate) fn is_exact(self) -> bool {
        matches!(self, Self::Exact(_))
    }

    /// Whether some price is the fraction that stands in for a square root.
    #[inline]
    pub(super) fn has_root(self) -> bool {
        match self {
            Self::Exact(unit) => unit.is_multiple_of(Ratio::ROOT_PRIME),
            Self::Approximate { has_root, .. } => has_root,
        }
    }

    /// `price` in ticks, which saturate. It is exact if the scale is, and was chosen for it.
    pub(crate) fn ticks(self, price: Price) -> Cost {
        match (self, price) {
            (Self::Exact(unit), Price::Exact(Ratio { above, below })) => {
                let ticks = u128::from(above) * u128::from(unit) / u128::from(below);
                Cost(ticks.try_into().unwrap_or(u64::MAX))
            }
            _ => self.ticks_of_float(price.real()),
        }
    }

    /// The nearest number of ticks. Only a price of zero is free.
    #[inline]
    pub(crate) fn ticks_of_float(self, price: f64) -> Cost {
        Cost(((price * self.per_one() + 0.5) as u64).max((price > 0.0).into()))
    }

    /// The most ticks that count as no more than `bound`. A cost that was given out as a float is
    /// within itself, though that float was rounded.
    pub(crate) fn at_most(self, bound: Price) -> Cost {
        let slack = match (self, bound) {
            (Self::Approximate { .. }, _) => 1e-9,
            _ if self.has_root() => 1e-10,
            (Self::Exact(_), Price::Approximate(_)) => 1e-15,
            (Self::Exact(_), Price::Exact(_)) => return self.ticks(bound).min(Cost::MAX),
        };
        Cost((bound.real() * self.per_one() * (1.0 + slack)) as u64).min(Cost::MAX)
    }

    /// [`Self::number`] as a float. Mostly one division gives the same.
    #[inline(always)]
    pub(crate) fn real(self, cost: Cost) -> f64 {
        match self {
            Self::Exact(unit) if cost.0.max(unit) < 1 << 53 && !self.has_root() => {
                cost.0 as f64 / unit as f64
            }
            Self::Approximate { per_one, has_root: false } => cost.0 as f64 / per_one,
            Self::Exact(_) | Self::Approximate { .. } => self.real_as_printed(cost),
        }
    }

    #[inline(never)]
    fn real_as_printed(self, cost: Cost) -> f64 {
        self.number(cost).real()
    }

    #[inline]
    pub(crate) fn number(self, cost: Cost) -> Number {
        match self {
            Self::Exact(1) => Number::Whole(cost.0 as i64),
            Self::Exact(unit) if cost.0.is_multiple_of(unit) || !self.has_root() => {
                Number::fraction(cost.0, unit)
            }
            Self::Exact(_) | Self::Approximate { .. } => {
                let value = cost.0 as f64 / self.per_one();
                let value =
                    if self.has_root() && value > 0.0 { to_root_digits(value) } else { value };
                Number::whole(value).map_or(Number::Real(value), Number::Whole)
            }
        }
    }
}

impl Price {
    /// The price as it is printed.
    pub(crate) fn number(self) -> Number {
        match self {
            Self::Exact(Ratio { above, below }) => Scale::Exact(below).number(Cost(above)),
            Self::Approximate(bits) => Number::Real(f64::from_bits(bits)),
        }
    }
}

/// Further digits would be those of the fraction that stands in for a root.
#[inline]
fn to_root_digits(value: f64) -> f64 {
    let digits = (value as u64).checked_ilog10();
    let magnitude = digits.map_or_else(|| value.log10().floor() as i32, |digits| digits as i32);
    let shift = 10f64.powi((ROOT_DIGITS - 1 - magnitude).clamp(0, 300));
    (value * shift).round() / shift
}
