//! How many more paths to expect before the board changes, which decides what is worth preparing.
//!
//! To prepare is to buy what could be rented, query by query (Karlin, Manasse, Rudolph and Sleator,
//! "Competitive Snoopy Caching", 1988). The work done since the last change is the best guess of the
//! work to come. It is counted, not timed, so the same questions always get the same paths.

use crate::geometry::Shape;
use crate::scene::Revision;
use crate::space::GridView;

/// A board that has never changed is expected to stay so for this many times as long again, but not
/// for more than this much work. Any other quiet spell is expected to last twice as long as it has.
const OPTIMISM: f64 = 16.0;
const MOST_HOPED_FOR: f64 = 1024.0;

/// What whoever asks knows of the paths to come.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Notice {
    /// So many are asked of this very board.
    Exactly(usize),
    /// So many are asked, but each may lift another mover, and so change the board.
    AtMost(usize),
    /// Any number may come, with at least this much [work](work_of).
    Work(f64),
}

/// What a strategy is told of the searches to come.
#[derive(Clone, Copy)]
pub(crate) struct Expected {
    pub(crate) queries: usize,
    /// Whether the board may change before a pass over all of it could be repaid.
    pub(crate) needs_on_demand: bool,
}

impl Expected {
    pub(crate) const fn exactly(queries: usize) -> Self {
        Self { queries, needs_on_demand: false }
    }
}

#[derive(Default)]
pub(crate) struct Forecast {
    since: Option<Revision>,
    /// The work since the board last changed, and the work that is sure to come before the next change.
    done: f64,
    announced: f64,
    /// The work of the longest spell of late, once the board has changed.
    longest: Option<f64>,
}

impl Forecast {
    /// What to expect at a path on `grid`, which takes at least `own_work`.
    #[inline]
    pub(crate) fn expect(
        &mut self,
        grid: &GridView,
        notice: Notice,
        own_work: impl FnOnce() -> f64,
    ) -> Expected {
        let most = match notice {
            Notice::Exactly(queries) => return Expected::exactly(queries),
            Notice::AtMost(queries) if self.watch(grid).is_none() => {
                return Expected::exactly(queries);
            }
            Notice::AtMost(queries) => queries,
            Notice::Work(work) => {
                self.watch(grid);
                self.announced = self.announced.max(work);
                usize::MAX
            }
        };
        let guess = match self.longest {
            None => (OPTIMISM * self.done).min(MOST_HOPED_FOR),
            Some(_) if self.done < 1.0 => 0.0,
            Some(longest) => longest,
        };
        let sure = self.done.max(if self.announced >= 2.0 { self.announced } else { 0.0 });
        let paths = guess.max(if sure < 1.0 { 0.0 } else { 2.0 * sure });
        match (paths as usize).min(most).checked_ilog2() {
            // It gives powers of four, since each new figure makes `auto` choose again.
            Some(bits) => Expected::exactly(1 << (bits & !1)),
            None => {
                // A long path that is known to be one of few may repay a pass over the board by itself.
                let is_long = matches!(notice, Notice::AtMost(_)) && own_work() >= 1.0;
                Expected { queries: 1, needs_on_demand: !is_long }
            }
        }
    }

    /// Begins a new spell if the board has changed, and gives the work of the longest.
    #[inline]
    fn watch(&mut self, grid: &GridView) -> Option<f64> {
        let (now, then) = (grid.revision(), self.since);
        if now.is_none() || then.is_some_and(|then| !grid.scene.is_as_at(then)) {
            self.longest = Some(self.done.max(self.longest.unwrap_or(0.0) / 2.0));
            (self.done, self.announced) = (0.0, 0.0);
        }
        self.since = now;
        self.longest
    }

    #[inline]
    pub(crate) fn note(&mut self, work: f64) {
        self.done += work;
    }
}

/// The work of a path of so many steps. One across half of the board, or more, counts 1.
#[inline]
pub(crate) fn work_of(shape: &Shape, steps: f64) -> f64 {
    ((2.0 * steps).powi(2) / shape.cells() as f64).min(1.0)
}
