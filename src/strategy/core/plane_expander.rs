//! The expander for leaps and slides on a dense board, where a move is a bit and an addition.

use super::pruning::PruningTable;
use super::{Expander, Visitor};
use crate::bits::ones;
use crate::board::Tiles;
use crate::cost::Cost;
use crate::error::Result;
use crate::features::Feature;
use crate::geometry::{Node, Shape};
use crate::limits::Budget;
use crate::space::{Exits, Move, PlaneRay, PlanesView, RaySet};

pub(crate) struct PlaneExpander<'a> {
    planes: PlanesView<'a>,
    shape: &'a Shape,
    ground: Ground<'a>,
    pruning: &'a PruningTable,
    /// Whether there are any moves besides the first group's leaps.
    has_more: bool,
}

/// What multiplies the cost of a move that lands on a cell.
#[derive(Clone, Copy)]
enum Ground<'a> {
    Even(Cost),
    /// Each cell's tile, and each tile's cost.
    Varied(&'a Tiles, &'a [Cost]),
}

impl Ground<'_> {
    #[inline(always)]
    fn landing(self, ray: &PlaneRay, to: Node) -> Move {
        let ticks = match self {
            Self::Even(ticks) => ticks,
            Self::Varied(tiles, ticks) => ticks[tiles.get(to.index()).index()],
        };
        Move { to, cost: Cost(ray.cost.0 * ticks.0), listed: ray.listed }
    }
}

impl<'a> PlaneExpander<'a> {
    #[inline(always)]
    pub(super) fn new(planes: PlanesView<'a>, pruning: &'a PruningTable) -> Self {
        let (grid, board) = (planes.grid, planes.grid.board());
        let ground = match (grid.even_terrain(), board.dense()) {
            (None, Some(dense)) => Ground::Varied(&dense.tiles, board.palette.all_ticks()),
            (even, _) => Ground::Even(even.unwrap_or(Cost::ONE)),
        };
        let has_more = planes.groups.len() > 1
            || grid.pattern.features.has(Feature::Slides)
            || board.terrain().portals;
        Self { planes, shape: grid.shape(), ground, pruning, has_more }
    }

    /// Offers the slides, the leaps of the later groups, and a portal's jumps.
    #[inline(always)]
    fn expand_more(
        &mut self,
        node: Node,
        budget: &mut Budget,
        visitor: &mut impl Visitor,
    ) -> Result<()> {
        for (index, group) in self.planes.groups.iter().enumerate() {
            let exits = self.planes.exits(node, index);
            let offered = if index == 0 { group.leaps } else { 0 };
            for bit in ones((exits.rays() & !offered).into()) {
                let ray = &group.rays[bit % 16];
                if group.leaps >> bit & 1 != 0 {
                    visitor
                        .offer(self.ground.landing(ray, ray.step(node, exits, self.shape)), || 0);
                } else {
                    budget.spend(self.slide(ray, (index, bit), (node, exits), visitor))?;
                }
            }
        }
        let grid = self.planes.grid;
        if let Some(portal) = grid.portal(node).filter(|&portal| visitor.enters(portal)) {
            grid.jumps(node, portal).for_each(|jump| _ = visitor.offer(jump, || 0));
        }
        Ok(())
    }

    /// Follows the ray that is this `bit` of this `group`, and says how many steps it took.
    #[inline(always)]
    fn slide(
        &mut self,
        ray: &PlaneRay,
        (group, bit): (usize, usize),
        (mut at, mut exits): (Node, Exits),
        visitor: &mut impl Visitor,
    ) -> u64 {
        let mut steps = 0;
        while steps < ray.range && exits.rays() >> bit & 1 != 0 {
            (at, steps) = (ray.step(at, exits, self.shape), steps + 1);
            if visitor.covers(at) {
                break;
            }
            exits = self.planes.exits(at, group);
            if exits.is_landable() {
                visitor.offer(self.ground.landing(ray, at), || 0);
            }
        }
        steps
    }
}

impl Expander for PlaneExpander<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        node: Node,
        _: Cost,
        skipped: RaySet,
        budget: &mut Budget,
        visitor: &mut impl Visitor,
    ) -> Result<()> {
        budget.spend(1)?;
        let (exits, group) = (self.planes.exits(node, 0), &self.planes.groups[0]);
        let leaps = exits.rays() & group.leaps;
        for bit in ones((leaps & !skipped).into()) {
            let ray = &group.rays[bit % 16];
            let step = self.ground.landing(ray, ray.step(node, exits, self.shape));
            visitor.offer(step, || self.pruning.after(bit, leaps));
        }
        if self.has_more { self.expand_more(node, budget, visitor) } else { Ok(()) }
    }
}
