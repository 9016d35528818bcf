//! A ring of last-in-first-out buckets in place of a heap (Dial, "Algorithm 360", 1969).
//!
//! Keys within a bucket come out in any order. A search stays exact if it reopens nodes, and stops
//! only when the bucket's lower bound reaches the best cost found.

use crate::strategy::bytes;

#[derive(Default)]
pub(in crate::strategy) struct Ring {
    buckets: Vec<Vec<u32>>,
    /// A bucket spans `1 << shift` keys.
    shift: u32,
    /// The lowest bucket that may hold anything, counted without going round.
    current: u64,
    len: usize,
}

impl Ring {
    /// Sets buckets at most `width` wide, enough of them to cover `span` keys.
    pub(in crate::strategy) fn configure(&mut self, width: u64, span: u64) {
        self.shift = width.max(1).ilog2();
        self.buckets.resize_with(((span >> self.shift) as usize + 2).next_power_of_two(), Vec::new);
        self.buckets.iter_mut().for_each(Vec::clear);
        self.len = 0;
    }

    /// Empties the ring, for keys from `least` up.
    pub(in crate::strategy) fn restart(&mut self, least: u64) {
        while self.len > 0 {
            let slot = self.slot(self.current);
            self.len -= self.buckets[slot].len();
            self.buckets[slot].clear();
            self.current += 1;
        }
        self.current = least >> self.shift;
    }

    #[inline]
    fn slot(&self, bucket: u64) -> usize {
        bucket as usize & (self.buckets.len() - 1)
    }

    /// A key beyond the ring's span comes out early, which costs time but not exactness.
    #[inline]
    pub(in crate::strategy) fn push(&mut self, key: u64, item: u32) {
        let ahead =
            (key >> self.shift).saturating_sub(self.current).min(self.buckets.len() as u64 - 1);
        let slot = self.slot(self.current + ahead);
        self.buckets[slot].push(item);
        self.len += 1;
    }

    /// An item of the lowest bucket, unless no key there is below `bound`.
    #[inline]
    pub(in crate::strategy) fn pop_below(&mut self, bound: u64) -> Option<u32> {
        while self.len > 0 && self.current << self.shift < bound {
            let slot = self.slot(self.current);
            if let Some(item) = self.buckets[slot].pop() {
                self.len -= 1;
                return Some(item);
            }
            self.current += 1;
        }
        None
    }

    pub(in crate::strategy) fn memory(&self) -> usize {
        bytes(&self.buckets) + self.buckets.iter().map(bytes).sum::<usize>()
    }
}
