//! The header and the index that pandas and R put round a table.

use super::fields::{TableText, rough_fields};
use crate::base::{Error, Result};
use crate::map::doubt::{Meaning, doubt};
use crate::map::line::MapLine;
use crate::map::numbered::is_number;
use crate::map::{Format, Layout};

pub(super) const ADVICE: &str = "if the table has a header and an index, write `format = \"pandas\"` \
    under [board], or for only one of them `\"header\"` or `\"index\"`; remove a title";

/// Whether the first row, and the first column, are labels and no cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Frame {
    pub(super) header: bool,
    pub(super) index: bool,
}

/// The first row and the first column of a table, as they are written.
struct FirstLines<'a> {
    first_line: MapLine<'a>,
    /// It is empty if the first row is one field short, as R writes it.
    corner: &'a str,
    /// The first row and the first column, without the corner.
    top: Vec<&'a str>,
    left: Vec<&'a str>,
    /// The second field of each row but the first.
    beside_left: Vec<&'a str>,
    /// The last field of the last row, which is surely a cell.
    cell: &'a str,
}

/// Labels that count up by one, such as `0 1 2` or `V1 V2 V3`.
#[derive(Clone, Copy)]
struct Count {
    first: u64,
    len: usize,
    has_prefix: bool,
}

impl Frame {
    const NONE: Self = Self { header: false, index: false };
    const HEADER: Self = Self { header: true, index: false };
    const INDEX: Self = Self { header: false, index: true };
    const BOTH: Self = Self { header: true, index: true };

    /// The frame of the format that was `asked` for, or else the one that the table shows.
    pub(super) fn of(table: &TableText) -> Result<Self> {
        let edges = || FirstLines::of(table);
        match table.asked {
            None => edges().map_or(Ok(Self::NONE), |edges| edges.frame(table.layout)),
            Some(Format::Pandas) => {
                edges().map_or(Ok(()), |edges| edges.check_both()).map(|()| Self::BOTH)
            }
            Some(Format::Header) => Ok(Self::HEADER),
            Some(Format::Index) => Ok(Self::INDEX),
            Some(_) => Ok(Self::NONE),
        }
    }

    fn meaning(self) -> Meaning {
        match (self.header, self.index) {
            (true, true) => Meaning::of_format("a header and an index", Format::Pandas),
            (true, false) => Meaning::of_format("a header", Format::Header),
            (false, true) => Meaning::of_format("an index", Format::Index),
            (false, false) => Meaning::of_format("cells of the map", Format::Csv),
        }
    }
}

fn unquoted(field: &str) -> &str {
    field.trim_matches('"')
}

/// Whether `labels` are numbers that only rise or only fall, as coordinates do.
fn is_scale(labels: &[&str]) -> bool {
    let values: Option<Vec<f64>> =
        labels.iter().map(|label| unquoted(label).replace(',', ".").parse().ok()).collect();
    values.is_some_and(|values| {
        values.len() > 1 && (values.is_sorted_by(|a, b| a < b) || values.is_sorted_by(|a, b| a > b))
    })
}

impl Count {
    fn of<'a>(labels: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let mut labels = labels.into_iter().map(unquoted).peekable();
        let prefix = labels.peek()?.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let number = |label: &str| {
            let digits = label.strip_prefix(prefix)?;
            digits.strip_suffix(".0").unwrap_or(digits).parse::<u64>().ok()
        };
        let first = number(labels.peek()?)?;
        let is_next = |len: usize, label| {
            (number(label)? == first.checked_add(len as u64)?).then_some(len + 1)
        };
        let len = labels.try_fold(0, is_next)?;
        Some(Self { first, len, has_prefix: !prefix.is_empty() })
    }

    fn is_from_0_or_1(self) -> bool {
        self.first <= 1
    }
}

