//! One case of a plan as its formulas see it: what was read, the tiles, and the earlier answers.

use std::sync::Arc;

use super::formula_symbols::check_symbols;
use super::queries::loops::{Loop, refuse_stray_names};
use super::queries::names::{QueryNames, not_earlier};
use super::{Scope, Symbols, Tileset, VariableSpec};
use crate::ask::{Answer, FieldType, Status};
use crate::base::buffer::reserve;
use crate::base::{Decimal, Error, ErrorKind, Number, Result, limits, without_noise};
use crate::board::{Footing, NumberedTile, Storage, TileId};
use crate::formula::{
    Bounds, CaseValues, CellNumbers, Evaluator, Formula, ItemKind, Provenance, Type, no_value_yet,
};
use crate::geometry::{Lattice, Node};
use crate::input::{Grammar, ItemType, Merge, Record};
use crate::map::{Numeral, Spelling};
use crate::rule::Hooks;
use crate::space::hooked::{Domain, Setting};
use crate::text::{Source, SpannedValue, Value, unknown};

pub(crate) struct CaseView<'a> {
    pub(super) input: &'a Grammar,
    pub(super) tileset: &'a Tileset,
    pub(super) variables: &'a [VariableSpec],
    pub(super) queries: &'a QueryNames,
    pub(super) lattice: Lattice,
    pub(super) record: &'a Record,
    /// The map's numbered symbols, whose tiles follow the legend's.
    pub(super) numbers: &'a [Numeral],
    /// The loops of the query at hand.
    pub(super) loops: &'a [Loop],
    /// How many queries come before the one at hand.
    pub(super) earlier: usize,
    /// Their answers; `None` while there is no case, and types are all that is wanted.
    pub(super) answers: Option<&'a [Answer]>,
    /// The file whose formulas are being checked against the legend. A library's may know other symbols.
    pub(super) checked_file: Option<&'a Arc<Source>>,
}

impl CaseView<'_> {
    pub(crate) fn evaluator<'b>(&'b self, board: &'b Storage) -> Evaluator<'b> {
        Evaluator { board, case: self }
    }

    /// The answer of the query with this name and index; `None` if there is no case.
    fn answer(&self, name: &str, index: usize) -> Result<Option<&Answer>> {
        if index >= self.earlier {
            return Err(not_earlier(name));
        }
        match self.answers.map(|answers| &answers[index]) {
            Some(answer) if answer.status == Status::Stopped => Err(Error::of(
                ErrorKind::Stopped,
                format!("the query `{name}` stopped at its limit, so nothing is known of it"),
            )),
            answer => Ok(answer),
        }
    }

    /// The value of one of the config's own names.
    fn own_value(&self, slot: usize) -> Result<Value> {
        match self.input.names.provenance(slot) {
            Provenance::Fixed(value) => Ok(value.clone()),
            Provenance::Read | Provenance::Derived(_) | Provenance::Looped => {
                self.record.own_value(slot).cloned().ok_or_else(no_value_yet)
            }
        }
    }

    fn numbered_tile(&self, numeral: Numeral) -> NumberedTile {
        let (number, tile) = self.tileset.legend.meaning(numeral);
        (tile.like, number)
    }

    /// The `.value` of each tile of the legend, and then of each numbered symbol.
    fn values(&self) -> Result<impl Iterator<Item = Option<Number>>> {
        let scope = Scope::new(&self.input.names, self.answers.map(|_| self.record), None);
        let own = self.tileset.values(&scope)?;
        let first = own.clone().into_iter();
        let numbered = self.numbers.iter().map(|&numeral| self.numbered_tile(numeral));
        Ok(first.chain(numbered.map(move |(like, number)| own[like.index()].or(Some(number)))))
    }

    /// The most decimal places that any tile's value has.
    pub(crate) fn value_places(&self) -> Result<u32> {
        let mut decimals =
            self.values()?.flatten().filter(|value| !matches!(value, Number::Whole(_)));
        decimals.try_fold(0, |most, value| Ok(exact(value)?.places.max(most)))
    }
}

/// A tile's value, less any noise that a float's last place has.
#[inline]
fn exact(value: Number) -> Result<Decimal> {
    let clean = match value {
        Number::Real(real) => Number::Real(without_noise(real.abs()).copysign(real)),
        Number::Whole(_) | Number::Long { .. } => value,
    };
    let exact = Decimal::of(clean).filter(|exact| exact.places <= Decimal::MOST_WRITTEN_PLACES);
    exact.ok_or_else(|| {
        Error::new(format!("a `.value` of {value} cannot be kept exact"))
            .help("round the values to at most nine places")
    })
}

