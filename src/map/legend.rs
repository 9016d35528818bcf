//! Which tile each symbol stands for.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::board::{Tile, TileId};
use crate::error::{Error, quoted};

/// No two symbols share a tile id, so portals are joined by symbol and a map can be spelt
/// again from its ids.
#[derive(Clone, Debug)]
pub(crate) struct Legend {
    symbols: FxHashMap<String, TileId>,
    /// The id of each one-byte symbol, or [`Self::NO_ID`], for reading a whole row at once.
    pub(super) bytes: [u8; 256],
    /// Ranges of numbers such as `0-999`. Each number gets its id when a map first uses it.
    pub(crate) numbered: Vec<Numbered>,
    /// How many ids are taken, and so the first that a numbered symbol gets.
    pub(crate) ids: usize,
    /// Whether some symbol of its own is all digits, and is not in `bytes`.
    pub(super) has_numerals: bool,
    /// The ids from this one on are the user's own entries.
    pub(crate) first_own: TileId,
}

#[derive(Clone, Debug)]
pub(crate) struct Numbered {
    pub(crate) numbers: RangeInclusive<u64>,
    pub(crate) like: TileId,
    /// Whether each symbol costs its own number.
    pub(crate) priced: bool,
    /// Whether the cells with one number are joined, and so must share an id.
    pub(crate) is_portal: bool,
    /// Whether it is every whole number, negative ones too. Those are kept in two's complement.
    pub(crate) is_signed: bool,
}

impl Numbered {
    /// The number that `kept` stands for.
    pub(crate) fn number(&self, kept: u64) -> i128 {
        if self.is_signed { (kept as i64).into() } else { kept.into() }
    }
}

impl Legend {
    pub(super) const NO_ID: u8 = u8::MAX;

    /// The symbols that every legend begins with.
    pub(crate) const STANDARD: [(&str, Tile); 4] =
        [(".", Tile::FLOOR), ("#", Tile::WALL), ("S", Tile::START), ("G", Tile::GOAL)];

    pub(crate) fn new() -> Self {
        let (symbols, numbered) = Default::default();
        Self {
            symbols,
            bytes: [Self::NO_ID; 256],
            numbered,
            ids: 0,
            has_numerals: false,
            first_own: TileId::FLOOR,
        }
    }

    pub(crate) fn insert(&mut self, symbol: &str, id: TileId) {
        if let &[byte] = symbol.as_bytes() {
            self.bytes[usize::from(byte)] = id.0.try_into().unwrap_or(Self::NO_ID);
        }
        let is_in_bytes = symbol.len() == 1 && id.0 < Self::NO_ID.into();
        self.has_numerals |= !is_in_bytes && symbol.bytes().all(|byte| byte.is_ascii_digit());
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
        match self.numbered.first()?.is_signed {
            true => symbol.parse::<i64>().ok().map(|number| number as u64),
            false => symbol.parse().ok(),
        }
    }

    /// The index of the last range that holds `number`.
    #[inline]
    pub(crate) fn range_of(&self, number: u64) -> Option<usize> {
        self.numbered.iter().rposition(|range| range.numbers.contains(&number))
    }

    pub(crate) fn symbols(&self) -> impl Iterator<Item = (&str, TileId)> {
        self.symbols.iter().map(|(symbol, &id)| (symbol.as_str(), id))
    }

    /// Whether a space is a symbol, and so cannot be taken for padding.
    pub(super) fn has_space(&self) -> bool {
        self.get(" ").is_some()
    }

    /// Whether some symbol is longer than one character.
    pub(super) fn has_words(&self) -> bool {
        !self.numbered.is_empty()
            || self.symbols.keys().any(|symbol| symbol.chars().nth(1).is_some())
    }

    #[cold]
    pub(crate) fn unknown(&self, symbol: &str) -> Error {
        let mut known: Vec<String> = self.symbols.keys().cloned().collect();
        known.sort();
        known.extend(self.numbered.iter().map(|range| match range.is_signed {
            true => "or a whole number".into(),
            false => format!("{}-{}", range.numbers.start(), range.numbers.end()),
        }));
        let more = if known.len() > 40 { " ..." } else { "" };
        known.truncate(40);
        let message = format!(
            "expected a symbol of the legend ({}{more}), found {}",
            known.join(" "),
            quoted(symbol)
        );
        Error::new(message).help(format!(
            "if it is meant, add it under [board], as in `legend = {{ {symbol:.20?} = \"wall\" }}`"
        ))
    }
}
