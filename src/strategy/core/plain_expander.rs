//! The expander for what has no planes: sparse boards, hoppers, rules in Rust, and other spaces.

use std::cell::RefCell;

use super::bends::Bends;
use super::{Expander, Label, Visitor};
use crate::base::{Budget, Cost, Error, Result};
use crate::board::TileId;
use crate::geometry::Node;
use crate::rule::{Heading, Runs};
use crate::space::{GridView, Move, Space};

pub(crate) struct PlainExpander<'a> {
    pub(super) space: &'a dyn Space,
    pub(super) grid: Option<&'a GridView<'a>>,
    pub(super) heading: Heading,
    pub(super) moves: &'a mut Vec<Move>,
    pub(super) bends: Option<Bends<'a>>,
    pub(super) runs: &'a mut Runs,
}

impl PlainExpander<'_> {
    /// Strategies rely on what a space says of itself, so one that is wrong must get no answer.
    fn ask_space(&mut self, node: Node, visitor: &mut impl Visitor) -> Result<()> {
        let visitor = RefCell::new(visitor);
        let enters = &mut |portal, toll| visitor.borrow_mut().enters_paying(TileId(portal), toll);
        let may_want = &|to, least| visitor.borrow().may_want(to, least);
        match self.heading {
            Heading::Forward => match self.space.internals().portals {
                Some(space) => space.wanted_moves(node, enters, may_want, self.moves)?,
                None => self.space.successors(node, self.moves)?,
            },
            Heading::Backward => self.space.predecessors(node, self.moves)?,
        }
        let differs = |cost: Cost| self.moves.iter().any(|step| step.cost != cost);
        if self.space.equal_cost().is_some_and(differs) {
            return Err(Error::new("the space has a move whose cost is not its `equal_cost`"));
        }
        check_counted(self.space.node_count(), self.moves.iter().map(|step| step.to))
    }
}

/// Refuses a node that the space's own count leaves out.
#[inline]
pub(crate) fn check_counted(
    count: Option<usize>,
    nodes: impl IntoIterator<Item = Node>,
) -> Result<()> {
    let Some(count) = count else { return Ok(()) };
    let beyond = nodes.into_iter().find(|node| node.0 >= count as u64);
    beyond.map_or(Ok(()), |node| Err(uncounted(node, count)))
}

#[cold]
fn uncounted(node: Node, count: usize) -> Error {
    Error::new(format!("node {} is not below the space's `node_count` of {count}", node.0))
}

impl Expander for PlainExpander<'_> {
    #[inline]
    fn expand<V: Visitor>(
        &mut self,
        from @ Label { node, cost, .. }: Label,
        budget: &mut Budget,
        visitor: &mut V,
    ) -> Result<()> {
        self.moves.clear();
        if let Some(grid) = self.grid {
            if self.heading == Heading::Forward && grid.is_halted(node) {
                return Ok(());
            }
            // Cells count when they are reached, which alone would let a piece with thousands of
            // leaps run for hours within its limit.
            budget.spend(grid.pattern.quiet_rays.len() as u64 / 16)?;
            grid.straight_moves(
                node,
                self.heading,
                budget,
                (&mut |to| visitor.covers(to), Some((self.runs, V::RELAXES.then_some(cost)))),
                self.moves,
            )?;
            if let Some(bends) = &mut self.bends {
                self.moves.extend(bends.moves(from, V::RELAXES, budget)?);
            }
            if let Some(portal) = grid.portal(node).filter(|&portal| visitor.enters(portal)) {
                self.moves.extend(grid.jumps(node, portal, self.heading));
            }
        } else {
            self.ask_space(node, visitor)?;
        }
        // A sum that is too large is an error only if it would have been a label.
        let room = Cost(u64::MAX - 1 - cost.0);
        for &step in self.moves.iter() {
            if visitor.offer(Move { cost: step.cost.min(room), ..step }, || 0) {
                budget.spend(1)?;
                cost.plus(step.cost)?;
            }
        }
        Ok(())
    }
}
