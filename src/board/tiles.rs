//! A run of tile ids, one byte each until an id needs more.

use super::TileId;
use crate::base::buffer::{prefetch, reserve, zeros};
use crate::base::{Bits, Result};

#[derive(Clone, Debug)]
pub(crate) enum Tiles {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

impl Default for Tiles {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

impl Tiles {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Narrow(ids) => ids.len(),
            Self::Wide(ids) => ids.len(),
        }
    }

    pub(crate) fn clear(&mut self) {
        match self {
            Self::Narrow(ids) => ids.clear(),
            Self::Wide(ids) => ids.clear(),
        }
    }

    /// Makes this `len` copies of `id`. A large run of floor costs no memory until it is written.
    pub(crate) fn fill(&mut self, len: usize, id: TileId) -> Result<()> {
        if id == TileId::FLOOR && len > 1 << 20 {
            *self = Self::Narrow(zeros(len)?);
            return Ok(());
        }
        self.clear();
        self.make_room(id);
        match self {
            Self::Narrow(ids) => ids.resize(len, id.0 as u8),
            Self::Wide(ids) => ids.resize(len, id.0),
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn get(&self, at: usize) -> TileId {
        match self {
            Self::Narrow(ids) => TileId(ids[at].into()),
            Self::Wide(ids) => TileId(ids[at]),
        }
    }

    /// Adds to `set` each place whose tile `is_wanted`.
    pub(crate) fn mark(&self, is_wanted: &[bool], set: &mut Bits) {
        fn mark<T: Copy + Into<u32>>(ids: &[T], is_wanted: &[bool], set: &mut Bits) {
            for (word, ids) in set.words_mut().iter_mut().zip(ids.chunks(64)) {
                let bits = ids.iter().rev().map(|&id| u64::from(is_wanted[id.into() as usize]));
                *word |= bits.fold(0, |word, bit| word << 1 | bit);
            }
        }
        match self {
            Self::Narrow(ids) => mark(ids, is_wanted, set),
            Self::Wide(ids) => mark(ids, is_wanted, set),
        }
    }

    /// One of `wanted`, which are sorted, if any is here.
    pub(crate) fn any_of(&self, wanted: &[TileId]) -> Option<TileId> {
        match self {
            Self::Narrow(ids) => wanted.iter().copied().find(|id| {
                u8::try_from(id.0).is_ok_and(|byte| memchr::memchr(byte, ids).is_some())
            }),
            Self::Wide(ids) => {
                let last = wanted.last()?.0;
                let mut low = ids.iter().filter(|&&id| id <= last).map(|&id| TileId(id));
                low.find(|id| wanted.binary_search(id).is_ok())
            }
        }
    }

    /// A hint that the id at `at`, which may be anything, will soon be read.
    #[inline]
    pub(crate) fn prefetch(&self, at: usize) {
        match self {
            Self::Narrow(ids) => prefetch(ids, at),
            Self::Wide(ids) => prefetch(ids, at),
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, at: usize, id: TileId) {
        self.make_room(id);
        match self {
            Self::Narrow(ids) => ids[at] = id.0 as u8,
            Self::Wide(ids) => ids[at] = id.0,
        }
    }

    /// Makes room for `more` ids that are about to be pushed.
    pub(crate) fn reserve(&mut self, more: usize) {
        match self {
            Self::Narrow(ids) => reserve(ids, more),
            Self::Wide(ids) => reserve(ids, more),
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, id: TileId) {
        self.make_room(id);
        match self {
            Self::Narrow(ids) => ids.push(id.0 as u8),
            Self::Wide(ids) => ids.push(id.0),
        }
    }

    #[inline]
    fn make_room(&mut self, id: TileId) {
        if id.0 > u8::MAX.into()
            && let Self::Narrow(ids) = self
        {
            *self = Self::Wide(widened(ids));
        }
    }
}

/// It keeps any room that was made for more.
#[cold]
fn widened(narrow: &Vec<u8>) -> Vec<u32> {
    let mut wide = Vec::new();
    reserve(&mut wide, narrow.capacity());
    wide.extend(narrow.iter().map(|&id| u32::from(id)));
    wide
}
