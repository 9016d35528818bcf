//! The expander for leaps and slides on a dense board, where a move is a bit and an addition.

use super::bends::Bends;
use super::pruning::PruningTable;
use super::{Expander, Label, LabelStore, Visitor};
use crate::base::buffer::prefetch;
use crate::base::{Budget, Cost, Feature, Result, Rounding, ones};
use crate::geometry::{Node, Shape};
use crate::rule::Heading;
use crate::space::{Exits, Move, PlaneRay, PlanesView, RayGroup, RaySet};

/// The rows on either side of a start that nearly every search reads.
const NEARBY_ROWS: isize = 4;
/// The tables of a board no larger than this stay in the cache.
const CACHED_CELLS: u64 = 1 << 15;

/// `P` is the way in which it avoids offering leaps that are of no use.
pub(crate) struct PlaneExpander<'a, P> {
    pub(super) planes: PlanesView<'a>,
    /// The first group of rays.
    pub(super) first: &'a RayGroup,
    shape: &'a Shape,
    pub(super) pruner: P,
    pub(super) bends: Option<Bends<'a>>,
    /// Whether there are any moves besides the first group's leaps.
    has_more: bool,
    /// A label that costs this much or more may be too dear, or be on a cell that cannot be left.
    doubtful: Cost,
    /// Whether a move pays for the cell that it is followed from, as it does backwards.
    pays_for_origin: bool,
}

pub(crate) trait Pruner: Copy {
    const NEEDS_REOPENING: bool = false;

    /// What a move of the piece's `own` cost comes to, if it lands on `node`.
    fn cost(self, own: Cost, node: Node) -> Cost;

    /// The leaps of `group` that are worth offering, if they are legal.
    fn tried(self, from: Label, exits: Exits, group: &RayGroup, visitor: &impl Visitor) -> RaySet;

    /// The leaps to skip after `arrival`, from a cell that has these `leaps`.
    #[inline(always)]
    fn after(self, _arrival: usize, _leaps: RaySet) -> RaySet {
        0
    }

    #[inline(always)]
    fn prefetch(self, _at: usize) {}
}

/// On even ground, the leap that arrived rules most of the others out.
#[derive(Clone, Copy)]
pub(crate) struct ByArrival<'a> {
    pub(super) table: &'a PruningTable,
    pub(super) ground: Cost,
}

impl Pruner for ByArrival<'_> {
    const NEEDS_REOPENING: bool = true;

    #[inline(always)]
    fn cost(self, own: Cost, _: Node) -> Cost {
        Cost(own.0 * self.ground.0)
    }

    #[inline(always)]
    fn tried(self, from: Label, _: Exits, _: &RayGroup, _: &impl Visitor) -> RaySet {
        !from.skipped
    }

    #[inline(always)]
    fn after(self, arrival: usize, leaps: RaySet) -> RaySet {
        self.table.after(arrival, leaps)
    }
}

/// Elsewhere, the label at the end of every leap is read first. A branch for each would be
/// mispredicted half the time, and would wait for memory that can be fetched all at once.
#[derive(Clone, Copy)]
pub(crate) struct ByLabels<'a> {
    /// Each cell's tile is in one of these, unless the ground is even.
    pub(super) narrow: &'a [u8],
    pub(super) wide: &'a [u32],
    pub(super) tile_costs: &'a [Cost],
    pub(super) cheapest: Cost,
    pub(super) dearest: Cost,
    /// The narrow tiles, unless a move pays for the cell that it is followed from.
    pub(super) landed: &'a [u8],
    pub(super) rounding: Rounding,
}

impl Pruner for ByLabels<'_> {
    #[inline(always)]
    fn cost(self, own: Cost, node: Node) -> Cost {
        let at = node.index();
        let ground = match self.narrow.get(at) {
            Some(&tile) => self.tile_costs[usize::from(tile)],
            None => self.wide.get(at).map_or(self.cheapest, |&tile| self.tile_costs[tile as usize]),
        };
        self.rounding.product_in_range(own, ground)
    }

    #[inline(always)]
    fn tried(self, from: Label, exits: Exits, group: &RayGroup, visitor: &impl Visitor) -> RaySet {
        if exits.is_on_seam() {
            return RaySet::MAX;
        }
        // An illegal leap may lead anywhere, and what is read there is thrown away.
        // The rays go four at a time, so that the loop is unrolled.
        let mut wanted = 0;
        for four in group.rays.as_chunks::<4>().0[..group.leap_count.div_ceil(4)].iter().rev() {
            for ray in [&four[3], &four[2], &four[1], &four[0]] {
                let end = ray.step_inland(from.node, exits);
                let ground =
                    self.landed.get(end.index()).map(|&tile| self.tile_costs[usize::from(tile)]);
                let ground = ground.map_or(self.cheapest, |ground| ground.min(self.dearest));
                let least = self.rounding.product_in_range(ray.cost, ground);
                wanted = 2 * wanted + u32::from(visitor.may_want(end, least));
            }
        }
        wanted as RaySet
    }

    #[inline(always)]
    fn prefetch(self, at: usize) {
        if !self.narrow.is_empty() {
            prefetch(self.narrow, at);
        } else if !self.wide.is_empty() {
            prefetch(self.wide, at);
        }
    }
}

