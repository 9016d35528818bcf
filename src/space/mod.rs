//! What a strategy searches: nodes and the moves between them.

mod coded_estimate;
mod distances;
mod goal_estimate;
mod goals;
pub(crate) mod hooked;
mod mover_space;
mod moves;
mod node_map;
pub(crate) mod placements;
mod plain;
pub(crate) mod positions;
pub(crate) mod tours;

pub(crate) use coded_estimate::CodedEstimate;
pub(crate) use distances::CostArray;
pub use distances::Distances;
pub(crate) use goal_estimate::GoalEstimate;
pub(crate) use goals::Goals;
pub(crate) use hooked::journey::{Journey, Track, spell_state};
pub(crate) use hooked::notes::Note;
pub(crate) use hooked::state_space::StateSpace;
pub use moves::Move;
pub(crate) use moves::{EntersPortal, MayWant};
pub(crate) use node_map::{NodeArray, NodeMap, array_len, clear_table};
pub(crate) use plain::exits::{Exits, GROUP, RaySet};
pub(crate) use plain::grid_moves::Riding;
pub(crate) use plain::grid_view::Ban;
pub use plain::grid_view::GridView;
pub(crate) use plain::planes::{ODD_COLS, PlaneRay, Planes, PlanesView, RayGroup};
pub(crate) use positions::PositionSpace;

use std::sync::Arc;

use self::moves::no_predecessors;
use crate::base::{Budget, Cost, Result, debug_as};
use crate::geometry::Node;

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
        Err(no_predecessors())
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

    /// How the engine reaches its own spaces through this trait. No other space has a use for it.
    #[doc(hidden)]
    fn internals(&self) -> Internals<'_> {
        Internals::default()
    }
}

/// The crate's own traits that a space has.
#[derive(Default)]
pub struct Internals<'a> {
    pub(crate) mover: Option<&'a dyn MoverSpace>,
    pub(crate) portals: Option<&'a dyn PortalSpace>,
    pub(crate) positions: Option<&'a PositionSpace<'a>>,
}

debug_as!(Internals<'_>, "Internals");

impl dyn Space + '_ {
    #[inline]
    pub(crate) fn mover(&self) -> Option<&dyn MoverSpace> {
        self.internals().mover
    }

    /// The space as its own type, if it is that of several pieces.
    #[inline]
    pub(crate) fn positions(&self) -> Option<&PositionSpace<'_>> {
        self.internals().positions
    }

    /// The space as the inner loops for hooks see it, if it is that of a piece with any.
    #[inline]
    pub(crate) fn hooked(&self) -> Option<&StateSpace<'_>> {
        self.mover()?.as_hooked()
    }
}

/// Appends every move out of a node, for a path that begins there.
pub(crate) type MoveLister<'a> =
    Box<dyn FnMut(Node, &mut Budget, &mut Vec<Move>) -> Result<()> + 'a>;

/// What the questions need of whatever moves on a board, outside the inner loop of a search. The
/// defaults are those of a mover whose nodes are its cells.
pub(crate) trait MoverSpace: Space {
    /// The board, and the piece without its hooks.
    fn board(&self) -> &GridView<'_>;

    /// No move adds more to the cost of a path.
    fn dearest(&self) -> Cost;

    fn move_lister(&self) -> MoveLister<'_>;

    /// The cost and the name of the cheapest move for each step of `path`; of equal ones, the first
    /// listed. It ends early where there is none.
    fn moves_along(&self, path: &[Node]) -> Result<Vec<(Cost, &Arc<str>)>>;

    fn cell(&self, node: Node) -> Node {
        node
    }

    fn states_per_cell(&self) -> u64 {
        1
    }

    /// Whether a move depends on the cost so far.
    fn is_timed(&self) -> bool {
        false
    }

    /// Whether any path will do, so that the one found need not be the cheapest.
    fn ignores_cost(&self) -> bool {
        false
    }

    fn is_goal(&self, goals: Goals, node: Node) -> Result<bool> {
        Ok(goals.contains(node))
    }

    /// Every node that is a goal, in order.
    fn goal_nodes(&self, goals: Goals) -> Result<Vec<Node>> {
        Ok(goals.nodes.into())
    }

    /// What `path` does besides moving.
    fn journey(&self, _path: &[Node]) -> Result<Journey> {
        Ok(Journey::default())
    }

    fn as_hooked(&self) -> Option<&StateSpace<'_>> {
        None
    }
}

/// A space that can leave out the jumps of a portal that a search has entered already.
pub(crate) trait PortalSpace {
    fn wanted_moves(
        &self,
        node: Node,
        enters: EntersPortal,
        may_want: MayWant,
        moves: &mut Vec<Move>,
    ) -> Result<()>;
}
