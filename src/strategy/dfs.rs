//! Depth-first search, with a stack in place of the queue. Each node is put on it once, when it is
//! first reached. The path may be far from the cheapest.

use super::core::Lifo;
use super::{
    BuiltIn, Fit, Guarantee, Label, Labels, Search, Searcher, Strategy, Task, board_of, bytes,
    require, require_path, search_loop,
};
use crate::base::{Cost, Result};
use crate::geometry::Node;
use crate::space::Space;

pub(crate) struct Dfs;

impl Strategy for Dfs {
    fn fit(&self, space: &dyn Space, task: &Task) -> Fit {
        require_path(task)?;
        let is_bounded = board_of(space).is_none_or(|grid| !grid.shape().is_unbounded());
        require(is_bounded, "on an unbounded board it may never turn back")?;
        Ok(Guarantee::AnyPath)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<DfsSearcher>::default()
    }
}

impl BuiltIn for Dfs {
    fn tests_goals(&self) -> bool {
        true
    }
}

#[derive(Default)]
struct DfsSearcher {
    labels: Labels,
    stack: Vec<Label>,
}

impl Searcher for DfsSearcher {
    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        // A first label may come by the dearer of two moves, so the cost is taken from the path.
        search.wants_path = true;
        let goal = search_loop::run(search, &mut self.labels, Lifo::new(&mut self.stack), None)?;
        goal.map_or(Ok(None), |goal| search.path_to(&self.labels, goal, path))
    }

    fn memory(&self) -> usize {
        self.labels.memory() + bytes(&self.stack)
    }
}
