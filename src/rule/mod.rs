//! How pieces move: rules, the pieces made of them, and the patterns they compile to.

mod bent;
mod betza;
mod body;
mod estimate;
mod hooks;
mod legs;
mod line;
mod line_walk;
mod lines;
mod links;
mod names;
mod norm;
mod pattern;
mod piece;
mod piece_rule;
mod ray;
mod runs;
mod slopes;
mod standard;
mod trace;
mod turns;
mod varying_ray;
mod walk;
mod walked_rule;
mod word;

pub(crate) use bent::{Angles, Bent, Leg};
pub(crate) use body::Body;
pub(crate) use estimate::{Estimate, Region};
pub(crate) use hooks::{Hooks, Varying};
pub(crate) use line::{Line, LineKind};
pub(crate) use line_walk::LineStop;
pub(crate) use lines::Lines;
pub(crate) use links::{IsNew, Links};
pub(crate) use names::{DirectionNames, MoveNames};
pub(crate) use norm::{Guide, Norm};
pub(crate) use pattern::{Pattern, PricedRay};
pub use piece::Piece;
pub(crate) use piece_rule::{Mode, PieceRule};
pub use ray::Ray;
pub(crate) use ray::{Corners, Gait, Guard, Need};
pub(crate) use runs::{Runs, RunsOf};
pub(crate) use standard::{BuiltInRule, CountOrAny, Glide, Hop, Leap, Ride, Slide, Stay};
pub(crate) use trace::Heading;
pub(crate) use varying_ray::VaryingRay;
pub use walk::Walk;
pub(crate) use walk::WalkedMove;
pub(crate) use walked_rule::{Implementation, WalkedRule};
pub(crate) use word::{Shift, WordPattern, word};

use crate::geometry::Offset;

/// One way in which a piece moves.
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

impl Rule for Vec<Ray> {
    fn walk(&self, walk: &mut Walk<'_>) {
        self.iter().for_each(|ray| walk.ray(Offset::ZERO, ray));
    }

    fn rays(&self) -> Option<Vec<Ray>> {
        Some(self.clone())
    }
}
