//! What tiles are to one piece alone.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::{Side, Sight, Tile, TileId};
use crate::base::{Number, Price};

/// The tiles that one word stands for, under any symbol.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Class {
    Floor,
    Wall,
    Pit,
    Friend,
    Enemy,
}

/// The tile that a piece finds in place of another.
#[derive(Clone, Copy)]
pub(crate) enum StandIn {
    /// One of the palette, which may have hooks.
    Listed(TileId),
    New(Tile),
}

/// A tile that a range of numbers in a legend stands for: the tile that it is like, and its number.
pub(crate) type NumberedTile = (TileId, Number);

/// Each table overrides those below it, and a later entry overrides an earlier one.
#[derive(Clone, Default)]
pub(crate) struct Terrain {
    /// A stand-in of `None` is ground that costs its own number.
    pub(crate) by_number: Vec<(RangeInclusive<f64>, Option<TileId>)>,
    /// `None` keeps a tile out of its class.
    pub(crate) by_id: FxHashMap<TileId, Option<TileId>>,
    pub(crate) by_tile: FxHashMap<Tile, Tile>,
    /// This is `by_number` for a board that has no legend. `None` leaves the ground as it is.
    pub(crate) by_cost: Vec<(RangeInclusive<f64>, Option<Tile>)>,
    pub(crate) by_class: [Option<StandIn>; 5],
}

impl Class {
    pub(crate) const NAMES: [(&str, Self); 5] = [
        ("floor", Self::Floor),
        ("wall", Self::Wall),
        ("pit", Self::Pit),
        ("friend", Self::Friend),
        ("enemy", Self::Enemy),
    ];

    fn of(tile: &Tile, side: Side) -> Option<Self> {
        match (tile.piece, tile.sight) {
            (Some(piece), _) => Some(if piece.side == side { Self::Friend } else { Self::Enemy }),
            (_, Sight::Wall) => Some(Self::Wall),
            (_, Sight::Pit) => Some(Self::Pit),
            _ => (tile.unmarked() == Tile::FLOOR).then_some(Self::Floor),
        }
    }
}

impl Terrain {
    /// What a piece of this `side` finds in place of a tile, unless it finds that tile.
    pub(crate) fn stand_in(
        &self,
        (id, tile): (TileId, &Tile),
        numbered: Option<NumberedTile>,
        side: Side,
    ) -> Option<StandIn> {
        if let Some((_, number)) = numbered
            && let Some((_, listed)) =
                self.by_number.iter().rfind(|(all, _)| all.contains(&number.real()))
        {
            // A number that is no cost is reported as one too dear, if the tile is used.
            let cost = Price::of(number);
            let priced = Tile { cost: cost.unwrap_or(Price::whole(u64::MAX)), ..Tile::FLOOR };
            return Some(listed.map_or(StandIn::New(priced), StandIn::Listed));
        }
        if let Some(listed) = self.by_id.get(&numbered.map_or(id, |(like, _)| like)) {
            return listed.map(StandIn::Listed);
        }
        let own = self.by_likeness(tile).map(StandIn::New);
        own.or_else(|| self.by_class[Class::of(tile, side)? as usize])
    }

    /// The stand-in for any tile like this one, whatever its id.
    pub(crate) fn by_likeness(&self, tile: &Tile) -> Option<Tile> {
        let has_cost =
            |costs: &RangeInclusive<f64>| tile.cost().is_some_and(|cost| costs.contains(&cost));
        let by_cost =
            || Some(self.by_cost.iter().rfind(|(costs, _)| has_cost(costs))?.1.unwrap_or(*tile));
        self.by_tile.get(&tile.unmarked()).copied().or_else(by_cost)
    }
}
