//! Expands several nodes at once, in short passes that take no branch on what they read.

use super::plane_expander::{ByLabels, PlaneExpander, Pruner};
use super::{Expander, LabelStore};
use crate::base::buffer::prefetch;
use crate::base::{Cost, Result};
use crate::geometry::Node;
use crate::space::{Exits, GROUP, PlaneRay};

/// A leap, by the place of its origin in the batch and that of its ray in the group.
#[derive(Clone, Copy, Default)]
struct BatchedLeap {
    to: u32,
    origin: u8,
    ray: u8,
}

/// A way to `to` that was cheaper than its label when the batch began.
#[derive(Clone, Copy, Default)]
pub(crate) struct Offer {
    pub(crate) to: Node,
    pub(crate) cost: Cost,
    pub(crate) parent: Node,
}

/// Room for every leap of a batch. It is a power of two, so that indexing needs no check.
const ROOM: usize = (Batch::NODES * GROUP).next_power_of_two();

pub(crate) struct Batch {
    exits: [Exits; Self::NODES],
    leaps: [BatchedLeap; ROOM],
    offers: [Offer; ROOM],
}

impl Default for Batch {
    fn default() -> Self {
        let (exits, leaps, offers) = <_>::default();
        Self { exits: [exits; _], leaps: [leaps; _], offers: [offers; _] }
    }
}

impl Batch {
    /// With so few nodes, the labels are still in the nearest cache when they are set.
    pub(crate) const NODES: usize = 32;

    /// The leaps out of `nodes` that improve a label. The piece must have only one group of leaps, and
    /// the board must not wrap.
    #[inline(always)]
    pub(crate) fn expand(
        &mut self,
        expander: &mut PlaneExpander<ByLabels>,
        nodes: &[(Node, Cost)],
        labels: &impl LabelStore,
    ) -> Result<&[Offer]> {
        let (group, pruner) = (expander.first, expander.pruner);
        nodes.iter().for_each(|&(node, _)| expander.prefetch(node, labels));
        for (exits, &(node, cost)) in self.exits.iter_mut().zip(nodes) {
            // No move costs more than a path may, so past this check no sum can wrap.
            cost.plus(Cost::ZERO)?;
            *exits = expander.planes.exits(node, 0);
        }
        let mut len = 0;
        for (four, rays) in (0..group.leap_count.div_ceil(4)).zip(group.rays.as_chunks().0) {
            len = self.find_leaps(len, nodes, (4 * four, rays), pruner, labels);
        }
        // Where there are this many tiles, their costs may take as much memory as the board.
        if !pruner.wide.is_empty() {
            for leap in &self.leaps[..len] {
                prefetch(pruner.tile_costs, pruner.wide[leap.to as usize] as usize);
            }
        }
        let mut kept = 0;
        for &BatchedLeap { to, origin, ray } in &self.leaps[..len] {
            let (to, (parent, so_far)) = (Node(to.into()), nodes[usize::from(origin)]);
            let own = pruner.cost(group.rays[usize::from(ray) % 16].cost, to).0;
            let cost = Cost(so_far.0 + own);
            labels.prefetch_to_write(to);
            self.offers[kept % ROOM] = Offer { to, cost, parent };
            kept += usize::from(cost < labels.cost(to));
        }
        Ok(&self.offers[..kept])
    }

    /// Adds to the `len` so far each leap along four `rays`, from the `first`, that would improve a label
    /// on the cheapest ground. Gives the new length.
    #[inline(never)]
    fn find_leaps(
        &mut self,
        mut len: usize,
        nodes: &[(Node, Cost)],
        (first, rays): (usize, &[PlaneRay; 4]),
        pruner: ByLabels,
        labels: &impl LabelStore,
    ) -> usize {
        let least = rays.map(|ray| pruner.rounding.product_in_range(ray.cost, pruner.cheapest).0);
        for (origin, (&(node, cost), &exits)) in (0..).zip(nodes.iter().zip(&self.exits)) {
            // An illegal leap may lead anywhere, and what is read there is thrown away.
            let ends = rays.each_ref().map(|ray| ray.step_inland(node, exits));
            let may_improve =
                |at: usize| u16::from(cost.0 + least[at] < labels.cost(ends[at]).0) << at;
            let wanted = (exits.rays() >> first)
                & (may_improve(0) | may_improve(1) | may_improve(2) | may_improve(3));
            for (at, to) in ends.into_iter().enumerate() {
                self.leaps[len % ROOM] =
                    BatchedLeap { to: to.0 as u32, origin, ray: (first + at) as u8 };
                len += usize::from(wanted >> at & 1);
            }
        }
        len
    }
}
