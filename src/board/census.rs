//! Counts of a board's tiles, and the bounds on its terrain that follow from them.

use super::{Palette, Sight, TileId, Tiles};
use crate::base::Cost;
use crate::base::buffer::reserve;

/// Bounds on the open tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TerrainBounds {
    pub(crate) cheapest: Cost,
    pub(crate) dearest: Cost,
    /// The cheapest that is not free.
    pub(crate) faintest: Cost,
    pub(crate) portals: bool,
    /// Whether a tile that is gone may still count, which is safe but can rule a fast path out.
    is_loose: bool,
}

impl Default for TerrainBounds {
    fn default() -> Self {
        let (cheapest, dearest) = (Cost(u64::MAX), Cost::ZERO);
        Self { cheapest, dearest, faintest: cheapest, portals: false, is_loose: false }
    }
}

impl TerrainBounds {
    /// The cheapest tile's cost, or zero on a board with no open cell.
    #[inline]
    pub(crate) fn least(&self) -> Cost {
        self.cheapest.min(self.dearest)
    }

    #[inline]
    fn include(&mut self, palette: &Palette, id: TileId) {
        self.include_cost(palette.ticks(id));
        self.portals |= palette.tile(id).jump.is_some();
    }

    #[inline]
    fn include_cost(&mut self, ticks: Cost) {
        self.cheapest = self.cheapest.min(ticks);
        self.dearest = self.dearest.max(ticks);
        if ticks > Cost::ZERO {
            self.faintest = self.faintest.min(ticks);
        }
    }

    fn rests_on(&self, palette: &Palette, id: TileId) -> bool {
        [self.cheapest, self.faintest, self.dearest].contains(&palette.ticks(id))
            || palette.tile(id).jump.is_some()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Census {
    /// The open cells of each tile. Those that differ from floor only in looks count as floor.
    open: Vec<u64>,
    pub(crate) pits: u64,
    pub(crate) bounds: TerrainBounds,
}

/// The tile that an open cell with `id` counts as.
#[inline]
fn counted_as(palette: &Palette, id: TileId) -> TileId {
    if palette.is_like_floor(id) { TileId::FLOOR } else { id }
}

impl Census {
    /// A count that no edits can use up, for the background of a sparse board.
    pub(super) const ENDLESS: u64 = 1 << 40;

    pub(super) fn clear(&mut self) {
        self.open.clear();
        (self.pits, self.bounds) = Default::default();
    }

    /// Counts the open cells among `tiles`, into a census that is clear.
    pub(super) fn count(&mut self, palette: &Palette, tiles: &Tiles) {
        let mut add = |id: TileId, cells: u64| {
            if cells > 0 && palette.tile(id).sight == Sight::Open {
                self.add(palette, id, Sight::Open, cells);
            }
        };
        match tiles {
            Tiles::Narrow(ids) if ids.len() > 4096 => {
                // Four tallies, so that in a run of one tile each count need not wait for the last.
                let mut tallies = [[0u32; 4]; 256];
                let (fours, rest) = ids.as_chunks::<4>();
                for four in fours {
                    (0..4).for_each(|lane| tallies[usize::from(four[lane])][lane] += 1);
                }
                rest.iter().for_each(|&id| tallies[usize::from(id)][0] += 1);
                for (id, four) in (0..).zip(tallies) {
                    add(TileId(id), four.iter().sum::<u32>().into());
                }
            }
            Tiles::Wide(ids) => self.count_wide(palette, ids),
            Tiles::Narrow(_) => (0..tiles.len()).for_each(|at| add(tiles.get(at), 1)),
        }
    }

    fn count_wide(&mut self, palette: &Palette, ids: &[u32]) {
        reserve(&mut self.open, palette.len());
        self.open.resize(palette.len(), 0);
        ids.iter().for_each(|&id| self.open[id as usize] += 1);
        // An array's grounds may be millions, and they need no look at their tiles.
        let (grounds, mut bounds) = (palette.grounds(), self.bounds);
        let counted = self.open[grounds.clone()].iter().zip(&palette.all_ticks()[grounds.clone()]);
        counted.filter(|&(&cells, _)| cells > 0).for_each(|(_, &ticks)| bounds.include_cost(ticks));
        self.bounds = bounds;
        for id in (0..grounds.start).chain(grounds.end..palette.len()).map(|id| TileId(id as u32)) {
            let cells = std::mem::take(&mut self.open[id.index()]);
            if palette.tile(id).sight == Sight::Open {
                self.add(palette, id, Sight::Open, cells);
            }
        }
    }

    #[inline]
    pub(super) fn add(&mut self, palette: &Palette, id: TileId, sight: Sight, cells: u64) {
        if sight == Sight::Pit {
            self.pits += cells;
        } else if sight == Sight::Open && cells > 0 {
            let id = counted_as(palette, id);
            if self.open.len() <= id.index() {
                self.open.resize(palette.len(), 0);
            }
            if self.open[id.index()] == 0 {
                self.bounds.include(palette, id);
            }
            self.open[id.index()] += cells;
        }
    }

    #[inline]
    pub(super) fn remove(&mut self, palette: &Palette, id: TileId, sight: Sight) {
        if sight == Sight::Pit {
            self.pits -= 1;
        } else if sight == Sight::Open {
            let id = counted_as(palette, id);
            self.open[id.index()] -= 1;
            self.bounds.is_loose |= self.open[id.index()] == 0 && self.bounds.rests_on(palette, id);
        }
    }

    /// How many open cells have the tile `id`. One that is like floor counts as floor, and so has none.
    #[inline]
    pub(crate) fn open(&self, id: TileId) -> u64 {
        self.open.get(id.index()).copied().unwrap_or(0)
    }

    /// How many open cells have a tile that is `wanted`.
    pub(crate) fn count_open(&self, wanted: impl Fn(TileId) -> bool) -> u64 {
        let present =
            (0..).map(TileId).zip(&self.open).filter(|&(id, &count)| count > 0 && wanted(id));
        present.map(|(_, count)| count).sum()
    }

    /// Says that the palette's ticks have changed.
    pub(crate) fn loosen(&mut self) {
        self.bounds.is_loose = true;
    }

    /// Makes the bounds exact. It passes over the palette, so it waits for a question.
    #[inline]
    pub(crate) fn tighten(&mut self, palette: &Palette) {
        if self.bounds.is_loose {
            self.bounds = TerrainBounds::default();
            let present = (0..).map(TileId).zip(&self.open).filter(|&(_, &count)| count > 0);
            present.for_each(|(id, _)| self.bounds.include(palette, id));
        }
    }
}
