//! A comparison as CSV: a row for each strategy, or for each strategy and query.

use std::io;

use super::comparison::MEASURES;
use crate::base::{Number, Result, printable};
use crate::compare::{Comparison, Entry, QueryRecord};

/// A spreadsheet takes text that begins like this for a formula, unless a quote comes first.
fn inert(text: &str) -> String {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// Each race, with any name and value that it is for.
type Races<'a> = &'a [(Option<[&'a str; 2]>, &'a Comparison)];

/// The name that is varied has the last column.
fn csv(
    header: &[&str],
    races: Races,
    rows: &dyn Fn(&Comparison) -> Vec<Vec<String>>,
) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let varied = races
        .first()
        .and_then(|(vary, _)| *vary)
        .map(|[name, _]| if header.contains(&name) { format!("vary_{name}") } else { name.into() });
    writer
        .write_record(header.iter().copied().chain(varied.as_deref()))
        .map_err(io::Error::from)?;
    for &(vary, race) in races {
        // A negative number is no formula.
        let value =
            vary.map(
                |[_, value]| if value.parse::<f64>().is_ok() { value.into() } else { inert(value) },
            );
        for row in rows(race) {
            let row = row.iter().map(|text| inert(text)).chain(value.clone());
            writer.write_record(row).map_err(io::Error::from)?;
        }
    }
    let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub(crate) fn comparison_csv(races: Races) -> Result<String> {
    let fields = || MEASURES.iter().flat_map(|column| column.fields);
    let header: Vec<_> =
        ["name", "fits", "reason"].into_iter().chain(fields().map(|field| field.0)).collect();
    let row = |Entry { name, measure }: &Entry| {
        let reason =
            measure.as_ref().err().map(|failure| failure.reason.clone()).unwrap_or_default();
        let figures = fields().map(|(_, value)| measure.as_ref().map(value).unwrap_or_default());
        [name.clone(), measure.is_ok().to_string(), reason].into_iter().chain(figures).collect()
    };
    csv(&header, races, &|race| race.entries.iter().map(row).collect())
}

pub(crate) fn records_csv(races: Races) -> Result<String> {
    let number = |cost: Option<Number>| cost.map(|cost| cost.to_string()).unwrap_or_default();
    let row = |QueryRecord { file, query, name, cost, least, expanded, time_us }: &QueryRecord| {
        let row: [&dyn ToString; 7] =
            [file, query, name, &number(*cost), &number(*least), expanded, time_us];
        row.map(ToString::to_string).into()
    };
    let header = ["file", "query", "name", "cost", "least", "expanded", "time_us"];
    csv(&header, races, &|race| race.records.iter().map(row).collect())
}
