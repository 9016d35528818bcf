//! What a formula may know of its case, besides the board and the move.

use std::sync::Arc;

use super::operation::CellFunction;
use super::{Bounds, Formula};
use crate::base::{Cause, Error, Result, limits};
use crate::board::{Storage, TileId};
use crate::geometry::Node;
use crate::text::Value;

/// The type of a name read or of an answer's field. A value of any type may be `none`.
#[derive(Clone, Copy)]
pub(crate) struct Type {
    pub(crate) item: ItemKind,
    /// How many levels of lists hold the items.
    pub(crate) lists: u8,
}

impl Type {
    /// The type of a value that has none declared. A list is judged by its first item.
    pub(crate) fn of(value: &Value) -> Self {
        match value {
            Value::List(_) | Value::Table(_) => {
                let item = Self::of(&value.items().iter().next().unwrap_or(Value::None));
                Self { lists: item.lists.saturating_add(1), ..item }
            }
            Value::Cell { .. } => Self { item: ItemKind::Cell, lists: 0 },
            _ if value.as_text().is_some() => Self { item: ItemKind::Text, lists: 0 },
            _ => Self { item: ItemKind::Number, lists: 0 },
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum ItemKind {
    Number,
    Text,
    Cell,
}

/// A number for some of the cells.
#[derive(Clone)]
pub(crate) struct CellNumbers {
    pub(crate) of: CellFunction,
    pub(crate) bounds: Bounds,
    /// They are the digits of decimals with so many places.
    pub(crate) places: u32,
}

impl CellNumbers {
    pub(crate) fn none() -> Self {
        Self { of: Arc::new(|_| None), bounds: Bounds::new(0, 1), places: 0 }
    }
}

/// A check passes over what has this error, since it cannot know its type.
pub(crate) fn no_value_yet() -> Error {
    Error::new("this has no value yet").because(Cause::Untyped)
}

/// Before there is a case, each value is `none`. That is enough to check a formula's types.
pub(crate) trait CaseValues {
    /// The names read, and then the names of the queries.
    fn names(&self) -> Vec<&str>;

    /// Whether it is a name read, or any other that stands for a value of the case.
    fn is_read(&self, name: &str) -> bool;

    fn is_query(&self, name: &str) -> bool;

    fn read(&self, name: &str, board: &Storage) -> Result<(Type, Value)>;

    /// The cells of the name read, if it has any, whatever else its entries hold.
    fn cells_read(&self, name: &str, board: &Storage) -> Result<Option<Vec<Node>>>;

    fn field(&self, query: &str, field: &str) -> Result<(Type, Value)>;

    /// The costs that a `distances` query has found.
    fn costs(&self, query: &str) -> Result<CellNumbers>;

    /// Whether there is a case yet.
    fn has_values(&self) -> bool;

    /// Refuses a formula that looks for a symbol which no cell can hold.
    fn check_symbols(&self, _formula: &Formula) -> Result<()> {
        Ok(())
    }

    /// Calls `visit` with the symbol of each tile of the palette, in order.
    fn each_symbol(&self, board: &Storage, visit: &mut dyn FnMut(TileId, &str));

    /// The value of each tile of the palette, or `absent` if it has none. They are the digits of
    /// decimals, and it says how many places those have.
    fn tile_values(&self, board: &Storage, absent: i64) -> Result<(Vec<i64>, u32)>;

    /// The values that were read for single cells, if any can be.
    fn cell_values(&self, board: &Storage) -> Result<Option<CellNumbers>>;

    /// For each tile of the palette, whether it has any of these symbols or ranges.
    fn tiles_with(&self, symbols: &[&str], board: &Storage) -> Result<Vec<bool>>;

    /// For each tile of the palette, what a piece on it is known by.
    fn piece_symbols(&self, _: &Storage) -> Vec<Arc<str>> {
        Vec::new()
    }

    /// For each of the `pieces`' symbols, whether it is among these symbols or ranges.
    fn are_named(&self, symbols: &[&str], pieces: &[Arc<str>]) -> Result<Vec<bool>> {
        Ok(pieces.iter().map(|piece| symbols.contains(&&**piece)).collect())
    }

    /// The cells that hold any of these symbols or ranges, in reading order.
    fn cells(&self, symbols: &[&str], board: &Storage) -> Result<Vec<Node>> {
        let (is_wanted, mut cells) = (self.tiles_with(symbols, board)?, Vec::new());
        if !self.has_values() {
            return Ok(cells);
        }
        if board.each_where(|id, _| is_wanted[id.index()], |node, _| cells.push(node)) {
            return Ok(cells);
        }
        Err(limits::DENSE_CELLS.passed().context("the cells of the tile that fills the board"))
    }
}
