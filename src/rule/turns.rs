//! The turns that Betza's letters allow between two legs of a bent move.

use super::Ray;
use crate::geometry::{Lattice, Offset, angle};

/// A turn, as one letter names it against the leg before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TurnLetter {
    Least,
    Left,
    Right,
    Greatest,
}

impl TurnLetter {
    /// The turns that a direction's `letter` stands for, if it has a meaning after another leg.
    pub(super) fn of(letter: char) -> Option<&'static [Self]> {
        match letter {
            'f' => Some(&[Self::Least]),
            'b' => Some(&[Self::Greatest]),
            'l' => Some(&[Self::Left]),
            'r' => Some(&[Self::Right]),
            's' => Some(&[Self::Left, Self::Right]),
            _ => None,
        }
    }

    /// The least angle at which a ray of one leg meets a ray of the next.
    pub(super) fn least_angle(first: &[Ray], second: &[Ray]) -> i64 {
        let least = Self::Least.pairs(first, second);
        least.first().map_or(0, |&(at, ray)| angle(Lattice::Square, first[at].by, ray.by))
    }

    /// The pairs of a ray of one leg and a ray of the next that meet with this turn, on squares.
    pub(super) fn pairs<'a>(self, first: &'a [Ray], second: &'a [Ray]) -> Vec<(usize, &'a Ray)> {
        let all = || (0..first.len()).flat_map(|at| second.iter().map(move |ray| (at, ray)));
        let degrees = |&(at, ray): &(usize, &Ray)| angle(Lattice::Square, first[at].by, ray.by);
        let wanted = match self {
            Self::Least => all().map(|pair| degrees(&pair)).min(),
            Self::Greatest => all().map(|pair| degrees(&pair)).max(),
            Self::Left | Self::Right => Some(90),
        };
        let is_to_that_side = |&(at, ray): &(usize, &Ray)| match self {
            Self::Left => is_leftward(first[at].by, ray.by),
            Self::Right => !is_leftward(first[at].by, ray.by),
            Self::Least | Self::Greatest => true,
        };
        all().filter(|pair| Some(degrees(pair)) == wanted && is_to_that_side(pair)).collect()
    }
}

/// Rows run down the page, so a turn to the left has a positive cross product.
fn is_leftward(first: Offset, second: Offset) -> bool {
    first.row * second.col - first.col * second.row > 0
}
