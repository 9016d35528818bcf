//! [query]: reads each question, and fills in its numbers and cells for a case.

use std::path::PathBuf;
use std::sync::Arc;

use super::additions::read_additions;
use super::loops::{Loop, read_loops};
use super::names::{FieldUse, QueryNames};
use super::puzzle::{TargetSpec, read_choosers};
use super::questions::{read_question, refuse_other_keys};
use crate::ask::{Amount, Ends, Key, Place, Query, Question, Setter, Target};
use crate::base::{Bits, Price, Result, limits};
use crate::board::{Storage, TileId};
use crate::config::pieces::hooks::read_query_hooks;
use crate::config::scalar::{Scalar, is_root};
use crate::config::selection::{Selection, Usable, Vocabulary, names_cell};
use crate::config::{CaseView, Catalog, Tileset};
use crate::formula::{Formula, Names};
use crate::geometry::{Lattice, Node, Offset, Shape};
use crate::input::{Grammar, Record};
use crate::space::hooked::QueryEstimate;
use crate::strategy::{Finder, Named, Weight};
use crate::text::{Kind, SpannedValue};

struct CellsKey {
    place: Place<Option<Vec<Node>>>,
    usable: Usable,
    selection: KeyValue<Selection>,
}

/// The value of a key, and whether it differs from one item of `for` to the next.
struct KeyValue<T> {
    value: T,
    by_item: bool,
}

impl<T> KeyValue<T> {
    /// The value, unless it is worked out already. It is, if it was for an earlier item and is the same.
    fn due(&self, is_bound: bool) -> Option<&T> {
        (self.by_item || !is_bound).then_some(&self.value)
    }
}

impl CellsKey {
    /// Whether its cells are known only when the query is about to be answered.
    fn is_late(&self) -> bool {
        self.selection.by_item || self.selection.value.needs_board()
    }

    #[inline]
    fn list<'a>(&self, target: &'a mut Target) -> Option<&'a mut Vec<Node>> {
        Some((self.place)(target.again())?.get_or_insert_default())
    }
}

#[derive(Clone, Copy)]
enum NumberKey {
    Count(Place<Option<u64>>),
    Cost(Place<Option<Price>>),
    Weight,
    /// The count of the kind of piece at this place in a placement's `place`.
    Added(usize),
}

impl NumberKey {
    fn set(self, number: &Scalar, record: &Record, target: &mut Target) -> Result<()> {
        match self {
            Self::Count(place) => target.put(place, Some(number.at_least(0, record)?)),
            Self::Cost(place) => target.put(place, Some(number.price(record)?)),
            Self::Added(kind) => {
                target.query.placing.additions[kind].amount =
                    Amount::Count(number.at_least(0, record)?)
            }
            Self::Weight => {
                let weight = Weight::try_from(number.number(record)?.real());
                target.query.weight = weight.map_err(|message| number.item.error(message))?.0;
            }
        }
        Ok(())
    }
}

/// What the keys of a query can name.
pub(crate) struct QueryScope<'a, 'b> {
    pub(crate) input: &'a Grammar,
    pub(crate) lattice: Lattice,
    pub(crate) queries: &'a QueryNames,
    pub(crate) strategies: &'a [Named],
    pub(crate) tileset: &'a mut Tileset,
    pub(crate) catalog: &'a mut Catalog<'b>,
}

impl QueryScope<'_, '_> {
    fn selection(&self, value: &SpannedValue) -> Result<KeyValue<Selection>> {
        let Self { input, lattice, .. } = *self;
        let words = Vocabulary { input, lattice, legend: &self.tileset.legend };
        let value = Selection::compile(value, words)?;
        Ok(KeyValue { by_item: self.has_looped(&value.slots(&input.names)), value })
    }

    fn has_looped(&self, slots: &[usize]) -> bool {
        slots.iter().any(|&slot| self.input.names.is_looped(slot))
    }
}

pub(crate) struct QuerySpec {
    pub(crate) table: SpannedValue,
    /// All that does not depend on the case.
    pub(crate) query: Query,
    pub(crate) question: Box<dyn Question>,
    pub(crate) strategy: String,
    pub(crate) dot: Option<PathBuf>,
    pub(crate) loops: Vec<Loop>,
    place: Vec<(TileId, KeyValue<Selection>)>,
    cells: Vec<CellsKey>,
    sets: Vec<(Place<Option<Bits>>, KeyValue<Selection>)>,
    /// The numbers that depend on the case, and those that depend on earlier answers.
    numbers: Vec<(NumberKey, Scalar)>,
    board_numbers: Vec<(NumberKey, KeyValue<Formula>)>,
    facing: Option<Formula>,
    target: Option<(SpannedValue, TargetSpec)>,
    pub(crate) conditions: Vec<Arc<Formula>>,
    /// The names read that it mentions.
    pub(crate) slots: Vec<usize>,
    /// Whether some of it is known only when the board is laid and the earlier queries are answered.
    pub(crate) needs_board: bool,
    /// The earlier queries that it may use, each with a field that it uses.
    pub(crate) needs: Vec<FieldUse>,
    /// Whether only `require` uses its answer, so that solving can pass it over.
    pub(crate) is_only_required: bool,
}

