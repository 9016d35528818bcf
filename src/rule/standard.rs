//! The built-in rules. Each is its TOML parameters, and compiles to one ray.

use std::num::NonZeroU64;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Gait, Ray, Rule, Walk};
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
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Hop {
    /// One step: [rows down, columns right].
    by: Offset,
    /// Where the move ends beyond the first blocker. The default is "next".
    land: Option<Land>,
    /// The most steps, counted from the start. No limit by default.
    range: Option<NonZeroU64>,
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

impl Stay {
    fn ray(&self) -> Ray {
        Ray::new(self.by.unwrap_or(Offset::ZERO), Gait::Stay, Some(1))
    }
}

impl Leap {
    fn ray(&self) -> Ray {
        Ray::leap(self.by).via(self.via.iter().flatten().copied())
    }
}

impl Slide {
    fn ray(&self) -> Ray {
        Ray::slide(self.by, self.range.map(u64::from))
    }
}

impl Hop {
    fn ray(&self) -> Ray {
        let gait = if matches!(self.land, Some(Land::Any)) { Gait::HopAny } else { Gait::HopNext };
        Ray::new(self.by, gait, self.range.map(u64::from))
    }
}

impl Glide {
    fn ray(&self) -> Ray {
        Ray::new(self.by, Gait::Glide, None)
    }
}

macro_rules! rule_of_one_ray {
    ($($rule:ty),*) => {$(
        impl Rule for $rule {
            fn walk(&self, walk: &mut Walk<'_>) {
                walk.ray(Offset::ZERO, &self.ray());
            }

            fn rays(&self) -> Option<Vec<Ray>> {
                Some(vec![self.ray()])
            }
        }
    )*};
}

rule_of_one_ray!(Leap, Slide, Hop, Glide, Stay);
