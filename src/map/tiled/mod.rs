//! Maps of the Tiled editor, as XML (`.tmx`) or JSON (`.tmj`). Their tilesets are never opened.

mod data;
mod json;
mod level;
mod xml;

use level::{Layer, Level, fault};

use super::{Layout, ParsedMap, Reading};
use crate::board::TileId;
use crate::buffer::lazy_zeros;
use crate::error::{Result, quoted};
use crate::geometry::{Lattice, Stagger};
use crate::limits;
use crate::text::unknown;

/// The other bits of an id say how its tile is flipped.
const ID_BITS: u32 = 0x0fff_ffff;

/// A cell's symbol is its tile's global id. Unless the legend has it, 0 is floor and any other a wall.
pub(super) fn read_tiled(text: &str, tile_layer: Option<&str>, layout: &Layout) -> Result<Reading> {
    let level =
        if text.trim_start().starts_with('{') { json::parse(text) } else { xml::parse(text) }?;
    let layer = choose(&level.layers, tile_layer)?;
    let (corner, size @ [rows, cols]) = bounds(layer)?;
    let lattice = lattice(&level, corner)?;
    let mut ids: Vec<u32> = lazy_zeros(rows * cols)?;
    for chunk in &layer.chunks {
        let [top, left] = [0, 1].map(|axis| (chunk.corner[axis] - corner[axis]) as usize);
        let width = chunk.size[1] as usize;
        let mut put =
            |at: usize, id: u32| ids[(top + at / width) * cols + left + at % width] = id & ID_BITS;
        let read = data::each_id(layer, chunk, &mut put);
        read.map_err(|error| error.context(format_args!("Tiled layer {}", quoted(&layer.name))))?;
    }
    let parsed = ParsedMap::of_values(size, ids.into_iter().map(u64::from), |parsed, id| {
        let named = parsed.id_of_value(id as f64, layout.legend)?;
        Ok(named.unwrap_or(if id == 0 { TileId::FLOOR } else { TileId::WALL }))
    })?;
    Ok(Reading { lattice, ..parsed.into() })
}

fn choose<'a, 'b>(layers: &'a [Layer<'b>], wanted: Option<&str>) -> Result<&'a Layer<'b>> {
    let names = || layers.iter().map(|layer| &*layer.name);
    let mut chosen = layers.iter().filter(|layer| wanted.is_none_or(|name| layer.name == name));
    match (chosen.next(), chosen.next(), wanted) {
        (Some(only), None, _) => Ok(only),
        (None, _, None) => Err(fault("it has no tile layer")),
        (None, _, Some(name)) => Err(unknown("tile layer", name, names())),
        (_, _, Some(name)) => {
            Err(fault(format_args!("several tile layers are called {}", quoted(name)))
                .help("rename one"))
        }
        (Some(first), _, None) => {
            let listed: Vec<_> = names().take(24).map(quoted).collect();
            Err(fault(format_args!("it has {} tile layers: {}", layers.len(), listed.join(", ")))
                .help(format!("choose one under [board], as in `tile_layer = {:?}`", first.name)))
        }
    }
}

/// The first row and column of the smallest rectangle that holds every chunk, and its size.
fn bounds(layer: &Layer) -> Result<([i64; 2], [usize; 2])> {
    let (mut first, mut end, mut cells) = ([i64::MAX; 2], [i64::MIN; 2], 0u128);
    for chunk in &layer.chunks {
        first = [0, 1].map(|axis| first[axis].min(chunk.corner[axis]));
        end = [0, 1].map(|axis| end[axis].max(chunk.corner[axis] + i64::from(chunk.size[axis])));
        cells += u128::from(chunk.size[0]) * u128::from(chunk.size[1]);
    }
    if cells == 0 {
        return Err(fault(format_args!("the layer {} has no cells", quoted(&layer.name))));
    }
    let [rows, cols] = [0, 1].map(|axis| (end[axis] - first[axis]) as u128);
    let checked = limits::DENSE_CELLS.check(cells.max(rows * cols));
    checked.map_err(|error| error.context(format_args!("a Tiled layer of {cols} x {rows}")))?;
    Ok((first, [rows as usize, cols as usize]))
}

/// The lattice of a level whose first row and column have these numbers in Tiled.
fn lattice(level: &Level, [top, left]: [i64; 2]) -> Result<Option<Lattice>> {
    match &*level.orientation {
        "" | "orthogonal" | "isometric" | "oblique" => Ok(None),
        "hexagonal" => {
            // Tiled counts from 0, so the lines that it calls odd are the 2nd, 4th and so on.
            let shifts_second = |first: i64| (level.stagger_index != "even") == (first % 2 == 0);
            Ok(Some(Lattice::Hex(match level.stagger_axis == "x" {
                true if shifts_second(left) => Stagger::EvenCols,
                true => Stagger::OddCols,
                false if shifts_second(top) => Stagger::EvenRows,
                false => Stagger::OddRows,
            })))
        }
        other => Err(fault(format_args!("the orientation {} has no lattice here", quoted(other)))
            .help("orthogonal, isometric and hexagonal maps can be read")),
    }
}