/// The tile that `value` names, unless it gives cells.
fn named_tile(value: &SpannedValue, scope: &mut QueryScope) -> Result<Option<TileId>> {
    let QueryScope { input, tileset, catalog, .. } = scope;
    let is_word = |name: &&str| name.chars().count() == 1 || !name.contains(['[', '|']);
    let Some(name) = value.as_text().filter(|name| !input.names.has(name) && is_word(name)) else {
        return Ok(None);
    };
    let found = tileset.find(name, value, catalog)?;
    // A lone word that means nothing else is taken for a tile's name, so that a slip gets good advice.
    let is_lone =
        name.chars().count() == 1 || name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let has_meaning = value.is("border") || value.is("anywhere") || names_cell(name, input);
    if found.is_none() && is_lone && !has_meaning {
        return tileset.require(value, catalog).map(Some);
    }
    Ok(found)
}

impl QuerySpec {
    pub(crate) fn compile(table: &SpannedValue, scope: &mut QueryScope) -> Result<Self> {
        let question = read_question(table)?;
        let keys = question.keys();
        refuse_other_keys(table, question.ask(), &keys)?;
        if let (Some(from), Some(_)) = (table.get("from"), table.get("toward")) {
            return Err(from.error("`toward` takes the place of `from`, so give only one of them"));
        }
        if question.ask().ends == Ends::PositionAndGoal && table.get("until").is_none() {
            table.require(
                "target",
                "a `target`, which says where the pieces must end, or an `until`",
            )?;
        }
        if question.ask().ends == Ends::Placement {
            table.require("place", "the pieces to add, as in `place = { queen = 8 }`")?;
        }
        table.refuse_without("chain", "`pushes`", table.get("pushes").is_some())?;
        let mut spec = Self {
            table: table.clone(),
            query: Query::new(question.ask()),
            question,
            strategy: Finder::AUTO.into(),
            dot: None,
            loops: Vec::new(),
            place: Vec::new(),
            cells: Vec::new(),
            sets: Vec::new(),
            numbers: Vec::new(),
            board_numbers: Vec::new(),
            facing: None,
            target: None,
            conditions: Vec::new(),
            slots: Vec::new(),
            needs_board: false,
            needs: Vec::new(),
            is_only_required: false,
        };
        for key in keys {
            if let Some(value) = table.get(key.name) {
                spec.read(key, value, scope)?;
            } else if let Setter::Piece(Some(usual)) = key.setter {
                spec.read(key, &table.replaced(Kind::Text(usual.into())), scope)?;
            }
        }
        spec.note_what_it_uses(scope);
        Ok(spec)
    }

