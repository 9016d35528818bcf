//! Compiles a whole config, part by part, in the order that the parts need each other.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::board::legend::Tileset;
use super::board::map_source::MapSource;
use super::board::spec::{BoardSpec, Ground};
use super::case_view::CaseView;
use super::check::check_formulas;
use super::input::constraints::Constraints;
use super::input::grammar::{name_tiles, read_input, refuse_covered_ends};
use super::output::answer_form::AnswerForm;
use super::output::templates::Output;
use super::pieces::catalog::{Catalog, PieceSpec};
use super::pieces::include::Includes;
use super::pieces::terrain::read_terrains;
use super::pieces::variables::{VariableSpec, read_state};
use super::queries::across::{
    count_batches, has_squares, idle_keys, mark_only_required, share_needs, states_sides,
};
use super::queries::names::QueryNames;
use super::queries::overrides::Overrides;
use super::queries::selection::Vocabulary;
use super::queries::spec::QuerySpec;
use super::scalar::Scalar;
use super::{Plugins, keys};
use crate::base::debug::debug_as;
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::formula::Formula;
use crate::input::{Cases, Grammar, ItemType, Record};
use crate::map::Format;
use crate::query::{Answer, Ask};
use crate::strategy::Named;
use crate::text::{Kind, Source, SpannedValue};

/// A config that has been read and checked. [`Registry::load`](crate::Registry::load) makes one.
#[derive(Clone)]
pub struct Plan(pub(crate) Arc<PlanData>);

debug_as!(Plan, "Plan", |plan| title: plan.title(), queries: plan.0.queries.len());

