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

#[cfg(test)]
mod tests {
    use super::*;

    /// A row of a table. The order of the rows stands for their times.
    fn row(name: &str, guarantee: Guarantee, chosen: Option<&str>, fault: Option<&str>) -> Entry {
        let measure = Measure {
            guarantee,
            chosen: chosen.map(Into::into),
            prepare_ms: 0.0,
            query_ms: 1.0,
            spread_ms: None,
            ratio: 1.0,
            expanded: 1,
            generated: 1,
            reopened: 0,
            memory_bytes: 0,
            worst_ratio: 1.0,
            fault: fault.map(Into::into),
            sampled: 1,
        };
        Entry { name: name.into(), measure: Ok(measure) }
    }

    #[test]
    fn the_verdict_names_the_first_row_or_says_why_not() {
        let optimal = |name| row(name, Guarantee::Optimal, None, None);
        let auto = || row("auto", Guarantee::Optimal, Some("bfs"), None);
        let greedy = || row("greedy", Guarantee::AnyPath, None, None);
        let liar = || row("liar", Guarantee::Optimal, None, Some("it lied"));
        for (entries, expected) in [
            (
                vec![auto(), optimal("astar"), optimal("bfs")],
                "Use auto: it is the fastest optimal strategy here, and it picks bfs.",
            ),
            (
                vec![optimal("bfs"), auto()],
                "Use bfs: it is the fastest optimal strategy here, and `auto` picks it.",
            ),
            (
                vec![greedy(), optimal("astar"), auto()],
                "Use astar: it is the fastest optimal strategy here. \
             greedy is faster, but does not promise the cheapest path.",
            ),
            (
                vec![liar(), greedy()],
                "Use greedy if a dearer path will do: it is the fastest that kept its guarantee, \
             and none that did is optimal. liar is faster, but broke its guarantee.",
            ),
        ] {
            assert_eq!(verdict(&Comparison { entries, ..Comparison::default() }), expected);
        }
    }
}
