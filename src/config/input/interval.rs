//! The least and the greatest that a number or a count may be.

use std::ops::RangeInclusive;

use crate::base::{Result, quoted};
use crate::config::scalar::Scalar;
use crate::input::{Grammar, Record};
use crate::text::SpannedValue;

pub(crate) struct Interval {
    pub(crate) item: SpannedValue,
    /// `None` for an end that is `"any"`.
    ends: [Option<Scalar>; 2],
}

impl Interval {
    /// `item` is `[least, greatest]`, or one value for both.
    pub(crate) fn compile(item: &SpannedValue, input: &Grammar) -> Result<Self> {
        let end = |item: &SpannedValue| {
            let is_open = item.is("any") && !input.names.has("any");
            (!is_open).then(|| Scalar::compile(item, &input.names)).transpose()
        };
        let ends = match item.items() {
            [both] => [end(both)?, end(both)?],
            [least, most] => [end(least)?, end(most)?],
            _ => return Err(item.error("expected [least, greatest], or one number")),
        };
        let interval = Self { item: item.clone(), ends };
        if let Some(map) = input.map().filter(|map| interval.slots().contains(map)) {
            let message = format!("{} cannot be used here", quoted(&input.names[map]));
            return Err(item.error(message).help("say it in `require`"));
        }
        if interval.slots().is_empty() && interval.resolve(&Record::default())?.is_empty() {
            return Err(item.error("the least is more than the greatest"));
        }
        Ok(interval)
    }

    /// The names read that it depends on.
    pub(crate) fn slots(&self) -> Vec<usize> {
        self.ends.iter().flatten().flat_map(Scalar::slots).collect()
    }

    /// Whether it has both ends.
    pub(crate) fn is_finite(&self) -> bool {
        self.ends.iter().all(Option::is_some)
    }

    /// Its ends for the case in `record`.
    pub(crate) fn resolve(&self, record: &Record) -> Result<RangeInclusive<i64>> {
        let [least, most] =
            self.ends.each_ref().map(|end| end.as_ref().map(|end| end.integer(record)));
        Ok(least.unwrap_or(Ok(i64::MIN))?..=most.unwrap_or(Ok(i64::MAX))?)
    }
}
