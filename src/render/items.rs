//! The answers of a query with `for`, as a table with a row for each item.

use super::table::TextTable;
use super::typeset::{BOLD, glyph};
use super::words::{amount, counted};
use crate::ask::{Answer, Query, Status};
use crate::base::printable;
use crate::config::QuerySpec;
use crate::text::Value;

/// The item of an `answer` to `query`, and then its fields.
pub(crate) fn item_row(answer: &Answer, query: &Query) -> Vec<String> {
    let entry = |field| match answer.get(field) {
        _ if answer.status == Status::Stopped => answer.status.name().into(),
        Value::None => "-".into(),
        Value::Number(number) => amount(number),
        Value::List(items) if !query.fields_explicit => items.len().to_string(),
        Value::Record(entries) if !query.fields_explicit => entries[0].1.spelt(),
        other => other.spelt(),
    };
    let fields = query.ask.each_field().map(|(field, _)| field);
    let fields = fields.filter(|&field| query.tabulated_fields().has(field));
    let names = answer.item.iter().flat_map(|item| item.iter());
    names.map(|(_, value)| value.brief()).chain(fields.map(entry)).collect()
}

pub(crate) fn item_table(title: Option<&str>, spec: &QuerySpec, rows: Vec<Vec<String>>) -> String {
    let QuerySpec { query, loops, .. } = spec;
    let bold = |text: &str| glyph(printable(text), BOLD).to_string();
    let name = query.name.as_ref().map_or(String::new(), |name| format!("{name}: "));
    let heading = format!("{name}{}, for {}", query.ask.name, counted(rows.len(), "item"));
    let mut text =
        title.map_or(String::new(), |title| bold(title) + "\n\n") + &bold(&heading) + "\n";
    if !rows.is_empty() {
        let fields =
            query.ask.each_field().filter(|&(field, _)| query.tabulated_fields().has(field));
        let headings = loops.iter().map(|own| &*own.name).chain(fields.map(|(_, spec)| spec.name));
        let rows = [headings.map(String::from).collect()].into_iter().chain(rows).collect();
        text += &TextTable { rows, wordy: loops.len() }.text();
    }
    text
}
