//! Our values as minijinja's, and back.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use minijinja::Value as Jinja;
use minijinja::value::{DynObject, Enumerator, Object, ObjectRepr, ValueKind};

use crate::base::{Number, Result, debug_as, limits};
use crate::text::{List, Value};

impl From<Value> for Jinja {
    fn from(value: Value) -> Self {
        match value {
            Value::None => Self::from(()),
            Value::Truth(holds) => Self::from(holds),
            Value::Number(Number::Whole(value)) => Self::from(value),
            Value::Number(long @ Number::Long { .. }) => {
                Self::from_object(Digits(long.to_string().into()))
            }
            // It prints as the direct writer prints it, with no point.
            Value::Number(Number::Real(real)) if let Some(whole) = Number::whole(real) => {
                Self::from(whole)
            }
            Value::Number(Number::Real(real)) => Self::from(real),
            Value::Count(digits) => digits
                .parse::<i128>()
                .map_or_else(|_| Self::from_object(Digits(digits)), Self::from),
            Value::Word(word) => Self::from(word.as_text()),
            Value::Text(text) => Self::from(text),
            Value::Cell { .. } | Value::Offset { .. } | Value::List(_) | Value::Table(_) => {
                let list = value.sequence().unwrap_or_else(|| value.items());
                Self::from_object(Sequence { list, whole: value })
            }
            Value::Opaque(own) => own,
            Value::Record(entries) => Self::from_object(Entries(entries)),
        }
    }
}

/// `None` unless it is a number or a truth value.
pub(super) fn number_of(value: &Jinja) -> Option<Value> {
    match value.kind() {
        ValueKind::Bool => Some(Value::whole(u8::from(value.is_true()))),
        ValueKind::Number if !value.is_integer() => {
            Some(Value::Number(Number::Real(value.clone().try_into().ok()?)))
        }
        ValueKind::Number if let Some(whole) = value.as_i64() => Some(Value::whole(whole)),
        ValueKind::Number => Some(Value::Count(value.to_string().into())),
        _ => Some(Value::Count(Arc::clone(&value.downcast_object_ref::<Digits>()?.0))),
    }
}

/// The checks of a program have kept `value` shallow.
pub(super) fn ours(value: Jinja) -> Result<Value> {
    Ok(match value.kind() {
        _ if let Some(number) = number_of(&value) => number,
        _ if let Some(sequence) = value.downcast_object_ref::<Sequence>() => sequence.whole.clone(),
        _ if let Some(text) = value.as_str() => Value::text(text),
        ValueKind::None | ValueKind::Undefined => Value::None,
        ValueKind::Seq | ValueKind::Iterable => {
            let items =
                value.try_iter().into_iter().flatten().take(limits::LISTED_CELLS.most as usize + 1);
            let items = items.map(ours).collect::<Result<Vec<_>>>()?;
            limits::LISTED_CELLS.check(items.len())?;
            Value::collect(items)
        }
        _ => Value::Opaque(value),
    })
}

/// A number with more digits than minijinja keeps. As a string it could be repeated by `*` and joined by `+`.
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

/// A record. Its values are converted only when they are asked for.
pub(super) struct Entries(Arc<[(Arc<str>, Value)]>);

debug_as!(Entries, "Entries");

impl Object for Entries {
    fn get_value(self: &Arc<Self>, key: &Jinja) -> Option<Jinja> {
        self.get_value_by_str(key.as_str()?)
    }

    fn get_value_by_str(self: &Arc<Self>, key: &str) -> Option<Jinja> {
        self.0.iter().find(|(name, _)| **name == *key).map(|(_, value)| value.clone().into())
    }

    /// The names are sorted, as those of a template's own dictionaries are.
    fn enumerate(self: &Arc<Self>) -> Enumerator {
        let mut names = Vec::from_iter(self.0.iter().map(|(name, _)| Jinja::from(&**name)));
        names.sort();
        Enumerator::Values(names)
    }
}

pub(super) struct Sequence {
    pub(super) list: Arc<dyn List>,
    /// The value that `list` has the items of.
    pub(super) whole: Value,
}

impl fmt::Debug for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.list.iter().map(Jinja::from)).finish()
    }
}

impl Object for Sequence {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Seq
    }

    fn get_value(self: &Arc<Self>, key: &Jinja) -> Option<Jinja> {
        if let (Value::Cell { numbers, .. } | Value::Offset { numbers, .. }, Some(name)) =
            (&self.whole, key.as_str())
        {
            let axis = ["layer", "row", "col"].iter().position(|axis| *axis == name)?;
            return Some(numbers[axis].into());
        }
        let index = key.as_usize()?;
        (index < self.list.len()).then(|| self.list.get(index).into())
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Seq(self.list.len())
    }
}
