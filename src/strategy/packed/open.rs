//! The queue of a packed search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

/// The positions that wait, in a bucket for each sum of cost and estimate, and each estimate. Of equal
/// sums the deepest come first.
#[derive(Default)]
pub(super) struct OpenPositions {
    places: FxHashMap<[u64; 2], usize>,
    pub(super) buckets: Vec<Vec<u32>>,
    free: Vec<usize>,
    order: BinaryHeap<Reverse<([u64; 2], usize)>>,
    pub(super) len: usize,
}

impl OpenPositions {
    pub(super) fn clear(&mut self) {
        self.places.clear();
        self.order.clear();
        self.buckets.iter_mut().for_each(Vec::clear);
        (self.free, self.len) = ((0..self.buckets.len()).collect(), 0);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, rank: [u64; 2], number: u32) {
        let place = *self.places.entry(rank).or_insert_with(|| {
            let place = self.free.pop().unwrap_or(self.buckets.len());
            self.buckets.resize(self.buckets.len().max(place + 1), Vec::new());
            self.order.push(Reverse((rank, place)));
            place
        });
        self.buckets[place].push(number);
        self.len += 1;
    }

    /// The next position, if its sum is the one asked for.
    #[inline(always)]
    pub(super) fn pop(&mut self, sum: Option<u64>) -> Option<([u64; 2], u32)> {
        loop {
            let &Reverse((rank, place)) = self.order.peek()?;
            if sum.is_some_and(|sum| sum != rank[0]) {
                return None;
            }
            if let Some(number) = self.buckets[place].pop() {
                self.len -= 1;
                return Some((rank, number));
            }
            self.order.pop();
            self.places.remove(&rank);
            self.buckets[place].shrink_to(1 << 10);
            self.free.push(place);
        }
    }
}
