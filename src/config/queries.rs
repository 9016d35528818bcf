//! [query]: reads each question, and fills in its numbers and cells for a case.

use std::path::PathBuf;

use super::cells::{CellsSpec, names_cell};
use super::keys;
use super::legend::{ENDS, Tileset};
use super::pieces::Catalog;
use super::scalar::Scalar;
use crate::board::Side;
use crate::cost::{Number, Ratio};
use crate::error::{Error, Result};
use crate::geometry::{Lattice, Shape};
use crate::input::{Grammar, Record};
use crate::query::{Ask, On, Query};
use crate::scene::Attackers;
use crate::strategy::{Finder, Named};
use crate::text::SpannedValue;

pub(super) const ATTACKERS: [(&str, Attackers); 3] =
    [("white", Some(Side::White)), ("black", Some(Side::Black)), ("all", None)];

pub(crate) struct QuerySpec {
    pub(crate) table: SpannedValue,
    /// All that does not depend on the case.
    pub(crate) query: Query,
    pub(crate) strategy: String,
    pub(super) dot: Option<PathBuf>,
    from: Option<CellsSpec>,
    to: Option<CellsSpec>,
    on: Option<CellsSpec>,
    numbers: Vec<(NumberKey, Scalar)>,
    /// Whether any of its cells or numbers depend on the case.
    pub(crate) varies: bool,
}

#[derive(Clone, Copy)]
enum NumberKey {
    Near,
    Within,
    Limit,
    Weight,
}

/// Whether the question `ask` takes `key`.
pub(super) fn takes(ask: Ask, key: &str) -> bool {
    match key {
        "on" => !ask.has_mover(),
        "piece" | "side" | "avoid" | "exempt" => ask.has_mover(),
        "from" => ask.has_mover() && ask != Ask::Graph,
        "to" => ask.has_goals(),
        "ties" | "near" | "closest" => ask == Ask::Path,
        "within" => ask == Ask::Distances,
        "dot" => ask == Ask::Graph,
        _ => true,
    }
}

pub(super) fn read_ask(table: &SpannedValue) -> Result<Ask> {
    table
        .table(keys::QUERY)?
        .require("ask", "`ask = \"path\"`, or distances, routes, moves, attacks, safe or graph")?
        .choice("question", &Ask::NAMES)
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
        let mut query = read_fixed(table, catalog)?;
        let cells = |key: &str| table.read(key, |item| CellsSpec::compile(item, input, lattice));
        let on = match table.get("on").map(|item| (item, item.as_text())) {
            Some((item, Some(name)))
                if input.slot(name).is_none()
                    && (name.chars().count() == 1 || !name.contains(['[', '|'])) =>
            {
                match tileset.find(name, item, catalog)? {
                    None if names_cell(name, input) => cells("on")?,
                    found => {
                        query.on =
                            On::Tile(found.map_or_else(|| tileset.require(item, catalog), Ok)?);
                        None
                    }
                }
            }
            _ => cells("on")?,
        };
        let mut numbers = Vec::new();
        for (name, key) in [
            ("near", NumberKey::Near),
            ("within", NumberKey::Within),
            ("limit", NumberKey::Limit),
            ("weight", NumberKey::Weight),
        ] {
            numbers.extend(
                table
                    .read(name, |item| Scalar::compile(item, &input.names))?
                    .map(|scalar| (key, scalar)),
            );
        }
        let strategy = table.read("strategy", |item| {
            Finder::named(item.text()?.trim(), strategies).map_err(|error| item.blame(error))
        })?;
        let strategy = strategy.as_ref().map_or(Finder::AUTO, Finder::name).to_owned();
        let dot = table.read("dot", |item| Ok(item.source.beside(item.text()?)))?;
        if let Some(item) = table.get("dot").filter(|_| input.read.is_some()) {
            return Err(item.error("a problem has many cases, so it cannot write one `dot` file"));
        }
        query.dot = dot.is_some();
        let (from, to) = (cells("from")?, cells("to")?);
        for (key, scalar) in numbers.iter().filter(|(_, scalar)| scalar.slots().is_empty()) {
            key.set(scalar, &Record::default(), &mut query)?;
        }
        numbers.retain(|(_, scalar)| !scalar.slots().is_empty());
        let spec = Self {
            table: table.clone(),
            query,
            strategy,
            dot,
            from,
            to,
            on,
            numbers,
            varies: false,
        };
        let varies = spec.slots().next().is_some();
        Ok(Self { varies, ..spec })
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = usize> {
        let cells =
            [&self.from, &self.to, &self.on].into_iter().flatten().flat_map(CellsSpec::slots);
        cells.chain(self.numbers.iter().flat_map(|(_, scalar)| scalar.slots()))
    }

    /// Fills in `query` for a case.
    pub(crate) fn bind(&self, shape: &Shape, record: &Record, query: &mut Query) -> Result<()> {
        for (cells, nodes) in [(&self.from, &mut query.from), (&self.to, &mut query.to)] {
            if let Some(cells) = cells {
                cells.list(shape, record, nodes.get_or_insert_default())?;
            }
        }
        if let Some(cells) = &self.on {
            let mut nodes = if let On::Cells(nodes) = &mut query.on {
                std::mem::take(nodes)
            } else {
                Vec::new()
            };
            cells.list(shape, record, &mut nodes)?;
            query.on = On::Cells(nodes);
        }
        self.numbers.iter().try_for_each(|(key, scalar)| key.set(scalar, record, query))
    }
}

