//! One piece of a config or a library, taken out to be drawn and measured.

use std::num::NonZeroU32;
use std::path::Path;
use std::sync::Arc;

use super::catalog::Catalog;
use super::include::Includes;
use super::terrain::read_terrain_for_worlds;
use crate::base::{Error, Result, files, quoted};
use crate::config::input::grammar::read_grammar;
use crate::config::{BoardSpec, Overrides, Plan, Plugins, keys};
use crate::geometry::Lattice;
use crate::rule::Piece;
use crate::text::{Source, SpannedValue};

pub(crate) struct FoundPiece {
    pub(crate) piece: Piece,
    /// The lattice of the config's board.
    pub(crate) lattice: Lattice,
    pub(crate) terrain: Option<SpannedValue>,
}

/// A table with those of `keys` that `table` has.
fn only(table: &SpannedValue, keys: &[&str]) -> Result<SpannedValue> {
    let mut kept = keys.iter().filter_map(|&key| Some((key, table.get(key)?)));
    kept.try_fold(table.emptied(), |all, (key, value)| all.with(key, value.clone()))
}

/// The key of `[board]`, and its value, that `8`, `10x9` or the name of a map stands for.
fn board_key(board: &str) -> Result<(&'static str, SpannedValue)> {
    let sides = board.split(['x', 'X', ',']).map(|side| side.trim().parse());
    let (key, value) = match sides.collect::<Result<Vec<NonZeroU32>, _>>().as_deref() {
        Ok([side]) => ("size", side.to_string()),
        Ok(sides) => ("size", format!("{sides:?}")),
        Err(_) if files::exists(Path::new(board)) => {
            ("file", serde_json::Value::from(board).to_string())
        }
        Err(_) => {
            let error =
                Error::new(format!("--board {} is neither a size nor a file", quoted(board)));
            return Err(error.help("give `8`, `10x9` or a map"));
        }
    };
    let table = SpannedValue::parse(Source::of("--board", &format!("{key} = {value}"))?)?;
    Ok((key, table.require(key, "")?.clone()))
}

impl Plan {
    /// The piece called `name` in a config or a library.
    pub(crate) fn piece(source: Source, name: &str, plugins: &Plugins) -> Result<FoundPiece> {
        let top = SpannedValue::parse(source)?;
        let names = read_grammar(top.table(keys::TOP)?, &[])?.names;
        let mut includes = Includes::default();
        includes.gather(&top, plugins.libraries)?;
        let spec = Catalog::new(&includes.definitions, plugins, &names)?
            .find(name, &SpannedValue::of_flag("piece", name)?)?;
        if !spec.slots.is_empty() {
            let message = "this piece depends on a case's input, so it has no one diagram";
            return Err(spec.item.error(message));
        }
        // A library has no board, so its offsets say whether it is for a flat one or a cubic one.
        let on = |lattice| spec.piece(&names, None, lattice);
        let (flat, cubic) = (on(Lattice::Square), on(Lattice::Cubic));
        let is_for_both = flat.is_ok() && cubic.is_ok();
        let usual = if flat.is_err() && cubic.is_ok() { Lattice::Cubic } else { Lattice::Square };
        let lattice = top.get("board").map_or(Ok(usual), BoardSpec::lattice)?;
        let offset_parts = (!is_for_both).then_some(lattice.parts());
        let piece = Piece { offset_parts, ..on(lattice)? };
        Ok(FoundPiece { piece, lattice, terrain: spec.terrain_table })
    }

    /// That piece, with a `terrain` that needs no legend.
    pub(crate) fn piece_for_worlds(source: Source, name: &str, plugins: &Plugins) -> Result<Piece> {
        let FoundPiece { mut piece, terrain, .. } = Self::piece(source, name, plugins)?;
        let terrain = terrain.map(|table| read_terrain_for_worlds(&table, plugins)).transpose()?;
        piece.body.terrain = terrain.map(Arc::new);
        Ok(piece)
    }

    /// A plan whose one query is about that piece on every cell. The `board` is a size or a map's file,
    /// and by default the config's own, or else a chessboard.
    pub(crate) fn of_piece(
        source: Source,
        name: &str,
        board: Option<&str>,
        plugins: &Plugins,
    ) -> Result<Self> {
        let top = SpannedValue::parse(source)?;
        let own = top.get("board");
        let board = match own {
            Some(own) if board.is_none() && top.get("input").is_none() => own.clone(),
            _ => {
                let (key, value) = board_key(board.unwrap_or("8"))?;
                only(own.unwrap_or(&top), &["lattice", "stagger", "legend"])?.with(key, value)?
            }
        };
        let query = Source::of("piece", "ask = 'graph'")?;
        let query = SpannedValue::parse(query)?;
        let top = only(&top, &["include", "let", "pieces", "state"])?.with("board", board)?;
        let overrides = Overrides { piece: Some(name), ..Overrides::default() };
        Self::of_table(&top.with("query", query.unplaced())?, plugins, &overrides)
    }
}
