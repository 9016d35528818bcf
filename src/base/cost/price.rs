//! A cost as its user gave it.

use super::{Number, gcd, overflow};
use crate::base::error::{Error, Result};

/// A float holds any decimal of 15 digits, and 64 bits hold a denominator of 18 places.
const DIGITS: i32 = 15;
const MOST_PLACES: i32 = 18;
/// No price reaches this, since no sum may.
const TOO_DEAR: f64 = (1u64 << 63) as f64;
/// The denominator of a square root other than √2, which makes it good to one part in 10^11.
const ROOT_UNIT: u64 = Ratio::SQRT2.below << 20;

/// A fraction in lowest terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ratio {
    pub(crate) above: u64,
    pub(crate) below: u64,
}

impl Ratio {
    /// A convergent of √2, good to one part in 10^11. It orders `a + b√2` exactly for any two
    /// paths whose diagonal steps differ by fewer than 470,832.
    pub(crate) const SQRT2: Self = Self { above: 665_857, below: 470_832 };
    /// A prime that divides the denominator of every root, and of no decimal.
    pub(super) const ROOT_PRIME: u64 = 577;

    fn reduced(above: u64, below: u64) -> Self {
        let common = gcd(above, below);
        Self { above: above / common, below: below / common }
    }

    fn times(self, other: Self) -> Option<Self> {
        let (first, second) = (gcd(self.above, other.below), gcd(other.above, self.below));
        let above = (self.above / first).checked_mul(other.above / second)?;
        Some(Self { above, below: (self.below / second).checked_mul(other.below / first)? })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Price {
    Exact(Ratio),
    /// The bits of a float that is no short decimal, such as a third or a measurement.
    Approximate(u64),
}

/// `value` without the noise that arithmetic such as 3 * 0.1 leaves in a float's last place.
#[inline]
pub(crate) fn without_noise(value: f64) -> f64 {
    // A cast is quicker than `round`. Above a million, a float has no ninth place to round.
    let billionths = value * 1e9;
    let whole = (billionths + 0.5) as i64 as f64;
    if (whole - billionths).abs() <= 1e-15 * billionths && value < 1e6 {
        whole / 1e9
    } else {
        value
    }
}

impl Price {
    pub(crate) const ONE: Self = Self::whole(1);
    pub(crate) const SQRT2: Self = Self::Exact(Ratio::SQRT2);

    pub(crate) const fn whole(value: u64) -> Self {
        Self::Exact(Ratio { above: value, below: 1 })
    }

    /// The N of a word such as `sqrt5`, in any letter case.
    pub(crate) fn radicand(word: &str) -> Option<u32> {
        let (root, digits) = word.trim().split_at_checked(4)?;
        let is_root =
            root.eq_ignore_ascii_case("sqrt") && digits.bytes().all(|c| c.is_ascii_digit());
        is_root.then(|| digits.parse().ok())?
    }

    /// The square root of `number`. Its whole factor is taken out, so that √20 ties with two of √5.
    pub(crate) fn root(number: u32) -> Self {
        let factor = (1..=number.isqrt()).rfind(|factor| number.is_multiple_of(factor * factor));
        let Some(factor) = factor else { return Self::whole(0) };
        let root = match number / (factor * factor) {
            1 => Ratio { above: 1, below: 1 },
            2 => Ratio::SQRT2,
            rest => {
                let above = (f64::from(rest).sqrt() * ROOT_UNIT as f64).round() as u64;
                let would_cancel = above.is_multiple_of(Ratio::ROOT_PRIME);
                Ratio::reduced(above + u64::from(would_cancel), ROOT_UNIT)
            }
        };
        Self::Exact(Ratio::reduced(root.above * u64::from(factor), root.below))
    }

    /// The fraction that `number` prints as, so that 0.1 is exactly a tenth.
    pub(crate) fn of(number: Number) -> Result<Self> {
        match number {
            Number::Whole(value) => value.try_into().map(Self::whole).map_err(|_| negative()),
            Number::Long { above, twos, fives } => {
                Ok(Self::Exact(Ratio::reduced(above, Number::below(twos, fives))))
            }
            Number::Real(value) => Self::of_float(value),
        }
    }

    /// Refuses a value that is negative, not finite or too large.
    pub(crate) fn of_float(value: f64) -> Result<Self> {
        if value < 0.0 {
            Err(negative())
        } else if !value.is_finite() {
            Err(Error::new("a cost must be a finite number"))
        } else if value >= TOO_DEAR {
            Err(overflow())
        } else {
            Ok(Self::of_lawful(without_noise(value.abs())))
        }
    }

    /// The price of a float that [`Self::of_float`] accepts, and that has no noise.
    pub(crate) fn of_lawful(value: f64) -> Self {
        if value as u64 as f64 == value {
            return Self::whole(value as u64);
        }
        let places = (DIGITS - 1 - value.log10().floor() as i32).clamp(0, MOST_PLACES);
        let below = 10u64.pow(places as u32);
        let above = (value * below as f64).round();
        if above / below as f64 == value {
            Self::Exact(Ratio::reduced(above as u64, below))
        } else {
            Self::Approximate(value.to_bits())
        }
    }

    /// The product, which is approximate if no fraction can hold it.
    pub(crate) fn times(self, other: Self) -> Result<Self> {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) if let Some(product) = a.times(b) => {
                Ok(Self::Exact(product))
            }
            _ => Self::of_float(self.real() * other.real()),
        }
    }

    #[inline]
    pub(crate) fn real(self) -> f64 {
        match self {
            Self::Exact(Ratio { above, below }) => above as f64 / below as f64,
            Self::Approximate(bits) => f64::from_bits(bits),
        }
    }
}

fn negative() -> Error {
    Error::new("a cost cannot be negative").help("use zero or more")
}
