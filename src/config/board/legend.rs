//! The tiles of a config: its legend, and those that it names elsewhere.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::named_legend::{CHESS, NamedLegend};
use super::symbols::{char_range, is_range, range_ends, ranges_and_singles};
use crate::ask::Key;
use crate::base::{Cause, Decimal, Error, Number, Price, Result, limits, quoted};
use crate::board::{Footing, Palette, PieceId, Side, Sight, Stack, Standing, Tile, TileId};
use crate::config::pieces::hooks::{constant_cost, read_hooks};
use crate::config::{Catalog, Scalar, Scope, keys};
use crate::formula::Names;
use crate::input::Record;
use crate::map::{Decimals, Legend, Numbered, RangeTile, Symbol, WATER};
use crate::rule::Hooks;
use crate::text::{Kind, SpannedValue, Value, unknown};

const NAMED: [(&str, Tile); 5] = [
    ("floor", Tile::FLOOR),
    ("wall", Tile::WALL),
    ("pit", Tile::PIT),
    ("start", Tile::START),
    ("goal", Tile::GOAL),
];

/// Every tile that a config can put on its board, by id.
#[derive(Clone)]
pub(crate) struct Tileset {
    tiles: Vec<TileSpec>,
    pub(crate) legend: Arc<Legend>,
    /// The symbol of each tile, or an empty string.
    pub(crate) symbols: Vec<Arc<str>>,
    /// The hooks of each tile; and each different set of them, once.
    pub(crate) hooks: Vec<Option<Arc<Hooks>>>,
    pub(crate) distinct_hooks: Vec<Arc<Hooks>>,
    /// The names read that costs depend on.
    pub(crate) slots: Vec<usize>,
    /// The water of a Moving AI map, unless the legend says what that is.
    pub(crate) water: Option<TileId>,
    /// Whether a piece that is placed by its name is known by that, and not by a symbol that it has.
    pub(crate) keeps_names: bool,
    /// The names of such pieces.
    pub(crate) placed_names: FxHashMap<TileId, Arc<str>>,
}

#[derive(Clone)]
pub(crate) struct TileSpec {
    pub(crate) tile: Tile,
    /// The cost and the jump, where they wait for the numbers of a case.
    cost: Option<SpannedValue>,
    jump: Option<SpannedValue>,
    /// Its place among the distinct hooks.
    hooks: Option<usize>,
    value: Option<SpannedValue>,
    /// The place of its symbol in its range.
    place: Option<i64>,
    footing: Footing,
}

impl From<Tile> for TileSpec {
    fn from(tile: Tile) -> Self {
        Self {
            tile,
            cost: None,
            jump: None,
            hooks: None,
            value: None,
            place: None,
            footing: <_>::default(),
        }
    }
}

impl Tileset {
    pub(crate) fn compile(
        legend: Option<&SpannedValue>,
        fen: Option<&SpannedValue>,
        catalog: &mut Catalog,
    ) -> Result<Self> {
        let mut tileset = Self {
            tiles: Vec::new(),
            legend: Arc::new(Legend::new()),
            symbols: Vec::new(),
            hooks: Vec::new(),
            distinct_hooks: Vec::new(),
            slots: Vec::new(),
            water: None,
            keeps_names: false,
            placed_names: FxHashMap::default(),
        };
        for (symbol, tile) in Legend::STANDARD {
            tileset.add(symbol, tile.into());
        }
        let symbols = Arc::make_mut(&mut tileset.legend);
        (symbols.first_own, symbols.is_given) = (TileId(symbols.ids() as u32), legend.is_some());
        let named = legend.map(NamedLegend::of).transpose()?.flatten();
        if matches!(named, Some(NamedLegend::Numbers)) {
            tileset.add_every_number();
        }
        let army = named.and_then(NamedLegend::army).zip(legend).or(fen.map(|fen| (&CHESS, fen)));
        if let Some((army, asker)) = army {
            for &(symbol, name) in army.pieces {
                let piece = catalog.id(name, asker)?;
                tileset.add(symbol, white(piece).into());
                tileset.add_black_twin(symbol);
            }
        }
        if let (Some(table), None) = (legend, named) {
            tileset.add_entries(table, catalog)?;
            if fen.is_some() {
                tileset.add_black_twins(table.entries()?);
            }
            tileset.drop_replaced_marks();
        }
        Ok(tileset)
    }