    fn read(
        &mut self,
        Key { name, setter, .. }: Key,
        value: &SpannedValue,
        scope: &mut QueryScope,
    ) -> Result<()> {
        let mut target = Target { query: &mut self.query, question: &mut *self.question };
        match setter {
            Setter::Flag(place) => target.put(place, value.flag()?),
            Setter::Word(word, place) => {
                target.put(place, value.choice(&format!("value of `{name}`"), &[(word, true)])?)
            }
            Setter::Written(_, read) => read(value, target.query)?,
            Setter::Count(place) => self.read_number(NumberKey::Count(place), value, scope)?,
            Setter::Cost(place) => self.read_number(NumberKey::Cost(place), value, scope)?,
            Setter::Weight => self.read_number(NumberKey::Weight, value, scope)?,
            Setter::Starts(place) => self.read_cells(place, Usable::Open, value, scope)?,
            Setter::Cells(place) => self.read_cells(place, Usable::Occupiable, value, scope)?,
            Setter::CellsOrTile(cells, tile) => match named_tile(value, scope)? {
                Some(id) => target.put(tile, Some(id)),
                None => self.read_cells(cells, Usable::Occupiable, value, scope)?,
            },
            Setter::Condition(place) => {
                let formula = Arc::new(Formula::parse(value)?);
                self.conditions.push(Arc::clone(&formula));
                target.put(place, Some(formula));
            }
            Setter::CellSet(place) => self.sets.push((place, scope.selection(value)?)),
            Setter::Hook(_) if target.query.mover.aims.hooks.is_some() => {}
            Setter::Hook(_) => target.query.mover.aims.hooks = Some(read_query_hooks(&self.table)?),
            Setter::Estimate => {
                let formula = Arc::new(Formula::parse(value)?);
                self.conditions.push(Arc::clone(&formula));
                target.query.mover.aims.estimate = Some(QueryEstimate::Formula(formula));
            }
            Setter::Score => {
                let formula = Arc::new(Formula::parse(value)?);
                self.conditions.push(Arc::clone(&formula));
                target.query.placing.score = Some(formula);
            }
            Setter::Additions => {
                for (kind, (addition, count)) in
                    read_additions(value, scope.tileset, scope.catalog)?.into_iter().enumerate()
                {
                    self.query.placing.additions.push(addition);
                    count
                        .map(|count| self.read_number(NumberKey::Added(kind), count, scope))
                        .transpose()?;
                }
            }
            Setter::Pieces(place, may_be_enemy) => {
                target.put(place, read_choosers(value, may_be_enemy, scope.tileset, scope.catalog)?)
            }
            Setter::Chain if value.is("any") => target.query.puzzle.chain = Some(u64::MAX),
            Setter::Chain => self.read_number(
                NumberKey::Count(|to| Some(&mut to.query.puzzle.chain)),
                value,
                scope,
            )?,
            Setter::Target => {
                let words = (scope.input, scope.lattice);
                self.target = Some((
                    value.clone(),
                    TargetSpec::compile(value, words, scope.tileset, scope.catalog)?,
                ));
            }
            Setter::Facing => self.facing = Some(Formula::parse(value)?),
            Setter::Piece(_) => {
                let help = "define the piece under [pieces], as in `mine = ...`, and write `piece = \"mine\"`";
                let name = value.text().map_err(|error| error.help(help))?;
                target.query.mover.piece = Some(scope.catalog.id(name.trim(), value)?)
            }
            Setter::Strategy => {
                let finder = Finder::named(value.text()?.trim(), scope.strategies);
                self.strategy = finder.map_err(|error| value.blame(error))?.choice.name().into();
            }
            Setter::GraphFile(_) if scope.input.read.is_some() => {
                let message = "a problem has many cases, so it cannot write one `dot` file";
                return Err(value.error(message));
            }
            Setter::GraphFile(_) if !self.loops.is_empty() => {
                return Err(
                    value.error("a query with `for` has many graphs, so it cannot write one")
                );
            }
            Setter::For => self.loops = read_loops(value, &scope.input.names)?,
            Setter::Place => {
                for (tile, cells) in value.entries()? {
                    let id = scope.tileset.require(tile, scope.catalog)?;
                    self.place.push((id, scope.selection(cells)?));
                }
            }
            Setter::GraphFile(place) => {
                target.put(place, true);
                self.dot = Some(value.source.beside(value.text()?));
            }
        }
        Ok(())
    }

    fn read_number(
        &mut self,
        key: NumberKey,
        value: &SpannedValue,
        scope: &QueryScope,
    ) -> Result<()> {
        if value.as_text().is_some_and(|text| !is_root(text, &scope.input.names))
            && let formula = Formula::parse(value)?
            && let by_item = scope.has_looped(&formula.slots(&scope.input.names))
            && (by_item || scope.input.needs_board(&formula))
        {
            self.board_numbers.push((key, KeyValue { value: formula, by_item }));
            return Ok(());
        }
        let number = Scalar::compile(value, &scope.input.names)?;
        if !number.slots().is_empty() {
            self.numbers.push((key, number));
            return Ok(());
        }
        let target = &mut Target { query: &mut self.query, question: &mut *self.question };
        key.set(&number, &Record::default(), target)
    }

    fn read_cells(
        &mut self,
        place: Place<Option<Vec<Node>>>,
        usable: Usable,
        value: &SpannedValue,
        scope: &QueryScope,
    ) -> Result<()> {
        let key = CellsKey { place, usable, selection: scope.selection(value)? };
        key.list(&mut Target { query: &mut self.query, question: &mut *self.question });
        self.cells.push(key);
        Ok(())
    }

