//! Chooses the expander for a space, and keeps its tables from one search to the next.

use super::plain_expander::PlainExpander;
use super::plane_expander::PlaneExpander;
use super::pruning::PruningTable;
use super::{Expander, Label, Pruning, Visitor};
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
}

pub(crate) enum AnyExpander<'a> {
    Planes(PlaneExpander<'a>),
    Plain(PlainExpander<'a>),
}

impl Expanders {
    /// Makes ready for one search.
    pub(crate) fn prepare(&mut self, grid: Option<&GridView>, pruning: Pruning) -> Result<()> {
        (self.forward_on_planes, self.backward_on_planes) = (false, false);
        if let Some(grid) = grid.filter(|grid| Planes::support(grid)) {
            self.planes.prepare(grid)?;
            self.pruning.prepare(grid, pruning);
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
        match grid.filter(|_| on_planes) {
            Some(grid) => {
                AnyExpander::Planes(PlaneExpander::new(self.planes.view(grid), &self.pruning))
            }
            None => {
                AnyExpander::Plain(PlainExpander { space, grid, heading, moves: &mut self.moves })
            }
        }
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
        match self {
            Self::Planes(expander) => expander.expand(from, budget, visitor),
            Self::Plain(expander) => expander.expand(from, budget, visitor),
        }
    }
}
