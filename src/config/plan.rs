//! A compiled config, and what can be asked of it before it is run.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::queries::loops::refuse_stray_names;
use super::{
    AnswerForm, BoardSpec, CaseView, Constraints, Ground, Output, PieceSpec, QueryNames, QuerySpec,
    Tileset, VariableSpec,
};
use crate::ask::{Answer, Ends, Query};
use crate::base::{Error, Result, debug_as};
use crate::board::{Tile, TileId};
use crate::formula::Formula;
use crate::input::{Cases, Grammar, ItemType, Record};
use crate::rule::Hooks;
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

    /// Whether it reads a judge's input, so that it is to be [solved](Self::solve) and not [run](Self::run).
    pub fn is_problem(&self) -> bool {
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

    /// The names of the questions that its queries ask of a strategy.
    pub(crate) fn searching_asks(&self) -> Vec<&'static str> {
        let asks = self.queries().iter().map(|spec| spec.query.ask);
        asks.filter(|ask| ask.searches).map(|ask| ask.name).collect()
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
                Ground::Fill | Ground::Read | Ground::Generated(_) => &record.parsed.numbers,
            },
            loops: self.queries.get(answers.len()).map_or(&[], |spec| &spec.loops),
            earlier: answers.len(),
            answers: Some(answers),
            checked_file: None,
        }
    }

    /// The formulas that a move's cost may be multiplied by.
    pub(crate) fn cost_formulas(&self) -> impl Iterator<Item = &Formula> {
        let of_queries =
            self.queries.iter().filter_map(|spec| spec.query.mover.aims.hooks.as_deref());
        distinct_hooks(self.pieces.iter(), &self.tileset)
            .chain(of_queries)
            .filter_map(|hooks| hooks.cost.as_ref())
    }

    /// Whether a formula uses a slot.
    pub(crate) fn mentions_in_expression(&self, slot: usize) -> bool {
        let Self { input, pieces, tileset, board, queries, .. } = self;
        input.items.iter().any(|item| item.is_counted_by(slot))
            || input.derived.iter().any(|derived| derived.expression.slots().contains(&slot))
            || pieces.iter().any(|piece| piece.slots.contains(&slot))
            || tileset.slots.contains(&slot)
            || board.slots.contains(&slot)
            || self.formula_slots.contains(&slot)
            || queries.iter().any(|spec| spec.slots.contains(&slot))
            || board.selections().any(|cells| cells.slots(&input.names).contains(&slot))
    }

    /// Refuses a name of `for` wherever it would have no value.
    pub(super) fn check_looped_names(&self) -> Result<()> {
        let Self { input, tileset, board, constraints, pieces, .. } = self;
        let names = &input.names;
        if self.queries.iter().all(|spec| spec.loops.is_empty()) {
            return Ok(());
        }
        let placed = board.selections().flat_map(|cells| cells.slots(names));
        let of_board = Vec::from_iter(placed.chain([&board.slots[..], &tileset.slots].concat()));
        refuse_stray_names(&of_board, &[], names, &board.table)?;
        for (_, bounds) in
            constraints.each_bounds().chain(constraints.cases.iter().map(|all| (0, all)))
        {
            refuse_stray_names(&bounds.slots(), &[], names, &bounds.item)?;
        }
        for requirement in &constraints.requirements {
            refuse_stray_names(&requirement.slots, &[], names, &requirement.formula.item)?;
        }
        let of_tiles = tileset.distinct_hooks.iter().flat_map(|hooks| hooks.formulas());
        let of_tiles = Vec::from_iter(of_tiles.flat_map(|formula| formula.slots(names)));
        let tiles = (0..tileset.symbols.len() as u32).map(|id| tileset.tile(TileId(id)));
        let standing = FxHashSet::from_iter(tiles.filter_map(|tile| Some(tile.piece?.piece.0)));
        for spec in &self.queries {
            let mut slots = [&spec.slots[..], &of_tiles].concat();
            for id in standing.iter().copied().chain(spec.query.mover.piece.map(|piece| piece.0)) {
                let piece = &pieces[id as usize];
                slots.extend(&piece.slots);
                slots.extend(piece.formulas().flat_map(|formula| formula.slots(names)));
            }
            refuse_stray_names(&slots, &spec.loops, names, &spec.table)?;
        }
        Ok(())
    }

    /// Refuses a problem in which no case could give a query its start, its goal or its piece.
    pub(super) fn check_ends(&self) -> Result<()> {
        let Self { input, tileset, board, .. } = self;
        let is_open_ended =
            input.items.iter().any(|item| item.kind.is_map() || item.kind == ItemType::Piece);
        if input.read.is_none() || is_open_ended || !matches!(board.ground, Ground::Fill) {
            return Ok(());
        }
        let read = input.items.iter().filter_map(|item| item.tile);
        let placed = read.chain(board.place.iter().map(|(id, _)| *id)).chain([board.fill]);
        let tiles: Vec<_> = placed.map(|id| tileset.tile(id)).collect();
        for spec @ QuerySpec { table, query: Query { ask, mover, .. }, .. } in &self.queries {
            if ask.is_of_positions() {
                continue;
            }
            let lacks = |key, gives: fn(&Tile) -> bool| {
                let own = spec.placed_tiles().map(|id| tileset.tile(id));
                table.get(key).is_none() && !tiles.iter().copied().chain(own).any(gives)
            };
            let needs_start = ask.has_goals() || ask.ends == Ends::Starts;
            let needs_piece =
                !matches!(ask.ends, Ends::NoMover | Ends::Placement) && mover.piece.is_none();
            let (lacking, help) = if needs_start && lacks("from", |tile| tile.start) {
                ("start", "give `from`, or read a cell called `start`")
            } else if ask.has_goals() && lacks("to", |tile| tile.goal) {
                ("goal", "give `to`, or read a cell called `goal`")
            } else if needs_piece && lacks("piece", |tile| tile.piece.is_some()) {
                ("piece", "give `piece`")
            } else {
                continue;
            };
            return Err(table.error(format!("this query has no {lacking}")).help(help));
        }
        Ok(())
    }
}

/// The hooks of the `pieces` and of the tiles, each once.
pub(super) fn distinct_hooks<'a>(
    pieces: impl Iterator<Item = &'a PieceSpec>,
    tileset: &'a Tileset,
) -> impl Iterator<Item = &'a Hooks> {
    let mut seen = FxHashSet::default();
    let hooks = pieces.flat_map(PieceSpec::hooks).chain(&tileset.distinct_hooks);
    hooks.filter(move |hooks| seen.insert(Arc::as_ptr(hooks))).map(Arc::as_ref)
}
