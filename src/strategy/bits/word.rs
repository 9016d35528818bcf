//! Breadth-first search of a board that fits one word.

use super::depth::cost_of;
use crate::base::{Cost, Result, ones};
use crate::geometry::{Node, Shape};
use crate::rule::{WordPattern, word};
use crate::space::{Distances, GridView};
use crate::strategy::{Meter, Search};

/// The searcher of one pattern on one shape of board.
#[derive(Default)]
pub(crate) struct WordSearch {
    /// The id of the pattern and the shape that `pattern` was made for.
    made_for: Option<(u64, Shape)>,
    pattern: Option<WordPattern>,
}

/// All that a search needs to know of a board of one word, portals apart.
#[derive(Clone, Copy)]
pub(crate) struct Words {
    /// Where a move may end.
    pub(crate) landing: u64,
    /// Where a ray may pass.
    pub(crate) clear: u64,
    pub(crate) starts: u64,
    pub(crate) goals: u64,
}

impl WordSearch {
    /// Says whether the board fits.
    #[inline]
    pub(crate) fn prepare(&mut self, grid: &GridView) -> bool {
        let key = (grid.pattern.id, *grid.shape());
        if self.made_for != Some(key) {
            self.made_for = Some(key);
            let rays = grid.pattern.quiet_rays.iter().map(|priced| &priced.ray);
            self.pattern = WordPattern::new(grid.shape(), rays);
        }
        self.pattern.is_some()
    }

    /// The goal reached and its depth. Each cell's cost goes to `costs`, if given.
    #[inline]
    pub(super) fn run(
        &self,
        search: &mut Search,
        grid: &GridView,
        deepest: u32,
        mut costs: Option<&mut Distances>,
    ) -> Result<Option<(Node, u32)>> {
        let Some((dense, landing)) = grid.planes() else { return Ok(None) };
        let words = Words {
            landing: landing.words()[0],
            clear: dense.clear.words()[0],
            starts: word(search.starts),
            goals: word(search.goals.nodes),
        };
        let each_layer = |layer: u64, depth: u32| {
            if let Some(costs) = &mut costs {
                costs.set_all(ones(layer).map(Node::at), cost_of(grid, depth)?);
            }
            let portals = grid.scene.portal_tiles().map(|id| word(grid.scene.portals(id)));
            Ok(portals.filter(|portal| portal & layer != 0).fold(0, |all, portal| all | portal))
        };
        let step = search.space.equal_cost().unwrap_or(Cost::ONE);
        self.layers(words, (step, deepest), search.meter, each_layer)
    }

    /// The search itself, in which each move costs `step`. `each_layer` is shown each layer with its
    /// depth, and gives the cells that its portals lead to.
    #[inline]
    pub(in crate::strategy) fn layers(
        &self,
        Words { landing, clear, starts, goals }: Words,
        (step, deepest): (Cost, u32),
        meter: &mut Meter,
        mut each_layer: impl FnMut(u64, u32) -> Result<u64>,
    ) -> Result<Option<(Node, u32)>> {
        let Some(pattern) = &self.pattern else { return Ok(None) };
        let (mut layer, mut free, mut depth) = (starts, landing, 0);
        while layer != 0 {
            let jumped = each_layer(layer, depth)?;
            if layer & goals != 0 || depth == deepest {
                break;
            }
            meter.show_all(|| ones(layer).map(move |at| (Node::at(at), step.times(depth.into()))));
            free &= !layer;
            (layer, depth) = ((pattern.spread(layer, clear) | jumped) & free, depth + 1);
        }
        let expanded = u64::from((landing & !free).count_ones());
        meter.expanded += expanded;
        meter.generate_if_observed(|| ((landing & !free | layer) & !starts).count_ones().into());
        meter.budget.spend(expanded)?;
        Ok(ones(layer & goals).next().map(|goal| (Node::at(goal), depth)))
    }
}
