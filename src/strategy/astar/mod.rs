//! Best-first search: Dijkstra's algorithm (1959), A* (Hart, Nilsson and Raphael, 1968), weighted
//! A* (Pohl, 1970) and greedy search differ only in the order of their queue.
//!
//! They need only costs that are not negative. Nodes are reopened, so an estimate need not be
//! consistent, only never too high.

mod detours;
mod heap;
mod landmarks;
mod ring;
mod stepper;

use heap::HeapSearch;
pub(crate) use landmarks::Landmarks;
use stepper::Stepper;

use super::{Fit, Guarantee, Search, Searcher, Strategy, Task, require_path, workload};
use crate::cost::Cost;
use crate::error::Result;
use crate::geometry::Node;
use crate::space::{Distances, Space};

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
        Box::new(Ordered { order: *self, weight: 1.0, engine: Engine::default() })
    }

    fn effort(&self, space: &dyn Space, task: &Task) -> Option<f64> {
        let per_node = match self {
            Self::Astar if Stepper::fits(space, task) => stepping_effort(space, task),
            // Where there is no end of nodes, only an estimate keeps a search near its goal.
            Self::Astar if space.node_count().is_none() => 30.0,
            Self::Astar => 70.0,
            _ => 150.0,
        };
        Some(per_node * workload(space, task))
    }
}

/// Nanoseconds for each cell of the board in one search by [`Stepper`]. On even ground A* strays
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

/// The tuned search for stepping pieces where it fits, and the general one elsewhere.
#[derive(Default)]
struct Engine {
    stepper: Stepper,
    stepping: bool,
    heap: HeapSearch,
    reached: Distances,
}

impl Engine {
    fn prepare(&mut self, space: &dyn Space, task: &Task) -> Result<()> {
        self.stepping = Stepper::fits(space, task);
        space.grid().filter(|_| self.stepping).map_or(Ok(()), |grid| self.stepper.prepare(grid))
    }

    /// A* with the better of the search's own estimate and `bound`; with no `bound`, Dijkstra.
    #[inline]
    fn path(
        &mut self,
        search: &mut Search,
        bound: Option<impl Fn(usize) -> u64>,
        path: &mut Vec<Node>,
    ) -> Result<Option<Cost>> {
        let (Some(grid), true) = (search.grid, self.stepping) else {
            let estimate = |search: &Search, node: Node| {
                bound.as_ref().map_or(0, |bound| search.estimate(node).0.max(bound(node.index())))
            };
            return self.heap.path(
                search,
                &mut self.reached,
                true,
                |search, node, cost| cost.0.saturating_add(estimate(search, node)),
                path,
            );
        };
        let Some(bound) = bound else { return self.stepper.path(search, grid, |_, _, _| 0, path) };
        let (estimate, goal) = (grid.walking_estimate(), grid.cell(search.goals.nodes[0]));
        let estimate = |at, row: i64, col: i64| {
            estimate.across(row.abs_diff(goal.row), col.abs_diff(goal.col)).0.max(bound(at))
        };
        self.stepper.path(search, grid, estimate, path)
    }

    fn memory(&self) -> usize {
        self.stepper.memory() + self.heap.memory() + self.reached.memory()
    }
}

struct Ordered {
    order: BestFirst,
    weight: f64,
    engine: Engine,
}

impl Searcher for Ordered {
    fn prepare(&mut self, space: &dyn Space, task: &Task) -> Result<()> {
        self.weight = task.weight;
        match self.order {
            BestFirst::Dijkstra | BestFirst::Astar => self.engine.prepare(space, task),
            BestFirst::Weighted | BestFirst::Greedy => Ok(()),
        }
    }

    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let Engine { heap, reached, .. } = &mut self.engine;
        match self.order {
            BestFirst::Weighted => {
                // The surplus is rounded down, so the bound holds whatever the float does.
                let surplus = (self.weight - 1.0) * (1.0 - 1e-12);
                let key = |search: &Search, node, cost: Cost| {
                    let estimate = search.estimate(node).0;
                    cost.0
                        .saturating_add(estimate)
                        .saturating_add((estimate as f64 * surplus) as u64)
                };
                // A board's estimate is consistent, and then the bound holds without reopening.
                heap.path(search, reached, search.grid.is_none(), key, path)
            }
            BestFirst::Greedy => {
                heap.path(search, reached, false, |search, node, _| search.estimate(node).0, path)
            }
            order => self.engine.path(search, (order == BestFirst::Astar).then_some(|_| 0), path),
        }
    }

    fn flood(&mut self, search: &mut Search, distances: &mut Distances) -> Result<()> {
        self.engine.heap.flood(search, distances)
    }

    fn memory(&self) -> usize {
        self.engine.memory()
    }
}
