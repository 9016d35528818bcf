//! The answers of a query with `for`: one for each item, and the list of them that formulas see.

use super::{Answer, Field, Found, Markings};
use crate::base::Error;
use crate::text::Value;

/// A record for each item.
#[derive(Clone)]
struct ItemRecords(Value);

/// The fields are those of the records, and not its own.
impl Found for ItemRecords {
    fn value(&self, _: Field, _: &Answer) -> Value {
        Value::None
    }

    fn markings(&self, _: &Answer) -> Markings<'_> {
        Markings::default()
    }
}

impl Answer {
    /// Its item, as in `for head = [1, 3], k = 2`.
    pub(crate) fn item_phrase(&self) -> Option<String> {
        let names = self.item.as_deref()?.iter();
        let each = names.map(|(name, value)| format!("{name} = {}", value.brief()));
        Some(format!("for {}", each.collect::<Vec<_>>().join(", ")))
    }

    /// Says in `error` which item it came of.
    #[cold]
    pub(crate) fn in_item(&self, error: Error) -> Error {
        self.item_phrase().into_iter().fold(error, Error::context)
    }

    /// Makes it stand for all the items of its query.
    pub(crate) fn list(&mut self, records: Vec<Value>) {
        self.found = Box::new(ItemRecords(Value::collect(records)));
    }

    /// The [records that it lists](Self::list).
    pub(crate) fn records(&self) -> Value {
        self.found::<ItemRecords>().map_or(Value::None, |records| records.0.clone())
    }
}
