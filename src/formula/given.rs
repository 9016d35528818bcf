//! The values that a formula takes whole from its case.

use std::sync::Arc;

use super::{CaseValues, Form, ItemKind, Syntax, Type};
use crate::base::{Error, Result, limits};
use crate::board::Storage;
use crate::text::Value;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Given {
    Read(String),
    /// A query, and one of its fields.
    Field(String, String),
    /// The cells that hold any of these symbols.
    Cells(Vec<String>),
    Border,
    Anywhere,
}

impl Given {
    pub(super) fn of_word(word: &str) -> Option<Self> {
        match word {
            "border" => Some(Self::Border),
            "anywhere" => Some(Self::Anywhere),
            _ => None,
        }
    }

    pub(super) fn fetch(&self, case: &dyn CaseValues, board: &Storage) -> Result<(Type, Value)> {
        let of_cells = Type { item: ItemKind::Cell, lists: 1 };
        let cells = match self {
            Self::Read(name) => return case.read(name, board),
            Self::Field(query, field) => return case.field(query, field),
            Self::Cells(symbols) => {
                case.cells(&Vec::from_iter(symbols.iter().map(String::as_str)), board)?
            }
            Self::Border => board.shape.border()?,
            Self::Anywhere if board.dense().is_some() => {
                return Ok((of_cells, Value::List(Arc::new(board.shape))));
            }
            Self::Anywhere => return Err(limits::DENSE_CELLS.passed().context("`anywhere`")),
        };
        Ok((of_cells, Value::cells(board.shape, cells)))
    }
}

/// The strings that are given to `function`, of which there must be some.
pub(super) fn quoted_symbols(function: &str, symbols: &[Syntax]) -> Result<Vec<String>> {
    let text =
        |part: &Syntax| if let Form::Text(text) = &part.form { Some(text.clone()) } else { None };
    let texts = symbols.iter().map(text).collect::<Option<Vec<_>>>();
    texts.filter(|texts| !texts.is_empty()).ok_or_else(|| {
        Error::new(format!("`{function}` takes symbols or ranges in quotes"))
            .help(format!("write `{function}('S', 'a-f')`"))
    })
}
