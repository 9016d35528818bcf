//! `toward`: each cell's cost to the nearest goal, which is one flood along the moves reversed.

use super::mover_query::MoverQuery;
use crate::board::Sight;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::geometry::Node;
use crate::limits;
use crate::rule::Heading;
use crate::scene::Threats;
use crate::space::{Distances, GridView, Move, Space};
use crate::strategy::Request;

/// A space that is more than a piece's own moves, with each of them turned round.
struct Reversed<'a> {
    space: &'a dyn Space,
    halts: Option<Threats<'a>>,
    /// Every move, after the cell that it ends on and sorted by that; `None` if the space can give them.
    listed: Option<Vec<(Node, Move)>>,
}

impl Space for Reversed<'_> {
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        if self.halts.is_some_and(|halts| halts.contains(node)) {
            return Ok(());
        }
        let Some(listed) = &self.listed else { return self.space.predecessors(node, moves) };
        let onward = &listed[listed.partition_point(|&(end, _)| end < node)..];
        moves.extend(onward.iter().take_while(|&&(end, _)| end == node).map(|&(_, step)| step));
        Ok(())
    }

    fn node_count(&self) -> Option<usize> {
        self.space.node_count()
    }

    fn equal_cost(&self) -> Option<Cost> {
        self.space.equal_cost()
    }
}

/// The starts of `request` are the goals.
pub(super) fn flood(
    mover: &mut MoverQuery,
    request: &Request,
    distances: &mut Distances,
) -> Result<()> {
    let (grid, space, halts) = (mover.grid, mover.space(), mover.hindrance.halts);
    let is_reversible = space.has_predecessors();
    if mover.states.is_none() && is_reversible {
        let heading = if grid.is_symmetric() { Heading::Forward } else { Heading::Backward };
        return mover.finder.flood(&GridView { heading, halts, ..*grid }, request, distances);
    }
    // Under hooks, finding the long moves into a cell takes as long as listing those of a whole line.
    let is_slow = mover.states.is_some_and(|states| states.mover.has_long_moves());
    let lists = !is_reversible || is_slow && space.node_count().is_some();
    let listed = lists.then(|| list_moves(mover)).transpose()?;
    mover.finder.flood(&Reversed { space, halts, listed }, request, distances)
}

fn list_moves(mover: &mut MoverQuery) -> Result<Vec<(Node, Move)>> {
    let (grid, mut cells) = (mover.grid, Vec::new());
    if !grid.board().each_where(|_, sight| sight == Sight::Open, |node, _| cells.push(node)) {
        return Err(Error::new(
            "`toward` cannot follow these moves backwards on a board this large",
        )
        .help("use a smaller board, or give a rule in Rust a `reach`"));
    }
    let (mut moves_out_of, mut moves, mut listed) = (mover.move_lister(), Vec::new(), Vec::new());
    for from in cells.into_iter().filter(|&cell| !grid.is_banned(cell)) {
        moves_out_of(from, &mut mover.budget, &mut moves)?;
        listed.extend(moves.drain(..).map(|step| (step.to, Move { to: from, ..step })));
        limits::GRAPH_EDGES.check(listed.len()).map_err(|error| error.context("`toward`"))?;
    }
    listed.sort_unstable_by_key(|&(end, step)| (end, step.to));
    Ok(listed)
}
