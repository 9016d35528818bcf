//! The moves out of a batch where no table holds them, as on a map of many different numbers.
//!
//! It takes one move at a time, and runs its formulas for all the nodes that may make it.

use super::batch::Leftovers;
use super::fringe::Touching;
use super::{BATCH, Batch};
use crate::geometry::Node;
use crate::space::hooked::MoveSieve;
use crate::space::{Exits, Move, PlanesView, StateSpace};

/// Fewer nodes than this are quicker one by one.
pub(super) const LEAST_SIFTED: usize = 6;

pub(super) struct Sifter<'a> {
    space: &'a StateSpace<'a>,
    /// One for each leap, and then for each stay.
    sieves: Vec<MoveSieve<'a>>,
    /// For each node at hand: its place in the batch, its cell and the leaps that the board allows.
    origins: Vec<(usize, Node, Exits)>,
    /// For each lane of the move at hand: the place of its node, that node, and the cell that it ends on.
    places: [usize; BATCH],
    nodes: [u32; BATCH],
    ends: [u32; BATCH],
}

impl<'a> Sifter<'a> {
    /// The piece must have one group of leaps. It is `None` unless every move has a sieve.
    pub(super) fn new(space: &'a StateSpace<'a>) -> Option<Self> {
        let pattern = space.plain.pattern;
        let moves = 0..pattern.quiet_rays.len() + pattern.stays.len();
        let sieves =
            moves.map(|index| MoveSieve::new(&space.mover, index)).collect::<Option<_>>()?;
        let (places, nodes, ends) = ([0; BATCH], [0; BATCH], [0; BATCH]);
        Some(Self { space, sieves, origins: Vec::new(), places, nodes, ends })
    }

    /// Appends the moves out of the `chosen` nodes of `batch`, each with the place of its origin. It may
    /// leave out those to closed nodes. If a formula fails it is `None`, and some are missing.
    #[inline(never)]
    pub(super) fn sift(
        &mut self,
        planes: &mut PlanesView,
        (batch, chosen): (Batch, &Leftovers),
        touching: &Touching,
        moves: &mut Vec<(usize, Move)>,
    ) -> Option<()> {
        let Self { space, sieves, origins, places, nodes, ends } = self;
        let (layout, shape) = (space.mover.packing.layout, space.plain.shape());
        origins.clear();
        origins.extend(chosen.places().map(|place| {
            let cell = space.cell(Node(batch.nodes[place].into()));
            (place, cell, planes.exits(cell, 0))
        }));
        for (index, sieve) in sieves.iter_mut().enumerate() {
            let (leap, changes_state) = (planes.groups[0].rays().get(index), sieve.changes_state());
            let end = |cell, exits| leap.map_or(cell, |leap| leap.step(cell, exits, shape));
            // A bit for each node, so that no branch and no store waits for a mark.
            let mut wanted = origins.iter().rev().fold(0_u128, |later, &(place, cell, exits)| {
                let by = end(cell, exits).0.wrapping_sub(cell.0).wrapping_mul(layout.cell_stride);
                let is_closed =
                    touching.is_closed(Node(by.wrapping_add(batch.nodes[place].into())));
                let is_exit = leap.is_none() || exits.rays() >> index & 1 != 0;
                later << 1 | u128::from(is_exit & (changes_state | !is_closed))
            });
            let len = wanted.count_ones() as usize;
            for lane in 0..len {
                let (place, cell, exits) = origins[wanted.trailing_zeros() as usize];
                (places[lane], nodes[lane]) = (place, batch.nodes[place]);
                ends[lane] = end(cell, exits).0 as u32;
                wanted &= wanted - 1;
            }
            let so_far = |lane: usize| batch.costs[places[lane]];
            let take = |lane: usize, step| moves.push((places[lane], step));
            sieve.each_move([&nodes[..len], &ends[..len]], so_far, take)?;
        }
        Some(())
    }
}
