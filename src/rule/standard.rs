//! The built-in rules. Each is its TOML parameters, and compiles to one ray or to a line that turns.

use std::num::NonZeroU64;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Gait, Line, LineKind, Ray};
use crate::geometry::Offset;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Leap {
    /// The jump: [rows down, columns right].
    by: Offset,
    /// Cells that must be on the board and free of walls and pieces. They turn with `by`.
    via: Option<Vec<Offset>>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Slide {
    /// One step: [rows down, columns right].
    by: Offset,
    /// The most steps. No limit by default.
    range: Option<NonZeroU64>,
    /// How often it may bounce off the board's edge: a number, or "any". The default is 0.
    bounces: Option<CountOrAny>,
}

/// A count, which the word "any" makes as large as can be.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub(crate) struct CountOrAny(u64);

impl CountOrAny {
    /// By this name, the reader of parameters knows to allow the word.
    pub(crate) const NAME: &str = "CountOrAny";
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Ride {
    /// The leaps to take in turn, and then again from the first.
    steps: Vec<Offset>,
    /// The most leaps in all. No limit by default.
    range: Option<NonZeroU64>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Hop {
    /// One step: [rows down, columns right].
    by: Offset,
    /// Where the move ends beyond the first blocker. The default is "next".
    land: Option<Land>,
    /// The most steps, counted from the start. No limit by default.
    range: Option<NonZeroU64>,
    /// The degrees by which it turns on the blocker, either way. The default is 0.
    angle: Option<i64>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Land {
    Next,
    Any,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Glide {
    /// One step: [rows down, columns right].
    by: Offset,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Stay {
    /// A direction to face, though the piece goes nowhere: [rows down, columns right].
    by: Option<Offset>,
}

pub(crate) trait BuiltInRule {
    /// Its moves, unless it [turns](Self::line).
    fn rays(&self) -> Vec<Ray>;

    fn line(&self) -> Option<Line> {
        None
    }
}

impl BuiltInRule for Leap {
    fn rays(&self) -> Vec<Ray> {
        vec![Ray::leap(self.by).via(self.via.iter().flatten().copied())]
    }
}

impl BuiltInRule for Slide {
    fn rays(&self) -> Vec<Ray> {
        vec![Ray::slide(self.by, self.range.map(u64::from))]
    }

    fn line(&self) -> Option<Line> {
        let CountOrAny(bounces @ 1..) = self.bounces? else { return None };
        Some(Line::new(LineKind::Bounce { by: self.by, bounces }, self.range.map(u64::from)))
    }
}

impl BuiltInRule for Ride {
    fn rays(&self) -> Vec<Ray> {
        Vec::new()
    }

    fn line(&self) -> Option<Line> {
        Some(Line::new(LineKind::Ride(vec![self.steps.clone()]), self.range.map(u64::from)))
    }
}

impl Hop {
    fn lands_anywhere(&self) -> bool {
        matches!(self.land, Some(Land::Any))
    }
}

impl BuiltInRule for Hop {
    fn rays(&self) -> Vec<Ray> {
        let gait = if self.lands_anywhere() { Gait::HopAny } else { Gait::HopNext };
        vec![Ray::new(self.by, gait, self.range.map(u64::from))]
    }

    fn line(&self) -> Option<Line> {
        let degrees = self.angle.filter(|&degrees| degrees != 0)?;
        let kind = LineKind::Hop { by: self.by, degrees, lands_anywhere: self.lands_anywhere() };
        Some(Line::new(kind, self.range.map(u64::from)))
    }
}

impl BuiltInRule for Glide {
    fn rays(&self) -> Vec<Ray> {
        vec![Ray::new(self.by, Gait::Glide, None)]
    }
}

impl BuiltInRule for Stay {
    fn rays(&self) -> Vec<Ray> {
        vec![Ray::new(self.by.unwrap_or(Offset::ZERO), Gait::Stay, Some(1))]
    }
}
