//! Comments above and below a map, as `numpy.savetxt` writes them. A `#` is also a wall, so a line is a
//! comment only if it cannot be a row.

use std::ops::Range;

use super::doubt::{Meaning, doubt};
use super::line::filled_lines;
use super::numbered::is_number;
use super::{Format, Layout, Legend};
use crate::base::{Error, Result};

/// The place of what lies between the comments of `text`.
pub(super) fn without_comments(
    text: &str,
    asked: Option<Format>,
    layout: &Layout,
) -> Result<Range<usize>> {
    let (first, last) = (text.trim_start().lines().next(), text.trim_end().lines().next_back());
    if [first, last].into_iter().flatten().all(|line| remark(line).is_none()) {
        return Ok(0..text.len());
    }
    let rows = || text.lines().filter(|line| remark(line).is_none());
    let is_numeric = rows().flat_map(words).all(is_number);
    let is_table = is_numeric && rows().any(|row| words(row).nth(1).is_some());
    let width = rows().map(|row| words(row).count()).find(|&count| count > 0).unwrap_or(0);
    let is_prose = |line: &str| match remark(line) {
        Some(remark) if is_table => is_note_on_table(remark, width, layout.legend),
        Some(remark) => is_sentence(remark, layout.legend),
        None => false,
    };
    let is_comment =
        |line: &str| is_prose(line) || asked == Some(Format::Numpy) && remark(line).is_some();
    let mut kept = filled_lines(text).filter(|line| !is_comment(line.text));
    let Some(top) = kept.next() else { return Ok(0..text.len()) };
    let rows_end = kept.last().unwrap_or(top).span().end;
    // Blank lines at an edge that has no comment may be rows of floor.
    let start = if text[..top.at].trim().is_empty() { 0 } else { top.at };
    let end = if text[rows_end..].trim().is_empty() { text.len() } else { rows_end };
    let body = start..end;
    if let Some(line) = filled_lines(&text[body.clone()]).find(|line| is_prose(line.text)) {
        let error = Error::new("a comment may stand above or below a map, but not inside it");
        let help = "remove it; between the layers of a cubic board, leave a blank line";
        return Err(error.help(help).at(line.span()).shifted(start));
    }

    let is_lone_wall = remark(top.text).is_some_and(|remark| !is_failed_formula(remark))
        && text[body.clone()].matches('#').count() == 1;
    if !(asked.is_none() && is_table && is_lone_wall) {
        return Ok(body);
    }
    let lines = filled_lines(&text[body.clone()]).count();
    match layout.rows() {
        Some(rows) if rows == lines => Ok(body),
        Some(rows) if rows + 1 == lines => Ok(top.span().end + 1..end),
        _ => {
            let meanings = [
                Meaning::of_format("a comment", Format::Numpy),
                Meaning::of_format("a row that begins with a wall", Format::Csv),
            ];
            Err(doubt("this line", meanings).at(top.span()))
        }
    }
}

/// What follows the `#`, if `line` begins with one and has no other. In CSV a `#` with a delimiter
/// after it is a cell.
fn remark(line: &str) -> Option<&str> {
    let remark = line.trim_start().strip_prefix('#')?;
    (!remark.contains('#') && !remark.starts_with([',', ';', '\t'])).then_some(remark)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    words.filter(|word| !word.is_empty())
}

/// Whether `remark` has a word that `legend` lacks, and is not a row of `width` fields with one mistake.
fn is_note_on_table(remark: &str, width: usize, legend: &Legend) -> bool {
    let is_unknown = |word: &&str| !is_number(word) && legend.get(word).is_none();
    let unknown = words(remark).filter(is_unknown).count();
    let is_mistyped_row = unknown == 1 && width > 2 && words(remark).count() + 1 == width;
    unknown > 0 && !is_mistyped_row && !is_failed_formula(remark)
}

/// Whether `remark` is a row of numbers whose first is a spreadsheet's error, such as `#DIV/0!`.
fn is_failed_formula(remark: &str) -> bool {
    let is_code = |word: &str| !word.contains(char::is_lowercase);
    !remark.starts_with(' ')
        && words(remark).next().is_some_and(is_code)
        && words(remark).skip(1).all(is_number)
}

/// Whether `remark` is words that `legend` cannot spell. A row with one stray symbol is not, since
/// its other symbols are known.
fn is_sentence(remark: &str, legend: &Legend) -> bool {
    let is_known =
        |word: &str| legend.get(word).is_some() || word.chars().all(|c| legend.has_char(c));
    let is_prose = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let names = || words(remark).filter(|word| !is_number(word));
    remark.starts_with(' ') && names().any(is_prose) && !names().any(is_known)
}