    /// Lists the names read and the earlier answers that its keys mention.
    fn note_what_it_uses(&mut self, scope: &QueryScope) {
        let (names, selections) = (&scope.input.names, self.cells.iter().map(|key| &key.selection));
        self.query.mover.may_lack_ends = self.cells.iter().any(CellsKey::is_late);
        self.needs_board = self.query.mover.may_lack_ends
            || self.facing.is_some()
            || self.target.is_some()
            || !self.loops.is_empty()
            || !self.place.is_empty()
            || !self.sets.is_empty()
            || !self.board_numbers.is_empty();
        let selections = (selections.chain(self.sets.iter().map(|(_, selection)| selection)))
            .chain(self.place.iter().map(|(_, selection)| selection))
            .map(|selection| &selection.value)
            .chain(self.target.iter().flat_map(|(_, target)| target.selections()));
        let hooks =
            Vec::from_iter(self.query.mover.aims.hooks.iter().flat_map(|hooks| hooks.formulas()));
        let own = self.facing.iter().chain(self.conditions.iter().map(Arc::as_ref)).chain(hooks);
        let own = (own.chain(self.board_numbers.iter().map(|(_, formula)| &formula.value)))
            .chain(self.loops.iter().map(|own| &own.list));
        let formulas = own.clone().chain(selections.clone().flat_map(Selection::formulas));
        self.needs = formulas.flat_map(|formula| scope.queries.needs(formula)).collect();
        self.slots = (selections.flat_map(|cells| cells.slots(names)))
            .chain(self.numbers.iter().flat_map(|(_, scalar)| scalar.slots()))
            .chain(own.flat_map(|formula| formula.slots(names)))
            .chain(self.target.iter().flat_map(|(_, target)| target.slots(names)))
            .collect();
    }

    /// Whether any of it depends on what a case reads.
    #[inline]
    pub(crate) fn varies(&self) -> bool {
        !self.slots.is_empty()
    }

    /// Whether it may find nothing, so that `else` is printed.
    pub(crate) fn can_fail(&self) -> bool {
        self.query.ask.can_fail() && self.loops.is_empty()
    }

    /// Whether what its strategy prepares can serve other searches.
    pub(crate) fn can_share_tables(&self) -> bool {
        let changes_board =
            self.place.iter().any(|(_, cells)| cells.by_item || self.loops.is_empty());
        self.query.ask.has_goals() && !self.query.mover.fears_attacks() && !changes_board
    }

    /// The tiles of its own `place`, in order.
    pub(crate) fn placed_tiles(&self) -> impl Iterator<Item = TileId> {
        self.place.iter().map(|&(id, _)| id)
    }

    pub(crate) fn has_varying_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    /// Fills in `target` for a case, but for what needs the board.
    pub(crate) fn bind(&self, shape: &Shape, record: &Record, mut target: Target) -> Result<()> {
        for key in self.cells.iter().filter(|key| !key.selection.by_item) {
            let Some(list) = key.list(&mut target) else { continue };
            key.selection.value.list_without_board(shape, record, list)?;
        }
        self.numbers.iter().try_for_each(|(key, number)| key.set(number, record, &mut target))
    }

    /// Fills in `placed` with the cells of each [tile that it places](Self::placed_tiles).
    pub(crate) fn list_placed(
        &self,
        view: &CaseView,
        board: &Storage,
        is_bound: bool,
        placed: &mut Vec<Vec<Node>>,
    ) -> Result<()> {
        placed.resize(self.place.len(), Vec::new());
        for ((_, selection), cells) in self.place.iter().zip(placed) {
            let Some(selection) = selection.due(is_bound) else { continue };
            selection.list(view.evaluator(board), view.record, Usable::All, cells)?;
        }
        Ok(())
    }

    /// Fills in the rest of `target`. If it `is_bound` for an earlier item, only what differs is.
    pub(crate) fn bind_on_board(
        &self,
        view: &CaseView,
        board: &Storage,
        is_bound: bool,
        mut target: Target,
    ) -> Result<()> {
        let (evaluator, record) = (view.evaluator(board), view.record);
        for key in self.cells.iter().filter(|key| key.is_late()) {
            let Some(selection) = key.selection.due(is_bound) else { continue };
            let Some(list) = key.list(&mut target) else { continue };
            selection.list(evaluator, record, key.usable, list)?;
        }
        for (place, selection) in &self.sets {
            let Some(selection) = selection.due(is_bound) else { continue };
            target.put(*place, selection.set(evaluator, record)?);
        }
        for (key, formula) in &self.board_numbers {
            let Some(formula) = formula.due(is_bound) else { continue };
            let Some(number) = evaluator.number(formula)? else { continue };
            let scalar =
                Scalar::compile(&formula.item.replaced(Kind::Number(number)), Names::NONE)?;
            key.set(&scalar, record, &mut target)?;
        }
        if let Some((item, spec)) = &self.target {
            target.query.puzzle.target = Some(spec.bind(item, view, board)?);
        }
        let Some(formula) = &self.facing else { return Ok(()) };
        let Some([layer, row, col]) = evaluator.offset(formula)? else { return Ok(()) };
        let facing = *target.query.mover.aims.facing.insert(Offset::cubic(layer, row, col));
        if facing == Offset::ZERO {
            let error = formula.item.error("a facing cannot be zero");
            return Err(error.help("leave `facing` out to start with none"));
        }
        limits::OFFSET.check(facing.longest()).map_err(|error| formula.item.blame(error))
    }
}
