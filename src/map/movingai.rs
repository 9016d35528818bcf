//! Moving AI benchmark maps (Sturtevant, "Benchmarks for Grid-Based Pathfinding", 2012).

use super::parsed_map::filled_lines;
use super::{Layout, Legend, ParsedMap, Spelling};
use crate::base::{Error, Result, quoted};
use crate::board::TileId;

/// The symbol of water, which is a wall to a walker.
pub(crate) const WATER: &str = "W";

/// The error for a search that starts on water. A scenario takes that for a boat's, and a walker
/// could not stand there.
pub(crate) fn boat_error(start: &str) -> Error {
    Error::new(format!("the start {start} is on water, which is a wall unless the legend has `W`"))
        .help(
            "for a boat, write under [board] \
             `legend = { W = \"floor\", \".\" = \"wall\", G = \"wall\", S = \"wall\" }`",
        )
}

/// Whether `text` begins `type octile`, or with another type and a size.
pub(crate) fn is_movingai(text: &str) -> bool {
    let words: Vec<_> = text
        .split_whitespace()
        .take(3)
        .map(|word| word.get(..6).unwrap_or(word).to_ascii_lowercase())
        .collect();
    matches!(&words[..], [first, kind, rest @ ..] if first == "type" && (kind == "octile" || rest == ["height"]))
}

/// Reads the header and the rows. `S` and `G` are plain ground here, unless the user's own
/// legend says otherwise. Letters may be in either case.
pub(crate) fn read_movingai(text: &str, layout: &Layout) -> Result<ParsedMap> {
    let mut legend = Legend::new();
    let is_own = |&id: &TileId| id >= layout.legend.first_own;
    for (symbols, id) in [(".GS", TileId::FLOOR), ("@OTW", TileId::WALL)] {
        for symbol in (0..symbols.len()).map(|at| &symbols[at..=at]) {
            legend.insert(symbol, id);
            legend.insert(
                &symbol.to_lowercase(),
                layout.legend.get(symbol).filter(is_own).unwrap_or(id),
            );
        }
    }
    for (symbol, id) in layout.legend.symbols().filter(|(_, id)| is_own(id)) {
        legend.insert(symbol, id);
    }
    let mut rows = filled_lines(text);
    let (at, first) = rows.next().unwrap_or_default();
    let kind = first.split_whitespace().nth(1).unwrap_or("octile");
    if !kind.eq_ignore_ascii_case("octile") {
        let error = Error::new(format!("a Moving AI map of type {} cannot be read", quoted(kind)));
        return Err(error
            .at(at..at + first.len())
            .help("only `type octile` has one symbol for each cell"));
    }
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
