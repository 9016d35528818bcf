//! Maps saved as tables, one symbol to a field: by a spreadsheet, pandas, numpy or R.

mod fields;
mod frame;
mod margin;

pub(super) use fields::Delimiter;

use fields::{Splitter, TableText, rough_fields, table_lines};
use frame::Frame;
use margin::trim_margin;

use super::advice::{TILED_EXPORT, is_prose};
use super::doubt::{Meaning, doubt};
use super::line::MapLine;
use super::numbered::is_number;
use super::{Format, Layout, ParsedMap, Spelling};
use crate::base::{Cause, Error, Result, quoted};
use crate::board::TileId;

/// Reads the fields inside the table's frame. The format that was `asked` for says what that is.
pub(super) fn read_table(
    text: &str,
    delimiter: Delimiter,
    asked: Option<Format>,
    layout: &Layout,
) -> Result<ParsedMap> {
    let mut table = TableText { lines: table_lines(text), delimiter, asked, layout };
    let frame = Frame::of(&table)?;
    let width = trim_margin(&mut table, frame)?;
    let header = table.lines.iter().position(|line| frame.header && delimiter.is_row(line.text));
    let rows = &table.lines[header.map_or(0, |header| header + 1)..];
    let mut reader =
        TableReader { rows, delimiter, frame, layout, parsed: ParsedMap::default(), empty: None };
    let mut splitter = Splitter::new(delimiter);
    for &line in rows {
        let read = reader.read_line(line, width, &mut splitter);
        read.map_err(|error| reader.advise(error.or_at(line.span()), line, asked))?;
    }
    reader.parsed.finish().map(|()| reader.parsed)
}

struct TableReader<'a> {
    rows: &'a [MapLine<'a>],
    delimiter: Delimiter,
    frame: Frame,
    layout: &'a Layout<'a>,
    parsed: ParsedMap,
    /// The tile of an empty field, once one has been met.
    empty: Option<TileId>,
}

