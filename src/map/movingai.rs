//! Moving AI benchmark maps (Sturtevant, "Benchmarks for Grid-Based Pathfinding", 2012).

use super::line::filled_lines;
use super::{Layout, Legend, ParsedMap, Spelling};
use crate::base::{Error, Result, quoted};
use crate::board::TileId;

/// The symbol of water, which is a wall to a piece on foot.
pub(crate) const WATER: &str = "W";

/// The error for a search that starts on water. A scenario takes that for a boat's, and a piece on
/// foot could not stand there.
pub(crate) fn boat_error(start: &str) -> Error {
    let message =
        format!("the start {start} is on water, which is a wall unless the legend has `W`");
    let legend = r#"legend = { W = "floor", "." = "wall", G = "wall", S = "wall" }"#;
    Error::new(message).help(format!("for a boat, write under [board] `{legend}`"))
}

/// Whether `text` begins `type octile`, or with another type and a size.
pub(crate) fn is_movingai(text: &str) -> bool {
    let stem = |word: &str| word.get(..6).unwrap_or(word).to_ascii_lowercase();
    let words: Vec<_> = text.split_whitespace().take(3).map(stem).collect();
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
            let own = layout.legend.get(symbol).filter(is_own);
            legend.insert(&symbol.to_lowercase(), own.unwrap_or(id));
        }
    }
    for (symbol, id) in layout.legend.symbols().filter(|(_, id)| is_own(id)) {
        legend.insert(symbol, id);
    }
    let mut rows = filled_lines(text);
    let first = rows.next().unwrap_or_default();
    let kind = first.text.split_whitespace().nth(1).unwrap_or("octile");
    if !kind.eq_ignore_ascii_case("octile") {
        let error = Error::new(format!("a Moving AI map of type {} cannot be read", quoted(kind)));
        return Err(error.at(first.span()).help("only `type octile` has one symbol for each cell"));
    }
    let mut declared = [None, None];
    for line in rows.by_ref() {
        let lower = line.text.to_ascii_lowercase();
        match lower.split_whitespace().collect::<Vec<_>>()[..] {
            ["map"] => break,
            [key @ ("height" | "width"), number] if let Ok(number) = number.parse::<i64>() => {
                declared[usize::from(key == "width")] = Some((number, line.span()));
            }
            _ => return Err(Error::new("expected `height N`, `width N` or `map`").at(line.span())),
        }
    }
    let mut parsed = ParsedMap::default();
    for line in rows {
        let pushed = parsed.push_row(line.text, Spelling::Chars, &legend);
        pushed.map_err(|error| error.shifted(line.at))?;
        parsed.end_row().map_err(|error| error.at(line.span()))?;
    }
    parsed.finish()?;
    let [_, rows, cols] = parsed.size();
    for (declared, (found, what)) in declared.into_iter().zip([(rows, "rows"), (cols, "columns")]) {
        if let Some((number, span)) = declared.filter(|(number, _)| *number != found) {
            let message = format!("the header says {number}, but the map has {found} {what}");
            return Err(Error::new(message).at(span));
        }
    }
    Ok(parsed)
}
