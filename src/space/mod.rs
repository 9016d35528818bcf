//! What a strategy searches: nodes and the moves between them.

mod distances;
mod goal_estimate;
mod goals;
pub(crate) mod hooked;
mod moves;
mod node_map;
mod plain;

pub(crate) use distances::CostArray;
pub use distances::Distances;
pub(crate) use goal_estimate::GoalEstimate;
pub(crate) use goals::Goals;
pub(crate) use hooked::journey::{Journey, Track, spell_state};
pub(crate) use hooked::notes::Note;
pub use hooked::state_space::StateSpace;
pub(crate) use moves::EntersPortal;
pub use moves::Move;
pub(crate) use node_map::{NodeArray, NodeMap, array_len, clear_table};
pub(crate) use plain::exits::{Exits, GROUP, RaySet};
pub(crate) use plain::grid_view::Ban;
pub use plain::grid_view::GridView;
pub(crate) use plain::planes::{PlaneRay, Planes, PlanesView, RayGroup};

use crate::base::cost::Cost;
use crate::base::error::{Error, Result};
use crate::geometry::Node;
use crate::rule::{Heading, Region};
use crate::space::hooked::Workspace;

/// States and the moves between them. Only [`Self::successors`] is required; each of the other
/// methods lets more strategies fit, or makes them faster.
///
/// ```
/// use wazir::{Cost, Move, Node, Registry, Result, Space};
///
/// /// Numbers up to 100, joined by adding one and by doubling.
/// struct Numbers;
///
/// impl Space for Numbers {
///     fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
///         let next = [node.id() + 1, node.id() * 2].into_iter().filter(|&n| n <= 100);
///         moves.extend(next.map(|n| Move::new(Node::new(n), Cost::ONE)));
///         Ok(())
///     }
/// }
///
/// let mut finder = Registry::standard().finder("astar")?;
/// let route = finder.route(&Numbers, &[Node::new(1)], &[Node::new(100)])?;
/// assert_eq!(route.map(|route| route.cost), Some(Cost::new(8)));
/// # Ok::<(), wazir::Error>(())
/// ```
pub trait Space: Sync {
    /// Appends the moves out of `node`.
    ///
    /// # Errors
    /// Whatever keeps the space from answering; the search ends with that error.
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()>;

    /// Whether [`Self::predecessors`] works.
    fn has_predecessors(&self) -> bool {
        false
    }

    /// Appends the moves into `node`, each with its start as [`Move::to`].
    ///
    /// # Errors
    /// As for [`Self::successors`], and by default always.
    fn predecessors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        let _ = (node, moves);
        Err(Error::new("this space cannot be searched backwards"))
    }

    /// A cost that no path between the nodes is cheaper than.
    fn estimate(&self, from: Node, to: Node) -> Cost {
        let _ = (from, to);
        Cost::ZERO
    }

    /// A number that every node's is below, if that few can be kept in arrays.
    fn node_count(&self) -> Option<usize> {
        None
    }

    /// The cost of every move, if they are all the same and not zero. Breadth-first strategies
    /// need it.
    fn equal_cost(&self) -> Option<Cost> {
        None
    }

    /// The board and piece, if this space is one piece on a board, with no conditions or state.
    fn grid(&self) -> Option<&GridView<'_>> {
        None
    }

    /// The mover and its hooks, if this space is one piece under conditions.
    #[doc(hidden)]
    fn states(&self) -> Option<&StateSpace<'_>> {
        None
    }

    /// [`Self::successors`], which may leave out the jumps of a portal that the search does not enter.
    #[doc(hidden)]
    fn wanted_successors(
        &self,
        node: Node,
        _enters: &mut dyn FnMut(u32, Cost) -> bool,
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        self.successors(node, moves)
    }
}

impl Space for GridView<'_> {
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        self.all_moves(node, Heading::Forward, &mut self.standard_budget(), moves)
    }

    fn has_predecessors(&self) -> bool {
        self.pattern.movers().all(|walker| {
            walker.reversible
                || walker.links().is_some()
                || self.within_reach(walker, Node(0)).is_some()
        })
    }

    fn predecessors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        self.all_moves(node, Heading::Backward, &mut self.standard_budget(), moves)
    }

    fn estimate(&self, from: Node, to: Node) -> Cost {
        let [from, to] = [from, to].map(|node| Region::of(self.shape(), self.cell(node)));
        let walking = self.walking_estimate().between(&from, &to);
        self.jump_costs().fold(walking, Cost::min)
    }

    #[inline]
    fn node_count(&self) -> Option<usize> {
        self.board().dense().map(|_| self.shape().cells() as usize)
    }

    #[inline]
    fn equal_cost(&self) -> Option<Cost> {
        let cost = self.rounding.product(self.pattern.cheapest, self.even_terrain()?);
        let equal = self.pattern.cheapest == self.pattern.dearest
            && (!self.board().terrain().portals || self.jump_costs().all(|jump| jump == cost));
        // A board with no open cell has no terrain, and no moves to differ.
        let barren = self.board().terrain().cheapest > self.board().terrain().dearest;
        if barren { Some(Cost::ONE) } else { (equal && cost > Cost::ZERO).then_some(cost) }
    }

    #[inline]
    fn grid(&self) -> Option<&GridView<'_>> {
        Some(self)
    }
}

impl Space for StateSpace<'_> {
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        let (workspace, budget) =
            (&mut Workspace::new(&self.mover), &mut self.plain.standard_budget());
        self.each_step(workspace, (node, Cost::ZERO), budget, |step| moves.push(step.into()))
    }

    fn has_predecessors(&self) -> bool {
        let mover = &self.mover;
        self.is_stateless()
            && !mover.is_timed()
            && mover.only_forbids()
            && self.plain.has_predecessors()
    }

    fn predecessors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        if !self.has_predecessors() {
            return Err(Error::new("this space cannot be searched backwards"));
        }
        self.walks_into(node, moves)?;
        self.jumps_into(node, &mut |_, _| true, moves)
    }

    fn estimate(&self, from: Node, to: Node) -> Cost {
        let shape = self.plain.shape();
        let [from, to] = [from, to].map(|node| Region::of(shape, shape.cell(self.cell(node))));
        self.estimate.between(&from, &to).min(self.mover.cheapest_jump())
    }

    #[inline]
    fn node_count(&self) -> Option<usize> {
        self.array_len()
    }

    fn equal_cost(&self) -> Option<Cost> {
        let Some(added) = self.mover.added_cost() else { return Some(Cost::ONE) };
        (added.len() == 1 && added.least > 0).then_some(Cost(added.least as u64))
    }

    #[inline]
    fn states(&self) -> Option<&StateSpace<'_>> {
        Some(self)
    }
}