impl TableReader<'_> {
    /// Reads the first `width` fields of `line`.
    fn read_line(&mut self, line: MapLine, width: usize, splitter: &mut Splitter) -> Result<()> {
        if !self.delimiter.is_row(line.text) {
            return if self.layout.cubic { self.parsed.end_layer() } else { Ok(()) };
        }
        if self.delimiter == Delimiter::Spaces {
            let mut row = line.text.trim_start();
            if self.frame.index {
                row = row.trim_start_matches(|c: char| !c.is_whitespace());
            }
            let pushed = self.parsed.push_row(row, Spelling::Tokens, self.layout.legend);
            pushed.map_err(|error| error.shifted(line.span().end - row.len()))?;
        } else {
            let fields = splitter.split(line.text)?.take(width).enumerate();
            for (index, field) in fields.skip(self.frame.index.into()) {
                let pushed = self.push(field);
                pushed.map_err(|error| error.context(format_args!("column {}", index + 1)))?;
            }
        }
        self.parsed.end_row()
    }

    fn push(&mut self, field: &str) -> Result<()> {
        let legend = self.layout.legend;
        if field.is_empty() {
            let empty = self.empty.map_or_else(|| self.tile_of_empty_field(), Ok)?;
            self.parsed.tiles.push(*self.empty.insert(empty));
            return Ok(());
        }
        match field.split_once(',') {
            Some((whole, places)) if legend.get(field).is_none() => {
                let number = format!("{whole}.{places}");
                if !is_number(&number) {
                    return Err(legend.unknown(field));
                }
                self.check_decimal_comma(whole, places)?;
                self.parsed.push(&number, legend)
            }
            _ => self.parsed.push(field, legend),
        }
    }

    /// Semicolons set fields apart only where a comma is a decimal point. Elsewhere it may also mark
    /// thousands.
    fn check_decimal_comma(&self, whole: &str, places: &str) -> Result<()> {
        let digits = whole.trim_start_matches('-');
        let may_be_thousands = places.len() == 3 && digits.len() <= 3 && !digits.starts_with('0');
        if self.delimiter == Delimiter::Byte(b';') || !may_be_thousands {
            return Ok(());
        }
        let meanings = [
            Meaning::new(format!("{whole}.{places}"), "save the table with semicolons or points"),
            Meaning::new(format!("{whole}{places}"), "save it with no thousands separators"),
        ];
        Err(doubt(&quoted(&format!("{whole},{places}")), meanings))
    }

    /// The fields of the map, as far as a quick look can tell them.
    fn fields(&self) -> impl Iterator<Item = &str> {
        let skipped = self.frame.index.into();
        self.rows.iter().flat_map(move |row| rough_fields(row.text, self.delimiter).skip(skipped))
    }

    /// pandas writes NaN as an empty field, and a spreadsheet's user leaves floor empty.
    fn tile_of_empty_field(&self) -> Result<TileId> {
        let Layout { legend, fill, .. } = self.layout;
        if let Some(stated) = legend.get_value(f64::NAN).or(*fill) {
            return Ok(stated);
        }
        let has_costs = legend.has_costs();
        let is_measure = |field: &str| {
            is_number(field.trim_matches('"')) && (has_costs || field.contains('.'))
                || field.contains(',') && is_number(&field.replace(',', "."))
        };
        if !self.fields().any(is_measure) {
            return Ok(TileId::FLOOR);
        }
        let add_nan = "add `nan = \"wall\"`, or another tile, to the legend";
        let meanings = [
            Meaning::new("a missing number", add_nan),
            Meaning::keyed("open ground", "fill = \"floor\""),
        ];
        Err(doubt("among numbers, an empty field", meanings))
    }

    /// Gives better advice where the table, and not one symbol of it, shows what is wrong.
    fn advise(&self, error: Error, line: MapLine, asked: Option<Format>) -> Error {
        let Some(symbol) = error.unknown_symbol() else {
            let may_have_frame = error.is_because(&Cause::Ragged) && self.parsed.rows_ended() == 1;
            return if may_have_frame { error.help(frame::ADVICE) } else { error };
        };
        let ids = || self.fields().filter(|field| !field.is_empty()).map(str::parse::<i64>);
        let is_of_tiled = |id: i64| id == -1 || id.unsigned_abs() >= 1 << 28;
        let is_label = || {
            let first_row = self.rows.iter().find(|row| self.delimiter.is_row(row.text));
            let is_first = first_row.is_some_and(|first| first.at == line.at);
            let first_field = rough_fields(line.text, self.delimiter).next().unwrap_or_default();
            let is_in_frame = is_first || first_field.trim_matches('"') == symbol;
            is_in_frame && (is_prose(symbol) || self.is_numeric_but_for_frame(symbol))
        };
        if ids().all(|id| id.is_ok()) && ids().flatten().any(is_of_tiled) {
            error.help(TILED_EXPORT)
        } else if !self.frame.header && is_label() {
            error.help(frame::ADVICE)
        } else if self.delimiter == Delimiter::Spaces
            && asked.is_none()
            && !self.layout.legend.has_words()
            && symbol.len() > 1
            && symbol.chars().all(|c| self.layout.legend.has_char(c))
        {
            error.help(
                "add it to the legend, as with a range such as `\"0-99\"`; or if each character is a \
                 cell, write `format = \"text\"` under [board]",
            )
        } else {
            error
        }
    }

    /// Whether `symbol` is no number, though all fields are, beyond the first row and column.
    fn is_numeric_but_for_frame(&self, symbol: &str) -> bool {
        let inner = self.rows.iter().skip(1);
        let mut inner = inner.flat_map(|row| rough_fields(row.text, self.delimiter).skip(1));
        !is_number(symbol)
            && !matches!(symbol, "S" | "G")
            && inner.next().is_some_and(is_number)
            && inner.all(|field| field.is_empty() || is_number(field))
    }
}
