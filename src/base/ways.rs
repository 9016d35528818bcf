//! A count of any size, which needs no allocation while it fits a word.

use std::ops::AddAssign;

use num_bigint::BigUint;

/// It is the sum of its two parts.
#[derive(Clone, Default)]
pub(crate) struct Ways {
    small: u64,
    large: Option<Box<BigUint>>,
}

impl Ways {
    pub(crate) const ONE: Self = Self { small: 1, large: None };

    /// The bytes that it holds besides itself.
    #[inline]
    pub(crate) fn extra_bytes(&self) -> usize {
        self.large.as_ref().map_or(0, |large| 64 + large.bits() as usize / 8)
    }
}

impl AddAssign<&Self> for Ways {
    #[inline]
    fn add_assign(&mut self, more: &Self) {
        match self.small.checked_add(more.small) {
            Some(sum) => self.small = sum,
            None => **self.large.get_or_insert_default() += more.small,
        }
        if let Some(more) = &more.large {
            **self.large.get_or_insert_default() += &**more;
        }
    }
}

impl From<Ways> for BigUint {
    fn from(Ways { small, large }: Ways) -> Self {
        large.map_or(Self::ZERO, |large| *large) + small
    }
}