impl<'a> FirstLines<'a> {
    /// A table of one row has none.
    fn of(table: &TableText<'a>) -> Option<Self> {
        let fields = |line: &MapLine<'a>| rough_fields(line.text, table.delimiter);
        let is_filled = |field: &&str| !unquoted(field).is_empty();
        let filled = |line: &MapLine<'a>| {
            let mut filled: Vec<_> = fields(line).collect();
            filled.truncate(filled.iter().rposition(is_filled).map_or(0, |last| last + 1));
            filled
        };
        let mut rows =
            table.lines.iter().filter(|line| fields(line).any(|field| is_filled(&field)));
        let (first_line, last_line) = (*rows.next()?, rows.clone().next_back()?);
        let mut top = filled(&first_line);
        let width = rows.clone().next().map_or(0, |second| fields(second).count());
        let is_short = fields(&first_line).count() + 1 == width;
        let corner = if is_short && is_filled(&top[0]) { "" } else { unquoted(top.remove(0)) };
        let column = |index| rows.clone().filter_map(|line| fields(line).nth(index)).collect();
        let (left, beside_left, cell) = (column(0), column(1), filled(last_line).pop()?);
        Some(Self { first_line, corner, top, left, beside_left, cell })
    }

    fn frame(&self, layout: &Layout) -> Result<Frame> {
        let [top, left] = [&self.top, &self.left].map(|labels| Count::of(labels.iter().copied()));
        let counts = || [top, left].into_iter().flatten();
        let both_count = counts().filter(|count| count.is_from_0_or_1()).count() == 2;
        // The corner may be the name of an index. Beside a symbol, short counts are chance.
        let is_long = |count: Count| count.len as u64 >= 3 + count.first;
        let is_symbol = layout.legend.get(self.corner).is_some();
        let suspected = if self.corner.is_empty() {
            if both_count {
                return Ok(Frame::BOTH);
            }
            let is_full =
                self.top.iter().chain(&self.left).all(|label| !unquoted(label).is_empty());
            let are_scales = is_scale(&self.top) && is_scale(&self.left);
            (is_full && counts().any(|count| count.len > 1) || are_scales).then_some(Frame::BOTH)
        } else if both_count && !is_number(self.corner) && (!is_symbol || counts().any(is_long)) {
            Some(Frame::BOTH)
        } else {
            self.lone_edge()
        };
        suspected.map_or(Ok(Frame::NONE), |frame| self.settle(frame, layout))
    }

    /// The header or the index, if the whole first row or column looks like labels.
    fn lone_edge(&self) -> Option<Frame> {
        let cell = self.cell.replace(',', ".");
        let is_labels = |rest: &[&str]| {
            let labels = || [self.corner].into_iter().chain(rest.iter().copied());
            let Some(count) = Count::of(labels()) else { return false };
            let is_whole = labels().all(|label| !label.contains('.'));
            // Labels that are spelt unlike the cells show themselves, however few they are.
            let is_quoted = rest.iter().all(|label| label.starts_with('"')) && !rest.is_empty();
            let from_0 = count.first == 0
                && is_whole
                && (count.len >= 3 || cell.contains('.') && is_number(&cell));
            let from_1 =
                count.is_from_0_or_1() && is_number(&cell) && (is_quoted || count.has_prefix);
            from_0 || from_1
        };
        if is_labels(&self.top) {
            Some(Frame::HEADER)
        } else {
            let is_index = !self.left.is_empty() && is_labels(&self.left);
            (is_index || self.rows_are_numbered()).then_some(Frame::INDEX)
        }
    }

    /// Whether the first column counts from 1, as R numbers rows. A short count may be chance, and
    /// one beside a column that also rises evenly is a slope.
    fn rows_are_numbered(&self) -> bool {
        let count = Count::of([self.corner].into_iter().chain(self.left.iter().copied()));
        if !count.is_some_and(|count| count.first == 1 && count.len >= 4) || self.top.is_empty() {
            return false;
        }
        let beside = self.top[..1].iter().chain(&self.beside_left);
        let values: Option<Vec<f64>> = beside.map(|field| field.parse().ok()).collect();
        !values.is_some_and(|values| {
            let rise = |pair: &[f64]| pair[1] - pair[0];
            values.windows(2).all(|pair| rise(pair) == rise(&values) && rise(pair) != 0.0)
        })
    }

    /// Chooses between `frame` and none by the board's size.
    fn settle(&self, frame: Frame, layout: &Layout) -> Result<Frame> {
        let fits = |frame: &Frame| {
            layout.rows() == Some(self.left.len() + usize::from(!frame.header))
                && layout.cols() == Some(self.top.len() + usize::from(!frame.index))
        };
        [frame, Frame::NONE].into_iter().find(fits).ok_or_else(|| {
            let subject = match (frame.header, frame.index) {
                (true, true) => "the first row and column",
                (true, false) => "the first row counts up, so it",
                (false, _) => "the first column counts up, so it",
            };
            doubt(subject, [frame.meaning(), Frame::NONE.meaning()]).at(self.first_line.span())
        })
    }

    /// Refuses a table that has only a header or only an index, since it would lose a line of cells.
    fn check_both(&self) -> Result<()> {
        let lone = if self.corner.is_empty() { None } else { self.lone_edge() };
        let Some(lone) = lone else { return Ok(()) };
        let (what, format) =
            if lone.header { ("a header", "header") } else { ("an index", "index") };
        let error = Error::new(format!(
            "`format = \"pandas\"` drops a header and an index, but this table has only {what}"
        ));
        Err(error.help(format!("write `format = \"{format}\"`")).at(self.first_line.span()))
    }
}
