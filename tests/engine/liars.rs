//! Strategies that lie, each in its own way, are caught.

use std::time::Duration;

use serde_json::json;
use wazir::compare::Race;
use wazir::{
    Cost, Distances, Fit, Guarantee, Node, Registry, Result, Search, Searcher, Space, Strategy,
    Task,
};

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
        // It goes straight along the first row.
        path.extend((0..4).map(Node::new));
        let cost = Some(Cost::new(19));
        match self {
            Self::Greedy => Ok(cost),
            Self::Teleporting => {
                path.retain(|node| search.starts().contains(node) || search.is_goal(*node));
                Ok(cost)
            }
            Self::Discounting => Ok(Some(Cost::ONE)),
            Self::Despairing => Ok(None),
        }
    }

    fn flood(&mut self, search: &mut Search, distances: &mut Distances) -> Result<()> {
        distances.set(search.starts()[0], Cost::ZERO);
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
        let report = serde_json::to_string(&comparison).unwrap();
        assert_eq!(report.matches("query 1: ").count(), report.matches(expected).count());
        assert!(report.contains(&json!(expected).to_string()), "{report}");
        assert!(!comparison.is_sound() && report.contains("Use auto"), "{report}");
    }
}
