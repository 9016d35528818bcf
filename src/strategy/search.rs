//! One search, as a strategy sees it: the space, the ends, and the meter.

use std::cell::OnceCell;

use super::Meter;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::geometry::{Cell, Node};
use crate::rule::{Estimate, Heading};
use crate::space::{GridView, Move, Space};

/// Up to this many goals are each given their own estimate.
const FEW_GOALS: usize = 8;

/// One search: where it starts and ends, and the way to its space's moves.
pub struct Search<'a> {
    pub(crate) space: &'a dyn Space,
    pub(crate) grid: Option<&'a GridView<'a>>,
    pub(crate) starts: &'a [Node],
    pub(crate) goals: &'a [Node],
    pub(crate) within: Cost,
    pub(crate) wants_path: bool,
    pub(crate) meter: &'a mut Meter,
    aim: OnceCell<Aim>,
}

/// What the estimate on a board needs, worked out once for a search.
struct Aim {
    estimate: Estimate,
    goals: [Cell; FEW_GOALS],
    used: usize,
    /// With many goals, one stands for all, and the others are at most this far from it.
    radius: Cost,
    /// No path through a portal costs less.
    by_portal: Cost,
}

impl<'a> Search<'a> {
    /// `starts` and `goals` must be sorted, without repeats.
    #[inline]
    pub(crate) fn new(
        space: &'a dyn Space,
        starts: &'a [Node],
        goals: &'a [Node],
        meter: &'a mut Meter,
    ) -> Self {
        let (grid, aim) = (space.grid(), OnceCell::new());
        Self { space, grid, starts, goals, within: Cost::MAX, wants_path: false, meter, aim }
    }

    /// The space being searched.
    pub fn space(&self) -> &'a dyn Space {
        self.space
    }

    /// The nodes where a path may begin. There is at least one.
    pub fn starts(&self) -> &'a [Node] {
        self.starts
    }

    /// The nodes where a path may end. A flood has none.
    pub fn goals(&self) -> &'a [Node] {
        self.goals
    }

    /// Whether a path may end at `node`.
    #[inline]
    pub fn is_goal(&self, node: Node) -> bool {
        self.goals.binary_search(&node).is_ok()
    }

    /// The greatest cost that a flood should reach.
    pub fn within(&self) -> Cost {
        self.within
    }

    /// Whether a move of cost `step` from a node at `cost` stays [`Self::within`]. With no bound
    /// it does, so that a sum too large is reported and not dropped.
    #[inline]
    pub(crate) fn admits(&self, cost: Cost, step: Cost) -> bool {
        self.within == Cost::MAX || cost.0.saturating_add(step.0) <= self.within.0
    }

    /// Whether the path itself is wanted, and not only its cost.
    pub fn wants_path(&self) -> bool {
        self.wants_path
    }

    /// Replaces `moves` with the moves out of `node`. Going through here is what counts the
    /// expansion, applies the query's `limit` and feeds the replay of `wazir compare`.
    ///
    /// # Errors
    /// If the search has passed its limit, or the space fails.
    pub fn expand(&mut self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        self.meter.expand(|| node)?;
        self.neighbours(node, Heading::Forward, moves)?;
        self.meter.budget.spend(moves.len() as u64)
    }

    /// Replaces `moves` with every move out of `node`, or into it.
    pub(super) fn neighbours(
        &mut self,
        node: Node,
        heading: Heading,
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        moves.clear();
        match (self.grid, heading) {
            (Some(grid), _) => return grid.all_moves(node, heading, &mut self.meter.budget, moves),
            (None, Heading::Forward) => self.space.successors(node, moves)?,
            (None, Heading::Backward) => self.space.predecessors(node, moves)?,
        }
        // Strategies rely on this promise, so a space that breaks it must not get an answer.
        match self.space.equal_cost().filter(|&cost| moves.iter().any(|step| step.cost != cost)) {
            Some(_) => Err(Error::new("the space has a move whose cost is not its `equal_cost`")),
            None => Ok(()),
        }
    }

    /// A cost that no path from `node` to a goal is cheaper than.
    pub fn estimate(&self, node: Node) -> Cost {
        let Some(grid) = self.grid else {
            let few = self.goals.iter().filter(|_| self.goals.len() <= FEW_GOALS);
            return few.map(|&goal| self.space.estimate(node, goal)).min().unwrap_or(Cost::ZERO);
        };
        let aim = self.aim.get_or_init(|| Aim::new(grid, self.goals));
        aim.walking(grid, node).min(aim.by_portal)
    }
}

impl Aim {
    fn new(grid: &GridView, all: &[Node]) -> Self {
        let estimate = grid.walking_estimate();
        let few = if all.len() <= FEW_GOALS { all } else { &all[all.len() / 2..][..1] };
        let mut goals = [Cell::default(); FEW_GOALS];
        goals.iter_mut().zip(few).for_each(|(cell, &goal)| *cell = grid.cell(goal));
        let mut aim =
            Self { estimate, goals, used: few.len(), radius: Cost::ZERO, by_portal: Cost::MAX };
        aim.radius = all.iter().map(|&goal| aim.walking(grid, goal)).max().unwrap_or(Cost::ZERO);
        for id in grid.scene.portal_tiles() {
            let onward =
                grid.scene.portals(id).iter().map(|&portal| aim.walking(grid, portal)).min();
            let cost = grid.jump_cost(id).0.saturating_add(onward.map_or(0, Cost::ticks));
            aim.by_portal = aim.by_portal.min(Cost(cost));
        }
        aim
    }

    #[inline]
    fn walking(&self, grid: &GridView, node: Node) -> Cost {
        let cell = grid.cell(node);
        let bounds = self.goals[..self.used]
            .iter()
            .map(|&goal| self.estimate.between(grid.shape(), cell, goal));
        Cost(bounds.min().map_or(0, Cost::ticks).saturating_sub(self.radius.0))
    }
}
