//! The expander for leaps and slides on a dense board, where a move is a bit and an addition.

use std::hint::select_unpredictable;

use super::pruning::PruningTable;
use super::{Expander, Label, LabelStore, Visitor};
use crate::bits::ones;
use crate::board::Tiles;
use crate::buffer::prefetch;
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
    /// The cost of the cheapest ground.
    cheapest: Cost,
}

/// What multiplies the cost of a move that lands on a cell.
#[derive(Clone, Copy)]
enum Ground<'a> {
    Even(Cost),
    /// Each cell's tile, and each tile's cost.
    Narrow(&'a [u8], &'a [Cost]),
    Wide(&'a [u32], &'a [Cost]),
}

impl Ground<'_> {
    #[inline(always)]
    fn landing(self, ray: &PlaneRay, to: Node) -> Move {
        let ticks = match self {
            Self::Even(ticks) => ticks,
            Self::Narrow(tiles, ticks) => ticks[usize::from(tiles[to.index()])],
            Self::Wide(tiles, ticks) => ticks[tiles[to.index()] as usize],
        };
        Move { to, cost: Cost(ray.cost.0 * ticks.0), listed: ray.listed }
    }
}

impl<'a> PlaneExpander<'a> {
    #[inline(always)]
    pub(super) fn new(planes: PlanesView<'a>, pruning: &'a PruningTable) -> Self {
        let (grid, board) = (planes.grid, planes.grid.board());
        let ground = match (grid.even_terrain(), board.dense().map(|dense| &dense.tiles)) {
            (None, Some(Tiles::Narrow(tiles))) => Ground::Narrow(tiles, board.palette.all_ticks()),
            (None, Some(Tiles::Wide(tiles))) => Ground::Wide(tiles, board.palette.all_ticks()),
            (even, _) => Ground::Even(even.unwrap_or(Cost::ONE)),
        };
        let has_more = planes.groups.len() > 1
            || grid.pattern.features.has(Feature::Slides)
            || board.terrain().portals;
        Self {
            planes,
            shape: grid.shape(),
            ground,
            pruning,
            has_more,
            cheapest: board.terrain().cheapest,
        }
    }

    /// Those of the leaps `tried` from `node` that the visitor may want. A branch for each would be
    /// mispredicted half the time, and would wait for memory that can be fetched all at once.
    #[inline(always)]
    fn wanted(&self, node: Node, exits: Exits, tried: RaySet, visitor: &impl Visitor) -> RaySet {
        let group = &self.planes.groups[0];
        let leaps = group.rays.iter().take(group.leap_count).enumerate().rev();
        leaps.fold(0, |wanted, (bit, ray)| {
            let to =
                select_unpredictable(tried >> bit & 1 != 0, ray.step_inland(node, exits), node);
            wanted << 1 | RaySet::from(visitor.may_want(to, Cost(ray.cost.0 * self.cheapest.0)))
        })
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
        Label { node, skipped, .. }: Label,
        budget: &mut Budget,
        visitor: &mut impl Visitor,
    ) -> Result<()> {
        budget.spend(1)?;
        let (exits, group) = (self.planes.exits(node, 0), &self.planes.groups[0]);
        let leaps = exits.rays() & group.leaps;
        let mut tried = leaps & !skipped;
        if self.pruning.is_weak() && !exits.is_on_seam() {
            tried &= self.wanted(node, exits, tried, visitor);
        }
        for bit in ones(tried.into()) {
            let ray = &group.rays[bit % 16];
            let step = self.ground.landing(ray, ray.step(node, exits, self.shape));
            visitor.offer(step, || self.pruning.after(bit, leaps));
        }
        if self.has_more { self.expand_more(node, budget, visitor) } else { Ok(()) }
    }

    #[inline(always)]
    fn prefetch(&self, node: Node, labels: &impl LabelStore) {
        self.planes.prefetch(node);
        for &line in self.planes.lines {
            let at = node.index().wrapping_add_signed(line);
            labels.prefetch(Node::at(at));
            if let Ground::Narrow(tiles, _) = self.ground {
                prefetch(tiles, at);
            }
        }
    }
}
