//! Division by a number that stays the same, in one multiplication (Lemire, Kaser and Kurz, "Faster
//! Remainder by Direct Computation", 2019).

#[derive(Clone, Copy)]
pub(crate) struct Divisor {
    divisor: u64,
    /// 2^63 / `divisor`, rounded up.
    reciprocal: u64,
}

impl Divisor {
    /// `divisor`, which is not zero, and whatever it divides must be below 2^31.
    pub(crate) fn new(divisor: u64) -> Self {
        Self { divisor, reciprocal: (1u64 << 63).div_ceil(divisor) }
    }

    /// The quotient and the remainder.
    #[inline(always)]
    pub(crate) fn divide(self, number: u64) -> (u64, u64) {
        let quotient = ((u128::from(number << 1) * u128::from(self.reciprocal)) >> 64) as u64;
        (quotient, number.wrapping_sub(quotient.wrapping_mul(self.divisor)))
    }
}
