//! One race for each value of a name of `[let]`.

use super::{Comparison, Measure};

pub(crate) struct Experiment {
    pub(crate) name: String,
    /// Each value as it was written, and its race. There is at least one.
    pub(crate) races: Vec<(String, Comparison)>,
}

impl Experiment {
    /// The race of the last value, which is usually the largest.
    pub(crate) fn last(&self) -> &Comparison {
        &self.races[self.races.len() - 1].1
    }

    pub(crate) fn title(&self) -> &str {
        &self.last().title
    }

    /// The strategies that have figures for some value, in the order given.
    pub(crate) fn strategies(&self) -> Vec<&str> {
        let names = self.last().order.iter().map(String::as_str);
        names.filter(|name| self.measures(name).any(|measure| measure.is_some())).collect()
    }

    /// The figures of one strategy for each value.
    pub(crate) fn measures(&self, strategy: &str) -> impl Iterator<Item = Option<&Measure>> {
        let own = move |(name, measure)| (name == strategy).then_some(measure);
        self.races.iter().map(move |(_, race)| race.measured().find_map(own))
    }
}
