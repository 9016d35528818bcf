//! Numbers the keys of positions as they are met.
//!
//! The keys lie in one array, in order, and a table with open addressing holds their numbers. A slot's
//! spare bits hold some of the hash, so a key that is new is seldom compared with any other.

use crate::base::buffer::{ask_for_huge_pages, prefetch};
use crate::base::{Error, ErrorKind, Result};

const FIRST_SLOTS: usize = 1 << 13;
/// A table of more slots than this is kept fuller, since it is then memory that runs short.
const ROOMY_SLOTS: usize = 1 << 21;

#[derive(Default)]
pub(crate) struct PositionTable {
    words: usize,
    keys: Vec<u64>,
    len: usize,
    /// One more than a key's number in the bits of `mask`, and the tag above; or 0.
    slots: Vec<u32>,
    mask: u32,
    /// How many keys the slots serve.
    room: usize,
}

impl PositionTable {
    /// Empties it, for keys of so many `words`.
    pub(crate) fn reset(&mut self, words: usize) {
        (self.words, self.len, self.room) = (words, 0, 0);
        self.keys.clear();
        self.slots.clear();
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(crate) fn key(&self, number: u32) -> &[u64] {
        &self.keys[number as usize * self.words..][..self.words]
    }

    /// The bytes that it has in use.
    pub(crate) fn memory(&self) -> usize {
        size_of_val(&*self.keys) + size_of_val(&*self.slots)
    }

    #[inline(always)]
    pub(crate) fn hash(key: &[u64]) -> u64 {
        let mix = |hash: u64, &word: &u64| {
            let product = (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (product ^ product >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
        };
        if let [word] = key { mix(0, word) } else { key.iter().fold(0, mix) }
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, hash: u64) {
        prefetch(&self.slots, self.home(hash));
    }

    /// Whether it is so large that a look at it is worth asking for beforehand.
    #[inline(always)]
    pub(crate) fn outgrows_cache(&self) -> bool {
        self.slots.len() > 1 << 15
    }

    /// Makes room for `more` keys. [`Self::number`] needs that.
    #[inline(always)]
    pub(crate) fn reserve(&mut self, more: usize) -> Result<()> {
        if self.len + more <= self.room { Ok(()) } else { self.grow(more) }
    }

    #[cold]
    fn grow(&mut self, more: usize) -> Result<()> {
        let mut slots = self.slots.len();
        while self.len + more > self.room {
            (slots, self.room) = if slots < ROOMY_SLOTS {
                let slots = (slots * 4).clamp(FIRST_SLOTS, ROOMY_SLOTS);
                (slots, if slots < ROOMY_SLOTS { slots / 4 } else { slots / 5 * 4 })
            } else {
                (slots / 2 * 3, slots / 5 * 6)
            };
        }
        // The keys are enough to fill it again, so the old slots can go first.
        self.slots.clear();
        if self.slots.capacity() < slots {
            self.slots = Vec::new();
        }
        let wanted = self.room * self.words - self.keys.len();
        if self.slots.try_reserve_exact(slots).and(self.keys.try_reserve_exact(wanted)).is_err() {
            self.reset(self.words);
            return Err(Error::of(ErrorKind::Limit, "past the limit of memory for positions")
                .help("lower `limit`, or allow more memory"));
        }
        ask_for_huge_pages(&self.slots);
        self.slots.resize(slots, 0);
        self.mask = (self.room as u32 + 1).next_power_of_two() - 1;
        const AHEAD: usize = 16;
        for number in 0..self.len {
            if number + AHEAD < self.len {
                self.prefetch(Self::hash(self.key((number + AHEAD) as u32)));
            }
            let hash = Self::hash(self.key(number as u32));
            let mut at = self.home(hash);
            while self.slots[at] != 0 {
                at = if at + 1 == slots { 0 } else { at + 1 };
            }
            self.slots[at] = hash as u32 & !self.mask | (number as u32 + 1);
        }
        Ok(())
    }

    /// The number of `key`, which has this `hash`, and whether it is new.
    #[inline(always)]
    pub(crate) fn number(&mut self, key: &[u64], hash: u64) -> (u32, bool) {
        let (mut at, tag) = (self.home(hash), hash as u32 & !self.mask);
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                self.len += 1;
                self.slots[at] = tag | self.len as u32;
                if let &[word] = key {
                    self.keys.push(word)
                } else {
                    self.keys.extend_from_slice(key)
                }
                return (self.len as u32 - 1, true);
            }
            let number = (slot & self.mask).wrapping_sub(1);
            if slot & !self.mask == tag
                && (if let &[word] = key {
                    self.keys[number as usize] == word
                } else {
                    self.key(number) == key
                })
            {
                return (number, false);
            }
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
    }
}
