//! Which tile each symbol stands for.

use rustc_hash::FxHashMap;

use super::advice::{advice, is_prose};
use super::numbered::{Decimals, Numbered, RangeTile, non_finite_value, value_of};
use crate::base::{Cause, Error, Number, Price, Result, quoted};
use crate::board::{Tile, TileId};

/// A number that a map has: as its range keeps it, and the index of that range. The ranges of
/// decimals are counted on from those of whole numbers.
pub(crate) type Numeral = (u64, usize);

/// In a config's legend no two symbols share a tile id, so portals are joined by symbol and a map can be
/// spelt again from its ids.
#[derive(Clone, Debug)]
pub(crate) struct Legend {
    symbols: FxHashMap<String, TileId>,
    /// The id of each one-byte symbol, or [`Self::NO_ID`], for reading a whole row at once.
    pub(super) bytes: [u8; 256],
    /// The symbols that are numbers, by the bits of their values.
    by_value: FxHashMap<u64, TileId>,
    pub(crate) numbered: Vec<Numbered>,
    pub(crate) decimals: Vec<Decimals>,
    /// The tile of each id. The numbers of a map get the ids that follow.
    tiles: Vec<Tile>,
    /// Whether some symbol of its own is a number that digits can spell, and is not in `bytes`.
    has_numerals: bool,
    /// The ids from this one on are the user's own entries.
    pub(crate) first_own: TileId,
    /// The ids from this one on are of symbols that were listed one by one, and not as a range.
    pub(crate) first_single: TileId,
    /// Whether the user gave a legend, if only by name.
    pub(crate) is_given: bool,
}

impl Legend {
    pub(super) const NO_ID: u8 = u8::MAX;

    /// The symbols that every legend begins with.
    pub(crate) const STANDARD: [(&str, Tile); 4] =
        [(".", Tile::FLOOR), ("#", Tile::WALL), ("S", Tile::START), ("G", Tile::GOAL)];

    pub(crate) fn new() -> Self {
        Self {
            symbols: FxHashMap::default(),
            bytes: [Self::NO_ID; 256],
            by_value: FxHashMap::default(),
            numbered: Vec::new(),
            decimals: Vec::new(),
            tiles: Vec::new(),
            has_numerals: false,
            first_own: TileId::FLOOR,
            first_single: TileId::FLOOR,
            is_given: false,
        }
    }

    /// Gives `tile` the next id. An empty `symbol` is none.
    pub(crate) fn add(&mut self, symbol: &str, tile: Tile) -> TileId {
        let id = TileId(self.tiles.len() as u32);
        self.tiles.push(tile);
        if !symbol.is_empty() {
            self.insert(symbol, id);
        }
        id
    }

