//! Brings in the library that a picked piece is from.

use toml_edit::{Array, Item, Value};
use wazir::preview;

use super::config::{Config, set};

/// Adds to `include` the first library that has a piece of this name, unless the config knows one already.
pub(super) fn include_library_of(config: &mut Config, name: &str) {
    let listed = preview::pieces(config.registry).into_iter().filter(|piece| piece.name == name);
    let Some(libraries) = listed.map(|piece| piece.library).collect::<Option<Vec<_>>>() else {
        return;
    };
    let included = config.document.get("include").and_then(Item::as_value);
    let mut included = included.map_or(Array::new(), |old| {
        old.as_array().cloned().unwrap_or_else(|| Array::from_iter([old.clone()]))
    });
    let is_included =
        |library: &String| included.iter().filter_map(Value::as_str).any(|own| own == library);
    let is_own = config.document.get("pieces").is_some_and(|own| own.get(name).is_some());
    if let Some(first) = libraries.first().filter(|_| !is_own && !libraries.iter().any(is_included))
    {
        included.push(first);
        set(config.document.as_table_mut(), "include", included);
    }
}
