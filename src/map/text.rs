//! Maps written as rows of symbols, one character to a cell.

use super::doubt::{Meaning, doubt};
use super::drawing::{spaced_width, thin_walls, uneven_spaces};
use super::line::{filled_lines, is_rectangular, lines};
use super::numbered::is_number;
use super::{Format, Layout, Legend, ParsedMap, Spelling};
use crate::base::{Cause, Error, Result};

const TITLE: &str = "if this line is a title, remove it: a map holds only its rows";

/// Whether the symbols of `text` are its words, and not its characters. They are if they are numbers
/// set apart by spaces, or if the legend has longer symbols.
pub(super) fn is_spelt_in_words(
    text: &str,
    asked: Option<Format>,
    layout: &Layout,
) -> Result<bool> {
    let legend = layout.legend;
    let rows = || filled_lines(text).map(|row| row.text.trim());
    let words = || rows().flat_map(str::split_whitespace);
    let has_blanks = !text.is_ascii() || memchr::memchr2(b' ', b'\t', text.as_bytes()).is_some();
    let is_spaced = has_blanks && rows().any(|row| row.contains(char::is_whitespace));
    if !legend.has_space()
        && legend.has_words()
        && (is_spaced || words().any(|word| legend.is_word(word)))
    {
        return Ok(true);
    }
    if asked.is_some() || rows().nth(1).is_none() && !is_spaced {
        return Ok(false);
    }
    let is_long_number = |word: &str| word.len() > 1 && is_number(word.trim_matches('"'));
    let last_row = text.trim_end().lines().next_back();
    let ends_in_numbers = last_row.is_some_and(|row| row.split_whitespace().all(is_number));
    let is_even = || is_rectangular(text, |row| row.split_whitespace().count());
    let may_be_either = match (is_spaced, legend.has_space()) {
        (true, false) => return Ok(ends_in_numbers || words().any(is_long_number)),
        (true, true) => words().all(is_number) && !text.contains("  ") && is_even(),
        (false, _) if words().all(is_fraction) => return Ok(true),
        (false, _) => words().all(|word| is_in_range(word, legend)) && words().any(is_long_number),
    };
    if !may_be_either {
        return Ok(false);
    }
    if let Some(cols) = layout.cols() {
        return Ok(cols == rows().next().unwrap_or_default().split_whitespace().count());
    }
    let as_numbers = if is_spaced { "numbers set apart by spaces" } else { "one column" };
    let meanings = [
        Meaning::of_format(as_numbers, Format::Numpy),
        Meaning::of_format("a symbol for each character", Format::Text),
    ];
    Err(doubt("these numbers", meanings))
}

/// Whether `word` is a number that is more than digits, and is spelt as programs print one.
fn is_fraction(word: &str) -> bool {
    is_number(word)
        && !word.starts_with('.')
        && !word.ends_with('.')
        && !word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a range that the user wrote holds `word` as a whole.
fn is_in_range(word: &str, legend: &Legend) -> bool {
    let is_padded = word.len() > 1 && word.starts_with('0') && !word.starts_with("0.");
    !is_padded && word.parse().is_ok_and(|value| legend.decimals_of(value).is_some())
}

/// Reads rows of characters. Indentation, spaces between symbols and blank lines mean nothing,
/// unless the legend has a space or the board has layers.
pub(super) fn read_text(text: &str, asked: Option<Format>, layout: &Layout) -> Result<ParsedMap> {
    if asked.is_none()
        && let Some(doubt) = thin_walls(text)
    {
        return Err(doubt);
    }
    let read = read_rows(text, layout);
    let is_read_or_ragged =
        read.as_ref().err().is_none_or(|error| error.is_because(&Cause::Ragged));
    if asked.is_none()
        && is_read_or_ragged
        && !layout.legend.has_space()
        && let Some(doubt) = uneven_spaces(text)
    {
        return Err(doubt);
    }
    read
}

fn read_rows(text: &str, layout: &Layout) -> Result<ParsedMap> {
    let (legend, mut parsed) = (layout.legend, ParsedMap::default());
    let space = legend.get(" ");
    let width = space.map(|_| spaced_width(text, layout)).transpose()?;
    let end = text.trim_end_matches('\n').len();
    for line in lines(text) {
        let is_first = parsed.tiles.len() == 0;
        let is_blank = if space.is_some() { line.text } else { line.text.trim() }.is_empty();
        // An editor trims a row of spaces to nothing.
        let is_emptied = space.is_some() && !layout.cubic && !is_first && line.at < end;
        if is_blank && !is_emptied {
            if layout.cubic {
                parsed.end_layer().map_err(|error| error.at(line.at.saturating_sub(1)..line.at))?;
            }
            continue;
        }
        let row = if space.is_some() { line.text.trim_end_matches(' ') } else { line.text };
        if space.is_some() && row.is_empty() && layout.rows() == Some(parsed.rows_ended()) {
            continue;
        }
        parsed.push_row(row, Spelling::Chars, legend).map_err(|error| {
            let error = error.shifted(line.at);
            if is_first && legend.is_title(line.text) { error.help(TITLE) } else { error }
        })?;
        if let Some((space, width)) = space.zip(width) {
            parsed.pad(width, space)?;
        }
        parsed.end_row().map_err(|error| advise_on_ragged(error, text).at(line.span()))?;
    }
    parsed.finish().map(|()| parsed)
}

fn advise_on_ragged(error: Error, text: &str) -> Error {
    if error.is_because(&Cause::Ragged) && text.split_whitespace().all(is_number) {
        error.help("if each line is one number, write `format = \"numpy\"` under [board]")
    } else {
        error
    }
}
