//! Chooses the expander for a space, and keeps its tables from one search to the next.

use super::bends::{Bends, LegLabels};
use super::dominated::Records;
use super::plain_expander::PlainExpander;
use super::plane_expander::{ByArrival, ByLabels, PlaneExpander};
use super::pruning::PruningTable;
use super::state_expander::StateExpander;
use super::{Expander, Label, Visitor};
use crate::base::{Budget, Result};
use crate::board::Tiles;
use crate::geometry::Node;
use crate::rule::{Heading, Runs};
use crate::space::{Goals, Move, Planes, Space};
use crate::strategy::bytes;

#[derive(Default)]
pub(crate) struct Expanders {
    planes: Planes,
    pruning: PruningTable,
    records: Records,
    forward: HeadingBuffers,
    backward: HeadingBuffers,
}

/// What the expander of one heading keeps to itself.
#[derive(Default)]
struct HeadingBuffers {
    moves: Vec<Move>,
    legs: LegLabels,
    runs: Runs,
}

/// The expanders of one search.
pub(crate) struct ExpanderPair<'a> {
    forward: AnyExpander<'a>,
    /// `None` if the moves into a node are those out of it.
    backward: Option<AnyExpander<'a>>,
}

impl<'a> ExpanderPair<'a> {
    /// Makes them ready for labels that begin afresh.
    #[inline]
    pub(crate) fn restart(&mut self) -> Result<()> {
        self.forward.restart()?;
        self.backward.as_mut().map_or(Ok(()), AnyExpander::restart)
    }

    #[inline(always)]
    pub(crate) fn heading(&mut self, heading: Heading) -> &mut AnyExpander<'a> {
        match (heading, &mut self.backward) {
            (Heading::Backward, Some(backward)) => backward,
            _ => &mut self.forward,
        }
    }
}

pub(crate) enum AnyExpander<'a> {
    ByArrival(PlaneExpander<'a, ByArrival<'a>>),
    ByLabels(PlaneExpander<'a, ByLabels<'a>>),
    Plain(PlainExpander<'a>),
    State(Box<StateExpander<'a>>),
}

impl AnyExpander<'_> {
    #[inline]
    fn restart(&mut self) -> Result<()> {
        let bends = match self {
            Self::State(expander) => return expander.restart(),
            Self::ByArrival(expander) => &mut expander.bends,
            Self::ByLabels(expander) => &mut expander.bends,
            Self::Plain(expander) => {
                expander.runs.forget();
                &mut expander.bends
            }
        };
        bends.as_mut().map_or(Ok(()), Bends::restart)
    }
}

/// Evaluates `$body` with `$expander` as whichever expander `$any` is.
macro_rules! with_expander {
    ($any:expr, |$expander:pat_param| $body:expr) => {{
        use $crate::strategy::core::AnyExpander;
        match $any {
            AnyExpander::ByArrival($expander) => $body,
            AnyExpander::ByLabels($expander) => $body,
            AnyExpander::Plain($expander) => $body,
            AnyExpander::State(boxed) => {
                let $expander = &mut **boxed;
                $body
            }
        }
    }};
}
pub(crate) use with_expander;

impl Expanders {
    /// The expanders for one search of `space`, which `reopens` nodes or not.
    pub(crate) fn lend<'a>(
        &'a mut self,
        space: &'a dyn Space,
        goals: Goals,
        reopens: bool,
    ) -> Result<ExpanderPair<'a>> {
        let grid = space.grid();
        let plain = |heading, HeadingBuffers { moves, legs, runs }: &'a mut HeadingBuffers| {
            let bends = grid.and_then(|grid| Bends::new(grid, heading, legs));
            runs.forget();
            AnyExpander::Plain(PlainExpander { space, grid, heading, moves, bends, runs })
        };
        let backward = Some(plain(Heading::Backward, &mut self.backward));
        if let Some(states) = space.hooked() {
            let planes = Planes::support(states.plain).then(|| self.planes.lend(states.plain));
            let expander =
                StateExpander::new(states, planes.transpose()?, goals, &mut self.records)?;
            return Ok(ExpanderPair { forward: AnyExpander::State(Box::new(expander)), backward });
        }
        let Some(grid) = grid.filter(|grid| Planes::support(grid)) else {
            let forward = plain(Heading::Forward, &mut self.forward);
            return Ok(ExpanderPair { forward, backward });
        };
        let (planes, board) = (self.planes.lend(grid)?, grid.board());
        let backward = if grid.is_symmetric() { None } else { backward };
        let bends = Bends::new(grid, Heading::Forward, &mut self.forward.legs);
        let cheapest = board.terrain().least();
        if reopens && PruningTable::supports(grid) {
            self.pruning.prepare(grid);
            let pruner = ByArrival { table: &self.pruning, ground: cheapest };
            let forward = AnyExpander::ByArrival(PlaneExpander::new(planes, pruner, bends));
            return Ok(ExpanderPair { forward, backward });
        }
        let uneven = if grid.even_terrain().is_none() { board.dense() } else { None };
        let (narrow, wide): (&[u8], &[u32]) = match uneven.map(|dense| &dense.tiles) {
            Some(Tiles::Narrow(tiles)) => (tiles, &[]),
            Some(Tiles::Wide(tiles)) => (&[], tiles),
            None => (&[], &[]),
        };
        let (tile_costs, rounding) = (board.palette.all_ticks(), grid.rounding);
        let (landed, dearest) =
            (if grid.heading == Heading::Forward { narrow } else { &[] }, board.terrain().dearest);
        let pruner = ByLabels { narrow, wide, tile_costs, cheapest, dearest, landed, rounding };
        let forward = AnyExpander::ByLabels(PlaneExpander::new(planes, pruner, bends));
        Ok(ExpanderPair { forward, backward })
    }

    pub(crate) fn memory(&self) -> usize {
        let HeadingBuffers { moves, legs, .. } = &self.forward;
        self.planes.memory() + self.records.memory() + legs.memory() + bytes(moves)
    }
}

impl Expander for AnyExpander<'_> {
    #[inline(always)]
    fn expand<V: Visitor>(
        &mut self,
        from: Label,
        budget: &mut Budget,
        visitor: &mut V,
    ) -> Result<()> {
        with_expander!(self, |expander| expander.expand(from, budget, visitor))
    }

    fn is_goal(&mut self, node: Node, goals: Goals) -> Result<bool> {
        with_expander!(self, |expander| expander.is_goal(node, goals))
    }
}
