//! Gives a board more or fewer rows and columns, at its bottom and on its right.

use toml_edit::{Item, Value};
use wazir::preview::{Panel, Sketch};
use wazir::{Cell, Error, Result};

use super::cell_list::{change_placed, numbers};
use super::config::{Config, set};
use super::ends::{End, shift};
use super::map_text::{MapText, Spelling, WRITTEN_CELLS};
use super::palette::{Paint, Palette};

pub(super) fn resize(config: &mut Config, size: [u32; 2]) -> Result<()> {
    let sketch = config.sketch()?;
    let counts =
        |sketch: &Sketch| End::BOTH.map(|end| end.cells(sketch).len().min(Panel::FEW_ENDS));
    let mut tried = config.clone();
    if cut_or_extend(&mut tried, size).is_ok_and(|after| counts(&after) == counts(&sketch)) {
        *config = tried;
        return Ok(());
    }
    let [last_row, last_col] = size.map(|side| i64::from(side) - 1);
    for end in End::BOTH {
        for from in end.cells(&sketch).into_iter().take(Panel::FEW_ENDS) {
            let to = Cell::cubic(from.layer, from.row.min(last_row), from.col.min(last_col));
            if to != from {
                shift(config, end, Some(from), to)?;
            }
        }
    }
    cut_or_extend(config, size).map(drop)
}

/// Gives the new board.
fn cut_or_extend(config: &mut Config, size @ [rows, cols]: [u32; 2]) -> Result<Sketch> {
    let sketch = config.sketch()?;
    let last = sketch.numbers(Cell::new(i64::from(rows) - 1, i64::from(cols) - 1));
    let is_off = |own: Vec<i64>| {
        own.iter().rev().zip(last.iter().rev()).take(2).any(|(own, last)| own > last)
    };
    change_placed(
        config.board()?,
        |_| true,
        |entries| entries.retain(|entry| !numbers(entry).is_some_and(is_off)),
    );
    let layers = sketch.shape().extent().map_or(1, |[layers, ..]| layers);
    let Some(text) = config.board()?.get("map").and_then(Item::as_str).map(String::from) else {
        set_size(config, (last.len() == 3).then_some(layers), size)?;
        return config.sketch();
    };
    if u64::from(rows) * u64::from(cols) > WRITTEN_CELLS {
        return Err(Error::new("so large a map is too long to write out")
            .help("generate a board of that size"));
    }
    let floor = Palette::of(&sketch).symbol(&Paint::Floor, config)?;
    if config.board()?.contains_key("size") {
        set_size(config, None, size)?;
    }
    // Where a space is a symbol, only a `size` can say that those at the end of a row are meant.
    for (states_size, spelling) in
        [false, true].into_iter().flat_map(|states| Spelling::ALL.map(|each| (states, each)))
    {
        let Some(mut map) = MapText::read(&text, spelling, &sketch).filter(|_| layers == 1) else {
            continue;
        };
        let mut tried = config.clone();
        map.resize(size.map(|side| side as usize), &map.spelling_of(&floor, &sketch));
        set(tried.board()?, "map", map.value());
        if states_size {
            set_size(&mut tried, None, size)?;
        }
        if let Ok(after) = tried.sketch()
            && after.shape().extent() == Some([1, rows.into(), cols.into()])
        {
            *config = tried;
            return Ok(after);
        }
    }
    Err(Error::new("this map cannot be given that size here").help("change its rows in the text"))
}

fn set_size(config: &mut Config, layers: Option<u64>, [rows, cols]: [u32; 2]) -> Result<()> {
    let name = config.board()?.get("size").and_then(Item::as_str).map(String::from);
    let lets = config.document.get_mut("let").and_then(Item::as_table_like_mut);
    // Other keys may depend on a named size, as the count of queens does.
    if let Some((lets, name)) =
        lets.zip(name).filter(|(lets, name)| rows == cols && lets.contains_key(name))
    {
        set(lets, &name, i64::from(rows));
        return Ok(());
    }
    let board = config.board()?;
    let sides = layers.map(|layers| layers as i64).into_iter().chain([rows.into(), cols.into()]);
    set(
        board,
        "size",
        if rows == cols && layers.is_none() {
            i64::from(rows).into()
        } else {
            Value::from_iter(sides)
        },
    );
    if (board.contains_key("file") || board.contains_key("fen")) && !board.contains_key("fill") {
        set(board, "fill", "floor");
    }
    Ok(())
}
