//! [query]: reads each question, and fills in its numbers and cells for a case.

use std::path::PathBuf;

use super::cells::{CellsSpec, names_cell};
use super::legend::Tileset;
use super::pieces::Catalog;
use super::query_keys::{CellList, QUERY_KEYS, Reading, SetNumber, takes};
use super::scalar::Scalar;
use crate::board::TileId;
use crate::error::{Error, Result};
use crate::geometry::{Lattice, Shape};
use crate::input::{Grammar, Record};
use crate::query::{Ask, Query};
use crate::strategy::{Finder, Named};
use crate::text::SpannedValue;

pub(crate) struct QuerySpec {
    pub(crate) table: SpannedValue,
    /// All that does not depend on the case.
    pub(crate) query: Query,
    pub(crate) strategy: String,
    pub(super) dot: Option<PathBuf>,
    cells: Vec<(CellList, CellsSpec)>,
    /// The numbers that depend on the case.
    numbers: Vec<(SetNumber, Scalar)>,
    /// Whether any of its cells or numbers depend on the case.
    pub(crate) varies: bool,
}

/// The question that `table` asks, once it is seen to have only keys that some question takes.
pub(super) fn read_ask(table: &SpannedValue) -> Result<Ask> {
    table
        .check_keys(QUERY_KEYS.iter().map(|key| key.name))?
        .require("ask", "`ask = \"path\"`, or distances, routes, moves, attacks, safe or graph")?
        .choice("question", &Ask::NAMES)
}

fn refuse_other_keys(table: &SpannedValue, ask: Ask) -> Result<()> {
    for (key, _) in table.entries()? {
        if !takes(ask, key.text()?) {
            let own = QUERY_KEYS.iter().filter(|key| (key.is_for)(ask));
            let own: Vec<_> = own.map(|key| key.name).collect();
            let error =
                Error::new(format!("a `{}` query has no key `{}`", ask.name(), key.text()?));
            return Err(key.blame(error.help(format!("its keys are: {}", own.join(", ")))));
        }
    }
    Ok(())
}

/// The tile that `value` names, unless it gives cells.
fn named_tile(
    value: &SpannedValue,
    input: &Grammar,
    tileset: &mut Tileset,
    catalog: &mut Catalog,
) -> Result<Option<TileId>> {
    let is_word = |name: &&str| name.chars().count() == 1 || !name.contains(['[', '|']);
    let Some(name) = value.as_text().filter(|name| input.slot(name).is_none() && is_word(name))
    else {
        return Ok(None);
    };
    match tileset.find(name, value, catalog)? {
        None if !names_cell(name, input) => tileset.require(value, catalog).map(Some),
        found => Ok(found),
    }
}

impl QuerySpec {
    pub(super) fn compile(
        table: &SpannedValue,
        input: &Grammar,
        lattice: Lattice,
        tileset: &mut Tileset,
        catalog: &mut Catalog,
        strategies: &[Named],
    ) -> Result<Self> {
        let ask = read_ask(table)?;
        refuse_other_keys(table, ask)?;
        let (mut query, mut strategy, mut dot) = (Query::new(ask), Finder::AUTO.to_owned(), None);
        let (mut cells, mut numbers) = (Vec::new(), Vec::new());
        for key in QUERY_KEYS.iter() {
            let Some(value) = table.get(key.name) else { continue };
            match &key.reading {
                Reading::Fixed(set) => set(value, catalog, &mut query)?,
                &Reading::Number(set) => match Scalar::compile(value, &input.names)? {
                    fixed if fixed.slots().is_empty() => {
                        set(&fixed, &Record::default(), &mut query)?
                    }
                    varying => numbers.push((set, varying)),
                },
                Reading::CellsOrTile(_)
                    if let Some(tile) = named_tile(value, input, tileset, catalog)? =>
                {
                    query.on_tile = Some(tile)
                }
                &Reading::Cells(list) | &Reading::CellsOrTile(list) => {
                    cells.push((list, CellsSpec::compile(value, input, lattice)?))
                }
                Reading::Strategy => {
                    let finder = Finder::named(value.text()?.trim(), strategies);
                    strategy = finder.map_err(|error| value.blame(error))?.name().to_owned();
                }
                Reading::DotFile if input.read.is_some() => {
                    let message = "a problem has many cases, so it cannot write one `dot` file";
                    return Err(value.error(message));
                }
                Reading::DotFile => {
                    (dot, query.dot) = (Some(value.source.beside(value.text()?)), true)
                }
            }
        }
        let spec =
            Self { table: table.clone(), query, strategy, dot, cells, numbers, varies: false };
        let varies = spec.slots().next().is_some();
        Ok(Self { varies, ..spec })
    }

    pub(super) fn slots(&self) -> impl Iterator<Item = usize> {
        let cells = self.cells.iter().flat_map(|(_, cells)| cells.slots());
        cells.chain(self.numbers.iter().flat_map(|(_, scalar)| scalar.slots()))
    }

    /// Fills in `query` for a case.
    pub(crate) fn bind(&self, shape: &Shape, record: &Record, query: &mut Query) -> Result<()> {
        self.cells.iter().try_for_each(|(list, cells)| cells.list(shape, record, list(query)))?;
        self.numbers.iter().try_for_each(|(set, scalar)| set(scalar, record, query))
    }
}
