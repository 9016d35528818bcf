//! Chooses the expander for a space, and keeps its tables from one search to the next.

use super::plain_expander::PlainExpander;
use super::plane_expander::{ByArrival, ByLabels, PlaneExpander};
use super::pruning::PruningTable;
use super::{Expander, Label, Visitor};
use crate::board::Tiles;
use crate::error::Result;
use crate::limits::Budget;
use crate::rule::Heading;
use crate::space::{Move, Planes, Space};

#[derive(Default)]
pub(crate) struct Expanders {
    planes: Planes,
    pruning: PruningTable,
    moves: Vec<Move>,
    backward_moves: Vec<Move>,
}

/// The expanders of one search.
pub(crate) struct ExpanderPair<'a> {
    pub(crate) forward: AnyExpander<'a>,
    /// `None` if the moves into a node are those out of it.
    backward: Option<AnyExpander<'a>>,
}

impl<'a> ExpanderPair<'a> {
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
}

/// Evaluates `$body` with `$expander` as whichever expander `$any` is.
macro_rules! with_expander {
    ($any:expr, |$expander:pat_param| $body:expr) => {{
        use $crate::strategy::core::AnyExpander;
        match $any {
            AnyExpander::ByArrival($expander) => $body,
            AnyExpander::ByLabels($expander) => $body,
            AnyExpander::Plain($expander) => $body,
        }
    }};
}
pub(crate) use with_expander;

impl Expanders {
    /// The expanders for one search of `space`, which `reopens` nodes or not.
    pub(crate) fn lend<'a>(
        &'a mut self,
        space: &'a dyn Space,
        reopens: bool,
    ) -> Result<ExpanderPair<'a>> {
        let grid = space.grid();
        let plain =
            |heading, moves| AnyExpander::Plain(PlainExpander { space, grid, heading, moves });
        let backward = Some(plain(Heading::Backward, &mut self.backward_moves));
        let Some(grid) = grid.filter(|grid| Planes::support(grid)) else {
            return Ok(ExpanderPair {
                forward: plain(Heading::Forward, &mut self.moves),
                backward,
            });
        };
        let (planes, board) = (self.planes.lend(grid)?, grid.board());
        let backward = backward.filter(|_| !grid.is_symmetric());
        let cheapest = board.terrain().cheapest.min(board.terrain().dearest);
        if reopens && PruningTable::supports(grid) {
            self.pruning.prepare(grid);
            let pruner = ByArrival { table: &self.pruning, ground: cheapest };
            let forward = AnyExpander::ByArrival(PlaneExpander::new(planes, pruner));
            return Ok(ExpanderPair { forward, backward });
        }
        let tiles =
            board.dense().filter(|_| grid.even_terrain().is_none()).map(|dense| &dense.tiles);
        let (narrow, wide): (&[u8], &[u32]) = match tiles {
            Some(Tiles::Narrow(tiles)) => (tiles, &[]),
            Some(Tiles::Wide(tiles)) => (&[], tiles),
            None => (&[], &[]),
        };
        let pruner = ByLabels { narrow, wide, tile_costs: board.palette.all_ticks(), cheapest };
        Ok(ExpanderPair {
            forward: AnyExpander::ByLabels(PlaneExpander::new(planes, pruner)),
            backward,
        })
    }

    pub(crate) fn memory(&self) -> usize {
        self.planes.memory() + self.moves.capacity() * size_of::<Move>()
    }
}

impl Expander for AnyExpander<'_> {
    #[inline(always)]
    fn expand(
        &mut self,
        from: Label,
        budget: &mut Budget,
        visitor: &mut impl Visitor,
    ) -> Result<()> {
        with_expander!(self, |expander| expander.expand(from, budget, visitor))
    }
}
