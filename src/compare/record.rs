//! The one record of a comparison, from which every format is made.

use std::sync::Arc;
use std::time::Duration;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::workload::Workload;
use crate::base::{Error, Number, debug_as};
use crate::strategy::{Guarantee, Soundness};
use crate::text::Value;

/// How some strategies did on the same queries. It serializes as `wazir compare --format json` prints it.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Comparison {
    /// What they were compared on.
    pub title: String,
    /// How many queries, rows or cases that has.
    pub queries: usize,
    /// The strategies that were measured, the fastest first; then the rest.
    pub entries: Vec<Entry>,
    /// The same for each map or config, if there was more than one.
    pub maps: Vec<MapResult>,
    /// Each strategy's result for each query that it ran.
    pub records: Vec<QueryRecord>,
    /// Each file that was left out, and why.
    pub skipped: Vec<(String, Error)>,
    /// Sentences on what was sampled or left out, and on each broken guarantee.
    pub notes: Vec<String>,
    /// One sentence on which strategy to use.
    pub verdict: String,
    /// The names of the strategies, in the order given.
    pub(crate) order: Vec<String>,
    /// Whether its `maps` are configs.
    pub(crate) is_of_configs: bool,
    /// Whether there was a workload that no strategy could finish, not even the referee.
    pub(crate) is_unanswered: bool,
    /// The time that each strategy had.
    pub(crate) budget: Duration,
    pub(crate) highlight: Option<Highlight>,
}

debug_as!(Comparison, "Comparison", |all| title: all.title, entries: all.entries);

/// The search that is most worth replaying: the last of the job with the dearest path.
#[derive(Clone)]
pub(crate) struct Highlight {
    pub(super) workload: Workload,
    pub(super) job: usize,
    /// The cost of that path.
    pub(super) cost: f64,
    /// How many searches the job takes.
    pub(crate) searches: usize,
    /// The nodes that were counted in this search, for each strategy whose sample held it.
    pub(super) expanded: Vec<(String, u64)>,
}

impl Highlight {
    pub(crate) fn expanded_by(&self, strategy: &str) -> Option<u64> {
        self.expanded.iter().find(|(name, _)| name == strategy).map(|&(_, count)| count)
    }
}

/// One strategy in a comparison.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its name as it was given, with its parameters.
    pub name: String,
    /// Its figures, or why it has none.
    pub measure: Result<Measure, Failure>,
}

/// Why a strategy has no figures.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// A clause, such as "it needs a board".
    pub reason: String,
    /// Whether it fits, but one of its searches passed the budget or a limit.
    pub is_stopped: bool,
}

/// Times and counts are for all the queries, scaled up if only a sample was run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measure {
    /// The weakest promise that it made.
    pub guarantee: Guarantee,
    /// What `auto` chose, if that was the same on every map.
    pub chosen: Option<String>,
    /// The time to prepare: the median of the timed runs.
    pub prepare_ms: f64,
    /// The time to search, likewise.
    pub query_ms: f64,
    /// Half the gap between the slowest and the fastest run's query time; `None` after one run.
    pub spread_ms: Option<f64>,
    /// Preparation and queries together, over those of the fastest strategy.
    pub ratio: f64,
    /// The nodes whose moves were followed.
    pub expanded: u64,
    /// The times that a node was reached for the first time, or more cheaply than before.
    pub generated: u64,
    /// The expansions of nodes that had been expanded before.
    pub reopened: u64,
    /// The most that it held in buffers and tables, by its own count.
    pub memory_bytes: usize,
    /// The most by which a path was dearer than the cheapest known.
    pub worst_ratio: f64,
    /// The first query on which the guarantee was broken, and how.
    pub fault: Option<String>,
    /// How many of the queries were run.
    pub sampled: usize,
    /// What is known of the query's own estimate, if it followed that.
    pub(crate) soundness: Option<Soundness>,
    /// Whether its estimate measured only a cell, where the goal is a state.
    pub(crate) overlooks_state: bool,
}

/// The part of a comparison that was on one map.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct MapResult {
    /// The path of the scenario or the config.
    pub file: String,
    /// The name of the map or the config, without its folders.
    pub map: String,
    /// How many rows of the scenario are on it.
    pub queries: usize,
    /// They are ordered as in the whole comparison.
    #[serde(rename = "strategies")]
    pub entries: Vec<Entry>,
}

/// What one strategy did on one query. It serializes as `--per-query --format json` prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct QueryRecord {
    /// The config, the scenario or the problem.
    pub file: Arc<str>,
    /// The place there of the query, the row or the case, from 1.
    pub query: usize,
    /// The strategy.
    pub name: Arc<str>,
    pub(crate) cost: Option<Number>,
    pub(crate) least: Option<Number>,
    /// The nodes expanded.
    pub expanded: u64,
    /// The median time of its searches, without preparation.
    pub time_us: f64,
}

