//! Ranges of numbers in a legend. Each number gets its tile when a map first uses it.

use std::ops::RangeInclusive;

use crate::board::TileId;

/// What every number of one range is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RangeTile {
    pub(crate) like: TileId,
    /// Whether each symbol costs its own number.
    pub(crate) priced: bool,
}

/// A range of whole numbers, such as `0-999`.
#[derive(Clone, Debug)]
pub(crate) struct Numbered {
    pub(crate) numbers: RangeInclusive<u64>,
    pub(crate) tile: RangeTile,
    /// Whether the cells with one number are joined, and so must share an id.
    pub(crate) is_portal: bool,
    /// Whether it is every whole number, negative ones too. Those are kept in two's complement.
    pub(crate) is_signed: bool,
}

/// A range of any numbers, such as `-5-9.5`. A range of whole numbers is also one of these, for the
/// fractions between its ends. Its numbers are kept as the bits of a float.
#[derive(Clone, Debug)]
pub(crate) struct Decimals {
    pub(crate) numbers: RangeInclusive<f64>,
    pub(crate) tile: RangeTile,
}

impl Decimals {
    /// The numbers that a key such as `0-9.5` or `-5--1` spans.
    pub(crate) fn parse(key: &str) -> Option<RangeInclusive<f64>> {
        key.match_indices('-').take(4).find_map(|(at, _)| {
            let (first, last): (f64, f64) = (key[..at].parse().ok()?, key[at + 1..].parse().ok()?);
            (first <= last).then_some(first..=last)
        })
    }
}

/// The value of `symbol`, if it is a number that a float tells from its neighbours.
pub(crate) fn value_of(symbol: &str) -> Option<f64> {
    // Adding zero takes the sign off a negative zero.
    let value = symbol.parse::<f64>().ok()? + 0.0;
    let is_long_whole = value.abs() >= (1u64 << 53) as f64 && symbol.parse::<i128>().is_ok();
    (value.is_finite() && !is_long_whole).then_some(value)
}

/// The value of a symbol that is NaN or infinite. R writes a missing number as `NA`.
pub(super) fn non_finite_value(symbol: &str) -> Option<f64> {
    let value = if symbol == "NA" { f64::NAN } else { symbol.parse().ok()? };
    let is_named = symbol.ends_with(|c: char| c.is_ascii_alphabetic());
    (is_named && !value.is_finite()).then_some(value)
}

/// Whether `word` is a number as programs print one, NaN and infinity included.
pub(super) fn is_number(word: &str) -> bool {
    // A longer word is a row of digits, which may have millions.
    word.len() <= 400 && (word == "NA" || word.parse::<f64>().is_ok())
}
