//! A lower bound on the cost between two cells, derived from a piece's moves.
//!
//! A slope gives each axis a price per cell, such that no move is worth more than it costs. Any
//! path then costs at least what its whole displacement is worth. These are the feasible points
//! of the dual of the linear program "cover this displacement cheaply", so the best of them is
//! the Chebyshev distance for a king, Manhattan for a wazir and octile for `octile`. Blockers and
//! guards only take moves away, and a hopper or a glider is bounded as the slider it resembles.
//! The bound is a seminorm, and so also consistent.

use super::Pattern;
use crate::cost::{Cost, gcd};
use crate::geometry::{Cell, Lattice, Shape};

const MOST_SLOPES: usize = 4;

#[derive(Default)]
pub(super) struct Slopes {
    /// In grains per cell.
    slopes: Vec<[f64; 3]>,
    /// The greatest common divisor of the costs, to which a bound may be rounded up.
    grain: u64,
}

impl Slopes {
    pub(super) fn of(pattern: &Pattern, lattice: Lattice) -> Self {
        let strides = pattern.strides.iter().map(|stride| {
            let range =
                if stride.ray.range >> 40 > 0 { f64::INFINITY } else { stride.ray.range as f64 };
            (
                lattice
                    .extent(stride.ray.by)
                    .map(|part| if part == 0 { 0.0 } else { part as f64 * range }),
                stride.cost,
            )
        });
        let walkers = pattern.movers().map(|walker| {
            let reach = walker.reach(lattice).map_or(f64::INFINITY, |reach| reach as f64);
            ([reach, reach, if lattice == Lattice::Square { 0.0 } else { reach }], walker.cost)
        });
        let mut moves: Vec<([f64; 3], Cost)> = strides.chain(walkers).collect();
        let grain = moves.iter().fold(0, |grain, (_, cost)| gcd(grain, cost.0));
        if moves.iter().any(|&(_, cost)| cost == Cost::ZERO) || grain == 0 {
            return Self::default();
        }
        // From here on a move is how far it gets for one grain.
        let mut speeds: Vec<[f64; 3]> = moves
            .drain(..)
            .map(|(extent, cost)| extent.map(|part| part / (cost.0 / grain) as f64))
            .collect();
        keep_undominated(&mut speeds);

        let mut directions: Vec<[f64; 3]> =
            (1..8u8).map(|axes| [0, 1, 2].map(|axis| f64::from(axes >> axis & 1))).collect();
        if lattice == Lattice::Square {
            directions.retain(|direction| direction[2] == 0.0);
            // The corners of the dual polygon lie where two neighbouring moves are both tight.
            let corners = speeds
                .windows(2)
                .map(|pair| [pair[0][1] - pair[1][1], pair[1][0] - pair[0][0], 0.0]);
            directions.extend(
                corners
                    .filter(|corner| corner.iter().all(|part| part.is_finite() && *part >= 0.0))
                    .take(32),
            );
        }
        let worth = |slope: &[f64; 3], speed: &[f64; 3]| -> f64 {
            (0..3).filter(|&axis| slope[axis] > 0.0).map(|axis| slope[axis] * speed[axis]).sum()
        };
        let scaled = directions.iter().filter_map(|direction| {
            let most = speeds.iter().map(|speed| worth(direction, speed)).fold(0.0, f64::max);
            (most > 0.0 && most.is_finite()).then(|| direction.map(|part| part / most))
        });
        let mut slopes: Vec<[f64; 3]> = scaled.collect();
        keep_undominated(&mut slopes);
        while slopes.len() > MOST_SLOPES {
            slopes.remove(slopes.len() / 2);
        }
        Self { slopes, grain }
    }
}

/// Sorts, and drops each point that another equals or exceeds on every axis.
fn keep_undominated(points: &mut Vec<[f64; 3]>) {
    points.sort_by(|a, b| b.partial_cmp(a).unwrap_or(std::cmp::Ordering::Equal));
    let mut kept: Vec<[f64; 3]> = Vec::new();
    for point in points.drain(..) {
        if !kept.iter().any(|other| (0..3).all(|axis| other[axis] >= point[axis])) {
            kept.push(point);
        }
    }
    kept.reverse();
    *points = kept;
}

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

impl Estimate {
    pub(crate) fn new(pattern: &Pattern, shape: &Shape, terrain: Cost) -> Self {
        let Slopes { slopes: exact, grain } = &pattern.slopes;
        // Three products of a slope and a gap must add up within 63 bits.
        let ceiling = (1u64 << 59) / shape.size().into_iter().max().unwrap_or(1) as u64;
        let steepest =
            exact.iter().flatten().fold(1.0, |steepest: f64, &slope| steepest.max(slope));
        let fraction = (ceiling as f64 / steepest).log2().clamp(0.0, 40.0) as u32;
        let mut slopes = [[0; 3]; MOST_SLOPES];
        for (slope, exact) in slopes.iter_mut().zip(exact) {
            // Shaved, so that rounding in the floats above can never make the bound too high.
            *slope = exact.map(|part| {
                ((part * (1.0 - 1e-13) * (1u64 << fraction) as f64) as u64).min(ceiling)
            });
        }
        let period = |wraps: bool, side: i64| if wraps { side as u64 } else { 0 };
        let (rows, cols) =
            (period(shape.wrap_rows, shape.rows), period(shape.wrap_cols, shape.cols));
        // Going once round the rows of a hex board also moves half as far along the other axes.
        let slanted = gcd(cols, rows / 2);
        let periods =
            if shape.lattice == Lattice::Hex { [rows, slanted, slanted] } else { [rows, cols, 0] };
        let (grain, least) = (terrain.times(*grain).0, pattern.cheapest.times(terrain.0));
        Self { slopes, used: exact.len(), fraction, grain, least, periods }
    }

    #[inline]
    pub(crate) fn between(&self, shape: &Shape, from: Cell, to: Cell) -> Cost {
        if from == to {
            return Cost::ZERO;
        }
        let mut gap = shape.lattice.extent(shape.offset(from, to));
        for (part, period) in gap.iter_mut().zip(self.periods).filter(|&(_, period)| period > 0) {
            *part = (*part % period).min(period - *part % period);
        }
        let worth = |slope: &[u64; 3]| slope[0] * gap[0] + slope[1] * gap[1] + slope[2] * gap[2];
        self.rounded(self.slopes.iter().map(worth).max().unwrap_or(0))
            .max(self.least)
            .min(Cost::MAX)
    }

    /// The bound across so many rows and columns of a plain board.
    #[inline]
    pub(crate) fn across(&self, rows: u64, cols: u64) -> Cost {
        let worth = |index: usize| self.slopes[index][0] * rows + self.slopes[index][1] * cols;
        let first = worth(0).max(worth(1));
        self.rounded(if self.used > 2 { first.max(worth(2)).max(worth(3)) } else { first })
    }

    #[inline]
    fn rounded(&self, worth: u64) -> Cost {
        Cost((worth + ((1 << self.fraction) - 1)) >> self.fraction).times(self.grain)
    }
}
