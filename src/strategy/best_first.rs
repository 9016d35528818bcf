//! Best-first search: Dijkstra's algorithm (1959), A* (Hart, Nilsson and Raphael, 1968), weighted
//! A* (Pohl, 1970) and greedy search differ only in the order of their queue.
//!
//! They need only costs that are not negative. Nodes are reopened, so an estimate need not be
//! consistent.

use schemars::JsonSchema;
use serde::Deserialize;

use super::core::{Basis, ByKey, Closed, CostSoFar, Priority, ShallowFirst, ShallowQueue, Tuning};
use super::guided::{Estimated, Prefer, promise};
use super::{
    BuiltIn, Fit, Guarantee, Labels, Queue, Search, Searcher, Strategy, Task, blind_effort,
    search_loop, workload,
};
use crate::base::{Cost, Result};
use crate::geometry::Node;
use crate::rule::Guide;
use crate::space::{Distances, Planes, Space, StateSpace};

/// A weight of 1, in the 65536ths that weights are kept in.
const UNWEIGHTED: u64 = 1 << 16;

#[derive(Clone, Copy, Default)]
pub(crate) enum BestFirst {
    #[default]
    Dijkstra,
    Astar(Astar),
    Weighted(Weighted),
    Greedy(Greedy),
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Astar {
    estimate: Guide,
    prefer: Prefer,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Weighted {
    estimate: Guide,
    prefer: Prefer,
    /// The query's, by default.
    weight: Option<Weight>,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Greedy {
    estimate: Guide,
}

/// How many times its estimate a weighted search counts.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub(crate) struct Weight(pub(crate) f64);

impl TryFrom<f64> for Weight {
    type Error = String;

    fn try_from(weight: f64) -> Result<Self, String> {
        if !(1.0..=1e9).contains(&weight) {
            return Err("`weight` must be at least 1, and at most 10^9".into());
        }
        Ok(Self(weight))
    }
}

impl Weighted {
    fn weight(self, task: &Task) -> f64 {
        self.weight.map_or(task.weight, |weight| weight.0)
    }

    fn promise(self, space: &dyn Space, task: &Task) -> Fit {
        Ok(match promise(self.estimate, space, task)? {
            exact if self.estimate == Guide::Zero => exact,
            Guarantee::Optimal => Guarantee::Within(self.weight(task)),
            Guarantee::Within(factor) => {
                Guarantee::Within((factor * self.weight(task) * 1e4 - 1e-9).ceil() / 1e4)
            }
            Guarantee::AnyPath => Guarantee::AnyPath,
        })
    }
}

impl Strategy for BestFirst {
    fn fit(&self, space: &dyn Space, task: &Task) -> Fit {
        match self {
            Self::Dijkstra => Ok(Guarantee::Optimal),
            Self::Astar(astar) => promise(astar.estimate, space, task),
            Self::Weighted(weighted) => weighted.promise(space, task),
            Self::Greedy(greedy) => {
                promise(greedy.estimate, space, task).map(|_| Guarantee::AnyPath)
            }
        }
    }

    fn supports_timing(&self) -> bool {
        true
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(BestFirstSearcher { order: *self, weight: 1.0, ..BestFirstSearcher::default() })
    }

    fn effort(&self, space: &dyn Space, task: &Task) -> Option<f64> {
        let per_node = match self {
            Self::Astar(_) if let Some(states) = space.hooked() => {
                let is_guided =
                    states.ignores_cost || task.has_few_goals && states.is_estimate_useful();
                blind_effort(space) * if is_guided { 0.7 } else { 1.5 }
            }
            Self::Astar(_) if space.grid().is_some_and(Planes::support) => {
                stepping_effort(space, task)
            }
            // Where there is no end of nodes, only an estimate keeps a search near its goal.
            Self::Astar(_) if space.grid().is_some() || space.node_count().is_none() => 40.0,
            // Another space's estimate may be zero. Then `bfs` is a little quicker, where it fits.
            Self::Astar(_) => 1.05 * blind_effort(space),
            Self::Dijkstra | Self::Weighted(_) | Self::Greedy(_) => 1.1 * blind_effort(space),
        };
        Some(per_node * workload(space, task))
    }
}

impl BuiltIn for BestFirst {
    fn guide(&self) -> Option<Guide> {
        match *self {
            Self::Dijkstra => None,
            Self::Astar(Astar { estimate, .. })
            | Self::Weighted(Weighted { estimate, .. })
            | Self::Greedy(Greedy { estimate }) => Some(estimate),
        }
    }

    fn tests_goals(&self) -> bool {
        true
    }

    fn works_on_demand(&self) -> bool {
        true
    }
}

/// Nanoseconds for each cell of the board in one search on planes. On even ground A* strays
/// from the straight line about as much as there are walls, which makes it the best choice on light
/// clutter. With equal costs its rival is `bfs-bits`, which no maze can slow, so it claims nothing.
/// The slope is fitted to the maps of `cargo bench -- scenarios`.
fn stepping_effort(space: &dyn Space, task: &Task) -> f64 {
    let even =
        space.grid().filter(|grid| grid.even_terrain().is_some() && grid.equal_cost().is_none());
    let Some((grid, (_, landing))) = even.and_then(|grid| Some((grid, grid.planes()?))) else {
        return 4.0;
    };
    let walls = 1.0 - landing.count() as f64 / grid.shape().cells() as f64;
    (9.0 * walls).max(0.15) + 1.0 / task.queries as f64
}

#[derive(Default)]
struct BestFirstSearcher {
    order: BestFirst,
    weight: f64,
    labels: Labels,
    queue: Queue,
    shallow: ShallowQueue,
    closed: Closed,
}

/// The key of weighted A*, whose estimate counts for more.
struct Inflated<'a> {
    estimated: Estimated<'a>,
    /// The weight in 65536ths, rounded down so that the bound holds.
    weight: u64,
}

impl Priority for Inflated<'_> {
    const TUNING: Tuning = Tuning::WithoutHooks;

    #[inline(always)]
    fn of(&self, node: Node, cost: Cost) -> Cost {
        let rest = (u128::from(self.estimated.rest(node).0) * u128::from(self.weight)) >> 16;
        Cost((u128::from(cost.0) + rest).try_into().unwrap_or(u64::MAX))
    }
}

/// If weighted A* need never reopen a node: keys that differ by less than this may come out in any
/// order. `weight` is in 65536ths.
///
/// A board's estimate is consistent, and then the bound holds without reopening (Likhachev, Gordon
/// and Thrun, "ARA*", 2003). Their proof has `weight - 1` times a move's cost to spare at every node
/// but a start. That must pay for rounding the keys down, and the rest can go on a rougher order.
fn slack_without_reopening(search: &Search, weight: u64) -> Option<Cost> {
    if search.starts.len() != 1 || weight <= UNWEIGHTED {
        return None;
    }
    let cheapest = search.grid?.cheapest().0;
    let spare = u128::from(weight - UNWEIGHTED) * u128::from(cheapest);
    let rounding = u128::from(UNWEIGHTED) - (1 << weight.trailing_zeros().min(16));
    let left = u64::try_from(spare.checked_sub(rounding)? >> 16).unwrap_or(u64::MAX);
    Some(Cost(left.min(cheapest / 2) + 1))
}

/// The key where only reaching a goal matters, and more of some number is never worse. With the
/// most of it first, few cells are reached a second time.
struct MostToSpare<'a>(&'a StateSpace<'a>);

impl Priority for MostToSpare<'_> {
    /// No estimate is added, and no label is better than a node's first.
    const BASIS: Basis = Basis::Cost;
    const TUNING: Tuning = Tuning::WithHooks;

