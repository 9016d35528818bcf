//! Finds which cells the moves of any piece join.

use super::leaps::Leaps;
use super::partition::{Forest, Partition};
use crate::ask::mover::mover_query::MoverQuery;
use crate::base::{Bits, Cost, Result, interrupt, limits};
use crate::board::Sight;
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::GridView;
use crate::space::hooked::{HookedMove, Sink, Tracer, Workspace};

/// The regions of the cells that the mover can stand on, or of those of them that are `on`. The mover
/// must have no state.
pub(in crate::ask) fn partition(mover: &mut MoverQuery, on: Option<&Bits>) -> Result<Partition> {
    let grid = mover.grid;
    let mut members = grid.planes().ok_or_else(|| limits::DENSE_CELLS.passed())?.1.clone();
    if let Some(on) = on {
        members.merge(on, |landable, on| landable & on);
    }
    mover.budget.spend(members.count())?;
    let mut forest = match Leaps::of(mover, &members) {
        Some(mut leaps) => leaps.join(members)?,
        None => join_each_move(mover, members)?,
    };
    if mover.states.is_none() && grid.has_portals() {
        join_portals(grid, &mut forest);
    }
    Ok(forest.finish())
}

/// Every member is a run by itself. A plain piece's jumps are left out.
fn join_each_move(mover: &MoverQuery, members: Bits) -> Result<Forest> {
    let (grid, none) = (mover.grid, Bits::none(mover.grid.shape().cells() as usize));
    let (mut forest, mut budget) = (Forest::new(members.clone(), none), mover.budget);
    let (mut hooked, mut moves) =
        (mover.states.map(|states| (states, Workspace::new(&states.mover))), Vec::new());
    for from in members.iter().map(Node::at).filter(|&from| !grid.is_halted(from)) {
        interrupt::check_seldom(from.0)?;
        let mut joiner = Joiner { forest: &mut forest, grid, from, last: None };
        if let Some((states, workspace)) = &mut hooked {
            let mut tracer = Tracer::new(&states.mover, workspace, states.origin(from, Cost::ZERO));
            tracer.each_move(false, &mut budget, &mut joiner)?;
            continue;
        }
        // A slide can stop at the first member, whose own slide joins the rest of the line.
        let is_covered = &mut |to| joiner.join(to) && !grid.is_halted(to);
        grid.walks(from, Heading::Forward, &mut budget, is_covered, &mut moves)?;
        moves.drain(..).for_each(|step| _ = joiner.join(step.to));
    }
    Ok(forest)
}

/// Any cell of a portal that can be left joins all of its cells.
fn join_portals(grid: &GridView, forest: &mut Forest) {
    for portal in grid.scene.portal_tiles() {
        let cells = grid.scene.portals(portal).iter().copied();
        let members = Vec::from_iter(cells.filter(|cell| forest.runs.members.get(cell.index())));
        if let Some(entrance) = members.iter().find(|&&cell| !grid.is_halted(cell)) {
            members.iter().for_each(|cell| forest.join(entrance.index(), cell.index()));
        }
    }
}

/// Joins one cell to wherever its moves end.
struct Joiner<'a> {
    forest: &'a mut Forest,
    grid: &'a GridView<'a>,
    from: Node,
    /// Where the last move that hooks allowed has ended.
    last: Option<Node>,
}

impl Joiner<'_> {
    /// Says whether `to` is a member.
    fn join(&mut self, to: Node) -> bool {
        let is_member = self.forest.runs.members.get(to.index());
        if is_member {
            self.forest.join(self.from.index(), to.index());
        }
        is_member
    }
}

impl Sink for Joiner<'_> {
    fn can_end(&self, cell: Node, sight: Sight) -> bool {
        sight == Sight::Open && self.forest.runs.members.get(cell.index())
    }

    fn take(&mut self, step: HookedMove) -> Result<()> {
        self.last = self.join(step.to).then_some(step.to);
        Ok(())
    }

    fn covers(&mut self, node: Node) -> bool {
        self.last == Some(node) && !self.grid.is_halted(node)
    }
}
