//! The tiles of one board, by number.

use super::Tile;
use crate::buffer::{lazy_zeros, reserve};
use crate::cost::{Cost, Decimal, Scale};
use crate::error::Result;

/// A tile by its place in a [`Palette`]. Portals with one id are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TileId(pub(crate) u32);

impl TileId {
    pub(crate) const FLOOR: Self = Self(0);
    pub(crate) const WALL: Self = Self(1);

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The tiles of a board with their costs in ticks. It begins with floor and wall.
#[derive(Clone, Debug)]
pub(crate) struct Palette {
    tiles: Vec<Tile>,
    /// The place in `tiles` of each id's. A map may have millions of numbers that are all alike.
    places: Vec<u32>,
    /// Apart from the tiles, since a search reads nothing else, and ids that share one may differ in it.
    ticks: Vec<Cost>,
    pub(crate) scale: Scale,
    /// False only if a path may end on every tile.
    pub(crate) restricts_ends: bool,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            tiles: vec![Tile::FLOOR, Tile::WALL],
            places: vec![0, 1],
            ticks: vec![Cost::ONE; 2],
            scale: Scale::default(),
            restricts_ends: false,
        }
    }
}

impl Palette {
    /// Plain ground of each of these costs. The first two stand for floor and wall, and must be 1.
    pub(crate) fn of_costs(costs: Vec<f64>) -> Result<Self> {
        let (scale, mut places) = (Decimal::common_scale(&costs)?, lazy_zeros(costs.len())?);
        places[TileId::WALL.index()] = TileId::WALL.0;
        // They take the memory of the floats.
        let ticks = costs.into_iter().map(|cost| Decimal::of(cost)?.ticks(scale));
        let mut ticks: Vec<Cost> = ticks.collect::<Result<_>>()?;
        ticks.shrink_to_fit();
        Ok(Self { places, ticks, scale, ..Self::default() })
    }

    pub(crate) fn push(&mut self, tile: Tile) -> Result<TileId> {
        let scale = self.scale.fitting(tile.cost)?;
        if scale != self.scale {
            let finer = scale.unit().0 / self.scale.unit().0;
            self.ticks.iter_mut().for_each(|ticks| *ticks = ticks.times(finer));
            self.scale = scale;
        }
        self.restricts_ends |= !tile.may_end;
        self.places.push(self.tiles.len() as u32);
        self.tiles.push(tile);
        self.ticks.push(scale.ticks(tile.cost));
        Ok(TileId(self.places.len() as u32 - 1))
    }

    /// Makes room for `more` ids.
    pub(crate) fn reserve(&mut self, more: usize) {
        reserve(&mut self.places, more);
        reserve(&mut self.ticks, more);
    }

    /// Gives the tile of `id` one more id.
    #[inline]
    pub(crate) fn push_like(&mut self, id: TileId) {
        self.places.push(self.places[id.index()]);
        self.ticks.push(self.ticks(id));
    }

    /// None of the first `len` ids may share its tile with another.
    pub(crate) fn truncate(&mut self, len: usize) {
        if len == self.len() {
            return;
        }
        self.tiles.truncate(len);
        self.places.truncate(len);
        self.ticks.truncate(len);
        // The tiles that are gone may have needed a finer scale, at which others would overflow.
        if self.scale != Scale::default() {
            let fitting =
                |scale: Scale, tile: &Tile| scale.fitting(tile.cost).unwrap_or(self.scale);
            self.scale = self.tiles.iter().fold(Scale::default(), fitting);
            self.ticks = self.tiles.iter().map(|tile| self.scale.ticks(tile.cost)).collect();
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    /// Plain ground may be given as floor, whatever its cost. [`Self::priced`] has that too.
    #[inline]
    pub(crate) fn tile(&self, id: TileId) -> &Tile {
        &self.tiles[self.places[id.index()] as usize]
    }

    /// The tile, with its own cost.
    pub(crate) fn priced(&self, id: TileId) -> Tile {
        let is_ground = id != TileId::FLOOR && self.places[id.index()] == TileId::FLOOR.0;
        let tile = *self.tile(id);
        if is_ground { Tile { cost: self.scale.ratio(self.ticks(id)), ..tile } } else { tile }
    }

    #[inline]
    pub(crate) fn ticks(&self, id: TileId) -> Cost {
        self.ticks[id.index()]
    }

    /// The cost of each tile, by its id.
    #[inline]
    pub(crate) fn all_ticks(&self) -> &[Cost] {
        &self.ticks
    }

    /// Whether an open cell with this tile is floor to a mover.
    #[inline]
    pub(super) fn is_like_floor(&self, id: TileId) -> bool {
        self.ticks(id) == self.ticks(TileId::FLOOR) && self.tile(id).jump.is_none()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (TileId, &Tile)> {
        (0..self.len() as u32).map(|id| (TileId(id), self.tile(TileId(id))))
    }
}