impl<'a, P: Pruner> PlaneExpander<'a, P> {
    #[inline(always)]
    pub(super) fn new(planes: PlanesView<'a>, pruner: P, bends: Option<Bends<'a>>) -> Self {
        let (grid, shape, first) = (planes.grid, planes.grid.shape(), &planes.groups[0]);
        let has_more = planes.groups.len() > 1
            || grid.pattern.features.has(Feature::Slides)
            || bends.is_some()
            || grid.board().terrain().portals;
        let doubtful = if grid.halts.is_some() { Cost::ZERO } else { Cost::MAX };
        let pays_for_origin = grid.heading == Heading::Backward;
        Self { planes, first, shape, pruner, bends, has_more, doubtful, pays_for_origin }
    }

    #[inline(always)]
    fn landing(&self, ray: &PlaneRay, from: Node, to: Node) -> Move {
        let cost = self.pruner.cost(ray.cost, if self.pays_for_origin { from } else { to });
        Move { to, cost, listed: ray.listed }
    }

    /// No move costs more than a path may, so once `from` has passed this no sum can wrap.
    #[cold]
    fn is_dead_end(&self, from: Label) -> Result<bool> {
        from.cost.plus(Cost::ZERO).map(|_| self.planes.grid.is_halted(from.node))
    }

    /// Offers the slides, the leaps of the later groups, the bent moves and a portal's jumps.
    #[inline(always)]
    fn expand_more<V: Visitor>(
        &mut self,
        from @ Label { node, .. }: Label,
        budget: &mut Budget,
        visitor: &mut V,
    ) -> Result<()> {
        let grid = self.planes.grid;
        let is_plain = !self.pays_for_origin && self.doubtful > Cost::ZERO;
        for (index, group) in self.planes.groups.iter().enumerate() {
            let (exits, mut steps) = (self.planes.exits(node, index), 0);
            let offered = if index == 0 { group.leaps } else { 0 };
            for bit in ones((exits.rays() & !offered).into()) {
                let (ray, is_slide) = (&group.rays[bit % 16], group.leaps >> bit & 1 == 0);
                // A leap is followed as a slide of one step, but nothing covers it.
                let (mut at, mut exits) = (node, exits);
                for _ in 0..ray.range {
                    at = ray.step(at, exits, self.shape);
                    steps += u64::from(is_slide);
                    if is_slide
                        && visitor.covers(at)
                        && (is_plain || grid.slides_as_well([node, at], Heading::Forward))
                    {
                        break;
                    }
                    exits = self.planes.exits(at, index);
                    if visitor.may_want(at, Cost::ZERO) && exits.is_landable() {
                        visitor.offer(self.landing(ray, node, at), || 0);
                    }
                    if exits.rays() >> bit & 1 == 0 {
                        break;
                    }
                }
            }
            budget.spend(steps)?;
        }
        if let Some(bends) = &mut self.bends {
            if bends.has_rides {
                bends.offer_rides(from, budget, visitor)?;
            }
            if bends.has_others {
                let moves = bends.moves(from, V::RELAXES, budget)?;
                moves.iter().for_each(|&step| _ = visitor.offer(step, || 0));
            }
        }
        if let Some(portal) = grid.portal(node).filter(|&portal| visitor.enters(portal)) {
            grid.jumps(node, portal, Heading::Forward)
                .for_each(|jump| _ = visitor.offer(jump, || 0));
        }
        Ok(())
    }
}

impl<P: Pruner> Expander for PlaneExpander<'_, P> {
    const NEEDS_ARRAYS: bool = true;
    const NEEDS_REOPENING: bool = P::NEEDS_REOPENING;

    #[inline(always)]
    fn expand<V: Visitor>(
        &mut self,
        from: Label,
        budget: &mut Budget,
        visitor: &mut V,
    ) -> Result<()> {
        budget.spend(1)?;
        if from.cost >= self.doubtful && self.is_dead_end(from)? {
            return Ok(());
        }
        let (exits, group) = (self.planes.exits(from.node, 0), self.first);
        let leaps = exits.rays() & group.leaps;
        for bit in ones((leaps & self.pruner.tried(from, exits, group, visitor)).into()) {
            let ray = &group.rays[bit % 16];
            let step = self.landing(ray, from.node, ray.step(from.node, exits, self.shape));
            visitor.offer(step, || self.pruner.after(bit, leaps));
        }
        if self.has_more { self.expand_more(from, budget, visitor) } else { Ok(()) }
    }

    #[inline]
    fn prefetch_around(&self, start: Node, labels: &impl LabelStore) {
        if self.shape.cells() <= CACHED_CELLS {
            return;
        }
        for row in -NEARBY_ROWS..=NEARBY_ROWS {
            let at = start.index().wrapping_add_signed(row * self.shape.cols as isize);
            if at < self.shape.cells() as usize {
                self.planes.prefetch(Node::at(at));
                self.pruner.prefetch(at);
                labels.prefetch_to_write(Node::at(at.wrapping_sub(4)));
                labels.prefetch_to_write(Node::at(at + 4));
            }
        }
    }

    #[inline(always)]
    fn prefetch(&self, node: Node, labels: &impl LabelStore) {
        self.planes.prefetch(node);
        for line in self.planes.lines {
            let at = node.index().wrapping_add_signed(line);
            labels.prefetch(Node::at(at));
            self.pruner.prefetch(at);
        }
    }
}
