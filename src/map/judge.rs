//! Maps in a judge's input, which have the board's size or run to a blank line.

use super::{Layout, Legend, ParsedMap, Spelling};
use crate::base::{Error, Result};
use crate::text::{Reader, as_text, offer_separators};

/// An input may claim more cells than it has, so room is made beforehand for no more than these.
const MOST_EXPECTED: usize = 1 << 24;

pub(crate) fn read_judge_map(
    reader: &mut Reader,
    spelling: Spelling,
    layout: &Layout,
    parsed: &mut ParsedMap,
) -> Result<()> {
    parsed.clear();
    let legend = layout.legend;
    let exact = spelling == Spelling::Chars && legend.has_space();
    if exact && reader.position() > 0 && reader.peek_line()?.is_some_and(is_blank) {
        reader.next_line()?;
    }
    let Some([layers, rows, cols]) = layout.size.map(|size| size.map(|side| side as usize)) else {
        return read_to_blank_line(reader, spelling, exact, legend, parsed);
    };
    let cells = layers.saturating_mul(rows).saturating_mul(cols);
    parsed.tiles.reserve(cells.min(MOST_EXPECTED));
    if !legend.numbered.is_empty() {
        parsed.expect_numbers(cells);
    }
    let may_be_swapped = spelling == Spelling::Tokens && rows != cols;
    let mut swapped =
        may_be_swapped.then(|| Swapped { per_line: rows, read: 0, line: reader.line() });
    for _ in 0..layers {
        for row in 1..=rows {
            if !(exact && reader.peek_line()?.is_some() || reader.skip_blanks()?) {
                return Err(reader.expected(&format!("row {row} of a map of {rows}")));
            }
            match spelling {
                Spelling::Tokens => read_tokens(reader, cols, legend, parsed, &mut swapped)?,
                Spelling::Chars if exact => read_exact(reader, cols, legend, parsed)?,
                Spelling::Chars => read_chars(reader, cols, legend, parsed)?,
            }
            if parsed.pending() != cols {
                let message =
                    format!("expected a row of {cols} symbols, found {}", parsed.pending());
                return Err(reader.error(message));
            }
            parsed.end_row()?;
            if exact {
                reader.next_line()?;
            }
        }
        parsed.end_layer()?;
    }
    if swapped.is_some() && reader.is_line_blank()? {
        let error = Error::new(format!(
            "the size is {rows} x {cols}, but the map's lines make {cols} rows of {rows} symbols"
        ));
        let help =
            "swap the two sides in `read` or in `size`; or put each row on a line of its own";
        return Err(reader.locate(error.help(help)));
    }
    Ok(())
}

fn is_blank(line: &[u8]) -> bool {
    line.trim_ascii().is_empty()
}

/// Follows a map of tokens for as long as its lines make the shape that swapping the rows and the
/// columns would give.
struct Swapped {
    per_line: usize,
    read: usize,
    /// The line of the token before.
    line: u64,
}

impl Swapped {
    /// Says whether the next token, which is on `line`, keeps to that shape.
    fn admits(&mut self, line: u64) -> bool {
        let begins_line = line != self.line;
        let should = self.read.is_multiple_of(self.per_line);
        (self.read, self.line) = (self.read + 1, line);
        begins_line == should
    }
}

fn read_tokens(
    reader: &mut Reader,
    cols: usize,
    legend: &Legend,
    parsed: &mut ParsedMap,
    swapped: &mut Option<Swapped>,
) -> Result<()> {
    for _ in 0..cols {
        let symbol = reader.bytes("a symbol of the map")?;
        let is_pushed = symbol.len() == 1 && parsed.push_byte(symbol[0], legend)
            || parsed.push_digits(symbol, legend);
        if !is_pushed {
            let (symbol, is_first) = (as_text(symbol), parsed.tiles.len() == 0);
            let help = "add it to `legend`, or if the symbols have no spaces between them, read the \
                map as `chars`";
            let pushed = parsed.push(symbol, legend);
            let pushed = pushed.map_err(|error| {
                advise(error.help(help), is_first, (symbol, Spelling::Tokens), legend)
            });
            pushed.map_err(|error| reader.locate(error))?;
        }
        swapped.take_if(|swapped| !swapped.admits(reader.line()));
    }
    Ok(())
}

/// Reads one row: a single token, or several on one line.
fn read_chars(
    reader: &mut Reader,
    cols: usize,
    legend: &Legend,
    parsed: &mut ParsedMap,
) -> Result<()> {
    let ahead = reader.ahead();
    if ahead.get(cols).is_some_and(u8::is_ascii_whitespace)
        && parsed.push_bytes(&ahead[..cols], &legend.bytes)
    {
        reader.advance(cols);
        return Ok(());
    }
    while parsed.pending() < cols && reader.peek_line()?.is_some_and(|rest| !is_blank(rest)) {
        let pushed = push_row(reader.token("a row")?, Spelling::Chars, legend, parsed);
        pushed.map_err(|error| reader.locate(error))?;
    }
    Ok(())
}

/// Reads the rest of the line, in which spaces count and trailing ones may have been trimmed.
fn read_exact(
    reader: &mut Reader,
    cols: usize,
    legend: &Legend,
    parsed: &mut ParsedMap,
) -> Result<()> {
    let line = reader.peek_line()?.unwrap_or_default();
    let (len, row) = (line.len(), as_text(line).trim_end());
    push_row(row, Spelling::Chars, legend, parsed).map_err(|error| reader.locate(error))?;
    reader.advance(len);
    legend.get(" ").map_or(Ok(()), |space| parsed.pad(cols, space))
}

fn read_to_blank_line(
    reader: &mut Reader,
    spelling: Spelling,
    exact: bool,
    legend: &Legend,
    parsed: &mut ParsedMap,
) -> Result<()> {
    if !exact && !reader.skip_blanks()? {
        return Err(reader.expected("a map"));
    }
    let blanks = reader.blanks;
    let is_end = |line: &[u8]| if exact { line.is_empty() } else { blanks.fill(line) };
    while let Some(line) = reader.peek_line()?.filter(|line| !is_end(line)) {
        let pushed = push_row(&blanks.spaced(as_text(line)), spelling, legend, parsed);
        pushed.and_then(|()| parsed.end_row()).map_err(|error| reader.locate(error))?;
        reader.next_line()?;
    }
    parsed.finish().map_err(|error| reader.locate(error))
}

fn push_row(row: &str, spelling: Spelling, legend: &Legend, parsed: &mut ParsedMap) -> Result<()> {
    let is_first = parsed.rows_ended() == 0;
    let pushed = parsed.push_row(row, spelling, legend);
    pushed.map_err(|error| advise(error, is_first, (row, spelling), legend))
}

#[cold]
fn advise(
    error: Error,
    is_first_row: bool,
    (text, spelling): (&str, Spelling),
    legend: &Legend,
) -> Error {
    if is_first_row && legend.is_title(text) {
        error.help("if this line is a title, remove it: `read` has no item for it")
    } else if spelling == Spelling::Tokens {
        offer_separators(error, text)
    } else {
        error
    }
}
