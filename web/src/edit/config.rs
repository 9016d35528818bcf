//! A config that can be changed, and that keeps its comments and its layout.

use toml_edit::{Document, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};
use wazir::preview::Sketch;
use wazir::{Error, Plan, Registry, Result};

use crate::fault::Place;

#[derive(Clone)]
pub(crate) struct Config<'a> {
    pub(super) registry: &'a Registry,
    pub(crate) document: DocumentMut,
    /// The place of the query that is shown.
    query: usize,
}

/// The tables that `item` is or lists.
fn tables(item: &mut Item) -> Vec<&mut dyn TableLike> {
    match item {
        Item::ArrayOfTables(all) => all.iter_mut().map(|table| table as _).collect(),
        Item::Value(Value::Array(all)) => {
            all.iter_mut().filter_map(Value::as_inline_table_mut).map(|table| table as _).collect()
        }
        other => other.as_table_like_mut().into_iter().collect(),
    }
}

impl<'a> Config<'a> {
    pub(crate) fn parse(registry: &'a Registry, text: &str, query: usize) -> Result<Self> {
        // The engine words a mistake better.
        let mistake = |error: toml_edit::TomlError| {
            registry.parse(text).err().unwrap_or(Error::new(error.message()))
        };
        Ok(Self { registry, document: text.parse().map_err(mistake)?, query })
    }

    pub(super) fn text(&self) -> String {
        self.document.to_string()
    }

    pub(super) fn plan(&self) -> Result<Plan> {
        self.registry.parse(&self.text())
    }

    pub(super) fn sketch(&self) -> Result<Sketch> {
        Sketch::new(&self.plan()?, self.query)
    }

    /// `[board]`, which is added if it is lacking.
    pub(super) fn board(&mut self) -> Result<&mut dyn TableLike> {
        let board = self.document.entry("board").or_insert(Table::new().into());
        board.as_table_like_mut().ok_or_else(|| Error::new("`board` is not a table"))
    }

    pub(super) fn queries(&mut self) -> Vec<&mut dyn TableLike> {
        self.document.get_mut("query").map(tables).unwrap_or_default()
    }

    /// The query that is shown, which is added if there is none.
    pub(crate) fn query(&mut self) -> Result<&mut dyn TableLike> {
        self.document.entry("query").or_insert(Table::new().into());
        let place = self.query;
        self.queries()
            .into_iter()
            .take(place + 1)
            .next_back()
            .ok_or_else(|| Error::new("`query` is not a table"))
    }

    /// The piece that the query is about, if it names just one.
    pub(crate) fn piece(&mut self) -> Option<String> {
        let query = self.query().ok().filter(|query| query.contains_key("ask"))?;
        let placed = query
            .get("place")
            .and_then(Item::as_table_like)
            .filter(|all| asks_placements(query) && all.len() == 1);
        let placed = placed.and_then(|all| Some(all.iter().next()?.0));
        query.get("piece").and_then(Item::as_str).or(placed).map(String::from)
    }

    /// The key of the query that `error` points into, if it does.
    pub(super) fn key_at_fault(&self, error: &Error) -> Option<String> {
        let text = self.text();
        let (at, document) = (Place::of(error)?.offset(&text), Document::parse(&text).ok()?);
        let all = document.get("query")?;
        let query = all.get(self.query).unwrap_or(all).as_table_like()?;
        let is_at_fault = |(name, item): &(&str, &Item)| {
            let spans = [query.key(name).and_then(|key| key.span()), item.span()];
            spans.into_iter().flatten().any(|span| span.contains(&at))
        };
        query.iter().find(is_at_fault).map(|(name, _)| name.into())
    }
}

pub(super) fn asks_placements(query: &dyn TableLike) -> bool {
    query.get("ask").and_then(Item::as_str) == Some("placements")
}

/// Sets a key, and keeps any comment beside it.
pub(super) fn set(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    let mut value = value.into();
    match table.get_mut(key) {
        Some(Item::Value(old)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        _ => {
            // Between braces, the space before the closing one belongs to the last value.
            let last = table.iter_mut().last().and_then(|(_, item)| item.as_value_mut());
            if let Some(last) = last.filter(|last| spelt(last.decor().suffix()) == " ") {
                last.decor_mut().set_suffix("");
            }
            table.insert(key, value.into());
        }
    }
}

fn spelt(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// Removes a key. Its comments go above the next key, or else above the last.
pub(super) fn remove(table: &mut dyn TableLike, key: &str) -> Option<Item> {
    let place = table.iter().position(|(name, _)| name == key)?;
    let above = spelt(table.key(key)?.leaf_decor().prefix()).to_owned();
    let item = table.remove(key)?;
    let beside = item.as_value().map_or("", |value| spelt(value.decor().suffix()));
    let comments =
        above.lines().chain([beside]).map(str::trim).filter(|line| line.starts_with('#'));
    let comments: String = comments.map(|line| format!("{line}\n")).collect();
    if let Some((mut heir, _)) =
        table.iter_mut().take(place + 1).last().filter(|_| !comments.is_empty())
    {
        let own = spelt(heir.leaf_decor().prefix()).to_owned();
        heir.leaf_decor_mut().set_prefix(comments + &own);
    }
    Some(item)
}

/// The table under `key`, which is added between braces if it is lacking.
pub(super) fn inner<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut dyn TableLike> {
    if !table.contains_key(key) {
        set(table, key, InlineTable::new());
    }
    table.get_mut(key)?.as_table_like_mut()
}
