//! [query]: reads each question, and fills in its numbers and cells for a case.

use std::path::PathBuf;
use std::sync::Arc;

use super::late_number::LateNumber;
use super::names::QueryNames;
use super::query_keys::{CellsTarget, QUERY_KEYS, SetNumber, Setter, takes};
use super::selection::{Selection, Vocabulary};
use crate::ask::{Ask, Field, Query};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::board::{Storage, TileId};
use crate::config::board::legend::{Tileset, range_ends};
use crate::config::case_view::CaseView;
use crate::config::cells::names_cell;
use crate::config::pieces::catalog::Catalog;
use crate::config::scalar::Scalar;
use crate::formula::Formula;
use crate::geometry::{Lattice, Offset, Shape};
use crate::input::{Grammar, Record};
use crate::strategy::{Finder, Named};
use crate::text::SpannedValue;

pub(crate) struct QuerySpec {
    pub(crate) table: SpannedValue,
    /// All that does not depend on the case.
    pub(crate) query: Query,
    pub(crate) strategy: String,
    pub(crate) dot: Option<PathBuf>,
    cells: Vec<(CellsTarget, Selection)>,
    /// The numbers that depend on the case, and those that depend on earlier answers.
    numbers: Vec<(SetNumber, Scalar)>,
    late_numbers: Vec<(SetNumber, LateNumber)>,
    facing: Option<Formula>,
    /// The names read that it mentions.
    pub(crate) slots: Vec<usize>,
    /// Whether some of it is known only when the board is laid and the earlier queries are answered.
    pub(crate) is_late: bool,
    /// The earlier queries that it may use, each with a field that it uses.
    pub(crate) needs: Vec<(usize, Option<Field>)>,
    /// Whether only `require` uses its answer, so that solving can pass it over.
    pub(crate) is_only_required: bool,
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
        None if value.is("border")
            || value.is("anywhere")
            || range_ends(name).is_some()
            || name.contains(['(', '.']) =>
        {
            Ok(None)
        }
        None if !names_cell(name, input) => tileset.require(value, catalog).map(Some),
        found => Ok(found),
    }
}

impl QuerySpec {
    pub(crate) fn compile(
        table: &SpannedValue,
        input: &Grammar,
        (lattice, queries): (Lattice, &QueryNames),
        tileset: &mut Tileset,
        catalog: &mut Catalog,
        strategies: &[Named],
    ) -> Result<Self> {
        let ask = read_ask(table)?;
        refuse_other_keys(table, ask)?;
        let (mut query, mut strategy, mut dot) = (Query::new(ask), Finder::AUTO.to_owned(), None);
        let (mut cells, mut numbers, mut late_numbers, mut facing) =
            (Vec::new(), Vec::new(), Vec::new(), None);
        let names = &input.names;
        query.toward = table.get("toward").is_some();
        if let Some(from) = table.get("from")
            && query.toward
        {
            return Err(from.error("`toward` takes the place of `from`, so give only one of them"));
        }
        for key in QUERY_KEYS.iter() {
            let Some(value) = table.get(key.name) else { continue };
            match &key.reading {
                Setter::Fixed(set) => set(value, catalog, &mut query)?,
                &Setter::Number(set)
                    if let Some(late) = LateNumber::compile(value, names, queries)? =>
                {
                    late_numbers.push((set, late))
                }
                Setter::Until => query.aims.until = Some(Arc::new(Formula::parse(value, names)?)),
                Setter::Facing => facing = Some(Formula::parse(value, names)?),
                &Setter::Number(set) => match Scalar::compile(value, &input.names)? {
                    fixed if fixed.slots().is_empty() => {
                        set(&fixed, &Record::default(), &mut query)?
                    }
                    varying => numbers.push((set, varying)),
                },
                Setter::CellsOrTile(_)
                    if let Some(tile) = named_tile(value, input, tileset, catalog)? =>
                {
                    query.on_tile = Some(tile)
                }
                &Setter::Cells(list) | &Setter::CellsOrTile(list) => {
                    let words = Vocabulary { input, lattice, legend: &tileset.legend, queries };
                    cells.push((list, Selection::compile(value, words)?))
                }
                Setter::Strategy => {
                    let finder = Finder::named(value.text()?.trim(), strategies);
                    strategy = finder.map_err(|error| value.blame(error))?.choice.name().to_owned();
                }
                Setter::DotFile if input.read.is_some() => {
                    let message = "a problem has many cases, so it cannot write one `dot` file";
                    return Err(value.error(message));
                }
                Setter::DotFile => {
                    (dot, query.dot) = (Some(value.source.beside(value.text()?)), true)
                }
            }
        }
        query.may_lack_ends = cells.iter().any(|(_, cells)| cells.is_late());
        let is_late = query.may_lack_ends || facing.is_some() || !late_numbers.is_empty();
        let own = || facing.iter().chain(query.aims.until.as_deref());
        let formulas = own().chain(cells.iter().flat_map(|(_, cells)| cells.formulas()));
        let needs =
            formulas.flat_map(Formula::mentions).filter_map(|mention| queries.need(mention));
        let needs =
            needs.chain(late_numbers.iter().flat_map(|(_, late)| late.needs.clone())).collect();
        let slots = (cells.iter().flat_map(|(_, cells)| cells.slots(names)))
            .chain(numbers.iter().flat_map(|(_, scalar)| scalar.slots()))
            .chain(late_numbers.iter().flat_map(|(_, late)| late.slots.clone()))
            .chain(own().flat_map(|formula| formula.slots(names)))
            .collect();
        Ok(Self {
            table: table.clone(),
            query,
            strategy,
            dot,
            cells,
            numbers,
            late_numbers,
            facing,
            slots,
            is_late,
            needs,
            is_only_required: false,
        })
    }

    /// Whether any of it depends on what a case reads.
    #[inline]
    pub(crate) fn varies(&self) -> bool {
        !self.slots.is_empty()
    }

    /// Fills in `query` for a case, but for what is late.
    pub(crate) fn bind(&self, shape: &Shape, record: &Record, query: &mut Query) -> Result<()> {
        self.cells
            .iter()
            .try_for_each(|((list, _), cells)| cells.list_plain(shape, record, list(query)))?;
        self.numbers.iter().try_for_each(|(set, scalar)| set(scalar, record, query))
    }

    /// Fills in the rest.
    pub(crate) fn bind_late(
        &self,
        view: &CaseView,
        board: &Storage,
        query: &mut Query,
    ) -> Result<()> {
        let (evaluator, record) = (view.evaluator(board), view.record);
        for ((list, only_open), cells) in self.cells.iter().filter(|(_, cells)| cells.is_late()) {
            cells.list(evaluator, record, *only_open, list(query))?;
        }
        for (set, late) in &self.late_numbers {
            let number = late.evaluate(evaluator, record, view.input.names.len())?;
            number.map(|number| set(&number, record, query)).transpose()?;
        }
        let Some(formula) = &self.facing else { return Ok(()) };
        let Some([layer, row, col]) = evaluator.offset(formula)? else { return Ok(()) };
        let facing = *query.aims.facing.insert(Offset::cubic(layer, row, col));
        if facing == Offset::ZERO {
            return Err(formula.item.blame(
                Error::new("a facing cannot be zero").help("leave `facing` out to start with none"),
            ));
        }
        limits::OFFSET.check(facing.longest()).map_err(|error| formula.item.blame(error))
    }
}
