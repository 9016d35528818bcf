//! A piece's `terrain`. Its stand-ins become tiles of the config that have no symbol.

use std::sync::Arc;

use super::catalog::{Catalog, PieceSpec};
use crate::base::{Result, limits};
use crate::board::{Class, StandIn, Terrain, TileId};
use crate::config::Plugins;
use crate::config::board::legend::{Tileset, named_tile, own_cost};
use crate::config::board::symbols::{Symbols, ranges_and_singles};
use crate::formula::Names;
use crate::text::{Kind, SpannedValue, unknown};

/// Compiles the terrain of each piece in use, and checks that of each piece that `top` has `defined`.
pub(crate) fn read_terrains(
    catalog: &mut Catalog,
    defined: &[PieceSpec],
    tileset: &mut Tileset,
    top: &SpannedValue,
) -> Result<()> {
    let mut spare = None;
    for table in defined.iter().filter_map(|spec| spec.terrain_table.as_ref()) {
        let tileset = spare.get_or_insert_with(|| tileset.clone());
        TerrainReader { tileset, catalog }.read(table, true)?;
    }
    for index in 0..catalog.used.len() {
        let Some(table) = catalog.used[index].terrain_table.clone() else { continue };
        // A library may know of symbols that this legend lacks.
        let is_strict = Arc::ptr_eq(&table.source, &top.source);
        let terrain = TerrainReader { tileset, catalog }.read(&table, is_strict)?;
        catalog.used[index].terrain = Some(Arc::new(terrain));
    }
    Ok(())
}

/// A terrain for a board that has costs and no legend. A number stands for the ground of that cost.
pub(super) fn read_terrain_for_worlds(table: &SpannedValue, plugins: &Plugins) -> Result<Terrain> {
    let (names, numbers) = (Names::default(), table.replaced(Kind::Text("numbers".into())));
    let catalog = &mut Catalog::new(&[], plugins, &names)?;
    let tileset = &mut Tileset::compile(Some(&numbers), None, catalog)?;
    let listed = TerrainReader { tileset, catalog }.read(table, false)?;
    if !tileset.distinct_hooks.is_empty() {
        let error = table.error("a `World` cannot follow the formulas of this `terrain`");
        return Err(error.help("ask this question in a config"));
    }
    let tile = |id| *tileset.tile(id);
    let made = |stand_in| match stand_in {
        StandIn::Listed(id) => StandIn::New(tile(id)),
        StandIn::New(_) => stand_in,
    };
    let by_tile = listed.by_id.iter().filter_map(|(&id, &own)| Some((tile(id), tile(own?))));
    Ok(Terrain {
        by_tile: by_tile.filter(|(usual, _)| !usual.is_marked()).collect(),
        by_cost: listed.by_number.into_iter().map(|(costs, own)| (costs, own.map(tile))).collect(),
        by_class: listed.by_class.map(|own| own.map(made)),
        ..Terrain::default()
    })
}

struct TerrainReader<'a, 'b> {
    tileset: &'a mut Tileset,
    catalog: &'a mut Catalog<'b>,
}

impl TerrainReader<'_, '_> {
    fn read(&mut self, table: &SpannedValue, is_strict: bool) -> Result<Terrain> {
        let (mut terrain, legend) = (Terrain::default(), Arc::clone(&self.tileset.legend));
        // A tile with hooks is more than floor.
        let hooked =
            (0..).map(TileId).zip(&self.tileset.hooks).filter(|(_, hooks)| hooks.is_some());
        let is_open = |id: &TileId| self.tileset.tile(*id).piece.is_none();
        terrain.by_id.extend(hooked.map(|(id, _)| id).filter(is_open).map(|id| (id, None)));
        for (key, value) in ranges_and_singles(table)?.concat() {
            let text = key.text()?;
            let class = Class::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
            if let Some(&(_, class)) = class
                && legend.get(text).is_none()
            {
                terrain.by_class[class as usize] =
                    Some(StandIn::Listed(self.stand_in(value, text)?));
                continue;
            }
            match Symbols::parse(text, &legend) {
                Ok(symbols) => self.add_symbols(&symbols, value, &mut terrain)?,
                Err(_) if !is_strict => {}
                Err(error) => {
                    let help = "a key is a symbol, a range, floor, wall, pit, friend or enemy";
                    return Err(key.blame(error.help(help)));
                }
            }
        }
        // A piece is known by its own symbol on any ground.
        for id in (0..self.tileset.symbols.len() as u32).map(TileId) {
            if let Some(stack) = self.tileset.footing(id).stack
                && let Some(&stand_in) = terrain.by_id.get(&stack.piece)
            {
                terrain.by_id.entry(id).or_insert(stand_in);
            }
        }
        Ok(terrain)
    }

    fn add_symbols(
        &mut self,
        symbols: &Symbols,
        value: &SpannedValue,
        terrain: &mut Terrain,
    ) -> Result<()> {
        let is_priced = is_priced(value);
        // As in a legend, each symbol of a range is a portal of its own.
        let is_shared = !is_priced && value.get("portal").is_none();
        let mut shared = is_shared.then(|| self.stand_in(value, "")).transpose()?;
        for (id, symbol) in (0..).map(TileId).zip(self.tileset.symbols.clone()) {
            if !symbol.is_empty() && symbols.contains(&symbol) {
                let stand_in = shared.map_or_else(|| self.stand_in(value, &symbol), Ok)?;
                terrain.by_id.insert(id, Some(stand_in));
            }
        }
        let numbers = match symbols {
            Symbols::One(text) => text.parse().ok().map(|number| number..=number),
            Symbols::Numbers(range) => Some(range.clone()),
            Symbols::Chars(_) => None,
        };
        if let Some(numbers) = numbers {
            if !is_priced && shared.is_none() {
                shared = Some(self.stand_in(value, "")?);
            }
            terrain.by_number.push((numbers, shared));
        }
        Ok(())
    }

    /// The tile that `value` gives in place of `symbol`: a cost, a tile's name or symbol, or a table.
    fn stand_in(&mut self, value: &SpannedValue, symbol: &str) -> Result<TileId> {
        let name = value.as_text().map(str::trim);
        let listed = name.and_then(|name| self.tileset.legend.get(name));
        let is_cost = !matches!(value.kind, Kind::Table(_)) && name.and_then(named_tile).is_none();
        let is_word = |name: &&str| name.chars().all(char::is_alphabetic) && !is_priced(value);
        let is_read = |name: &&str| self.catalog.value_names.has(name);
        if let Some(name) =
            name.filter(|name| is_cost && listed.is_none() && is_word(name) && !is_read(name))
        {
            let error = unknown("tile", name, ["floor", "wall", "pit", "sqrt2"]);
            return Err(value.blame(error));
        }
        let id = match listed {
            Some(id) => id,
            None => {
                let blame = |error| value.blame(error);
                let tile =
                    if is_cost { &value.emptied().with("cost", value.clone())? } else { value };
                let mut spec = self.tileset.read(tile, self.catalog)?;
                if is_priced(value) {
                    spec.tile.cost = own_cost(symbol).map_err(blame)?;
                }
                limits::SYMBOLS.check(self.tileset.symbols.len()).map_err(blame)?;
                self.tileset.add("", spec)
            }
        };
        match self.tileset.tile(id).piece {
            Some(_) => Err(value.error("`terrain` cannot make a tile a piece")),
            None => Ok(id),
        }
    }
}

fn is_priced(value: &SpannedValue) -> bool {
    value.get("cost").unwrap_or(value).is("symbol")
}
