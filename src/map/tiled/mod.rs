//! Maps of the Tiled editor, as XML (`.tmx`) or JSON (`.tmj`). Their tilesets are never opened.

mod data;
mod json;
mod level;
mod xml;

use level::{Chunk, Layer, Level, fault};

use super::doubt::{Meaning, doubt};
use super::held_values::HeldValues;
use super::{Layout, ParsedMap, Reading};
use crate::base::buffer::lazy_zeros;
use crate::base::{Error, Result, limits, quoted};
use crate::board::TileId;
use crate::geometry::{Lattice, Stagger};
use crate::text::unknown;

/// The other bits of an id say how its tile is flipped.
const ID_BITS: u32 = 0x0fff_ffff;

/// A cell's symbol is its tile's global id. Unless the legend has it, 0 is floor and any other a wall.
///
/// The board runs from Tiled's (0, 0) over the chunks of all layers, so that a cell has the same
/// coordinates as in the editor. If it `may_shift`, it starts further up or left where tiles lie there.
pub(super) fn read_tiled(
    text: &str,
    tile_layer: Option<&str>,
    may_shift: bool,
    layout: &Layout,
) -> Result<Reading> {
    let level =
        if text.trim_start().starts_with('{') { json::parse(text) } else { xml::parse(text) }?;
    let layer = choose(&level, tile_layer)?;
    let corner = first_corner(&level)?;
    if corner != [0; 2] && !may_shift {
        return Err(negative_error(corner));
    }
    let [rows, cols] = size_from(corner, &level)?;
    let mut ids: Vec<u32> = lazy_zeros(rows * cols)?;
    for chunk in &layer.chunks {
        each_tile(layer, chunk, |[row, col], id| {
            ids[(row - corner[0]) as usize * cols + (col - corner[1]) as usize] = id;
        })?;
    }
    let (legend, mut held) = (layout.legend, HeldValues::default());
    let ids = ids.into_iter().map(u64::from);
    let parsed = ParsedMap::of_values([1, rows, cols], ids, |parsed, number| {
        let named = parsed.id_of_value(number as f64, legend)?;
        let id = named.unwrap_or(if number == 0 { TileId::FLOOR } else { TileId::WALL });
        held.note(id, parsed, legend, || number.to_string());
        Ok(id)
    })?;
    let name = quoted(&layer.path);
    held.require_open_cell(&format!("the Tiled layer {name}, by its global ids,"))?;
    Ok(Reading { lattice: lattice(&level, corner)?, ..parsed.into() })
}

/// Calls `visit` with the row and the column in Tiled of each tile of `chunk`, and its id.
fn each_tile(layer: &Layer, chunk: &Chunk, mut visit: impl FnMut([i64; 2], u32)) -> Result<()> {
    let ([top, left], width) = (chunk.corner, chunk.size[1] as usize);
    let read = data::each_id(layer, chunk, &mut |at, id| {
        if id & ID_BITS != 0 {
            visit([top + (at / width) as i64, left + (at % width) as i64], id & ID_BITS);
        }
    });
    read.map_err(|error| error.context(format_args!("Tiled layer {}", quoted(&layer.path))))
}

/// The layer whose path, or else whose own name, is `wanted`.
fn choose<'a, 'b>(level: &'a Level<'b>, wanted: Option<&str>) -> Result<&'a Layer<'b>> {
    let paths = || level.layers.iter().map(|layer| &*layer.path);
    let is_path = paths().any(|path| Some(path) == wanted);
    let is_wanted = |layer: &&Layer| {
        wanted.is_none_or(|wanted| wanted == if is_path { &layer.path } else { &layer.name })
    };
    let chosen: Vec<_> = level.layers.iter().filter(is_wanted).collect();
    let choice = |layer: &Layer| format!("tile_layer = {:?}", layer.path);
    match (&chosen[..], wanted, &level.layer_of_shapes) {
        ([], None, _) => Err(fault("it has no tile layer")),
        ([], Some(name), _) => Err(unknown("tile layer", name, paths())),
        ([only], None, Some(shapes)) => {
            let meanings = [
                Meaning::new("walls", "paint them on the tile layer, since shapes are not read"),
                Meaning::keyed("no obstacle", &choice(only)),
            ];
            let subject = format!("the shapes on the Tiled object layer {}", quoted(shapes));
            Err(doubt(&subject, meanings))
        }
        ([only], ..) => Ok(only),
        (_, Some(name), _) if is_path => {
            Err(fault(format_args!("several tile layers are called {}", quoted(name)))
                .help("rename one"))
        }
        ([first, ..], ..) => {
            let listed: Vec<_> = chosen.iter().take(24).map(|layer| quoted(&layer.path)).collect();
            Err(fault(format_args!("it has {} tile layers: {}", chosen.len(), listed.join(", ")))
                .help(format!("choose one under [board], as in `{}`", choice(first))))
        }
    }
}

