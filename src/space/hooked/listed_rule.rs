//! The ways in which a mover can go, before any hook is asked.

use std::sync::Arc;

use crate::base::Cost;
use crate::formula::Bounds;
use crate::geometry::{Offset, Shape};
use crate::rule::{Gait, Hooks, Lines, Mode, Pattern, Ray, VaryingRay, WalkedRule};

/// The place of a portal's jump in a piece's list, which is after every rule.
pub(crate) const JUMP: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) enum RuleShape<'a> {
    Ray(&'a Ray),
    /// Goes nowhere, in this direction or in none.
    Stay(Offset),
    Varying(&'a VaryingRay),
    WalkedRule(&'a WalkedRule),
    Jump,
}

/// What a move's formulas can know of it before it is made.
#[derive(Clone, Copy)]
pub(super) struct MoveOutline {
    /// Its step and the bounds on its number of steps, if the step is always the same.
    pub(super) fixed: Option<(Offset, Bounds)>,
    pub(super) lands: bool,
    /// Whether its leaps may differ, so that the move is no multiple of one step.
    pub(super) turns: bool,
    pub(super) screen: Option<Screen>,
}

#[derive(Clone, Copy)]
pub(super) enum Screen {
    /// It is found as the move is followed.
    Found,
    /// It is this far from where the move ends.
    FromEnd(Offset),
}

#[derive(Clone, Copy)]
pub(super) struct ListedRule<'a> {
    pub(super) shape: RuleShape<'a>,
    /// The cost that its rule and its pieces give it, formulas aside.
    pub(super) cost: Cost,
    pub(super) listed: u32,
}

impl<'a> ListedRule<'a> {
    pub(super) fn new(shape: RuleShape<'a>, cost: Cost, listed: u32) -> Self {
        Self { shape, cost, listed }
    }

    /// The quiet moves of `pattern`: first one for each of its rays, then one for each stay.
    pub(super) fn quiet(pattern: &'a Pattern, has_portals: bool) -> Vec<Self> {
        let (rays, stays) = (pattern.quiet_rays.iter(), pattern.stays.iter());
        let rays = rays.map(|each| Self::new(RuleShape::Ray(&each.ray), each.cost, each.listed));
        let stays =
            stays.map(|stay| Self::new(RuleShape::Stay(stay.ray.by), stay.cost, stay.listed));
        let jump = has_portals.then(|| Self::new(RuleShape::Jump, Cost::ONE, JUMP));
        rays.chain(stays).chain(Self::others(pattern, Mode::Capture)).chain(jump).collect()
    }

    pub(super) fn capturing(pattern: &'a Pattern) -> Vec<Self> {
        let rays = pattern.captures.iter().zip(&pattern.capture_listed);
        let rays = rays.map(|(ray, &listed)| Self::new(RuleShape::Ray(ray), Cost::ZERO, listed));
        rays.chain(Self::others(pattern, Mode::Move)).collect()
    }

    /// The varying rays and the walked rules, but for those whose mode is `unwanted`.
    fn others(pattern: &'a Pattern, unwanted: Mode) -> impl Iterator<Item = Self> {
        let varying = pattern.varying.iter().filter(move |each| each.has_other_mode_than(unwanted));
        let varying = varying.map(|ray| Self::new(RuleShape::Varying(ray), ray.cost, ray.listed));
        let walked = pattern.walked_rules.iter().filter(move |each| each.mode != unwanted);
        let walked =
            walked.map(|rule| Self::new(RuleShape::WalkedRule(rule), rule.cost, rule.listed));
        varying.chain(walked)
    }
}

impl RuleShape<'_> {
    pub(super) fn outline(self, shape: &Shape) -> MoveOutline {
        let lines = if let Self::WalkedRule(walked) = self { walked.lines() } else { None };
        let screen = match self {
            Self::Ray(ray) if let Some(jumped) = ray.jumped() => {
                Some(Screen::FromEnd(jumped - ray.by))
            }
            Self::Ray(ray) | Self::Varying(VaryingRay { model: ray, .. }) => {
                ray.is_hop().then_some(Screen::Found)
            }
            Self::WalkedRule(_) => lines.is_some_and(Lines::is_hop).then_some(Screen::Found),
            Self::Stay(_) | Self::Jump => None,
        };
        MoveOutline {
            fixed: self.fixed(shape),
            lands: self.lands(),
            turns: lines.is_some(),
            screen,
        }
    }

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
            Self::Stay(_) => true,
            Self::Varying(_) | Self::WalkedRule(_) | Self::Jump => false,
        }
    }

    pub(super) fn may_glide(self) -> bool {
        match self {
            Self::Ray(ray) | Self::Varying(VaryingRay { model: ray, .. }) => {
                ray.gait == Gait::Glide
            }
            Self::Stay(_) | Self::WalkedRule(_) | Self::Jump => false,
        }
    }

    pub(crate) fn lands(self) -> bool {
        match self {
            Self::Stay(_) => false,
            Self::Varying(varying) => !varying.stays(),
            Self::Ray(_) | Self::WalkedRule(_) | Self::Jump => true,
        }
    }
}

/// The hooks of the move with this place in the list, from the inside out.
pub(super) fn hooks_of(pattern: &Pattern, listed: u32) -> &[Arc<Hooks>] {
    if listed == JUMP { pattern.jump_hooks.as_slice() } else { &pattern.hooks[listed as usize] }
}
