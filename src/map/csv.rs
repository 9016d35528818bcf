//! Maps saved by a spreadsheet, one symbol to a field.

use super::parsed_map::lines;
use super::text::is_prose;
use super::{Layout, ParsedMap};
use crate::error::{Error, Result};

/// What a program has put round the fields of a map.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    /// A first row, and a first column, that count from 0.
    pub(super) header: bool,
    pub(super) index: bool,
    /// A last column that is empty, where no other field is.
    pub(super) last_column: bool,
}

impl Frame {
    /// The frame that `text` seems to have.
    pub(super) fn of(text: &str, layout: &Layout) -> Self {
        let (rows, delimiter) = rows_and_delimiter(text);
        let has_content =
            |line: &&str| line.bytes().any(|byte| byte != delimiter && byte != b'"' && byte > b' ');
        let rows = || rows.iter().map(|&(_, line)| line).filter(has_content);
        let fields = |line| {
            str::split(line, char::from(delimiter)).map(|field| field.trim().trim_matches('"'))
        };
        let first_column = || rows().filter_map(|line| fields(line).next());
        let Some(first_row) = rows().next() else { return Self::default() };
        if fields(first_row).next() == Some("") {
            let is_framed =
                count_up(fields(first_row).skip(1)) > 0 && count_up(first_column().skip(1)) > 0;
            return Self { header: is_framed, index: is_framed, last_column: false };
        }
        let ends_empty = |line| fields(line).next_back() == Some("");
        let is_full = |line| fields(line).rev().skip(1).all(|field| !field.is_empty());
        let is_asked_for =
            layout.size.is_some_and(|[.., cols]| cols >= fields(first_row).count() as i64);
        // With no empty corner to show a frame, a decimal is a cell's number.
        let is_bare = |line: &str| !line.contains('.');
        Self {
            header: rows().nth(1).is_some()
                && is_bare(first_row)
                && count_up(fields(first_row)) > 1,
            index: first_column().all(is_bare) && count_up(first_column()) > 2,
            last_column: ends_empty(first_row)
                && !is_asked_for
                && rows().rev().skip(1).all(ends_empty)
                && rows().all(is_full),
        }
    }

    /// Whether it has both a header and an index, which no map has by chance.
    pub(super) fn is_sure(self) -> bool {
        self.header && self.index
    }

    /// The frame of a table that is known to be from pandas, whose header may hold any names.
    pub(super) fn of_pandas(self) -> Self {
        Self { header: self.header || !self.index, last_column: false, ..self }
    }
}

/// How many `fields` there are if they count up from 0, and otherwise 0.
fn count_up<'a>(mut fields: impl Iterator<Item = &'a str>) -> usize {
    fields
        .try_fold(0, |count, field| (field.parse() == Ok(count as f64)).then_some(count + 1))
        .unwrap_or(0)
}

/// Whether every row of `text` has a comma or a semicolon, which the legend has not.
pub(super) fn is_delimited(text: &str, layout: &Layout) -> bool {
    let rows = || text.lines().filter(|line| !line.trim().is_empty());
    [",", ";"].into_iter().any(|delimiter| {
        layout.legend.get(delimiter).is_none()
            && rows().next().is_some()
            && rows().all(|row| row.contains(delimiter))
    })
}

fn rows_and_delimiter(text: &str) -> (Vec<(usize, &str)>, u8) {
    let (mut rows, mut delimiter) = (Vec::new(), None);
    for (at, line) in lines(text) {
        // Excel names its delimiter on a first line such as `sep=;`.
        let named = (at == 0).then(|| line.trim_start().strip_prefix("sep=")).flatten();
        match named.map(|named| (named.trim_end().as_bytes(), named.as_bytes())) {
            Some((&[named], _) | ([], &[named, ..])) => delimiter = Some(named),
            _ => rows.push((at, line)),
        }
    }
    let delimiter = delimiter.unwrap_or_else(|| guess_delimiter(&rows));
    (rows, delimiter)
}

