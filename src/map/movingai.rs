//! Moving AI benchmark maps (Sturtevant, "Benchmarks for Grid-Based Pathfinding", 2012).

use super::parsed_map::lines;
use super::{Layout, Legend, ParsedMap, Spelling};
use crate::board::TileId;
use crate::error::{Error, Result};

pub(crate) fn is_movingai(text: &str) -> bool {
    let mut words = text.split_whitespace();
    ["type", "octile"]
        .iter()
        .all(|wanted| words.next().is_some_and(|word| word.eq_ignore_ascii_case(wanted)))
}

/// Reads the header and the rows. `S` and `G` are plain ground here, unless the user's own
/// legend says otherwise.
pub(crate) fn read_movingai(text: &str, layout: &Layout) -> Result<ParsedMap> {
    let mut legend = Legend::new();
    for (symbols, id) in [(".GS", TileId::FLOOR), ("@OTW", TileId::WALL)] {
        (0..symbols.len()).for_each(|at| legend.insert(&symbols[at..=at], id));
    }
    for (symbol, id) in layout.legend.symbols().filter(|&(_, id)| id >= layout.legend.first_own) {
        legend.insert(symbol, id);
    }
    let mut rows = lines(text).filter(|(_, line)| !line.trim().is_empty()).skip(1);
    let mut declared = [None, None];
    for (at, line) in rows.by_ref() {
        let lower = line.to_ascii_lowercase();
        match lower.split_whitespace().collect::<Vec<_>>()[..] {
            ["map"] => break,
            [key @ ("height" | "width"), number] if let Ok(number) = number.parse::<i64>() => {
                declared[usize::from(key == "width")] = Some((number, at..at + line.len()));
            }
            _ => {
                return Err(
                    Error::new("expected `height N`, `width N` or `map`").at(at..at + line.len())
                );
            }
        }
    }
    let mut parsed = ParsedMap::default();
    for (at, line) in rows {
        parsed.push_row(line, Spelling::Chars, &legend).map_err(|error| error.shifted(at))?;
        parsed.end_row().map_err(|error| error.at(at..at + line.len()))?;
    }
    parsed.finish()?;
    let [_, rows, cols] = parsed.size();
    for (declared, (found, what)) in declared.into_iter().zip([(rows, "rows"), (cols, "columns")]) {
        if let Some((number, span)) = declared.filter(|(number, _)| *number != found) {
            return Err(Error::new(format!(
                "the header says {number}, but the map has {found} {what}"
            ))
            .at(span));
        }
    }
    Ok(parsed)
}
