//! `toward`: each cell's cost to the nearest goal, which is one flood along the moves reversed.

use std::sync::{Mutex, PoisonError};

use crate::ask::mover::mover_query::MoverQuery;
use crate::base::{Cost, Error, Result, limits};
use crate::board::Sight;
use crate::geometry::Node;
use crate::rule::Heading;
use crate::scene::Threats;
use crate::space::hooked::Workspace;
use crate::space::{
    Distances, EntersPortal, GridView, Internals, MayWant, Move, PortalSpace, Space, StateSpace,
};
use crate::strategy::Request;

/// A space that is more than a piece's own moves, with each of them turned round.
struct ReversedSpace<'a> {
    space: &'a dyn Space,
    grid: &'a GridView<'a>,
    states: Option<&'a StateSpace<'a>>,
    workspace: Option<Mutex<Workspace>>,
    halts: Option<Threats<'a>>,
    /// Every move but the jumps, after the cell that it ends on and sorted by that; `None` if the space
    /// can give them. Jumps are never listed, since a portal of n cells has n² of them.
    listed: Option<Vec<(Node, Move)>>,
}

impl Space for ReversedSpace<'_> {
    fn successors(&self, node: Node, moves: &mut Vec<Move>) -> Result<()> {
        self.wanted_moves(node, &mut |_, _| true, &|_, _| true, moves)
    }

    fn internals(&self) -> Internals<'_> {
        Internals { portals: Some(self), ..Internals::default() }
    }

    fn node_count(&self) -> Option<usize> {
        self.space.node_count()
    }

    fn equal_cost(&self) -> Option<Cost> {
        self.space.equal_cost()
    }
}

impl PortalSpace for ReversedSpace<'_> {
    fn wanted_moves(
        &self,
        node: Node,
        enters: EntersPortal,
        may_want: MayWant,
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        if self.halts.is_some_and(|halts| halts.contains(node)) {
            return Ok(());
        }
        if let Some(listed) = &self.listed {
            let onward = &listed[listed.partition_point(|&(end, _)| end < node)..];
            moves.extend(onward.iter().take_while(|&&(end, _)| end == node).map(|&(_, step)| step));
        } else if let Some((states, workspace)) = self.states.zip(self.workspace.as_ref()) {
            let workspace = &mut workspace.lock().unwrap_or_else(PoisonError::into_inner);
            states.walks_into(workspace, node, may_want, moves)?;
        }
        if let Some(states) = self.states {
            states.jumps_into(node, enters, moves)?;
        } else if let Some(portal) = self.grid.portal(node)
            && enters(portal.0, Cost::ZERO)
        {
            moves.extend(self.grid.jumps(node, portal, Heading::Backward));
        }
        Ok(())
    }
}

/// The starts of `request` are the goals.
pub(super) fn flood(
    mover: &mut MoverQuery,
    request: &Request,
    distances: &mut Distances,
) -> Result<()> {
    let (grid, space, halts) = (mover.grid, mover.space, mover.avoided.halts);
    let is_reversible = space.has_predecessors();
    if mover.states.is_none() && is_reversible {
        let heading = if grid.is_symmetric() { Heading::Forward } else { Heading::Backward };
        return mover.finder.flood(&GridView { heading, halts, ..*grid }, request, distances);
    }
    let states = mover.states;
    let lists = !is_reversible || states.is_some_and(is_listing_quicker);
    let listed = lists.then(|| list_walks(mover)).transpose()?;
    let workspace = states.map(|states| Mutex::new(Workspace::new(&states.mover)));
    mover.finder.flood(
        &ReversedSpace { space, grid, states, workspace, halts, listed },
        request,
        distances,
    )
}

/// Under hooks, finding the long moves into a cell takes as long as listing those of a whole line. Among
/// portals a search reaches all over the board, so there too a list is quicker, if it is sure to fit.
fn is_listing_quicker(states: &StateSpace) -> bool {
    let Some(cells) = states.node_count() else { return false };
    let pattern = states.plain.pattern;
    let most_leaps = (cells * (pattern.quiet_rays.len() + pattern.stays.len())) as u64;
    states.mover.has_long_walks()
        || states.plain.has_portals() && most_leaps <= limits::GRAPH_EDGES.most
}

fn list_walks(mover: &mut MoverQuery) -> Result<Vec<(Node, Move)>> {
    let (grid, mut cells) = (mover.grid, Vec::new());
    if !grid.board().each_where(|_, sight| sight == Sight::Open, |node, _| cells.push(node)) {
        return Err(Error::new(
            "`toward` cannot follow these moves backwards on a board this large",
        )
        .help("use a smaller board, or give a rule in Rust a `reach`"));
    }
    let mut hooked = mover.states.map(|states| (states, Workspace::new(&states.mover)));
    let (budget, mut moves, mut listed) = (&mut mover.budget, Vec::new(), Vec::new());
    for from in cells.into_iter().filter(|&cell| !grid.is_banned(cell)) {
        match &mut hooked {
            Some((states, workspace)) => {
                states.each_walk(workspace, from, budget, |step| moves.push(step.into()))?
            }
            None => grid.walks(from, Heading::Forward, budget, &mut |_| false, &mut moves)?,
        }
        listed.extend(moves.drain(..).map(|step| (step.to, Move { to: from, ..step })));
        limits::GRAPH_EDGES.check(listed.len()).map_err(|error| error.context("`toward`"))?;
    }
    listed.sort_unstable_by_key(|&(end, step)| (end, step.to));
    Ok(listed)
}
