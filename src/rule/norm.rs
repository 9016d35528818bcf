//! The distances that textbooks use as estimates. Unlike the derived one they may be too high, so each
//! comes with how far.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::{Cost, Ratio};
use crate::geometry::Lattice;

/// What guides a search to its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Guide {
    #[default]
    Derived,
    Zero,
    Manhattan,
    Euclidean,
    Octile,
    Chebyshev,
    Misplaced,
    Patterns,
    Own,
}

impl Guide {
    /// Whether, for one piece, it is a distance between two cells.
    pub(crate) fn is_distance(self) -> bool {
        matches!(self, Self::Manhattan | Self::Euclidean | Self::Octile | Self::Chebyshev)
    }
}

/// A straight step, in the unit in which the cost `"sqrt2"` is whole.
const STRAIGHT: u64 = Ratio::SQRT2.below;
/// What a step gains by changing a second coordinate, and a third: √2 - 1 and √3 - √2.
const DIAGONAL: [u64; 2] = [Ratio::SQRT2.above - STRAIGHT, 149_647];

/// One of those distances on one lattice, times the cost of a step.
#[derive(Clone, Copy)]
pub(crate) struct Norm {
    form: Metric,
    step: Cost,
}

#[derive(Clone, Copy)]
enum Metric {
    /// The weights of the longest, the middle and the shortest gap, in [`STRAIGHT`]s.
    Sorted([u64; 3]),
    /// The root of the gaps' squares, over this.
    Root(u128),
}

impl Norm {
    /// `None` for an estimate that is no distance. Between hexes, all but the Euclidean count steps.
    pub(crate) fn new(guide: Guide, lattice: Lattice, step: Cost) -> Option<Self> {
        let form = match guide {
            Guide::Derived | Guide::Misplaced | Guide::Patterns | Guide::Own => return None,
            Guide::Zero => Metric::Sorted([0; 3]),
            Guide::Euclidean => Metric::Root(if lattice.is_hex() { 2 } else { 1 }),
            _ if lattice.is_hex() => Metric::Sorted([STRAIGHT, 0, 0]),
            Guide::Chebyshev => Metric::Sorted([STRAIGHT, 0, 0]),
            Guide::Octile => Metric::Sorted([STRAIGHT, DIAGONAL[0], DIAGONAL[1]]),
            Guide::Manhattan => Metric::Sorted([STRAIGHT; 3]),
        };
        Some(Self { form, step })
    }

    /// The cost of these gaps along the three axes, rounded down.
    #[inline]
    pub(crate) fn of(&self, gaps: [u64; 3]) -> Cost {
        let (above, below) = self.power(gaps);
        let ticks = match (self.form, u64::try_from(above)) {
            (Metric::Sorted(_), Ok(small)) => (small / STRAIGHT).into(),
            (Metric::Sorted(_), Err(_)) => above / below,
            // Below this a float's root, rounded down, is the exact one.
            (Metric::Root(_), Ok(small)) if small >> 52 == 0 => {
                ((small / below as u64) as f64).sqrt() as u128
            }
            (Metric::Root(_), _) => (above / below).isqrt(),
        };
        Cost(ticks.min(Cost::MAX.0.into()) as u64)
    }

    /// That cost as a fraction; for a root, its square. It is too low if it overflows.
    #[inline]
    fn power(&self, [a, b, c]: [u64; 3]) -> (u128, u128) {
        let step = u128::from(self.step.0);
        match self.form {
            Metric::Sorted(weights) => {
                let (longest, shortest) = (a.max(b).max(c), a.min(b).min(c));
                let gaps = [longest, a + b + c - longest - shortest, shortest];
                let sum: u128 =
                    (0..3).map(|at| u128::from(gaps[at]) * u128::from(weights[at])).sum();
                (sum.saturating_mul(step), STRAIGHT.into())
            }
            Metric::Root(below) => {
                let squares: u128 = [a, b, c].map(|gap| u128::from(gap).pow(2)).iter().sum();
                (squares.saturating_mul(step * step), below)
            }
        }
    }

    /// The most by which it can exceed the cost of a path of these `moves`, as a factor: 1 if it never
    /// does, and infinite if there is no bound. Each move gives how far it can get, and its least cost.
    ///
    /// A norm obeys the triangle inequality, so no path is overrated more than its worst move.
    pub(crate) fn excess(&self, moves: &[([f64; 3], Cost)]) -> f64 {
        if self.of([1 << 20; 3]) == Cost::ZERO {
            return 1.0;
        }
        let excess = |&(extent, cost): &([f64; 3], Cost)| {
            if extent.iter().any(|&gap| gap > 1e15) {
                return f64::INFINITY;
            }
            let (above, below) = self.power(extent.map(|gap| gap as u64));
            let power = if matches!(self.form, Metric::Root(_)) { 2 } else { 1 };
            let allowed = u128::from(cost.0).pow(power).saturating_mul(below);
            match above {
                u128::MAX => f64::INFINITY,
                _ if above <= allowed => 1.0,
                _ => {
                    let factor = (above as f64 / allowed as f64).powf(1.0 / f64::from(power));
                    // It is rounded up to four places, so that it reads well and still holds.
                    (factor * 1e4 - 1e-9).ceil().max(10_001.0) / 1e4
                }
            }
        };
        moves.iter().map(excess).fold(1.0, f64::max)
    }
}
