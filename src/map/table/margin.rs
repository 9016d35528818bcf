//! The empty rows and columns round a table. A spreadsheet saves those that were merely visited, and
//! some programs end each row with a delimiter.

use super::fields::{Delimiter, Splitter, TableText, rough_fields};
use super::frame::Frame;
use crate::base::Result;
use crate::map::Format;
use crate::map::doubt::{Meaning, doubt};
use crate::map::line::MapLine;
use crate::map::numbered::is_number;

/// Where the filled fields of one row lie.
struct FilledSpan {
    /// Its place among the lines.
    line: usize,
    fields: usize,
    filled: usize,
    /// How many fields there are up to the last filled one.
    used: usize,
    starts_empty: bool,
}

/// Drops the lines below the map, and gives the number of fields of a row that belong to it.
///
/// Empty rows and columns at the end are dropped if no other field is empty. Otherwise they may be
/// cells, and `size` or the format must say.
pub(super) fn trim_margin(table: &mut TableText, frame: Frame) -> Result<usize> {
    let TableText { ref lines, delimiter, asked, layout } = *table;
    let has_empty_field = |line: &MapLine| {
        delimiter.is_row(line.text)
            && rough_fields(line.text, delimiter).any(|field| field.is_empty() || field == "\"\"")
    };
    if delimiter == Delimiter::Spaces || !lines.iter().any(has_empty_field) {
        return Ok(usize::MAX);
    }
    let rows = survey(lines, delimiter)?;
    let used_rows = rows.iter().rposition(|row| row.filled > 0).map_or(0, |last| last + 1);
    let used_cols = rows.iter().map(|row| row.used).max().unwrap_or(0);
    let all_cols = rows.iter().map(|row| row.fields).max().unwrap_or(0);
    let [header, index] = [frame.header, frame.index].map(usize::from);
    let cell_rows = rows[..used_rows].get(header..).unwrap_or_default();
    let is_full = cell_rows.iter().all(|row| row.filled == used_cols);
    let is_stated = asked == Some(Format::Csv) || layout.size.is_some();
    if !is_stated {
        refuse_empty_line_of_cells(cell_rows, used_cols, table)?;
    }

    let height = match layout.rows() {
        Some(wanted) => wanted.saturating_add(header).max(used_rows),
        None if is_full || used_rows == rows.len() => used_rows,
        None => {
            let meanings = [
                Meaning::new("part of the map", "give `size` under [board]"),
                Meaning::new("left over by a spreadsheet", "give `size`, or delete the row"),
            ];
            let span = lines[rows[used_rows].line].span();
            return Err(doubt("this empty trailing row", meanings).at(span));
        }
    };
    // To pandas, a column of nothing but NaN is empty too.
    let may_be_nan = layout.legend.get_value(f64::NAN).is_some();
    let width = match (asked, layout.cols()) {
        _ if used_cols == all_cols => all_cols,
        (Some(Format::Ldtk), _) => all_cols - 1,
        (_, Some(wanted)) => wanted.saturating_add(index).max(used_cols),
        (Some(Format::Csv), None) => all_cols,
        (_, None) if frame.header || is_full && !may_be_nan => used_cols,
        (_, None) => {
            let meanings = [
                Meaning::of_format("part of the map", Format::Csv),
                Meaning::of_format("made by a delimiter that ends each row", Format::Ldtk),
            ];
            return Err(doubt("the empty last column", meanings).at(lines[rows[0].line].span()));
        }
    };
    table.lines.truncate(rows.get(height).map_or(lines.len(), |row| row.line));
    Ok(width)
}

fn survey(lines: &[MapLine], delimiter: Delimiter) -> Result<Vec<FilledSpan>> {
    let (mut splitter, mut rows) = (Splitter::new(delimiter), Vec::new());
    for (place, line) in lines.iter().enumerate().filter(|(_, line)| delimiter.is_row(line.text)) {
        let mut row = FilledSpan { line: place, fields: 0, filled: 0, used: 0, starts_empty: true };
        for field in splitter.split(line.text)? {
            row.fields += 1;
            if !field.is_empty() {
                (row.filled, row.used) = (row.filled + 1, row.fields);
                row.starts_empty &= row.fields > 1;
            }
        }
        rows.push(row);
    }
    Ok(rows)
}

/// Refuses a table that spells its floor, and whose only empty fields make a whole row or the whole
/// first column. As floor, those would open a way round the map.
fn refuse_empty_line_of_cells(rows: &[FilledSpan], cols: usize, table: &TableText) -> Result<()> {
    let has_empty_column = rows.iter().all(|row| row.starts_empty);
    let filled_rows = || rows.iter().filter(|row| row.filled > 0);
    let fewest = filled_rows().map(|row| row.filled).min();
    let is_otherwise_full = if has_empty_column {
        filled_rows().all(|row| row.used == cols && Some(row.filled) == fewest)
    } else {
        fewest == Some(cols)
    };
    let Some(culprit) = rows.iter().find(|row| has_empty_column || row.filled == 0) else {
        return Ok(());
    };
    let mut fields = table.lines.iter().flat_map(|line| rough_fields(line.text, table.delimiter));
    let is_floor = |field: &str| field == "." || is_number(field) && field != "1";
    if !is_otherwise_full || !fields.any(|field| is_floor(field.trim_matches('"'))) {
        return Ok(());
    }
    let subject = if has_empty_column { "the empty first column" } else { "this empty row" };
    let meanings = [
        Meaning::of_format("part of the map", Format::Csv),
        Meaning::new("a spreadsheet's margin", "delete it"),
    ];
    Err(doubt(subject, meanings).at(table.lines[culprit.line].span()))
}
