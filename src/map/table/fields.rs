//! Cuts a table into lines, and a line into fields.

use std::io::{Cursor, SeekFrom};

use crate::base::{Error, Result};
use crate::map::line::{MapLine, filled_lines, lines};
use crate::map::{Format, Layout, Legend};

/// What sets the fields of a table apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::map) enum Delimiter {
    /// Any run of blanks, so that no field is empty.
    Spaces,
    Byte(u8),
}

/// A table that is cut into lines, and what is known of it before its fields are read.
pub(super) struct TableText<'a> {
    pub(super) lines: Vec<MapLine<'a>>,
    pub(super) delimiter: Delimiter,
    pub(super) asked: Option<Format>,
    pub(super) layout: &'a Layout<'a>,
}

/// The delimiter that Excel names on a first line such as `sep=;`.
fn named_delimiter(text: &str) -> Option<u8> {
    let named = text.lines().next()?.trim_start().strip_prefix("sep=")?;
    match (named.trim_end().as_bytes(), named.as_bytes()) {
        (&[byte], _) | ([], &[byte, ..]) => Some(byte),
        _ => None,
    }
}

pub(super) fn table_lines(text: &str) -> Vec<MapLine<'_>> {
    let skipped = named_delimiter(text).is_some().into();
    lines(text).skip(skipped).collect()
}

impl Delimiter {
    /// The comma, semicolon or tab that sets the fields of `text` apart. Unless `text` is known to be
    /// a table, that must be in every row, and be no symbol of the legend.
    pub(in crate::map) fn of(text: &str, is_table: bool, legend: &Legend) -> Option<Self> {
        if let Some(named) = named_delimiter(text) {
            return Some(Self::Byte(named));
        }
        let rows = || filled_lines(text).map(|row| row.text);
        // A text with no rows has no delimiter.
        rows().next()?;
        let is_possible = |delimiter: &str| match delimiter {
            _ if is_table => text.contains(delimiter),
            // Elsewhere a tab is a blank, but two in a row have an empty field between them.
            "\t" => rows().any(|row| row.trim().contains("\t\t") && !row.contains(' ')),
            _ => legend.get(delimiter).is_none() && rows().all(|row| row.contains(delimiter)),
        };
        let possible = ["\t", ";", ","].into_iter().filter(|it| is_possible(it));
        let unquoted = || rows().take(100).flat_map(|row| row.split('"').step_by(2));
        let has_inside = |delimiter: char| {
            rows().take(100).any(|row| row.trim().trim_end_matches(';').contains(delimiter))
        };
        // Between other delimiters, a comma with a digit on each side is a decimal point.
        let has_decimal_commas = has_inside(';') || has_inside('\t');
        let count = |delimiter: u8| -> usize {
            let count_in = |part: &str| {
                let is_digit = |at: usize| part.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
                let may_be_point = delimiter == b',' && has_decimal_commas;
                let is_point =
                    |at: usize| may_be_point && is_digit(at.wrapping_sub(1)) && is_digit(at + 1);
                memchr::memchr_iter(delimiter, part.as_bytes()).filter(|&at| !is_point(at)).count()
            };
            unquoted().map(count_in).sum()
        };
        possible.flat_map(str::bytes).max_by_key(|&delimiter| count(delimiter)).map(Self::Byte)
    }

    /// Whether `line` is a row, if only of empty fields, and not a blank line.
    pub(super) fn is_row(self, line: &str) -> bool {
        line.chars().any(|c| !c.is_whitespace() || c.is_ascii() && self == Self::Byte(c as u8))
    }
}

/// The fields of `line` with their quotes on. A delimiter within quotes splits a field too, so this
/// serves only for a look at the table.
pub(super) fn rough_fields(line: &str, delimiter: Delimiter) -> impl Iterator<Item = &str> + Clone {
    let is_delimiter = move |c: char| match delimiter {
        Delimiter::Spaces => c.is_whitespace(),
        Delimiter::Byte(byte) => c == char::from(byte),
    };
    let fields = line.split(is_delimiter).map(str::trim);
    fields.filter(move |field| delimiter != Delimiter::Spaces || !field.is_empty())
}

/// Splits one line at a time, since no symbol holds a newline and errors point at lines.
pub(super) struct Splitter {
    reader: csv::Reader<Cursor<Vec<u8>>>,
    record: csv::StringRecord,
}

impl Splitter {
    pub(super) fn new(delimiter: Delimiter) -> Self {
        let byte = match delimiter {
            Delimiter::Spaces => b' ',
            Delimiter::Byte(byte) => byte,
        };
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(byte).has_headers(false).flexible(true);
        Self { reader: builder.from_reader(Cursor::default()), record: csv::StringRecord::new() }
    }

    /// The fields of `line`, without their quotes or the blanks round them.
    pub(super) fn split(&mut self, line: &str) -> Result<impl Iterator<Item = &str>> {
        let source = self.reader.get_mut().get_mut();
        source.clear();
        source.extend_from_slice(line.as_bytes());
        let rewound = self.reader.seek_raw(SeekFrom::Start(0), csv::Position::new());
        rewound
            .and_then(|()| self.reader.read_record(&mut self.record))
            .map_err(|error| Error::new(error.to_string()))?;
        // A space before the opening quote hides it from the parser.
        let bare = self.record.iter().map(str::trim);
        Ok(bare.map(|field| {
            field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field)
        }))
    }
}
