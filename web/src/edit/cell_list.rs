//! The cells that a key writes out, as `place` and `from` do.

use toml_edit::{Array, Item, TableLike, Value};
use wazir::Cell;
use wazir::preview::Sketch;

use super::config::{remove, set};

/// A long list has so many cells on a line.
const CELLS_ON_A_LINE: usize = 8;

/// A cell as the config would write it.
pub(super) fn written(sketch: &Sketch, cell: Cell) -> Value {
    sketch.square(cell).map_or_else(|| Value::from_iter(sketch.numbers(cell)), Value::from)
}

/// The numbers of a cell, if `value` is just those.
pub(super) fn numbers(value: &Value) -> Option<Vec<i64>> {
    value.as_array().filter(|all| !all.is_empty())?.iter().map(Value::as_integer).collect()
}

/// Whether `value` is written as `cell`.
pub(super) fn names(sketch: &Sketch, value: &Value, cell: Cell) -> bool {
    match value.as_str() {
        Some(text) => {
            sketch.square(cell).is_some_and(|square| square.eq_ignore_ascii_case(text.trim()))
        }
        None => numbers(value).is_some_and(|own| own == sketch.numbers(cell)),
    }
}

/// What a key selects, one by one. Anything that may be the numbers of one cell stays together.
fn entries(value: &Value) -> Vec<Value> {
    let is_square =
        |text: &str| text.starts_with(char::is_alphabetic) && text.ends_with(char::is_numeric);
    let is_cell = |item: &Value| item.is_array() || item.as_str().is_some_and(is_square);
    match value.as_array() {
        Some(all) if all.iter().all(is_cell) || all.iter().any(Value::is_array) => {
            all.iter().cloned().collect()
        }
        _ => vec![value.clone()],
    }
}

/// Lets `change` work on the entries of a key, which is removed if none is left. Says whether they differ.
pub(super) fn change(
    table: &mut dyn TableLike,
    key: &str,
    change: impl FnOnce(&mut Vec<Value>),
) -> bool {
    let before = table.get(key).and_then(Item::as_value).map(entries).unwrap_or_default();
    let mut after = before.clone();
    change(&mut after);
    if after.iter().map(Value::to_string).eq(before.iter().map(Value::to_string)) {
        return false;
    }
    after.iter_mut().for_each(|entry| entry.decor_mut().clear());
    match &after[..] {
        [] => _ = remove(table, key),
        [only] => set(table, key, only.clone()),
        _ => set(table, key, laid_out(after)),
    }
    true
}

fn laid_out(entries: Vec<Value>) -> Array {
    let mut list = Array::from_iter(entries);
    if list.len() > CELLS_ON_A_LINE {
        list.iter_mut()
            .step_by(CELLS_ON_A_LINE)
            .for_each(|first| first.decor_mut().set_prefix("\n  "));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    list
}

/// [`change`] for each key of `place` under `board` that `is_wanted`.
pub(super) fn change_placed(
    board: &mut dyn TableLike,
    is_wanted: impl Fn(&str) -> bool,
    each: impl Fn(&mut Vec<Value>),
) {
    let Some(place) = board.get_mut("place").and_then(Item::as_table_like_mut) else { return };
    let keys =
        Vec::from_iter(place.iter().map(|(key, _)| key.to_owned()).filter(|key| is_wanted(key)));
    let changed = keys.iter().filter(|key| change(place, key, &each)).count();
    if changed > 0 && place.is_empty() {
        remove(board, "place");
    }
}

/// Whether a key of `place` is that of a start or a goal.
pub(super) fn is_mark_key(key: &str) -> bool {
    matches!(key, "start" | "goal" | "S" | "G")
}