    fn add_every_number(&mut self) {
        let tile = RangeTile { like: self.add("", Tile::FLOOR.into()), priced: false };
        let every = Numbered { numbers: 0..=u64::MAX, tile, is_portal: false, is_signed: true };
        Arc::make_mut(&mut self.legend).numbered.push(every);
    }

    fn add_entries(&mut self, table: &SpannedValue, catalog: &mut Catalog) -> Result<()> {
        let mut stacks = Vec::new();
        for group in ranges_and_singles(table)? {
            Arc::make_mut(&mut self.legend).first_single = TileId(self.tiles.len() as u32);
            for entry @ (key, value) in group {
                if matches!(value.kind, Kind::List(_)) {
                    stacks.push(entry);
                    continue;
                }
                let spec = self.read(value, catalog)?;
                let priced = value.get("cost").is_some_and(|cost| cost.is("symbol"));
                self.add_entry(key, spec, priced).map_err(|error| key.blame(error))?;
            }
        }
        stacks.into_iter().try_for_each(|(key, both)| self.add_stack(key, both, catalog))
    }

    /// Adds a piece that stands on a tile. `both` has their symbols.
    fn add_stack(
        &mut self,
        key: &SpannedValue,
        both: &SpannedValue,
        catalog: &mut Catalog,
    ) -> Result<()> {
        let [above, below] = both.items() else {
            return Err(both.expected("two symbols: a piece's, and that of the tile under it"));
        };
        if is_range(key.text()?) {
            return Err(key.error("a piece on a tile needs a single symbol, and not a range"));
        }
        let (piece, ground) = (self.require(above, catalog)?, self.require(below, catalog)?);
        let is_stack = self.footing(piece).stack.is_some();
        let Some(standing) = self.tile(piece).piece.filter(|_| !is_stack) else {
            return Err(above.error("the first of two symbols must be that of a piece alone"));
        };
        if self.tile(ground).sight != Sight::Open {
            return Err(below.error("the second of two symbols must be ground to stand on"));
        }
        let mut spec = self.tiles[ground.index()].clone();
        spec.tile = spec.tile.with_piece(standing);
        spec.tile.start |= self.tile(piece).start;
        spec.tile.goal |= self.tile(piece).goal;
        spec.footing = Footing { stack: Some(Stack { piece, ground }), ..self.footing(piece) };
        self.add(key.text()?, spec);
        Ok(())
    }

    pub(crate) fn footing(&self, id: TileId) -> Footing {
        self.tiles[id.index()].footing
    }

    /// What the piece on a tile is known by.
    pub(crate) fn piece_symbol(&self, id: TileId) -> &Arc<str> {
        let own = self.footing(id).stack.map_or(id, |stack| stack.piece);
        self.placed_names.get(&own).unwrap_or(&self.symbols[own.index()])
    }

    /// Gives each of `entries` a black twin, unless its lower case is among them too.
    fn add_black_twins(&mut self, entries: &[(SpannedValue, SpannedValue)]) {
        let symbols = || entries.iter().filter_map(|(key, _)| key.as_text());
        for symbol in symbols() {
            let lower = symbol.to_lowercase();
            if !symbols().any(|other| other == lower) {
                self.add_black_twin(symbol);
            }
        }
    }

    /// Where the user has a symbol for a mark, the usual one would be a second mark that nobody meant.
    fn drop_replaced_marks(&mut self) {
        let own = self.legend.first_own;
        for (symbol, usual) in Legend::STANDARD {
            let is_replaced = self.tiles[own.index()..]
                .iter()
                .any(|spec| spec.tile.start && usual.start || spec.tile.goal && usual.goal);
            if let Some(id) = self.legend.get(symbol).filter(|&id| id < own && is_replaced) {
                Arc::make_mut(&mut self.legend).remove(symbol.as_bytes()[0]);
                self.symbols[id.index()] = "".into();
            }
        }
    }

    /// Gives the water of a Moving AI map a tile of its own, so that a start on it can be told.
    pub(crate) fn add_water(&mut self) {
        if self.legend.get(WATER).is_none() {
            self.water = Some(self.add(WATER, Tile::WALL.into()));
        }
    }

