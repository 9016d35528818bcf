//! The ways in which a mover can go, before any hook is asked.

use crate::base::{Cost, Error, ErrorKind, Result, limits};
use crate::formula::Bounds;
use crate::geometry::{Lattice, Offset, Shape};
use crate::rule::{Mode, Pattern, Ray, VaryingRay, WalkedRule};

/// The place of a portal's jump in a piece's list, which is after every movement.
pub(crate) const JUMP: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) enum RuleShape<'a> {
    Ray(&'a Ray),
    /// Goes nowhere, in this direction or in none.
    Stay(Offset),
    Varying(&'a VaryingRay),
    WalkedRule(&'a WalkedRule),
    Jump,
}

#[derive(Clone, Copy)]
pub(super) struct ListedRule<'a> {
    pub(super) way: RuleShape<'a>,
    /// The cost that its rule and its pieces give it, formulas aside.
    pub(super) cost: Cost,
    pub(super) listed: u32,
}

impl<'a> ListedRule<'a> {
    /// The quiet moves of `pattern`: first one for each of its strides, then one for each stay.
    pub(super) fn quiet(pattern: &'a Pattern, has_portals: bool) -> Vec<Self> {
        let course = |way, cost, listed| Self { way, cost, listed };
        let rays = pattern
            .quiet_rays
            .iter()
            .map(|each| course(RuleShape::Ray(&each.ray), each.cost, each.listed));
        let stays = pattern
            .stays
            .iter()
            .map(|each| course(RuleShape::Stay(each.ray.by), each.cost, each.listed));
        let jump = has_portals.then(|| course(RuleShape::Jump, Cost::ONE, JUMP));
        rays.chain(stays).chain(Self::others(pattern, Mode::Capture)).chain(jump).collect()
    }

    pub(super) fn capturing(pattern: &'a Pattern) -> Vec<Self> {
        let rays = pattern.captures.iter().zip(&pattern.capture_listed);
        let rays =
            rays.map(|(ray, &listed)| Self { way: RuleShape::Ray(ray), cost: Cost::ZERO, listed });
        rays.chain(Self::others(pattern, Mode::Move)).collect()
    }

    /// The varying rays and the walkers, but for those whose mode is `unwanted`.
    fn others(pattern: &'a Pattern, unwanted: Mode) -> impl Iterator<Item = Self> {
        let varying = pattern.varying.iter().filter(move |each| each.has_other_mode_than(unwanted));
        let walkers = pattern.walked_rules.iter().filter(move |each| each.mode != unwanted);
        let varying = varying.map(|each| Self {
            way: RuleShape::Varying(each),
            cost: each.cost,
            listed: each.listed,
        });
        varying.chain(walkers.map(|each| Self {
            way: RuleShape::WalkedRule(each),
            cost: each.cost,
            listed: each.listed,
        }))
    }
}

impl RuleShape<'_> {
    /// Its step and the bounds on its number of steps, if the step is always the same.
    pub(super) fn fixed(self, shape: &Shape) -> Option<(Offset, Bounds)> {
        match self {
            Self::Ray(ray) => {
                let most = ray.range.min(shape.cells()).min(1 << 32);
                Some((ray.by, Bounds::new(1, most as i64)))
            }
            Self::Stay(by) => Some((by, Bounds::of([(by != Offset::ZERO).into()]))),
            Self::Jump => Some((Offset::ZERO, Bounds::of([0]))),
            Self::Varying(_) | Self::WalkedRule(_) => None,
        }
    }

    /// Whether it is a leap or a stay that is the same from every cell.
    pub(super) fn is_short(self) -> bool {
        match self {
            Self::Ray(ray) => ray.is_leap(),
            other => matches!(other, Self::Stay(_)),
        }
    }

    pub(super) fn lands(self) -> bool {
        match self {
            Self::Stay(_) => false,
            Self::Varying(varying) => !varying.stays(),
            _ => true,
        }
    }
}

/// Offsets with every direction that one whose parts are within `bounds` can have.
pub(super) fn directions_within(mut bounds: [Bounds; 3]) -> Result<Vec<Offset>> {
    if bounds.iter().filter(|part| part.reach() > 0).count() == 1 {
        bounds = bounds.map(|part| Bounds::new(part.least.signum(), part.most.signum()));
    }
    let count = bounds.iter().fold(1, |count: u64, part| count.saturating_mul(part.len()));
    if count > limits::DIRECTIONS.most {
        let most = limits::DIRECTIONS.most;
        return Err(Error::of(
            ErrorKind::Limit,
            format!("to have a facing, a rule must be known to have at most {most} directions"),
        )
        .help("give a rule in Rust a `reach`; bound a formula in `by`, as in `[x, 5] | min`"));
    }
    let [layers, rows, cols] = bounds.map(|part| part.least..=part.most);
    let lines = layers.flat_map(|layer| rows.clone().map(move |row| (layer, row)));
    Ok(lines
        .flat_map(|(layer, row)| cols.clone().map(move |col| Offset::cubic(layer, row, col)))
        .collect())
}

/// Bounds on the parts of a walker's moves.
pub(super) fn bounds_of_walker(walker: &WalkedRule, shape: &Shape) -> [Bounds; 3] {
    let across = shape.size().into_iter().sum::<i64>() as u64;
    let unlimited = if shape.wraps() { limits::SIDE.most } else { across };
    let reach = walker.reach(shape.lattice).unwrap_or(unlimited) as i64;
    let depth = if shape.lattice == Lattice::Cubic { reach } else { 0 };
    [depth, reach, reach].map(|reach| Bounds::new(-reach, reach))
}
