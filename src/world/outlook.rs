//! How many more paths a mover should expect before its world changes, judged from those so far.
//!
//! To prepare is to buy what could be rented, query by query (Karlin, Manasse, Rudolph and Sleator,
//! "Competitive Snoopy Caching", 1988). The work done since the last change is the best guess of the
//! work to come. It is counted, not timed, so the same questions always get the same paths.

use super::World;
use crate::geometry::{Cell, Shape};
use crate::scene::Revision;

/// A world that has never changed is expected to stay so for this many times as long again, but not
/// for more than this much work. Any other quiet spell is expected to last twice as long as it has.
const OPTIMISM: f64 = 16.0;
const MOST_HOPED_FOR: f64 = 1024.0;

/// Work is counted in paths across half of the board.
#[derive(Default)]
pub(super) struct Outlook {
    since: Option<Revision>,
    work: f64,
    /// The work of the longest spell of late.
    longest: Option<f64>,
}

impl Outlook {
    /// The paths to expect of a world at this `revision`; `None` if too few to prepare anything for.
    #[inline]
    pub(super) fn expected(&mut self, revision: Revision) -> Option<usize> {
        if self.since.replace(revision).is_some_and(|then| then != revision) {
            self.longest = Some(self.work.max(self.longest.unwrap_or(0.0) / 2.0));
            self.work = 0.0;
        }
        let expected = match self.longest {
            Some(_) if self.work < 1.0 => return None,
            Some(longest) => longest,
            None => (OPTIMISM * self.work).min(MOST_HOPED_FOR),
        };
        coarse(expected.max(2.0 * self.work))
    }

    /// [`Self::expected`] where paths between these `pairs` are sure to come.
    pub(super) fn foresee(&mut self, world: &World, pairs: &[(Cell, Cell)]) -> Option<usize> {
        let steps = |(from, to): &(Cell, Cell)| {
            let gaps = [(from.layer, to.layer), (from.row, to.row), (from.col, to.col)];
            gaps.map(|(from, to)| from.abs_diff(to) as f64).iter().sum()
        };
        let work: f64 = pairs.iter().map(|pair| work(&world.shape(), steps(pair))).sum();
        // Rounded to the nearer power, since this is no guess.
        let sure = if work >= 2.0 { coarse(2.0 * work) } else { None };
        self.expected(world.scene.revision()).max(sure)
    }

    /// Notes a path of so many steps, or with `None` a search that found no end.
    #[inline]
    pub(super) fn note(&mut self, shape: &Shape, steps: Option<usize>) {
        self.work += steps.map_or(1.0, |steps| work(shape, steps as f64));
    }
}

#[inline]
fn work(shape: &Shape, steps: f64) -> f64 {
    ((2.0 * steps).powi(2) / shape.cells() as f64).min(1.0)
}

/// Powers of four, since each new figure makes `auto` choose again.
#[inline]
fn coarse(paths: f64) -> Option<usize> {
    (paths as usize).checked_ilog2().map(|bits| 1 << (bits & !1))
}
