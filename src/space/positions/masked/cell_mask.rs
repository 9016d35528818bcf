//! A set of a puzzle's cells in a few words.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::base::ones;
use crate::space::positions::position::CellId;

#[derive(Clone, Copy)]
pub(super) struct CellMask<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> CellMask<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The place of its first bit. It must have one.
    #[inline(always)]
    pub(super) fn first(self) -> usize {
        let word = self.0.iter().position(|&word| word != 0).unwrap_or(0);
        64 * word + self.0[word].trailing_zeros() as usize
    }

    /// The union of the entries of `table` that its bits number.
    #[inline(always)]
    pub(super) fn spread(self, table: &[Self]) -> Self {
        let mut all = Self::EMPTY;
        for (place, &word) in self.0.iter().enumerate() {
            ones(word).for_each(|bit| all = all | table[64 * place + bit]);
        }
        all
    }
}

macro_rules! word_by_word {
    ($($name:ident $method:ident),*) => {$(
        impl<const WORDS: usize> $name for CellMask<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for CellMask<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(std::array::from_fn(|word| !self.0[word]))
    }
}

/// The cells that have a bit, in order.
pub(super) struct MaskedCells(pub(super) Vec<CellId>);

impl MaskedCells {
    /// A cell with no bit is left out, since no piece is ever there.
    pub(super) fn mask<const WORDS: usize>(&self, cells: &[CellId]) -> CellMask<WORDS> {
        let mut mask = CellMask::EMPTY;
        let bits = cells.iter().filter_map(|cell| self.0.binary_search(cell).ok());
        bits.for_each(|bit| mask.0[bit / 64] |= 1 << (bit % 64));
        mask
    }
}
