//! How pieces move: rules, the pieces made of them, and the patterns they compile to.

mod betza;
mod estimate;
mod pattern;
mod piece;
mod ray;
mod standard;
mod trace;
mod walk;
mod word;

pub(crate) use estimate::Estimate;
pub(crate) use pattern::{Pattern, Stride, Walker};
pub use piece::Piece;
pub(crate) use piece::{Corners, Mode, Movement};
pub use ray::Ray;
pub(crate) use ray::{Gait, Guard, Need};
pub(crate) use standard::{Glide, Hop, Leap, Slide};
pub(crate) use trace::Heading;
pub use walk::Walk;
pub(crate) use word::{Shift, WordPattern, word};

/// One kind of movement.
///
/// A rule describes the moves of a white piece in one orientation. The engine applies the keys
/// that every rule takes: `symmetry`, `mode`, `cost` and `name`, and turns black's moves about.
/// [`check_rule`](crate::check_rule) tests the promises made here.
pub trait Rule: Send + Sync {
    /// Looks about and lands on each cell where a move can end.
    fn walk(&self, walk: &mut Walk<'_>);

    /// The most rows, columns or layers that a move can cover; `None` if there is no limit.
    /// A* and backward searches need it to be fast.
    fn reach(&self) -> Option<u32> {
        None
    }

    /// Whether every move can be made backwards, on every board, when the rule has all its
    /// symmetries. A backward search then need not try every cell within reach.
    fn is_reversible(&self) -> bool {
        false
    }

    /// The straight lines that make up the rule, if it is nothing else. The engine then compiles
    /// them and never calls [`Self::walk`], and the tuned strategies can serve the piece.
    fn rays(&self) -> Option<Vec<Ray>> {
        None
    }
}
