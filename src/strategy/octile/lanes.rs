//! The board as bit rows and as bit columns, ringed with walls, so that the distance to the next
//! cell of interest in any straight direction is a scan of a few words (Harabor and Grastien,
//! "Improving Jump Point Search", 2014).

use super::Point;
use crate::bits::{Bits, low_bits};
use crate::space::GridView;

/// A ringed board. Each row fills whole words, and the rows are a multiple of 64.
#[derive(Clone, Default)]
pub(super) struct Plane {
    pub(super) bits: Bits,
    /// Bits in a row.
    pub(super) stride: usize,
}

impl Plane {
    /// The cells where a move may end.
    pub(super) fn open(grid: &GridView) -> Self {
        let (rows, cols) = (grid.shape().rows as usize, grid.shape().cols as usize);
        let mut plane =
            Self::blank((rows + 2).next_multiple_of(64), (cols + 2).next_multiple_of(64));
        let Some((_, landing)) = grid.planes() else { return plane };
        for (row, words) in
            plane.bits.words_mut().chunks_mut(plane.stride / 64).skip(1).take(rows).enumerate()
        {
            let mut carry = 0;
            for (index, word) in words.iter_mut().enumerate() {
                let cells = landing.window(row * cols + 64 * index)
                    & low_bits(cols.saturating_sub(64 * index));
                (*word, carry) = (cells << 1 | carry, cells >> 63);
            }
        }
        plane
    }

    fn blank(rows: usize, stride: usize) -> Self {
        let mut bits = Bits::default();
        bits.reset(rows * stride, false);
        Self { bits, stride }
    }

    #[inline]
    pub(super) fn index(&self, [row, col]: Point) -> usize {
        row as usize * self.stride + col as usize
    }

    #[inline]
    pub(super) fn get(&self, point: Point) -> bool {
        self.bits.get(self.index(point))
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.bits.iter().map(|at| [(at / self.stride) as i32, (at % self.stride) as i32])
    }

    /// Whether the step from `from` in `heading` is lawful, with the plane as the open cells.
    #[inline]
    pub(super) fn allows(&self, [row, col]: Point, [down, right]: Point) -> bool {
        self.get([row + down, col + right])
            & self.get([row + down, col])
            & self.get([row, col + right])
    }

    pub(super) fn transposed(&self) -> Self {
        let (across, down) = (self.stride / 64, self.bits.words().len() / self.stride);
        let mut turned = Self::blank(self.stride, down * 64);
        for (band, col) in (0..down).flat_map(|band| (0..across).map(move |col| (band, col))) {
            let mut block: [u64; 64] =
                std::array::from_fn(|row| self.bits.words()[(band * 64 + row) * across + col]);
            transpose(&mut block);
            for (row, word) in block.into_iter().enumerate() {
                turned.bits.words_mut()[(col * 64 + row) * down + band] = word;
            }
        }
        turned
    }

    /// A plane whose words are `make` of the open cells, of those whose neighbour before them in
    /// the row is open, and of those that have just passed the end of a wall in the row above or
    /// below. `forward` says which way is before.
    pub(super) fn beside_corners(
        &self,
        forward: bool,
        make: impl Fn(u64, u64, u64) -> u64,
    ) -> Self {
        let (words, across) = (self.bits.words(), self.stride / 64);
        let word = |at: usize| words.get(at).copied().unwrap_or(0);
        let before = |at: usize| {
            if forward {
                word(at) << 1 | word(at.wrapping_sub(1)) >> 63
            } else {
                word(at) >> 1 | word(at.wrapping_add(1)) << 63
            }
        };
        let opens = |at: usize| word(at) & !before(at);
        let mut plane = self.clone();
        for (at, made) in plane.bits.words_mut().iter_mut().enumerate() {
            *made =
                make(words[at], before(at), opens(at.wrapping_sub(across)) | opens(at + across));
        }
        plane
    }

    /// The open cells that touch a wall only at a corner.
    pub(super) fn corners(&self) -> Self {
        let [mut corners, others] = [true, false]
            .map(|forward| self.beside_corners(forward, |open, before, past| open & before & past));
        corners.bits.merge(&others.bits, |a, b| a | b);
        corners
    }

    /// How many steps along its row lead from `point` to the next set bit.
    #[inline(always)]
    pub(super) fn scan(&self, point: Point, forward: bool) -> i32 {
        let at = self.index(point);
        (if forward { self.bits.next(at + 1) - at } else { at - self.bits.previous(at - 1) }) as i32
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(self.bits.words())
    }
}

/// Swaps ever smaller off-diagonal blocks (Warren, "Hacker's Delight", section 7-3).
fn transpose(block: &mut [u64; 64]) {
    let mut mask = u64::MAX;
    for half in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << half;
        for pair in block.chunks_mut(2 * half) {
            let (upper, lower) = pair.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swapped = (*upper >> half ^ *lower) & mask;
                (*upper, *lower) = (*upper ^ swapped << half, *lower ^ swapped);
            }
        }
    }
}

/// Numbers the set bits of a plane in reading order.
#[derive(Default)]
pub(super) struct Numbering {
    plane: Plane,
    /// How many bits are set before each word.
    before: Vec<u32>,
    pub(super) len: usize,
}

impl Numbering {
    pub(super) fn new(plane: Plane) -> Self {
        let mut len = 0;
        let before = plane.bits.words().iter().map(|word| {
            len += word.count_ones();
            len - word.count_ones()
        });
        Self { before: before.collect(), len: len as usize, plane }
    }

    #[inline]
    pub(super) fn get(&self, point: Point) -> Option<u32> {
        let at = self.plane.index(point);
        let word = self.plane.bits.words()[at / 64];
        (word >> (at % 64) & 1 != 0)
            .then(|| self.before[at / 64] + (word & low_bits(at % 64)).count_ones())
    }

    pub(super) fn memory(&self) -> usize {
        self.plane.memory() + size_of_val(&*self.before)
    }
}
