//! Breadth-first search on 64 cells at a time.
//!
//! Needs a dense board, equal costs, and a piece of leaps and slides. A board of one word is
//! searched in registers; a larger one in blocks of 8 x 8 cells, of which only those on the
//! frontier are touched.

mod blocks;
mod depth;
mod layers;
mod states;
mod word;

use depth::cost_of;
use layers::BlockSearch;
use states::StateSearch;
pub(crate) use word::{WordSearch, Words};

use super::{
    BuiltIn, Fit, Guarantee, Search, Searcher, Strategy, Task, require_equal_costs, require_grid,
    workload,
};
use crate::base::{Budget, Cost, Feature, Features, Result};
use crate::geometry::Node;
use crate::rule::Heading;
use crate::space::{Distances, GridView, Move, Space};

const SUPPORTED: Features = {
    use Feature::*;
    Features::of(&[Hex, Cubic, Wrapping, Slides, Guards, Portals, Pits, Avoidance])
};

pub(crate) struct BitBfs;

impl Strategy for BitBfs {
    #[inline]
    fn fit(&self, space: &dyn Space, _: &Task) -> Fit {
        require_equal_costs(space)?;
        match space.hooked() {
            Some(states) => states::fit(states)?,
            None => _ = require_grid(space, SUPPORTED)?,
        }
        Ok(Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::<BitSearcher>::default()
    }

    fn effort(&self, space: &dyn Space, task: &Task) -> Option<f64> {
        // Nanoseconds a cell, from `cargo bench -- efforts`.
        Some(2.5 * workload(space, task))
    }
}

impl BuiltIn for BitBfs {
    fn tests_goals(&self) -> bool {
        true
    }

    fn works_on_demand(&self) -> bool {
        true
    }

    fn searches_words(&self) -> bool {
        true
    }
}

#[derive(Default)]
struct BitSearcher {
    word: WordSearch,
    blocks: BlockSearch,
    in_word: bool,
    /// The depth of each cell, kept only if the path is wanted.
    depths: Distances,
    moves: Vec<Move>,
    /// The most that a search with hooks has held.
    state_memory: usize,
}

impl BitSearcher {
    /// The goal reached and its depth. Each cell's depth goes to `depths`, if given.
    #[inline]
    fn run(
        &mut self,
        search: &mut Search,
        grid: &GridView,
        depths: Option<&mut Distances>,
    ) -> Result<Option<(Node, u32)>> {
        let step = grid.equal_cost().unwrap_or(Cost::ONE);
        let deepest = if search.within == Cost::MAX {
            u32::MAX
        } else {
            (search.within.0 / step.0).min(u32::MAX.into()) as u32
        };
        if self.in_word {
            self.word.run(search, grid, deepest, depths)
        } else {
            self.blocks.run(search, grid, deepest, depths)
        }
    }

    #[inline(never)]
    fn path_with_hooks(
        &mut self,
        search: &mut Search,
        path: &mut Vec<Node>,
    ) -> Result<Option<Cost>> {
        let Some(space) = search.space.hooked() else { return Ok(None) };
        let (mut states, wants_path) = (StateSearch::new(space)?, search.wants_path);
        if wants_path {
            self.depths.reset(space)?;
        }
        let found = states.run(search, wants_path.then_some(&mut self.depths))?;
        self.state_memory = self.state_memory.max(states.memory());
        if wants_path && let Some((goal, _)) = found {
            states.retrace(goal, &self.depths, path)?;
        }
        Ok(found.map(|(_, cost)| cost))
    }

    /// Steps back from the goal, each time to a cell one layer shallower.
    fn retrace(&mut self, grid: &GridView, goal: Node, path: &mut Vec<Node>) -> Result<()> {
        let mut at = Some(goal);
        while let Some(node) = at {
            path.push(node);
            let depth = self.depths.get(node);
            let is_before =
                |other: Node| self.depths.get(other).is_some_and(|other| Some(other) < depth);
            // A slide from the layer before would have reached such a cell on its way here.
            let is_after = &mut |other: Node| {
                grid.can_land(other) && self.depths.get(other).is_none_or(|own| Some(own) > depth)
            };
            self.moves.clear();
            let budget = &mut { Budget::ENDLESS };
            grid.uncovered_moves(node, Heading::Backward, budget, is_after, &mut self.moves)?;
            at = self.moves.iter().map(|step| step.to).find(|&other| is_before(other));
        }
        path.reverse();
        Ok(())
    }
}

impl Searcher for BitSearcher {
    #[inline]
    fn prepare(&mut self, space: &dyn Space, _: &Task) -> Result<()> {
        let Some(grid) = space.grid() else { return Ok(()) };
        self.in_word = self.word.prepare(grid);
        if self.in_word { Ok(()) } else { self.blocks.prepare(grid) }
    }

    #[inline]
    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let Some(grid) = search.grid else { return self.path_with_hooks(search, path) };
        let found = if search.wants_path {
            let mut depths = std::mem::take(&mut self.depths);
            depths.reset(grid)?;
            let found = self.run(search, grid, Some(&mut depths))?;
            self.depths = depths;
            found.map_or(Ok(()), |(goal, _)| self.retrace(grid, goal, path))?;
            found
        } else {
            self.run(search, grid, None)?
        };
        found.map(|(_, depth)| cost_of(grid, depth)).transpose()
    }

    fn flood(&mut self, search: &mut Search, distances: &mut Distances) -> Result<()> {
        if let Some(space) = search.space.hooked() {
            return StateSearch::new(space)?.run(search, Some(distances)).map(drop);
        }
        search.grid.map_or(Ok(()), |grid| self.run(search, grid, Some(distances)).map(drop))
    }

    fn memory(&self) -> usize {
        self.blocks.memory() + self.depths.memory() + self.state_memory
    }
}
