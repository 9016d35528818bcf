//! Breadth-first search of a board that fits one word.

use super::depth::cost_of;
use crate::bits::ones;
use crate::error::Result;
use crate::geometry::{Node, Shape};
use crate::rule::{WordPattern, word};
use crate::space::{Distances, GridView};
use crate::strategy::Search;

#[derive(Default)]
pub(super) struct WordSearch {
    /// The id of the pattern and the shape that `pattern` was made for.
    made_for: Option<(u64, Shape)>,
    pattern: Option<WordPattern>,
}

impl WordSearch {
    /// Says whether the board fits.
    #[inline]
    pub(super) fn prepare(&mut self, grid: &GridView) -> bool {
        if self
            .made_for
            .as_ref()
            .is_none_or(|(id, shape)| *id != grid.pattern.id || shape != grid.shape())
        {
            self.made_for = Some((grid.pattern.id, *grid.shape()));
            self.pattern = WordPattern::new(
                grid.shape(),
                grid.pattern.strides.iter().map(|stride| &stride.ray),
            );
        }
        self.pattern.is_some()
    }

    #[inline]
    pub(super) fn run(
        &self,
        search: &mut Search,
        grid: &GridView,
        deepest: u32,
        mut depths: Option<&mut Distances>,
    ) -> Result<Option<(Node, u32)>> {
        let (Some(pattern), Some((dense, landing))) = (&self.pattern, grid.planes()) else {
            return Ok(None);
        };
        let (clear, landing, goals) =
            (dense.clear.words()[0], landing.words()[0], word(search.goals.nodes));
        let (mut layer, mut free, mut depth) = (word(search.starts), landing, 0);
        let found = loop {
            if let Some(depths) = &mut depths {
                depths.set_all(ones(layer).map(Node::at), cost_of(grid, depth)?);
            }
            if layer & goals != 0 || depth == deepest {
                break ones(layer & goals).next().map(|goal| (Node::at(goal), depth));
            }
            search.meter.watch_all(|| ones(layer).map(Node::at));
            free &= !layer;
            let mut reached = pattern.spread(layer, clear);
            if grid.board().terrain().portals {
                let groups = grid.scene.portal_tiles().map(|id| word(grid.scene.portals(id)));
                reached |=
                    groups.filter(|group| group & layer != 0).fold(0, |all, group| all | group);
            }
            (layer, depth) = (reached & free, depth + 1);
            if layer == 0 {
                break None;
            }
        };
        let expanded = u64::from((landing & !free).count_ones());
        search.meter.expanded += expanded;
        search.meter.budget.spend(expanded).map(|()| found)
    }
}
