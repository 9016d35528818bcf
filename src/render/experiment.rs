//! The races of an experiment, as tables with a row for each value.

use super::comparison::{comparison_notes, figure_of, time};
use super::parts::Part;
use super::table::TextTable;
use super::words::{grouped, rounded};
use crate::base::printable;
use crate::compare::{Comparison, Experiment, Measure};

/// A figure that is followed from one value to the next.
pub(super) struct Growth {
    pub(super) caption: &'static str,
    pub(super) value: fn(&Measure) -> f64,
    pub(super) shown: fn(f64) -> String,
}

pub(super) const GROWTHS: [Growth; 2] = [
    Growth {
        caption: "Nodes expanded",
        value: |it| it.expanded as f64,
        shown: |it| grouped(it.round()),
    },
    Growth { caption: "Time, with preparation", value: Measure::total_ms, shown: time },
];

/// Each table, with its caption.
pub(super) fn tables_by_value(experiment: &Experiment) -> [(String, TextTable); 2] {
    GROWTHS.map(|growth| table_by_value(experiment, growth))
}

/// What the paths cost, if some strategy's were ever dearer than the least.
fn excess_table(experiment: &Experiment) -> Option<Part> {
    let strategies = experiment.strategies();
    let mut measures = strategies.iter().flat_map(|name| experiment.measures(name)).flatten();
    measures.any(|measure| measure.worst_ratio > 1.0).then(|| {
        let excess = Growth {
            caption: "Worst cost, against the least",
            value: |it| it.worst_ratio,
            shown: |it| format!("{}×", rounded(it, 3)),
        };
        let (caption, table) = table_by_value(experiment, excess);
        Part::Table(Some(caption), table)
    })
}

fn table_by_value(experiment: &Experiment, growth: Growth) -> (String, TextTable) {
    let Growth { caption, value, shown } = growth;
    let (name, strategies) = (&experiment.name, experiment.strategies());
    let row = |(text, race): &(String, Comparison)| {
        let entry =
            |name: &&str| figure_of(&race.entries, name, race.queries, |it| shown(value(it)));
        let entries = strategies.iter().map(|name| entry(name).unwrap_or("-".into()));
        [printable(text)].into_iter().chain(entries).collect()
    };
    let headings =
        [name.as_str()].into_iter().chain(strategies.iter().copied()).map(printable).collect();
    let rows = [headings].into_iter().chain(experiment.races.iter().map(row)).collect();
    (printable(&format!("{caption}, by {name}")), TextTable { rows, wordy: 1 })
}

/// The notes of every race. One that not all of them have says which it is of.
pub(crate) fn experiment_notes(experiment: &Experiment) -> Vec<String> {
    let all = Vec::from_iter(experiment.races.iter().map(|(_, race)| comparison_notes(race)));
    let is_common = |note: &&String| all.iter().all(|notes| notes.contains(note));
    let mut notes = Vec::from_iter(all[0].iter().filter(is_common).cloned());
    for ((value, _), own) in experiment.races.iter().zip(&all) {
        let located = |note| printable(&format!("With {} = {value}: {note}", experiment.name));
        notes.extend(own.iter().filter(|note| !is_common(note)).map(located));
    }
    notes
}

/// Says which value the last race had.
pub(super) fn with_last(Experiment { name, races }: &Experiment) -> String {
    printable(&format!("With {name} = {}", races[races.len() - 1].0))
}

pub(crate) fn experiment_parts(experiment: &Experiment) -> Vec<Part> {
    let tables =
        tables_by_value(experiment).map(|(caption, table)| Part::Table(Some(caption), table));
    let verdict = format!("{}: {}", with_last(experiment), experiment.last().verdict);
    let ending = [Part::Notes(experiment_notes(experiment)), Part::Verdict(verdict)];
    let title = Part::Title(printable(experiment.title()));
    [title].into_iter().chain(tables).chain(excess_table(experiment)).chain(ending).collect()
}
