//! Maps written as rows of symbols.

use super::parsed_map::lines;
use super::{Layout, ParsedMap, Spelling};
use crate::error::{Error, Result};

/// Reads rows of symbols. Indentation, spaces between symbols and blank lines mean nothing,
/// unless the legend has a space or the board has layers.
pub(crate) fn read_text(text: &str, layout: &Layout) -> Result<ParsedMap> {
    let legend = layout.legend;
    let space = legend.get(" ");
    let rows = lines(text).map(|(at, line)| (at, line.trim_end_matches('\r')));
    let spaced = || rows.clone().any(|(_, line)| line.split_whitespace().nth(1).is_some());
    let is_word = |word| legend.get(word).is_some() && word.chars().nth(1).is_some();
    let words =
        space.is_none() && legend.has_words() && (spaced() || text.split_whitespace().any(is_word));
    let spelling = if words { Spelling::Tokens } else { Spelling::Chars };
    // Editors trim trailing spaces, so where a space is a symbol, short rows are made up with it.
    let width = space.and_then(|_| rows.clone().map(|(_, line)| line.chars().count()).max());
    let mut parsed = ParsedMap::default();
    for (at, line) in rows.clone() {
        let whole_line = |error: Error| error.at(at..at + line.len());
        if line.is_empty() || space.is_none() && line.trim().is_empty() {
            if layout.cubic {
                parsed.end_layer().map_err(|error| error.at(at.saturating_sub(1)..at))?;
            }
            continue;
        }
        let first = parsed.tiles.len() == 0;
        parsed.push_row(line, spelling, legend).map_err(|error| {
            let error = error.shifted(at);
            if first && is_prose(line) {
                error.help("if this line is a title, remove it: a map holds only its rows")
            } else {
                error
            }
        })?;
        if let Some((space, width)) = space.zip(width) {
            parsed.pad(width, space)?;
        }
        parsed.end_row().map_err(whole_line)?;
    }
    parsed.finish().map(|()| parsed)
}

/// Whether `line` has a word of three different letters in it.
pub(super) fn is_prose(line: &str) -> bool {
    line.as_bytes()
        .windows(3)
        .any(|w| w.iter().all(u8::is_ascii_alphabetic) && w[0] != w[1] && w[1] != w[2])
}
