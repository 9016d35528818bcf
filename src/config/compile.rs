//! Compiles a whole config into a plan, table by table.

use std::path::Path;
use std::sync::Arc;

use super::board::map_source::MapSource;
use super::check::check_formulas;
use super::input::grammar::{name_tiles, read_grammar, refuse_covered_ends};
use super::pieces::include::Includes;
use super::pieces::terrain::read_terrains;
use super::pieces::variables::{VariableSpec, read_state};
use super::queries::across::{
    count_batches, has_squares, idle_keys, mark_only_required, share_needs, states_sides,
};
use super::queries::spec::{QueryScope, QuerySpec};
use super::{
    BoardSpec, Catalog, Constraints, Ground, Output, Overrides, PieceSpec, Plan, PlanData, Plugins,
    QueryNames, Scalar, Selection, Tileset, Vocabulary, keys,
};
use crate::base::{Result, limits};
use crate::formula::{Formula, Names};
use crate::input::{Grammar, ItemType, Record};
use crate::map::{Format, SOKOBAN_LEGEND};
use crate::text::{Kind, Source, SpannedValue};

impl Plan {
    pub(crate) fn compile(
        source: Source,
        plugins: &Plugins,
        overrides: &Overrides,
    ) -> Result<Self> {
        Self::of_table(&SpannedValue::parse(source)?, plugins, overrides)
    }

    /// The plan of one question about a bare map.
    pub(crate) fn of_map(
        path: &Path,
        ask: &str,
        plugins: &Plugins,
        overrides: &Overrides,
    ) -> Result<Self> {
        let name = path.display().to_string();
        let text =
            format!("board.file = {}\nquery.ask = {ask:?}", serde_json::Value::from(name.as_str()));
        let top = SpannedValue::parse(Source { name, text, path: None })?.unplaced();
        Self::of_table(&top, plugins, overrides)
    }

    /// Compiles the tables in the order that they need each other. The legend needs the pieces' names,
    /// the board and the queries add tiles and pieces, and only then can the map be read.
    pub(super) fn of_table(
        top: &SpannedValue,
        plugins: &Plugins,
        overrides: &Overrides,
    ) -> Result<Self> {
        top.table(keys::TOP)?;
        let mut input = read_grammar(top, overrides.lets)?;
        let names = input.names.clone();
        let mut includes = Includes::default();
        includes.gather(top, plugins.libraries)?;
        let mut catalog = Catalog::new(&includes.definitions, plugins, &names)?;

        let written_board = board_table(top, &input)?;
        let source = MapSource::of(&written_board, &names, overrides.map)?;
        let (mut tileset, has_fen) =
            read_legend(&written_board, source.as_ref(), &input, &mut catalog)?;
        tileset.keeps_names =
            top.items_under("query").iter().any(|table| table.get("movers").is_some());
        name_tiles(&mut input, &mut tileset, &mut catalog)?;
        let table = with_lattice_of_map(&written_board, source.as_ref())?;
        let mut board = BoardSpec::compile(&table, &input, &mut tileset, &mut catalog, plugins)?;
        let lattice = board.outline.lattice;

        let tables = query_tables(top)?;
        let query_names = QueryNames::of(tables.items());
        query_names.refuse_rivals(&input)?;
        let scope = &mut QueryScope {
            input: &input,
            lattice,
            queries: &query_names,
            strategies: &plugins.strategies,
            tileset: &mut tileset,
            catalog: &mut catalog,
        };
        let overridden = overrides.apply(tables.items())?;
        let queries = overridden.iter().map(|table| QuerySpec::compile(table, scope));
        let mut queries = queries.collect::<Result<Vec<_>>>()?;
        if queries.is_empty() {
            return Err(tables.error("a config needs at least one query"));
        }
        overrides.guide(&mut queries)?;
        refuse_covered_ends(&input, &tileset, &queries)?;
        count_batches(&mut queries);
        if input.read.is_none() && !has_fen && !states_sides(table.get("legend")) {
            for spec in &mut queries {
                spec.query.mover.lacks_sides = spec.query.mover.side.is_none();
            }
        }

        let words = Vocabulary { input: &input, lattice, legend: &tileset.legend };
        let variables =
            top.read("state", |table| read_state(table, words, &query_names))?.unwrap_or_default();
        let defined = catalog.defined_beside(top);
        read_terrains(&mut catalog, &defined, &mut tileset, top)?;
        board.read_map(source, &input, &tileset)?;

        let output = read_output(top, &input, &queries)?;
        let pieces = catalog.used;
        let hidden = pieces.iter().filter_map(|spec| spec.hidden_rule(&names, lattice));
        let warnings = idle_keys(&queries, output.as_ref()).chain(hidden).collect();
        let threads = read_threads(top, &names)?;
        let shared = shared_formulas(&pieces, &tileset, &variables);
        share_needs(&mut queries, &shared, &query_names);
        let formula_slots = (shared.iter().flat_map(|formula| formula.slots(&names)))
            .chain(variables.iter().flat_map(|variable| variable.slots.iter().copied()))
            .collect();
        let constraints = top
            .read("input", |table| Constraints::compile(table, &input, &tileset, &query_names))?
            .unwrap_or_default();
        mark_only_required(&mut queries, &constraints, output.as_ref());

        let plan = PlanData {
            title: top.read("title", SpannedValue::text)?.map(Into::into),
            source: top.read("source", SpannedValue::text)?.map(Into::into),
            piece_names: pieces.iter().map(|piece| Arc::clone(&piece.name)).collect(),
            files: includes.files.iter().chain(&board.files).cloned().collect(),
            strategies: plugins.strategies.as_slice().into(),
            names_squares: has_fen || has_squares(&input, &table, &queries),
            has_conditions: has_conditions(&board, &tileset, &pieces, &queries),
            threads,
            warnings,
            input,
            constraints,
            tileset,
            pieces,
            board,
            queries,
            output,
            variables,
            query_names,
            formula_slots,
        };
        plan.check_ends()?;
        plan.check_looped_names()?;
        check_any_formulas(&plan, &defined)?;
        Ok(Self(Arc::new(plan)))
    }