impl Comparison {
    /// The strategies that have figures, by name, the fastest first.
    pub fn measured(&self) -> impl Iterator<Item = (&str, &Measure)> {
        let entries = self.entries.iter();
        entries.filter_map(|entry| Some((entry.name.as_str(), entry.measure.as_ref().ok()?)))
    }

    /// Whether every strategy kept its guarantee.
    pub fn is_sound(&self) -> bool {
        let entries = self.entries.iter().chain(self.maps.iter().flat_map(|map| &map.entries));
        entries.flat_map(|entry| &entry.measure).all(|measure| measure.fault.is_none())
    }
}

impl Measure {
    pub(crate) fn total_ms(&self) -> f64 {
        self.prepare_ms + self.query_ms
    }

    /// Whether the query's own estimate is never too high. It is `None` if the strategy did not follow
    /// that, or the whole space could not be searched.
    pub fn admissible(&self) -> Option<bool> {
        self.soundness.as_ref()?.is_admissible
    }

    /// Likewise, whether no move lowers it by more than that move costs.
    pub fn consistent(&self) -> Option<bool> {
        self.soundness.as_ref()?.is_consistent
    }

    /// The query time for each expansion, if there was one.
    pub fn expansion_ns(&self) -> Option<f64> {
        (self.expanded > 0).then(|| self.query_ms * 1e6 / self.expanded as f64)
    }
}

impl QueryRecord {
    /// The cost of the path that it found; `None` if there is none, or the query is a flood.
    pub fn cost(&self) -> Option<f64> {
        self.cost.map(Number::real)
    }

    /// The least cost, if an optimal strategy ran this query or a scenario publishes it.
    pub fn least(&self) -> Option<f64> {
        self.least.map(Number::real)
    }
}

impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("strategies", &self.entries)?;
        map.serialize_entry("queries", &self.queries)?;
        map.serialize_entry("verdict", &self.verdict)?;
        if !self.maps.is_empty() {
            map.serialize_entry("maps", &self.maps)?;
        }
        if !self.skipped.is_empty() {
            let skipped = |(file, error): &(String, Error)| serde_json::json!({"file": file, "reason": error.message()});
            map.serialize_entry("skipped", &Vec::from_iter(self.skipped.iter().map(skipped)))?;
        }
        map.end()
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("name", &self.name)?;
        map.serialize_entry("fits", &self.measure.is_ok())?;
        match &self.measure {
            Err(Failure { reason, is_stopped }) => {
                map.serialize_entry("reason", reason)?;
                if *is_stopped {
                    map.serialize_entry("stopped", &true)?;
                }
            }
            Ok(measure) => {
                map.serialize_entry("guarantee", &measure.guarantee.to_string())?;
                map.serialize_entry("prepare_ms", &measure.prepare_ms)?;
                map.serialize_entry("query_ms", &measure.query_ms)?;
                map.serialize_entry("spread_ms", &measure.spread_ms.unwrap_or(0.0))?;
                map.serialize_entry("expanded", &measure.expanded)?;
                map.serialize_entry("generated", &measure.generated)?;
                map.serialize_entry("reopened", &measure.reopened)?;
                map.serialize_entry("expansion_ns", &measure.expansion_ns())?;
                map.serialize_entry("memory_bytes", &measure.memory_bytes)?;
                // JSON has no infinity, which is the ratio of any cost to a free path's.
                map.serialize_entry("worst_ratio", &measure.worst_ratio.min(f64::MAX))?;
                map.serialize_entry("correct", &measure.fault.is_none())?;
                map.serialize_entry("sampled", &measure.sampled)?;
                if let Some(soundness) = &measure.soundness {
                    map.serialize_entry("admissible", &soundness.is_admissible)?;
                    map.serialize_entry("consistent", &soundness.is_consistent)?;
                }
                if let Some(fault) = &measure.fault {
                    map.serialize_entry("fault", fault)?;
                }
            }
        }
        map.end()
    }
}

impl Serialize for QueryRecord {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("file", &*self.file)?;
        map.serialize_entry("query", &self.query)?;
        map.serialize_entry("name", &*self.name)?;
        map.serialize_entry("cost", &Value::from(self.cost))?;
        map.serialize_entry("least", &Value::from(self.least))?;
        map.serialize_entry("expanded", &self.expanded)?;
        map.serialize_entry("time_us", &self.time_us)?;
        map.end()
    }
}
