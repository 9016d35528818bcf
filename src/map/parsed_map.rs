//! A map as it is read: tile ids in reading order, in rows of one length.

use rustc_hash::FxHashMap;

use super::legend::{is_selector, is_silent};
use super::numbered::{non_finite_value, value_of};
use super::{Legend, Numeral};
use crate::base::buffer::reserve;
use crate::base::{Cause, Error, Number, Result, limits};
use crate::board::{TileId, Tiles};

/// So many numbers or values are remembered with their ids.
const RECENT: usize = 1024;
/// Once a map has so many ids of numbers, a number that comes again is looked up.
const MOST_REPEATED: u32 = 1 << 20;

/// How a row is cut into symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    Chars,
    Tokens,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ParsedMap {
    pub(crate) tiles: Tiles,
    /// The numbered symbols met, in the order of their ids.
    pub(crate) numbers: Vec<Numeral>,
    /// The places in `numbers` of the decimals, by their bits.
    decimal_ids: FxHashMap<u64, u32>,
    /// The places in `numbers` of those that must have one id.
    ids: FxHashMap<u64, u32>,
    /// The last number with each remainder, and its place in `numbers`.
    recent: Vec<Option<(u64, u32)>>,
    layers: usize,
    rows: usize,
    cols: usize,
    /// Rows ended so far, in all layers.
    lines: usize,
}

impl ParsedMap {
    pub(crate) fn size(&self) -> [i64; 3] {
        [self.layers, self.rows, self.cols].map(|side| side as i64)
    }

    pub(super) fn clear(&mut self) {
        self.tiles.clear();
        self.numbers.clear();
        self.ids.clear();
        self.decimal_ids.clear();
        self.recent.clear();
        (self.layers, self.rows, self.cols, self.lines) = (0, 0, 0, 0);
    }

    /// Says that the map has so many cells, each of which may be a number of its own.
    pub(super) fn expect_numbers(&mut self, cells: usize) {
        reserve(&mut self.numbers, cells.min(MOST_REPEATED as usize));
    }

    /// How many rows have been ended, in all layers.
    pub(super) fn rows_ended(&self) -> usize {
        self.lines
    }

    /// How many symbols the unfinished row has.
    pub(super) fn pending(&self) -> usize {
        self.tiles.len() - self.lines * self.cols
    }

    #[inline]
    pub(super) fn push(&mut self, symbol: &str, legend: &Legend) -> Result<()> {
        let id = self.id_of_symbol(symbol, legend)?;
        self.tiles.push(id);
        Ok(())
    }

    #[inline]
    pub(super) fn id_of_symbol(&mut self, symbol: &str, legend: &Legend) -> Result<TileId> {
        legend.get(symbol).map_or_else(|| self.id_of_unspelt(symbol, legend), Ok)
    }

    /// The id of a symbol that the legend does not spell so.
    fn id_of_unspelt(&mut self, symbol: &str, legend: &Legend) -> Result<TileId> {
        let id = legend.number(symbol).and_then(|number| {
            if legend.may_list(symbol.as_bytes())
                && let Some(own) = value_of(symbol).and_then(|value| legend.get_value(value))
            {
                return Some(own);
            }
            self.id_of(number, legend)
        });
        limits::TILES.check(self.ids.len())?;
        if let Some(id) = id {
            return Ok(id);
        }
        let id = match value_of(symbol) {
            Some(value) => self.id_of_value(value, legend)?,
            None if let Some(value) = non_finite_value(symbol) => legend.get_value(value),
            None => legend.get(symbol.trim_end_matches(is_selector)),
        };
        id.ok_or_else(|| legend.unknown(symbol))
    }

    /// The id of a number that is known by its value, if the legend has one for it.
    pub(super) fn id_of_value(&mut self, value: f64, legend: &Legend) -> Result<Option<TileId>> {
        if let Some(id) = legend.get_value(value) {
            return Ok(Some(id));
        }
        let is_signed = legend.numbered.first().is_some_and(|range| range.is_signed);
        let whole = Number::whole(value).filter(|&whole| is_signed || whole >= 0);
        let id = whole.and_then(|whole| self.id_of(whole as u64, legend)).or_else(|| {
            let (range, count) = (legend.decimals_of(value)?, self.numbers.len() as u32);
            let place = *self.decimal_ids.entry(value.to_bits()).or_insert(count);
            self.numbers.extend((place == count).then_some((value.to_bits(), range)));
            Some(TileId(legend.ids() as u32 + place))
        });
        limits::TILES.check(self.ids.len() + self.decimal_ids.len()).map(|()| id)
    }

    /// The id of a number, if a range holds it.
    ///
    /// Looking every number up would take most of the time for a map of heights. So one that is not
    /// among the recent gets a new id, unless it is a portal or there are very many ids.
    #[inline]
    fn id_of(&mut self, number: u64, legend: &Legend) -> Option<TileId> {
        self.recent.resize(RECENT, None);
        let (recent, count) =
            (&mut self.recent[number as usize % RECENT], self.numbers.len() as u32);
        let place = match *recent {
            Some((known, place)) if known == number => place,
            _ => {
                let range = legend.range_of(number)?;
                let is_unique = legend.numbered[range].is_portal || count >= MOST_REPEATED;
                let place =
                    if is_unique { *self.ids.entry(number).or_insert(count) } else { count };
                self.numbers.extend((place == count).then_some((number, range)));
                recent.insert((number, place)).1
            }
        };
        Some(TileId(legend.ids() as u32 + place))
    }