    #[inline(always)]
    fn of(&self, node: Node, _: Cost) -> Cost {
        Cost(self.0.shortfall(node))
    }
}

/// The key of greedy search.
struct EstimateAlone<'a>(Estimated<'a>);

impl Priority for EstimateAlone<'_> {
    const BASIS: Basis = Basis::Other;
    const TUNING: Tuning = Tuning::WithoutHooks;

    #[inline(always)]
    fn of(&self, node: Node, _: Cost) -> Cost {
        self.0.rest(node)
    }
}

impl BestFirstSearcher {
    /// A* that takes the cheaper of two labels with equal keys. `weight` is in 65536ths.
    fn shallow(&mut self, search: &mut Search, guide: Guide, weight: u64) -> Result<Option<Node>> {
        let key = Inflated { estimated: Estimated::new(search, guide), weight };
        search_loop::run(search, &mut self.labels, ShallowFirst::new(&mut self.shallow, key), None)
    }

    fn weighted(&mut self, search: &mut Search, weighted: Weighted) -> Result<Option<Node>> {
        let Weighted { estimate, prefer, .. } = weighted;
        let weight = (self.weight * UNWEIGHTED as f64) as u64;
        if prefer == Prefer::Shallow {
            return self.shallow(search, estimate, weight);
        }
        // Only the derived estimate is sure to be consistent.
        let slack =
            if estimate == Guide::Derived { slack_without_reopening(search, weight) } else { None };
        self.closed.reset(if slack.is_some() { search.space.node_count() } else { None })?;
        let key = Inflated { estimated: Estimated::new(search, estimate), weight };
        let mut order = ByKey::new(&mut self.queue, key);
        if let Some(slack) = slack {
            search.round_keys(&mut order, slack);
        }
        search_loop::run(search, &mut self.labels, order, slack.map(|_| &mut self.closed))
    }

