//! A rule that is not a list of rays, compiled for one side and one lattice.

use std::sync::Arc;

use super::{Heading, Lines, Links, Mode, Rule, WalkedMove};
use crate::base::{Budget, Cost, Result};
use crate::board::{Sight, Storage};
use crate::geometry::{Cell, Lattice, Node, Offset, Turn};

pub(crate) enum Implementation {
    /// A rule in Rust, and each turn of it.
    Code(Arc<dyn Rule>, Vec<Turn>),
    Bent(Links),
    Lines(Lines),
}

pub(crate) struct WalkedRule {
    pub(crate) kind: Implementation,
    pub(crate) mode: Mode,
    pub(crate) cost: Cost,
    pub(crate) listed: u32,
    pub(crate) reversible: bool,
}

impl WalkedRule {
    /// Calls `visit` with each open cell or piece where the rule lands, perhaps more than once.
    pub(crate) fn walk(
        &self,
        board: &Storage,
        start: Cell,
        budget: &mut Budget,
        visit: &mut dyn FnMut(Node, Sight),
    ) -> Result<()> {
        self.walk_to(board, start, budget, &mut |landing| {
            if landing.may_end {
                visit(landing.node, landing.sight);
            }
            true
        })
    }

    /// [`Self::walk`], in which a slide goes on only while `visit` returns true.
    pub(crate) fn walk_to(
        &self,
        board: &Storage,
        start: Cell,
        budget: &mut Budget,
        visit: &mut dyn FnMut(WalkedMove) -> bool,
    ) -> Result<()> {
        match &self.kind {
            Implementation::Code(rule, turns) => turns
                .iter()
                .try_for_each(|&turn| rule.each_landing(turn, board, start, budget, visit)),
            Implementation::Bent(links) => {
                links.follow(board, (start, Heading::Forward), budget, None, visit)
            }
            Implementation::Lines(lines) => {
                lines.follow(board, (start, Heading::Forward), budget, |stop| {
                    stop.landing.sight == Sight::Pit || visit(stop.landing)
                })
            }
        }
    }

    #[inline]
    pub(crate) fn links(&self) -> Option<&Links> {
        if let Implementation::Bent(links) = &self.kind { Some(links) } else { None }
    }

    #[inline]
    pub(crate) fn lines(&self) -> Option<&Lines> {
        if let Implementation::Lines(lines) = &self.kind { Some(lines) } else { None }
    }

    /// Whether it is a rule in Rust, and so can be followed only forwards.
    #[inline]
    pub(crate) fn is_coded(&self) -> bool {
        matches!(self.kind, Implementation::Code(..))
    }

    /// How many labels a search keeps for it at each cell, so as not to repeat its work.
    pub(crate) fn noted(&self) -> usize {
        match &self.kind {
            Implementation::Code(..) => 0,
            Implementation::Bent(links) => links.noted,
            Implementation::Lines(lines) => lines.noted(),
        }
    }

    /// The most cells that one of its steps covers along an axis, or 0 for a rule in Rust.
    pub(crate) fn longest_step(&self) -> u64 {
        let longest = match &self.kind {
            Implementation::Code(..) => None,
            Implementation::Bent(links) => links.all.iter().map(|link| link.ray.by.longest()).max(),
            Implementation::Lines(lines) => lines.steps().map(Offset::longest).max(),
        };
        longest.unwrap_or(0)
    }

    /// How far each straight part goes, in a move between two cells, if it can tell. `sight` says what
    /// the piece finds on a cell.
    pub(crate) fn legs(
        &self,
        board: &Storage,
        sight: impl Fn(Node) -> Sight,
        ends: [Cell; 2],
    ) -> Option<Vec<Offset>> {
        match &self.kind {
            Implementation::Code(..) => None,
            Implementation::Bent(links) => links.legs(board, sight, ends),
            Implementation::Lines(lines) => lines.legs(board, sight, ends),
        }
    }

    /// How far a move can get along each axis of the lattice.
    pub(crate) fn extent(&self, lattice: Lattice) -> [f64; 3] {
        if let Implementation::Bent(Links { extent, .. })
        | Implementation::Lines(Lines { extent, .. }) = self.kind
        {
            return extent;
        }
        let reach = self.reach(lattice).map_or(f64::INFINITY, |reach| reach as f64);
        [reach, reach, if lattice == Lattice::Square { 0.0 } else { reach }]
    }

    /// A bound on the moves' extent along any axis of the lattice, once they are turned.
    pub(crate) fn reach(&self, lattice: Lattice) -> Option<u64> {
        match &self.kind {
            Implementation::Code(rule, _) => {
                Some(u64::from(rule.reach()?) * if lattice.is_hex() { 2 } else { 1 })
            }
            Implementation::Bent(Links { extent, .. })
            | Implementation::Lines(Lines { extent, .. }) => {
                let farthest = extent.iter().copied().fold(0.0, f64::max);
                (farthest <= u32::MAX.into()).then_some(farthest as u64)
            }
        }
    }
}
