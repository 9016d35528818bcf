//! The tiles of one board, by number.

use std::ops::Range;

use super::Tile;
use crate::base::buffer::{lazy_zeros, reserve};
use crate::base::{Cost, Price, Result, Scale, Spread};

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
    /// These lie apart, since a search reads nothing else and ids that share a tile may differ in cost.
    ticks: Vec<Cost>,
    /// The costs of the first ids, if those are plain ground from an array and have no tiles of their own.
    grounds: Vec<f64>,
    /// Each id that lies on a tile, with that tile, in order. A piece's tile that has hooks lies on itself.
    laid: Vec<(TileId, TileId)>,
    pub(crate) scale: Scale,
    /// What the scale was chosen for.
    pub(crate) spread: Spread,
    /// The ids that made the spread what it is: the dearest, and those that needed a finer unit.
    dearest: TileId,
    finest: Vec<TileId>,
    /// False only if a path may end on every tile.
    pub(crate) restricts_ends: bool,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            tiles: vec![Tile::FLOOR, Tile::WALL],
            places: vec![0, 1],
            ticks: vec![Cost::ONE; 2],
            grounds: Vec::new(),
            laid: Vec::new(),
            scale: Scale::default(),
            spread: Spread::default(),
            dearest: TileId::FLOOR,
            finest: Vec::new(),
            restricts_ends: false,
        }
    }
}

impl Palette {
    /// Plain ground of each of these lawful costs. The first two stand for floor and wall, and must be 1.
    pub(crate) fn of_costs(mut grounds: Vec<f64>) -> Result<Self> {
        let mut places = lazy_zeros(grounds.len())?;
        places[TileId::WALL.index()] = TileId::WALL.0;
        grounds.shrink_to_fit();
        let mut palette = Self { places, grounds, ..Self::default() };
        palette.survey(|_| true);
        palette.count_ticks();
        Ok(palette)
    }

    pub(crate) fn push(&mut self, tile: Tile) -> TileId {
        let id = TileId(self.len() as u32);
        self.restricts_ends |= !tile.may_end;
        self.places.push(self.tiles.len() as u32);
        self.tiles.push(tile);
        self.ticks.push(Cost::ZERO);
        self.admit(id);
        id
    }

    /// Adds a tile that has the hooks and the portal of `ground`, which go by id.
    pub(crate) fn push_on(&mut self, tile: Tile, ground: Option<TileId>) -> TileId {
        let id = self.push(tile);
        self.laid.extend(ground.map(|ground| (id, ground)));
        id
    }

    /// The ground that `id` was [pushed on](Self::push_on).
    #[inline]
    pub(crate) fn under(&self, id: TileId) -> Option<TileId> {
        let place = self.laid.binary_search_by_key(&id, |&(above, _)| above).ok()?;
        Some(self.laid[place].1)
    }

    /// The tile whose hooks and portal a cell with `id` has. A cell keeps its id when its piece is
    /// lifted, so that formulas still find it by any of its symbols.
    #[inline]
    pub(crate) fn ground_of(&self, id: TileId) -> TileId {
        self.under(id).unwrap_or(id)
    }

    /// Makes the scale serve the tile `id` as well.
    pub(crate) fn admit(&mut self, id: TileId) {
        self.widen_for(id);
        self.rescale();
        self.ticks[id.index()] = self.ticks_for(id, self.scale.unit());
    }

    /// Whether the scale might be another without the tile `id`.
    pub(crate) fn rests_on(&self, id: TileId) -> bool {
        id != TileId::FLOOR && (id == self.dearest || self.finest.contains(&id))
    }

    /// Chooses the scale for just the tiles that are in use. Any other must be admitted before it is.
    pub(crate) fn fit_to(&mut self, is_in_use: impl Fn(TileId) -> bool) {
        self.survey(is_in_use);
        self.rescale();
    }

    fn survey(&mut self, is_in_use: impl Fn(TileId) -> bool) {
        (self.spread, self.dearest) = (Spread::default(), TileId::FLOOR);
        self.finest.clear();
        // The newest tiles are the least likely to go out of use soon.
        for id in (0..self.len() as u32).rev().map(TileId).filter(|&id| is_in_use(id)) {
            // Once no unit is exact, only a dearer price changes anything.
            let is_cheaper = |&cost: &f64| cost <= self.spread.dearest;
            if self.spread.unit.is_some() || !self.grounds.get(id.index()).is_some_and(is_cheaper) {
                self.widen_for(id);
            }
        }
    }

