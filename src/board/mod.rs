//! Boards: what a cell can hold, and the two ways the engine stores them.

mod census;
mod dense;
mod fences;
mod footing;
pub(crate) mod generated;
mod palette;
mod sparse;
mod storage;
mod terrain;
mod tile;
mod tiles;

pub(crate) use census::{Census, TerrainBounds};
pub(crate) use dense::Dense;
pub(crate) use fences::Fences;
pub(crate) use footing::{Footing, Stack};
pub(crate) use palette::{Palette, TileId};
pub(crate) use sparse::{Background, Sparse};
pub(crate) use storage::{Cells, Storage};
pub(crate) use terrain::{Class, NumberedTile, StandIn, Terrain};
pub(crate) use tile::{PieceId, Standing};
pub use tile::{Side, Sight, Tile};
pub(crate) use tiles::Tiles;

use crate::geometry::{Cell, Shape};

/// A source of tiles, such as a procedural generator.
///
/// A board of up to 100 million cells is read once into dense storage, where every strategy can
/// work on it. A larger or unbounded one is asked cell by cell as a search goes, and then may
/// not hold portals or marks, since those would have to be found first.
pub trait Board: Send + Sync {
    /// The lattice, size and wrapping.
    fn shape(&self) -> Shape;

    /// Every tile that can occur. Knowing the cheapest keeps A* exact.
    fn tiles(&self) -> Vec<Tile>;

    /// The index in [`Self::tiles`] of the tile on `cell`. It must be the same every time; an
    /// index past the end is a wall.
    fn tile(&self, cell: Cell) -> usize;
}