pub(crate) struct PlanData {
    pub(crate) title: Option<String>,
    source: Option<String>,
    pub(super) threads: Option<usize>,
    pub(crate) input: Grammar,
    pub(crate) constraints: Constraints,
    pub(crate) tileset: Tileset,
    pub(crate) pieces: Vec<PieceSpec>,
    pub(crate) piece_names: Vec<Arc<str>>,
    pub(crate) board: BoardSpec,
    pub(crate) queries: Vec<QuerySpec>,
    pub(crate) output: Option<Output>,
    pub(crate) strategies: Arc<[Named]>,
    files: Vec<PathBuf>,
    warnings: Vec<Error>,
    /// Whether it has a FEN, or any cell written as a square such as `e4`.
    pub(crate) names_squares: bool,
    variables: Vec<VariableSpec>,
    query_names: QueryNames,
    /// Whether any query needs more than a piece's pattern and a sum of costs.
    pub(crate) has_conditions: bool,
    /// The names read that hooks and variables mention.
    formula_slots: Vec<usize>,
}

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
        ask: Ask,
        plugins: &Plugins,
        overrides: &Overrides,
    ) -> Result<Self> {
        let name = path.display().to_string();
        let text = format!(
            "board.file = {}\nquery.ask = {:?}",
            serde_json::Value::from(name.as_str()),
            ask.name()
        );
        Self::of_table(
            &SpannedValue::parse(Source { name, text, path: None })?.unplaced(),
            plugins,
            overrides,
        )
    }

    pub(super) fn of_table(
        top: &SpannedValue,
        plugins: &Plugins,
        overrides: &Overrides,
    ) -> Result<Self> {
        top.table(keys::TOP)?;
        let mut input = top.read("input", read_input)?.unwrap_or_default();
        let names = input.names.clone();
        let mut includes = Includes::default();
        includes.gather(top, plugins.libraries)?;
        let mut catalog = Catalog::new(&includes.definitions, plugins, &names)?;
        let no_board = top.replaced(Kind::Table(Arc::new([])));
        let table = if input.map().is_some() {
            top.get("board").unwrap_or(&no_board)
        } else {
            top.require("board", "a [board] table, with `size = 8` or a `map`")?
        };
        table.entries()?;
        let read_fen = input
            .read
            .as_ref()
            .filter(|_| input.items.iter().any(|item| item.kind == ItemType::Fen));
        let (legend, source) = (table.get("legend"), MapSource::of(table, overrides.map)?);
        let fen = table.get("fen").or(read_fen);
        let mut tileset = Tileset::compile(legend, fen, &mut catalog, &names)?;
        let format = source.as_ref().and_then(|source| source.content.format());
        let may_be_rows = table.get("format").is_none() && tileset.legend.get("/").is_some();
        let is_other_fen = fen.is_none() && format.is_some_and(Format::is_fen) && !may_be_rows;
        let has_fen = fen.is_some() || is_other_fen;
        if is_other_fen {
            let asker = source.as_ref().map(|source| source.item);
            tileset = Tileset::compile(legend, asker, &mut catalog, &names)?;
        }
        if format == Some(Format::MovingAi) {
            tileset.add_water();
        }
        let has_layers = source.as_ref().is_some_and(|source| source.content.has_layers());
        let table = &match table.get("lattice") {
            None if has_layers => {
                table.with("lattice", table.replaced(Kind::Text("cubic".into())))?
            }
            _ => table.clone(),
        };
        name_tiles(&mut input, &mut tileset, &mut catalog)?;
        let mut board = BoardSpec::compile(table, &input, &mut tileset, &mut catalog, plugins)?;

        let tables =
            top.require("query", "a [query] table, with `ask = \"path\"` or another question")?;
        limits::QUERIES.check(tables.items().len()).map_err(|error| tables.blame(error))?;
        let query_names = QueryNames::of(tables.items());
        let lattice = board.outline.lattice;
        let compile = |table| {
            QuerySpec::compile(
                table,
                &input,
                (lattice, &query_names),
                &mut tileset,
                &mut catalog,
                &plugins.strategies,
            )
        };
        let mut queries =
            overrides.apply(tables.items())?.iter().map(compile).collect::<Result<Vec<_>>>()?;
        if queries.is_empty() {
            return Err(tables.error("a config needs at least one query"));
        }
        refuse_covered_ends(&input, &tileset, &queries)?;
        count_batches(&mut queries);
        if input.read.is_none() && !has_fen && !states_sides(legend) {
            queries.iter_mut().for_each(|spec| spec.query.lacks_sides = spec.query.side.is_none());
        }
        let words =
            Vocabulary { input: &input, lattice, legend: &tileset.legend, queries: &query_names };
        let variables = top.read("state", |table| read_state(table, words))?.unwrap_or_default();
        let defined = catalog.defined_beside(top);
        read_terrains(&mut catalog, &defined, &mut tileset, (top, &names))?;
        board.read_map(source, &input, &tileset)?;
        let output = match input.read {
            Some(_) => Some(top.require(
                "output",
                "an [output] table, with `text = \"{{ cost }}\"` or another template",
            )?),
            None => top.get("output"),
        };
        let output = output.map(|table| Output::compile(table, &input, &queries)).transpose()?;
        let hidden = catalog.used.iter().filter_map(|spec| spec.hidden_rule(&names, lattice));
        let warnings = idle_keys(&queries, output.as_ref()).chain(hidden).collect();
        let threads = top
            .read("threads", |item| Scalar::compile(item, &[])?.at_least(1, &Record::default()))?;
        let pieces = catalog.used;
        let has_numerals = match &board.ground {
            Ground::Map(parsed) => !parsed.numbers.is_empty(),
            _ => !tileset.legend.numbered.is_empty() || !tileset.legend.decimals.is_empty(),
        };
        let has_conditions = pieces.iter().any(PieceSpec::has_conditions)
            || !tileset.distinct_hooks.is_empty()
            || has_numerals && pieces.iter().any(|spec| spec.terrain.is_some())
            || queries
                .iter()
                .any(|spec| spec.query.aims.until.is_some() || spec.query.aims.takes_max);
        let of_tiles = tileset.distinct_hooks.iter().flat_map(|hooks| hooks.formulas());
        let shared: Vec<&Formula> = (pieces.iter().flat_map(PieceSpec::formulas))
            .chain(of_tiles)
            .chain(variables.iter().flat_map(VariableSpec::formulas))
            .collect();
        share_needs(&mut queries, &shared, &query_names);
        let formula_slots = (shared.iter().flat_map(|formula| formula.slots(&names)))
            .chain(variables.iter().flat_map(|variable| variable.slots(&names)))
            .collect();
        let constraints = top
            .read("input", |table| Constraints::compile(table, &input, &tileset, &query_names))?
            .unwrap_or_default();
        mark_only_required(&mut queries, &constraints, output.as_ref());
        let parts = PlanData {
            title: top.read("title", SpannedValue::text)?.map(Into::into),
            source: top.read("source", SpannedValue::text)?.map(Into::into),
            threads: threads.map(|threads| threads as usize),
            piece_names: pieces.iter().map(|piece| Arc::clone(&piece.name)).collect(),
            files: includes.files.iter().chain(&board.files).cloned().collect(),
            strategies: plugins.strategies.as_slice().into(),
            warnings,
            names_squares: has_fen || has_squares(&input, table, &queries),
            input,
            constraints,
            tileset,
            pieces,
            board,
            queries,
            output,
            variables,
            query_names,
            has_conditions,
            formula_slots,
        };
        parts.check_ends()?;
        let has_formulas = has_conditions
            || !parts.variables.is_empty()
            || !parts.constraints.requirements.is_empty()
            || parts.queries.iter().any(|spec| spec.is_late)
            || defined.iter().any(PieceSpec::has_conditions);
        if has_formulas {
            let (pieces, record) =
                (parts.pieces.iter().chain(&defined).collect::<Vec<_>>(), Record::default());
            let view = CaseView { answers: None, earlier: usize::MAX, ..parts.view(&record, &[]) };
            let requirements = &parts.constraints.requirements;
            check_formulas(view, parts.board.outline, &pieces, &parts.queries, requirements)?;
        }
        Ok(Self(Arc::new(parts)))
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
        Catalog::new(&includes.definitions, plugins, &[]).map(|_| None)
    }

    /// What in the config or its map is lawful, but may not be what was meant.
    pub fn warnings(&self) -> &[Error] {
        &self.0.warnings
    }

    /// The file that it was read from, or a word such as `config`.
    pub(crate) fn name(&self) -> &str {
        &self.0.board.table.source.name
    }

    pub(crate) fn title(&self) -> Option<&str> {
        self.0.title.as_deref()
    }

    /// The title and the source, for a list.
    pub(crate) fn about(&self) -> String {
        let title = self.title().unwrap_or("");
        self.0.source.as_ref().map_or(title.into(), |source| format!("{title} ({source})"))
    }

    pub(crate) fn threads(&self) -> Option<usize> {
        self.0.threads
    }

    pub(crate) fn is_problem(&self) -> bool {
        self.0.input.read.is_some()
    }

    pub(crate) fn require_problem(&self) -> Result<()> {
        if self.is_problem() {
            return Ok(());
        }
        Err(Error::new("this config has no [input], so it is no problem")
            .help("answer it with `wazir run`"))
    }

    pub(crate) fn has_output(&self) -> bool {
        self.0.output.is_some()
    }

    pub(crate) fn answer_form(&self) -> Option<&AnswerForm> {
        self.0.output.as_ref()?.answer_form.as_ref()
    }

    pub(crate) fn cases(&self) -> Cases {
        self.0.input.cases.clone()
    }

    /// Each query's question, name and Graphviz file.
    pub(crate) fn queries(
        &self,
    ) -> impl ExactSizeIterator<Item = (Ask, Option<&str>, Option<&Path>)> {
        self.0
            .queries
            .iter()
            .map(|spec| (spec.query.ask, spec.query.name.as_deref(), spec.dot.as_deref()))
    }

    /// The files that were read to make the plan.
    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.0.files
    }
}

