//! One search, as a strategy sees it: the space, the ends, and the meter.

use std::cell::OnceCell;

use super::Meter;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::{GoalEstimate, Goals, GridView, Move, Space};

/// One search: where it starts and ends, and the way to its space's moves.
pub struct Search<'a> {
    pub(crate) space: &'a dyn Space,
    pub(crate) grid: Option<&'a GridView<'a>>,
    pub(crate) starts: &'a [Node],
    pub(crate) goals: Goals<'a>,
    pub(crate) within: Cost,
    pub(crate) wants_path: bool,
    pub(crate) meter: &'a mut Meter,
    estimate: OnceCell<GoalEstimate>,
}

impl<'a> Search<'a> {
    /// `starts` must be sorted, without repeats.
    #[inline]
    pub(crate) fn new(
        space: &'a dyn Space,
        starts: &'a [Node],
        goals: Goals<'a>,
        meter: &'a mut Meter,
    ) -> Self {
        let (grid, estimate) = (space.grid(), OnceCell::new());
        Self { space, grid, starts, goals, within: Cost::MAX, wants_path: false, meter, estimate }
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
        self.goals.nodes
    }

    /// Whether a path may end at `node`.
    #[inline]
    pub fn is_goal(&self, node: Node) -> bool {
        self.goals.contains(node)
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
    #[inline]
    pub fn estimate(&self, node: Node) -> Cost {
        let estimate = self.estimate.get_or_init(|| GoalEstimate::new(self.space, self.goals));
        estimate.of(node, self.space, self.goals)
    }
}