    /// The tile that `item` describes. Its hooks and its slots are noted, but it is not yet added.
    pub(crate) fn read(&mut self, item: &SpannedValue, catalog: &mut Catalog) -> Result<TileSpec> {
        let scope = Scope::new(catalog.value_names, None, None);
        let (mut spec, hooks) = read_tile(item, catalog, &scope)?;
        spec.hooks = hooks.as_ref().map(|_| self.distinct_hooks.len());
        self.distinct_hooks.extend(hooks);
        self.slots.extend(scope.slots.take());
        Ok(spec)
    }

    pub(crate) fn add(&mut self, symbol: &str, spec: TileSpec) -> TileId {
        let id = Arc::make_mut(&mut self.legend).add(symbol, spec.tile);
        self.hooks.push(spec.hooks.map(|at| Arc::clone(&self.distinct_hooks[at])));
        self.tiles.push(spec);
        self.symbols.push(symbol.into());
        id
    }

    /// Makes the lower case of a white piece's symbol the black piece, as a FEN has it.
    fn add_black_twin(&mut self, symbol: &str) {
        let standing = self.legend.get(symbol).and_then(|id| self.tile(id).piece);
        if let Some(Standing { piece, side: Side::White }) = standing {
            let twin = Tile::standing(Standing { piece, side: Side::Black });
            self.add(&symbol.to_lowercase(), twin.into());
        }
    }

    /// `priced` says that each symbol costs its own number.
    fn add_entry(&mut self, key: &SpannedValue, spec: TileSpec, priced: bool) -> Result<()> {
        let key = key.text()?;
        let decimals = Decimals::parse(key);
        let symbols: Vec<String> = match range_ends(key) {
            // The key is a symbol too, for a map that spells it.
            None if decimals.is_some() => {
                self.add_range(key, spec, priced, decimals);
                return Ok(());
            }
            None if key.is_empty() => return Err(Error::new("a symbol cannot be empty")),
            None => vec![key.into()],
            Some((first, last)) => match (first.parse::<u64>(), last.parse::<u64>()) {
                // A range from one digit to another is of characters.
                (Ok(first), Ok(last)) if first <= last && key.len() > "0-9".len() => {
                    let (numbers, is_portal) = (first..=last, spec.tile.jump.is_some());
                    let tile = self.add_range("", spec, priced, decimals);
                    let range = Numbered { numbers, tile, is_portal, is_signed: false };
                    Arc::make_mut(&mut self.legend).numbered.push(range);
                    return Ok(());
                }
                _ => char_range(key).into_iter().flatten().map(String::from).collect(),
            },
        };
        if symbols.is_empty() {
            return Err(Error::new("this range runs backwards"));
        }
        limits::SYMBOLS.check(self.tiles.len() + symbols.len())?;
        for (place, symbol) in (0..).zip(symbols) {
            // A single symbol keeps its place in the range that it is an exception to.
            let in_range = || self.legend.get(&symbol).and_then(|id| self.tiles[id.index()].place);
            let place = range_ends(key).map(|_| place).or_else(in_range);
            let mut spec = TileSpec { place, ..spec.clone() };
            if priced {
                spec.tile.cost = own_cost(&symbol)?;
            }
            self.add(&symbol, spec);
        }
        if decimals.is_some() {
            self.add_range("", spec, priced, decimals);
        }
        Ok(())
    }

    /// Adds the tile that the numbers of a range are like, and gives it to the `decimals`.
    fn add_range(
        &mut self,
        symbol: &str,
        spec: TileSpec,
        priced: bool,
        decimals: Option<RangeInclusive<f64>>,
    ) -> RangeTile {
        let tile = RangeTile { like: self.add(symbol, spec), priced };
        let ranges = &mut Arc::make_mut(&mut self.legend).decimals;
        ranges.extend(decimals.map(|numbers| Decimals { numbers, tile }));
        tile
    }