impl PlanData {
    /// The case in `record`, as the query that comes after these `answers` sees it.
    pub(crate) fn view<'a>(&'a self, record: &'a Record, answers: &'a [Answer]) -> CaseView<'a> {
        CaseView {
            input: &self.input,
            tileset: &self.tileset,
            variables: &self.variables,
            queries: &self.query_names,
            lattice: self.board.outline.lattice,
            record,
            numbers: match &self.board.ground {
                Ground::Map(parsed) => &parsed.numbers,
                _ => &record.parsed.numbers,
            },
            earlier: answers.len(),
            answers: Some(answers),
            checked_file: None,
        }
    }

    /// Whether an expression uses a slot.
    pub(crate) fn mentions_in_expression(&self, slot: usize) -> bool {
        let counts = self
            .input
            .items
            .iter()
            .filter_map(|item| item.count.as_ref())
            .flat_map(|count| count.names());
        let others = self
            .pieces
            .iter()
            .flat_map(|piece| &piece.slots)
            .chain(&self.tileset.slots)
            .chain(&self.board.slots)
            .chain(&self.formula_slots)
            .chain(self.queries.iter().flat_map(|spec| &spec.slots));
        let cells = self.board.place.iter().flat_map(|(_, cells)| cells.slots());
        counts.chain(others.copied()).chain(cells).any(|used| used == slot)
    }

    /// Refuses a problem in which no case could give a query its start, its goal or its piece.
    fn check_ends(&self) -> Result<()> {
        let Self { input, tileset, board, .. } = self;
        let is_open_ended =
            input.items.iter().any(|item| item.kind.is_map() || item.kind == ItemType::Piece);
        if input.read.is_none() || is_open_ended || !matches!(board.ground, Ground::Fill) {
            return Ok(());
        }
        let placed = input
            .items
            .iter()
            .filter_map(|item| item.tile)
            .chain(board.place.iter().map(|(id, _)| *id));
        let tiles: Vec<_> = placed.chain([board.fill]).map(|id| tileset.tile(id)).collect();
        for QuerySpec { table, query, .. } in &self.queries {
            let needs = [
                (
                    "from",
                    "start",
                    query.ask.has_goals() || query.ask == Ask::Moves,
                    tiles.iter().any(|tile| tile.start),
                ),
                ("to", "goal", query.ask.has_goals(), tiles.iter().any(|tile| tile.goal)),
                (
                    "piece",
                    "piece",
                    query.ask.has_mover(),
                    tiles.iter().any(|tile| tile.piece.is_some()),
                ),
            ];
            if let Some((key, end, ..)) = needs
                .into_iter()
                .find(|&(key, _, needed, placed)| needed && !placed && table.get(key).is_none())
            {
                let also = if key == "piece" {
                    String::new()
                } else {
                    format!(", or read a cell called `{end}`")
                };
                return Err(table.blame(
                    Error::new(format!("this query has no {end}"))
                        .help(format!("give `{key}`{also}")),
                ));
            }
        }
        Ok(())
    }
}