impl CaseValues for CaseView<'_> {
    fn names(&self) -> Vec<&str> {
        self.input.names.iter().chain(self.queries.names()).collect()
    }

    fn is_read(&self, name: &str) -> bool {
        self.input.names.has(name) || self.queries.with_items(name).is_some()
    }

    fn is_query(&self, name: &str) -> bool {
        self.queries.get(name).is_some() && self.queries.with_items(name).is_none()
    }

    fn read(&self, name: &str, board: &Storage) -> Result<(Type, Value)> {
        if let Some(index) = self.queries.with_items(name).filter(|_| !self.input.names.has(name)) {
            let records = self.answer(name, index)?.ok_or_else(no_value_yet)?.records();
            return Ok((Type::of(&records), records));
        }
        let slot =
            self.input.names.slot(name).ok_or_else(|| unknown("name", name, self.names()))?;
        if slot >= self.input.items.len() {
            return self.own_value(slot).map(|value| (Type::of(&value), value));
        }
        let (read, layers) = (&self.input.items[slot], u8::from(self.lattice == Lattice::Cubic));
        let (item, lists) = match read.kind {
            ItemType::Integer => (ItemKind::Number, 0),
            ItemType::Cell | ItemType::Square => (ItemKind::Cell, 0),
            ItemType::Span | ItemType::Value => (ItemKind::Number, 1),
            ItemType::Word | ItemType::Fen => (ItemKind::Text, 0),
            ItemType::Map(spelling) => {
                (ItemKind::Text, 1 + layers + u8::from(spelling == Spelling::Tokens))
            }
            ItemType::Piece => {
                let message =
                    format!("`{name}` mixes symbols and numbers, which a formula's lists cannot");
                return Err(Error::new(message).help("use `cells` with the pieces' symbols"));
            }
        };
        let value = match (self.answers, read.kind) {
            (None, _) => Value::None,
            (_, ItemType::Square) => {
                let nodes = self.cells_read(name, board)?.into_iter().flatten();
                let mut cells: Vec<_> = nodes.map(|node| Value::cell(&board.shape, node)).collect();
                if read.is_list() {
                    Value::List(Arc::new(cells))
                } else {
                    cells.pop().unwrap_or(Value::None)
                }
            }
            _ => self.record.value(slot),
        };
        Ok((Type { item, lists: lists + u8::from(read.is_list()) }, value))
    }

    fn cells_read(&self, name: &str, board: &Storage) -> Result<Option<Vec<Node>>> {
        let slot = self.input.slot(name).filter(|&slot| self.input.items[slot].kind.has_cells());
        let Some(slot) = slot else { return Ok(None) };
        let mut nodes = Vec::new();
        if self.answers.is_some() {
            self.record.each_cell(slot, &board.shape, |node, _| {
                nodes.push(node);
                limits::LIST_ITEMS.check(nodes.len())
            })?;
        }
        Ok(Some(nodes))
    }

    fn field(&self, query: &str, name: &str) -> Result<(Type, Value)> {
        let (index, field) = self.queries.field(query, name)?;
        let kind = self.queries.get(query).map(|(_, ask)| ask.spec(field).kind);
        let (item, lists) = match kind.unwrap_or(FieldType::Number) {
            FieldType::Number => (ItemKind::Number, 0),
            FieldType::Numbers => (ItemKind::Number, 1),
            FieldType::Text => (ItemKind::Text, 0),
            FieldType::Texts => (ItemKind::Text, 1),
            FieldType::Cells => (ItemKind::Cell, 1),
            FieldType::Grid => (ItemKind::Number, self.lattice.parts() as u8),
            FieldType::Record if self.answers.is_some() => (ItemKind::Number, 0),
            FieldType::Records if self.answers.is_some() => (ItemKind::Number, 1),
            FieldType::Record | FieldType::Records => {
                self.answer(query, index)?;
                return Err(no_value_yet());
            }
        };
        let value = self.answer(query, index)?.map_or(Value::None, |answer| answer.get(field));
        Ok((Type { item, lists }, value))
    }

    fn costs(&self, query: &str) -> Result<CellNumbers> {
        let Some((index, _)) = self.queries.get(query).filter(|(_, ask)| ask.is_indexed) else {
            return Err(Error::new(format!(
                "`{query}[cell]` needs a query that has a number for each cell, as `distances` does"
            ))
            .help(format!("for a field, write `{query}.cost` or another")));
        };
        self.answer(query, index)?
            .map_or(Ok(CellNumbers::none()), |answer| answer.found.cell_numbers(answer))
    }

    fn has_values(&self) -> bool {
        self.answers.is_some()
    }

    fn check_symbols(&self, formula: &Formula) -> Result<()> {
        if !self.checked_file.is_some_and(|file| Arc::ptr_eq(file, &formula.item.source)) {
            return Ok(());
        }
        let holds_symbols = |name: &str| {
            let is_map = |slot: usize| matches!(self.input.items[slot].kind, ItemType::Map(_));
            let is_set =
                |each: &VariableSpec| each.key.as_text() == Some(name) && each.holds_symbols();
            self.input.slot(name).is_some_and(is_map) || self.variables.iter().any(is_set)
        };
        check_symbols(formula, &self.tileset.legend, &holds_symbols)
    }

    fn each_symbol(&self, board: &Storage, visit: &mut dyn FnMut(TileId, &str)) {
        let (own, mut spelt) = (&self.tileset.symbols, String::new());
        for id in (0..board.palette.len() as u32).map(TileId) {
            spelt.clear();
            let numeral = id.index().checked_sub(own.len()).and_then(|at| self.numbers.get(at));
            numeral.into_iter().for_each(|&numeral| self.tileset.legend.spell(numeral, &mut spelt));
            let ground = self.footing(id).stack.map_or(id, |stack| stack.ground);
            visit(id, own.get(ground.index()).map_or(&spelt, |symbol| symbol));
        }
    }

    fn tile_values(&self, board: &Storage, absent: i64) -> Result<(Vec<i64>, u32)> {
        let (places, mut values) = (self.value_places()?, Vec::new());
        reserve(&mut values, board.palette.len() + 1);
        for value in self.values()?.take(board.palette.len()) {
            let digits = value.map(|value| {
                if let (Number::Whole(whole), 0) = (value, places) {
                    return Ok(whole);
                }
                let digits =
                    exact(value)?.with_places(places).and_then(|digits| digits.try_into().ok());
                digits.ok_or_else(|| {
                    Error::new(format!("with {places} places, the value {value} overflows 64 bits"))
                })
            });
            values.push(digits.transpose()?.unwrap_or(absent));
        }
        values.resize(board.palette.len(), absent);
        Ok((values, places))
    }

    fn cell_values(&self, board: &Storage) -> Result<Option<CellNumbers>> {
        // Binding the case has refused two values for a cell, if they cannot be merged.
        let values = self.record.values(&board.shape, self.input.merge.or(Some(Merge::Last)))?;
        let bounds = Bounds::of(values.values().copied());
        Ok((!values.is_empty()).then(|| CellNumbers {
            of: Arc::new(move |node| values.get(&node).copied()),
            bounds,
            places: 0,
        }))
    }

    fn tiles_with(&self, symbols: &[&str], board: &Storage) -> Result<Vec<bool>> {
        let wanted = symbols.iter().map(|text| Symbols::parse(text, &self.tileset.legend));
        let (wanted, mut is_wanted) = (wanted.collect::<Result<Vec<_>>>()?, Vec::new());
        let has = |symbol: &str| wanted.iter().any(|some| some.contains(symbol));
        self.each_symbol(board, &mut |id, symbol| {
            // A piece on a tile also answers to its own symbol, and to the legend's for the two.
            let has_tile = |id: TileId| has(&self.tileset.symbols[id.index()]);
            let stack = self.footing(id).stack;
            is_wanted
                .push(has(symbol) || stack.is_some_and(|it| has_tile(it.piece) || has_tile(id)))
        });
        Ok(is_wanted)
    }

    fn piece_symbols(&self, board: &Storage) -> Vec<Arc<str>> {
        let (mut symbols, listed) = (Vec::new(), self.tileset.symbols.len());
        self.each_symbol(board, &mut |id, symbol| {
            symbols.push(if id.index() < listed {
                Arc::clone(self.tileset.piece_symbol(id))
            } else {
                symbol.into()
            })
        });
        symbols
    }

    fn are_named(&self, symbols: &[&str], pieces: &[Arc<str>]) -> Result<Vec<bool>> {
        let wanted = symbols.iter().map(|&text| {
            let is_name = self.tileset.placed_names.values().any(|name| **name == *text);
            if is_name {
                Ok(Symbols::One(text))
            } else {
                Symbols::parse(text, &self.tileset.legend)
            }
        });
        let wanted = wanted.collect::<Result<Vec<_>>>()?;
        Ok(pieces.iter().map(|piece| wanted.iter().any(|some| some.contains(piece))).collect())
    }
}