    /// The tile that `name` is: a symbol, a tile's name or a piece's name, never Betza.
    pub(crate) fn find(
        &mut self,
        name: &str,
        item: &SpannedValue,
        catalog: &mut Catalog,
    ) -> Result<Option<TileId>> {
        if let Some(id) = self.legend.get(name) {
            return Ok(Some(id));
        }
        if let Some(number) = self.legend.number(name)
            && let Some(range) =
                self.legend.range_of(number).map(|at| self.legend.numbered[at].tile)
        {
            let mut spec = self.tiles[range.like.index()].clone();
            spec.tile.cost = if range.priced { Price::whole(number) } else { spec.tile.cost };
            return Ok(Some(self.add(name, spec)));
        }
        let exact = catalog.names().find(|&piece| piece == name);
        let piece =
            exact.or_else(|| catalog.names().find(|piece| piece.eq_ignore_ascii_case(name)));
        let tile = match (named_tile(name), piece) {
            (Some(tile), _) => tile,
            (None, Some(piece)) if self.keeps_names => {
                let known = self.placed_names.iter().find(|(_, name)| ***name == *piece);
                let id = match known {
                    Some((&id, _)) => id,
                    None => self.add("", white(catalog.id(piece, item)?).into()),
                };
                self.placed_names.insert(id, piece.into());
                return Ok(Some(id));
            }
            (None, Some(piece)) => white(catalog.id(piece, item)?),
            (None, None) => return Ok(None),
        };
        Ok(Some(self.plain(tile)))
    }

    /// The tile of a white piece, with no symbol unless the legend has one for it.
    pub(crate) fn of_piece(&mut self, piece: PieceId) -> TileId {
        self.plain(white(piece))
    }

    /// The id of `tile` with nothing more to it. It is added if need be.
    fn plain(&mut self, tile: Tile) -> TileId {
        let is_plain = |spec: &TileSpec| {
            let is_alone = spec.footing == Footing::default();
            spec.cost.is_none() && spec.hooks.is_none() && spec.value.is_none() && is_alone
        };
        let known = self.tiles.iter().position(|spec| spec.tile == tile && is_plain(spec));
        known.map_or_else(|| self.add("", tile.into()), |index| TileId(index as u32))
    }

    /// As [`Self::find`], for a string that must be a tile.
    pub(crate) fn require(&mut self, item: &SpannedValue, catalog: &mut Catalog) -> Result<TileId> {
        let name = item.text()?;
        self.find(name, item, catalog)?.ok_or_else(|| {
            let symbols =
                self.symbols.iter().map(|symbol| &**symbol).filter(|symbol| !symbol.is_empty());
            item.blame(unknown("tile", name, tile_names(catalog).chain(symbols)))
        })
    }

    pub(crate) fn tile(&self, id: TileId) -> &Tile {
        &self.tiles[id.index()].tile
    }

    /// Appends `symbol` as a map has it.
    #[inline]
    pub(crate) fn spell(&self, symbol: Symbol, text: &mut String) {
        match symbol {
            Symbol::Own(id) => text.push_str(&self.symbols[id.index()]),
            Symbol::Whole(number) => text.push_str(itoa::Buffer::new().format(number)),
            Symbol::Decimal(bits) => text.push_str(&f64::from_bits(bits).to_string()),
        }
    }

    /// The first symbol that marks a start, or else a goal.
    pub(crate) fn mark_symbol(&self, is_start: bool) -> Option<&str> {
        let marks = |&(_, id): &(&str, TileId)| {
            if is_start { self.tile(id).start } else { self.tile(id).goal }
        };
        let first = self.legend.symbols().filter(marks).map(|(_, id)| id).min()?;
        Some(&self.symbols[first.index()])
    }

    /// The place of a tile's hooks among the distinct ones.
    pub(crate) fn hooks_place(&self, id: TileId) -> Option<usize> {
        self.tiles[id.index()].hooks
    }

    /// The `.value` of each tile: its key `value`, else its symbol's number, else its place. A piece
    /// on a tile has that tile's.
    pub(crate) fn values(&self, scope: &Scope) -> Result<Vec<Option<Number>>> {
        let value = |(spec, symbol): (&TileSpec, &Arc<str>)| match &spec.value {
            Some(value) => scope.evaluate(value, Number::Whole(0), Scalar::number).map(Some),
            None => {
                let stack = spec.footing.stack;
                let symbol = stack.map_or(symbol, |stack| &self.symbols[stack.ground.index()]);
                let written =
                    Decimal::parse(symbol).and_then(|exact| Value::from(exact).number().ok());
                Ok(written.or(spec.place.map(Number::Whole)))
            }
        };
        self.tiles.iter().zip(&self.symbols).map(value).collect()
    }

