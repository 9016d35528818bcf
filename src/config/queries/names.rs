//! The queries that have names, by which later ones can use their answers.

use rustc_hash::FxHashMap;

use super::questions::read_question;
use crate::ask::{Ask, Field};
use crate::base::{Error, Result};
use crate::formula::Formula;
use crate::input::Grammar;
use crate::text::{SpannedValue, unknown};

#[derive(Default)]
pub(crate) struct QueryNames {
    by_name: FxHashMap<String, NamedQuery>,
    in_order: Vec<String>,
}

#[derive(Clone, Copy)]
struct NamedQuery {
    index: usize,
    ask: &'static Ask,
    has_items: bool,
}

/// An earlier query that a formula uses, by its index, and a field that it uses.
pub(crate) type FieldUse = (usize, Option<Field>);

impl QueryNames {
    /// Mistakes in the `tables` are left for later. Of two with one name, the first has it.
    pub(crate) fn of(tables: &[SpannedValue]) -> Self {
        let mut all = Self::default();
        for (index, table) in tables.iter().enumerate() {
            if let Some(name) = table.get("name").and_then(SpannedValue::as_text)
                && !all.by_name.contains_key(name)
                && let Ok(question) = read_question(table)
            {
                let has_items = table.get("for").is_some();
                all.by_name
                    .insert(name.into(), NamedQuery { index, ask: question.ask(), has_items });
                all.in_order.push(name.into());
            }
        }
        all
    }

    /// Refuses one of the config's own names that is also a query's.
    pub(crate) fn refuse_rivals(&self, input: &Grammar) -> Result<()> {
        let mut own = input.items.len()..input.names.len();
        let Some(slot) = own.find(|&slot| self.by_name.contains_key(&input.names[slot])) else {
            return Ok(());
        };
        let error = Error::new(format!("`{}` is also the name of a query", &input.names[slot]));
        Err(input.blame(slot, error.help("choose another name")))
    }

    /// The index and the question of the query called `name`.
    pub(crate) fn get(&self, name: &str) -> Option<(usize, &'static Ask)> {
        self.by_name.get(name).map(|query| (query.index, query.ask))
    }

    /// The index of the query called `name`, if it has a `for`. Its name then stands for a list.
    pub(crate) fn with_items(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).filter(|query| query.has_items).map(|query| query.index)
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.in_order.iter().map(String::as_str).collect()
    }

    /// The index of `query`, and its field called `field`.
    pub(crate) fn field(&self, query: &str, field: &str) -> Result<(usize, Field)> {
        let (index, ask) = self.get(query).ok_or_else(|| unknown("query", query, self.names()))?;
        let known = ask.fields.iter().map(|field| field.name);
        Ok((index, ask.field(field).ok_or_else(|| unknown("field", field, known))?))
    }

    /// What `formula` uses of the answers.
    pub(crate) fn needs(&self, formula: &Formula) -> Vec<FieldUse> {
        let mut needs = Vec::new();
        for (name, attribute) in formula.mentions() {
            let Some(&NamedQuery { index, ask, has_items }) = self.by_name.get(name) else {
                continue;
            };
            if has_items {
                // Its records may go through any filter, so only the words can tell which fields count.
                let fields = ask.fields_in(&formula.spelt());
                let used = ask.each_field().filter(|&(field, _)| fields.has(field));
                needs.extend(used.map(|(field, _)| (index, Some(field))).chain([(index, None)]));
            } else {
                needs.push((index, attribute.and_then(|field| ask.field(field))));
            }
        }
        needs
    }
}

#[cold]
pub(crate) fn not_earlier(name: &str) -> Error {
    Error::new(format!("the query `{name}` does not come before the one that uses it here"))
        .help("put it first. The hooks of a tile bear on every query")
}
