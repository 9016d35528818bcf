//! One rule of a piece, with the keys that every rule takes.

use std::sync::Arc;

use super::{Bent, Corners, DirectionNames, Gait, Hooks, Leg, Line, LineKind, Ray, Rule, Varying};
use crate::base::{Error, Price, Result};
use crate::geometry::Symmetry;

#[derive(Clone)]
pub(crate) struct PieceRule {
    pub(crate) rule: Arc<dyn Rule>,
    pub(crate) name: Arc<str>,
    pub(crate) direction_names: Option<Arc<DirectionNames>>,
    pub(crate) symmetry: Symmetry,
    pub(crate) mode: Mode,
    pub(crate) cost: Price,
    pub(crate) corners: Corners,
    /// Whether it means nothing on a hex or cubic board.
    pub(crate) square_only: bool,
    /// Whether it is written as a `slide`.
    pub(crate) is_slide: bool,
    /// The rule's own hooks come first, and then those of the pieces round it, from the inside out.
    pub(crate) hooks: Vec<Arc<Hooks>>,
    /// The formulas that replace the `by` or the `range` of a rule that is one ray.
    pub(crate) varying: Option<Arc<Varying>>,
    /// The legs that it has in place of a rule.
    pub(crate) bent: Option<Arc<Bent>>,
    /// The line that turns which it has in place of a rule.
    pub(crate) line: Option<Arc<Line>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Both,
    Move,
    Capture,
}

impl PieceRule {
    pub(crate) fn stays(&self) -> bool {
        self.rule.rays().into_iter().flatten().any(|ray| ray.gait == Gait::Stay)
    }

    pub(crate) fn new(name: &str, rule: Arc<dyn Rule>) -> Self {
        Self {
            rule,
            name: name.into(),
            direction_names: None,
            symmetry: Symmetry::All,
            mode: Mode::Both,
            cost: Price::ONE,
            corners: Corners::Always,
            square_only: false,
            is_slide: false,
            hooks: Vec::new(),
            varying: None,
            bent: None,
            line: None,
        }
    }

    /// The same keys, for a move of these legs.
    pub(crate) fn bending(self, bent: Bent) -> Self {
        let square_only = bent.legs.iter().any(|leg| leg.square_only);
        Self { rule: Arc::new(Vec::<Ray>::new()), square_only, bent: Some(Arc::new(bent)), ..self }
    }

    /// The same keys, for a move along this line.
    pub(crate) fn following(self, line: Line) -> Self {
        Self { rule: Arc::new(Vec::<Ray>::new()), line: Some(Arc::new(line)), ..self }
    }

    pub(super) fn is_straight(&self) -> bool {
        self.bent.is_none() && self.line.is_none()
    }

    /// Whether each of its moves passes over a cell that formulas can call `screen`.
    pub(crate) fn has_screen(&self) -> bool {
        match &self.line {
            Some(line) => matches!(line.kind, LineKind::Hop { .. }),
            None => {
                self.bent.is_none()
                    && self.rule.rays().is_some_and(|rays| rays.iter().all(Ray::has_screen))
            }
        }
    }

    /// A leg with all of these `rules`, which must be plain leaps and slides.
    pub(crate) fn leg(name: &str, rules: &[Self], may_end: bool) -> Result<Leg> {
        let mut leg = Leg { rays: Vec::new(), may_end, name: name.into(), square_only: false };
        for rule in rules {
            let all_slide = |rays: &Vec<Ray>| rays.iter().all(|ray| ray.gait == Gait::Slide);
            let rays = if rule.is_straight() { rule.rule.rays().filter(all_slide) } else { None };
            let rays =
                rays.ok_or_else(|| Error::new("a leg must be made of straight leaps and slides"))?;
            let is_plain = rule.hooks.is_empty() && rule.varying.is_none();
            if !is_plain || rule.cost != Price::ONE || rule.mode != Mode::Both {
                return Err(Error::new("a leg cannot have a cost, a mode or formulas of its own")
                    .help("give them to the bent move as a whole"));
            }
            let cornered = rays.into_iter().map(|ray| ray.cornering(rule.corners));
            leg.rays.extend(cornered.map(|ray| (ray, rule.symmetry)));
            leg.square_only |= rule.square_only || rule.corners != Corners::Always;
        }
        Ok(leg)
    }
}
