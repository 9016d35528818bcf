//! A compiled config, and what can be asked of it before it is run.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::board::legend::Tileset;
use super::board::spec::{BoardSpec, Ground};
use super::case_view::CaseView;
use super::input::constraints::Constraints;
use super::output::answer_form::AnswerForm;
use super::output::templates::Output;
use super::pieces::catalog::PieceSpec;
use super::pieces::variables::VariableSpec;
use super::queries::names::QueryNames;
use super::queries::spec::QuerySpec;
use crate::ask::{Answer, Ends};
use crate::base::{Error, Result, debug_as};
use crate::formula::Formula;
use crate::input::{Cases, Grammar, ItemType, Record};
use crate::strategy::Named;

/// A config that has been read and checked. [`Registry::load`](crate::Registry::load) makes one.
#[derive(Clone)]
pub struct Plan(pub(crate) Arc<PlanData>);

debug_as!(Plan, "Plan", |plan| title: plan.title(), queries: plan.0.queries.len());

pub(crate) struct PlanData {
    pub(crate) title: Option<String>,
    pub(super) source: Option<String>,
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
    pub(super) files: Vec<PathBuf>,
    pub(super) warnings: Vec<Error>,
    /// Whether it has a FEN, or any cell written as a square such as `e4`.
    pub(crate) names_squares: bool,
    pub(super) variables: Vec<VariableSpec>,
    pub(super) query_names: QueryNames,
    /// Whether any query needs more than a piece's pattern and a sum of costs.
    pub(crate) has_conditions: bool,
    /// The names read that hooks and variables mention.
    pub(super) formula_slots: Vec<usize>,
}

impl Plan {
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

    pub(crate) fn queries(&self) -> &[QuerySpec] {
        &self.0.queries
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

    /// The formulas that a move's cost may be multiplied by.
    pub(crate) fn cost_formulas(&self) -> impl Iterator<Item = &Formula> {
        let mut seen = FxHashSet::default();
        let hooks =
            self.pieces.iter().flat_map(PieceSpec::hooks).chain(&self.tileset.distinct_hooks);
        hooks
            .filter(move |hooks| seen.insert(Arc::as_ptr(hooks)))
            .filter_map(|hooks| hooks.cost.as_ref())
    }

    /// Whether a formula uses a slot.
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
        let cells = self.board.place.iter().flat_map(|(_, cells)| cells.slots(&self.input.names));
        counts.chain(others.copied()).chain(cells).any(|used| used == slot)
    }

    /// Refuses a problem in which no case could give a query its start, its goal or its piece.
    pub(super) fn check_ends(&self) -> Result<()> {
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
                    query.ask.has_goals() || query.ask.ends == Ends::Starts,
                    tiles.iter().any(|tile| tile.start),
                ),
                ("to", "goal", query.ask.has_goals(), tiles.iter().any(|tile| tile.goal)),
                (
                    "piece",
                    "piece",
                    query.ask.ends != Ends::NoMover && query.mover.piece.is_none(),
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
