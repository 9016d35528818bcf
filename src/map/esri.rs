//! Esri ASCII grids, which GIS programs export: a header, and then a number for each cell.

use super::line::filled_lines;
use super::{Layout, ParsedMap};
use crate::base::{Error, Result, limits, quoted};
use crate::board::TileId;

/// The keys that say where the grid lies on the earth, which no question needs.
const PLACE_KEYS: [&str; 7] =
    ["xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy"];
/// The format's own default.
const USUAL_NO_DATA: f64 = -9999.0;

pub(super) fn is_esri(text: &str) -> bool {
    let key = text.split_whitespace().next().unwrap_or_default();
    key.eq_ignore_ascii_case("ncols") || key.eq_ignore_ascii_case("nrows")
}

fn fault(message: impl std::fmt::Display) -> Error {
    Error::new(format!("Esri grid: {message}"))
}

/// The no-data value is a wall, unless the legend has an entry for it alone. A range that happens to
/// hold it is meant for data. The numbers need not be broken into lines as the rows are.
pub(super) fn read_esri(text: &str, layout: &Layout) -> Result<ParsedMap> {
    let mut lines = filled_lines(text).peekable();
    let (mut rows, mut cols, mut no_data) = (None, None, USUAL_NO_DATA);
    while let Some(&line) = lines.peek() {
        let (key, value) =
            line.text.trim().split_once(char::is_whitespace).unwrap_or((line.text, ""));
        let (key, value) = (key.to_ascii_lowercase(), value.trim());
        let wrong = || fault(format_args!("`{key}` cannot be {}", quoted(value))).at(line.span());
        let side = || value.parse::<usize>().ok().filter(|&side| side > 0).ok_or_else(wrong);
        match &*key {
            "nrows" => rows = Some(side()?),
            "ncols" => cols = Some(side()?),
            "nodata_value" => no_data = value.parse().map_err(|_| wrong())?,
            key if PLACE_KEYS.contains(&key) => {}
            _ => break,
        }
        lines.next();
    }
    let (rows, cols) = rows.zip(cols).ok_or_else(|| fault("it needs `nrows` and `ncols`"))?;
    limits::DENSE_CELLS.check(rows.saturating_mul(cols))?;

    let (legend, mut parsed) = (layout.legend, ParsedMap::default());
    let own = legend.get_value(no_data).filter(|&id| id >= legend.first_single);
    let is_no_data = |value: f64| value == no_data || value.is_nan() && no_data.is_nan();
    for line in lines {
        for word in line.text.split_whitespace() {
            if word.parse().is_ok_and(is_no_data) {
                parsed.tiles.push(own.unwrap_or(TileId::WALL));
            } else {
                parsed.push(word, legend).map_err(|error| error.at(line.span()))?;
            }
            if parsed.pending() == cols {
                parsed.end_row()?;
            }
        }
    }
    let found = parsed.tiles.len();
    if found != rows * cols {
        let message = format!("its header says {rows} rows of {cols}, but it has {found} numbers");
        return Err(fault(message).help("it may have been cut short"));
    }
    parsed.finish().map(|()| parsed)
}
