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
        // Where words have 32 bits, as in a browser, a product of 128 is a slow call.
        let quotient = if usize::BITS < 64 {
            let (high, low) = (self.reciprocal >> 32, self.reciprocal & u64::from(u32::MAX));
            number.wrapping_mul(high).wrapping_add(number.wrapping_mul(low) >> 32) >> 31
        } else {
            ((u128::from(number << 1) * u128::from(self.reciprocal)) >> 64) as u64
        };
        (quotient, number.wrapping_sub(quotient.wrapping_mul(self.divisor)))
    }
}
