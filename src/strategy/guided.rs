//! What the strategies that follow an estimate share: their parameters, and what those let them promise.

use schemars::JsonSchema;
use serde::Deserialize;

use super::core::Priority;
use super::{Fit, Guarantee, Search, Task, require_path};
use crate::base::Cost;
use crate::geometry::Node;
use crate::rule::{Guide, Heading};
use crate::space::{GoalEstimate, Goals, Space};

/// Which of two nodes with equal keys comes first.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Prefer {
    #[default]
    Deep,
    Shallow,
}

/// The guarantee of a search whose key is the cost so far and the estimate of `guide`.
///
/// If that is never more than some factor too high, neither is the path (Pearl, "Heuristics", 1984):
/// until a goal comes out, a node of a cheapest path waits with a key no greater than that.
pub(super) fn promise(guide: Guide, space: &dyn Space, task: &Task) -> Fit {
    require_path(task)?;
    Ok(match GoalEstimate::excess(space, guide).ok_or("this `estimate` needs a board")? {
        1.0 => Guarantee::Optimal,
        factor if factor.is_finite() => Guarantee::Within(factor),
        _ => Guarantee::AnyPath,
    })
}

/// The key of A*: the cost so far, and an estimate of the rest.
pub(super) struct Estimated<'a> {
    estimate: GoalEstimate,
    space: &'a dyn Space,
    goals: Goals<'a>,
}

impl<'a> Estimated<'a> {
    #[inline]
    pub(super) fn new(search: &Search<'a>, guide: Guide) -> Self {
        Self::heading(search, guide, Heading::Forward)
    }

    /// Backwards, the rest of the way is to a start.
    #[inline]
    pub(super) fn heading(search: &Search<'a>, guide: Guide, heading: Heading) -> Self {
        let goals =
            if heading == Heading::Forward { search.goals } else { Goals::listed(search.starts) };
        let space = search.space;
        Self { estimate: GoalEstimate::new(space, goals, (guide, heading)), space, goals }
    }

    #[inline(always)]
    pub(super) fn rest(&self, node: Node) -> Cost {
        self.estimate.of(node, self.space, self.goals)
    }
}

impl Priority for Estimated<'_> {
    #[inline(always)]
    fn of(&self, node: Node, cost: Cost) -> Cost {
        Cost(cost.0.saturating_add(self.rest(node).0))
    }
}
