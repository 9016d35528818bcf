//! A lower bound on the cost from any node to the nearest goal, set up once for a search.

use std::cell::Cell;

use super::hooked::NodeLayout;
use super::positions::PositionEstimate;
use super::{Goals, GridView, Space, StateSpace};
use crate::base::{Cost, limits};
use crate::board::TileId;
use crate::geometry::{Divisor, Node, Shape};
use crate::rule::{Estimate, Guide, Heading, Norm, Region};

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
    /// These two have a named distance in place of the bound, which may be too high.
    NormToOneCell(Norm, ToOneCell),
    NormToRegions(Norm, ToRegions),
    /// The bound from a node's cell, whatever its state.
    OfCell(NodeLayout, Box<Self>),
    Positions(PositionEstimate),
    /// The least of [`Space::estimate`] over the goals. That takes a call for each of them, so a
    /// search with thousands runs out of calls and goes on with no estimate.
    Own {
        calls_left: Cell<u64>,
        /// Backward if the goals are where paths begin.
        heading: Heading,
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
    /// A space that is no board can only have the derived estimate, or none. A board's are the same
    /// for either `heading`.
    pub(crate) fn new(space: &dyn Space, goals: Goals, (guide, heading): (Guide, Heading)) -> Self {
        if let Some(positions) = space.positions() {
            // Its estimates all lead to the target, and say nothing of the way back to a start.
            let guide = if heading == Heading::Forward { guide } else { Guide::Zero };
            return Self::Positions(
                positions.estimate_for(guide).unwrap_or(PositionEstimate::Zero),
            );
        }
        let norm = if guide == Guide::Derived { None } else { norm_of(space, guide) };
        let norm = norm.map(|(norm, _)| norm);
        if let Some(states) = space.hooked() {
            let jump = states.mover.cheapest_jump();
            let of_cell =
                Self::on_board(states.plain, (states.estimate, norm), goals.nodes, &|_| jump);
            return Self::OfCell(states.mover.packing.layout, Box::new(of_cell));
        }
        let Some(grid) = space.grid() else {
            let nodes = space.node_count().map_or(limits::SPARSE_SEARCH, |nodes| nodes as u64);
            let is_few = goals.nodes.len() <= REGIONS;
            let calls = if is_few { u64::MAX } else { nodes.saturating_mul(CALLS_A_NODE) };
            let calls_left = Cell::new(if guide == Guide::Derived { calls } else { 0 });
            return Self::Own { calls_left, heading };
        };
        Self::on_board(grid, (grid.walking_estimate(), norm), goals.nodes, &|id| grid.jump_cost(id))
    }

    /// The most by which the estimate of `guide` can be too high, as a factor; `None` if `space` has no
    /// such estimate.
    pub(crate) fn excess(space: &dyn Space, guide: Guide) -> Option<f64> {
        if matches!(guide, Guide::Derived | Guide::Zero) {
            return Some(1.0);
        }
        if space.positions().is_some() {
            return matches!(guide, Guide::Misplaced | Guide::Manhattan | Guide::Patterns)
                .then_some(1.0);
        }
        norm_of(space, guide).map(|(norm, moves)| norm.excess(&moves))
    }

    /// `walking` bounds the paths that take no portal, and `jump` the jump of each portal.
    fn on_board(
        grid: &GridView,
        (walking, norm): (Estimate, Option<Norm>),
        goals: &[Node],
        jump: &dyn Fn(TileId) -> Cost,
    ) -> Self {
        let regions = || ToRegions::new(grid, walking, goals, jump);
        match (norm, ToOneCell::new(grid, walking, goals)) {
            (None, Some(to_one)) => Self::OneCell(to_one),
            (None, None) => Self::Regions(regions()),
            (Some(norm), Some(to_one)) => Self::NormToOneCell(norm, to_one),
            (Some(norm), None) => Self::NormToRegions(norm, regions()),
        }
    }

    /// `space` and `goals` must be those that it was made for.
    #[inline(always)]
    pub(crate) fn of(&self, node: Node, space: &dyn Space, goals: Goals) -> Cost {
        match self {
            Self::OneCell(to_one) => to_one.of(node),
            _ => self.of_other(node, space, goals),
        }
    }

    #[inline(never)]
    fn of_other(&self, node: Node, space: &dyn Space, goals: Goals) -> Cost {
        match self {
            Self::OneCell(to_one) => to_one.of(node),
            Self::Regions(to_regions) => to_regions.of(node),
            Self::NormToOneCell(norm, to_one) => {
                let [rows, cols] = to_one.gaps(node);
                norm.of([rows, cols, 0])
            }
            Self::NormToRegions(norm, to) => {
                to.least(node, |from, region| norm.of(to.estimate.gaps(from, region)))
            }
            Self::OfCell(layout, of_cell) => of_cell.of(layout.split(node).1, space, goals),
            Self::Positions(estimate) => {
                space.positions().map_or(Cost::ZERO, |it| it.estimate_of(node, estimate))
            }
            Self::Own { calls_left, heading } => {
                let Some(left) = calls_left.get().checked_sub(goals.nodes.len() as u64) else {
                    return Cost::ZERO;
                };
                calls_left.set(left);
                let estimate = |&goal: &Node| match heading {
                    Heading::Forward => space.estimate(node, goal),
                    Heading::Backward => space.estimate(goal, node),
                };
                goals.nodes.iter().map(estimate).min().unwrap_or(Cost::ZERO)
            }
        }
    }
}

/// How far each move can get along the three axes, and its least cost.
type Extents = Vec<([f64; 3], Cost)>;

/// The distance that `guide` names, at the cost of the cheapest move; and the moves, jumps included.
fn norm_of(space: &dyn Space, guide: Guide) -> Option<(Norm, Extents)> {
    let (grid, mut moves, jump) = if let Some(grid) = space.grid() {
        (grid, grid.extents(), grid.jump_costs().min())
    } else {
        let StateSpace { plain, mover, .. } = space.hooked()?;
        (*plain, mover.extents(), plain.has_portals().then(|| mover.cheapest_jump()))
    };
    moves.extend(jump.map(|jump| ([f64::INFINITY; 3], jump)));
    let cheapest = moves.iter().map(|&(_, cost)| cost).min().unwrap_or(Cost::ZERO);
    Some((Norm::new(guide, grid.shape().lattice, cheapest.min(Cost::MAX))?, moves))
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
        let [rows, cols] = self.gaps(node);
        self.estimate.across(rows, cols)
    }

    #[inline(always)]
    fn gaps(&self, node: Node) -> [u64; 2] {
        let (row, col) = self.cols.divide(node.0);
        [row.abs_diff(self.row), col.abs_diff(self.col)]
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

    fn of(&self, node: Node) -> Cost {
        self.least(node, |from, to| self.estimate.between(from, to)).min(self.by_portal)
    }

    /// The least `cost` from `node` to a region.
    #[inline]
    fn least(&self, node: Node, cost: impl Fn(&Region, &Region) -> Cost) -> Cost {
        let from = Region::of(&self.shape, self.shape.cell(node));
        self.regions[..self.used].iter().map(|to| cost(&from, to)).min().unwrap_or(Cost::ZERO)
    }
}