    /// The plan of a config; `None` for a library that only defines pieces, once it is checked.
    pub(crate) fn unless_library(source: Source, plugins: &Plugins) -> Result<Option<Self>> {
        let top = SpannedValue::parse(source)?;
        let is_library = top.get("pieces").is_some()
            && ["board", "query", "input"].iter().all(|key| top.get(key).is_none());
        if !is_library {
            return Self::of_table(&top, plugins, &Overrides::default()).map(Some);
        }
        let mut includes = Includes::default();
        includes.gather(top.table(keys::TOP)?, plugins.libraries)?;
        Catalog::new(&includes.definitions, plugins, &read_grammar(&top, &[])?.names).map(|_| None)
    }
}

/// The table [board]. A config whose input has the map may leave it out.
fn board_table(top: &SpannedValue, input: &Grammar) -> Result<SpannedValue> {
    if input.map().is_some() && top.get("board").is_none() {
        return Ok(top.emptied());
    }
    let table = top.require("board", "a [board] table, with `size = 8` or a `map`")?;
    table.entries()?;
    Ok(table.clone())
}

/// The tiles of the legend, and whether the board is a FEN, which brings the chessmen with it.
fn read_legend(
    board: &SpannedValue,
    source: Option<&MapSource>,
    input: &Grammar,
    catalog: &mut Catalog,
) -> Result<(Tileset, bool)> {
    let reads_fen = input.items.iter().any(|item| item.kind == ItemType::Fen);
    let mut fen = board.get("fen").or(if reads_fen { input.read.as_ref() } else { None });
    let format = source.and_then(|source| source.content.format());
    if format == Some(Format::Sokoban) {
        return Ok((Tileset::compile(Some(&sokoban_legend(board)?), None, catalog)?, false));
    }
    let mut tileset = Tileset::compile(board.get("legend"), fen, catalog)?;
    // Only the legend can tell whether a `/` in a map sets ranks apart, or is a symbol.
    let may_be_rows = board.get("format").is_none() && tileset.legend.get("/").is_some();
    if fen.is_none() && format.is_some_and(Format::is_fen) && !may_be_rows {
        fen = source.map(|source| source.item);
        tileset = Tileset::compile(board.get("legend"), fen, catalog)?;
    }
    if format == Some(Format::MovingAi) {
        tileset.add_water();
    }
    Ok((tileset, fen.is_some()))
}

