//! A priority queue made of a ring of buckets (after Dial, "Algorithm 360", 1969).
//!
//! The keys that wait at any one time are close together, so a key goes straight to its bucket.
//! When they spread too far for the ring, the buckets are widened. Each is a binary heap, which
//! keeps the order exact, and costs nothing while its keys are equal.

use super::Label;
use crate::base::Cost;

const BUCKETS: usize = 1024;
/// So many of the first buckets keep their lists, if those are short. A small search uses no others.
const KEEPERS: usize = 64;
const SHORT_LIST: usize = 64;

#[derive(Clone, Copy)]
struct Queued<T> {
    key: u64,
    item: T,
}

/// The queue of a best-first search: items come out in the order of their keys, the least first.
///
/// Among equal keys it favours the item pushed last, which is usually the nearest to a goal. Keys
/// may rise and fall. Pushing and popping take constant time while few different keys are waiting,
/// and logarithmic time at worst.
pub struct Queue<T = Label> {
    buckets: Box<[Vec<Queued<T>>; BUCKETS]>,
    /// A bit for each bucket that may have entries.
    in_use: [u64; BUCKETS / 64],
    /// Lists that buckets have given up. Reusing them keeps the queue in the cache.
    spare: Vec<Vec<Queued<T>>>,
    /// It is empty except while the buckets are being widened.
    in_transit: Vec<Queued<T>>,
    /// A bucket spans `1 << shift` keys.
    shift: u32,
    /// Buckets up to this wide are plain stacks. Unless it is zero, the order is then only rough.
    stack_shift: u32,
    /// Every bucket in use is in this range, counted without going round the ring.
    lowest: u64,
    highest: u64,
}

impl<T> Default for Queue<T> {
    fn default() -> Self {
        Self {
            buckets: Box::new([const { Vec::new() }; BUCKETS]),
            in_use: Default::default(),
            spare: Vec::new(),
            in_transit: Vec::new(),
            shift: 0,
            stack_shift: 0,
            lowest: u64::MAX,
            highest: 0,
        }
    }
}

impl<T> std::fmt::Debug for Queue<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Queue").finish_non_exhaustive()
    }
}

impl<T: Copy> Queue<T> {
    /// Empties the queue, and keeps its memory.
    pub fn clear(&mut self) {
        for word in 0..self.in_use.len() {
            crate::base::ones(self.in_use[word]).for_each(|bit| self.release(64 * word + bit));
        }
        (self.shift, self.stack_shift) = (0, 0);
        (self.lowest, self.highest) = (u64::MAX, 0);
    }

    /// Lets keys that differ by less than `slack` come out in any order, which is quicker. The
    /// queue must be clear.
    pub(crate) fn round_keys(&mut self, slack: Cost) {
        self.stack_shift = slack.0.max(1).ilog2();
        self.shift = self.stack_shift;
    }

    /// Makes the order exact again, as far as the end of the lowest bucket. Says false if it was.
    pub(crate) fn sharpen(&mut self) -> bool {
        let was_rough = 0 < self.shift && self.are_stacks();
        if was_rough {
            // A sorted list is a heap.
            self.buckets[self.lowest as usize % BUCKETS].sort_unstable_by_key(|entry| entry.key);
            self.stack_shift = 0;
        }
        was_rough
    }

    #[inline(always)]
    fn are_stacks(&self) -> bool {
        self.shift == self.stack_shift
    }

    /// Adds `item`.
    #[inline(always)]
    pub fn push(&mut self, key: Cost, item: T) {
        let mut bucket = key.0 >> self.shift;
        if bucket < self.lowest || bucket > self.highest {
            bucket = self.reach(key.0);
        }
        self.insert(bucket as usize % BUCKETS, Queued { key: key.0, item });
    }