    /// How many ids are taken.
    #[inline]
    pub(crate) fn ids(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn tile(&self, id: TileId) -> Tile {
        self.tiles.get(id.index()).copied().unwrap_or(Tile::FLOOR)
    }

    /// Takes away a symbol of one byte.
    pub(crate) fn remove(&mut self, symbol: u8) {
        self.bytes[usize::from(symbol)] = Self::NO_ID;
        self.symbols.remove(&*char::from(symbol).to_string());
    }

    pub(crate) fn insert(&mut self, symbol: &str, id: TileId) {
        // A map's emoji is the same symbol with or without the invisible selector after it.
        let bare = symbol.trim_end_matches(is_selector);
        if bare != symbol && !bare.is_empty() && self.get(bare).is_none() {
            self.insert(bare, id);
        }
        if let &[byte] = symbol.as_bytes() {
            self.bytes[usize::from(byte)] = id.0.try_into().unwrap_or(Self::NO_ID);
        }
        let is_in_bytes = symbol.len() == 1 && id.0 < Self::NO_ID.into();
        let value = value_of(symbol).or_else(|| non_finite_value(symbol));
        let is_numeral = symbol.bytes().all(|byte| byte.is_ascii_digit())
            || value.is_some_and(|value| value >= 0.0 && value.fract() == 0.0);
        self.has_numerals |= is_numeral && !is_in_bytes;
        self.by_value.extend(value.map(|value| (key_of(value), id)));
        self.symbols.insert(symbol.to_owned(), id);
    }

    #[inline]
    pub(crate) fn get(&self, symbol: &str) -> Option<TileId> {
        match symbol.as_bytes() {
            &[byte] if self.bytes[usize::from(byte)] != Self::NO_ID => {
                Some(TileId(self.bytes[usize::from(byte)].into()))
            }
            _ => self.symbols.get(symbol).copied(),
        }
    }

    /// The number that `symbol` is, as a range keeps it.
    #[inline]
    pub(crate) fn number(&self, symbol: &str) -> Option<u64> {
        let is_signed = self.numbered.first()?.is_signed;
        if is_signed { symbol.parse().ok().map(i64::cast_unsigned) } else { symbol.parse().ok() }
    }

    /// Whether a whole number that is not in `bytes` may have an entry of its own, as `05` has in `5`.
    /// Mostly it cannot, and then its range is found without a look at the entries.
    #[inline]
    pub(super) fn may_list(&self, number: &[u8]) -> bool {
        self.has_numerals || matches!(number, [b'0' | b'+', _, ..])
    }

    /// The index of the last range that holds `number`.
    #[inline]
    pub(crate) fn range_of(&self, number: u64) -> Option<usize> {
        self.numbered.iter().rposition(|range| range.numbers.contains(&number))
    }

    /// The symbol of its own that is this number, however it is spelt.
    pub(super) fn get_value(&self, value: f64) -> Option<TileId> {
        self.by_value.get(&key_of(value)).copied()
    }

    /// The index of the last range of decimals that holds `value`.
    pub(crate) fn decimals_of(&self, value: f64) -> Option<usize> {
        let place = self.decimals.iter().rposition(|range| range.numbers.contains(&value))?;
        Some(self.numbered.len() + place)
    }

    /// The number that `numeral` stands for, and its tile.
    #[inline]
    pub(crate) fn meaning(&self, (kept, range): Numeral) -> (Number, RangeTile) {
        match self.numbered.get(range) {
            Some(range) if range.is_signed || kept <= i64::MAX as u64 => {
                (Number::Whole(kept as i64), range.tile)
            }
            Some(range) => (Number::Real(kept as f64), range.tile),
            None => {
                let value = f64::from_bits(kept);
                let tile = self.decimals[range - self.numbered.len()].tile;
                (Number::whole(value).map_or(Number::Real(value), Number::Whole), tile)
            }
        }
    }

    /// The cost of `numeral`, if that is its own number.
    #[inline]
    pub(crate) fn own_cost(&self, numeral @ (kept, range): Numeral) -> Option<Result<Price>> {
        let (number, tile) = self.meaning(numeral);
        let is_whole = range < self.numbered.len();
        tile.priced
            .then(|| if is_whole { Ok(Price::whole(kept)) } else { Price::of_float(number.real()) })
    }

    /// Appends `numeral` as a symbol.
    pub(crate) fn spell(&self, numeral @ (kept, range): Numeral, text: &mut String) {
        match self.meaning(numeral).0 {
            Number::Whole(number) => text.push_str(itoa::Buffer::new().format(number)),
            _ if range < self.numbered.len() => text.push_str(&kept.to_string()),
            other => text.push_str(&other.to_string()),
        }
    }

    pub(crate) fn symbols(&self) -> impl Iterator<Item = (&str, TileId)> {
        self.symbols.iter().map(|(symbol, &id)| (symbol.as_str(), id))
    }

    /// Whether the user has added to it.
    pub(super) fn has_own(&self) -> bool {
        !self.numbered.is_empty() || self.symbols.values().any(|&id| id >= self.first_own)
    }

    /// Whether some number is ground with a cost of its own.
    pub(super) fn has_costs(&self) -> bool {
        let is_dear = |id: TileId| self.tile(id).cost != Price::ONE;
        self.by_value.values().any(|&id| is_dear(id))
            || self.decimals.iter().any(|range| range.tile.priced || is_dear(range.tile.like))
    }

    pub(super) fn has_char(&self, c: char) -> bool {
        self.get(c.encode_utf8(&mut [0; 4])).is_some()
    }

    /// Whether `c` is a cell, in a map of one character to a cell.
    pub(super) fn is_cell(&self, c: char) -> bool {
        !is_silent(c) || self.has_char(c)
    }

    /// Whether `line`, the first of a map, looks like a title. A mark that the legend has dropped is no
    /// sign of one, and has advice of its own.
    pub(super) fn is_title(&self, line: &str) -> bool {
        is_prose(line) && line.chars().any(|c| !matches!(c, 'S' | 'G') && !self.has_char(c))
    }

    /// Whether `word` is a symbol of more than one character.
    pub(super) fn is_word(&self, word: &str) -> bool {
        self.get(word).is_some() && word.chars().filter(|&c| !is_selector(c)).nth(1).is_some()
    }

    /// Whether a space is a symbol, and so cannot be taken for padding.
    pub(super) fn has_space(&self) -> bool {
        self.get(" ").is_some()
    }

    /// Whether some symbol is longer than one character.
    pub(super) fn has_words(&self) -> bool {
        !self.numbered.is_empty() || self.symbols.keys().any(|symbol| self.is_word(symbol))
    }

    #[cold]
    pub(crate) fn unknown(&self, symbol: &str) -> Error {
        let mut known: Vec<String> = self.symbols.keys().cloned().collect();
        known.sort();
        known.extend(self.numbered.iter().map(|Numbered { numbers, is_signed, .. }| {
            let (first, last) = (numbers.start(), numbers.end());
            if *is_signed { "or a whole number".into() } else { format!("{first}-{last}") }
        }));
        let more = if known.len() > 40 { " ..." } else { "" };
        known.truncate(40);
        let (known, found) = (known.join(" "), quoted(symbol));
        let message = format!("expected a symbol of the legend ({known}{more}), found {found}");
        Error::new(message).help(advice(symbol)).because(Cause::UnknownSymbol(symbol.into()))
    }
}

/// The bits of `value`, which are the same for every NaN.
fn key_of(value: f64) -> u64 {
    if value.is_nan() { f64::NAN } else { value }.to_bits()
}

/// Whether `c` is a variation selector, which only says how to draw the symbol before it.
pub(super) fn is_selector(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}')
}

/// Whether a character is no cell, unless the legend has it.
pub(super) fn is_silent(c: char) -> bool {
    c.is_whitespace() || is_selector(c)
}
