//! One search to make, and how it is offered to the strategies.

use super::{
    BuiltIn, Expected, Fit, Guarantee, Job, Named, OwnEstimate, SurveyCell, Task, require,
};
use crate::base::{Budget, Cost, limits};
use crate::geometry::Node;
use crate::space::{Goals, MoverSpace, Space};

/// With more goal cells than this, an estimate seldom repays its cost.
const FEW_GOALS: u64 = 64;
/// So few queries prepare nothing over terrain, and so lose nothing if each gets its own strategy.
const FEW_QUERIES: usize = 64;

/// The starts are sorted, without repeats, and there is at least one.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) starts: &'a [Node],
    pub(crate) goals: Goals<'a>,
    pub(crate) within: Cost,
    pub(crate) wants_path: bool,
    /// Whether the path may be left to be worked out when it is read.
    pub(crate) can_wait: bool,
    pub(crate) budget: Budget,
    pub(crate) expected: Expected,
    pub(crate) weight: f64,
    pub(crate) own: Option<&'a OwnEstimate<'a>>,
}

impl<'a> Request<'a> {
    pub(crate) const DEFAULT_WEIGHT: f64 = 1.5;

    /// A flood with no limit.
    pub(crate) fn flood(starts: &'a [Node]) -> Self {
        Self::new(starts, Goals::default(), Budget::ENDLESS)
    }

    #[inline]
    pub(crate) fn new(starts: &'a [Node], goals: Goals<'a>, budget: Budget) -> Self {
        Self {
            starts,
            goals,
            within: Cost::MAX,
            wants_path: false,
            can_wait: false,
            budget,
            expected: Expected::exactly(1),
            weight: Self::DEFAULT_WEIGHT,
            own: None,
        }
    }

    /// See [`Task::crosses_terrain`].
    #[inline]
    fn crosses_terrain(&self, space: &dyn Space) -> bool {
        let grid = space.grid().filter(|grid| grid.even_terrain().is_none());
        let grid = grid.or_else(|| space.hooked().map(|states| states.plain));
        let (Some(grid), &[start], &[goal]) = (grid, self.starts, self.goals.nodes) else {
            return false;
        };
        let start = space.hooked().map_or(start, |states| states.cell(start));
        let (shape, ends) = (grid.shape(), [start, goal].map(|end| grid.cell(end)));
        let span = shape.size().iter().sum::<i64>() as u64;
        self.expected.queries <= FEW_QUERIES && 2 * shape.distance(ends[0], ends[1]) >= span
    }

    #[inline]
    pub(super) fn task(&self, space: &dyn Space) -> Task {
        let cells = self.goals.nodes.len() as u64;
        let states = space.mover().map_or(1, MoverSpace::states_per_cell);
        let goals = cells.saturating_mul(states);
        Task {
            flood: self.goals.is_empty(),
            single: self.starts.len() == 1 && goals <= 1,
            queries: self.expected.queries,
            needs_on_demand: self.expected.needs_on_demand,
            crosses_terrain: self.crosses_terrain(space),
            weight: self.weight,
            has_own_estimate: self.own.is_some(),
            has_few_goals: cells <= FEW_GOALS,
            can_list_goals: goals == cells || goals <= limits::LIST_ITEMS.most,
        }
    }
}

/// A path or a flood, as a job for a [`Searcher`](crate::Searcher).
pub(super) struct SearchJob<'a> {
    pub(super) space: &'a dyn Space,
    pub(super) task: Task,
    pub(super) survey: SurveyCell,
}

impl Job for SearchJob<'_> {
    fn concerns(&self, strategy: &Named) -> bool {
        strategy.solvers().is_none()
    }

    /// What the strategy says of itself, less what it has not opted in to.
    fn fit(&self, Named { strategy, .. }: &Named) -> Fit {
        let guarantee = strategy.fit(self.space, &self.task)?;
        let is_timed = self.space.mover().is_some_and(MoverSpace::is_timed);
        require(
            !is_timed || strategy.supports_timing() && guarantee == Guarantee::Optimal,
            "it cannot follow `after`, `before` or `combine = \"max\"`",
        )?;
        require(
            self.task.can_list_goals || strategy.tests_goals(),
            "it needs a list of goals, and they have too many states",
        )?;
        Ok(guarantee)
    }

    fn effort(&self, Named { strategy, .. }: &Named) -> Result<f64, &'static str> {
        let Self { space, task, survey } = self;
        if task.needs_on_demand && !strategy.built_in().is_some_and(BuiltIn::works_on_demand) {
            return Err("fits, but the board changes too often to prepare for");
        }
        let effort = match strategy.built_in() {
            Some(strategy) => strategy.surveyed_effort(*space, task, survey),
            None => strategy.effort(*space, task),
        };
        effort.ok_or("fits, but does not expect to be fastest")
    }
}
