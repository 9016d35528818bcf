//! Moving AI scenarios: path queries with their published lengths.

use std::ops::Range;

use super::line::{MapLine, filled_lines};
use crate::base::{Error, Result, quoted};
use crate::geometry::Cell;

pub(crate) struct ScenarioRow<'a> {
    pub(crate) map: &'a str,
    /// The map's rows and columns, which the oldest scenarios leave out.
    pub(crate) size: Option<[i64; 2]>,
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    /// Zero both where the ends are equal and where there is no path.
    pub(crate) length: f64,
    pub(crate) span: Range<usize>,
}

/// The number on a line such as `version 1`.
fn version(line: MapLine) -> Option<f64> {
    let mut words = line.text.split_whitespace();
    words.next().filter(|word| word.eq_ignore_ascii_case("version"))?;
    words.next()?.parse().ok()
}

/// A scenario with no version, or version 0, may have rows of seven fields, as hog2 reads them.
pub(crate) fn read_scenario(text: &str) -> Result<Vec<ScenarioRow<'_>>> {
    let mut rows = filled_lines(text).peekable();
    let version = rows.next_if(|&line| version(line).is_some()).and_then(version);
    let first = rows.peek().copied().unwrap_or_default();
    let is_old = version.is_none_or(|version| version == 0.0)
        && read_row(first, false).is_ok()
        && read_row(first, true).is_err();
    if version.is_none() && !is_old {
        let error = Error::new("expected `version 1`, the first line of a scenario");
        return Err(error.at(first.span()));
    }
    rows.map(|line| read_row(line, !is_old).map_err(|error| error.at(line.span()))).collect()
}

fn read_row(line: MapLine<'_>, has_size: bool) -> Result<ScenarioRow<'_>> {
    let size = if has_size { " width, height," } else { "" };
    let malformed = |found: &str| {
        Error::new(format!("expected a number, found {}", quoted(found)))
            .help(format!("a row is: bucket, map,{size} start x, start y, goal x, goal y, length"))
    };
    // The numbers are taken from the right, since the map's name may hold spaces.
    let mut rest = line.text.trim();
    let mut last = || {
        let start =
            rest.bytes().rposition(|byte| matches!(byte, b' ' | b'\t')).map_or(0, |at| at + 1);
        let (before, word) = rest.split_at(start);
        rest = before.trim_ascii_end();
        word
    };
    let word = last();
    let length = word.parse().ok().filter(|length: &f64| length.is_finite());
    let length = length.ok_or_else(|| malformed(word))?;
    let mut numbers = [0; 6];
    for number in numbers.iter_mut().rev().take(if has_size { 6 } else { 4 }) {
        let word = last();
        *number = word.parse().map_err(|_| malformed(word))?;
    }
    let [cols, rows, from_col, from_row, to_col, to_row] = numbers;
    let (_, map) = rest.split_once([' ', '\t']).ok_or_else(|| malformed(rest))?;
    let (from, to) = (Cell::new(from_row, from_col), Cell::new(to_row, to_col));
    let size = has_size.then_some([rows, cols]);
    Ok(ScenarioRow { map: map.trim(), size, from, to, length, span: line.span() })
}