impl Setting for CaseView<'_> {
    fn variables(&self) -> Vec<&SpannedValue> {
        self.variables.iter().map(|variable| &variable.key).collect()
    }

    fn domain(&self, variable: usize, board: &Storage) -> Result<Domain> {
        let variable = &self.variables[variable];
        // The record may still hold the last item of another query.
        if self.has_values() {
            refuse_stray_names(&variable.slots, self.loops, &self.input.names, &variable.key)?;
        }
        variable.domain(self.evaluator(board), self.record)
    }

    fn tile_hooks(&self) -> &[Arc<Hooks>] {
        &self.tileset.distinct_hooks
    }

    fn numbered(&self, id: TileId) -> Option<NumberedTile> {
        let entry = self.numbers.get(id.index().checked_sub(self.tileset.symbols.len())?)?;
        Some(self.numbered_tile(*entry))
    }

    fn footing(&self, id: TileId) -> Footing {
        let like = self.numbered(id).map_or(id, |(like, _)| like);
        if like.index() < self.tileset.symbols.len() {
            self.tileset.footing(like)
        } else {
            Footing::default()
        }
    }

    fn hooks_by_tile(&self, board: &Storage) -> Vec<Option<usize>> {
        let own = (0..self.tileset.symbols.len() as u32).map(TileId);
        let likes = own.chain(self.numbers.iter().map(|&numeral| self.numbered_tile(numeral).0));
        let places = likes.map(|like| self.tileset.hooks_place(like));
        // A generated tile is like none of the legend's.
        places.chain(std::iter::repeat(None)).take(board.palette.len()).collect()
    }
}
