//! A comparison as text, Markdown and CSV. These and the page share one list of columns.

use std::io;

use super::typeset::{BOLD, COLUMNS, glyph};
use super::words::{counted, grouped, padding, rounded, width, wrapped};
use crate::compare::{Comparison, Measure};
use crate::error::{Result, printable};

type Reading = fn(&Measure) -> String;

struct Column {
    heading: &'static str,
    /// For people.
    shown: Reading,
    /// For programs: the fields behind it, under their names in JSON.
    fields: &'static [(&'static str, Reading)],
}

const MEASURES: [Column; 8] = [
    Column {
        heading: "guarantee",
        shown: Measure::promise,
        fields: &[("guarantee", Measure::promise)],
    },
    Column {
        heading: "preparation",
        shown: |m| time(m.prepare_ms),
        fields: &[("prepare_ms", |m| rounded(m.prepare_ms, 6))],
    },
    Column {
        heading: "query time",
        shown: |m| {
            let (unit, size) = time_unit(m.query_ms);
            let places = places(m.query_ms / size);
            format!("{:.places$} ± {:.places$} {unit}", m.query_ms / size, m.spread_ms / size)
        },
        fields: &[
            ("query_ms", |m| rounded(m.query_ms, 6)),
            ("spread_ms", |m| rounded(m.spread_ms, 6)),
        ],
    },
    Column {
        heading: "ratio",
        shown: |m| format!("{}×", figures(m.ratio)),
        fields: &[("ratio", |m| rounded(m.ratio, 4))],
    },
    Column {
        heading: "expanded",
        shown: |m| grouped(m.expanded),
        fields: &[("expanded", |m| m.expanded.to_string())],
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
    Column {
        heading: "correct",
        shown: |m| if m.fault.is_none() { "yes" } else { "NO" }.into(),
        fields: &[
            ("correct", |m| m.fault.is_none().to_string()),
            ("sampled", |m| m.sampled.to_string()),
            ("fault", |m| m.fault.clone().unwrap_or_default()),
        ],
    },
];

/// The first columns hold words and are set to the left; the rest hold numbers.
pub(super) const WORDY_COLUMNS: usize = 2;
pub(super) const EXPLANATION: &str = "Query time is the median ± spread. Ratio is preparation and \
    queries over the fastest. Worst cost is over the cheapest known path.";

/// The decimal places that give three significant figures.
fn places(value: f64) -> usize {
    usize::from(value < 99.95) + usize::from(value < 9.995)
}

fn figures(value: f64) -> String {
    format!("{value:.0$}", places(value))
}

fn time_unit(ms: f64) -> (&'static str, f64) {
    [("s", 1e3), ("ms", 1.0)].into_iter().find(|&(_, size)| ms >= size).unwrap_or(("µs", 1e-3))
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

/// The headings, then a row for each strategy that was measured.
pub(super) fn rows(comparison: &Comparison) -> Vec<Vec<String>> {
    let headings = ["strategy"].into_iter().chain(MEASURES.iter().map(|c| c.heading));
    let row = |(name, measure): (&str, &Measure)| {
        let chosen = measure.chosen.as_ref().filter(|chosen| *chosen != name);
        let name = chosen.map_or(name.into(), |chosen| format!("{name} ({chosen})"));
        let figures = MEASURES.iter().map(|column| (column.shown)(measure));
        [printable(&name)].into_iter().chain(figures).collect()
    };
    [headings.map(String::from).collect()]
        .into_iter()
        .chain(comparison.measured().map(row))
        .collect()
}

/// Each strategy that has no row, with the reason; then the comparison's own notes.
pub(super) fn notes(comparison: &Comparison) -> Vec<String> {
    let unfit = comparison.entries.iter().filter_map(|entry| {
        Some(format!("{} does not fit: {}", entry.name, entry.measure.as_ref().err()?))
    });
    unfit.chain(comparison.notes.iter().cloned()).map(|note| printable(&note)).collect()
}

pub(super) fn heading(comparison: &Comparison) -> String {
    let queries = counted(comparison.queries, "query").replace("querys", "queries");
    format!("{}: {queries}", printable(&comparison.title))
}

/// Pads each column to one width.
fn aligned(mut rows: Vec<Vec<String>>) -> Vec<Vec<String>> {
    for column in 0..=MEASURES.len() {
        let widest = rows.iter().map(|row| width(&row[column])).max().unwrap_or(0);
        for entry in rows.iter_mut().map(|row| &mut row[column]) {
            let at = if column < WORDY_COLUMNS { entry.len() } else { 0 };
            entry.insert_str(at, &padding(entry, widest));
        }
    }
    rows
}

pub(crate) fn comparison_text(comparison: &Comparison) -> String {
    let mut lines = vec![glyph(heading(comparison), BOLD).to_string(), String::new()];
    lines.extend(aligned(rows(comparison)).iter().map(|row| row.join("  ")));
    lines.push(String::new());
    lines.extend(wrapped(EXPLANATION, COLUMNS));
    let notes = notes(comparison);
    lines.extend((!notes.is_empty()).then(String::new));
    lines.extend(notes);
    format!("{}\n\n{}\n", lines.join("\n"), glyph(printable(&comparison.verdict), BOLD))
}

fn markdown(text: &str) -> String {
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

pub(crate) fn comparison_markdown(comparison: &Comparison) -> String {
    let escaped = |row: &Vec<String>| row.iter().map(|entry| markdown(entry)).collect();
    let mut rows = aligned(rows(comparison).iter().map(escaped).collect());
    let rule = rows[0].iter().enumerate().map(|(column, heading)| {
        "-".repeat(width(heading) - 1) + if column < WORDY_COLUMNS { "-" } else { ":" }
    });
    rows.insert(1, rule.collect());
    let table: String = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    let notes: String =
        notes(comparison).iter().map(|note| format!("- {}\n", markdown(note))).collect();
    format!(
        "### {}\n\n{table}\n{EXPLANATION}\n\n{notes}{}{}\n",
        markdown(&heading(comparison)),
        if notes.is_empty() { "" } else { "\n" },
        // Its backquotes are meant as Markdown, and it holds no text from a config.
        printable(&comparison.verdict),
    )
}

/// A spreadsheet takes text that begins like this for a formula, unless a quote comes first.
fn inert(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

pub(crate) fn comparison_csv(comparison: &Comparison) -> Result<String> {
    let fields = || MEASURES.iter().flat_map(|column| column.fields);
    let mut writer = csv::Writer::from_writer(Vec::new());
    let header = ["name", "fits", "reason"].into_iter().chain(fields().map(|field| field.0));
    writer.write_record(header).map_err(io::Error::from)?;
    for entry in &comparison.entries {
        let measure = entry.measure.as_ref();
        let reason = measure.err().cloned().unwrap_or_default();
        let figures = fields().map(|(_, value)| measure.map(value).unwrap_or_default());
        let record = [entry.name.clone(), measure.is_ok().to_string(), reason].into_iter();
        writer
            .write_record(record.chain(figures).map(|text| inert(&text)))
            .map_err(io::Error::from)?;
    }
    let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::Entry;

    #[test]
    fn a_name_or_a_reason_is_never_a_formula() {
        let entry = Entry { name: "=1+1".into(), measure: Err(" @sum, \"a\"\n".into()) };
        let (title, notes, verdict) = Default::default();
        let entries = vec![entry];
        let comparison = Comparison { title, queries: 1, entries, notes, verdict, longest: 0 };
        let csv = comparison_csv(&comparison).unwrap();
        assert_eq!(csv.lines().nth(1), Some(r#"'=1+1,false,"' @sum, ""a""\n",,,,,,,,,,,"#));
    }
}
