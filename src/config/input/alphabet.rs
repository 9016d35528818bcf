//! `symbols` under [input]: what a map may hold, and how many of each.

use std::ops::RangeInclusive;

use super::interval::Interval;
use crate::base::{Error, Result, quoted};
use crate::board::TileId;
use crate::config::{Symbols, Tileset};
use crate::input::{Grammar, ItemType};
use crate::map::{Legend, Numbered, ParsedMap, Spelling, Symbol};
use crate::text::SpannedValue;

pub(crate) struct Alphabet {
    table: SpannedValue,
    pub(crate) sets: Vec<SymbolSet>,
    /// The legend's own symbols that no set holds, sorted.
    strays: Vec<TileId>,
}

/// One key of `symbols`, which is counted as a whole.
pub(crate) struct SymbolSet {
    pub(crate) key: String,
    pub(crate) count: Interval,
    /// The symbols with an entry of their own in the legend, sorted.
    pub(crate) own: Vec<TileId>,
    /// The whole numbers that the legend has in ranges.
    pub(crate) numbers: Vec<RangeInclusive<i64>>,
    /// Only a key that is written with a decimal point holds fractions.
    decimals: Option<RangeInclusive<f64>>,
}

impl Alphabet {
    pub(crate) fn compile(
        table: &SpannedValue,
        input: &Grammar,
        tileset: &Tileset,
    ) -> Result<Self> {
        let kind = input.map().map(|slot| input.items[slot].kind);
        if kind.is_none() && input.items.iter().all(|item| item.kind != ItemType::Piece) {
            return Err(
                table.error("`symbols` means nothing unless a map, a `word` or a `piece` is read")
            );
        }
        let set = |(key, count): &(SpannedValue, SpannedValue)| {
            let (count, legend) = (Interval::compile(count, input)?, &tileset.legend);
            let mut set = SymbolSet::new(key.text()?, count, legend).map_err(|e| key.blame(e))?;
            if kind == Some(ItemType::Map(Spelling::Chars)) {
                set.keep_characters(tileset);
            }
            let is_empty = set.own.is_empty() && set.numbers.is_empty() && set.decimals.is_none();
            if is_empty { Err(key.error("the map can hold none of these")) } else { Ok(set) }
        };
        let sets = table.entries()?.iter().map(set).collect::<Result<Vec<_>>>()?;
        if sets.is_empty() {
            return Err(table.error("`symbols` must name at least one"));
        }
        let is_stray = |id: &TileId| !sets.iter().any(|set| set.contains(Symbol::Own(*id)));
        let mut strays: Vec<_> =
            tileset.legend.symbols().map(|(_, id)| id).filter(is_stray).collect();
        strays.sort_unstable();
        Ok(Self { table: table.clone(), sets, strays })
    }

    pub(crate) fn contains(&self, symbol: Symbol) -> bool {
        self.sets.iter().any(|set| set.contains(symbol))
    }

    /// A symbol of `map` that is none of these, if it has any.
    pub(crate) fn stray_in(&self, map: &ParsedMap, legend: &Legend) -> Option<Symbol> {
        let ids = (legend.ids()..).take(map.numbers.len()).map(|id| TileId(id as u32));
        let mut numbers = ids.map(|id| map.symbol(id, legend));
        let own = map.tiles.any_of(&self.strays).map(Symbol::Own);
        own.or_else(|| numbers.find(|&number| !self.contains(number)))
    }

    /// What is said of a symbol that is none of these.
    pub(crate) fn refusal(&self, stray: Symbol, tileset: &Tileset) -> Error {
        let mut text = String::new();
        tileset.spell(stray, &mut text);
        let error = Error::new(format!("{} is not among the `symbols`", quoted(&text)));
        self.table.blame(error.help("mend the input, or if the statement allows it, add it here"))
    }
}

impl SymbolSet {
    fn new(key: &str, count: Interval, legend: &Legend) -> Result<Self> {
        let symbols = Symbols::parse(key, legend)?;
        let own = legend.symbols().filter(|(symbol, _)| symbols.contains(symbol));
        let mut own: Vec<_> = own.map(|(_, id)| id).collect();
        own.sort_unstable();
        let span = match symbols {
            Symbols::Numbers(span) => Some(span),
            Symbols::One(text) if own.is_empty() => text.parse().ok().map(|only| only..=only),
            Symbols::One(_) | Symbols::Chars(_) => None,
        };
        let numbers = span.iter().flat_map(|span| whole_numbers(span, legend)).collect();
        let decimals = if key.contains('.') { span } else { None };
        Ok(Self { key: key.into(), count, own, numbers, decimals })
    }

    /// Leaves out what a map with one character to a cell cannot spell.
    fn keep_characters(&mut self, tileset: &Tileset) {
        self.own.retain(|id| tileset.symbols[id.index()].chars().count() == 1);
        self.numbers.iter_mut().for_each(|all| *all = *all.start().max(&0)..=*all.end().min(&9));
        self.numbers.retain(|all| !all.is_empty());
        self.decimals = None;
    }

    #[inline]
    pub(crate) fn contains(&self, symbol: Symbol) -> bool {
        match symbol {
            Symbol::Own(id) => self.own.binary_search(&id).is_ok(),
            Symbol::Whole(number) => self.numbers.iter().any(|all| all.contains(&number)),
            Symbol::Decimal(bits) => {
                self.decimals.as_ref().is_some_and(|all| all.contains(&f64::from_bits(bits)))
            }
        }
    }
}

/// The whole numbers of `span` that a range of the legend holds.
fn whole_numbers(span: &RangeInclusive<f64>, legend: &Legend) -> Vec<RangeInclusive<i64>> {
    let wholes = legend.numbered.iter().map(|Numbered { numbers, is_signed, .. }| {
        if *is_signed {
            f64::MIN..=f64::MAX
        } else {
            *numbers.start() as f64..=*numbers.end() as f64
        }
    });
    // A range of whole numbers is also listed among the decimals.
    let ranges = wholes.chain(legend.decimals.iter().map(|range| range.numbers.clone()));
    let overlaps = ranges.map(|range| {
        let (least, most) = (range.start().max(*span.start()), range.end().min(*span.end()));
        [least.ceil() as i64, most.floor() as i64]
    });
    let mut shared: Vec<_> = overlaps.filter(|[least, most]| least <= most).collect();
    shared.sort_unstable();
    shared.dedup();
    shared.into_iter().map(|[least, most]| least..=most).collect()
}
