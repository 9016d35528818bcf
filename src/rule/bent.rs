//! A move of several legs, as it is written.

use super::turns::TurnLetter;
use super::{Corners, Ray};
use crate::base::{Error, Result, limits};
use crate::geometry::{Lattice, Symmetry, Turn, angle};
use crate::text::SpannedValue;

#[derive(Clone)]
pub(crate) struct Bent {
    pub(crate) legs: Vec<Leg>,
    pub(crate) angles: Angles,
    /// Where the angles are written.
    pub(crate) site: Option<SpannedValue>,
}

#[derive(Clone)]
pub(crate) struct Leg {
    /// Leaps and slides, each with the symmetry that gives its other directions.
    pub(super) rays: Vec<(Ray, Symmetry)>,
    /// Whether the move may end on it. It always may on the last.
    pub(crate) may_end: bool,
    pub(crate) name: String,
    /// Whether it means nothing on a hex or cubic board.
    pub(super) square_only: bool,
}

/// The turns that are allowed between two legs.
#[derive(Clone)]
pub(crate) enum Angles {
    Any,
    /// The angles are in whole degrees.
    Listed(Vec<i64>),
    /// For each leg after the first, the rays that may follow with each turn, as Betza has them.
    Lettered(Vec<Vec<(TurnLetter, Vec<Ray>)>>),
}

impl Bent {
    pub(crate) fn new(legs: Vec<Leg>, angles: Angles) -> Result<Self> {
        limits::LEGS.check(legs.len())?;
        if legs.len() < 2 {
            return Err(Error::new("a bent move needs at least two legs"));
        }
        Ok(Self { legs, angles, site: None })
    }

    /// Whether every leg turns by the least angle that it can.
    pub(crate) fn turns_outward(&self) -> bool {
        let Angles::Lettered(legs) = &self.angles else { return false };
        legs.iter().flatten().all(|(turn, _)| *turn == TurnLetter::Least)
    }

    /// The rays of each leg in every direction that it has, turned, and in a fixed order.
    pub(super) fn rays(&self, lattice: Lattice, turn: Turn, corners: Corners) -> Vec<Vec<Ray>> {
        let of_leg = |leg: &Leg| {
            let images = leg.rays.iter().flat_map(|(ray, symmetry)| {
                let turns = lattice.turns(*symmetry).into_iter();
                turns.map(move |own| ray.turned(own.then(turn)).cornering(corners))
            });
            let mut rays: Vec<Ray> = images.collect();
            rays.sort_by(|a, b| (a.by, a.range, &a.guard.0).cmp(&(b.by, b.range, &b.guard.0)));
            rays.dedup();
            rays
        };
        self.legs.iter().map(of_leg).collect()
    }

    /// The pairs of a ray of the leg before `leg` and one of its own that may be joined, by their places.
    pub(super) fn joints(
        &self,
        leg: usize,
        lattice: Lattice,
        corners: Corners,
        [first, second]: [&[Ray]; 2],
    ) -> Result<Vec<[usize; 2]>> {
        limits::MOVES.check(first.len() * second.len())?;
        let pairs = (0..first.len()).flat_map(|a| (0..second.len()).map(move |b| [a, b]));
        let turn = |&[a, b]: &[usize; 2]| angle(lattice, first[a].by, second[b].by);
        let mut possible: Vec<i64> = pairs.clone().map(|pair| turn(&pair)).collect();
        possible.sort_unstable();
        possible.dedup();
        let allowed = match &self.angles {
            Angles::Any => &possible[..],
            Angles::Listed(angles) => angles,
            Angles::Lettered(legs) => {
                return Ok(lettered_joints(&legs[leg - 1], corners, [first, second]));
            }
        };
        let joints: Vec<_> = pairs.filter(|pair| allowed.contains(&turn(pair))).collect();
        if joints.is_empty() && !possible.is_empty() {
            let error = Error::new("two of the legs never meet at this `angle`")
                .help(format!("they can meet at any of {possible:?} degrees"));
            return Err(self.site.iter().fold(error, |error, site| site.blame(error)));
        }
        Ok(joints)
    }
}

/// A later leg has its rays in every direction, so they are the same for either side.
fn lettered_joints(
    turns: &[(TurnLetter, Vec<Ray>)],
    corners: Corners,
    [first, second]: [&[Ray]; 2],
) -> Vec<[usize; 2]> {
    let mut joints = Vec::new();
    for (turn, rays) in turns {
        for (before, ray) in turn.pairs(first, rays) {
            let ray = ray.clone().cornering(corners);
            joints.extend(second.iter().position(|own| *own == ray).map(|own| [before, own]));
        }
    }
    joints.sort_unstable();
    joints.dedup();
    joints
}
