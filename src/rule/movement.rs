//! A movement: a rule with the keys that every rule takes.

use std::sync::Arc;

use super::{Corners, Gait, Hooks, Rule, Varying};
use crate::cost::Ratio;
use crate::geometry::Symmetry;

#[derive(Clone)]
pub(crate) struct Movement {
    pub(crate) rule: Arc<dyn Rule>,
    pub(crate) name: Arc<str>,
    pub(crate) symmetry: Symmetry,
    pub(crate) mode: Mode,
    pub(crate) cost: Ratio,
    pub(crate) corners: Corners,
    /// Whether it means nothing on a hex or cubic board.
    pub(crate) square_only: bool,
    /// Those of the rule, and then of the pieces round it from the inside out.
    pub(crate) hooks: Vec<Arc<Hooks>>,
    /// The formulas that replace the `by` or the `range` of a rule that is one ray.
    pub(crate) varying: Option<Arc<Varying>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Both,
    Move,
    Capture,
}

impl Movement {
    pub(crate) fn stays(&self) -> bool {
        self.rule.is_one_ray()
            && self.rule.rays().into_iter().flatten().any(|ray| ray.gait == Gait::Stay)
    }

    pub(crate) fn new(name: &str, rule: Arc<dyn Rule>) -> Self {
        let (symmetry, mode, corners) = (Symmetry::All, Mode::Both, Corners::Always);
        Self {
            rule,
            name: name.into(),
            symmetry,
            mode,
            cost: Ratio::ONE,
            corners,
            square_only: false,
            hooks: Vec::new(),
            varying: None,
        }
    }
}
