//! Costs. Users write exact fractions ([`Ratio`]); a search adds whole ticks ([`Cost`]); a
//! [`Scale`] says how many ticks make 1.

mod decimal;
mod number;

pub(crate) use decimal::Decimal;
pub(crate) use number::Number;

use crate::error::{Cause, Error, Result};

/// The cost of a move or a path, in whole ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(pub(crate) u64);

impl Cost {
    /// No cost at all.
    pub const ZERO: Self = Self(0);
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
    Error::new("the costs overflow 63 bits")
        .because(Cause::Overflow)
        .help("use smaller costs, or fewer decimal places")
}

/// A cost as the user wrote it: a fraction in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ratio {
    pub(crate) above: u64,
    pub(crate) below: u64,
}

impl Ratio {
    pub(crate) const ONE: Self = Self::whole(1);
    /// A convergent of √2, good to one part in 10^11. It orders `a + b√2` exactly for any two
    /// paths whose diagonal steps differ by fewer than 470,832.
    pub(crate) const SQRT2: Self = Self { above: 665_857, below: 470_832 };

    pub(crate) const fn whole(value: u64) -> Self {
        Self { above: value, below: 1 }
    }

    fn reduced(above: u64, below: u64) -> Self {
        let common = gcd(above, below);
        Self { above: above / common, below: below / common }
    }

    pub(crate) fn times(self, other: Self) -> Result<Self> {
        let (first, second) = (gcd(self.above, other.below), gcd(other.above, self.below));
        let above = (self.above / first).checked_mul(other.above / second);
        let below = (self.below / second).checked_mul(other.below / first);
        above.zip(below).map(|(above, below)| Self { above, below }).ok_or_else(overflow)
    }

    pub(crate) fn number(self) -> Number {
        Scale { unit: self.below }.number(Cost(self.above))
    }

    /// The fraction that `number` prints as, so that 0.1 is exactly a tenth.
    pub(crate) fn of(number: Number) -> Result<Self> {
        let negative = || Error::new("a cost cannot be negative").help("use zero or more");
        let value = match number {
            Number::Whole(value) => {
                return value.try_into().map(Self::whole).map_err(|_| negative());
            }
            Number::Long { above, twos, fives } if twos.max(fives) <= 9 => {
                return Ok(Self::reduced(above, Number::below(twos, fives)));
            }
            Number::Long { .. } => number.real(),
            Number::Real(value) if value < 0.0 => return Err(negative()),
            Number::Real(value) if value.is_finite() => value.abs(),
            Number::Real(_) => return Err(Error::new("a cost must be a finite number")),
        };
        // Arithmetic such as 3 * 0.1 leaves noise in the last place.
        let rounded = (value * 1e9).round() / 1e9;
        let places =
            |value: f64| value.to_string().split_once('.').map_or(0, |(_, places)| places.len());
        let is_noisy = places(value) > 9 && (rounded - value).abs() <= 1e-15 * value;
        let text = if is_noisy { rounded } else { value }.to_string();
        let (whole, places) = text.split_once('.').unwrap_or((&text, ""));
        if places.len() > 9 {
            return Err(Error::new("a cost can have at most 9 decimal places")
                .help("round it, or write \"sqrt2\" for the square root of 2"));
        }
        let above: u64 = format!("{whole}{places}").parse().map_err(|_| overflow())?;
        Ok(Self::reduced(above, 10u64.pow(places.len() as u32)))
    }
}

/// How many ticks make a cost of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    unit: u64,
}

impl Default for Scale {
    fn default() -> Self {
        Self { unit: 1 }
    }
}

impl Scale {
    /// The coarsest scale at which this one's costs and `ratio` are all whole.
    pub(crate) fn fitting(self, ratio: Ratio) -> Result<Self> {
        self.times(Self { unit: ratio.below / gcd(self.unit, ratio.below) })
    }

    /// The ticks of a cost of 1.
    pub(crate) fn unit(self) -> Cost {
        Cost(self.unit)
    }

    /// The scale of a product of two costs.
    #[inline]
    pub(crate) fn times(self, other: Self) -> Result<Self> {
        self.unit.checked_mul(other.unit).map(|unit| Self { unit }).ok_or_else(overflow)
    }

    /// `ratio` in ticks, rounded down; exact if the scale was fitted to it.
    pub(crate) fn ticks(self, ratio: Ratio) -> Cost {
        let ticks = u128::from(ratio.above) * u128::from(self.unit) / u128::from(ratio.below);
        Cost(ticks.try_into().unwrap_or(u64::MAX))
    }

    pub(crate) fn ratio(self, cost: Cost) -> Ratio {
        Ratio::reduced(cost.0, self.unit)
    }

    /// [`Self::number`] as a float. Mostly one division gives the same.
    #[inline]
    pub(crate) fn real(self, cost: Cost) -> f64 {
        match cost.0.max(self.unit) < 1 << 53 && !self.unit.is_multiple_of(Ratio::SQRT2.below) {
            true => cost.0 as f64 / self.unit as f64,
            false => self.number(cost).real(),
        }
    }

    #[inline]
    pub(crate) fn number(self, cost: Cost) -> Number {
        if self.unit == 1 {
            return Number::Whole(cost.0 as i64);
        }
        if cost.0.is_multiple_of(self.unit) || !self.unit.is_multiple_of(Ratio::SQRT2.below) {
            return Number::fraction(cost.0, self.unit);
        }
        let value = cost.0 as f64 / self.unit as f64;
        // Digits past the eleventh would be the convergent's, not those of √2.
        let magnitude = (value as u64)
            .checked_ilog10()
            .map_or_else(|| value.log10().floor() as i32, |digits| digits as i32);
        let shift = 10f64.powi((10 - magnitude).max(0));
        Number::Real((value * shift).round() / shift)
    }
}

pub(crate) fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
