//! Maps in a judge's input, which have the board's size or run to a blank line.

use super::{Layout, Legend, ParsedMap, Spelling};
use crate::error::{Result, quoted};
use crate::text::{Reader, as_text};

pub(crate) fn read_judge_map(
    reader: &mut Reader,
    spelling: Spelling,
    layout: &Layout,
    parsed: &mut ParsedMap,
) -> Result<()> {
    read_rows(reader, spelling, layout, parsed)?;
    parsed.rounded.as_ref().map_or(Ok(()), |symbol| {
        Err(reader
            .error(format!("a cost can have at most 9 decimal places, unlike {}", quoted(symbol))))
    })
}

fn read_rows(
    reader: &mut Reader,
    spelling: Spelling,
    layout: &Layout,
    parsed: &mut ParsedMap,
) -> Result<()> {
    parsed.clear();
    let legend = layout.legend;
    let exact = spelling == Spelling::Chars && legend.has_space();
    if exact
        && reader.position() > 0
        && reader.peek_line()?.is_some_and(|rest| rest.trim_ascii().is_empty())
    {
        reader.next_line()?;
    }
    let Some([layers, rows, cols]) = layout.size.map(|size| size.map(|side| side as usize)) else {
        return read_to_blank_line(reader, spelling, exact, legend, parsed);
    };
    if !legend.numbered.is_empty() {
        parsed.expect_numbers(layers.saturating_mul(rows).saturating_mul(cols));
    }
    for _ in 0..layers {
        for row in 1..=rows {
            if !(exact && reader.peek_line()?.is_some() || reader.skip_blanks()?) {
                return Err(reader.expected(&format!("row {row} of a map of {rows}")));
            }
            match spelling {
                Spelling::Tokens => read_tokens(reader, cols, legend, parsed)?,
                Spelling::Chars if exact => read_exact(reader, cols, legend, parsed)?,
                Spelling::Chars => read_chars(reader, cols, legend, parsed)?,
            }
            if parsed.pending() != cols {
                return Err(reader.error(format!(
                    "expected a row of {cols} symbols, found {}",
                    parsed.pending()
                )));
            }
            parsed.end_row()?;
            if exact {
                reader.next_line()?;
            }
        }
        parsed.end_layer()?;
    }
    Ok(())
}

fn read_tokens(
    reader: &mut Reader,
    cols: usize,
    legend: &Legend,
    parsed: &mut ParsedMap,
) -> Result<()> {
    for _ in 0..cols {
        let symbol = reader.bytes("a symbol of the map")?;
        let is_pushed = symbol.len() == 1 && parsed.push_byte(symbol[0], legend)
            || parsed.push_digits(symbol, legend);
        if !is_pushed {
            parsed.push(as_text(symbol), legend).map_err(|error| reader.locate(error.help("add it to `legend`, or if the symbols have no spaces between them, read the map as `chars`")))?;
        }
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
    while parsed.pending() < cols
        && reader.peek_line()?.is_some_and(|rest| !rest.trim_ascii().is_empty())
    {
        let pushed = parsed.push_row(reader.token("a row")?, Spelling::Chars, legend);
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
    let (len, pushed) =
        (line.len(), parsed.push_row(as_text(line).trim_end(), Spelling::Chars, legend));
    pushed.map_err(|error| reader.locate(error))?;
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
    while let Some(line) = reader
        .peek_line()?
        .filter(|line| !(if exact { line } else { line.trim_ascii() }).is_empty())
    {
        let pushed =
            parsed.push_row(as_text(line), spelling, legend).and_then(|()| parsed.end_row());
        pushed.map_err(|error| reader.locate(error))?;
        reader.next_line()?;
    }
    parsed.finish().map_err(|error| reader.locate(error))
}
