//! Exact decimal numbers of up to 38 digits.

use std::fmt;

use super::Number;

/// `digits / 10^places`, with no more places than it needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Decimal {
    pub(crate) digits: i128,
    pub(crate) places: u32,
}

impl Decimal {
    /// A number that is written with more places than this is taken for a float.
    pub(crate) const MOST_WRITTEN_PLACES: u32 = 9;

    /// Squaring doubles the places, so a product with more than this is left to floats.
    const MOST_PLACES: u32 = 300;

    #[inline]
    pub(crate) fn new(mut digits: i128, mut places: u32) -> Self {
        while places > 0 && digits % 10 == 0 {
            (digits, places) = (digits / 10, places - 1);
        }
        Self { digits, places }
    }

    /// `text` has digits, and perhaps a sign and a point.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        Some(Self::new(format!("{whole}{fraction}").parse().ok()?, fraction.len() as u32))
    }

    /// `None` for a float that is no short decimal, such as a third.
    #[inline]
    pub(crate) fn of(number: Number) -> Option<Self> {
        if let Number::Whole(whole) = number {
            return Some(Self::new(whole.into(), 0));
        }
        let exact = Self::parse(&number.to_string())?;
        let is_short = exact.digits.unsigned_abs() < 10u128.pow(Number::FLOAT_DIGITS);
        let has_few_places = (1..=Self::MOST_WRITTEN_PLACES).contains(&exact.places);
        (is_short || has_few_places || matches!(number, Number::Long { .. })).then_some(exact)
    }

    /// The digits of both with as many places as either has.
    #[inline]
    pub(crate) fn aligned(self, other: Self) -> Option<(i128, i128)> {
        let places = self.places.max(other.places);
        Some((self.with_places(places)?, other.with_places(places)?))
    }

    /// Its digits with so many places, which must be no fewer than it has.
    #[inline]
    pub(crate) fn with_places(self, places: u32) -> Option<i128> {
        match places - self.places {
            0 => Some(self.digits),
            more => self.digits.checked_mul(10i128.checked_pow(more)?),
        }
    }

    /// `None` if the product is too long.
    #[inline]
    pub(crate) fn times(self, other: Self) -> Option<Self> {
        let product = Self::new(self.digits.checked_mul(other.digits)?, self.places + other.places);
        (product.places <= Self::MOST_PLACES).then_some(product)
    }

    /// `None` if the quotient never ends, or is too long.
    pub(crate) fn divided_by(self, divisor: Self) -> Option<Self> {
        let (mut above, below) = self.aligned(divisor)?;
        let mut places = 0;
        while above.checked_rem(below)? != 0 {
            (above, places) = (above.checked_mul(10)?, places + 1);
        }
        Some(Self::new(above / below, places))
    }

    /// The nearest float.
    pub(crate) fn real(self) -> f64 {
        self.to_string().parse().unwrap_or(f64::NAN)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (places, sign) = (self.places as usize, if self.digits < 0 { "-" } else { "" });
        let digits = format!("{:0>1$}", self.digits.unsigned_abs(), places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        write!(f, "{sign}{whole}{}{fraction}", if places > 0 { "." } else { "" })
    }
}
