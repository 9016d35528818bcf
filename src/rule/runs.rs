//! What one search remembers of its hops and glides.
//!
//! Where such a move lands depends on the first blocker along its line, and looking for that from
//! every cell takes time in proportion to the line. So the way to it is kept at one cell in eight,
//! and a later run stops at the first of those that it meets.

use rustc_hash::FxHashMap;

use crate::base::Cost;
use crate::geometry::Node;

/// Remembering is dearer than walking until the runs have crossed the board this many times.
const FREE_CROSSINGS: u64 = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RunEnd {
    /// The next cell is a wall or a piece.
    Blocker,
    /// The edge, or a step that the guard forbids.
    Barred,
    /// The range ran out, the ray came round to its start, or nothing is ever in the way.
    Unstopped,
}

/// The board must not change while these are kept.
#[derive(Default)]
pub(crate) struct Runs {
    /// The steps that runs have taken.
    pub(super) walked: u64,
    /// For a ray and a cell, the steps that are left of a run and how it ends.
    pub(super) ends: FxHashMap<(u32, Node), (u32, RunEnd)>,
    /// The cells of the run at hand that are yet to be entered in `ends`, with its steps to each.
    pub(super) passed: Vec<(Node, u64)>,
    /// For a ray and a screen, the least cost at which the cells beyond it have been offered.
    pub(super) screens: FxHashMap<(u32, Node), Cost>,
}

/// The runs of a search, lent for one ray from one cell.
pub(crate) struct RunsOf<'a> {
    pub(crate) runs: &'a mut Runs,
    /// The ray's place in its pattern.
    pub(crate) ray: u32,
    /// What the move is sure to cost, if a dearer one to the same cell is of no use.
    pub(crate) cost: Option<Cost>,
}

impl Runs {
    #[inline]
    pub(crate) fn forget(&mut self) {
        if self.walked > 0 {
            *self = Self::default();
        }
    }

    pub(super) fn is_in_use(&self, cells: u64) -> bool {
        self.walked > FREE_CROSSINGS * cells.max(4096)
    }

    /// The cells are picked by a hash, so that every line has its share.
    pub(super) fn is_kept_at(node: Node) -> bool {
        let mixed = node.0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 61 == 0
    }
}

impl RunsOf<'_> {
    /// Whether the cells beyond `screen` have yet to be offered as cheaply.
    pub(super) fn is_cheapest_over(&mut self, screen: Node) -> bool {
        let Some(cost) = self.cost else { return true };
        let least = self.runs.screens.entry((self.ray, screen)).or_insert(Cost(u64::MAX));
        cost < std::mem::replace(least, cost.min(*least))
    }
}
