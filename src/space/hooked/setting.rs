//! What a config says about state and tiles, bound to one case.

use std::sync::Arc;

use crate::base::Result;
use crate::board::{Footing, NumberedTile, Storage, TileId};
use crate::formula::{Bounds, CaseValues};
use crate::geometry::Node;
use crate::rule::Hooks;
use crate::text::SpannedValue;

/// What a variable holds.
#[derive(PartialEq)]
pub(crate) enum Domain {
    /// A number within bounds, and those that it may start as.
    Number(Bounds, Vec<i64>),
    /// A cell, and where it starts.
    Cell(Node),
    /// A set, drawn from these.
    Symbols(Vec<String>),
    Cells(Vec<Node>),
}

pub(crate) trait Setting: CaseValues {
    /// The key of each variable under `[state]`.
    fn variables(&self) -> Vec<&SpannedValue>;

    fn domain(&self, variable: usize, board: &Storage) -> Result<Domain>;

    /// The hooks of each entry of the legend that has any.
    fn tile_hooks(&self) -> &[Arc<Hooks>];

    fn numbered(&self, id: TileId) -> Option<NumberedTile>;

    /// How the piece of a tile stands.
    fn footing(&self, _: TileId) -> Footing {
        Footing::default()
    }

    /// For each tile of the palette, its place in [`Self::tile_hooks`].
    fn hooks_by_tile(&self, board: &Storage) -> Vec<Option<usize>>;
}
