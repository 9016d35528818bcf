//! Large arrays of zeros, whose pages cost nothing until they are touched.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

use crate::error::{Error, ErrorKind, Result};

/// A vector of zeros, or an error in place of an abort.
pub(crate) fn zeros<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::allocation::try_zeroed_vec(len).map_err(|()| {
        let mib = len.saturating_mul(size_of::<T>()) >> 20;
        Error::of(ErrorKind::Limit, format!("past the limit of memory: {mib} MiB more is needed"))
            .help("use a smaller board, or a strategy that needs less, such as `auto`")
    })
}

/// An array with a number for each cell. A frontier crosses every row of a board, and so a page
/// for each, which makes huge pages worth asking for.
#[derive(Debug)]
pub(crate) enum Buffer<T> {
    Heap(Vec<T>),
    Mapped(MmapMut),
}

impl<T: Pod> Buffer<T> {
    pub(crate) fn zeros(len: usize) -> Result<Self> {
        // Above this range, a search of a corner of the board would pay to clear far more than it uses.
        let bytes = Some(len.saturating_mul(size_of::<T>()))
            .filter(|bytes| (2 << 20..=64 << 20).contains(bytes));
        let Some(Ok(pages)) = bytes.map(MmapMut::map_anon) else {
            return zeros(len).map(Self::Heap);
        };
        // It is only advice, and ordinary pages serve if it is not taken.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self::Mapped(pages))
    }

    /// Makes room for `len` items, keeping this array unless it is too short or far too long. Says
    /// whether it is a new one, of zeros.
    pub(crate) fn fit(&mut self, len: usize) -> Result<bool> {
        let is_kept = len <= self.len() && (self.len() / 4 <= len || 0 < len && self.len() <= 4096);
        if !is_kept {
            // The old array goes first, so that the two are never held at once.
            *self = Self::default();
            *self = Self::zeros(len)?;
        }
        Ok(!is_kept)
    }
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Self::Heap(Vec::new())
    }
}

impl<T: Pod> Clone for Buffer<T> {
    fn clone(&self) -> Self {
        Self::Heap(self.to_vec())
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(items) => items,
            Self::Mapped(pages) => bytemuck::cast_slice(pages),
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            Self::Mapped(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}
