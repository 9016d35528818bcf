//! Moving AI scenarios: path queries with their published lengths.

use std::ops::Range;

use super::parsed_map::lines;
use crate::error::{Error, Result, quoted};
use crate::geometry::Cell;

pub(crate) struct ScenarioRow<'a> {
    pub(crate) map: &'a str,
    /// The map's rows and columns.
    pub(crate) size: [i64; 2],
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    /// Zero both where the ends are equal and where there is no path.
    pub(crate) length: f64,
    pub(crate) span: Range<usize>,
}

fn is_scenario(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next().is_some_and(|word| word.eq_ignore_ascii_case("version"))
        && words.next().is_some_and(|word| word.parse::<f64>().is_ok())
}

pub(crate) fn read_scenario(text: &str) -> Result<Vec<ScenarioRow<'_>>> {
    let mut rows = lines(text).filter(|(_, line)| !line.trim().is_empty());
    let (at, first) = rows.next().unwrap_or((0, ""));
    if !is_scenario(first) {
        return Err(Error::new("expected `version 1`, the first line of a scenario")
            .at(at..at + first.len()));
    }
    let row = |(at, line): (usize, _)| {
        read_row(line, at).map_err(|error| error.at(at..at + str::len(line)))
    };
    rows.map(row).collect()
}

fn read_row(line: &str, at: usize) -> Result<ScenarioRow<'_>> {
    let malformed = |found: &str| {
        Error::new(format!("expected a number, found {}", quoted(found)))
            .help("a row is: bucket, map, width, height, start x, start y, goal x, goal y, length")
    };
    // The numbers are taken from the right, since the map's name may hold spaces.
    let mut rest = line.trim();
    let mut last = || {
        let (before, word) = rest.rsplit_once([' ', '\t']).unwrap_or(("", rest));
        rest = before.trim_end();
        word
    };
    let length = last();
    let length = length
        .parse()
        .ok()
        .filter(|length: &f64| length.is_finite())
        .ok_or_else(|| malformed(length))?;
    let mut numbers = [0; 6];
    for number in numbers.iter_mut().rev() {
        let word = last();
        *number = word.parse().map_err(|_| malformed(word))?;
    }
    let [cols, rows, from_col, from_row, to_col, to_row] = numbers;
    let (_, map) = rest.split_once([' ', '\t']).ok_or_else(|| malformed(rest))?;
    let (from, to) = (Cell::new(from_row, from_col), Cell::new(to_row, to_col));
    Ok(ScenarioRow {
        map: map.trim(),
        size: [rows, cols],
        from,
        to,
        length,
        span: at..at + line.len(),
    })
}
