//! A question about placements, as the data that a strategy works on.
//!
//! A **spot** is one kind of piece on one cell, and a placement is a set of spots. For most pieces, the rules
//! come down to which spots clash, and which must be had. For the rest an [`Arbiter`] has the last word.

mod arbiter;
mod clashes;
mod parts;
mod spots;
mod symmetry;

pub(crate) use arbiter::{Arbiter, RayArbiter};
pub(crate) use clashes::{Demand, has_plain_attacks};
pub(crate) use spots::SpotGraph;
pub(crate) use symmetry::{BoardSymmetry, TurnedBoard};

use crate::base::{Result, debug_as};
use crate::geometry::Cell;

/// How many pieces a placement has.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Quota {
    /// So many of each kind.
    Exactly(Vec<u64>),
    Most,
    Fewest,
    Any,
}

/// The placements that a query asks for. Its spots are numbered from 0, in reading order and then by kind.
#[derive(Clone)]
pub struct Placements<'a> {
    pub(crate) graph: &'a SpotGraph,
    pub(crate) quota: Quota,
    pub(crate) arbiter: Option<&'a dyn Arbiter>,
    pub(crate) counts: bool,
    /// The symmetries of the question, as where each takes each spot. There may be none, even if it has some.
    pub(crate) symmetries: &'a [Vec<u32>],
}

debug_as!(Placements<'_>, "Placements", |all| spots: all.spots());

/// One more piece outweighs any score.
const PIECE_WORTH: i128 = 1 << 64;

impl Placements<'_> {
    /// How many spots there are. A spot is one kind of piece on one cell.
    pub fn spots(&self) -> u32 {
        self.graph.len() as u32
    }

    /// The cell of a spot.
    pub fn cell(&self, spot: u32) -> Option<Cell> {
        (spot < self.spots()).then(|| self.graph.shape.cell(self.graph.cell(spot)))
    }

    /// The spots that no placement has together with `spot`, perhaps with repeats. For lame leapers, hoppers
    /// and the like there are further rules, which only [`Self::worth`] knows.
    pub fn clashes(&self, spot: u32) -> impl Iterator<Item = u32> {
        (spot < self.spots()).then(|| self.graph.clashes(spot)).into_iter().flatten()
    }

    /// Whether the best placements must be counted.
    pub fn wants_count(&self) -> bool {
        self.counts
    }

    /// A figure for a set of spots that is greater for a better placement, and equal for those that the query
    /// keeps alike. It is `None` if they are no lawful placement.
    ///
    /// # Errors
    /// If a formula of a piece fails.
    pub fn worth(&self, spots: &[u32]) -> Result<Option<i128>> {
        if !self.graph.allows(spots) {
            return Ok(None);
        }
        let pieces = self.graph.pieces(spots);
        let of_kind = |kind| pieces.iter().filter(|piece| piece.1 == kind).count() as u64;
        let has_quota = match &self.quota {
            Quota::Exactly(counts) => {
                (0..).zip(counts).all(|(kind, &count)| of_kind(kind) == count)
            }
            Quota::Most | Quota::Fewest | Quota::Any => true,
        };
        let is_lawful = has_quota && self.arbiter.map_or(Ok(true), |it| it.allows(&pieces, &[]))?;
        Ok(is_lawful.then(|| spots.iter().map(|&spot| self.worth_of(spot)).sum()))
    }

    /// What one spot adds to the worth.
    #[inline]
    pub(crate) fn worth_of(&self, spot: u32) -> i128 {
        let each = match self.quota {
            Quota::Most => PIECE_WORTH,
            Quota::Fewest => -PIECE_WORTH,
            Quota::Exactly(_) | Quota::Any => 0,
        };
        each * i128::from(self.graph.size(spot)) + i128::from(self.graph.score(spot))
    }

    /// The same question, about only the placements of as many pieces as this `best` one.
    pub(crate) fn as_large_as(&self, best: &[u32]) -> Self {
        let size = best.iter().map(|&spot| self.graph.size(spot)).sum();
        let is_sized = matches!(self.quota, Quota::Most | Quota::Fewest);
        Self {
            quota: if is_sized { Quota::Exactly(vec![size]) } else { self.quota.clone() },
            ..*self
        }
    }
}