    #[inline]
    fn widen_for(&mut self, id: TileId) {
        let wider = match self.grounds.get(id.index()) {
            Some(&cost) => self.spread.with_float(cost),
            None => self.spread.with(self.tile(id).cost),
        };
        if wider.dearest > self.spread.dearest {
            self.dearest = id;
        }
        if wider.unit != self.spread.unit {
            self.finest.push(id);
        }
        self.spread = wider;
    }

    fn rescale(&mut self) {
        if self.spread.scale_of_ground() != self.scale {
            self.count_ticks();
        }
    }

    fn count_ticks(&mut self) {
        self.scale = self.spread.scale_of_ground();
        let mut ticks = std::mem::take(&mut self.ticks);
        ticks.clear();
        reserve(&mut ticks, self.len());
        let unit = self.scale.unit();
        if let Scale::Approximate { per_one, .. } = self.scale {
            // An array of floats has millions of grounds. Theirs fit a signed cast, which is quicker.
            ticks.extend(self.grounds.iter().map(|&cost| {
                let nearest = Cost(((cost * per_one + 0.5) as i64 as u64).max((cost > 0.0).into()));
                apart_from_floor(nearest, cost, unit)
            }));
        }
        ticks.extend((ticks.len()..self.len()).map(|id| self.ticks_for(TileId(id as u32), unit)));
        self.ticks = ticks;
    }

    /// `unit` is that of the scale.
    #[inline]
    fn ticks_for(&self, id: TileId, unit: Cost) -> Cost {
        let (ticks, price) = match self.grounds.get(id.index()) {
            // A float this small is multiplied with an error of less than half a tick.
            Some(&cost) if !self.scale.is_exact() || cost * self.scale.per_one() < 1e14 => {
                (self.scale.ticks_of_float(cost), cost)
            }
            _ => (self.scale.ticks(self.price(id)), self.price(id).real()),
        };
        apart_from_floor(ticks, price, unit)
    }

    pub(crate) fn price(&self, id: TileId) -> Price {
        self.grounds.get(id.index()).map_or(self.tile(id).cost, |&cost| Price::of_lawful(cost))
    }

    /// Whether the ticks of `id` are its price, with nothing rounded.
    pub(crate) fn is_kept_whole(&self, id: TileId) -> bool {
        let ticks = self.price(id).real() * self.scale.per_one();
        self.scale.is_exact() || ticks == self.ticks(id).0 as f64
    }

    /// Whether `id` is open ground that has nothing but a cost.
    pub(crate) fn is_plain_ground(&self, id: TileId) -> bool {
        Tile { cost: Price::ONE, ..*self.tile(id) } == Tile::FLOOR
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
        self.laid.retain(|(id, _)| id.index() < len);
        // The tiles that are gone may have needed a finer scale, at which sums would overflow.
        if self.finest.iter().chain([&self.dearest]).any(|id| id.index() >= len) {
            self.fit_to(|_| true);
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }

    /// The ids that an array's costs made. Each is plain ground, and none costs what floor does.
    pub(super) fn grounds(&self) -> Range<usize> {
        let first = TileId::WALL.index() + 1;
        first..self.grounds.len().max(first)
    }

    /// Plain ground may be given as floor, whatever its cost. [`Self::priced`] has that too.
    #[inline]
    pub(crate) fn tile(&self, id: TileId) -> &Tile {
        &self.tiles[self.places[id.index()] as usize]
    }

    /// The tile, with its own cost.
    pub(crate) fn priced(&self, id: TileId) -> Tile {
        Tile { cost: self.price(id), ..*self.tile(id) }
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

/// At any scale, only a `price` of 1 has floor's ticks, the `unit`. So a census holds when the scale changes.
#[inline]
fn apart_from_floor(ticks: Cost, price: f64, unit: Cost) -> Cost {
    Cost(ticks.0 + u64::from(ticks == unit && price != 1.0))
}
