//! First touches for a plain piece, which leaps and slides.
//!
//! Inland a move is an addition, and the mark at its end says whether it is legal. Elsewhere the planes do.

use std::hint::select_unpredictable;

use super::batch::{Leftovers, Touch};
use super::final_touch::{LeapEnds, close_ends};
use super::fringe::{MOST_TOUCHES, Touching};
use super::marks::{INLAND, STOPS, parity};
use super::{BATCH, Batch, BucketPlan, Fringe, MoveClass, MoveClasses, Toucher};
use crate::base::buffer::prefetch;
use crate::base::{Budget, Cost, Result, ones};
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::{GROUP, Goals};
use crate::strategy::core::plane_expander::{ByLabels, PlaneExpander, Pruner};

/// One step of a ray.
#[derive(Clone, Copy)]
struct Step {
    stride: u64,
    class: MoveClass,
}

pub(crate) struct CellToucher<'a, 'b> {
    expander: &'b mut PlaneExpander<'a, ByLabels<'a>>,
    /// The leaps from an even line of hexes and from an odd one. Forbidden steps fill the lists up.
    leaps: [[Step; GROUP]; 2],
    /// The class of each ray.
    classes: [MoveClass; GROUP],
    /// Backwards, a move pays for the cell that it is followed from.
    pays_for_origin: bool,
    /// What a move onto each tile costs, if [first touches are final](super::final_touch).
    prices: Option<[u32; 256]>,
    /// The leaps as that needs them, and room for their ends.
    deltas: [[u32; GROUP]; 2],
    ends: LeapEnds,
    /// A move that has yet to leave each node of the batch.
    origins: [Touch; BATCH],
}

impl<'a, 'b> CellToucher<'a, 'b> {
    /// The piece must have one group of rays, and no other moves. If it slides, `plan` must be level.
    pub(crate) fn new(
        expander: &'b mut PlaneExpander<'a, ByLabels<'a>>,
        plan: BucketPlan,
        fringe: &Fringe,
    ) -> Self {
        let (group, ground, mut known) = (expander.first, expander.pruner, MoveClasses::default());
        let pays_for_origin = expander.planes.grid.heading == Heading::Backward;
        known.are_useless = pays_for_origin || !plan.is_level();
        let only_leaps = group.leap_count == group.rays().len();
        let is_by_tile =
            !known.are_useless && !fringe.compares_labels() && !ground.narrow.is_empty();
        let is_final = |&cost: &Cost| {
            is_by_tile && only_leaps && group.rays().iter().all(|ray| ray.cost == cost)
        };
        let prices = group.rays().first().map(|ray| ray.cost).filter(is_final).map(|cost| {
            let price = |&ticks: &Cost| ground.rounding.product(cost, ticks).0 as u32;
            std::array::from_fn(|tile| ground.tile_costs.get(tile).map_or(0, price))
        });
        let mut classes = [MoveClass::FORBIDDEN; GROUP];
        let mut leaps = [[Step { stride: 0, class: MoveClass::FORBIDDEN }; GROUP]; 2];
        for (way, ray) in group.rays().iter().enumerate() {
            classes[way] =
                if prices.is_some() { MoveClass::FINAL } else { known.of(ray.cost, true) };
            for parity in (0..2).filter(|_| way < group.leap_count) {
                let stride = Touch::stride(way, ray.delta(parity));
                leaps[parity][way] = Step { stride, class: classes[way] };
            }
        }
        let deltas = leaps.map(|line| line.map(|step| step.stride as u32));
        let (origins, ends) = ([Touch::NONE; BATCH], [0; BATCH * GROUP]);
        Self { expander, leaps, classes, pays_for_origin, prices, deltas, ends, origins }
    }

    /// Asks for what the moves out of `batch` will read. A frontier has a node or two in each row, so none of
    /// that is in the nearest cache.
    #[inline(never)]
    fn prefetch(&self, batch: Batch, marks: &[u8]) {
        let ([one, other, ..], tiles) = (self.expander.planes.lines, self.expander.pruner.narrow);
        for at in batch.nodes.iter().map(|&node| node as usize) {
            prefetch(marks, at.wrapping_add_signed(one));
            prefetch(marks, at.wrapping_add_signed(other));
            prefetch(tiles, at);
        }
    }