    /// Takes out an item with the least key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        loop {
            let is_stack = self.are_stacks();
            let heap = &mut self.buckets[self.lowest as usize % BUCKETS];
            match heap.pop() {
                Some(last)
                    if is_stack || heap.first().is_none_or(|least| least.key == last.key) =>
                {
                    return Some(last.item);
                }
                Some(last) => return Some(replace_least(heap, last)),
                None => self.advance()?,
            }
        }
    }

    /// An item that is likely to come out after `ahead` others; of a heap, only the next is known.
    #[inline(always)]
    pub(crate) fn peek(&self, ahead: usize) -> Option<&T> {
        let heap = &self.buckets[self.lowest as usize % BUCKETS];
        heap.get(if self.are_stacks() { heap.len().wrapping_sub(ahead + 1) } else { 0 })
            .map(|entry| &entry.item)
    }

    /// The bytes held, for [`Searcher::memory`](crate::Searcher::memory).
    pub fn memory(&self) -> usize {
        let entries: usize = self.buckets.iter().chain(&self.spare).map(Vec::capacity).sum();
        size_of_val(&*self.buckets) + entries * size_of::<Queued<T>>()
    }

    #[inline(always)]
    fn insert(&mut self, slot: usize, entry: Queued<T>) {
        let is_stack = self.are_stacks();
        let heap = &mut self.buckets[slot];
        let mut at = heap.len();
        if at == 0 {
            self.in_use[slot / 64] |= 1 << (slot % 64);
        }
        if at == heap.capacity() {
            make_room(heap, &mut self.spare);
        }
        heap.push(entry);
        while !is_stack && at > 0 && entry.key < heap[(at - 1) / 2].key {
            heap.swap(at, (at - 1) / 2);
            at = (at - 1) / 2;
        }
    }

    /// Stretches the range of buckets to take `key`, and gives its bucket.
    #[inline]
    fn reach(&mut self, key: u64) -> u64 {
        let bucket = key >> self.shift;
        (self.lowest, self.highest) = (self.lowest.min(bucket), self.highest.max(bucket));
        if self.highest - self.lowest >= BUCKETS as u64 {
            self.widen();
        }
        key >> self.shift
    }

    /// Widens the buckets until their range fits the ring.
    #[cold]
    fn widen(&mut self) {
        let mut entries = std::mem::take(&mut self.in_transit);
        for word in 0..self.in_use.len() {
            for slot in crate::base::ones(self.in_use[word]).map(|bit| 64 * word + bit) {
                entries.extend_from_slice(&self.buckets[slot]);
                self.release(slot);
            }
        }
        while self.highest - self.lowest >= BUCKETS as u64 {
            (self.shift, self.lowest, self.highest) =
                (self.shift + 1, self.lowest / 2, self.highest / 2);
        }
        for entry in entries.drain(..) {
            self.insert((entry.key >> self.shift) as usize % BUCKETS, entry);
        }
        self.in_transit = entries;
    }

    /// Leaves the lowest bucket, which is empty, for the next that is in use, if there is one.
    #[inline]
    fn advance(&mut self) -> Option<()> {
        self.release(self.lowest as usize % BUCKETS);
        while self.lowest <= self.highest {
            let slot = self.lowest as usize % BUCKETS;
            let onward = self.in_use[slot / 64] >> (slot % 64);
            if onward != 0 {
                self.lowest += u64::from(onward.trailing_zeros());
                return Some(());
            }
            let Some(next) = (self.lowest | 63).checked_add(1) else { break };
            self.lowest = next;
        }
        (self.lowest, self.highest) = (u64::MAX, 0);
        None
    }

    #[inline]
    fn release(&mut self, slot: usize) {
        let heap = &mut self.buckets[slot];
        self.in_use[slot / 64] &= !(1 << (slot % 64));
        heap.clear();
        if heap.capacity() > if slot < KEEPERS { SHORT_LIST } else { 0 } {
            self.spare.push(std::mem::take(heap));
        }
    }
}

#[inline(never)]
fn make_room<T>(list: &mut Vec<T>, spare: &mut Vec<Vec<T>>) {
    if list.is_empty()
        && let Some(unused) = spare.pop()
    {
        *list = unused;
    }
    list.reserve(1);
}

/// Takes the root out of a heap that is not empty, and puts `entry` in.
#[inline(never)]
fn replace_least<T: Copy>(heap: &mut [Queued<T>], entry: Queued<T>) -> T {
    let (least, mut at) = (heap[0].item, 0);
    loop {
        let left = 2 * at + 1;
        let Some(first) = heap.get(left) else { break };
        let child =
            left + usize::from(heap.get(left + 1).is_some_and(|right| right.key < first.key));
        if heap[child].key >= entry.key {
            break;
        }
        (heap[at], at) = (heap[child], child);
    }
    heap[at] = entry;
    least
}
