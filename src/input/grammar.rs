//! The grammar of one case: the items that `read` lists.

use std::ops::Range;

use super::{Cases, Merge, WrittenItem};
use crate::base::{Error, Result, limits, quoted};
use crate::board::TileId;
use crate::formula::{Expression, Formula, Names, Provenance};
use crate::map::Spelling;
use crate::text::SpannedValue;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ItemType {
    #[default]
    Integer,
    Cell,
    Square,
    Span,
    /// A cell, and then the number that becomes its value.
    Value,
    Piece,
    /// Any token, as text.
    Word,
    Fen,
    Map(Spelling),
}

const TYPES: [(&str, ItemType); 10] = [
    ("int", ItemType::Integer),
    ("cell", ItemType::Cell),
    ("square", ItemType::Square),
    ("span", ItemType::Span),
    ("value", ItemType::Value),
    ("piece", ItemType::Piece),
    ("word", ItemType::Word),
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

/// Whether `name` has a meaning of its own wherever a name could stand.
pub(crate) fn is_reserved(name: &str) -> bool {
    RESERVED.contains(&name) || KEYWORDS.contains(&name)
}

pub(crate) fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

impl ItemType {
    pub(crate) fn is_place(self) -> bool {
        matches!(self, Self::Cell | Self::Square | Self::Span | Self::Piece)
    }

    /// Whether each entry has a cell, or several.
    pub(crate) fn has_cells(self) -> bool {
        self.is_place() || self == Self::Value
    }

    /// Whether each entry ends in a number that is no part of a cell.
    pub(crate) fn ends_in_number(self) -> bool {
        matches!(self, Self::Integer | Self::Value)
    }

    /// Which numbers of an entry are written as integers, where a cell has so many `parts`.
    #[inline]
    pub(crate) fn integers(self, parts: usize) -> Range<usize> {
        match self {
            Self::Integer => 3..4,
            Self::Span | Self::Value => 3 - parts..4,
            Self::Cell | Self::Piece => 3 - parts..3,
            Self::Square | Self::Word | Self::Fen | Self::Map(_) => 0..0,
        }
    }

    pub(crate) fn is_map(self) -> bool {
        matches!(self, Self::Fen | Self::Map(_))
    }
}

/// How many entries an item has.
pub(crate) enum Repeat {
    Once,
    Times(Expression),
    /// They run to a blank line, or to the end of the input.
    Open,
}

/// One `name[:type][*count]`.
pub(crate) struct ReadItem {
    pub(crate) kind: ItemType,
    pub(crate) repeat: Repeat,
    /// The tile that it places, being named after it.
    pub(crate) tile: Option<TileId>,
    /// How errors call each of its integers.
    pub(crate) labels: [String; 4],
    /// How many `;` follow it.
    pub(crate) line_ends: usize,
    /// The place of its name in `read`.
    span: Range<usize>,
}

impl ReadItem {
    /// Whether it is one integer.
    pub(crate) fn is_number(&self) -> bool {
        self.kind == ItemType::Integer && !self.is_list()
    }

    #[inline]
    pub(crate) fn is_list(&self) -> bool {
        !matches!(self.repeat, Repeat::Once)
    }

    pub(crate) fn is_open_list(&self) -> bool {
        matches!(self.repeat, Repeat::Open)
    }

    /// Whether its count depends on `slot`.
    pub(crate) fn is_counted_by(&self, slot: usize) -> bool {
        matches!(&self.repeat, Repeat::Times(count) if count.slots().contains(&slot))
    }

    /// Whether each of its characters is a part of it, even one that is a separator elsewhere.
    pub(crate) fn is_verbatim(&self) -> bool {
        matches!(self.kind, ItemType::Fen | ItemType::Map(Spelling::Chars))
    }
}

/// A value of [let] that depends on what a case reads.
pub(crate) struct Derived {
    pub(crate) slot: usize,
    /// It is worked out once this slot is read.
    pub(crate) last_source: usize,
    pub(crate) expression: Expression,
    pub(crate) item: SpannedValue,
}

#[derive(Default)]
pub(crate) struct Grammar {
    pub(crate) cases: Cases,
    /// The string of `read`, unless the config reads nothing.
    pub(crate) read: Option<SpannedValue>,
    /// The name of each item, and then the config's own names.
    pub(crate) names: Names,
    pub(crate) items: Vec<ReadItem>,
    /// Where each of the config's own names is written.
    pub(crate) own_keys: Vec<SpannedValue>,
    pub(crate) derived: Vec<Derived>,
    /// Without it, a cell may have only one `value` entry.
    pub(crate) merge: Option<Merge>,
    /// The ASCII characters that stand between tokens as whitespace does.
    pub(crate) separators: String,
}

impl Grammar {
    /// Whether `formula` must wait for the board. A square that was read is a cell only on one.
    pub(crate) fn needs_board(&self, formula: &Formula) -> bool {
        !formula.needs_only(|name| {
            self.names.has(name) && self.item(name).is_none_or(|item| item.kind != ItemType::Square)
        })
    }

    /// Parses the string of `read`, but for the [counts](Self::compile_counts).
    pub(crate) fn parse(read: &SpannedValue, cases: Cases) -> Result<Self> {
        let mut grammar = Self { cases, read: Some(read.clone()), ..Self::default() };
        for item in WrittenItem::all(read.text()?) {
            grammar.add(&item).map_err(|error| read.blame(item.mark(error)))?;
        }
        if grammar.items.is_empty() {
            return Err(read.error("`read` must name at least one item"));
        }
        Ok(grammar)
    }

    fn add(&mut self, item: &WrittenItem) -> Result<()> {
        let (name, kind) = (item.name, item.kind(&TYPES)?);
        // A place may also be named after a symbol or a piece, which is checked once those are known.
        if name.is_empty() || !is_name(name) && !kind.is_place() {
            return Err(Error::new(format!("{} is no name", quoted(name)))
                .help("an item is name[:type][*count], with spaces between items"));
        }
        if is_reserved(name) {
            let message = format!("`{name}` has a meaning of its own, and cannot be read");
            return Err(Error::new(message).help("choose another name"));
        }
        if name != "_" && !kind.is_place() && self.slot(name).is_some() {
            return Err(Error::new(format!("`{name}` is read twice"))
                .help("choose another name, or `_` for a value that is not used"));
        }
        if kind.is_map() && item.is_repeated() {
            return Err(
                Error::new("a map cannot be repeated").help("give each map a name of its own")
            );
        }
        if kind == ItemType::Fen && self.map().is_some() {
            return Err(Error::new(
                "only the first map of a case, which is its board, can be a FEN",
            ));
        }
        let (column, last) = match kind {
            ItemType::Span => ("the first column of", "the last column of"),
            ItemType::Value => ("the column of", "the value of"),
            _ => ("the column of", ""),
        };
        let parts = ["the layer of", "the row of", column, last];
        let labels = parts.map(|part| format!("{part} `{name}`").trim_start().to_owned());
        let (line_ends, span) = (item.line_ends, item.name_span());
        self.items.push(ReadItem {
            kind,
            repeat: Repeat::Once,
            tile: None,
            labels,
            line_ends,
            span,
        });
        self.names.add(name, Provenance::Read);
        limits::READ_ITEMS.check(self.items.len())
    }

    /// The counts wait for the names of [let], which they may use.
    pub(crate) fn compile_counts(&mut self) -> Result<()> {
        let Some(read) = &self.read else { return Ok(()) };
        for (slot, written) in WrittenItem::all(read.text()?).iter().enumerate() {
            self.items[slot].repeat = if written.is_open_list() {
                Repeat::Open
            } else {
                let count = written.count(&self.names, slot);
                let count = count.map_err(|error| read.blame(written.mark(error)))?;
                count.map_or(Repeat::Once, Repeat::Times)
            };
        }
        Ok(())
    }

    /// The slot of a name read.
    pub(crate) fn slot(&self, name: &str) -> Option<usize> {
        self.names.slot(name).filter(|&slot| slot < self.items.len())
    }

    pub(crate) fn item(&self, name: &str) -> Option<&ReadItem> {
        self.slot(name).map(|slot| &self.items[slot])
    }

    #[inline]
    pub(crate) fn has_values(&self) -> bool {
        self.items.iter().any(|item| item.kind == ItemType::Value)
    }

    /// The slots that hold words.
    pub(crate) fn words(&self) -> impl Iterator<Item = usize> {
        (0..self.items.len()).filter(|&slot| self.items[slot].kind == ItemType::Word)
    }

    /// The separators that may come before the item of `slot`, or if that is past the last, before the
    /// next case.
    pub(crate) fn separators_before(&self, slot: usize) -> &str {
        let item = self.items.get(slot).or(self.items.first());
        if item.is_some_and(ReadItem::is_verbatim) { "" } else { &self.separators }
    }

    /// Whether `read` says where its lines end.
    pub(crate) fn has_lines(&self) -> bool {
        self.items.iter().any(|item| item.line_ends > 0)
    }

    /// The slot of the case's map.
    pub(crate) fn map(&self) -> Option<usize> {
        self.items.iter().position(|item| item.kind.is_map())
    }

    /// Points `error` at the name of a slot.
    pub(crate) fn blame(&self, slot: usize, error: Error) -> Error {
        match self.read.as_ref().zip(self.items.get(slot)) {
            Some((read, item)) => read.blame(error.at(item.span.clone())),
            None => self.own_keys[slot - self.items.len()].blame(error),
        }
    }
}