    /// Makes the first `N` leaps out of every node of `batch`. Hexes have two kinds of `LINES`.
    fn leap<const N: usize, const LINES: usize>(&mut self, batch: Batch, fringe: &mut Fringe) {
        let (mut touching, mut rest, mut closed) = (fringe.touching(batch), Leftovers::NONE, 0);
        let (count, mut place) = (batch.nodes.len(), 0);
        while let Some(&next) = batch.nodes.get(place) {
            let Touching { marks, touches, len, .. } = &mut touching;
            let left = if marks[next as usize] & INLAND == 0 {
                count - place
            } else if self.prices.is_some() {
                let room = (&mut self.ends, &mut closed);
                close_ends::<N, LINES>(&batch.nodes[place..], &self.deltas, marks, room).len()
            } else {
                leap_inland::<N, LINES>(
                    &self.origins[place..count],
                    &self.leaps,
                    marks,
                    touches,
                    len,
                )
                .len()
            };
            if left > 0 {
                rest.push(count - left);
            }
            place = count - left + 1;
        }
        let len = self.leap_anywhere::<N>(batch, touching, &rest);
        self.queue(len, batch, fringe);
        if let Some(prices) = &self.prices {
            fringe.queue_by_tile(
                &self.ends[..closed],
                batch.costs[0],
                self.expander.pruner.narrow,
                prices,
            );
        }
    }

    /// Makes the leaps of the `rest` of the batch, and gives the number of touches in all.
    #[inline(never)]
    fn leap_anywhere<const N: usize>(
        &mut self,
        batch: Batch,
        mut touching: Touching,
        rest: &Leftovers,
    ) -> usize {
        let (group, planes) = (self.expander.first, &mut self.expander.planes);
        let origins = || rest.places().map(|place| Touch::from(place, batch.nodes[place]));
        origins().for_each(|from| planes.prefetch(from.end()));
        for from in origins() {
            let (node, mark) = (from.end(), touching.mark(from.end()));
            let (mut legal, mut line) = (group.leaps, parity(mark));
            if mark & INLAND == 0 {
                let exits = planes.exits(node, 0);
                (legal, line) = (legal & exits.rays(), exits.parity());
                if exits.is_on_seam() {
                    for way in ones(legal.into()) {
                        let end = group.rays[way].step(node, exits, planes.grid.shape());
                        let stride = Touch::stride(way, end.0 as i64 - node.0 as i64);
                        touching.touch(from.plus(stride), self.classes[way]);
                    }
                    continue;
                }
            }
            for (way, step) in self.leaps[line][..N].iter().enumerate() {
                // An illegal leap touches its own start, which is settled.
                let stride = select_unpredictable(legal >> way & 1 == 1, step.stride, 0);
                touching.touch(from.plus(stride), step.class);
            }
        }
        touching.len
    }

    /// Follows one slide out of every node of `batch`, a step of each at a time. Gives the number of steps.
    ///
    /// A slide ends at a settled cell, whose own slide covers the rest of the line at no greater cost.
    #[inline(never)]
    fn slide(&mut self, way: usize, batch: Batch, fringe: &mut Fringe) -> u64 {
        /// Room is left for the touches of one more step.
        const FULL: usize = 16 * BATCH;
        let (ray, class) = (&self.expander.first.rays[way], self.classes[way]);
        let strides = [0, 1].map(|parity| Touch::stride(0, ray.delta(parity)));
        let mut heads = self.origins.map(|origin| origin.plus(Touch::stride(way, 0)));
        let (mut going, mut left, mut steps) = (batch.nodes.len(), ray.range, 0);
        while going > 0 && left > 0 {
            let mut touching = fringe.touching(batch);
            while going > 0 && left > 0 && touching.len < FULL {
                let mut kept = 0;
                for at in 0..going.min(BATCH) {
                    let mark = touching.mark(heads[at].end());
                    let mut stride = strides[parity(mark)];
                    if mark & INLAND == 0 {
                        let Some(by) = self.step_by_planes(way, heads[at].end()) else { continue };
                        stride = Touch::stride(0, by);
                    }
                    let head = heads[at].plus(stride);
                    heads[kept % BATCH] = head;
                    kept += usize::from(touching.touch(head, class) & STOPS == 0);
                }
                (steps, going, left) = (steps + going as u64, kept, left - 1);
            }
            let len = touching.len;
            self.queue(len, batch, fringe);
        }
        steps
    }