/// Reads the fields inside `frame`, which are set apart by commas, semicolons or tabs. An empty field
/// is the `fill` tile.
pub(super) fn read_csv(text: &str, frame: Frame, layout: &Layout) -> Result<ParsedMap> {
    let (mut rows, delimiter) = rows_and_delimiter(text);
    let header = rows.iter().position(|(_, line)| frame.header && !is_blank(line, delimiter));
    rows.drain(..header.map_or(0, |header| header + 1));
    for (_, line) in rows.iter_mut().filter(|_| frame.last_column) {
        let bare = line.trim_end_matches(' ').trim_end_matches("\"\"");
        *line = bare.strip_suffix(char::from(delimiter)).unwrap_or(line);
    }
    let mut splitter = Splitter::new(delimiter);
    drop_empty_trailing_rows(&mut rows, &mut splitter, layout)?;
    let mut parsed = ParsedMap::default();
    for &(at, line) in &rows {
        let whole_line = |error: Error| error.at(at..at + line.len());
        if is_blank(line, delimiter) {
            if layout.cubic {
                parsed.end_layer().map_err(whole_line)?;
            }
            continue;
        }
        let first = parsed.tiles.len() == 0;
        for (index, field) in splitter.split(line)?.enumerate().skip(frame.index.into()) {
            if field.is_empty() {
                parsed.tiles.push(layout.fill);
                continue;
            }
            parsed.push(field, layout.legend).map_err(|error| {
                let error = whole_line(error.context(format_args!("column {}", index + 1)));
                if first && is_prose(field) {
                    error.help(
                        "if this line is a title or a header, remove it: a map holds only its rows",
                    )
                } else {
                    error
                }
            })?;
        }
        parsed.end_row().map_err(whole_line)?;
    }
    parsed.finish().map(|()| parsed)
}

/// Whether `line` is no row at all, as against a row of empty fields.
fn is_blank(line: &str, delimiter: u8) -> bool {
    line.bytes().all(|byte| byte != delimiter && byte.is_ascii_whitespace())
}

/// The delimiter that occurs most often outside quotes.
fn guess_delimiter(rows: &[(usize, &str)]) -> u8 {
    let unquoted = || {
        rows.iter().take(100).flat_map(|(_, line)| line.split('"').step_by(2)).flat_map(str::bytes)
    };
    let count = |delimiter: &u8| unquoted().filter(|byte| byte == delimiter).count();
    [b'\t', b';', b','].into_iter().max_by_key(count).unwrap_or(b',')
}

/// A spreadsheet saves rows that were merely visited. They are told from rows of `fill` by the
/// rest of the map having no empty field, or else by `size`.
fn drop_empty_trailing_rows(
    rows: &mut Vec<(usize, &str)>,
    splitter: &mut Splitter,
    layout: &Layout,
) -> Result<()> {
    let delimiter = splitter.delimiter;
    let mut used = rows.len();
    while used > 0 && splitter.split(rows[used - 1].1)?.all(str::is_empty) {
        used -= 1;
    }
    let is_row = |row: &&(usize, &str)| !is_blank(row.1, delimiter);
    let Some(&(at, line)) = rows[used..].iter().find(is_row) else { return Ok(()) };
    if let Some([layers, height, _]) = layout.size {
        let wanted = usize::try_from(layers.saturating_mul(height)).unwrap_or(usize::MAX);
        let surplus = rows.iter().enumerate().filter(|(_, row)| is_row(row)).nth(wanted);
        rows.truncate(surplus.map_or(rows.len(), |(index, _)| index.max(used)));
        return Ok(());
    }
    for row in rows[..used].iter().filter(is_row) {
        if splitter.split(row.1)?.any(str::is_empty) {
            return Err(Error::new(
                "this empty trailing row may be part of the map, or left over by a spreadsheet",
            )
            .help("give `size` under [board] to say how many rows there are, or delete it")
            .at(at..at + line.len()));
        }
    }
    rows.truncate(used);
    Ok(())
}

/// Splits one line at a time, since no symbol holds a newline and errors point at lines.
struct Splitter {
    delimiter: u8,
    reader: csv::Reader<std::io::Cursor<Vec<u8>>>,
    record: csv::StringRecord,
}

impl Splitter {
    fn new(delimiter: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self {
            delimiter,
            reader: builder.from_reader(Default::default()),
            record: csv::StringRecord::new(),
        }
    }

    fn split(&mut self, line: &str) -> Result<impl Iterator<Item = &str>> {
        let source = self.reader.get_mut().get_mut();
        source.clear();
        source.extend_from_slice(line.as_bytes());
        let rewound = self.reader.seek_raw(std::io::SeekFrom::Start(0), csv::Position::new());
        rewound
            .and_then(|()| self.reader.read_record(&mut self.record))
            .map_err(|e| Error::new(e.to_string()))?;
        // A space before the opening quote hides it from the parser.
        let bare = self.record.iter().map(str::trim);
        Ok(bare.map(|field| {
            field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field)
        }))
    }
}
