//! The one record of a comparison, from which every format is made.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::strategy::Guarantee;

pub(crate) struct Comparison {
    pub(crate) title: String,
    /// How many queries, rows or cases the workload has.
    pub(crate) queries: usize,
    /// Those that were measured, the fastest first; then the rest.
    pub(crate) entries: Vec<Entry>,
    /// Sentences on what was sampled, and on each broken guarantee.
    pub(crate) notes: Vec<String>,
    /// One sentence on which strategy to use.
    pub(crate) verdict: String,
    /// The job that is most worth replaying: the one with the dearest path.
    pub(crate) longest: usize,
}

pub(crate) struct Entry {
    pub(crate) name: String,
    /// Or the reason why the strategy does not fit, or could not finish one query.
    pub(crate) measure: Result<Measure, String>,
}

/// Times and counts are for the whole workload, scaled up if only a sample was run.
pub(crate) struct Measure {
    pub(crate) guarantee: Guarantee,
    /// What `auto` chose.
    pub(crate) chosen: Option<String>,
    /// The median of the timed runs.
    pub(crate) prepare_ms: f64,
    pub(crate) query_ms: f64,
    /// Half the gap between the slowest and the fastest run's query time.
    pub(crate) spread_ms: f64,
    /// Preparation and queries together, over those of the fastest strategy.
    pub(crate) ratio: f64,
    pub(crate) expanded: u64,
    pub(crate) memory_bytes: usize,
    /// The most by which a path was dearer than the cheapest known.
    pub(crate) worst_ratio: f64,
    /// The first query on which the guarantee was broken, and how.
    pub(crate) fault: Option<String>,
    /// How many of the queries were run.
    pub(crate) sampled: usize,
}

impl Comparison {
    pub(crate) fn measured(&self) -> impl Iterator<Item = (&str, &Measure)> {
        self.entries
            .iter()
            .filter_map(|entry| Some((entry.name.as_str(), entry.measure.as_ref().ok()?)))
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.measured().all(|(_, measure)| measure.fault.is_none())
    }
}

impl Measure {
    pub(crate) fn total_ms(&self) -> f64 {
        self.prepare_ms + self.query_ms
    }

    pub(crate) fn promise(&self) -> String {
        match self.guarantee {
            Guarantee::Optimal => "optimal".into(),
            Guarantee::Within(factor) => format!("within {factor}"),
            Guarantee::AnyPath => "any path".into(),
        }
    }
}

impl Serialize for Comparison {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("strategies", &self.entries)?;
        map.serialize_entry("queries", &self.queries)?;
        map.serialize_entry("verdict", &self.verdict)?;
        map.end()
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("name", &self.name)?;
        map.serialize_entry("fits", &self.measure.is_ok())?;
        match &self.measure {
            Err(reason) => map.serialize_entry("reason", reason)?,
            Ok(measure) => {
                map.serialize_entry("guarantee", &measure.promise())?;
                map.serialize_entry("prepare_ms", &measure.prepare_ms)?;
                map.serialize_entry("query_ms", &measure.query_ms)?;
                map.serialize_entry("spread_ms", &measure.spread_ms)?;
                map.serialize_entry("expanded", &measure.expanded)?;
                map.serialize_entry("memory_bytes", &measure.memory_bytes)?;
                // JSON has no infinity, which is the ratio of any cost to a free path's.
                map.serialize_entry("worst_ratio", &measure.worst_ratio.min(f64::MAX))?;
                map.serialize_entry("correct", &measure.fault.is_none())?;
                map.serialize_entry("sampled", &measure.sampled)?;
                if let Some(fault) = &measure.fault {
                    map.serialize_entry("fault", fault)?;
                }
            }
        }
        map.end()
    }
}
