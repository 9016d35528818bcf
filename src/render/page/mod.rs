//! A comparison as one HTML page that loads nothing: the tables, the replay and the charts.

mod backtracking;
mod bars;
mod fill;
mod key;
mod plot;
mod recording;
mod replay;
mod solution;
mod window;

use fill::fill;
pub(super) use key::figure_key;
use replay::replay_section;
pub(super) use solution::PLAYED_STILLS;

use super::comparison::{EXPLANATION, comparison_notes, heading, time, totals};
use super::experiment::{experiment_notes, tables_by_value, with_last};
use super::table::TextTable;
use super::words::{grouped, markup};
use crate::base::Result;
use crate::compare::{Comparison, Experiment, Measure};
use crate::registry::Registry;

impl Comparison {
    /// One HTML page that loads nothing, as `wazir compare --report` writes it. For its replay, one search is
    /// run again under each strategy of the `registry` that was raced.
    ///
    /// # Errors
    /// If the registry lacks one of them.
    pub fn report(&self, registry: &Registry) -> Result<String> {
        self.report_of(registry, None)
    }

    /// Of an `experiment`, this is the last comparison.
    pub(crate) fn report_of(
        &self,
        registry: &Registry,
        experiment: Option<&Experiment>,
    ) -> Result<String> {
        let replay = self.replay(registry, |shown| replay_section(self, shown))?;
        Ok(page(self, experiment, &replay.unwrap_or_default()))
    }
}

/// `replay` is the [section](replay_section) for that, if there is one.
fn page(comparison: &Comparison, experiment: Option<&Experiment>, replay: &str) -> String {
    let notes = experiment.map_or_else(|| comparison_notes(comparison), experiment_notes);
    let notes: String = notes.iter().map(|note| format!("<li>{}</li>\n", prose(note))).collect();
    let count = |count: f64| grouped(count.round());
    let time_by_length = "Mean time of a query, by its path's cost";
    let nodes_by_length = "Mean nodes expanded in a query, by its path's cost";
    let charts = [
        bars::chart(comparison, "Time, with preparation", Measure::total_ms, time),
        bars::chart(comparison, "Nodes expanded", |measure| measure.expanded as f64, count),
        plot::chart(comparison, time_by_length, |query| query.time_us / 1e3, time),
        plot::chart(comparison, nodes_by_length, |query| query.expanded as f64, count),
    ];
    let mut strategies = TextTable::of_strategies(comparison);
    if totals(comparison).is_some() && !replay.is_empty() {
        strategies.add_replayed(comparison);
    }
    let captioned = |(caption, table): (String, TextTable), id| {
        let caption = markup(&caption);
        format!("<h2>{caption}</h2>\n{}\n", html(&table, id, &caption))
    };
    let by_map = TextTable::of_maps(comparison).map(|table| captioned(table, "maps"));
    let by_value = experiment.map(|experiment| {
        let [expanded, times] = tables_by_value(experiment);
        let last = format!("<h2>{}</h2>", markup(&with_last(experiment)));
        captioned(expanded, "expanded-by-value") + &captioned(times, "time-by-value") + &last
    });
    fill(
        include_str!("report.html"),
        &[
            ("title", &markup(&heading(comparison))),
            ("style", concat!(include_str!("report.css"), include_str!("replay.css"))),
            ("by_value", &by_value.unwrap_or_default()),
            ("verdict", &prose(&comparison.verdict)),
            ("table", &html(&strategies, "strategies", "The figures of each strategy")),
            ("explanation", EXPLANATION),
            ("notes", &notes),
            ("by_map", &by_map.unwrap_or_default()),
            ("charts", &charts.concat()),
            ("replay", replay),
        ],
    )
}

/// A sentence whose backquotes become code.
fn prose(text: &str) -> String {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => markup(part),
        _ => format!("<code>{}</code>", markup(part)),
    };
    text.split('`').enumerate().map(part).collect()
}

/// Each entry carries its heading, for a screen too narrow for columns.
fn html(table: &TextTable, id: &str, about: &str) -> String {
    let mut rows = String::new();
    for (row, entries) in table.rows.iter().enumerate() {
        rows += "<tr>";
        for (column, (entry, heading)) in entries.iter().zip(&table.rows[0]).enumerate() {
            let (tag, role) = match (row, column) {
                (0, _) => ("th", "scope=\"col\"".into()),
                (_, 0) => ("th", "scope=\"row\"".into()),
                _ => ("td", format!("data-heading=\"{}\"", markup(heading))),
            };
            let class = if column < table.wordy { "" } else { " class=\"number\"" };
            rows += &format!("<{tag} {role}{class}>{}</{tag}>", markup(entry));
        }
        rows += "</tr>\n";
    }
    format!(
        "<div class=\"scroller\" tabindex=\"0\" role=\"region\" aria-label=\"{about}\"><table id=\"{id}\">\n{rows}</table></div>"
    )
}
