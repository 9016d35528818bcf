//! Changes to a config's text, for what the user does on the board.
//!
//! Nothing here knows how a map is read. Where there are several ways to write a change, each is tried in
//! turn, and the engine says whether the board has come out as it should.

mod cell_list;
mod config;
mod ends;
mod library;
mod map_text;
mod new_board;
mod paint;
mod palette;
mod question;
mod resize;

use serde::Deserialize;
use wazir::{Cell, Registry, Result};

pub(crate) use config::Config;
use ends::End;
use palette::Paint;
pub(crate) use palette::Palette;

/// A layer, a row and a column, from 0.
type Numbers = [i64; 3];

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Edit {
    /// A whole stroke so far. If its first cell has that paint already, it erases.
    Stroke {
        paint: Paint,
        cells: Vec<Numbers>,
    },
    /// Moves a start or a goal. With no `from`, it moves the only one, or else adds one.
    Move {
        end: End,
        from: Option<Numbers>,
        to: Numbers,
    },
    Resize {
        size: [u32; 2],
    },
    /// With no `generator`, the board is empty.
    Generate {
        generator: Option<String>,
        size: [u32; 2],
        seed: u32,
    },
    /// Makes the file of this name the map.
    Open {
        name: String,
    },
    /// The `piece` serves if the new question needs one.
    Ask {
        ask: String,
        piece: String,
    },
    Piece {
        name: String,
    },
    Estimate {
        formula: String,
    },
}

fn cell([layer, row, col]: Numbers) -> Cell {
    Cell::cubic(layer, row, col)
}

/// The text after an edit, which is about the `query` at this place.
pub(crate) fn apply(registry: &Registry, text: &str, query: usize, edit: &Edit) -> Result<String> {
    let config = &mut Config::parse(registry, text, query)?;
    match edit {
        Edit::Stroke { paint, cells } => {
            paint::stroke(config, paint, &Vec::from_iter(cells.iter().copied().map(cell)))?
        }
        Edit::Move { end, from, to } => ends::drag(config, *end, from.map(cell), cell(*to))?,
        Edit::Resize { size } => resize::resize(config, *size)?,
        Edit::Generate { generator, size, seed } => {
            new_board::generate(config, generator.as_deref(), *size, *seed)?
        }
        Edit::Open { name } => new_board::open(config, name)?,
        Edit::Ask { ask, piece } => question::ask(config, ask, piece)?,
        Edit::Piece { name } => question::set_piece(config, name)?,
        Edit::Estimate { formula } => question::set_estimate(config, formula)?,
    }
    Ok(config.text())
}