fn cells_of(chunk: &Chunk) -> u128 {
    u128::from(chunk.size[0]) * u128::from(chunk.size[1])
}

/// Tiled's (0, 0), or the corner of the chunks that have a tile above it or to its left.
fn first_corner(level: &Level) -> Result<[i64; 2]> {
    let (mut corner, mut cells) = ([0; 2], 0);
    for layer in &level.layers {
        for chunk in layer.chunks.iter().filter(|chunk| chunk.corner.iter().any(|&at| at < 0)) {
            cells += cells_of(chunk);
            limits::DENSE_CELLS.check(cells)?;
            each_tile(layer, chunk, |place, _| {
                for axis in (0..2).filter(|&axis| place[axis] < 0) {
                    corner[axis] = corner[axis].min(chunk.corner[axis]);
                }
            })?;
        }
    }
    Ok(corner)
}

fn negative_error([top, left]: [i64; 2]) -> Error {
    let (down, right) = (-top, -left);
    fault(format_args!(
        "it has tiles at negative coordinates, so every cell would shift {down} rows down and \
         {right} columns right"
    ))
    .help("to accept that, write `format = \"tiled-shifted\"` under [board]; or move the tiles in Tiled")
}

/// The rows and columns from `corner` to the end of the last chunk.
fn size_from(corner: [i64; 2], level: &Level) -> Result<[usize; 2]> {
    let (mut end, mut most_in_layer) = (corner, 0);
    for layer in &level.layers {
        for chunk in &layer.chunks {
            end =
                [0, 1].map(|axis| end[axis].max(chunk.corner[axis] + i64::from(chunk.size[axis])));
        }
        most_in_layer = most_in_layer.max(layer.chunks.iter().map(cells_of).sum());
    }
    let [rows, cols] = [0, 1].map(|axis| (end[axis] - corner[axis]) as u128);
    if rows * cols == 0 {
        return Err(fault("it has no cells"));
    }
    let checked = limits::DENSE_CELLS.check(most_in_layer.max(rows * cols));
    checked.map_err(|error| error.context(format_args!("a Tiled map of {cols} x {rows}")))?;
    Ok([rows as usize, cols as usize])
}

/// The lattice of a level whose first row and column have these numbers in Tiled.
fn lattice(level: &Level, [top, left]: [i64; 2]) -> Result<Option<Lattice>> {
    match &*level.orientation {
        "" | "orthogonal" | "isometric" | "oblique" => Ok(None),
        "hexagonal" => {
            // Tiled counts from 0, so the lines that it calls odd are the 2nd, 4th and so on.
            let shifts_second = |first: i64| (level.stagger_index != "even") == (first % 2 == 0);
            let stagger = if level.stagger_axis == "x" {
                if shifts_second(left) { Stagger::EvenCols } else { Stagger::OddCols }
            } else {
                if shifts_second(top) { Stagger::EvenRows } else { Stagger::OddRows }
            };
            Ok(Some(Lattice::Hex(stagger)))
        }
        other => Err(fault(format_args!("the orientation {} has no lattice here", quoted(other)))
            .help("orthogonal, isometric and hexagonal maps can be read")),
    }
}
