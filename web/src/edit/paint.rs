//! Puts a tile on some cells: in the map if that is written in the config, and otherwise under `place`.

use std::collections::HashSet;

use toml_edit::{Item, TableLike, Value};
use wazir::preview::{Panel, Sketch};
use wazir::{Cell, Error, Result};

use super::cell_list::{change, change_placed, is_mark_key, numbers, written};
use super::config::{Config, inner, remove, set};
use super::map_text::{MapText, Spelling, WRITTEN_CELLS, fen};
use super::palette::{Paint, Palette};

/// A stroke goes round the starts and the goals, unless it begins on one.
pub(super) fn stroke(config: &mut Config, paint: &Paint, cells: &[Cell]) -> Result<()> {
    let (sketch, Some(&first)) = (config.sketch()?, cells.first()) else { return Ok(()) };
    let palette = Palette::of(&sketch);
    let mut symbol = palette.symbol(paint, config)?;
    if sketch.symbol(first) == symbol {
        symbol = palette.symbol(&Paint::Floor, config)?;
    }
    let ends =
        [sketch.starts(), sketch.goals()].into_iter().filter(|ends| ends.len() <= Panel::FEW_ENDS);
    let mut spared: HashSet<_> = ends.flatten().filter(|&end| end != first).collect();
    let is_mark = |cell| palette.tile(&sketch.symbol(cell)).is_some_and(|tile| tile.is_mark);
    // Once a cell is listed, it is spared as well.
    let is_painted = |&cell: &Cell| (cell == first || !is_mark(cell)) && spared.insert(cell);
    let cells = Vec::from_iter(cells.iter().copied().filter(is_painted));
    let is_legend_same = palette.tile(&symbol).is_some();
    put(config, if is_legend_same { sketch } else { config.sketch()? }, &cells, &symbol)
}

/// The `sketch` is of the config as it stands.
pub(super) fn put(
    config: &mut Config,
    mut sketch: Sketch,
    cells: &[Cell],
    symbol: &str,
) -> Result<()> {
    let lacking = |sketch: &Sketch| {
        Vec::from_iter(cells.iter().copied().filter(|&cell| sketch.symbol(cell) != symbol))
    };
    if config.board()?.contains_key("place") {
        unplace(config, &sketch, &lacking(&sketch))?;
        sketch = config.sketch()?;
    }
    let rest = lacking(&sketch);
    if rest.is_empty() {
        return Ok(());
    }
    let mut tried = config.clone();
    let is_rewritten =
        rewritten_maps(config.board()?, &sketch, &rest, symbol).any(|(key, value)| {
            let after =
                tried.board().map(|board| set(board, key, value)).and_then(|()| tried.sketch());
            after.is_ok_and(|after| {
                after.shape() == sketch.shape() && is_as_wanted(&sketch, &after, &rest, symbol)
            })
        });
    if is_rewritten {
        *config = tried;
        return Ok(());
    }
    place(config, &sketch, &rest, symbol)
}

/// Whether `after` is `before` with `symbol` on these `cells`, and no other change.
fn is_as_wanted(before: &Sketch, after: &Sketch, cells: &[Cell], symbol: &str) -> bool {
    let is_painted = |&cell: &Cell| after.symbol(cell) == symbol;
    let (painted, [_, _, cols]) =
        (HashSet::<&Cell>::from_iter(cells), before.shape().extent().unwrap_or_default());
    // Only their own rows were written on.
    let rows = HashSet::<(i64, i64)>::from_iter(cells.iter().map(|cell| (cell.layer, cell.row)));
    let mut others = rows
        .into_iter()
        .flat_map(|(layer, row)| (0..cols as i64).map(move |col| Cell::cubic(layer, row, col)));
    cells.iter().all(is_painted)
        && others.all(|cell| after.symbol(cell) == before.symbol(cell) || painted.contains(&cell))
}

/// The ways in which the config's own map might be written with `symbol` on these `cells`, each with its key.
fn rewritten_maps(
    board: &dyn TableLike,
    sketch: &Sketch,
    cells: &[Cell],
    symbol: &str,
) -> impl Iterator<Item = (&'static str, Value)> {
    let is_small = sketch
        .shape()
        .extent()
        .is_some_and(|size| size.into_iter().fold(1, u64::saturating_mul) <= WRITTEN_CELLS);
    let text = move |key| board.get(key).and_then(Item::as_str).filter(|_| is_small);
    let as_rows = Spelling::ALL.into_iter().filter_map(move |spelling| {
        let mut map = MapText::read(text("map")?, spelling, sketch)?;
        map.write(cells, &map.spelling_of(symbol, sketch)).map(|()| ("map", map.value()))
    });
    as_rows.chain(text("fen").and_then(|old| Some(("fen", fen(old, sketch, cells, symbol)?))))
}

/// Takes `cells` out of the lists under `place`, but for those of marks.
fn unplace(config: &mut Config, sketch: &Sketch, cells: &[Cell]) -> Result<()> {
    let by_numbers: HashSet<_> = cells.iter().map(|&cell| sketch.numbers(cell)).collect();
    let by_square: HashSet<_> = cells.iter().filter_map(|&cell| sketch.square(cell)).collect();
    let is_named = |entry: &Value| {
        numbers(entry).is_some_and(|own| by_numbers.contains(&own))
            || entry.as_str().is_some_and(|text| by_square.contains(&text.to_lowercase()))
    };
    change_placed(
        config.board()?,
        |key| !is_mark_key(key),
        |entries| entries.retain(|entry| !is_named(entry)),
    );
    Ok(())
}

fn place(config: &mut Config, sketch: &Sketch, cells: &[Cell], symbol: &str) -> Result<()> {
    let key = match symbol {
        "#" => "wall",
        "." => "floor",
        "S" => "start",
        "G" => "goal",
        own => own,
    };
    // A name reads better, unless the legend has given its symbol another meaning.
    let is_usual = Palette::of(sketch).tile(symbol).is_some_and(|tile| tile.meaning == key);
    let key = if is_usual { key } else { symbol };
    let no_table = || Error::new("`place` is not a table");
    let place = inner(config.board()?, "place").ok_or_else(no_table)?;
    change(place, key, |entries| entries.extend(cells.iter().map(|&cell| written(sketch, cell))));
    let after = config.sketch()?;
    // A later key lies over an earlier one, and its formula may cover these cells.
    if !is_mark_key(key) && cells.iter().any(|&cell| after.symbol(cell) != symbol) {
        let place = inner(config.board()?, "place").ok_or_else(no_table)?;
        if let Some(Item::Value(mut old)) = remove(place, key) {
            old.decor_mut().clear();
            set(place, key, old);
        }
    }
    Ok(())
}
