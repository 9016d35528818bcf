//! Bent moves for an expander.
//!
//! It keeps a label for each leg and cell: the least cost at which that leg has been followed from
//! there. To follow it again at no less cost would improve nothing, so a bent rider is linear in the
//! cells.

use rustc_hash::FxHashMap;

use super::{Label, Visitor};
use crate::base::{Budget, Cost, Feature, Result};
use crate::geometry::Node;
use crate::rule::{Heading, WalkedRule};
use crate::space::{Distances, GridView, Move, Riding, Space};

/// With more legs and cells than this, their labels are hashed.
const MOST_IN_ARRAY: usize = 1 << 27;

/// What is kept from one search to the next.
#[derive(Default)]
pub(super) struct LegLabels {
    array: Distances,
    table: FxHashMap<(usize, Node), Cost>,
    moves: Vec<Move>,
}

pub(super) struct Bends<'a> {
    grid: &'a GridView<'a>,
    heading: Heading,
    labels: &'a mut LegLabels,
    /// How many labels a cell has in the array; `None` if they are hashed.
    width: Option<usize>,
    /// Rides need no labels, since they stop short as slides do.
    pub(super) has_rides: bool,
    pub(super) has_others: bool,
}

impl LegLabels {
    pub(super) fn memory(&self) -> usize {
        self.array.memory() + self.table.capacity() * size_of::<((usize, Node), Cost)>()
    }
}

impl<'a> Bends<'a> {
    /// `None` unless the piece has bent moves.
    #[inline]
    pub(super) fn new(
        grid: &'a GridView<'a>,
        heading: Heading,
        labels: &'a mut LegLabels,
    ) -> Option<Self> {
        grid.pattern.features.has(Feature::Bends).then(|| {
            let width = grid.pattern.movers().map(WalkedRule::noted).sum::<usize>();
            let movers = || grid.pattern.movers();
            let is_ride = |rule: &WalkedRule| rule.lines().is_some_and(|lines| !lines.is_hop());
            let (has_rides, has_others) = (movers().any(is_ride), !movers().all(is_ride));
            let fits =
                grid.node_count().is_some_and(|cells| cells.saturating_mul(width) <= MOST_IN_ARRAY);
            Self { grid, heading, labels, width: fits.then_some(width), has_rides, has_others }
        })
    }

    pub(super) fn restart(&mut self) -> Result<()> {
        let len = self.grid.node_count().zip(self.width).map(|(cells, width)| cells * width);
        self.labels.table = FxHashMap::default();
        self.labels.array.reset_for(len, Some(self.grid.dearest()))
    }

    /// Offers the rides from the node of `from`, forwards.
    #[inline(never)]
    pub(super) fn offer_rides(
        &self,
        from: Label,
        budget: &mut Budget,
        visitor: &mut impl Visitor,
    ) -> Result<()> {
        self.grid.ride_moves(
            from.node,
            Heading::Forward,
            budget,
            #[inline(always)]
            |step| match step {
                Riding::Covers(to) => visitor.covers(to),
                Riding::Lands(step) => {
                    visitor.offer(step, || 0);
                    true
                }
            },
        )
    }

    /// The bent moves of the node of `from`; if the search `relaxes`, only those that are of use.
    #[inline(never)]
    pub(super) fn moves(
        &mut self,
        from: Label,
        relaxes: bool,
        budget: &mut Budget,
    ) -> Result<&[Move]> {
        let (LegLabels { array, table, moves }, width) = (&mut *self.labels, self.width);
        let mut is_worth = |link: usize, cell: Node, sure_cost: Cost| {
            let cost = Cost(from.cost.0.saturating_add(sure_cost.0));
            let place = width.map(|width| Node::at(cell.index() * width + link));
            let known = place.map_or_else(|| table.get(&(link, cell)).copied(), |at| array.get(at));
            let improves = known.is_none_or(|known| cost < known);
            match place {
                Some(place) if improves => array.set(place, cost),
                None if improves => _ = table.insert((link, cell), cost),
                _ => {}
            }
            improves
        };
        moves.clear();
        let is_worth = relaxes.then_some(&mut is_worth as _);
        self.grid.bent_moves(from.node, self.heading, budget, is_worth, moves)?;
        Ok(moves)
    }
}
