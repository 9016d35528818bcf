//! Large arrays of zeros, whose pages cost nothing until they are touched, and hints about them.
//!
//! The two hints are the only `unsafe` code in the crate. Neither can change what a program reads.

use std::ops::{Deref, DerefMut, Range};

use bytemuck::Zeroable;

use crate::base::error::{Error, ErrorKind, Result};

const PAGE: usize = 4 << 10;
const HUGE_PAGE: usize = 2 << 20;

/// A vector of zeros, or an error in place of an abort.
pub(crate) fn zeros<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    lazy_zeros(len).inspect(ask_for_huge_pages)
}

/// [`zeros`] for an array of which little may be used.
pub(crate) fn lazy_zeros<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::allocation::try_zeroed_vec(len).map_err(|()| {
        let mib = len.saturating_mul(size_of::<T>()) >> 20;
        Error::of(ErrorKind::Limit, format!("past the limit of memory: {mib} MiB more is needed"))
            .help("use a smaller board, or a strategy that needs less, such as `auto`")
    })
}

/// Makes room for `len` items, keeping `array` unless it is too short or far too long. Says whether
/// it is now a new one, of zeros.
pub(crate) fn fit<T: Zeroable>(array: &mut Vec<T>, len: usize) -> Result<bool> {
    let held = array.len();
    // An empty array says that a table is in use, so nothing else will do for none.
    let is_kept = len == held || (1..held).contains(&len) && (held / 4 <= len || held <= 4096);
    if !is_kept {
        // The old array goes first, so that the two are never held at once.
        *array = Vec::new();
        *array = zeros(len)?;
    }
    Ok(!is_kept)
}

/// Bytes that start as zeros. Where they are many, all lie in huge pages, and not only those in the middle.
#[derive(Default)]
pub(crate) struct HugeBytes {
    bytes: Vec<u8>,
    used: Range<usize>,
}

impl HugeBytes {
    pub(crate) fn zeros(len: usize) -> Result<Self> {
        if len < HUGE_PAGE / 2 {
            return Ok(Self { bytes: lazy_zeros(len)?, used: 0..len });
        }
        let bytes = zeros::<u8>(len.next_multiple_of(HUGE_PAGE) + HUGE_PAGE)?;
        let first = bytes.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        Ok(Self { bytes, used: first..first + len })
    }
}

impl Deref for HugeBytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[self.used.clone()]
    }
}

impl DerefMut for HugeBytes {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.used.clone()]
    }
}

/// Makes room for `more` items that are about to be pushed.
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve(more);
        ask_for_huge_pages(items);
        let [start, end] = [0, more].map(|more| (items.len() + more) * size_of::<T>());
        // Less is not worth a call, and much more may never be pushed.
        if (64 * PAGE..4 * HUGE_PAGE).contains(&(end - start)) {
            advise(items, start..end, Advice::MapNow);
        }
    }
}

/// Collects `items` into a vector that [`reserve`] has made.
pub(crate) fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    let mut all = Vec::new();
    reserve(&mut all, items.len());
    all.extend(items);
    all
}

/// A frontier crosses every row of a board, and faulting in a page for each takes longer than many
/// a search. It is only advice, and ordinary pages serve if it is not taken.
pub(crate) fn ask_for_huge_pages<T>(items: &Vec<T>) {
    let bytes = items.capacity() * size_of::<T>();
    // Above this size, a search of a corner of the board would pay to clear far more than it uses.
    if bytes <= 32 * HUGE_PAGE {
        advise(items, 0..bytes, Advice::HugePages);
    }
}

enum Advice {
    HugePages,
    /// The pages will be written soon, and one call maps them sooner than a fault for each.
    MapNow,
}

/// Gives `advice` on the whole pages among these `bytes` of a vector's capacity.
#[allow(unsafe_code)]
fn advise<T>(items: &[T], bytes: Range<usize>, advice: Advice) {
    let (start, page) =
        (items.as_ptr().addr(), if matches!(advice, Advice::HugePages) { HUGE_PAGE } else { PAGE });
    let (first, end) =
        ((start + bytes.start).next_multiple_of(page), (start + bytes.end) / page * page);
    if first < end {
        // SAFETY: the range is within the vector, and this advice leaves its contents as they are.
        #[cfg(target_os = "linux")]
        unsafe {
            let advice = match advice {
                Advice::HugePages => libc::MADV_HUGEPAGE,
                Advice::MapNow => libc::MADV_POPULATE_WRITE,
            };
            libc::madvise(items.as_ptr().with_addr(first).cast_mut().cast(), end - first, advice);
        }
    }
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
