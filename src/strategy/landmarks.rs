//! A* with landmarks (Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph
//! Theory", 2005).
//!
//! With d the cost from a landmark, a path from n to g costs at least d(g) - d(n), and if moves
//! are reversible also d(n) - d(g). Preparation is one flood for each landmark.

use std::sync::Arc;

use super::core::{ByKey, CostSoFar, Priority, Tuning};
use super::guided::Estimated;
use super::{
    BuiltIn, Expanders, Fit, Guarantee, Labels, Meter, Queue, Search, Searcher, Strategy, Task,
    board_of, bytes, refusal_if_hooked, require, require_path, search_loop, workload,
};
use crate::base::buffer::zeros;
use crate::base::{Budget, Cost, Result, shift_to_fit};
use crate::geometry::Node;
use crate::rule::Guide;
use crate::space::{Distances, Goals, GridView, Planes, Space};

const COUNT: usize = 8;
/// With more goals than this, the landmarks would cost more than they save.
const MOST_GOALS: usize = 8;
/// The table takes 32 bytes a cell.
const MOST_CELLS: usize = 1 << 24;

pub(crate) struct Landmarks;

impl Strategy for Landmarks {
    fn fit(&self, space: &dyn Space, task: &Task) -> Fit {
        require_path(task)?;
        let is_stateless = space.mover().ok_or("it needs a board")?.states_per_cell() == 1;
        require(is_stateless, "it keeps a table for every cell, and cannot follow state")?;
        let small = space.node_count().is_some_and(|cells| cells <= MOST_CELLS);
        require(small, "it keeps a table for every cell, and needs a board of at most 16 million")?;
        Ok(Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<LandmarkSearcher>::default()
    }

    fn effort(&self, space: &dyn Space, task: &Task) -> Option<f64> {
        // Under conditions it would have to prepare again for each query.
        space.grid()?;
        // Nanoseconds a cell, from `cargo bench -- efforts`.
        let (flood, query) =
            if space.grid().is_some_and(Planes::support) { (40.0, 2.0) } else { (440.0, 14.0) };
        Some(workload(space, task) * (query + flood * (COUNT + 1) as f64 / task.queries as f64))
    }
}

impl BuiltIn for Landmarks {
    fn tests_goals(&self) -> bool {
        true
    }
}

#[derive(Default)]
struct LandmarkTable {
    /// One more than each cell's cost from each landmark, shifted down; zero if it is not reached.
    costs: Vec<[i32; COUNT]>,
    shift: u32,
    reversible: bool,
}

#[derive(Default)]
struct LandmarkSearcher {
    table: Arc<LandmarkTable>,
    labels: Labels,
    queue: Queue,
}

/// What the floods of one preparation share.
#[derive(Default)]
struct Flooder {
    labels: Labels,
    queue: Queue,
    expanders: Expanders,
    reached: Distances,
}

impl Flooder {
    /// Calls `visit` with the cost of every node that `start` reaches.
    fn flood_from(
        &mut self,
        space: &dyn Space,
        start: Node,
        visit: impl FnMut(Node, Cost),
    ) -> Result<()> {
        let (starts, mut meter) = ([start], Meter::new(Budget::ENDLESS));
        let search =
            &mut Search::new(space, &starts, Goals::default(), &mut meter, &mut self.expanders);
        // A cell too dear to reach has no bound, but is no reason to refuse a cheaper path.
        search.within = Cost(Cost::MAX.0 - 1);
        let order = ByKey::new(&mut self.queue, CostSoFar);
        search_loop::flood(search, &mut self.labels, order, &mut self.reached)?;
        self.reached.each(visit);
        Ok(())
    }
}

impl LandmarkTable {
    /// Each landmark is the cell farthest from those before it, in the largest region found.
    fn new(space: &dyn Space) -> Result<Self> {
        let Some(grid) = board_of(space) else { return Ok(Self::default()) };
        let Some((_, landing)) = grid.planes() else { return Ok(Self::default()) };
        let mut flooder = Flooder::default();
        let (mut unseen, mut left) = (landing.clone(), landing.count());
        let (mut largest, mut far) = (0, None);
        for _ in 0..COUNT {
            if left <= largest {
                break;
            }
            let Some(seed) = unseen.iter().nth(left as usize / 2) else { break };
            let (mut size, mut farthest) = (0, (Cost::ZERO, Node::at(seed)));
            flooder.flood_from(space, Node::at(seed), |node, cost| {
                (size, farthest) = (size + 1, farthest.max((cost, node)));
                unseen.set(node.index(), false);
            })?;
            left = unseen.count();
            if size > largest {
                (largest, far) = (size, Some(farthest));
            }
        }
        let reversible = space.grid().is_some_and(GridView::is_symmetric);
        let mut table = Self { costs: zeros(grid.shape().cells() as usize)?, shift: 0, reversible };
        let Some((radius, mut landmark)) = far else { return Ok(table) };
        table.shift = shift_to_fit(radius.0, 27);
        for index in 0..COUNT {
            let mut farthest = (0, landmark);
            flooder.flood_from(space, landmark, |node, cost| {
                let costs = &mut table.costs[node.index()];
                // Capping every cost alike keeps the differences lower bounds.
                costs[index] = (cost.0 >> table.shift).min(1 << 30) as i32 + 1;
                farthest = farthest.max((costs[..=index].iter().copied().min().unwrap_or(0), node));
            })?;
            landmark = farthest.1;
        }
        Ok(table)
    }

