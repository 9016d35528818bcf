//! Breadth-first search (Moore, "The Shortest Path Through a Maze", 1959).
//!
//! Needs equal costs. Linear in the nodes and moves; on a board, linear in the cells even for
//! sliders and portals.

use super::expander::Parents;
use super::{
    Expander, Fit, Guarantee, Search, Searcher, Strategy, Task, bytes, require_equal_costs,
    workload,
};
use crate::cost::Cost;
use crate::error::Result;
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::{Distances, Space};

pub(crate) struct Bfs;

impl Strategy for Bfs {
    fn fit(&self, space: &dyn Space, _: &Task) -> Fit {
        require_equal_costs(space).map(|()| Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<(Wave, Distances)>::default()
    }

    fn effort(&self, space: &dyn Space, task: &Task) -> Option<f64> {
        Some(60.0 * workload(space, task))
    }
}

/// A breadth-first search that goes one layer at a time.
#[derive(Default)]
pub(super) struct Wave {
    pub(super) layer: Vec<Node>,
    next: Vec<Node>,
    /// The cost of the nodes in `layer`.
    pub(super) cost: Cost,
    pub(super) parents: Parents,
    expander: Expander,
}

impl Wave {
    pub(super) fn begin(
        &mut self,
        search: &Search,
        from: &[Node],
        reached: &mut Distances,
    ) -> Result<()> {
        self.parents.reset(search)?;
        self.expander.reset();
        self.cost = Cost::ZERO;
        self.layer.clear();
        self.layer.extend_from_slice(from);
        from.iter().for_each(|&node| reached.set(node, Cost::ZERO));
        Ok(())
    }

    /// Reaches the next layer, or as much of it as it takes to find a node that is `wanted`.
    pub(super) fn advance(
        &mut self,
        search: &mut Search,
        heading: Heading,
        reached: &mut Distances,
        wanted: impl Fn(Node) -> bool,
    ) -> Result<Option<Node>> {
        let cost = self.cost;
        self.next.clear();
        for &node in &self.layer {
            let covered = |other| reached.get(other).is_some_and(|other| other <= cost);
            self.expander.expand(search, node, heading, (cost, 0), covered)?;
            for step in &self.expander.moves {
                if reached.get(step.to).is_none() {
                    search.meter.budget.spend(1)?;
                    self.cost = cost.plus(step.cost)?;
                    reached.set(step.to, self.cost);
                    self.parents.set(step.to, node);
                    if wanted(step.to) {
                        return Ok(Some(step.to));
                    }
                    self.next.push(step.to);
                }
            }
        }
        std::mem::swap(&mut self.layer, &mut self.next);
        Ok(None)
    }

    pub(super) fn memory(&self) -> usize {
        bytes(&self.layer) + bytes(&self.next) + self.parents.memory() + self.expander.memory()
    }
}

impl Searcher for (Wave, Distances) {
    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let (wave, reached) = self;
        reached.reset(search.space)?;
        wave.begin(search, search.starts, reached)?;
        let goals = search.goals.nodes;
        let mut goal = search.starts.iter().copied().find(|&start| search.is_goal(start));
        while goal.is_none() && !wave.layer.is_empty() {
            goal = wave.advance(search, Heading::Forward, reached, |node| {
                goals.binary_search(&node).is_ok()
            })?;
        }
        Ok(goal.map(|goal| {
            wave.parents.path_to(goal, path);
            wave.cost
        }))
    }

    fn flood(&mut self, search: &mut Search, distances: &mut Distances) -> Result<()> {
        let (wave, step) = (&mut self.0, search.space.equal_cost().unwrap_or(Cost::ONE));
        wave.begin(search, search.starts, distances)?;
        while !wave.layer.is_empty() && search.admits(wave.cost, step) {
            wave.advance(search, Heading::Forward, distances, |_| false)?;
        }
        Ok(())
    }

    fn memory(&self) -> usize {
        self.0.memory() + self.1.memory()
    }
}