    /// Adds a symbol of digits that a range holds, or adds nothing and says so.
    #[inline]
    pub(super) fn push_digits(&mut self, symbol: &[u8], legend: &Legend) -> bool {
        let is_plain = !legend.may_list(symbol)
            && symbol.len() <= 18
            && self.ids.len() < limits::TILES.most as usize;
        let digit = |number: u64, byte: &u8| {
            byte.is_ascii_digit().then(|| 10 * number + u64::from(byte - b'0'))
        };
        let number = is_plain.then(|| symbol.iter().try_fold(0, digit)).flatten();
        let id = number.and_then(|number| self.id_of(number, legend));
        id.map(|id| self.tiles.push(id)).is_some()
    }

    /// Adds a one-byte symbol, or adds nothing and says so.
    #[inline]
    pub(super) fn push_byte(&mut self, symbol: u8, legend: &Legend) -> bool {
        let id = legend.bytes[usize::from(symbol)];
        if id != Legend::NO_ID {
            self.tiles.push(TileId(id.into()));
        }
        id != Legend::NO_ID
    }

    /// Adds a row of one-byte symbols at once, or adds nothing and says so.
    #[inline]
    pub(super) fn push_bytes(&mut self, row: &[u8], table: &[u8; 256]) -> bool {
        let Tiles::Narrow(ids) = &mut self.tiles else { return false };
        let start = ids.len();
        ids.extend(row.iter().map(|&byte| table[usize::from(byte)]));
        let known = memchr::memchr(Legend::NO_ID, &ids[start..]).is_none();
        if !known {
            ids.truncate(start);
        }
        known
    }

    /// Adds the symbols of `row`. An error is marked at its place in `row`.
    pub(super) fn push_row(
        &mut self,
        row: &str,
        spelling: Spelling,
        legend: &Legend,
    ) -> Result<()> {
        if spelling == Spelling::Chars && self.push_bytes(row.as_bytes(), &legend.bytes) {
            return Ok(());
        }
        let mut rest = row;
        while let Some(first) = rest.chars().next() {
            let (symbol, after) = rest.split_at(match spelling {
                Spelling::Tokens if !first.is_whitespace() => {
                    rest.find(char::is_whitespace).unwrap_or(rest.len())
                }
                Spelling::Tokens | Spelling::Chars => first.len_utf8(),
            });
            if !is_silent(first) || spelling == Spelling::Chars && legend.is_cell(first) {
                let at = row.len() - rest.len();
                self.push(symbol, legend).map_err(|error| error.at(at..at + symbol.len()))?;
            }
            rest = after;
        }
        Ok(())
    }

    /// A map of this size, whose cells are these `values` in reading order. `tile_of` is seldom
    /// asked twice about one value.
    pub(super) fn of_values(
        [layers, rows, cols]: [usize; 3],
        values: impl Iterator<Item = u64>,
        mut tile_of: impl FnMut(&mut Self, u64) -> Result<TileId>,
    ) -> Result<Self> {
        let (mut parsed, mut recent) = (Self::default(), vec![None; RECENT]);
        for value in values {
            let slot =
                &mut recent[(value.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54) as usize % RECENT];
            let id = match *slot {
                Some((known, id)) if known == value => id,
                _ => slot.insert((value, tile_of(&mut parsed, value)?)).1,
            };
            parsed.tiles.push(id);
        }
        (parsed.layers, parsed.rows, parsed.cols) = (layers, rows, cols);
        parsed.lines = layers * rows;
        parsed.finish().map(|()| parsed)
    }

    /// Extends the unfinished row to `cols` symbols.
    pub(super) fn pad(&mut self, cols: usize, id: TileId) -> Result<()> {
        limits::DENSE_CELLS.check(cols.saturating_add(self.lines * self.cols))?;
        (self.pending()..cols).for_each(|_| self.tiles.push(id));
        Ok(())
    }

    pub(super) fn end_row(&mut self) -> Result<()> {
        let len = self.pending();
        if self.lines == 0 {
            self.cols = len;
        } else if len != self.cols {
            let first = self.cols;
            let message =
                format!("ragged rows: this one has {len} symbols, but the first has {first}");
            let help = "make every row the same length, and put nothing else above or below them";
            return Err(Error::new(message).because(Cause::Ragged).help(help));
        }
        self.lines += 1;
        limits::DENSE_CELLS.check(self.tiles.len())
    }

    /// Ends a layer, unless it has no rows yet.
    pub(super) fn end_layer(&mut self) -> Result<()> {
        let rows = self.lines - self.layers * self.rows;
        if rows == 0 {
            return Ok(());
        }
        if self.layers == 0 {
            self.rows = rows;
        } else if rows != self.rows {
            return Err(Error::new(format!(
                "ragged layers: this one has {rows} rows, but the first has {}",
                self.rows
            )));
        }
        self.layers += 1;
        Ok(())
    }

    pub(super) fn finish(&mut self) -> Result<()> {
        self.end_layer()?;
        if self.tiles.len() == 0 { Err(Error::new("the map has no cells")) } else { Ok(()) }
    }
}
