//! Seeded choices. A seed must give the same bytes on every machine, whichever versions of other crates
//! a build picks, so this uses none of them and no floats.

use std::ops::RangeInclusive;

/// SplitMix64 (Steele, Lea and Flood, "Fast splittable pseudorandom number generators", 2014).
pub(crate) struct Dice(u64);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed)
    }

    #[inline]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// It gives zero if `bound` is zero.
    #[inline]
    pub(crate) fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.next()) * u128::from(bound)) >> 64) as u64
    }

    #[inline]
    pub(crate) fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }

    /// An empty `range` gives its start.
    #[inline]
    pub(crate) fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (least, most) = range.into_inner();
        least.wrapping_add_unsigned(self.below(most.max(least).abs_diff(least).saturating_add(1)))
    }

    #[inline]
    pub(crate) fn percent(&mut self, chance: u64) -> bool {
        self.below(100) < chance
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())]
    }

    /// Each index below `len` once, in a scrambled order that takes no memory.
    pub(crate) fn shuffled(&mut self, len: usize) -> impl Iterator<Item = usize> + use<> {
        let (mask, bits) = (len.next_power_of_two() as u64 - 1, len.next_power_of_two().ilog2());
        let [offset, first, second] = [(); 3].map(|()| self.next() | 1);
        // Each step can be undone within the mask, so no two indices meet.
        let scrambled = move |index: u64| {
            let mixed = index.wrapping_add(offset >> 1).wrapping_mul(first) & mask;
            let mixed = (mixed ^ mixed >> (bits / 2 + 1)).wrapping_mul(second) & mask;
            (mixed ^ mixed >> (bits / 2 + 1)) as usize
        };
        (0..=mask).map(scrambled).filter(move |&index| index < len)
    }

    pub(crate) fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.index(items.len()))
    }
}
