//! Chooses the expander for a space, and keeps its tables from one search to the next.

use super::plain_expander::PlainExpander;
use super::plane_expander::{ByArrival, ByLabels, PlaneExpander};
use super::pruning::PruningTable;
use super::{Expander, Label, Visitor};
use crate::board::Tiles;
use crate::error::Result;
use crate::limits::Budget;
use crate::rule::Heading;
use crate::space::{GridView, Move, Planes, Space};

#[derive(Default)]
pub(crate) struct Expanders {
    planes: Planes,
    pruning: PruningTable,
    moves: Vec<Move>,
    /// The headings that the planes serve in the search last prepared for.
    forward_on_planes: bool,
    backward_on_planes: bool,
    /// Whether `pruning` holds for that search.
    is_pruned: bool,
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
    /// Makes ready for one search, which `reopens` nodes or not.
    pub(crate) fn prepare(&mut self, grid: Option<&GridView>, reopens: bool) -> Result<()> {
        (self.forward_on_planes, self.backward_on_planes) = (false, false);
        if let Some(grid) = grid.filter(|grid| Planes::support(grid)) {
            self.planes.prepare(grid)?;
            self.is_pruned = reopens && PruningTable::supports(grid);
            if self.is_pruned {
                self.pruning.prepare(grid);
            }
            (self.forward_on_planes, self.backward_on_planes) = (true, grid.is_symmetric());
        }
        Ok(())
    }

    /// The expander for the space last prepared for, whose grid is `grid`.
    #[inline(always)]
    pub(crate) fn get<'a>(
        &'a mut self,
        space: &'a dyn Space,
        grid: Option<&'a GridView<'a>>,
        heading: Heading,
    ) -> AnyExpander<'a> {
        let on_planes = match heading {
            Heading::Forward => self.forward_on_planes,
            Heading::Backward => self.backward_on_planes,
        };
        let Some(grid) = grid.filter(|_| on_planes) else {
            return AnyExpander::Plain(PlainExpander {
                space,
                grid,
                heading,
                moves: &mut self.moves,
            });
        };
        let (planes, board) = (self.planes.view(grid), grid.board());
        let cheapest = board.terrain().cheapest.min(board.terrain().dearest);
        if self.is_pruned {
            let pruner = ByArrival { table: &self.pruning, ground: cheapest };
            return AnyExpander::ByArrival(PlaneExpander::new(planes, pruner));
        }
        let tiles =
            board.dense().filter(|_| grid.even_terrain().is_none()).map(|dense| &dense.tiles);
        let (narrow, wide): (&[u8], &[u32]) = match tiles {
            Some(Tiles::Narrow(tiles)) => (tiles, &[]),
            Some(Tiles::Wide(tiles)) => (&[], tiles),
            None => (&[], &[]),
        };
        let pruner = ByLabels { narrow, wide, tile_costs: board.palette.all_ticks(), cheapest };
        AnyExpander::ByLabels(PlaneExpander::new(planes, pruner))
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
