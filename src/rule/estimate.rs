//! A lower bound on the cost between two cells of one board, in whole numbers.

use super::Pattern;
use super::slopes::{MOST_SLOPES, Slopes};
use crate::base::{Cost, gcd};
use crate::geometry::{Cell, Shape, Stagger};

/// A piece's slopes in fixed point, for one board.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    slopes: [[u64; 3]; MOST_SLOPES],
    used: usize,
    fraction: u32,
    /// Ticks for each grain, on the cheapest terrain.
    grain: u64,
    /// The least cost of any move.
    least: Cost,
    /// After how many cells each axis repeats, or 0.
    periods: [u64; 3],
}

/// The cells whose place along each of the lattice's three axes is within some range.
#[derive(Clone, Copy, Default)]
pub(crate) struct Region {
    low: [i64; 3],
    high: [i64; 3],
}

impl Region {
    /// The region of one cell.
    #[inline]
    pub(crate) fn of(shape: &Shape, cell: Cell) -> Self {
        let place = shape.lattice.axes(shape.offset(Cell::default(), cell));
        Self { low: place, high: place }
    }

    /// The least region that holds both.
    pub(crate) fn joined(self, other: Self) -> Self {
        Self {
            low: [0, 1, 2].map(|axis| self.low[axis].min(other.low[axis])),
            high: [0, 1, 2].map(|axis| self.high[axis].max(other.high[axis])),
        }
    }
}

impl Estimate {
    pub(crate) fn new(pattern: &Pattern, shape: &Shape, terrain: Cost) -> Self {
        Self::of_slopes(&pattern.slopes, pattern.cheapest, shape, terrain)
    }

    /// `moves` gives how far each can get along the three axes, and the least that it costs.
    pub(crate) fn of_moves(moves: Vec<([f64; 3], Cost)>, shape: &Shape) -> Self {
        let cheapest = moves.iter().map(|(_, cost)| *cost).min().unwrap_or(Cost::ZERO);
        Self::of_slopes(&Slopes::of(moves, shape.lattice), cheapest, shape, Cost::ONE)
    }

    /// Whether the bound grows with the distance.
    pub(crate) fn is_informed(&self) -> bool {
        self.used > 0
    }

    fn of_slopes(slopes: &Slopes, cheapest: Cost, shape: &Shape, terrain: Cost) -> Self {
        let Slopes { slopes: exact, grain } = slopes;
        // Three products of a slope and a gap must add up within 63 bits.
        let ceiling = (1u64 << 59) / shape.size().into_iter().max().unwrap_or(1) as u64;
        let steepest =
            exact.iter().flatten().fold(1.0, |steepest: f64, &slope| steepest.max(slope));
        let fraction = (ceiling as f64 / steepest).log2().clamp(0.0, 40.0) as u32;
        let mut slopes = [[0; 3]; MOST_SLOPES];
        for (slope, exact) in slopes.iter_mut().zip(exact) {
            // It is shaved, so that rounding in the floats above can never make the bound too high.
            *slope = exact.map(|part| {
                ((part * (1.0 - 1e-13) * (1u64 << fraction) as f64) as u64).min(ceiling)
            });
        }
        let period = |wraps: bool, side: i64| if wraps { side as u64 } else { 0 };
        let (rows, cols) =
            (period(shape.wrap_rows, shape.rows), period(shape.wrap_cols, shape.cols));
        // Going once across the lines of a hex board also moves half as far along the other axes.
        let periods = match shape.lattice.stagger().map(Stagger::is_of_cols) {
            Some(false) => [rows, gcd(cols, rows / 2), gcd(cols, rows / 2)],
            Some(true) => [gcd(rows, cols / 2), cols, gcd(rows, cols / 2)],
            None => [rows, cols, 0],
        };
        let (grain, least) = (terrain.times(*grain).0, cheapest.times(terrain.0));
        Self { slopes, used: exact.len(), fraction, grain, least, periods }
    }

    /// The least distance along each axis from any cell of one region to any cell of another.
    #[inline]
    pub(crate) fn gaps(&self, from: &Region, to: &Region) -> [u64; 3] {
        [0, 1, 2].map(|axis| {
            // The offsets from a cell of one to a cell of the other run from `least` to `most`.
            let (least, most) = (to.low[axis] - from.high[axis], to.high[axis] - from.low[axis]);
            match self.periods[axis] as i64 {
                0 => least.max(-most).max(0) as u64,
                period => {
                    let ahead = least.rem_euclid(period);
                    ahead.min(period - ahead - (most - least)).max(0) as u64
                }
            }
        })
    }

    /// The bound from any cell of one region to any cell of another.
    #[inline]
    pub(crate) fn between(&self, from: &Region, to: &Region) -> Cost {
        let gap = self.gaps(from, to);
        if gap == [0; 3] {
            return Cost::ZERO;
        }
        let worth = |slope: &[u64; 3]| slope[0] * gap[0] + slope[1] * gap[1] + slope[2] * gap[2];
        let grains = self.grains(self.slopes[..self.used].iter().map(worth).max().unwrap_or(0));
        Cost(grains).times(self.grain).max(self.least).min(Cost::MAX)
    }

    /// The bound between two cells of a plain board that are so many rows and columns apart.
    /// It is too low if it overflows.
    #[inline(always)]
    pub(crate) fn across(&self, rows: u64, cols: u64) -> Cost {
        let worth = |index: usize| self.slopes[index][0] * rows + self.slopes[index][1] * cols;
        let first = worth(0).max(worth(1));
        let most = if self.used > 2 { first.max(worth(2)).max(worth(3)) } else { first };
        Cost(self.grains(most).wrapping_mul(self.grain))
    }

    /// Every path costs a whole number of grains, so a bound may be rounded up.
    #[inline(always)]
    fn grains(&self, worth: u64) -> u64 {
        (worth + ((1 << self.fraction) - 1)) >> self.fraction
    }
}
