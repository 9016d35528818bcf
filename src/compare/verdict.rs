//! Which strategy to use, in words that agree with the order of the table.

use super::{Comparison, Entry, Measure};
use crate::strategy::Guarantee;

pub(super) fn verdict(comparison: &Comparison) -> String {
    let sound = || comparison.measured().filter(|(_, measure)| measure.fault.is_none());
    let optimal = sound().find(|(_, measure)| measure.guarantee == Guarantee::Optimal);
    let Some((name, measure)) = optimal.or(sound().next()) else {
        return why_none(comparison).into();
    };
    let advice = if optimal.is_some() {
        let picks = picks(comparison, name, measure);
        format!("Use {name}: it is the fastest optimal strategy here{picks}.")
    } else {
        format!(
            "Use {name} if a dearer path will do: it is the fastest that kept its guarantee, \
             and none that did is optimal."
        )
    };
    match comparison.measured().next() {
        Some((first, own)) if first != name && own.fault.is_some() => {
            format!("{advice} {first} is faster, but broke its guarantee.")
        }
        Some((first, _)) if first != name => {
            format!("{advice} {first} is faster, but does not promise the cheapest path.")
        }
        _ => advice,
    }
}

/// A clause on what `auto` picks, if the strategy is `auto` or its pick.
fn picks(comparison: &Comparison, name: &str, measure: &Measure) -> String {
    if let Some(chosen) = &measure.chosen {
        format!(", and it picks {chosen}")
    } else if comparison.measured().any(|(_, other)| other.chosen.as_deref() == Some(name)) {
        ", and `auto` picks it".into()
    } else {
        String::new()
    }
}

fn why_none(comparison: &Comparison) -> &'static str {
    let is_stopped =
        |entry: &Entry| entry.measure.as_ref().is_err_and(|failure| failure.is_stopped);
    if comparison.measured().next().is_some() {
        "Use none of these until the disagreements above are explained."
    } else if comparison.entries.iter().any(is_stopped) {
        "None of these finished."
    } else {
        "Use none of these: they do not fit, but `auto` does."
    }
}
