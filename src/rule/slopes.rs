//! A lower bound on the cost between two cells, derived from a piece's moves.
//!
//! A slope gives each axis a price per cell, such that no move is worth more than it costs. Any
//! path then costs at least what its whole displacement is worth. These are the feasible points
//! of the dual of the linear program "cover this displacement cheaply", so the best of them is
//! the Chebyshev distance for a king, Manhattan for a wazir and octile for `octile`. Blockers and
//! guards only take moves away, and a hopper or a glider is bounded as the slider it resembles.
//! The bound is a seminorm, and so also consistent.

use crate::base::{Cost, gcd};
use crate::geometry::Lattice;

pub(super) const MOST_SLOPES: usize = 4;

#[derive(Default)]
pub(super) struct Slopes {
    /// Each price is in grains per cell.
    pub(super) slopes: Vec<[f64; 3]>,
    /// The greatest common divisor of the costs, to which a bound may be rounded up.
    pub(super) grain: u64,
}

impl Slopes {
    /// `moves` gives how far each can get along the three axes, and its cost.
    pub(super) fn of(moves: Vec<([f64; 3], Cost)>, lattice: Lattice) -> Self {
        let grain = moves.iter().fold(0, |grain, (_, cost)| gcd(grain, cost.0));
        if moves.iter().any(|&(_, cost)| cost == Cost::ZERO) || grain == 0 {
            return Self::default();
        }
        // From here on a move is how far it gets for one grain.
        let speed =
            |(extent, cost): ([f64; 3], Cost)| extent.map(|part| part / (cost.0 / grain) as f64);
        let mut speeds: Vec<[f64; 3]> = moves.into_iter().map(speed).collect();
        keep_undominated(&mut speeds);

        let mut directions: Vec<[f64; 3]> =
            (1..8u8).map(|axes| [0, 1, 2].map(|axis| f64::from(axes >> axis & 1))).collect();
        if lattice == Lattice::Square {
            directions.retain(|direction| direction[2] == 0.0);
            // The corners of the dual polygon lie where two neighbouring moves are both tight.
            let corner = |two: &[[f64; 3]]| [two[0][1] - two[1][1], two[1][0] - two[0][0], 0.0];
            let is_slope =
                |corner: &[f64; 3]| corner.iter().all(|&part| part.is_finite() && part >= 0.0);
            directions.extend(speeds.windows(2).map(corner).filter(is_slope).take(32));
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
        if lattice == Lattice::Square {
            keep_corners(&mut slopes);
        }
        while slopes.len() > MOST_SLOPES {
            slopes.remove(slopes.len() / 2);
        }
        Self { slopes, grain }
    }
}

/// Drops each of these sorted points of the plane that is no further out than the line between its
/// neighbours. One of those always gives as good a bound.
fn keep_corners(points: &mut Vec<[f64; 3]>) {
    let is_inside = |three: &[[f64; 3]]| {
        let [[x0, y0, _], [x1, y1, _], [x2, y2, _]] = [three[0], three[1], three[2]];
        (y1 - y0) * (x2 - x0) <= (y2 - y0) * (x1 - x0) + 1e-14 * x2 * y0
    };
    while let Some(before) = points.windows(3).position(is_inside) {
        points.remove(before + 1);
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
