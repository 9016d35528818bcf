//! Maps written as rows of symbols.

use super::drawing::{SPACES, THIN_WALLS, is_rectangle, thin_walls, uneven_spaces};
use super::parsed_map::{is_silent, lines};
use super::{Layout, ParsedMap, Reading, Spelling};
use crate::error::{Cause, Error, Result};

/// Reads rows of symbols. Indentation, spaces between symbols and blank lines mean nothing,
/// unless the legend has a space or the board has layers.
pub(super) fn read_text(text: &str, layout: &Layout) -> Result<Reading> {
    let legend = layout.legend;
    let spaced = || text.lines().any(|line| line.split_whitespace().nth(1).is_some());
    let is_word = |word| legend.get(word).is_some() && word.chars().nth(1).is_some();
    let has_words = !legend.has_space()
        && legend.has_words()
        && (spaced() || text.split_whitespace().any(is_word));
    let spelling = if has_words { Spelling::Tokens } else { Spelling::Chars };
    let lost_spaces = || (!has_words && !legend.has_space()).then(|| uneven_spaces(text)).flatten();
    let are_floor = |row| {
        Error::new("the spaces here are uneven, so they seem to be floor").at(row).help(SPACES)
    };
    match (read_rows(lines(text), spelling, layout), thin_walls(text)) {
        (Ok(parsed), thin) => {
            let spaces = lost_spaces().filter(|_| is_rectangle(text)).map(are_floor);
            Ok(Reading::from(parsed).warning(thin).warning(spaces))
        }
        (Err(error), Some(_)) => Err(error.help(format!("this maze has thin walls: {THIN_WALLS}"))),
        (Err(error), None) if error.is_because(&Cause::Ragged) => {
            Err(lost_spaces().map_or(error, are_floor))
        }
        (Err(error), None) => Err(error),
    }
}

/// The lines of what `numpy.savetxt` wrote, less its header and footer.
fn numpy_rows(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let is_remark =
        |line: &str| line.starts_with("# ") && line.contains(|c: char| c.is_lowercase());
    lines(text).filter(move |(_, line)| !is_remark(line))
}

/// Whether `text` is all numbers, which would be misread one character at a time.
pub(super) fn is_numpy(text: &str) -> bool {
    let words = || numpy_rows(text).flat_map(|(_, line)| line.split_whitespace());
    let is_spaced = || numpy_rows(text).any(|(_, line)| line.split_whitespace().nth(1).is_some());
    words().all(|word| word.parse::<f64>().is_ok())
        && (words().any(|word| word.contains("e+") || word.contains("e-"))
            || is_spaced() && (words().any(|word| word.len() > 1) || text.starts_with('#')))
}

pub(super) fn read_numpy(text: &str, layout: &Layout) -> Result<ParsedMap> {
    read_rows(numpy_rows(text), Spelling::Tokens, layout)
}

fn read_rows<'a>(
    lines: impl Iterator<Item = (usize, &'a str)> + Clone,
    spelling: Spelling,
    layout: &Layout,
) -> Result<ParsedMap> {
    let legend = layout.legend;
    let space = legend.get(" ").filter(|_| spelling == Spelling::Chars);
    let rows = lines.map(|(at, line)| (at, line.trim_end_matches('\r')));
    // Editors trim trailing spaces, so where a space is a symbol, short rows are made up with it.
    let is_cell = |c: &char| !is_silent(*c) || legend.get(c.encode_utf8(&mut [0; 4])).is_some();
    let cells = |(_, line): (usize, &str)| line.chars().filter(is_cell).count();
    let width = space.and_then(|_| rows.clone().map(cells).max());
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
            } else if error.span().is_some_and(|span| is_in_number(line, span.start - at)) {
                error.help("this is part of a number; if all are numbers, write `format = \"numpy\"` under [board]")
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

/// Whether the byte `at` of `line` is a sign or an exponent within a number.
fn is_in_number(line: &str, at: usize) -> bool {
    let start = line[..at].rfind([' ', '\t']).map_or(0, |space| space + 1);
    let word = line[start..].split_whitespace().next().unwrap_or("");
    word.parse::<f64>().is_ok() && start < at && line[at..].starts_with(['e', 'E', '+', '-'])
}

/// Whether `line` has a word of three different letters in it.
pub(super) fn is_prose(line: &str) -> bool {
    line.as_bytes()
        .windows(3)
        .any(|w| w.iter().all(u8::is_ascii_alphabetic) && w[0] != w[1] && w[1] != w[2])
}
