//! The values that templates, formulas and JSON see. Large ones are read on demand.

use std::ops::Range;
use std::sync::Arc;

use serde::ser::{Error as _, Serialize, Serializer};
use serde_json::value::RawValue;

use super::printer::PaddedText;
use crate::base::{Error, Number, Result, printable};
use crate::geometry::{Lattice, Node, Shape};

/// Values by name, in order.
pub(crate) type NamedValues = Arc<[(Arc<str>, Value)]>;

#[derive(Clone)]
pub(crate) enum Value {
    None,
    /// True or false in JSON and in a template, and 1 or 0 in a formula.
    Truth(bool),
    Number(Number),
    Text(Arc<str>),
    /// The digits of a number too long for [`Number`]: text in JSON, and a number in a template.
    Count(Arc<str>),
    /// A text short enough to need no allocation.
    Word(PaddedText),
    /// The last `parts` of these numbers.
    Cell {
        numbers: [i64; 3],
        parts: u8,
    },
    Offset {
        numbers: [i64; 3],
        parts: u8,
    },
    List(Arc<dyn List>),
    Table(Arc<dyn Table>),
    Record(NamedValues),
    /// Something that only a template's filters understand, such as a dictionary.
    Opaque(minijinja::Value),
}

pub(crate) trait List: Send + Sync {
    fn len(&self) -> usize;
    fn get(&self, index: usize) -> Value;

    /// The board, if its items are cells that [`Self::append_nodes`] can give.
    fn board(&self) -> Option<&Shape> {
        None
    }

    fn append_nodes(&self, _items: Range<usize>, _nodes: &mut Vec<Node>) {}
}

impl dyn List {
    pub(crate) fn iter(&self) -> impl Iterator<Item = Value> {
        (0..self.len()).map(|index| self.get(index))
    }
}

struct CellList(Shape, Vec<Node>);

impl List for CellList {
    fn len(&self) -> usize {
        self.1.len()
    }

    fn get(&self, index: usize) -> Value {
        Value::cell(&self.0, self.1[index])
    }

    fn board(&self) -> Option<&Shape> {
        Some(&self.0)
    }

    fn append_nodes(&self, items: Range<usize>, nodes: &mut Vec<Node>) {
        nodes.extend_from_slice(&self.1[items]);
    }
}

/// All the cells of a board, which take no memory.
impl List for Shape {
    fn len(&self) -> usize {
        self.cells() as usize
    }

    fn get(&self, index: usize) -> Value {
        Value::cell(self, Node::at(index))
    }

    fn board(&self) -> Option<&Shape> {
        Some(self)
    }

    fn append_nodes(&self, items: Range<usize>, nodes: &mut Vec<Node>) {
        nodes.extend(items.map(Node::at));
    }
}

/// One number, or none, for each cell of a board.
pub(crate) trait Table: Send + Sync {
    fn shape(&self) -> &Shape;

    /// The entry at this place in reading order.
    fn get(&self, index: usize) -> Option<Number>;

    /// The entries from `start` on, to fill `row`.
    fn read(&self, start: usize, row: &mut Row) {
        for (offset, entry) in row.iter_mut().enumerate() {
            *entry = self.get(start + offset);
        }
    }
}

pub(crate) type Row = [Option<Number>];

impl List for Vec<Value> {
    fn len(&self) -> usize {
        self.len()
    }

    fn get(&self, index: usize) -> Value {
        self[index].clone()
    }
}

impl Value {
    #[inline]
    pub(crate) fn whole(value: impl TryInto<i64>) -> Self {
        Self::Number(Number::Whole(value.try_into().unwrap_or(i64::MAX)))
    }

    pub(crate) fn text(text: &str) -> Self {
        PaddedText::new(text.as_bytes()).map_or_else(|| Self::Text(text.into()), Self::Word)
    }

    /// A cell as its config counts it.
    pub(crate) fn cell(shape: &Shape, node: Node) -> Self {
        Self::Cell { numbers: shape.numbers(node), parts: shape.lattice.parts() as u8 }
    }

