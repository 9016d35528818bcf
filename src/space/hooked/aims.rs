//! What a query wants of a piece's hooks, and what it adds to them.

use std::sync::Arc;

use crate::base::Rounding;
use crate::formula::Formula;
use crate::geometry::Offset;
use crate::rule::Hooks;
use crate::space::CodedEstimate;

/// Which of a piece's moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Quiet,
    Capturing,
    /// Captures by a piece that stands still. It has no state, and only a `when` bears on it.
    Attacking,
}

/// A query's own estimate of the cost that is left.
#[derive(Clone)]
pub(crate) enum QueryEstimate {
    Formula(Arc<Formula>),
    Coded(CodedEstimate),
}

/// What a query adds to a piece's hooks.
#[derive(Clone, Default)]
pub(crate) struct Aims {
    pub(crate) until: Option<Arc<Formula>>,
    /// These govern every move, as the hooks of a piece round the mover would.
    pub(crate) hooks: Option<Arc<Hooks>>,
    /// It guides the strategies that ask for it, and bears on no move.
    pub(crate) estimate: Option<QueryEstimate>,
    pub(crate) facing: Option<Offset>,
    /// Whether a path costs as much as its dearest move, and not the sum of them.
    pub(crate) takes_max: bool,
    /// Whether the answer tells facings apart, even those that the hooks do not.
    pub(crate) shows_facing: bool,
    /// Whether `.open` reads the common board, since the mover's own has only had pieces added.
    pub(crate) sees_common_board: bool,
    /// How the search's costs are rounded.
    pub(crate) rounding: Rounding,
}

impl Aims {
    pub(crate) fn estimate_formula(&self) -> Option<&Formula> {
        match self.estimate.as_ref()? {
            QueryEstimate::Formula(formula) => Some(formula),
            QueryEstimate::Coded(_) => None,
        }
    }

    /// Whether they ask for nothing but the least sum of the piece's own costs.
    #[inline]
    pub(crate) fn are_plain(&self) -> bool {
        self.until.is_none() && self.hooks.is_none() && !self.takes_max
    }
}