impl NumberKey {
    fn set(self, scalar: &Scalar, record: &Record, query: &mut Query) -> Result<()> {
        match self {
            Self::Near => query.near = scalar.at_least(0, record)?,
            Self::Within => {
                // A bound need not be a cost that a move could have, so 10 / 3 will do.
                let round_up = |error: Error| {
                    let bound = (scalar.number(record)?.real() * 1e9).ceil() / 1e9;
                    Ratio::of(Number::Real(bound)).map_err(|_| error)
                };
                query.within = Some(scalar.ratio(record).or_else(round_up)?);
            }
            Self::Limit => query.limit = Some(scalar.at_least(0, record)?),
            Self::Weight => {
                let weight = Some(scalar.number(record)?.real())
                    .filter(|weight| (1.0..=1e9).contains(weight));
                query.weight = weight.ok_or_else(|| {
                    scalar.item.error("`weight` must be at least 1, and at most 10^9")
                })?;
            }
        }
        Ok(())
    }
}

/// The keys that can be no expression.
fn read_fixed(table: &SpannedValue, catalog: &mut Catalog) -> Result<Query> {
    let ask = read_ask(table)?;
    for (key, _) in table.entries()? {
        if !takes(ask, key.text()?) {
            let own: Vec<_> =
                keys::QUERY.iter().map(|key| key.name).filter(|key| takes(ask, key)).collect();
            let error =
                Error::new(format!("a `{}` query has no key `{}`", ask.name(), key.text()?));
            return Err(key.blame(error.help(format!("its keys are: {}", own.join(", ")))));
        }
    }
    let mut query = Query::new(ask);
    query.name = table.read("name", SpannedValue::text)?.map(Into::into);
    query.piece = table.read("piece", |item| catalog.id(item.text()?.trim(), item))?;
    query.side = table.read("side", |item| item.choice("side", &Side::NAMES))?;
    query.attackers =
        table.read("attackers", |item| item.choice("value of `attackers`", &ATTACKERS))?;
    query.avoids =
        table.read("avoid", |item| item.choice("value of `avoid`", &[("attacks", ())]))?.is_some();
    query.first_tie =
        table.read("ties", |item| item.choice("value of `ties`", &[("first", ())]))?.is_some();
    query.closest = table.read("closest", SpannedValue::flag)?.unwrap_or(false);
    if let Some(exempt) = table.get("exempt") {
        let ends = exempt
            .items()
            .iter()
            .map(|end| end.choice("end", &ENDS))
            .collect::<Result<Vec<_>>>()?;
        (query.exempt_starts, query.exempt_goals) = (ends.contains(&true), ends.contains(&false));
    }
    if let Some(fields) = table.get("fields") {
        let known: Vec<_> = ask.fields().iter().map(|&field| (field.name(), field)).collect();
        query.fields = fields
            .items()
            .iter()
            .map(|field| field.choice("field", &known))
            .collect::<Result<_>>()?;
        query.fields_explicit = true;
    }
    Ok(query)
}
