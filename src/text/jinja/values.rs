//! Our values as minijinja's.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use minijinja::Value as Jinja;
use minijinja::value::{DynObject, Enumerator, Object, ObjectRepr};

use crate::base::cost::Number;
use crate::text::{List, Table, Value};

impl From<Value> for Jinja {
    fn from(value: Value) -> Self {
        match value {
            Value::None => Self::from(()),
            Value::Number(Number::Whole(value)) => Self::from(value),
            Value::Number(other) => Self::from(other.real()),
            Value::Count(digits) => digits
                .parse::<i128>()
                .map_or_else(|_| Self::from_object(Digits(digits)), Self::from),
            Value::Word(word) => Self::from(word.as_text()),
            Value::Text(text) => Self::from(text),
            Value::Cell { numbers, parts } => {
                Self::from(numbers[3 - usize::from(parts)..].to_vec())
            }
            Value::List(list) => Self::from_object(Sequence { list, table: None }),
            Value::Record(entries) => Self::from_pairs(
                entries.iter().map(|(name, value)| (&**name, Self::from(value.clone()))),
            ),
            Value::Table(table) => match Value::nested(&table) {
                Value::List(list) => Self::from_object(Sequence { list, table: Some(table) }),
                other => other.into(),
            },
        }
    }
}

/// A count too large to calculate with. As a string it could be repeated by `*` and joined by `+`.
#[derive(Debug)]
pub(super) struct Digits(pub(super) Arc<str>);

impl Object for Digits {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }

    /// Against an ordinary number it is always greater, which minijinja's order of kinds gives.
    fn custom_cmp(self: &Arc<Self>, other: &DynObject) -> Option<Ordering> {
        let other = other.downcast_ref::<Self>()?;
        Some((self.0.len(), &self.0).cmp(&(other.0.len(), &other.0)))
    }
}

pub(super) struct Sequence {
    list: Arc<dyn List>,
    /// The same entries in the form that prints fast.
    pub(super) table: Option<Arc<dyn Table>>,
}

impl fmt::Debug for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries((0..self.list.len()).map(|i| Jinja::from(self.list.get(i)))).finish()
    }
}

impl Object for Sequence {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Jinja) -> Option<Jinja> {
        key.as_usize()
            .filter(|&index| index < self.list.len())
            .map(|index| self.list.get(index).into())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.list.len())
    }
}
