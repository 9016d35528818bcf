//! Moves a start or a goal, wherever the config has it.

use serde::Deserialize;
use toml_edit::Value;
use wazir::preview::{Panel, Sketch};
use wazir::{Cell, Error, Result};

use super::cell_list::{change, change_placed, is_mark_key, names, written};
use super::config::Config;
use super::paint::put;
use super::palette::{Paint, Palette};

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum End {
    Start,
    Goal,
}

impl End {
    pub(super) const BOTH: [Self; 2] = [Self::Start, Self::Goal];

    pub(super) fn cells(self, sketch: &Sketch) -> Vec<Cell> {
        match self {
            Self::Start => sketch.starts(),
            Self::Goal => sketch.goals(),
        }
    }

    pub(super) fn is_lacking(self, sketch: &Sketch) -> bool {
        match self {
            Self::Start => sketch.lacks_start(),
            Self::Goal => sketch.lacks_goal(),
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Goal => "goal",
        }
    }

    /// The keys of a query that give it, the usual one last.
    pub(super) fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Start => &["from"],
            Self::Goal => &["toward", "to"],
        }
    }
}

/// Moves an end to an open cell. With no `from`, it moves the only one, or else adds one.
pub(super) fn drag(config: &mut Config, end: End, from: Option<Cell>, to: Cell) -> Result<()> {
    let sketch = config.sketch()?;
    let (palette, ends) = (Palette::of(&sketch), end.cells(&sketch));
    let from = from.or(ends.first().copied().filter(|_| ends.len() == 1));
    if from == Some(to) {
        return Ok(());
    }
    if palette.tile(&sketch.symbol(to)).is_some_and(|tile| !tile.is_open || tile.is_mark) {
        return Err(Error::new(format!("the {} needs a free cell", end.name())));
    }
    shift(config, end, from, to)
}

/// [`drag`], whatever is on the cell `to`.
pub(super) fn shift(config: &mut Config, end: End, from: Option<Cell>, to: Cell) -> Result<()> {
    let sketch = config.sketch()?;
    let palette = Palette::of(&sketch);
    if let Some(from) = from {
        rename(config, &sketch, end, [from, to])?;
        // A mark is carried along, and so is a piece that starts there.
        let tile = palette.tile(&sketch.symbol(from));
        if let Some(tile) =
            tile.filter(|tile| tile.is_mark || tile.is_piece && matches!(end, End::Start))
        {
            let floor = palette.symbol(&Paint::Floor, config)?;
            put(config, config.sketch()?, &[to], &tile.symbol)?;
            put(config, config.sketch()?, &[from], &floor)?;
        }
    } else if let Some(mark) = palette.meaning(end.name()).filter(|_| has_only_marks(config, end)) {
        return put(config, sketch, &[to], mark);
    }
    let mut ends = end.cells(&sketch);
    ends.retain(|&cell| Some(cell) != from);
    ends.push(to);
    ends.sort_unstable();
    if end.cells(&config.sketch()?) != ends && ends.len() <= Panel::FEW_ENDS {
        let query = config.query()?;
        let key = end.keys().iter().find(|key| query.contains_key(key)).or(end.keys().last());
        let listed = ends.iter().map(|&cell| written(&sketch, cell)).collect();
        change(query, key.copied().unwrap_or_default(), |entries| *entries = listed);
        config.plan()?;
    }
    Ok(())
}

/// Whether the board has a map in the config, and the query leaves it to that to say where the `end` is.
fn has_only_marks(config: &mut Config, end: End) -> bool {
    config.board().is_ok_and(|board| board.contains_key("map"))
        && config.query().is_ok_and(|query| end.keys().iter().all(|key| !query.contains_key(key)))
}

/// Changes every key that writes an end out as the cell `from`.
fn rename(config: &mut Config, sketch: &Sketch, end: End, [from, to]: [Cell; 2]) -> Result<()> {
    let renamed = |entries: &mut Vec<Value>| {
        let named = entries.iter_mut().filter(|entry| names(sketch, entry, from));
        named.for_each(|entry| *entry = written(sketch, to));
    };
    for query in config.queries() {
        for key in end.keys() {
            change(query, key, renamed);
        }
    }
    change_placed(config.board()?, is_mark_key, renamed);
    Ok(())
}
