//! Arithmetic on values, for formulas and templates alike. It is exact, unless a number is a float
//! already, or a quotient or a power has no exact decimal result.

use std::cmp::Ordering;

use super::Value;
use crate::base::{Decimal, Error, Number, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// It rounds down.
    FloorDivide,
    /// The result has the sign of the divisor.
    Remainder,
    Power,
    BitAnd,
}

impl Operator {
    pub(crate) fn sign(self) -> &'static str {
        ["+", "-", "*", "/", "//", "%", "**", "&"][self as usize]
    }

    /// `None` unless both are numbers.
    #[inline]
    pub(crate) fn apply(self, a: &Value, b: &Value) -> Option<Result<Value>> {
        if let (&Value::Number(Number::Whole(a)), &Value::Number(Number::Whole(b))) = (a, b)
            && let Some(whole) = self.of_wholes(a, b)
        {
            return Some(Ok(Value::whole(whole)));
        }
        let exact = a.decimal().zip(b.decimal());
        if let Some(result) = exact.and_then(|(a, b)| self.exactly(a, b)) {
            return Some(Ok(result.into()));
        }
        let (x, y) = (a.real()?, b.real()?);
        let is_long =
            |value: &Value| matches!(value, Value::Count(_) | Value::Number(Number::Long { .. }));
        let is_whole = |value: &Value| {
            matches!(value, Value::Number(Number::Whole(_)))
                || matches!(value, Value::Count(digits) if !digits.contains('.'))
        };
        let may_round = !(is_long(a) || is_long(b) || is_whole(a) && is_whole(b));
        let divides = matches!(self, Self::Divide | Self::FloorDivide | Self::Remainder);
        if divides && y == 0.0 || self == Self::Power && x == 0.0 && y < 0.0 {
            return Some(Err(Error::new("this divides by zero")));
        }
        let real = match self {
            Self::BitAnd => return Some(Err(Error::new("`&` takes whole numbers"))),
            Self::Divide => x / y,
            Self::Power if y < 0.0 || !is_whole(a) || !is_whole(b) => x.powf(y),
            Self::Power => f64::INFINITY,
            _ if !may_round => f64::INFINITY,
            Self::Add => x + y,
            Self::Subtract => x - y,
            Self::Multiply => x * y,
            Self::FloorDivide => (x / y).floor(),
            Self::Remainder => x - y * (x / y).floor(),
        };
        Some(match real {
            _ if real.is_nan() => Err(Error::new("this is no real number")),
            _ if real.is_infinite() => Err(Error::new("this overflows 38 digits")),
            _ => Ok(Value::Number(Number::Real(real))),
        })
    }

    /// The commonest results, which need no 128 bits.
    #[inline]
    fn of_wholes(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::FloorDivide => (b > 0).then(|| a.div_euclid(b)),
            Self::Remainder => (b > 0).then(|| a.rem_euclid(b)),
            Self::Divide | Self::Power | Self::BitAnd => None,
        }
    }

    #[inline]
    fn exactly(self, a: Decimal, b: Decimal) -> Option<Decimal> {
        // A product needs no common places, in which one of its factors might not fit.
        if self == Self::Multiply {
            return a.times(b);
        }
        let ((x, y), places) = (a.aligned(b)?, a.places.max(b.places));
        let floor = || {
            let quotient = x.checked_div(y)?;
            Some(quotient - i128::from(quotient * y != x && (x < 0) != (y < 0)))
        };
        Some(match self {
            Self::Add => Decimal::new(x.checked_add(y)?, places),
            Self::Subtract => Decimal::new(x.checked_sub(y)?, places),
            Self::Divide => a.divided_by(b)?,
            Self::FloorDivide => Decimal::new(floor()?, 0),
            Self::Remainder => Decimal::new(x.checked_sub(floor()?.checked_mul(y)?)?, places),
            Self::Power if b.places == 0 => {
                let times = u32::try_from(b.digits.unsigned_abs()).ok()?;
                let places = a.places.checked_mul(times).filter(|&places| places <= 38)?;
                let power = Decimal::new(a.digits.checked_pow(times)?, places);
                if b.digits < 0 { Decimal::new(1, 0).divided_by(power)? } else { power }
            }
            Self::BitAnd if places == 0 => Decimal::new(x & y, 0),
            Self::Multiply | Self::Power | Self::BitAnd => return None,
        })
    }
}

impl Value {
    /// `None` unless it is an exact number.
    #[inline]
    pub(crate) fn decimal(&self) -> Option<Decimal> {
        match self {
            Self::Number(number) => Decimal::of(*number),
            Self::Count(digits) => Decimal::parse(digits),
            _ => None,
        }
    }

    /// The nearest float, if it is a number.
    pub(crate) fn real(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number.real()),
            Self::Count(digits) => digits.parse().ok(),
            _ => None,
        }
    }

    /// `None` unless both are numbers.
    #[inline]
    pub(crate) fn order(&self, other: &Self) -> Option<Ordering> {
        match self.decimal().zip(other.decimal()).and_then(|(a, b)| a.aligned(b)) {
            Some((a, b)) => Some(a.cmp(&b)),
            None => self.real()?.partial_cmp(&other.real()?),
        }
    }

    /// The number, as the rest of the engine holds one.
    #[inline]
    pub(crate) fn number(&self) -> Result<Number> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Count(digits)
                if digits.contains('.')
                    && let Some(number) = Number::of_decimal(digits) =>
            {
                number
            }
            Self::Count(digits) => {
                digits.parse().map(Number::Whole).map_err(|_| Error::new("this overflows 64 bits"))
            }
            other => Err(other.expected("a number")),
        }
    }

    #[inline]
    pub(crate) fn integer(&self) -> Result<i64> {
        match self.number()? {
            Number::Whole(whole) => Ok(whole),
            Number::Real(real) if let Some(whole) = Number::whole(real) => Ok(whole),
            other => Err(Error::new(format!("expected a whole number, found {other}"))),
        }
    }
}

impl From<Decimal> for Value {
    #[inline]
    fn from(exact: Decimal) -> Self {
        if let (Ok(whole), 0) = (i64::try_from(exact.digits), exact.places) {
            return Self::whole(whole);
        }
        let near = Number::Real(exact.real());
        if exact.places > 0 && Decimal::of(near) == Some(exact) {
            return Self::Number(near);
        }
        Self::Count(exact.to_string().into())
    }
}
