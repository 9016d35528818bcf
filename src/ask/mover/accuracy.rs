//! Whether an answer in rounded costs is right to one part in 10^9.
//!
//! Rounding changes a move by a tick or so. That is little enough for a move of many ticks, so only
//! *faint* cells, on which a move has few, can spoil a sum. A cheapest path lands on each at most once,
//! so a sum is accurate if it has enough ticks for every faint cell that it may have passed.

use crate::ask::Query;
use crate::base::{Cost, Result, Rounding};
use crate::board::TileId;
use crate::geometry::Node;
use crate::space::{Distances, GridView};

/// The faint tiles of a board, and the ticks that a sum must have for each faint cell that it passes.
struct Faint<'a> {
    grid: &'a GridView<'a>,
    own: Cost,
    enough: Cost,
}

impl<'a> Faint<'a> {
    /// `None` if the board has none.
    #[inline]
    fn of(grid: &'a GridView<'a>) -> Option<Self> {
        if grid.scale().is_exact() {
            return None;
        }
        let costs = grid.move_costs();
        let faint = Self { grid, own: costs.own[0], enough: costs.precise_ticks(grid.rounding) };
        (faint.least_move(costs.ground[0]) < faint.enough).then_some(faint)
    }

    fn least_move(&self, ground: Cost) -> Cost {
        self.grid.rounding.product(self.own, ground)
    }

    fn has(&self, id: TileId) -> bool {
        let palette = &self.grid.board().palette;
        let is_unrounded =
            || self.grid.rounding.keeps(palette.ticks(id)) && palette.is_kept_whole(id);
        self.least_move(palette.ticks(id)) < self.enough && !is_unrounded()
    }
}

/// Refuses the cost of a path, if rounding may have spoilt it.
#[inline]
pub(crate) fn check_cost(grid: &GridView, cost: Option<Cost>) -> Result<()> {
    let Some((faint, cost)) = Faint::of(grid).zip(cost) else { return Ok(()) };
    let count = grid.board().census.count_open(|id| faint.has(id));
    if cost == Cost::ZERO || faint.enough.times(count) <= cost {
        Ok(())
    } else {
        Err(Rounding::inaccurate())
    }
}

/// Refuses the costs of a flood in the same way. Only the faint cells that are no further than a
/// cell can lie on the way to it. `cell_of` gives the cell of each node of `distances`.
pub(crate) fn check_flood(
    grid: &GridView,
    query: &Query,
    distances: &Distances,
    cell_of: &dyn Fn(Node) -> Node,
) -> Result<()> {
    let Some(faint) = Faint::of(grid) else { return Ok(()) };
    let (board, mut costs) = (grid.board(), Vec::new());
    distances.each(|node, cost| {
        let id = board.id(cell_of(node));
        if faint.has(id) {
            // Backwards, a cell is paid for by those that come after it.
            let ground = if query.mover.toward { board.palette.ticks(id) } else { Cost::ZERO };
            costs.push(Cost(cost.0 + faint.least_move(ground).0));
        }
    });
    costs.retain(|&cost| cost > Cost::ZERO);
    costs.sort_unstable();
    let is_accurate = (1..).zip(costs).all(|(count, cost)| faint.enough.times(count) <= cost);
    if is_accurate { Ok(()) } else { Err(Rounding::inaccurate()) }
}
