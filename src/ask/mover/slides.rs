//! The tight moves of a slider, in time for each cell and not for each move.
//!
//! Where two cells of a line rank the same, every tight slide from the first past the second is also
//! one from the second. So a slide is followed only that far, and then handed on to a *crossing*: an
//! extra node that stands for the rest of the line, and that all the cells before it share.

use super::mover_query::MoverQuery;
use super::ranking::Ranking;
use crate::base::{Budget, Feature, Features, Result};
use crate::board::Sight;
use crate::geometry::{Node, Offset};
use crate::rule::{Heading, PricedRay};
use crate::space::{GridView, Move};

const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[Hex, Cubic, Hops, Slides, Guards, Terrain, Portals, Pits, Avoidance])
};
/// The crossings of a piece with more slides than this would outnumber its moves on most boards.
const MOST_SLIDES: usize = 64;

pub(crate) struct Slides<'a> {
    grid: &'a GridView<'a>,
    quiet_rays: Vec<&'a PricedRay>,
}

/// Whether two steps point the same way.
fn are_parallel(first: Offset, second: Offset) -> bool {
    let [a, b] = [first, second].map(|by| by.parts().map(i128::from));
    let is_in_line = (0..3).all(|axis| a[axis] * b[(axis + 1) % 3] == b[axis] * a[(axis + 1) % 3]);
    is_in_line && (0..3).any(|axis| a[axis] * b[axis] > 0)
}

impl<'a> Slides<'a> {
    /// The mover's slides, if each can cross the board and has its direction to itself.
    pub(crate) fn of(mover: &MoverQuery<'a>) -> Option<Self> {
        let grid = mover.space.grid()?;
        let all = &grid.pattern.quiet_rays;
        let quiet_rays: Vec<_> = all.iter().filter(|priced| priced.ray.is_slide()).collect();
        let is_alone = |slide: &PricedRay| {
            let lines = all.iter().filter(|other| !other.ray.is_leap());
            lines.filter(|other| are_parallel(slide.ray.by, other.ray.by)).count() == 1
        };
        let fits = grid.features().are_among(SUPPORTED)
            && (1..=MOST_SLIDES).contains(&quiet_rays.len())
            && quiet_rays.iter().all(|slide| slide.ray.spans(grid.shape()) && is_alone(slide));
        fits.then_some(Self { grid, quiet_rays })
    }

    pub(crate) fn count(&self) -> usize {
        self.quiet_rays.len()
    }

    /// The node for the rest of a slide's line after `cell`. It is above every cell's.
    pub(crate) fn crossing(&self, cell: Node, slide: usize) -> Node {
        Node((slide as u64 + 1) * self.grid.shape().cells() + cell.0)
    }

    /// The cell and the slide of a crossing; `None` for a cell.
    pub(crate) fn split(&self, node: Node) -> Option<(Node, usize)> {
        let cells = self.grid.shape().cells();
        (node.0 >= cells).then(|| (Node(node.0 % cells), (node.0 / cells - 1) as usize))
    }

    /// Appends the tight moves of one slide from `cell`, as far as the next cell that ranks no worse.
    /// Gives that cell if it ranks the same.
    pub(crate) fn follow(
        &self,
        ranking: &Ranking,
        (cell, slide): (Node, usize),
        moves: &mut Vec<Move>,
    ) -> Result<Option<Node>> {
        let (grid, priced) = (self.grid, self.quiet_rays[slide]);
        let Some(rank) = ranking.rank(cell) else { return Ok(None) };
        let mut equal = None;
        let visit = |to, sight| {
            let (Some(theirs), Sight::Open) = (ranking.rank(to), sight) else { return true };
            let step = Move { to, cost: grid.landing_cost(priced.cost, to), listed: priced.listed };
            moves.extend(ranking.is_tight(rank, step).then_some(step));
            equal = (theirs == rank).then_some(to);
            theirs > rank
        };
        let budget = &mut { Budget::ENDLESS };
        priced.ray.trace(grid.board(), grid.cell(cell), Heading::Forward, budget, visit)?;
        Ok(equal)
    }

    /// Whether some slide makes the same step as `other` from `cell`, at the same cost.
    pub(crate) fn repeats(&self, cell: Node, other: Move) -> Result<bool> {
        let (grid, mut is_repeated) = (self.grid, false);
        for priced in &self.quiet_rays {
            is_repeated |= grid.landing_cost(priced.cost, other.to) == other.cost
                && priced.ray.joins(grid.board(), [cell, other.to].map(|end| grid.cell(end)))?;
        }
        Ok(is_repeated)
    }
}