    /// What one step of a ray adds to `node`, if it can be taken.
    #[inline(never)]
    fn step_by_planes(&mut self, way: usize, node: Node) -> Option<i64> {
        let (ray, planes) = (&self.expander.first.rays[way], &mut self.expander.planes);
        let exits = Some(planes.exits(node, 0)).filter(|exits| exits.rays() >> way & 1 == 1)?;
        Some(ray.step(node, exits, planes.grid.shape()).0 as i64 - node.0 as i64)
    }

    #[inline(never)]
    fn queue(&self, len: usize, batch: Batch, fringe: &mut Fringe) {
        let (rays, ground) = (&self.expander.first.rays, self.expander.pruner);
        let own = |touch: Touch| rays[touch.way() % rays.len()].cost;
        fringe.queue(
            len,
            batch,
            #[inline(always)]
            |touch| {
                let origin = || Node(batch.nodes[touch.origin()].into());
                ground.cost(own(touch), if self.pays_for_origin { origin() } else { touch.end() })
            },
        );
    }
}

/// Makes the leaps out of `origins`, and adds to `len`, until it meets the coast or a block that has not been
/// surveyed. Gives the origins that are left. Most of a flood is spent here, so it calls nothing.
#[inline(never)]
fn leap_inland<'o, const N: usize, const LINES: usize>(
    origins: &'o [Touch],
    leaps: &[[Step; GROUP]; 2],
    marks: &mut [u8],
    touches: &mut [Touch; MOST_TOUCHES],
    len: &mut usize,
) -> &'o [Touch] {
    let (mut left, mut kept) = (origins, *len);
    'origins: while let [from, after @ ..] = left {
        let Some(&here) = marks.get(from.end().index()).filter(|&mark| mark & INLAND != 0) else {
            break;
        };
        for step in &leaps[parity(here) % LINES][..N] {
            let touch = from.plus(step.stride);
            let Some(mark) = marks.get_mut(touch.end().index()).filter(|mark| **mark != 0) else {
                break 'origins;
            };
            touches[kept % MOST_TOUCHES] = touch;
            kept += usize::from(step.class.claim(mark));
        }
        left = after;
    }
    *len = kept;
    left
}

impl Toucher for CellToucher<'_, '_> {
    fn closes_on_touch(&self) -> bool {
        self.prices.is_some()
    }

    fn find_goals(&mut self, nodes: &[u32], goals: Goals, found: &mut Vec<u32>) -> Result<()> {
        found.extend(nodes.iter().filter(|&&node| goals.contains(Node(node.into()))));
        Ok(())
    }

    fn expand(&mut self, batch: Batch, budget: &mut Budget, fringe: &mut Fringe) -> Result<()> {
        let group = self.expander.first;
        self.prefetch(batch, fringe.touching(batch).marks);
        if self.prices.is_none() {
            let origins = self.origins.iter_mut().zip(batch.nodes).enumerate();
            origins.for_each(|(place, (origin, &node))| *origin = Touch::from(place, node));
        }
        match (group.leap_count, self.expander.planes.grid.shape().lattice.is_hex()) {
            (0, _) => {}
            (..=4, false) => self.leap::<4, 1>(batch, fringe),
            (..=8, false) => self.leap::<8, 1>(batch, fringe),
            (..=6, true) => self.leap::<6, 2>(batch, fringe),
            _ => self.leap::<GROUP, 2>(batch, fringe),
        }
        let slides = group.leap_count..group.rays().len();
        let steps: u64 = slides.map(|way| self.slide(way, batch, fringe)).sum();
        budget.spend(batch.nodes.len() as u64 + steps)
    }
}
