//! A comparison as one HTML page that loads nothing: the table, a chart, and the replay.

mod fill;
mod replay;

use fill::fill;

use super::table::{self, EXPLANATION, WORDY_COLUMNS};
use super::words::{grouped, markup};
use crate::compare::{Comparison, Measure, Replay};
use crate::query::AnswerView;

pub(crate) fn report(comparison: &Comparison, shown: Option<(AnswerView, &[Replay])>) -> String {
    let shown = shown.filter(|(_, replays)| !replays.is_empty());
    let notes = table::notes(comparison);
    let notes: String = notes.iter().map(|note| format!("<li>{}</li>\n", prose(note))).collect();
    let expanded = |measure: &Measure| measure.expanded as f64;
    let charts = chart(comparison, "Time, with preparation", Measure::total_ms, table::time)
        + &chart(comparison, "Cells expanded", expanded, grouped);
    fill(
        include_str!("report.html"),
        &[
            ("title", &markup(&table::heading(comparison))),
            ("style", include_str!("report.css")),
            ("verdict", &prose(&comparison.verdict)),
            ("table", &rows(comparison)),
            ("explanation", EXPLANATION),
            ("notes", &notes),
            ("charts", &charts),
            (
                "replay",
                &shown
                    .map(|(answer_view, all)| replay::section(answer_view, all))
                    .unwrap_or_default(),
            ),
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

fn rows(comparison: &Comparison) -> String {
    let mut html = String::new();
    for (row, entries) in table::rows(comparison).iter().enumerate() {
        html += "<tr>";
        for (column, entry) in entries.iter().enumerate() {
            let (tag, scope) = match (row, column) {
                (0, _) => ("th", " scope=\"col\""),
                (_, 0) => ("th", " scope=\"row\""),
                _ => ("td", ""),
            };
            let class = if column < WORDY_COLUMNS { "" } else { " class=\"number\"" };
            html += &format!("<{tag}{scope}{class}>{}</{tag}>", markup(entry));
        }
        html += "</tr>\n";
    }
    html
}

fn chart(
    comparison: &Comparison,
    caption: &str,
    value: impl Fn(&Measure) -> f64,
    shown: impl Fn(f64) -> String,
) -> String {
    let values = || comparison.measured().map(|(name, measure)| (name, value(measure)));
    let most = values().fold(f64::MIN_POSITIVE, |most, (_, value)| most.max(value));
    let bar = |(name, value): (&str, f64)| {
        format!(
            "<span>{}</span><span class=\"bar\" style=\"width:{:.2}%\"></span>\
             <span class=\"number\">{}</span>\n",
            markup(name),
            100.0 * value / most,
            shown(value),
        )
    };
    let bars: String = values().map(bar).collect();
    format!(
        "<figure><figcaption>{caption}</figcaption><div class=\"bars\">\n{bars}</div></figure>\n"
    )
}
