//! Comments above and below a map, as `numpy.savetxt` writes them. A `#` is also a wall, so a line is a
//! comment only if it cannot be a row.

use std::ops::Range;

use super::doubt::{Meaning, doubt};
use super::numbered::is_number;
use super::parsed_map::filled_lines;
use super::{Format, Layout, Legend};
use crate::error::Result;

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
    let is_comment = |line: &str| {
        remark(line).is_some_and(|remark| {
            asked == Some(Format::Numpy)
                || if is_table {
                    words(remark).any(|word| !is_number(word) && layout.legend.get(word).is_none())
                        && !is_failed_formula(remark)
                } else {
                    is_sentence(remark, layout.legend)
                }
        })
    };
    let mut kept = filled_lines(text).filter(|(_, line)| !is_comment(line));
    let Some((start, top)) = kept.next() else { return Ok(0..text.len()) };
    let end = kept.last().map_or(start + top.len(), |(at, line)| at + line.len());
    let body = start..end;

    let is_lone_wall = remark(top).is_some() && text[body.clone()].matches('#').count() == 1;
    if !(asked.is_none() && is_table && is_lone_wall) {
        return Ok(body);
    }
    let lines = filled_lines(&text[body.clone()]).count();
    match layout.rows() {
        Some(rows) if rows == lines => Ok(body),
        Some(rows) if rows + 1 == lines => Ok(start + top.len() + 1..end),
        _ => {
            let meanings = [
                Meaning::of_format("a comment", Format::Numpy),
                Meaning::of_format("a row that begins with a wall", Format::Csv),
            ];
            Err(doubt("this line", meanings).at(start..start + top.len()))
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
    let is_known = |word: &str| {
        legend.get(word).is_some()
            || word.chars().all(|c| legend.get(c.encode_utf8(&mut [0; 4])).is_some())
    };
    let is_prose = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let names = || words(remark).filter(|word| !is_number(word));
    remark.starts_with(' ') && names().any(is_prose) && !names().any(is_known)
}
