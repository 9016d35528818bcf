//! Large arrays of zeros, whose pages cost nothing until they are touched.

use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

use crate::error::{Error, ErrorKind, Result};

const HUGE_PAGE: usize = 2 << 20;

/// A vector of zeros, or an error in place of an abort.
pub(crate) fn zeros<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::allocation::try_zeroed_vec(len).map_err(|()| {
        let mib = len.saturating_mul(size_of::<T>()) >> 20;
        Error::of(ErrorKind::Limit, format!("past the limit of memory: {mib} MiB more is needed"))
            .help("use a smaller board, or a strategy that needs less, such as `auto`")
    })
}

/// Asks for `items[at]` to be brought into the cache. It is only a hint, and `at` may be anything.
///
/// A frontier touches a few cells of every row, in no order that the processor can foresee, and
/// waiting for those takes most of a flood's time without this.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(items: &[T], at: usize) {
    let address = items.as_ptr().wrapping_add(at);
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 processor has it.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// An array with a number for each cell. A frontier crosses every row of a board, and so a page
/// for each, which makes huge pages worth asking for.
#[derive(Debug)]
pub(crate) enum Buffer<T> {
    Heap(Vec<T>),
    /// The pages, and how many of their bytes are in use.
    Mapped(MmapMut, usize),
}

impl<T: Pod> Buffer<T> {
    pub(crate) fn zeros(len: usize) -> Result<Self> {
        // Above this range, a search of a corner of the board would pay to clear far more than it uses.
        let bytes = len.saturating_mul(size_of::<T>());
        let is_mapped = (HUGE_PAGE..=32 * HUGE_PAGE).contains(&bytes);
        // Linux starts a mapping on a huge page only if it is a whole number of them.
        let pages = is_mapped.then(|| MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE)));
        let Some(Ok(pages)) = pages else {
            return zeros(len).map(Self::Heap);
        };
        // It is only advice, and ordinary pages serve if it is not taken.
        #[cfg(target_os = "linux")]
        let _ = pages.advise(memmap2::Advice::HugePage);
        Ok(Self::Mapped(pages, bytes))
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
            Self::Mapped(pages, bytes) => bytemuck::cast_slice(&pages[..*bytes]),
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            Self::Mapped(pages, bytes) => bytemuck::cast_slice_mut(&mut pages[..*bytes]),
        }
    }
}