/// The legend of a Sokoban file, with any entries of the config's own in place of its usual ones.
fn sokoban_legend(board: &SpannedValue) -> Result<SpannedValue> {
    let source =
        Source { name: "Sokoban's legend".into(), text: SOKOBAN_LEGEND.into(), path: None };
    let (usual, own) = (SpannedValue::parse(source)?, board.get("legend"));
    let mut lacking = usual.entries()?.iter().filter(|(key, _)| {
        own.is_none_or(|own| key.as_text().and_then(|it| own.get(it)).is_none())
    });
    lacking.try_fold(own.cloned().unwrap_or(usual.emptied()), |all, (key, tile)| {
        all.with(key.text()?, tile.clone())
    })
}

/// An array with three axes makes the board cubic, unless the config gives a lattice.
fn with_lattice_of_map(board: &SpannedValue, source: Option<&MapSource>) -> Result<SpannedValue> {
    let has_layers = source.is_some_and(|source| source.content.has_layers());
    if has_layers && board.get("lattice").is_none() {
        board.with("lattice", board.replaced(Kind::Text("cubic".into())))
    } else {
        Ok(board.clone())
    }
}

fn query_tables(top: &SpannedValue) -> Result<&SpannedValue> {
    let tables =
        top.require("query", "a [query] table, with `ask = \"path\"` or another question")?;
    limits::QUERIES.check(tables.items().len()).map_err(|error| tables.blame(error))?;
    Ok(tables)
}

/// The table [output], which a config that reads input must have.
fn read_output(
    top: &SpannedValue,
    input: &Grammar,
    queries: &[QuerySpec],
) -> Result<Option<Output>> {
    if input.read.is_some() {
        let example = "an [output] table, with `text = \"{{ cost }}\"` or another template";
        top.require("output", example)?;
    }
    top.read("output", |table| Output::compile(table, input, queries))
}

fn read_threads(top: &SpannedValue, names: &Names) -> Result<Option<usize>> {
    let read = |item| Scalar::fixed(item, names)?.at_least(1, &Record::default());
    Ok(top.read("threads", read)?.map(|threads| threads as usize))
}

/// The formulas that belong to no one query.
fn shared_formulas<'a>(
    pieces: &'a [PieceSpec],
    tileset: &'a Tileset,
    variables: &'a [VariableSpec],
) -> Vec<&'a Formula> {
    let of_pieces = pieces.iter().flat_map(PieceSpec::formulas);
    let of_tiles = tileset.distinct_hooks.iter().flat_map(|hooks| hooks.formulas());
    of_pieces.chain(of_tiles).chain(variables.iter().flat_map(VariableSpec::formulas)).collect()
}

/// Whether any query needs more than a piece's pattern and a sum of costs.
fn has_conditions(
    board: &BoardSpec,
    tileset: &Tileset,
    pieces: &[PieceSpec],
    queries: &[QuerySpec],
) -> bool {
    let has_numerals = match &board.ground {
        Ground::Map(parsed) => !parsed.numbers.is_empty(),
        Ground::Fill | Ground::Read | Ground::Generated(_) => {
            !tileset.legend.numbered.is_empty() || !tileset.legend.decimals.is_empty()
        }
    };
    pieces.iter().any(PieceSpec::has_conditions)
        || !tileset.distinct_hooks.is_empty()
        || has_numerals && pieces.iter().any(|spec| spec.terrain.is_some())
        || queries.iter().any(|QuerySpec { query, .. }| {
            !query.mover.aims.are_plain()
                || query.mover.aims.estimate.is_some()
                || query.ask.is_of_positions()
        })
}

/// Most configs have no formulas, and are spared the work of checking them.
fn check_any_formulas(plan: &PlanData, defined: &[PieceSpec]) -> Result<()> {
    let has_formulas = plan.has_conditions
        || !plan.variables.is_empty()
        || plan.board.selections().any(Selection::needs_board)
        || !plan.constraints.requirements.is_empty()
        || plan.queries.iter().any(|spec| spec.needs_board)
        || defined.iter().any(PieceSpec::has_conditions);
    if has_formulas { check_formulas(plan, defined) } else { Ok(()) }
}
