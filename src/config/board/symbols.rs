//! Symbols and ranges of them, where they stand for the cells that hold them.

use std::ops::RangeInclusive;

use crate::base::Result;
use crate::map::{Decimals, Legend, value_of};
use crate::text::SpannedValue;

pub(crate) enum Symbols<'a> {
    One(&'a str),
    Chars(RangeInclusive<char>),
    Numbers(RangeInclusive<f64>),
}

impl<'a> Symbols<'a> {
    /// The error is for a single symbol that the legend lacks.
    pub(crate) fn parse(text: &'a str, legend: &Legend) -> Result<Self> {
        if let Some(numbers) = Decimals::parse(text) {
            return Ok(Self::Numbers(numbers));
        }
        if legend.get(text).is_some() {
            return Ok(Self::One(text));
        }
        let value = value_of(text);
        if legend.number(text).is_some_and(|number| legend.range_of(number).is_some())
            || value.is_some_and(|value| legend.decimals_of(value).is_some())
        {
            // A map keeps only the value of a number in a range, so `2.50` must find `2.5`.
            return Ok(match value {
                Some(value) if value.to_string() != text => Self::Numbers(value..=value),
                Some(_) | None => Self::One(text),
            });
        }
        let chars = char_range(text).filter(|all| !all.is_empty());
        chars.map(Self::Chars).ok_or_else(|| legend.unknown(text))
    }

    pub(crate) fn contains(&self, symbol: &str) -> bool {
        match self {
            Self::One(only) => *only == symbol,
            Self::Chars(range) => symbol.parse().is_ok_and(|c| range.contains(&c)),
            Self::Numbers(range) => symbol.parse().is_ok_and(|number| range.contains(&number)),
        }
    }
}

/// The ends of a key such as `a-z` or `1-99`.
pub(crate) fn range_ends(key: &str) -> Option<(&str, &str)> {
    let (first, last) = key.split_once('-')?;
    let both = |is: fn(&str) -> bool| is(first) && is(last);
    (both(|end| end.chars().count() == 1) || both(|end| end.parse::<u64>().is_ok()))
        .then_some((first, last))
}

/// The characters of a key such as `a-z`. There are none if it runs backwards.
pub(crate) fn char_range(key: &str) -> Option<RangeInclusive<char>> {
    let (first, last) = range_ends(key)?;
    Some(first.parse().ok()?..=last.parse().ok()?)
}

pub(super) fn is_range(key: &str) -> bool {
    range_ends(key).is_some() || Decimals::parse(key).is_some()
}

/// The entries of `table` whose keys are ranges, and then the others. In that order, a single symbol is
/// an exception to a range wherever it is written.
pub(crate) fn ranges_and_singles(
    table: &SpannedValue,
) -> Result<[Vec<&(SpannedValue, SpannedValue)>; 2]> {
    let (ranges, singles) =
        table.entries()?.iter().partition(|(key, _)| key.as_text().is_some_and(is_range));
    Ok([ranges, singles])
}