    #[inline]
    fn bound(&self, from: usize, goal: &[i32; COUNT]) -> u64 {
        let gaps = self.costs[from].iter().zip(goal).map(|(&here, &there)| match there - here {
            _ if here == 0 || there == 0 => 0,
            gap if self.reversible => gap.abs(),
            gap => gap,
        });
        // Each cost lost less than one unit when it was shifted.
        ((gaps.fold(0, i32::max) - i32::from(self.shift > 0)).max(0) as u64) << self.shift
    }
}

/// The key of A* with the better of two estimates: the landmarks' and the board's own.
struct Bounded<'a> {
    table: &'a LandmarkTable,
    /// Each goal's entry in the table.
    goals: &'a [[i32; COUNT]],
    estimated: Estimated<'a>,
}

impl Priority for Bounded<'_> {
    const TUNING: Tuning = Tuning::WithoutHooks;

    #[inline(always)]
    fn of(&self, node: Node, cost: Cost) -> Cost {
        let bound_to = |goal| self.table.bound(node.index(), goal);
        let bound = match self.goals {
            [goal] => bound_to(goal),
            goals => goals.iter().map(bound_to).min().unwrap_or(0),
        };
        Cost(cost.0.saturating_add(bound.max(self.estimated.rest(node).0)))
    }
}

impl Searcher for LandmarkSearcher {
    fn prepare(&mut self, space: &dyn Space, _: &Task) -> Result<()> {
        self.table = Arc::default();
        let table = LandmarkTable::new(space).map_err(|error| refusal_if_hooked(space, error))?;
        self.table = Arc::new(table);
        Ok(())
    }

    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let mut goals = [[0; COUNT]; MOST_GOALS];
        let few = if search.goals.nodes.len() <= MOST_GOALS { search.goals.nodes } else { &[] };
        goals.iter_mut().zip(few).for_each(|(costs, goal)| *costs = self.table.costs[goal.index()]);
        let estimated = Estimated::new(search, Guide::Derived);
        let key = Bounded { table: &self.table, goals: &goals[..few.len()], estimated };
        let order = ByKey::new(&mut self.queue, key);
        search_loop::cheapest_path(search, &mut self.labels, order, path)
    }

    fn fork(&self, _: &dyn Space, _: &Task) -> Option<Box<dyn Searcher>> {
        Some(Box::new(Self { table: Arc::clone(&self.table), ..Self::default() }))
    }

    fn memory(&self) -> usize {
        bytes(&self.table.costs) + self.labels.memory() + self.queue.memory()
    }
}
