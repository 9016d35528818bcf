//! Adds up the trials of a comparison, and says what they show.

use super::trial::TrialResults;
use super::verdict::verdict;
use super::workload::Workload;
use super::{Comparison, Entry, MapResult, Measure};
use crate::base::{Error, Result};
use crate::strategy::{OVERLOOKS_STATE, Soundness};

pub(super) struct Totals {
    pub(super) strategies: Vec<String>,
    /// Its entries are in the order of `strategies` until it is concluded.
    pub(super) so_far: Comparison,
}

impl Totals {
    pub(super) fn new(strategies: Vec<String>) -> Self {
        Self { strategies, so_far: Comparison::default() }
    }

    pub(super) fn add(&mut self, workload: &Workload, results: TrialResults) {
        let TrialResults { entries, records, is_unanswered, highlight } = results;
        let (all, queries) = (&mut self.so_far, workload.len());
        all.queries += queries;
        all.is_unanswered |= is_unanswered;
        all.records.extend(records);
        let (file, map) = (workload.file.to_string(), workload.map.clone().unwrap_or_default());
        match all.maps.iter_mut().find(|known| known.file == file && known.map == map) {
            // The land and the water of one map are tried apart.
            Some(known) => {
                known.queries += queries;
                known.entries.iter_mut().zip(entries).for_each(|(sum, more)| sum.add(more));
            }
            None => all.maps.push(MapResult { file, map, queries, entries }),
        }
        if all.highlight.as_ref().is_none_or(|known| highlight.cost > known.cost) {
            all.highlight = Some(highlight);
        }
    }

    pub(super) fn conclude(self, title: String) -> Result<Comparison> {
        let mut all = Comparison { title, order: self.strategies, ..self.so_far };
        let Some(first) = all.maps.first() else {
            let nothing = Error::new("there is nothing to compare").help("name a scenario");
            return Err(all.skipped.into_iter().next().map_or(nothing, |(_, error)| error));
        };
        let is_alone = all.maps.len() == 1;
        let located = |map: &MapResult, index: usize| {
            if is_alone { map.entries[index].clone() } else { map.entries[index].on(map) }
        };
        let total = |index| {
            let mut sum = located(first, index);
            all.maps[1..].iter().for_each(|map| sum.add(located(map, index)));
            sum
        };
        all.entries = (0..all.order.len()).map(total).collect();
        let (mut is_noted, mut faults) = (vec![false; all.order.len()], Vec::new());
        for map in &all.maps {
            for (index, is_noted) in is_noted.iter_mut().enumerate() {
                let Entry { name, measure } = located(map, index);
                if let Ok(Measure { fault: Some(fault), .. }) = measure
                    && !*is_noted
                {
                    *is_noted = true;
                    faults.push(format!("{name} broke its guarantee on {fault}."));
                }
            }
        }
        if is_alone {
            all.maps.clear();
        }
        all.maps.iter_mut().for_each(|map| rank(&mut map.entries));
        rank(&mut all.entries);
        if all.measured().next().is_some()
            && all.measured().all(|(_, measure)| measure.generated == 0)
        {
            return Err(Error::new("there is nothing to compare: no query here needed a search")
                .help("a start or a goal may be blocked"));
        }
        let order = |file: &str| all.maps.iter().position(|map| map.file == file);
        all.records.sort_by_cached_key(|record| (order(&record.file), record.query));
        let note =
            |(file, why): &(String, Error)| format!("{file} was left out: {}.", why.message());
        let skipped = all.skipped.iter().map(note);
        all.notes = sampling(&all)
            .into_iter()
            .chain(skipped)
            .chain(faults)
            .chain(on_estimates(&all))
            .collect();
        all.verdict = verdict(&all);
        Ok(all)
    }
}

impl Entry {
    /// The same, with the place of any fault or failure.
    fn on(&self, MapResult { file, map, .. }: &MapResult) -> Self {
        let mut entry = self.clone();
        match &mut entry.measure {
            Ok(Measure { fault: Some(fault), .. }) => *fault = format!("{file}, {fault}"),
            Ok(_) => {}
            Err(failure) => failure.reason += &format!(" (on {map})"),
        }
        entry
    }

    /// A strategy that failed anywhere has no total.
    fn add(&mut self, more: Self) {
        match (&mut self.measure, more.measure) {
            (Ok(sum), Ok(more)) => sum.add(more),
            (sum @ Ok(_), failure @ Err(_)) => *sum = failure,
            (Err(_), _) => {}
        }
    }
}

impl Measure {
    fn add(&mut self, more: Self) {
        self.guarantee = self.guarantee.weaker(more.guarantee);
        self.chosen = self.chosen.take().filter(|chosen| Some(chosen) == more.chosen.as_ref());
        self.prepare_ms += more.prepare_ms;
        self.query_ms += more.query_ms;
        self.spread_ms = self.spread_ms.zip(more.spread_ms).map(|(own, more)| own + more);
        self.expanded += more.expanded;
        self.generated += more.generated;
        self.reopened += more.reopened;
        self.memory_bytes = self.memory_bytes.max(more.memory_bytes);
        self.worst_ratio = self.worst_ratio.max(more.worst_ratio);
        self.fault = self.fault.take().or(more.fault);
        self.sampled += more.sampled;
        self.overlooks_state |= more.overlooks_state;
        self.soundness =
            self.soundness.take().into_iter().chain(more.soundness).reduce(Soundness::and);
    }
}

/// Puts the fastest first, and gives each its ratio to that.
fn rank(entries: &mut [Entry]) {
    let time = |entry: &Entry| entry.measure.as_ref().map_or(f64::INFINITY, Measure::total_ms);
    entries.sort_by(|a, b| time(a).total_cmp(&time(b)));
    let fastest = entries.first().map_or(0.0, time).max(1e-6);
    for measure in entries.iter_mut().flat_map(|entry| &mut entry.measure) {
        measure.ratio = (measure.total_ms() / fastest).max(1.0);
    }
}

fn sampling(comparison: &Comparison) -> Option<String> {
    let queries = comparison.queries;
    let sampled = comparison.measured().filter(|(_, measure)| measure.sampled < queries);
    let sampled: Vec<_> =
        sampled.map(|(name, measure)| format!("{name} {}", measure.sampled)).collect();
    (!sampled.is_empty()).then(|| {
        format!(
            "* To keep to the time budget, these ran a sample of the {queries} queries, and their figures are scaled up: {}.",
            sampled.join(", ")
        )
    })
}

/// What has been found out about the strategies' estimates.
fn on_estimates(all: &Comparison) -> Vec<String> {
    let blind = all.measured().filter(|(_, measure)| measure.overlooks_state);
    let blind = blind.map(|(name, _)| format!("The estimate of {name} {OVERLOOKS_STATE}."));
    let checks = all.measured().filter_map(|(_, measure)| measure.soundness.as_ref());
    let best = checks.max_by_key(|check| check.is_admissible.is_some());
    blind.chain(best.into_iter().flat_map(Soundness::sentences)).collect()
}
