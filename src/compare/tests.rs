//! Strategies that lie, each in its own way, are caught.

use std::time::Duration;

use super::verdict::verdict;
use super::{Comparison, Entry, Measure, Race};
use crate::base::cost::Cost;
use crate::base::error::Result;
use crate::geometry::Node;
use crate::registry::Registry;
use crate::space::{Distances, Space};
use crate::strategy::{BestFirst, Fit, Guarantee, Search, Searcher, Strategy, Task};

#[derive(Clone, Copy)]
enum Liar {
    /// Gives a lawful path that is not the cheapest.
    Greedy,
    Teleporting,
    Discounting,
    Despairing,
}

impl Strategy for Liar {
    fn fit(&self, _: &dyn Space, _: &Task) -> Fit {
        Ok(Guarantee::Optimal)
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(*self)
    }
}

impl Searcher for Liar {
    fn path(&mut self, search: &mut Search, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let cost = BestFirst::Greedy(<_>::default()).searcher().path(search, path)?;
        match self {
            Self::Greedy => Ok(cost),
            Self::Teleporting => {
                path.retain(|node| search.starts.contains(node) || search.is_goal(*node));
                Ok(cost)
            }
            Self::Discounting => Ok(Some(Cost::ONE)),
            Self::Despairing => Ok(None),
        }
    }

    fn flood(&mut self, search: &mut Search, distances: &mut Distances) -> Result<()> {
        distances.set(search.starts[0], Cost::ZERO);
        Ok(())
    }
}

#[test]
fn a_broken_guarantee_is_shown_at_its_first_query() {
    for (liar, ask, expected) in [
        (Liar::Greedy, "path", "query 1: it gave a cost of 19, but the cheapest path costs 5"),
        (
            Liar::Teleporting,
            "path",
            "query 1: its path goes from [1, 1] to [1, 4], which is no move",
        ),
        (Liar::Discounting, "path", "query 1: the cost that it gave is not the cost of its path"),
        (Liar::Despairing, "path", "query 1: it found no path, but one costs 5"),
        (
            Liar::Greedy,
            "distances",
            "query 1: its distances, to 1 cells, are not those of dijkstra",
        ),
    ] {
        let registry = Registry::standard().strategy("liar", "", liar);
        let config = format!(
            "board = {{ map = \"S99G\\n....\", legend.9.cost = 9 }}\nquery = {{ ask = '{ask}', piece = 'wazir' }}"
        );
        let race = Race::new(&registry)
            .strategies(["liar", "auto"])
            .runs(1)
            .budget(Duration::from_secs(60));
        let comparison = race.plan(&registry.parse(&config).unwrap()).unwrap();
        let faults: Vec<_> = comparison
            .measured()
            .filter_map(|(name, measure)| Some((name, measure.fault.as_deref()?)))
            .collect();
        assert_eq!(faults, [("liar", expected)]);
        assert!(!comparison.is_sound() && comparison.verdict.starts_with("Use auto"));
    }
}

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
