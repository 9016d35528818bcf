//! Breadth-first search (Moore, "The Shortest Path Through a Maze", 1959).
//!
//! Needs equal costs. Linear in the nodes and moves; on a board, linear in the cells even for
//! sliders and portals.

use std::collections::VecDeque;

use super::core::Fifo;
use super::{
    BuiltIn, Fit, Guarantee, Label, Labels, Search, Searcher, Strategy, Task, blind_effort,
    require_equal_costs, search_loop, workload,
};
use crate::base::{Cost, Result};
use crate::geometry::Node;
use crate::space::{Distances, Space};

pub(crate) struct Bfs;

impl Strategy for Bfs {
    fn fit(&self, space: &dyn Space, _: &Task) -> Fit {
        require_equal_costs(space).map(|()| Guarantee::Optimal)
    }

    fn supports_timing(&self) -> bool {
        true
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<BfsSearcher>::default()
    }

    fn effort(&self, space: &dyn Space, task: &Task) -> Option<f64> {
        Some(blind_effort(space) * workload(space, task))
    }
}

impl BuiltIn for Bfs {
    fn tests_goals(&self) -> bool {
        true
    }

    fn works_on_demand(&self) -> bool {
        true
    }
}

#[derive(Default)]
struct BfsSearcher {
    labels: Labels,
    queue: VecDeque<Label>,
}

impl Searcher for BfsSearcher {
    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let order = Fifo::new(&mut self.queue, search.goal_nodes);
        search_loop::cheapest_path(search, &mut self.labels, order, path)
    }

    fn flood(&mut self, search: &mut Search, distances: &mut Distances) -> Result<()> {
        let order = Fifo::new(&mut self.queue, search.goal_nodes);
        search_loop::flood(search, &mut self.labels, order, distances)
    }

    fn memory(&self) -> usize {
        self.labels.memory() + self.queue.capacity() * size_of::<Label>()
    }
}
