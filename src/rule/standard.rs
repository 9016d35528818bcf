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

macro_rules! rule_of_one_ray {
    ($rule:ty, |$parameters:ident| $ray:expr) => {
        impl Rule for $rule {
            fn walk(&self, walk: &mut Walk<'_>) {
                let $parameters = self;
                walk.ray(Offset::ZERO, &$ray);
            }

            fn rays(&self) -> Option<Vec<Ray>> {
                let $parameters = self;
                Some(vec![$ray])
            }
        }
    };
}

rule_of_one_ray!(Leap, |leap| Ray::leap(leap.by).via(leap.via.iter().flatten().copied()));
rule_of_one_ray!(Slide, |slide| Ray::slide(slide.by, slide.range.map(u64::from)));
rule_of_one_ray!(Hop, |hop| {
    let gait = if matches!(hop.land, Some(Land::Any)) { Gait::HopAny } else { Gait::HopNext };
    Ray::new(hop.by, gait, hop.range.map(u64::from))
});
rule_of_one_ray!(Glide, |glide| Ray::new(glide.by, Gait::Glide, None));
rule_of_one_ray!(Stay, |stay| Ray::new(stay.by.unwrap_or(Offset::ZERO), Gait::Stay, Some(1)));
