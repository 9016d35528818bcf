//! What the strategies that follow an estimate share: their parameters, and what those let them promise.

use schemars::JsonSchema;
use serde::Deserialize;

use super::core::Priority;
use super::{Fit, Guarantee, OwnEstimate, Search, Task, require, require_path};
use crate::base::Cost;
use crate::geometry::Node;
use crate::rule::{Guide, Heading};
use crate::space::{GoalEstimate, Goals, Space};

/// What is amiss with a distance between cells, where the goal is a state.
pub(crate) const OVERLOOKS_STATE: &str = "measures only the cell of the piece that moves, and knows nothing of the variables that `until` tests";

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
    if guide == Guide::Own {
        require(
            task.has_own_estimate,
            "`estimate=own` needs a formula, as the query's `estimate`",
        )?;
        return Ok(Guarantee::AnyPath);
    }
    let lack = match guide {
        Guide::Misplaced | Guide::Patterns => "this `estimate` needs a query with `movers`",
        Guide::Derived | Guide::Zero | Guide::Own | Guide::Manhattan => {
            "this `estimate` needs a board"
        }
        Guide::Euclidean | Guide::Octile | Guide::Chebyshev => {
            "this `estimate` needs one piece on a board"
        }
    };
    Ok(match GoalEstimate::excess(space, guide).ok_or(lack)? {
        1.0 => Guarantee::Optimal,
        factor if factor.is_finite() => Guarantee::Within(factor),
        _ => Guarantee::AnyPath,
    })
}

/// The key of A*: the cost so far, and an estimate of the rest.
pub(super) struct Estimated<'a> {
    estimate: GoalEstimate,
    /// It takes the place of that.
    own: Option<&'a OwnEstimate<'a>>,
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
        let own = search.own.filter(|_| guide == Guide::Own && heading == Heading::Forward);
        let guide = if guide == Guide::Own { Guide::Zero } else { guide };
        Self { estimate: GoalEstimate::new(space, goals, (guide, heading)), own, space, goals }
    }

    #[inline(always)]
    pub(super) fn rest(&self, node: Node) -> Cost {
        match self.own {
            None => self.estimate.of(node, self.space, self.goals),
            Some(own) => own.value(node),
        }
    }
}

impl Priority for Estimated<'_> {
    #[inline(always)]
    fn of(&self, node: Node, cost: Cost) -> Cost {
        Cost(cost.0.saturating_add(self.rest(node).0))
    }
}
