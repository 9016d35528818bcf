//! A movement that is not a list of rays, compiled for one side and one lattice.

use std::sync::Arc;

use super::{Landing, Mode, Rule};
use crate::board::{Sight, Storage};
use crate::cost::Cost;
use crate::error::Result;
use crate::geometry::{Cell, Lattice, Node, Turn};
use crate::limits::Budget;

pub(crate) struct Walker {
    pub(crate) rule: Arc<dyn Rule>,
    pub(super) turns: Vec<Turn>,
    pub(crate) mode: Mode,
    pub(crate) cost: Cost,
    pub(crate) listed: u32,
    pub(crate) reversible: bool,
}

impl Walker {
    /// Calls `visit` with each open cell or piece where the rule lands, perhaps more than once.
    pub(crate) fn walk(
        &self,
        board: &Storage,
        start: Cell,
        budget: &mut Budget,
        visit: &mut dyn FnMut(Node, Sight),
    ) -> Result<()> {
        self.walk_to(board, start, budget, &mut |landing| {
            visit(landing.node, landing.sight);
            true
        })
    }

    /// [`Self::walk`], in which a slide goes on only while `visit` returns true.
    pub(crate) fn walk_to(
        &self,
        board: &Storage,
        start: Cell,
        budget: &mut Budget,
        visit: &mut dyn FnMut(Landing) -> bool,
    ) -> Result<()> {
        self.turns
            .iter()
            .try_for_each(|&turn| self.rule.each_landing(turn, board, start, budget, visit))
    }

    /// How far a move can get along each axis of the lattice.
    pub(crate) fn extent(&self, lattice: Lattice) -> [f64; 3] {
        let reach = self.reach(lattice).map_or(f64::INFINITY, |reach| reach as f64);
        [reach, reach, if lattice == Lattice::Square { 0.0 } else { reach }]
    }

    /// A bound on the moves' extent along any axis of the lattice, once they are turned.
    pub(crate) fn reach(&self, lattice: Lattice) -> Option<u64> {
        self.rule.reach().map(|reach| u64::from(reach) * if lattice.is_hex() { 2 } else { 1 })
    }
}
