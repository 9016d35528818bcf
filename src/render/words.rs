//! Numbers as people read them, and a user's text made harmless.

use unicode_width::UnicodeWidthStr;

use crate::base::{Number, printable};
use crate::geometry::Shape;

/// `1234567` as `1,234,567`.
pub(super) fn grouped(digits: impl ToString) -> String {
    let digits = digits.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        text.extend((index > 0 && (digits.len() - index).is_multiple_of(3)).then_some(','));
        text.push(digit);
    }
    text
}

/// `1 cell`, or `2 cells`.
pub(super) fn counted(count: impl ToString, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The sides of a board, as in `8 × 1,000`.
pub(super) fn spell_size(shape: &Shape) -> String {
    shape.size().map(grouped)[3 - shape.lattice.parts()..].join(" × ")
}

/// `value` to at most `places` decimal places.
pub(super) fn rounded(value: f64, places: usize) -> String {
    let text = format!("{value:.places$}");
    if places == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

/// A cost in a sentence. One below 1 keeps every place, lest it read as free.
pub(super) fn amount(number: Number) -> String {
    match number {
        Number::Real(value) if value >= 1.0 => rounded(value, 4),
        Number::Long { .. } if (1.0..1e6).contains(&number.real()) => rounded(number.real(), 4),
        _ => number.to_string(),
    }
}

/// The columns that `text` takes in a terminal.
pub(super) fn width(text: &str) -> usize {
    text.width()
}

/// The spaces that bring `text` to `columns`.
pub(super) fn padding(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text)))
}

/// Text for an element or a quoted attribute of XML or HTML.
pub(super) fn markup(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in printable(text).chars() {
        match c {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '"' => safe.push_str("&quot;"),
            // XML forbids these two even as references.
            '\u{fffe}' | '\u{ffff}' => safe.push(char::REPLACEMENT_CHARACTER),
            _ => safe.push(c),
        }
    }
    safe
}

/// Text that Markdown shows as it is.
pub(super) fn markdown(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        match c {
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '&' | '$' => {
                safe.extend(['\\', c])
            }
            _ => safe.push(c),
        }
    }
    safe
}

/// Breaks `text` between words into lines of about `columns`.
pub(super) fn wrapped(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        // The numbers of a cell stay together.
        let is_in_cell = |line: &str| line.ends_with(',') && line.rfind('[') > line.rfind(']');
        match lines.last_mut() {
            Some(line) if width(line) + width(word) < columns || is_in_cell(line) => {
                line.extend([" ", word])
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
