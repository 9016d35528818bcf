//! A comparison as rows of words. Every format shares one list of columns.

use super::parts::Part;
use super::table::TextTable;
use super::words::{counted, grouped, rounded};
use crate::base::printable;
use crate::compare::{Comparison, Entry, MapResult, Measure};

pub(super) type FigureOf = fn(&Measure) -> String;

pub(super) struct Column {
    heading: &'static str,
    /// For people.
    shown: FigureOf,
    /// For programs: the fields behind it, under their names in CSV.
    pub(super) fields: &'static [(&'static str, FigureOf)],
}

pub(super) const MEASURES: [Column; 11] = [
    Column {
        heading: "guarantee",
        shown: |m| m.guarantee.to_string(),
        fields: &[("guarantee", |m| m.guarantee.to_string())],
    },
    Column {
        heading: "preparation",
        shown: |m| time(m.prepare_ms),
        fields: &[("prepare_ms", |m| rounded(m.prepare_ms, 6))],
    },
    Column {
        heading: "query time",
        shown: |m| {
            let Some(spread_ms) = m.spread_ms else { return time(m.query_ms) };
            let (unit, size) = time_unit(m.query_ms);
            let places = places(m.query_ms / size);
            format!("{:.places$} ± {:.places$} {unit}", m.query_ms / size, spread_ms / size)
        },
        fields: &[
            ("query_ms", |m| rounded(m.query_ms, 6)),
            ("spread_ms", |m| rounded(m.spread_ms.unwrap_or(0.0), 6)),
        ],
    },
    Column {
        heading: "ratio",
        shown: |m| format!("{}×", figures(m.ratio)),
        fields: &[("ratio", |m| rounded(m.ratio, 4))],
    },
    Column {
        heading: EXPANDED,
        shown: |m| grouped(m.expanded),
        fields: &[("expanded", |m| m.expanded.to_string())],
    },
    Column { heading: "generated", shown: |m| grouped(m.generated), fields: &[] },
    Column { heading: "reopened", shown: |m| grouped(m.reopened), fields: &[] },
    Column {
        heading: "per expansion",
        shown: |m| m.expansion_ns().map_or(NOTHING.into(), |ns| time(ns / 1e6)),
        fields: &[],
    },
    Column {
        heading: "memory",
        shown: |m| bytes(m.memory_bytes),
        fields: &[("memory_bytes", |m| m.memory_bytes.to_string())],
    },
    Column {
        heading: "worst cost",
        shown: |m| format!("{}×", rounded(m.worst_ratio, 3)),
        fields: &[("worst_ratio", |m| m.worst_ratio.to_string())],
    },
    // A program may know a field by its place, so later ones go at the end.
    Column {
        heading: "guarantee kept",
        shown: |m| if m.fault.is_none() { "yes" } else { "NO" }.into(),
        fields: &[
            ("correct", |m| m.fault.is_none().to_string()),
            ("sampled", |m| m.sampled.to_string()),
            ("fault", |m| m.fault.clone().unwrap_or_default()),
            ("generated", |m| m.generated.to_string()),
            ("reopened", |m| m.reopened.to_string()),
            ("expansion_ns", |m| m.expansion_ns().map(|ns| rounded(ns, 3)).unwrap_or_default()),
        ],
    },
];

const NOTHING: &str = "-";
const EXPANDED: &str = "expanded";
pub(super) const REPLAYED: &str = "in the replay";
pub(super) const EXPLANATION: &str = "Query time is the median, ± any spread of the runs. Ratio is preparation and \
    queries over the fastest. Generated counts each time that a node is reached first or more cheaply, and \
    reopened each expansion of a node after its first. Worst cost is over the cheapest known path.";

/// The decimal places that give three significant figures.
fn places(value: f64) -> usize {
    usize::from(value < 99.95) + usize::from(value < 9.995)
}

fn figures(value: f64) -> String {
    format!("{value:.0$}", places(value))
}

fn time_unit(ms: f64) -> (&'static str, f64) {
    let units = [("s", 1e3), ("ms", 1.0), ("µs", 1e-3)];
    units.into_iter().find(|&(_, size)| ms >= size).unwrap_or(("ns", 1e-6))
}

pub(super) fn time(ms: f64) -> String {
    let (unit, size) = time_unit(ms);
    format!("{} {unit}", figures(ms / size))
}

fn bytes(count: usize) -> String {
    let units = [("GB", 1e9), ("MB", 1e6), ("kB", 1e3)];
    let unit = units.into_iter().find(|&(_, size)| count as f64 >= size);
    unit.map_or(format!("{count} B"), |(unit, size)| {
        format!("{} {unit}", figures(count as f64 / size))
    })
}

/// The mark of figures that are scaled up from a sample of so many `queries`.
fn sample_mark(measure: &Measure, queries: usize) -> &'static str {
    if measure.sampled < queries { " *" } else { "" }
}

/// What is `shown` of the strategy called `name` on so many `queries`, if it fits.
pub(super) fn figure_of(
    entries: &[Entry],
    name: &str,
    queries: usize,
    shown: impl Fn(&Measure) -> String,
) -> Option<String> {
    match &entries.iter().find(|entry| entry.name == name)?.measure {
        Ok(measure) => Some(shown(measure) + sample_mark(measure, queries)),
        Err(failure) => failure.is_stopped.then(|| "stopped".into()),
    }
}

