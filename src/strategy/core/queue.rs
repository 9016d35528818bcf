//! A priority queue made of a ring of buckets (after Dial, "Algorithm 360", 1969).
//!
//! The keys that wait at any one time are close together, so a key goes straight to its bucket.
//! When they spread too far for the ring, the buckets are widened. Each is a binary heap, which
//! keeps the order exact, and costs nothing while its keys are equal.

use crate::cost::Cost;
use crate::geometry::Node;

const BUCKETS: usize = 1024;

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    node: Node,
}

/// The queue of a best-first search: nodes come out in the order of their keys, the least first.
///
/// Among equal keys it favours the node pushed last, which is usually the nearest to a goal. Keys
/// may rise and fall. Pushing and popping take constant time while few different keys are waiting,
/// and logarithmic time at worst.
pub struct Queue {
    buckets: Box<[Vec<Entry>; BUCKETS]>,
    /// A bit for each bucket that has a list.
    in_use: [u64; BUCKETS / 64],
    /// Lists that buckets have given up. Reusing them keeps the queue in the cache.
    spare: Vec<Vec<Entry>>,
    /// A bucket spans `1 << shift` keys.
    shift: u32,
    /// Every bucket in use is in this range, counted without going round the ring.
    lowest: u64,
    highest: u64,
    len: usize,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            buckets: Box::new([const { Vec::new() }; BUCKETS]),
            in_use: Default::default(),
            spare: Vec::new(),
            shift: 0,
            lowest: u64::MAX,
            highest: 0,
            len: 0,
        }
    }
}

impl std::fmt::Debug for Queue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Queue").field("len", &self.len).finish_non_exhaustive()
    }
}

impl Queue {
    /// Empties the queue, and keeps its memory.
    pub fn clear(&mut self) {
        for word in 0..self.in_use.len() {
            crate::bits::ones(self.in_use[word]).for_each(|bit| self.release(64 * word + bit));
        }
        (self.shift, self.lowest, self.highest, self.len) = (0, u64::MAX, 0, 0);
    }

    /// Adds `node`. It may be in the queue already, and will then come out twice.
    #[inline(always)]
    pub fn push(&mut self, key: Cost, node: Node) {
        let mut bucket = key.0 >> self.shift;
        if bucket < self.lowest || bucket > self.highest {
            bucket = self.reach(key.0);
        }
        self.len += 1;
        self.insert(bucket as usize % BUCKETS, Entry { key: key.0, node });
    }

    /// Takes out a node with the least key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Node> {
        self.len = self.len.checked_sub(1)?;
        loop {
            let heap = &mut self.buckets[self.lowest as usize % BUCKETS];
            match heap.pop() {
                Some(last) if heap.first().is_none_or(|least| least.key == last.key) => {
                    return Some(last.node);
                }
                Some(last) => return Some(replace_least(heap, last)),
                None => self.advance(),
            }
        }
    }

    /// The bytes held, for [`Searcher::memory`](crate::Searcher::memory).
    pub fn memory(&self) -> usize {
        let entries: usize = self.buckets.iter().chain(&self.spare).map(Vec::capacity).sum();
        size_of_val(&*self.buckets) + entries * size_of::<Entry>()
    }

    #[inline(always)]
    fn insert(&mut self, slot: usize, entry: Entry) {
        let heap = &mut self.buckets[slot];
        if heap.capacity() == 0 {
            self.in_use[slot / 64] |= 1 << (slot % 64);
            *heap = self.spare.pop().unwrap_or_default();
        }
        let mut at = heap.len();
        heap.push(entry);
        while at > 0 && entry.key < heap[(at - 1) / 2].key {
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
        let mut entries = self.spare.pop().unwrap_or_default();
        for word in 0..self.in_use.len() {
            for slot in crate::bits::ones(self.in_use[word]).map(|bit| 64 * word + bit) {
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
        self.spare.extend((entries.capacity() > 0).then_some(entries));
    }

    /// Leaves the lowest bucket, which is empty, for the next that is in use. There must be one.
    #[inline]
    fn advance(&mut self) {
        self.release(self.lowest as usize % BUCKETS);
        loop {
            let slot = self.lowest as usize % BUCKETS;
            let onward = self.in_use[slot / 64] >> (slot % 64);
            if onward != 0 {
                self.lowest += u64::from(onward.trailing_zeros());
                return;
            }
            self.lowest += 64 - slot as u64 % 64;
        }
    }

    #[inline]
    fn release(&mut self, slot: usize) {
        let mut heap = std::mem::take(&mut self.buckets[slot]);
        self.in_use[slot / 64] &= !(1 << (slot % 64));
        if heap.capacity() > 0 {
            heap.clear();
            self.spare.push(heap);
        }
    }
}

/// Takes the root out of a heap that is not empty, and puts `entry` in.
#[inline(never)]
fn replace_least(heap: &mut [Entry], entry: Entry) -> Node {
    let (least, mut at) = (heap[0].node, 0);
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
