//! Tells whether a node of a mover with hooks is a goal: by its cell, and by `until`.

use crate::base::{Bits, Result};
use crate::geometry::Node;
use crate::space::hooked::{NodeLayout, Workspace};
use crate::space::{Goals, StateSpace};

/// With fewer nodes than this, it is quicker to ask `until` about each alone.
const FEW_NODES: usize = 8;

pub(super) struct GoalTest {
    layout: NodeLayout,
    /// The cells of the goals, if they are many.
    cells: Option<Bits>,
}

impl GoalTest {
    pub(super) fn new(space: &StateSpace, goals: Goals) -> Self {
        let (packing, is_dense) = (&space.mover.packing, space.plain.board().dense().is_some());
        let cells = (is_dense && goals.nodes.len() > 2).then(|| {
            let mut cells = Bits::default();
            cells.reset(packing.cells as usize, false);
            goals.nodes.iter().for_each(|goal| cells.set(goal.index(), true));
            cells
        });
        Self { layout: packing.layout, cells }
    }

    #[inline(always)]
    fn is_on_goal(&self, node: Node, goals: Goals) -> bool {
        let (_, cell) = self.layout.split(node);
        self.cells.as_ref().map_or_else(|| goals.contains(cell), |cells| cells.get(cell.index()))
    }

    #[inline(always)]
    pub(super) fn passes(
        &self,
        space: &StateSpace,
        workspace: &mut Workspace,
        node: Node,
        goals: Goals,
    ) -> Result<bool> {
        Ok(self.is_on_goal(node, goals)
            && (!goals.needs_until || space.is_done(workspace, node)?))
    }

    /// Appends to `found` those of `nodes` that pass.
    pub(super) fn find_all(
        &self,
        space: &StateSpace,
        workspace: &mut Workspace,
        (nodes, goals): (&[u32], Goals),
        found: &mut Vec<u32>,
    ) -> Result<()> {
        let is_often_asked = goals.needs_until && self.cells.is_some();
        if is_often_asked && nodes.len() >= FEW_NODES && space.is_none_done(workspace, nodes) {
            return Ok(());
        }
        for &node in nodes {
            if self.passes(space, workspace, Node(node.into()), goals)? {
                found.push(node);
            }
        }
        Ok(())
    }
}