fn has_row(entry: &Entry) -> bool {
    entry.measure.as_ref().err().is_none_or(|failure| failure.is_stopped)
}

impl TextTable {
    /// A row for each strategy that fits.
    pub(super) fn of_strategies(comparison: &Comparison) -> Self {
        let headings = ["strategy"].into_iter().chain(MEASURES.iter().map(|c| c.heading));
        let row = |Entry { name, measure }: &Entry| match measure {
            Ok(measure) => {
                let chosen =
                    measure.chosen.as_ref().map_or(String::new(), |chosen| format!(" ({chosen})"));
                let mark = sample_mark(measure, comparison.queries);
                let shown = MEASURES.iter().map(|column| (column.shown)(measure));
                [printable(&format!("{name}{chosen}{mark}"))].into_iter().chain(shown).collect()
            }
            Err(_) => {
                let blanks = std::iter::repeat_n(NOTHING.into(), MEASURES.len() - 1);
                [printable(name), "stopped".into()].into_iter().chain(blanks).collect()
            }
        };
        let rows = comparison.entries.iter().filter(|entry| has_row(entry)).map(row);
        let rows = [headings.map(String::from).collect()].into_iter().chain(rows).collect();
        Self { rows, wordy: 2 }
    }

    /// Puts beside each total of expansions, in a table [of strategies](Self::of_strategies), the part
    /// of it that the replay shows.
    pub(super) fn add_replayed(&mut self, comparison: &Comparison) {
        let Some(highlight) = &comparison.highlight else { return };
        let Some(total) = self.rows[0].iter().position(|heading| heading == EXPANDED) else {
            return;
        };
        let listed = comparison.entries.iter().filter(|entry| has_row(entry));
        let counts =
            listed.map(|entry| highlight.expanded_by(&entry.name).map_or(NOTHING.into(), grouped));
        for (row, entry) in self.rows.iter_mut().zip([REPLAYED.into()].into_iter().chain(counts)) {
            row.insert(total + 1, entry);
        }
    }

    /// A row for each map or config, and a column for each strategy that ran on some; with its caption.
    pub(super) fn of_maps(comparison: &Comparison) -> Option<(String, Self)> {
        let what = if comparison.is_of_configs { "file" } else { "map" };
        let on = |map: &MapResult, name: &str| {
            figure_of(&map.entries, name, map.queries, |measure| time(measure.total_ms()))
        };
        let mut names: Vec<_> = comparison.entries.iter().map(|entry| &*entry.name).collect();
        names.retain(|name| comparison.maps.iter().any(|map| on(map, name).is_some()));
        let row = |map: &MapResult| {
            let is_shared = comparison.maps.iter().filter(|other| other.map == map.map).count() > 1;
            let name =
                if is_shared { format!("{} ({})", map.map, map.file) } else { map.map.clone() };
            let times = names.iter().map(|name| on(map, name).unwrap_or(NOTHING.into()));
            [printable(&name), grouped(map.queries)].into_iter().chain(times).collect()
        };
        let headings =
            [what, "queries"].iter().chain(&names).map(|heading| printable(heading)).collect();
        let rows = [headings].into_iter().chain(comparison.maps.iter().map(row)).collect();
        (!comparison.maps.is_empty())
            .then(|| (format!("Time by {what}, with preparation"), Self { rows, wordy: 1 }))
    }
}

/// Each strategy that has no figures, with the reason; then the comparison's own notes.
pub(crate) fn comparison_notes(comparison: &Comparison) -> Vec<String> {
    let failed = comparison.entries.iter().filter_map(|Entry { name, measure }| {
        let failure = measure.as_ref().err()?;
        let fate = if failure.is_stopped { "was stopped" } else { "does not fit" };
        Some(format!("{name} {fate}: {}", failure.reason))
    });
    failed.chain(comparison.notes.iter().cloned()).map(|note| printable(&note)).collect()
}

/// What the figures add up, if that is more than the one search that is replayed.
pub(super) fn totals(comparison: &Comparison) -> Option<String> {
    let searches = comparison.highlight.as_ref().map_or(0, |highlight| highlight.searches);
    if comparison.queries > 1 {
        Some(queries(comparison.queries))
    } else {
        (searches > 1).then(|| format!("{searches} searches"))
    }
}

fn queries(count: usize) -> String {
    counted(count, "query").replace("querys", "queries")
}

pub(super) fn heading(comparison: &Comparison) -> String {
    format!("{}: {}", printable(&comparison.title), queries(comparison.queries))
}

pub(crate) fn comparison_parts(comparison: &Comparison) -> Vec<Part> {
    let mut parts = vec![
        Part::Title(heading(comparison)),
        Part::Table(None, TextTable::of_strategies(comparison)),
        Part::Prose(EXPLANATION),
    ];
    parts.extend(
        TextTable::of_maps(comparison).map(|(caption, table)| Part::Table(Some(caption), table)),
    );
    parts.extend([
        Part::Notes(comparison_notes(comparison)),
        Part::Verdict(comparison.verdict.clone()),
    ]);
    parts
}