    fn greedy(&mut self, search: &mut Search, guide: Guide) -> Result<Option<Node>> {
        // A first label may come by the dearer of two moves, so the cost is taken from the path.
        search.wants_path = true;
        let order = ByKey::new(&mut self.queue, EstimateAlone(Estimated::new(search, guide)));
        search_loop::run(search, &mut self.labels, order, None)
    }
}

impl Searcher for BestFirstSearcher {
    fn prepare(&mut self, _: &dyn Space, task: &Task) -> Result<()> {
        if let BestFirst::Weighted(weighted) = self.order {
            self.weight = weighted.weight(task);
        }
        Ok(())
    }

    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let (labels, queue) = (&mut self.labels, &mut self.queue);
        let goal = match self.order {
            BestFirst::Dijkstra => {
                let order = ByKey::new(queue, CostSoFar);
                return search_loop::cheapest_path(search, labels, order, path);
            }
            BestFirst::Astar(Astar { estimate, prefer: Prefer::Shallow }) => {
                self.shallow(search, estimate, UNWEIGHTED)?
            }
            BestFirst::Astar(Astar { estimate: Guide::Derived, .. }) => {
                if let Some(space) = search.space.hooked().filter(|space| space.ignores_cost) {
                    let order = ByKey::new(queue, MostToSpare(space));
                    return search_loop::cheapest_path(search, labels, order, path);
                }
                let order = ByKey::new(queue, Estimated::new(search, Guide::Derived));
                return search_loop::cheapest_path(search, labels, order, path);
            }
            BestFirst::Astar(astar) => {
                let order = ByKey::new(queue, Estimated::new(search, astar.estimate));
                search_loop::run(search, labels, order, None)?
            }
            BestFirst::Weighted(weighted) => self.weighted(search, weighted)?,
            BestFirst::Greedy(greedy) => self.greedy(search, greedy.estimate)?,
        };
        goal.map_or(Ok(None), |goal| search.path_to(&self.labels, goal, path))
    }

    fn flood(&mut self, search: &mut Search, distances: &mut Distances) -> Result<()> {
        let order = ByKey::new(&mut self.queue, CostSoFar);
        search_loop::flood(search, &mut self.labels, order, distances)
    }

    fn memory(&self) -> usize {
        self.labels.memory() + self.queue.memory() + self.shallow.memory() + self.closed.memory()
    }
}
