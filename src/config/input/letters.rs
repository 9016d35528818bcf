//! `symbols` under [input] where words are read and no map: what a word may hold, and how many of each.

use std::ops::RangeInclusive;

use super::interval::Interval;
use crate::base::{Error, Result, quoted};
use crate::config::board::symbols::char_range;
use crate::input::{Grammar, Record};
use crate::text::SpannedValue;

pub(crate) struct Letters {
    table: SpannedValue,
    pub(crate) sets: Vec<LetterSet>,
}

/// One key of `symbols`, which is counted as a whole in each word. It is a range, or else its own characters.
pub(crate) struct LetterSet {
    pub(crate) key: String,
    pub(crate) count: Interval,
    pub(crate) ranges: Vec<RangeInclusive<char>>,
}

impl LetterSet {
    fn new(key: &SpannedValue, count: Interval) -> Result<Self> {
        let text = key.text()?;
        let ranges = match char_range(text) {
            Some(range) => vec![range],
            None => text.chars().map(|letter| letter..=letter).collect(),
        };
        if text.is_empty() || text.contains(char::is_whitespace) || ranges[0].is_empty() {
            return Err(key
                .error("a word can hold none of these")
                .help("give characters, or a range such as \"a-z\""));
        }
        Ok(Self { key: text.into(), count, ranges })
    }

    pub(crate) fn contains(&self, letter: char) -> bool {
        self.ranges.iter().any(|range| range.contains(&letter))
    }
}

impl Letters {
    pub(super) fn compile(table: &SpannedValue, input: &Grammar) -> Result<Self> {
        let set = |(key, count): &(SpannedValue, SpannedValue)| {
            LetterSet::new(key, Interval::compile(count, input)?)
        };
        let sets = table.entries()?.iter().map(set).collect::<Result<Vec<_>>>()?;
        if sets.is_empty() {
            return Err(table.error("`symbols` must name at least one"));
        }
        Ok(Self { table: table.clone(), sets })
    }

    /// Refuses a word of `slot` that has some other letter.
    pub(crate) fn check(&self, record: &Record, slot: usize) -> Result<()> {
        for (entry, word) in record.words(slot) {
            if let Some(stray) =
                word.chars().find(|&it| !self.sets.iter().any(|set| set.contains(it)))
            {
                let message = format!(
                    "line {}: {} is not among the `symbols`",
                    entry.line,
                    quoted(&stray.to_string())
                );
                let help = "mend the input, or if the statement allows it, add it here";
                return Err(self.table.blame(Error::new(message).help(help)));
            }
        }
        Ok(())
    }
}
