//! A lower bound on the cost from any node to the nearest goal, set up once for a search.

use std::cell::Cell;

use super::{Goals, GridView, Space};
use crate::board::TileId;
use crate::cost::Cost;
use crate::geometry::{Divisor, Node, Shape};
use crate::limits;
use crate::rule::{Estimate, Region};
use crate::state::NodeLayout;

/// Goals on a board are gathered into at most this many regions, so an estimate takes constant
/// time. With no more goals than this, each is a region of its own.
const REGIONS: usize = 8;

/// How many of a space's own estimates a search may ask for, for each node of the space.
const CALLS_A_NODE: u64 = 64;

// Boxing the large variant would allocate for every search.
#[allow(clippy::large_enum_variant)]
pub(crate) enum GoalEstimate {
    OneCell(ToOneCell),
    Regions(ToRegions),
    /// The bound from a node's cell, whatever its state.
    OfCell(NodeLayout, Box<Self>),
    /// The least of [`Space::estimate`] over the goals. That takes a call for each of them, so a
    /// search with thousands runs out of calls and goes on with no estimate.
    Own {
        calls_left: Cell<u64>,
    },
}

/// One goal on a plain rectangle with no portals: the commonest case, in the fewest steps.
pub(crate) struct ToOneCell {
    estimate: Estimate,
    row: u64,
    col: u64,
    cols: Divisor,
}

pub(crate) struct ToRegions {
    estimate: Estimate,
    shape: Shape,
    regions: [Region; REGIONS],
    used: usize,
    /// No path through a portal costs less.
    by_portal: Cost,
}

impl GoalEstimate {
    pub(crate) fn new(space: &dyn Space, goals: Goals) -> Self {
        if let Some(states) = space.states() {
            let jump = states.mover.cheapest_jump();
            let of_cell = Self::on_board(states.plain, states.estimate, goals.nodes, &|_| jump);
            return Self::OfCell(states.mover.packing.layout, Box::new(of_cell));
        }
        let Some(grid) = space.grid() else {
            let nodes = space.node_count().map_or(limits::SPARSE_SEARCH, |nodes| nodes as u64);
            let is_few = goals.nodes.len() <= REGIONS;
            let calls = if is_few { u64::MAX } else { nodes.saturating_mul(CALLS_A_NODE) };
            return Self::Own { calls_left: Cell::new(calls) };
        };
        Self::on_board(grid, grid.walking_estimate(), goals.nodes, &|id| grid.jump_cost(id))
    }

    /// `walking` bounds the paths that take no portal, and `jump` the jump of each portal.
    fn on_board(
        grid: &GridView,
        walking: Estimate,
        goals: &[Node],
        jump: &dyn Fn(TileId) -> Cost,
    ) -> Self {
        match ToOneCell::new(grid, walking, goals) {
            Some(to_one) => Self::OneCell(to_one),
            None => Self::Regions(ToRegions::new(grid, walking, goals, jump)),
        }
    }

    /// `space` and `goals` must be those that it was made for.
    #[inline(always)]
    pub(crate) fn of(&self, node: Node, space: &dyn Space, goals: Goals) -> Cost {
        match self {
            Self::OneCell(to_one) => to_one.of(node),
            Self::Regions(to_regions) => to_regions.of(node),
            Self::OfCell(layout, of_cell) => of_cell.of_cell(node, layout),
            Self::Own { calls_left } => own_estimate(node, space, goals, calls_left),
        }
    }

    #[inline(never)]
    fn of_cell(&self, node: Node, layout: &NodeLayout) -> Cost {
        let (_, cell) = layout.split(node);
        match self {
            Self::OneCell(to_one) => to_one.of(cell),
            Self::Regions(to_regions) => to_regions.of(cell),
            _ => Cost::ZERO,
        }
    }
}

#[inline(never)]
fn own_estimate(node: Node, space: &dyn Space, goals: Goals, calls_left: &Cell<u64>) -> Cost {
    let Some(left) = calls_left.get().checked_sub(goals.nodes.len() as u64) else {
        return Cost::ZERO;
    };
    calls_left.set(left);
    goals.nodes.iter().map(|&goal| space.estimate(node, goal)).min().unwrap_or(Cost::ZERO)
}

impl ToOneCell {
    fn new(grid: &GridView, estimate: Estimate, goals: &[Node]) -> Option<Self> {
        let (&[goal], shape) = (goals, grid.shape()) else { return None };
        let is_plain = shape.is_plain() && grid.node_count().is_some() && !grid.has_portals();
        let is_bounded = grid.dearest().times(shape.cells()) <= Cost::MAX;
        (is_plain && is_bounded).then(|| {
            let cols = Divisor::new(shape.cols as u64);
            let (row, col) = cols.divide(goal.0);
            Self { estimate, row, col, cols }
        })
    }

    #[inline(always)]
    fn of(&self, node: Node) -> Cost {
        let (row, col) = self.cols.divide(node.0);
        self.estimate.across(row.abs_diff(self.row), col.abs_diff(self.col))
    }
}

impl ToRegions {
    fn new(
        grid: &GridView,
        estimate: Estimate,
        goals: &[Node],
        jump: &dyn Fn(TileId) -> Cost,
    ) -> Self {
        let shape = *grid.shape();
        let mut to_regions =
            Self { estimate, shape, regions: Default::default(), used: 0, by_portal: Cost::MAX };
        // Goals are in reading order, so those in one run of the list lie in one band of rows.
        for run in goals.chunks(goals.len().div_ceil(REGIONS).max(1)) {
            let cells = run.iter().map(|&goal| Region::of(&shape, shape.cell(goal)));
            to_regions.regions[to_regions.used] = cells.reduce(Region::joined).unwrap_or_default();
            to_regions.used += 1;
        }
        let by_portal = grid.scene.portal_tiles().map(|id| {
            let exits = grid.scene.portals(id).iter();
            let onward = exits.map(|&exit| to_regions.of(exit)).min().unwrap_or(Cost::ZERO);
            Cost(jump(id).0.saturating_add(onward.0))
        });
        Self { by_portal: by_portal.fold(Cost::MAX, Cost::min), ..to_regions }
    }

    #[inline(never)]
    fn of(&self, node: Node) -> Cost {
        let from = Region::of(&self.shape, self.shape.cell(node));
        let walks = self.regions[..self.used].iter().map(|to| self.estimate.between(&from, to));
        walks.min().unwrap_or(Cost::ZERO).min(self.by_portal)
    }
}
