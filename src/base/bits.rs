//! A set of cells, one bit each, in reading order. Bits past the length are always zero.

use std::ops::Range;

use crate::base::buffer::ask_for_huge_pages;

/// The least shift to the right after which `value` fits so many `bits`.
pub(crate) fn shift_to_fit(value: u64, bits: u32) -> u32 {
    (u64::BITS - value.leading_zeros()).saturating_sub(bits)
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bits {
    words: Vec<u64>,
}

/// The positions of the ones in `word`, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// A word whose lowest `count` bits are set, or all of them.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// One bit of each of 64 bytes. The multiplication moves eight bytes' low bits into its top byte.
#[inline]
pub(crate) fn gather(bytes: &[u8; 64], bit: u32) -> u64 {
    let (eights, _) = bytes.as_chunks::<8>();
    eights.iter().enumerate().fold(0, |word, (index, &eight)| {
        let lows = u64::from_le_bytes(eight) >> bit & 0x0101_0101_0101_0101;
        word | lows.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * index)
    })
}

/// The reverse of [`gather`] for eight bytes: each is 1 if its bit of `bits` is set.
#[inline]
pub(crate) fn spread(bits: u8) -> u64 {
    static BYTES: [[u8; 8]; 256] = {
        let (mut table, mut at) = ([[0; 8]; 256], 0);
        while at < 256 * 8 {
            table[at / 8][at % 8] = ((at / 8) >> (at % 8)) as u8 & 1;
            at += 1;
        }
        table
    };
    u64::from_le_bytes(BYTES[usize::from(bits)])
}

impl Bits {
    /// The empty set of `len` positions.
    pub(crate) fn none(len: usize) -> Self {
        Self { words: vec![0; len.div_ceil(64)] }
    }

    /// Makes this the set of all `len` positions, or of none.
    pub(crate) fn reset(&mut self, len: usize, full: bool) {
        self.words.clear();
        if self.words.capacity() < len.div_ceil(64) {
            // Pages that are never written then cost nothing.
            self.words = vec![0; len.div_ceil(64)];
            if !full {
                return;
            }
            ask_for_huge_pages(&self.words);
            self.words.clear();
        }
        self.words.resize(len.div_ceil(64), if full { u64::MAX } else { 0 });
        if let Some(last) = self.words.last_mut() {
            *last &= low_bits((len - 1) % 64 + 1);
        }
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.words.clone_from(&other.words);
    }

    #[inline]
    pub(crate) fn get(&self, at: usize) -> bool {
        self.words[at / 64] >> (at % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, at: usize, value: bool) {
        let word = &mut self.words[at / 64];
        *word = *word & !(1 << (at % 64)) | u64::from(value) << (at % 64);
    }

    pub(crate) fn set_range(&mut self, range: Range<usize>) {
        let mut at = range.start;
        while at < range.end {
            let count = (64 - at % 64).min(range.end - at);
            self.words[at / 64] |= low_bits(count) << (at % 64);
            at += count;
        }
    }

    /// The 64 bits from position `at` on.
    #[inline]
    pub(crate) fn window(&self, at: usize) -> u64 {
        let word = |index: usize| u128::from(self.words.get(index).copied().unwrap_or(0));
        ((word(at / 64) | word(at / 64 + 1) << 64) >> (at % 64)) as u64
    }

    /// The first member at or after `at`, which must exist.
    #[inline]
    pub(crate) fn next(&self, at: usize) -> usize {
        let mut index = at / 64;
        let mut word = self.words[index] & u64::MAX << (at % 64);
        while word == 0 {
            index += 1;
            word = self.words[index];
        }
        index * 64 + word.trailing_zeros() as usize
    }

    /// The last member at or before `at`, which must exist.
    #[inline]
    pub(crate) fn previous(&self, at: usize) -> usize {
        let mut index = at / 64;
        let mut word = self.words[index] & u64::MAX >> (63 - at % 64);
        while word == 0 {
            index -= 1;
            word = self.words[index];
        }
        index * 64 + word.ilog2() as usize
    }

    pub(crate) fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        let words = self.words.iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| index * 64 + bit))
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Replaces each word by `merge` of it and the same word of `other`.
    pub(crate) fn merge(&mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) {
        for (word, &other) in self.words.iter_mut().zip(&other.words) {
            *word = merge(*word, other);
        }
    }

    /// Makes this `source` with every member moved `by` positions, keeping only those in `keep`.
    pub(crate) fn shift_from(&mut self, source: &Self, by: i64, keep: &Self) {
        let len = source.words.len();
        self.words.clear();
        self.words.resize(len, 0);
        let (skip, bit) = ((by.unsigned_abs() / 64) as usize, (by.unsigned_abs() % 64) as u32);
        if skip >= len {
            return;
        }
        // The carry is shifted in two steps because a shift by 64 is not defined.
        if by >= 0 {
            self.words[skip] = source.words[0] << bit;
            for (word, pair) in self.words[skip + 1..].iter_mut().zip(source.words.windows(2)) {
                *word = pair[1] << bit | pair[0] >> 1 >> (63 - bit);
            }
        } else {
            for (word, pair) in self.words.iter_mut().zip(source.words[skip..].windows(2)) {
                *word = pair[0] >> bit | pair[1] << 1 << (63 - bit);
            }
            self.words[len - skip - 1] = source.words[len - 1] >> bit;
        }
        self.merge(keep, |word, keep| word & keep);
    }
}
