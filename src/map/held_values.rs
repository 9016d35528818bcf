//! What an image or a level turns out to hold. Its values have a tile even if the legend lacks them,
//! so only the whole map shows that those tiles cannot be meant.

use super::{Legend, ParsedMap};
use crate::base::{Error, Result};
use crate::board::{Sight, TileId};

/// An error lists this many values at most.
const LISTED: usize = 12;

#[derive(Default)]
pub(super) struct HeldValues {
    /// The first few that are walls, as a legend spells them, the shortest first.
    walls: Vec<String>,
    has_open: bool,
}

impl HeldValues {
    /// Notes that a value, which `spell` writes, is the tile `id` of `parsed`.
    pub(super) fn note(
        &mut self,
        id: TileId,
        parsed: &ParsedMap,
        legend: &Legend,
        spell: impl FnOnce() -> String,
    ) {
        if legend.tile(legend.tile_of(parsed.symbol(id, legend))).sight != Sight::Wall {
            self.has_open = true;
        } else if self.walls.len() <= LISTED {
            let value = spell();
            let order = |other: &String| (other.len(), other).cmp(&(value.len(), &value));
            if let Err(place) = self.walls.binary_search_by(order) {
                self.walls.insert(place, value);
            }
        }
    }

    pub(super) fn has_wall(&self) -> bool {
        !self.walls.is_empty()
    }

    /// Refuses a map that is all wall. `what` names it.
    pub(super) fn require_open_cell(&self, what: &str) -> Result<()> {
        if self.has_open {
            return Ok(());
        }
        let values = &self.walls[..self.walls.len().min(LISTED)];
        let Some(first) = values.first() else { return Ok(()) };
        let more = if self.walls.len() > LISTED { " and more" } else { "" };
        let message = format!("{what} has no open cell: it holds only {}{more}", values.join(", "));
        Err(Error::new(message).help(format!(
            "say under [board] which are open, as in `legend = {{ {first:?} = \"floor\" }}`"
        )))
    }
}
