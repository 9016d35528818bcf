//! The lines of a map's text, each with the place that an error marks.

use std::ops::Range;

#[derive(Clone, Copy, Default)]
pub(super) struct MapLine<'a> {
    pub(super) at: usize,
    pub(super) text: &'a str,
}

impl MapLine<'_> {
    pub(super) fn span(self) -> Range<usize> {
        self.at..self.at + self.text.len()
    }
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = MapLine<'_>> + Clone {
    text.split('\n').scan(0, |next, text| {
        let at = std::mem::replace(next, *next + text.len() + 1);
        Some(MapLine { at, text })
    })
}

/// The lines that are not blank.
pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = MapLine<'_>> + Clone {
    lines(text).filter(|line| !line.text.trim().is_empty())
}

/// Whether all the lines that are not blank have the same `width`.
pub(super) fn is_rectangular(text: &str, width: impl Fn(&str) -> usize) -> bool {
    let mut widths = filled_lines(text).map(|line| width(line.text));
    widths.next().is_some_and(|first| widths.all(|width| width == first))
}