    /// The palette for a case, or with none, with stand-ins for the numbers to come.
    pub(crate) fn palette(&self, names: &Names, record: Option<&Record>) -> Result<Palette> {
        let (mut palette, scope) = (Palette::default(), Scope::new(names, record, None));
        for TileSpec { tile, cost, jump, hooks, footing, .. } in &self.tiles[palette.len()..] {
            let cost = cost.as_ref().map_or(Ok(tile.cost), |cost| scope.price(cost))?;
            let jump = jump.as_ref().map(|jump| scope.price(jump)).transpose()?.or(tile.jump);
            let ground = match footing.stack {
                Some(stack) => Some(stack.ground),
                None => tile.piece.and(*hooks).map(|_| TileId(palette.len() as u32)),
            };
            palette.push_on(Tile { cost, jump, ..*tile }, ground);
        }
        Ok(palette)
    }
}

/// The cost that `cost = "symbol"` gives.
pub(crate) fn own_cost(symbol: &str) -> Result<Price> {
    if let Ok(whole) = symbol.parse() {
        return Price::of(Number::Whole(whole));
    }
    let refusal =
        || Error::new(format!("{} is no number, so it cannot be its own cost", quoted(symbol)));
    Price::of(Number::of_decimal(symbol).ok_or_else(refusal)??)
}

pub(crate) fn named_tile(name: &str) -> Option<Tile> {
    NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, tile)| tile)
}

fn tile_names<'a>(catalog: &Catalog<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    NAMED.map(|(name, _)| name).into_iter().chain(catalog.names())
}

fn white(piece: PieceId) -> Tile {
    Tile::standing(Standing { piece, side: Side::White })
}

fn read_tile(
    item: &SpannedValue,
    catalog: &mut Catalog,
    scope: &Scope,
) -> Result<(TileSpec, Option<Arc<Hooks>>)> {
    if let Kind::Text(name) = &item.kind {
        if let Some(tile) = named_tile(name.trim()) {
            return Ok((tile.into(), None));
        }
        let piece = catalog.id(name.trim(), item).map_err(|error| {
            if !error.is_because(&Cause::UnknownName) {
                return error;
            }
            item.blame(unknown("tile or piece", name, tile_names(catalog)))
        })?;
        return Ok((white(piece).into(), None));
    }
    item.entries()
        .map_err(|_| item.expected("a tile's name, a piece or a table such as { cost = 3 }"))?;
    item.table(keys::TILE)?;
    let side = item.read("side", |side| side.choice("side", &Side::NAMES))?.unwrap_or(Side::White);
    let piece = item.read("piece", |name| catalog.id(name.text()?.trim(), name))?;
    let mut tile = piece.map_or(Tile::FLOOR, |piece| Tile::standing(Standing { piece, side }));
    let portal = item.read("portal", SpannedValue::flag)?.unwrap_or(false);
    item.refuse_without("side", "`piece`", piece.is_some())?;
    item.refuse_without("join", "`piece`", piece.is_some())?;
    let joins = item.read("join", SpannedValue::flag)?.unwrap_or(false);
    item.refuse_without("jump", "`portal = true`", portal)?;
    let hooks = read_hooks(item, scope.names, &|_| true)?;
    let cost = constant_cost(item, hooks.as_ref()).filter(|cost| !cost.is("symbol"));
    let (jump, value) = (item.get("jump"), item.get("value").cloned());
    item.read("value", |value| scope.evaluate(value, Number::Whole(0), Scalar::number))?;
    tile.cost = cost.map_or(Ok(Price::ONE), |cost| scope.price(cost))?;
    tile.jump = jump.map(|jump| scope.price(jump)).transpose()?.or(portal.then_some(Price::ONE));
    for mark in item.items_under("mark") {
        *(if mark.choice("mark", &Key::ENDS)? { &mut tile.start } else { &mut tile.goal }) = true;
    }
    tile.may_end = item.read("end", SpannedValue::flag)?.unwrap_or(true);
    tile.bare_mark = tile.is_marked() && item.entries()?.len() == 1;
    let waits = !scope.slots.borrow().is_empty();
    let (cost, jump) = if waits { (cost.cloned(), jump.cloned()) } else { (None, None) };
    let footing = Footing { joins, stack: None };
    Ok((TileSpec { cost, jump, value, footing, ..tile.into() }, hooks))
}
