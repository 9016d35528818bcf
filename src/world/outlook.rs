//! How many more paths a mover should expect before its world changes, judged from those so far.
//!
//! To prepare is to buy what could be rented, query by query (Karlin, Manasse, Rudolph and Sleator,
//! "Competitive Snoopy Caching", 1988). The work done since the last change is the best guess of the
//! work to come. It is counted, not timed, so the same questions always get the same paths.

use crate::geometry::Shape;
use crate::scene::Revision;

/// A quiet spell is expected to last this many times as long as it has.
const OPTIMISM: f64 = 4.0;
const MOST_CAUTION: f64 = 256.0;

pub(super) struct Outlook {
    since: Option<Revision>,
    /// The work since then, in paths across half of the board.
    work: f64,
    /// Divides what is expected. It grows when a quiet spell ends too soon to repay preparing.
    caution: f64,
}

impl Default for Outlook {
    fn default() -> Self {
        Self { since: None, work: 0.0, caution: 1.0 }
    }
}

impl Outlook {
    /// The paths to expect of a world at this `revision`; `None` if too few to prepare anything for.
    #[inline]
    pub(super) fn expected(&mut self, revision: Revision) -> Option<usize> {
        let spell = self.work / self.caution;
        if self.since.replace(revision) != Some(revision) {
            if spell >= 1.0 {
                let has_paid = spell >= OPTIMISM;
                self.caution =
                    (self.caution * if has_paid { 0.5 } else { 4.0 }).clamp(1.0, MOST_CAUTION);
            }
            self.work = 0.0;
            return None;
        }
        // Few different figures, since each makes `auto` choose again.
        (spell >= 1.0).then(|| 1 << (((OPTIMISM * spell) as usize).ilog2() & !1))
    }

    /// Notes a path of so many steps, or with `None` a search that found no end.
    #[inline]
    pub(super) fn note(&mut self, shape: &Shape, steps: Option<usize>) {
        let share = |steps: usize| (2.0 * steps as f64).powi(2) / shape.cells() as f64;
        self.work += steps.map_or(1.0, share).min(1.0);
    }
}
