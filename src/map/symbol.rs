//! A symbol of a map, small enough to keep one for each cell.

use super::{Legend, ParsedMap};
use crate::base::Number;
use crate::board::TileId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Symbol {
    /// A symbol that has an entry of its own in the legend.
    Own(TileId),
    /// A number in one of the legend's ranges.
    Whole(i64),
    /// Such a number with a fraction, as the bits of a float.
    Decimal(u64),
}

impl Legend {
    /// The symbol that is read where `number` is written.
    pub(crate) fn symbol_of(&self, number: i64) -> Symbol {
        self.get(itoa::Buffer::new().format(number)).map_or(Symbol::Whole(number), Symbol::Own)
    }

    /// The tile that `symbol` is, or is like. Floor stands in for a number in no range.
    pub(crate) fn tile_of(&self, symbol: Symbol) -> TileId {
        let like = |range: usize| self.meaning((0, range)).1.like;
        let like = match symbol {
            Symbol::Own(id) => Some(id),
            Symbol::Whole(number) => {
                self.range_of(number as u64).or(self.decimals_of(number as f64)).map(like)
            }
            Symbol::Decimal(bits) => self.decimals_of(f64::from_bits(bits)).map(like),
        };
        like.unwrap_or(TileId::FLOOR)
    }
}

impl ParsedMap {
    /// The symbol that has this `id` in the map.
    pub(crate) fn symbol(&self, id: TileId, legend: &Legend) -> Symbol {
        let numeral = id.index().checked_sub(legend.ids()).and_then(|at| self.numbers.get(at));
        match numeral.map(|&numeral| legend.meaning(numeral).0) {
            None => Symbol::Own(id),
            Some(Number::Whole(number)) => Symbol::Whole(number),
            Some(other) => Symbol::Decimal(other.real().to_bits()),
        }
    }
}
