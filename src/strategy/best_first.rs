//! Best-first search: Dijkstra's algorithm (1959), A* (Hart, Nilsson and Raphael, 1968), weighted
//! A* (Pohl, 1970) and greedy search differ only in the order of their queue.
//!
//! They need only costs that are not negative. Nodes are reopened, so an estimate need not be
//! consistent, only never too high.

use super::search_loop::{self, ByKey};
use super::{
    Fit, Guarantee, Labels, Queue, Search, Searcher, Strategy, Task, require_path, workload,
};
use crate::cost::Cost;
use crate::error::Result;
use crate::geometry::Node;
use crate::space::{Distances, GoalEstimate, Planes, Space};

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
}

/// The order of Dijkstra's algorithm.
pub(super) fn by_cost(queue: &mut Queue) -> ByKey<'_, impl Fn(Node, Cost) -> Cost> {
    ByKey { queue, key: |_, cost| cost }
}

impl BestFirstSearcher {
    /// Weighted A*; or greedy search, whose key leaves the cost so far out.
    fn inexact_path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let (space, goals, is_greedy) =
            (search.space, search.goals, self.order == BestFirst::Greedy);
        let estimate = GoalEstimate::new(space, goals);
        // The surplus is rounded down, so the bound holds whatever the float does.
        let surplus = (self.weight - 1.0) * (1.0 - 1e-12);
        let key = |node, cost: Cost| match estimate.of(node, space, goals) {
            left if is_greedy => left,
            Cost(left) => {
                Cost(cost.0.saturating_add(left).saturating_add((left as f64 * surplus) as u64))
            }
        };
        // A board's estimate is consistent, and then the bound holds without reopening (Likhachev,
        // Gordon and Thrun, "ARA*", 2003).
        let reopens = !is_greedy && search.grid.is_none();
        let order = &mut ByKey { queue: &mut self.queue, key };
        let goal = search_loop::run(search, &mut self.labels, order, reopens)?;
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
                search_loop::cheapest_path(search, labels, &mut by_cost(queue), path)
            }
            BestFirst::Astar => {
                let (space, goals) = (search.space, search.goals);
                let estimate = GoalEstimate::new(space, goals);
                let key = |node, cost: Cost| {
                    Cost(cost.0.saturating_add(estimate.of(node, space, goals).0))
                };
                search_loop::cheapest_path(search, labels, &mut ByKey { queue, key }, path)
            }
            BestFirst::Weighted | BestFirst::Greedy => self.inexact_path(search, path),
        }
    }

    fn flood(&mut self, search: &mut Search, distances: &mut Distances) -> Result<()> {
        let order = &mut by_cost(&mut self.queue);
        self.labels.flood_into(distances, |labels| search_loop::run(search, labels, order, true))
    }

    fn memory(&self) -> usize {
        self.labels.memory() + self.queue.memory()
    }
}
