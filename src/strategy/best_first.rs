//! Best-first search: Dijkstra's algorithm (1959), A* (Hart, Nilsson and Raphael, 1968), weighted
//! A* (Pohl, 1970) and greedy search differ only in the order of their queue.
//!
//! They need only costs that are not negative. Nodes are reopened, so an estimate need not be
//! consistent, only never too high.

use super::core::{ByKey, Closed, CostSoFar, Key};
use super::{
    Fit, Guarantee, Labels, Queue, Search, Searcher, Strategy, Task, require_path, search_loop,
    workload,
};
use crate::cost::Cost;
use crate::error::Result;
use crate::geometry::Node;
use crate::space::{Distances, GoalEstimate, Goals, Planes, Space};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BestFirst {
    Dijkstra,
    Astar,
    Weighted,
    Greedy,
}

impl Strategy for BestFirst {
    fn fit(&self, _: &dyn Space, task: &Task) -> Fit {
        match self {
            Self::Dijkstra => Ok(Guarantee::Optimal),
            Self::Astar => require_path(task).map(|()| Guarantee::Optimal),
            Self::Weighted => require_path(task).map(|()| Guarantee::Within(task.weight)),
            Self::Greedy => require_path(task).map(|()| Guarantee::AnyPath),
        }
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(BestFirstSearcher {
            order: *self,
            weight: 1.0,
            labels: Labels::default(),
            queue: Queue::default(),
            closed: Closed::default(),
        })
    }

    fn effort(&self, space: &dyn Space, task: &Task) -> Option<f64> {
        let per_node = match self {
            Self::Astar if space.grid().is_some_and(Planes::support) => {
                stepping_effort(space, task)
            }
            // Where there is no end of nodes, only an estimate keeps a search near its goal.
            Self::Astar if space.node_count().is_none() => 30.0,
            Self::Astar => 70.0,
            _ => 150.0,
        };
        Some(per_node * workload(space, task))
    }
}

/// Nanoseconds for each cell of the board in one search on planes. On even ground A* strays
/// from the straight line about as much as there are walls, which makes it the best choice on light
/// clutter. With equal costs its rival is `bfs-bits`, which no maze can slow, so it claims nothing.
fn stepping_effort(space: &dyn Space, task: &Task) -> f64 {
    let even =
        space.grid().filter(|grid| grid.even_terrain().is_some() && grid.equal_cost().is_none());
    let Some((grid, (_, landing))) = even.and_then(|grid| Some((grid, grid.planes()?))) else {
        return 4.0;
    };
    let walls = 1.0 - landing.count() as f64 / grid.shape().cells() as f64;
    (6.0 * walls).max(0.15) + 1.0 / task.queries as f64
}

struct BestFirstSearcher {
    order: BestFirst,
    weight: f64,
    labels: Labels,
    queue: Queue,
    closed: Closed,
}

/// The key of A*: the cost so far, and an estimate of the rest.
pub(super) struct Estimated<'a> {
    estimate: GoalEstimate,
    space: &'a dyn Space,
    goals: Goals<'a>,
}

impl<'a> Estimated<'a> {
    pub(super) fn new(search: &Search<'a>) -> Self {
        let (space, goals) = (search.space, search.goals);
        Self { estimate: GoalEstimate::new(space, goals), space, goals }
    }

    #[inline(always)]
    pub(super) fn rest(&self, node: Node) -> Cost {
        self.estimate.of(node, self.space, self.goals)
    }
}

impl Key for Estimated<'_> {
    #[inline(always)]
    fn of(&self, node: Node, cost: Cost) -> Cost {
        Cost(cost.0.saturating_add(self.rest(node).0))
    }
}

/// The key of weighted A*, whose estimate counts for more; or of greedy search, where it is all.
struct Inflated<'a> {
    estimated: Estimated<'a>,
    /// The weight less 1, in 1/65536ths, rounded down so that the bound holds. `None` for greedy.
    surplus: Option<u64>,
}

impl Key for Inflated<'_> {
    fn ignores_cost(&self) -> bool {
        self.surplus.is_none()
    }

    #[inline(always)]
    fn of(&self, node: Node, cost: Cost) -> Cost {
        let rest = self.estimated.rest(node);
        let Some(surplus) = self.surplus else { return rest };
        let extra = (u128::from(rest.0) * u128::from(surplus)) >> 16;
        let key = u128::from(cost.0) + u128::from(rest.0) + extra;
        Cost(key.try_into().unwrap_or(u64::MAX))
    }
}

impl BestFirstSearcher {
    fn inexact_path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let surplus =
            (self.order == BestFirst::Weighted).then_some(((self.weight - 1.0) * 65536.0) as u64);
        let order =
            ByKey::new(&mut self.queue, Inflated { estimated: Estimated::new(search), surplus });
        // A board's estimate is consistent, and then the bound holds without reopening (Likhachev,
        // Gordon and Thrun, "ARA*", 2003).
        let reopens = surplus.is_some() && search.grid.is_none();
        self.closed.reset(search.space.node_count().filter(|_| !reopens))?;
        let closed = (!reopens).then_some(&mut self.closed);
        let goal = search_loop::run(search, &mut self.labels, order, closed)?;
        goal.map_or(Ok(None), |goal| search.path_to(&self.labels, goal, path))
    }
}

impl Searcher for BestFirstSearcher {
    fn prepare(&mut self, _: &dyn Space, task: &Task) -> Result<()> {
        self.weight = task.weight;
        Ok(())
    }

    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let (labels, queue) = (&mut self.labels, &mut self.queue);
        match self.order {
            BestFirst::Dijkstra => {
                search_loop::cheapest_path(search, labels, ByKey::new(queue, CostSoFar), path)
            }
            BestFirst::Astar => {
                let order = ByKey::new(queue, Estimated::new(search));
                search_loop::cheapest_path(search, labels, order, path)
            }
            BestFirst::Weighted | BestFirst::Greedy => self.inexact_path(search, path),
        }
    }

    fn flood(&mut self, search: &mut Search, distances: &mut Distances) -> Result<()> {
        let order = ByKey::new(&mut self.queue, CostSoFar);
        search_loop::flood(search, &mut self.labels, order, distances)
    }

    fn memory(&self) -> usize {
        self.labels.memory() + self.queue.memory() + self.closed.memory()
    }
}
