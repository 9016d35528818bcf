//! Sokoban's levels, as `.xsb` and `.sok` files have them: among titles, notes and comments.

use super::line::{MapLine, lines};
use super::{Layout, ParsedMap};
use crate::base::{Error, Result, limits};

/// The legend that such a file brings, in TOML.
pub(crate) const SOKOBAN_LEGEND: &str = r#"
" " = "floor"
"-" = "floor"
"_" = "floor"
"@" = "wazir"
"$" = "wazir"
"*" = ["$", "."]
"+" = ["@", "."]
"#;

const FLOORS: [char; 3] = [' ', '-', '_'];
/// Some files spell the keeper and the boxes in letters.
const LETTERS: [(char, char); 4] = [('p', '@'), ('P', '+'), ('b', '$'), ('B', '*')];

/// Whether `line` is meant as part of a board. One with a slip in it is, so that the slip is reported.
fn is_row(line: &str) -> bool {
    let inner = line.trim_end().trim_end_matches('|').trim_end_matches(FLOORS);
    let inner = inner.trim_start_matches(|c: char| FLOORS.contains(&c) || c.is_ascii_digit());
    let is_edge = |c: char| matches!(c, '#' | '*' | 'B');
    let is_word =
        |word: &str| word.chars().filter(|c| LETTERS.iter().all(|it| it.0 != *c)).count() > 1;
    let has_words = inner.split(|c: char| !c.is_alphabetic()).any(is_word);
    inner.starts_with(is_edge)
        && inner.contains('#')
        && !has_words
        && !inner.ends_with(|c: char| c.is_ascii_digit())
}

/// The rows of each level.
fn levels(text: &str) -> Vec<Vec<MapLine<'_>>> {
    let (mut levels, mut is_in_comment, mut lines) =
        (vec![Vec::new()], false, lines(text).peekable());
    while let Some(line) = lines.next() {
        let words = line.text.trim().to_ascii_lowercase();
        is_in_comment = words == "comment:"
            || is_in_comment
                && !words.starts_with("comment-end")
                && !words.starts_with("comment_end");
        let Some(rows) = levels.last_mut() else { break };
        // A row with no wall in it is written with dashes, since a blank line would end the level.
        let is_open_row = !words.is_empty()
            && words.trim_matches(FLOORS).is_empty()
            && !rows.is_empty()
            && lines.peek().is_some_and(|next| is_row(next.text));
        if !is_in_comment && (is_row(line.text) || is_open_row) {
            rows.push(line);
        } else if !rows.is_empty() {
            levels.push(Vec::new());
        }
    }
    // A line of `#` may be only an ornament.
    levels.retain(|rows| rows.iter().any(|row| row.text.contains(['@', '+', '$', 'p', 'P', 'b'])));
    levels
}

/// The symbols of a line with its counts spelt out, as in `3#` for `###`. Each has its place in the text.
fn spelt_out(line: MapLine) -> Result<Vec<(usize, char)>> {
    let (mut symbols, mut count) = (Vec::new(), None::<usize>);
    for (at, c) in line.text.trim_end().trim_end_matches('|').char_indices() {
        match c.to_digit(10) {
            Some(digit) => {
                count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize))
            }
            None => {
                let times = count.take().unwrap_or(1);
                limits::PUZZLE_CELLS
                    .check(times.saturating_add(symbols.len()))
                    .map_err(|error| error.at(line.span()))?;
                symbols.extend(std::iter::repeat_n((line.at + at, c), times));
            }
        }
    }
    Ok(symbols)
}

/// Reads the level with this number, from 1. With none, there must be just one.
pub(super) fn read_sokoban(text: &str, level: Option<u64>, layout: &Layout) -> Result<ParsedMap> {
    let (levels, legend) = (levels(text), layout.legend);
    let count = levels.len();
    if count == 0 {
        return Err(Error::new("there is no Sokoban level here")
            .help("a level is rows of `#`, `@`, `$` and `.`"));
    }
    if level.is_none() && count > 1 {
        return Err(Error::new(format!("there are {count} levels here"))
            .help("choose one, as with `level = 1` under [board]"));
    }
    let level = level.unwrap_or(1);
    let Some(chosen) = usize::try_from(level - 1).ok().and_then(|place| levels.get(place)) else {
        return Err(Error::new(format!("there is no level {level}"))
            .help(format!("the last is level {count}")));
    };
    let mut rows = Vec::new();
    for &line in chosen {
        rows.extend(spelt_out(line)?.split(|&(_, c)| c == '|').map(<[_]>::to_vec));
        limits::PUZZLE_CELLS.check(rows.len())?;
    }
    let margin = rows
        .iter()
        .map(|row| row.iter().take_while(|&&(_, c)| c == ' ').count())
        .min()
        .unwrap_or(0);
    let (width, mut parsed) = (rows.iter().map(Vec::len).max().unwrap_or(0), ParsedMap::default());
    limits::PUZZLE_CELLS.check((width - margin) * rows.len())?;
    for row in rows {
        for col in margin..width {
            let (at, c) = row.get(col).copied().unwrap_or((0, ' '));
            let usual = LETTERS.iter().find(|&&(letter, _)| letter == c && !legend.has_char(c));
            let symbol = usual.map_or(c, |&(_, symbol)| symbol).to_string();
            parsed.push(&symbol, legend).map_err(|error| error.at(at..at + c.len_utf8()))?;
        }
        parsed.end_row()?;
    }
    parsed.finish().map(|()| parsed)
}
