//! Decimals in compiled code. Each is a whole number of tenths, hundredths or the like, and how many
//! places it has is known when it is compiled.

use super::{Code, Fault, Operand, Operation};
use crate::base::{Decimal, Error, Result};
use crate::text::Operator;

/// Ten to this power still fits 64 bits.
const MOST_PLACES: u32 = 18;

/// `digits / 10^places`.
#[derive(Clone, Copy)]
pub(super) struct Scaled {
    pub(super) digits: Operand,
    pub(super) places: u32,
}

fn power_of_ten(places: u32) -> Operand {
    Operand::Known(10i64.pow(places))
}

pub(super) fn inexact(what: &str) -> Error {
    Error::new(format!("{what} cannot be kept exact in a move's formula"))
}

impl Scaled {
    pub(super) fn whole(digits: Operand) -> Self {
        Self { digits, places: 0 }
    }

    pub(super) fn of(Decimal { digits, places }: Decimal) -> Result<Self> {
        let digits = i64::try_from(digits).map_err(|_| Fault::Overflow.error(""))?;
        Self { digits: Operand::Known(digits), places }.checked()
    }

    fn checked(self) -> Result<Self> {
        if self.places > MOST_PLACES {
            return Err(inexact("a number with so many places"));
        }
        Ok(self)
    }

    /// Its digits with so many places, which must be no fewer than it has.
    pub(super) fn with_places(self, code: &mut Code, places: u32) -> Operand {
        code.times(self.digits, power_of_ten(places - self.places))
    }

    /// The digits of both with as many places as either has.
    pub(super) fn aligned(self, code: &mut Code, other: Self) -> [Operand; 2] {
        [self, other].map(|one| one.with_places(code, self.places.max(other.places)))
    }

    /// The whole number that it is, or else `fault`.
    pub(super) fn into_whole(self, code: &mut Code, fault: Fault) -> Operand {
        if self.places == 0 {
            return self.digits;
        }
        let [whole, rest] = [Operation::Divide, Operation::Remainder]
            .map(|operation| code.binary(operation, self.digits, power_of_ten(self.places)));
        let is_whole = code.not(rest);
        code.require(is_whole, fault, whole)
    }

    /// `ticks` times this, which must come to a whole number of them.
    pub(super) fn of_ticks(self, code: &mut Code, ticks: Operand) -> Operand {
        let (digits, unit) =
            (code.not_negative(self.digits, Fault::NegativeCost), 10i64.pow(self.places));
        match ticks.known() {
            Some(ticks) if ticks % unit == 0 => code.times(Operand::Known(ticks / unit), digits),
            Some(_) | None => {
                Self { digits: code.times(ticks, digits), ..self }.into_whole(code, Fault::Inexact)
            }
        }
    }

    pub(super) fn calculate(
        self,
        code: &mut Code,
        operator: Operator,
        other: Self,
    ) -> Result<Self> {
        let mut aligned = |operation, places| {
            let [a, b] = self.aligned(code, other);
            Ok(Self { digits: code.binary(operation, a, b), places })
        };
        let places = self.places.max(other.places);
        match operator {
            Operator::Add => aligned(Operation::Add, places),
            Operator::Subtract => aligned(Operation::Subtract, places),
            Operator::FloorDivide => aligned(Operation::Divide, 0),
            Operator::Remainder => aligned(Operation::Remainder, places),
            Operator::Multiply => {
                let digits = code.times(self.digits, other.digits);
                Self { digits, places: self.places + other.places }.checked()
            }
            Operator::Divide => self.divided_by(code, other),
            Operator::Power => self.raised_to(code, other),
            Operator::BitAnd => {
                let [a, b] = [self, other].map(|one| one.into_whole(code, Fault::NotWhole));
                Ok(Self::whole(code.binary(Operation::Intersection, a, b)))
            }
        }
    }

    /// Only a fixed divisor with no prime factors but 2 and 5 gives a decimal for every dividend.
    fn divided_by(self, code: &mut Code, divisor: Self) -> Result<Self> {
        let known =
            divisor.digits.known().map(|digits| Decimal::new(digits.into(), divisor.places));
        if let Some(inverse) = known.and_then(|known| Decimal::new(1, 0).divided_by(known)) {
            return self.calculate(code, Operator::Multiply, Self::of(inverse)?);
        }
        // A divisor that is fixed, but is zero or has no value, is a fault only if a search comes to it.
        let is_fixed = code.facts(divisor.digits).reads == 0;
        if is_fixed && (code.only_checks || known.is_none_or(|known| known.digits == 0)) {
            return self.calculate(code, Operator::FloorDivide, divisor);
        }
        Err(inexact("this `/`")
            .help("divide by a fixed number such as 2, 4 or 10; or round down with `//`"))
    }

    fn raised_to(self, code: &mut Code, exponent: Self) -> Result<Self> {
        let times = exponent.into_whole(code, Fault::Inexact);
        match times.known() {
            // Products let more be proved of the result than a power does.
            Some(times @ 1..=8) => (1..times)
                .try_fold(self, |power, _| power.calculate(code, Operator::Multiply, self)),
            Some(0) | None | Some(9..) if self.places == 0 || code.only_checks => {
                Ok(Self::whole(code.binary(Operation::Power, self.digits, times)))
            }
            // Once there is a case, a fixed power is evaluated and not compiled.
            Some(_) if code.only_checks && code.facts(self.digits).reads == 0 => Ok(self),
            Some(_) | None => {
                Err(inexact("this `**`")
                    .help("raise a whole number, to a power that is not negative"))
            }
        }
    }
}