    pub(crate) fn cells(shape: Shape, nodes: Vec<Node>) -> Self {
        Self::List(Arc::new(CellList(shape, nodes)))
    }

    /// What an index that is out of range gives, to a filter that asks whether it is.
    pub(crate) fn undefined() -> Self {
        Self::Opaque(minijinja::Value::UNDEFINED)
    }

    /// Its type, as an error calls it.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::None => "`none`",
            Self::Truth(_) | Self::Number(_) | Self::Count(_) => "a number",
            Self::Text(_) | Self::Word(_) => "a symbol",
            Self::Cell { .. } => "a cell",
            Self::Offset { .. } => "an offset",
            Self::List(_) | Self::Table(_) => "a list",
            Self::Record(_) | Self::Opaque(_) => "a dictionary",
        }
    }

    pub(crate) fn expected(&self, what: &str) -> Error {
        Error::new(format!("expected {what}, found {}", self.kind()))
    }

    /// As in Jinja, `none`, zero and whatever is empty are false.
    pub(crate) fn is_true(&self) -> bool {
        match self {
            Self::None => false,
            Self::Truth(holds) => *holds,
            Self::Number(number) => !matches!(number, Number::Whole(0) | Number::Real(0.0)),
            Self::Count(digits) => &**digits != "0",
            Self::Text(_) | Self::Word(_) => self.as_text() != Some(""),
            Self::List(list) => list.len() > 0,
            Self::Cell { .. } | Self::Offset { .. } | Self::Table(_) | Self::Record(_) => true,
            Self::Opaque(value) => value.is_true(),
        }
    }

    /// What can be indexed: the items of a list, the numbers of a cell or the characters of a string.
    pub(crate) fn sequence(&self) -> Option<Arc<dyn List>> {
        let items: Vec<Self> = match self {
            Self::List(_) | Self::Table(_) => return Some(self.items()),
            Self::Cell { numbers, parts } | Self::Offset { numbers, parts } => {
                numbers[3 - usize::from(*parts)..].iter().copied().map(Self::whole).collect()
            }
            _ => self.as_text()?.chars().map(|c| Self::text(c.encode_utf8(&mut [0; 4]))).collect(),
        };
        Some(Arc::new(items))
    }

    /// The layer, row and column of an offset, or of a list that stands for one or for a cell.
    pub(crate) fn coordinates(&self, lattice: Lattice) -> Result<[i64; 3]> {
        let (mut numbers, parts) = ([0; 3], lattice.parts());
        match self {
            Self::Offset { numbers, .. } => return Ok(*numbers),
            Self::List(list) if list.len() == parts => {
                for (number, item) in numbers[3 - parts..].iter_mut().zip(list.iter()) {
                    *number = item.integer()?;
                }
            }
            Self::List(_) => {
                return Err(Error::new(format!("a cell or an offset is {} here", lattice.order())));
            }
            other => return Err(other.expected("an offset")),
        }
        Ok(numbers)
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Word(word) => Some(word.as_text()),
            _ => None,
        }
    }

    /// The items of a list or the rows of a table. Nothing else has any.
    pub(crate) fn items(&self) -> Arc<dyn List> {
        match self {
            Self::List(list) => Arc::clone(list),
            Self::Table(table) => Self::nested(table).items(),
            _ => Arc::new(Vec::new()),
        }
    }

    /// The most decimal places of any number in it.
    pub(crate) fn places(&self) -> u32 {
        let of_items = self.items().iter().map(|item| item.places()).max();
        of_items.or(self.decimal().map(|exact| exact.places)).unwrap_or(0)
    }

    /// The value in a sentence, much as a formula would write it.
    pub(crate) fn spelt(&self) -> String {
        let list = |items: Vec<String>| format!("[{}]", items.join(", "));
        match self {
            Self::Number(number) => number.to_string(),
            Self::Count(digits) => digits.to_string(),
            Self::Cell { numbers, parts } | Self::Offset { numbers, parts } => {
                format!("{:?}", &numbers[3 - usize::from(*parts)..])
            }
            Self::List(items) => list(items.iter().map(|item| item.spelt()).collect()),
            Self::Truth(holds) => holds.to_string(),
            Self::Table(_) => list(self.items().iter().map(|row| row.spelt()).collect()),
            Self::Record(entries) => {
                let each = entries.iter().map(|(name, value)| format!("{name}: {}", value.spelt()));
                format!("{{{}}}", each.collect::<Vec<_>>().join(", "))
            }
            other => other.as_text().map_or("none".into(), printable),
        }
    }

    /// [`Self::spelt`], cut short if it is long.
    pub(crate) fn brief(&self) -> String {
        const MOST_CHARACTERS: usize = 60;
        let text = self.spelt();
        match text.char_indices().nth(MOST_CHARACTERS) {
            Some((end, _)) => format!("{}...", &text[..end]),
            None => text,
        }
    }

    /// A list whose items are made when they are asked for.
    pub(crate) fn list(len: usize, item: impl Fn(usize) -> Self + Send + Sync + 'static) -> Self {
        struct Lazy<F>(usize, F);
        impl<F: Fn(usize) -> Value + Send + Sync> List for Lazy<F> {
            fn len(&self) -> usize {
                self.0
            }
            fn get(&self, index: usize) -> Value {
                self.1(index)
            }
        }
        Self::List(Arc::new(Lazy(len, item)))
    }

    pub(crate) fn collect(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(Arc::new(Vec::from_iter(items)))
    }

    /// A table whose entries are made when they are asked for, by their places in reading order.
    pub(crate) fn table(
        shape: Shape,
        entry: impl Fn(usize) -> Option<i64> + Send + Sync + 'static,
    ) -> Self {
        struct Lazy<F>(Shape, F);
        impl<F: Fn(usize) -> Option<i64> + Send + Sync> Table for Lazy<F> {
            fn shape(&self) -> &Shape {
                &self.0
            }
            fn get(&self, index: usize) -> Option<Number> {
                self.1(index).map(Number::Whole)
            }
        }
        Self::Table(Arc::new(Lazy(shape, entry)))
    }

    /// A table as lists: of layers if it has any, then of rows, then of entries.
    pub(super) fn nested(table: &Arc<dyn Table>) -> Self {
        let [layers, rows, cols] = table.shape().size().map(|side| side as usize);
        let is_cubic = table.shape().lattice == Lattice::Cubic;
        let table = Arc::clone(table);
        let layer = move |layer: usize| {
            let table = Arc::clone(&table);
            Self::list(rows, move |row| {
                let table = Arc::clone(&table);
                Self::list(cols, move |col| table.get((layer * rows + row) * cols + col).into())
            })
        };
        if is_cubic { Self::list(layers, layer) } else { layer(0) }
    }
}

impl From<Option<Number>> for Value {
    #[inline]
    fn from(number: Option<Number>) -> Self {
        number.map_or(Self::None, Self::Number)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::None | Self::Opaque(_) => serializer.serialize_none(),
            Self::Truth(holds) => serializer.serialize_bool(*holds),
            Self::Number(Number::Whole(value)) => serializer.serialize_i64(*value),
            Self::Number(Number::Real(value)) => serializer.serialize_f64(*value),
            Self::Number(long) => RawValue::from_string(long.to_string())
                .map_err(S::Error::custom)?
                .serialize(serializer),
            Self::Word(word) => serializer.serialize_str(word.as_text()),
            Self::Text(text) | Self::Count(text) => serializer.serialize_str(text),
            Self::Cell { numbers, parts } | Self::Offset { numbers, parts } => {
                serializer.collect_seq(&numbers[3 - usize::from(*parts)..])
            }
            Self::List(list) => serializer.collect_seq(list.iter()),
            Self::Table(table) => Self::nested(table).serialize(serializer),
            Self::Record(entries) => {
                serializer.collect_map(entries.iter().map(|(name, value)| (&**name, value)))
            }
        }
    }
}
