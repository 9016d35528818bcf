//! [input]: how a judge's cases are counted, and the grammar of one case.

use std::ops::Range;

use super::keys;
use super::legend::Tileset;
use super::pieces::Catalog;
use super::spanned_value::{Kind, SpannedValue};
use crate::board::TileId;
use crate::error::{Error, Result, quoted};
use crate::limits;
use crate::map::Spelling;
use crate::text::{Expression, lookup};

/// How a judge's input says where its cases end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cases {
    /// There is one case.
    #[default]
    Once,
    /// The number of cases comes first.
    Count,
    /// Cases run to the end of the input.
    Eof,
    /// These whitespace-separated tokens stand where a case would begin.
    Until(String),
}

pub(super) const CASES: [(&str, Cases); 3] =
    [("once", Cases::Once), ("count", Cases::Count), ("eof", Cases::Eof)];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum ItemType {
    #[default]
    Integer,
    Cell,
    Square,
    Span,
    Piece,
    Fen,
    Map(Spelling),
}

const TYPES: [(&str, ItemType); 8] = [
    ("int", ItemType::Integer),
    ("cell", ItemType::Cell),
    ("square", ItemType::Square),
    ("span", ItemType::Span),
    ("piece", ItemType::Piece),
    ("fen", ItemType::Fen),
    ("chars", ItemType::Map(Spelling::Chars)),
    ("tokens", ItemType::Map(Spelling::Tokens)),
];

/// Words that mean something else where a number is wanted.
const RESERVED: [&str; 3] = ["sqrt2", "symbol", "unbounded"];
/// Words that a template or an expression would not take for a name.
const KEYWORDS: [&str; 13] = [
    "and", "or", "not", "in", "is", "if", "else", "true", "false", "none", "True", "False", "None",
];

impl ItemType {
    pub(super) fn is_place(self) -> bool {
        matches!(self, Self::Cell | Self::Square | Self::Span | Self::Piece)
    }

    pub(super) fn is_map(self) -> bool {
        matches!(self, Self::Fen | Self::Map(_))
    }
}

/// One `name[:type][*count]`.
pub(super) struct ReadItem {
    pub(super) kind: ItemType,
    pub(super) count: Option<Expression>,
    /// The tile that it places, being named after it.
    pub(super) tile: Option<TileId>,
    /// How errors call each of its integers.
    pub(super) labels: [String; 4],
    /// The place of its name in `read`.
    span: Range<usize>,
}

#[derive(Default)]
pub(super) struct Input {
    pub(super) cases: Cases,
    /// The string of `read`; absent in a config that reads nothing.
    pub(super) read: Option<SpannedValue>,
    /// The name of each item. Its index is its slot.
    pub(super) names: Vec<String>,
    pub(super) items: Vec<ReadItem>,
}

impl Input {
    pub(super) fn compile(table: &SpannedValue) -> Result<Self> {
        let read = table
            .table(keys::INPUT)?
            .require("read", "`read = \"n m map:chars\"`, or whatever a case holds")?;
        let mut input = Self {
            cases: table.read("cases", read_cases)?.unwrap_or_default(),
            read: Some(read.clone()),
            ..Self::default()
        };
        let text = read.text()?;
        for (at, word) in words(text) {
            input.add(word, at).map_err(|error| {
                read.blame(if error.span().is_some() {
                    error
                } else {
                    error.at(at..at + word.len())
                })
            })?;
        }
        if input.items.is_empty() {
            Err(read.error("`read` must name at least one item"))
        } else {
            Ok(input)
        }
    }

    fn add(&mut self, word: &str, at: usize) -> Result<()> {
        let (head, count) =
            word.split_once('*').map_or((word, None), |(head, count)| (head, Some(count)));
        let (name, kind) = head.split_once(':').unwrap_or((head, "int"));
        let kind_at = at + head.len().saturating_sub(kind.len());
        let kind =
            *lookup("type", kind, &TYPES).map_err(|error| error.at(kind_at..at + head.len()))?;
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        // A place may also be named after a symbol or a piece, which is checked once those are known.
        if name.is_empty() || !is_name && !kind.is_place() {
            return Err(Error::new(format!("{} is no name", quoted(name)))
                .help("an item is name[:type][*count], with spaces between items"));
        }
        if RESERVED.contains(&name) || KEYWORDS.contains(&name) {
            return Err(Error::new(format!(
                "`{name}` has a meaning of its own, and cannot be read"
            ))
            .help("choose another name"));
        }
        if name != "_" && !kind.is_place() && self.slot(name).is_some() {
            return Err(Error::new(format!("`{name}` is read twice"))
                .help("choose another name, or `_` for a value that is not used"));
        }
        if kind.is_map() && (count.is_some() || self.map().is_some()) {
            return Err(Error::new("a case can have only one map"));
        }
        let count = count
            .map(|count| {
                Expression::compile(count, &self.names)
                    .map_err(|error| error.shifted(at + head.len() + 1))
            })
            .transpose()?;
        let parts = match kind {
            ItemType::Span => {
                ["the layer of", "the row of", "the first column of", "the last column of"]
            }
            _ => ["the layer of", "the row of", "the column of", ""],
        };
        let labels = parts.map(|part| format!("{part} `{name}`").trim_start().to_owned());
        self.items.push(ReadItem { kind, count, tile: None, labels, span: at..at + name.len() });
        self.names.push(name.into());
        limits::READ_ITEMS.check(self.items.len())
    }

    /// Finds the tile that each cell, square and span is named after.
    pub(super) fn name_tiles(
        &mut self,
        tileset: &mut Tileset,
        catalog: &mut Catalog,
    ) -> Result<()> {
        let Some(read) = self.read.clone() else { return Ok(()) };
        for slot in 0..self.items.len() {
            let (name, kind) = (&self.names[slot], self.items[slot].kind);
            if kind.is_place() && kind != ItemType::Piece {
                self.items[slot].tile = tileset.find(name, &read, catalog)?;
            }
            if name != "_" && self.items[slot].tile.is_none() && self.names[..slot].contains(name) {
                return Err(self.blame(
                    slot,
                    Error::new(format!("{} is read twice", quoted(name)))
                        .help("choose another name"),
                ));
            }
        }
        Ok(())
    }

    pub(super) fn slot(&self, name: &str) -> Option<usize> {
        self.names.iter().rposition(|known| known == name.trim())
    }

    /// The slot of the case's map.
    pub(super) fn map(&self) -> Option<usize> {
        self.items.iter().position(|item| item.kind.is_map())
    }

    /// Points `error` at the name of an item.
    pub(super) fn blame(&self, slot: usize, error: Error) -> Error {
        match &self.read {
            Some(read) => read.blame(error.at(self.items[slot].span.clone())),
            None => error,
        }
    }
}

fn read_cases(item: &SpannedValue) -> Result<Cases> {
    if !matches!(item.kind, Kind::Table(_)) {
        return item.choice("value of `cases`", &CASES);
    }
    let until = item.table(keys::UNTIL)?.require("until", "`until = \"0 0\"`")?;
    match until.text()?.trim() {
        "" => Err(until.error("`until` needs at least one token")),
        tokens => Ok(Cases::Until(tokens.into())),
    }
}

/// The items of `read` with their offsets. Spaces inside brackets belong to the item.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut depth = 0i32;
    let words = text.split(move |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c.is_whitespace() && depth <= 0
    });
    words
        .filter(|word| !word.is_empty())
        .map(move |word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}
