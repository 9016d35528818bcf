//! The board as bit rows, columns and diagonals, ringed with walls, so that the distance to the next
//! cell of interest in any direction is a scan of a few words (Harabor and Grastien,
//! "Improving Jump Point Search", 2014).

use super::RingedCell;
use crate::base::{Bits, low_bits, ones};
use crate::space::GridView;

/// A ringed board. Each row fills whole words, and the rows are a multiple of 64.
#[derive(Clone, Default)]
pub(super) struct RingedBoard {
    pub(super) bits: Bits,
    /// Bits in a row.
    pub(super) stride: usize,
}

impl RingedBoard {
    /// The cells where a move may end.
    pub(super) fn open(grid: &GridView) -> Self {
        let (rows, cols) = (grid.shape().rows as usize, grid.shape().cols as usize);
        let mut plane =
            Self::blank((rows + 2).next_multiple_of(64), (cols + 2).next_multiple_of(64));
        let Some((_, landing)) = grid.planes() else { return plane };
        let ringed_rows = plane.bits.words_mut().chunks_mut(plane.stride / 64);
        for (row, words) in ringed_rows.skip(1).take(rows).enumerate() {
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
    pub(super) fn index(&self, [row, col]: RingedCell) -> usize {
        row as usize * self.stride + col as usize
    }

    #[inline]
    pub(super) fn get(&self, point: RingedCell) -> bool {
        self.bits.get(self.index(point))
    }

    pub(super) fn points(&self) -> Vec<RingedCell> {
        let mut points = Vec::with_capacity(self.bits.count() as usize);
        for (row, words) in (0..).zip(self.bits.words().chunks(self.stride / 64)) {
            for (first, &word) in (0..).step_by(64).zip(words) {
                points.extend(ones(word).map(|bit| [row, first + bit as i32]));
            }
        }
        points
    }

    /// Whether the step from `from` in `heading` is lawful, with the plane as the open cells.
    #[inline]
    pub(super) fn allows(&self, [row, col]: RingedCell, [down, right]: RingedCell) -> bool {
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
        let opens = |at: usize| self.word(at) & !self.moved(at, forward);
        let mut plane = self.clone();
        for (at, made) in plane.bits.words_mut().iter_mut().enumerate() {
            let past = opens(at.wrapping_sub(across)) | opens(at + across);
            *made = make(words[at], self.moved(at, forward), past);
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

    /// Beyond the plane all is wall.
    #[inline]
    fn word(&self, at: usize) -> u64 {
        self.bits.words().get(at).copied().unwrap_or(0)
    }

    /// A word of the plane moved by one column, to the right if `forward`.
    #[inline]
    fn moved(&self, at: usize, forward: bool) -> u64 {
        if forward {
            self.word(at) << 1 | self.word(at.wrapping_sub(1)) >> 63
        } else {
            self.word(at) >> 1 | self.word(at.wrapping_add(1)) << 63
        }
    }

    /// The cells that a diagonal step `by` cannot enter, with the plane as the open cells.
    pub(super) fn barred(&self, by: RingedCell) -> Self {
        let (words, across) = (self.bits.words(), (self.stride / 64) as isize);
        let mut barred = self.clone();
        for (at, made) in barred.bits.words_mut().iter_mut().enumerate() {
            let row_before = self.word(at.wrapping_add_signed(-across * by[0] as isize));
            *made = !(words[at] & self.moved(at, by[1] > 0) & row_before);
        }
        barred
    }

    /// The cells from which a run along the row ends at one of `stops` that is open.
    pub(super) fn runs_across(&self, stops: &Self, forward: bool) -> Self {
        // The carry of a sum travels up through the bits that are no stops, so a run forward is mirrored.
        let facing = |word: u64| if forward { word.reverse_bits() } else { word };
        let (mut runs, len, mut carry) = (self.clone(), self.bits.words().len(), false);
        for at in (0..len).map(|at| if forward { len - 1 - at } else { at }) {
            let (stop, open) = (stops.bits.words()[at], self.bits.words()[at]);
            let (ends, passed) = (facing(stop & open), facing(!stop));
            let sum;
            (sum, carry) = (ends | passed).carrying_add(ends, carry);
            runs.bits.words_mut()[at] = facing(sum ^ passed);
        }
        runs
    }

    /// The cells from which a run up or `down` the column passes a corner before it meets a wall.
    pub(super) fn runs_upright(&self, down: bool) -> Self {
        let (words, across) = (self.bits.words(), self.stride / 64);
        let mut runs = Self::blank(words.len() / across, self.stride);
        for step in 0..words.len() - across {
            let next = if down { words.len() - 1 - step } else { step };
            let at = if down { next - across } else { next + across };
            let opens = |forward| self.moved(next, forward) & !self.moved(at, forward);
            let made = runs.bits.words_mut();
            made[at] = words[next] & (opens(true) | opens(false) | made[next]);
        }
        runs
    }

    /// The row of a [slanted](Self::slanted) plane that has the diagonal through a cell of this one.
    #[inline]
    pub(super) fn diagonal(&self, [row, col]: RingedCell, falls: bool) -> i32 {
        (col + if falls { -row } else { row }).rem_euclid(self.stride as i32)
    }

    /// A plane whose rows are the diagonals of this one, those that fall to the right or those that
    /// rise. A cell's column there is its row here. Diagonals wrap round, which the ring of walls hides.
    pub(super) fn slanted(mut self, falls: bool) -> Self {
        let (across, mut old) = (self.stride / 64, Vec::<u64>::new());
        for row in 0..self.bits.words().len() / across {
            let shift = self.diagonal([row as i32, 0], !falls) as usize;
            let words = &mut self.bits.words_mut()[row * across..][..across];
            old.clear();
            old.extend(words[shift / 64..].iter().chain(&words[..=shift / 64]));
            for (word, pair) in words.iter_mut().zip(old.windows(2)) {
                *word = ((u128::from(pair[0]) | u128::from(pair[1]) << 64) >> (shift % 64)) as u64;
            }
        }
        self.transposed()
    }

    /// How many steps along its row lead from `point` to the next set bit.
    #[inline(always)]
    pub(super) fn scan(&self, point: RingedCell, forward: bool) -> i32 {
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
    plane: RingedBoard,
    /// How many bits are set before each word.
    before: Vec<u32>,
}

impl Numbering {
    pub(super) fn new(plane: RingedBoard) -> Self {
        let mut len = 0;
        let before = plane.bits.words().iter().map(|word| {
            len += word.count_ones();
            len - word.count_ones()
        });
        Self { before: before.collect(), plane }
    }

    #[inline]
    pub(super) fn get(&self, point: RingedCell) -> Option<u32> {
        self.plane.get(point).then(|| self.rank(point).1)
    }

    /// Whether `point` is set, and its number if it is. It takes no branch.
    #[inline]
    pub(super) fn rank(&self, point: RingedCell) -> (bool, u32) {
        let at = self.plane.index(point);
        let word = self.plane.bits.words()[at / 64];
        (word >> (at % 64) & 1 != 0, self.before[at / 64] + (word & low_bits(at % 64)).count_ones())
    }

    pub(super) fn memory(&self) -> usize {
        self.plane.memory() + size_of_val(&*self.before)
    }
}
