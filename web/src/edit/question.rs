//! Changes what a query asks, and of which piece.

use toml_edit::{InlineTable, Item, Value};
use wazir::{Cell, Result};

use super::config::{Config, asks_placements, remove, set};
use super::ends::{End, shift};
use super::library::include_library_of;
use super::palette::Palette;

/// An end is sought among so many cells, from a corner on.
const SOUGHT_CELLS: u64 = 100_000;

/// Drops the keys that the new question refuses, and adds what it lacks.
pub(super) fn ask(config: &mut Config, ask: &str, piece: &str) -> Result<()> {
    let (piece, query) = (config.piece().unwrap_or(piece.into()), config.query()?);
    let was_placing = asks_placements(query);
    let stood_there = query.contains_key("from") && !query.contains_key("piece");
    set(query, "ask", ask);
    if was_placing {
        remove(query, "place");
    }
    if ask == "placements" {
        set(query, "place", InlineTable::from_iter([(&piece, "most")]));
    } else if !stood_there && !query.contains_key("movers") && !query.contains_key("piece") {
        set(query, "piece", &piece);
        include_library_of(config, &piece);
    }
    while let Some(key) =
        config.plan().err().and_then(|error| config.key_at_fault(&error)).filter(|key| key != "ask")
    {
        remove(config.query()?, &key);
    }
    // A problem, or a config with another mistake, has no board to put them on.
    _ = supply_ends(config);
    Ok(())
}

/// Puts a start on the first open cell and a goal on the last, if the question takes one and has none.
pub(super) fn supply_ends(config: &mut Config) -> Result<()> {
    for end in End::BOTH {
        let sketch = config.sketch()?;
        let (palette, Some([layers, rows, cols])) = (Palette::of(&sketch), sketch.shape().extent())
        else {
            return Ok(());
        };
        if !end.is_lacking(&sketch) {
            continue;
        }
        let cells = layers.saturating_mul(rows).saturating_mul(cols);
        let cell = |count: u64| {
            let at = if matches!(end, End::Start) { count } else { cells - 1 - count };
            Cell::cubic((at / cols / rows) as i64, (at / cols % rows) as i64, (at % cols) as i64)
        };
        let is_free = |&cell: &Cell| {
            palette.tile(&sketch.symbol(cell)).is_none_or(|tile| tile.is_open && !tile.is_mark)
        };
        if let Some(to) = (0..cells.min(SOUGHT_CELLS)).map(cell).find(is_free) {
            shift(config, end, None, to)?;
        }
    }
    Ok(())
}

/// Makes `name` the piece that the query is about. A question about no one piece is left as it is.
pub(super) fn set_piece(config: &mut Config, name: &str) -> Result<()> {
    let (old, mut tried) = (config.piece(), config.clone());
    include_library_of(&mut tried, name);
    let query = tried.query()?;
    let is_placing = asks_placements(query);
    match query.get_mut("place").and_then(Item::as_table_like_mut).zip(old).filter(|_| is_placing) {
        Some((place, old)) => {
            let count = remove(place, &old).and_then(|count| count.into_value().ok());
            set(place, name, count.unwrap_or(Value::from("most")));
        }
        None => set(query, "piece", name),
    }
    if tried.plan().is_ok() || config.piece().is_some() {
        *config = tried;
    }
    Ok(())
}

pub(super) fn set_estimate(config: &mut Config, formula: &str) -> Result<()> {
    let query = config.query()?;
    if formula.trim().is_empty() {
        remove(query, "estimate");
    } else {
        set(query, "estimate", formula);
    }
    Ok(())
}
