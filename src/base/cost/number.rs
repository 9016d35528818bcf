//! Numbers as they enter and leave the engine.

use std::fmt;

use crate::base::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Whole(i64),
    Real(f64),
    /// A decimal with more digits than a float keeps: `above / (2^twos * 5^fives)`.
    Long {
        above: u64,
        twos: u8,
        fives: u8,
    },
}

impl Number {
    /// A float keeps any decimal of this many digits.
    pub(super) const FLOAT_DIGITS: u32 = 15;

    /// A number written with a point or an exponent. `None` if `text` is no number.
    ///
    /// A number with more than nine places is a float, whose last digits may be noise, as numpy prints
    /// them. Any other keeps all its digits, or is refused.
    pub(crate) fn of_decimal(text: &str) -> Option<Result<Self>> {
        let real: f64 = text.parse().ok()?;
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let all = format!("{}{fraction}", whole.trim_start_matches('+'));
        let digits = all.trim_end_matches('0');
        let places = (digits.len() as i64 + fraction.len() as i64 - all.len() as i64)
            .saturating_sub(exponent.parse().unwrap_or(0));
        let is_short =
            digits.trim_start_matches('0').len() <= Self::FLOAT_DIGITS as usize && real < 1e15;
        if is_short || places > 9 || !(0.0..9.2e18).contains(&real) {
            return Some(Ok(Self::Real(real)));
        }
        let exact = digits.parse::<u64>().map(|digits| match u32::try_from(places) {
            Ok(places) => Self::fraction(digits, 10u64.pow(places)),
            Err(_) => Self::Whole(digits as i64 * 10i64.pow(places.unsigned_abs() as u32)),
        });
        let too_long = |_| Error::new("this number has too many digits").help("use at most 19");
        Some(exact.map_err(too_long))
    }

    /// `above / below`: exact if it is a decimal that ends, and otherwise the nearest float.
    pub(super) fn fraction(above: u64, below: u64) -> Self {
        if above.is_multiple_of(below) {
            return Self::Whole((above / below) as i64);
        }
        let (real, twos) = (above as f64 / below as f64, below.trailing_zeros());
        let fives = (below >> twos).ilog(5);
        let is_short = || real < 10f64.powi(Self::FLOAT_DIGITS as i32 - twos.max(fives) as i32);
        if 5u64.pow(fives) << twos != below || is_short() && above.max(below) < 1 << 53 {
            return Self::Real(real);
        }
        let long = Self::Long { above, twos: twos as u8, fives: fives as u8 };
        let (text, nearest) = (long.to_string(), long.real());
        if nearest.to_string() == text { Self::Real(nearest) } else { long }
    }

    /// The denominator of a [`Self::Long`].
    pub(super) fn below(twos: u8, fives: u8) -> u64 {
        5u64.pow(fives.into()) << twos
    }

    /// `value` as a whole number, if it is one that fits.
    #[inline]
    pub(crate) fn whole(value: f64) -> Option<i64> {
        (value.fract() == 0.0 && value.abs() < 9e18).then_some(value as i64)
    }

    /// The nearest float.
    pub(crate) fn real(self) -> f64 {
        match self {
            Self::Whole(value) => value as f64,
            Self::Real(value) => value,
            Self::Long { .. } => self.to_string().parse().unwrap_or(f64::NAN),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(value) => value.fmt(f),
            Self::Real(value) => value.fmt(f),
            Self::Long { above, twos, fives } => {
                let below = u128::from(Self::below(twos, fives));
                let mut left = u128::from(above) % below;
                write!(f, "{}.", u128::from(above) / below)?;
                while left > 0 {
                    write!(f, "{}", 10 * left / below)?;
                    left = 10 * left % below;
                }
                Ok(())
            }
        }
    }
}
