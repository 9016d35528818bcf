//! The queue of a search over corners, which keeps every entry, so that a path can be read off it.
//!
//! It is a ring of stacks (after Dial, "Algorithm 360", 1969), linked through the entries. Here most
//! buckets hold one entry, and the lists that the core's queue gives each bucket would take a third of the
//! time. Keys within a bucket come out in any order, so a search must reopen nodes, and go on until the
//! [floor](LinkedBuckets::floor) reaches its best cost.

use crate::strategy::bytes;

#[derive(Clone, Copy, Default)]
struct StackEntry<T> {
    entry: T,
    /// The one below it in its stack. Links count from 1.
    below: u32,
    slot: u32,
}

#[derive(Clone, Default)]
pub(super) struct LinkedBuckets<T> {
    links: Vec<StackEntry<T>>,
    /// The top of each stack, and a bit for each that is not empty.
    tops: Vec<u32>,
    in_use: Vec<u64>,
    /// A bucket spans `1 << shift` keys.
    shift: u32,
    /// The bucket that is being emptied, counted without going round the ring.
    lowest: u64,
    waiting: usize,
}

impl<T: Copy + Default> LinkedBuckets<T> {
    /// Empties it, for keys from `least` on. A bucket spans at most `width` of them, and no key may be
    /// more than `spread` above the one that came out last.
    pub(super) fn restart(&mut self, least: u64, width: u64, spread: u64) {
        if self.waiting > 0 {
            for link in self.links.iter().skip(1) {
                (self.tops[link.slot as usize], self.in_use[link.slot as usize / 64]) = (0, 0);
            }
        }
        self.links.resize(1, StackEntry::default());
        self.shift = width.max(1).ilog2();
        (self.lowest, self.waiting) = (least >> self.shift, 0);
        let slots = ((spread >> self.shift) as usize + 64).next_power_of_two();
        if self.tops.len() < slots {
            (self.tops, self.in_use) = (vec![0; slots], vec![0; slots / 64]);
        }
    }

    /// A key below the floor counts as the floor.
    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, entry: T) {
        let slot = (key >> self.shift).max(self.lowest) as usize & (self.tops.len() - 1);
        let below = std::mem::replace(&mut self.tops[slot], self.links.len() as u32);
        self.links.push(StackEntry { entry, below, slot: slot as u32 });
        self.in_use[slot / 64] |= 1 << (slot % 64);
        self.waiting += 1;
    }

    /// An entry of the lowest bucket, and its number for [`Self::get`], which is never zero.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u32, T)> {
        self.waiting = self.waiting.checked_sub(1)?;
        let mask = self.tops.len() - 1;
        let onward = |lowest: u64| self.in_use[(lowest as usize & mask) / 64] >> (lowest % 64);
        let mut lowest = self.lowest;
        while onward(lowest) == 0 {
            lowest = (lowest | 63) + 1;
        }
        self.lowest = lowest + u64::from(onward(lowest).trailing_zeros());
        let slot = self.lowest as usize & mask;
        let (number, link) = (self.tops[slot], self.links[self.tops[slot] as usize]);
        self.tops[slot] = link.below;
        self.in_use[slot / 64] ^= u64::from(link.below == 0) << (slot % 64);
        Some((number, link.entry))
    }

    /// The least key of the bucket that the last entry came from.
    #[inline(always)]
    pub(super) fn floor(&self) -> u64 {
        self.lowest << self.shift
    }

    pub(super) fn get(&self, number: u32) -> T {
        self.links[number as usize].entry
    }

    /// Every entry since the restart, whether it has come out or not.
    pub(super) fn all(&self) -> impl Iterator<Item = &T> {
        self.links.iter().skip(1).map(|link| &link.entry)
    }

    pub(super) fn memory(&self) -> usize {
        bytes(&self.links) + bytes(&self.tops) + bytes(&self.in_use)
    }
}
