//! Random hooks, variables and boards against the slow twin.
//!
//! A quarter of the boards are sparse, and so have no tables. The `pathfinding` and `petgraph`
//! strategies, `routes` and `ties` keep every state, while the others drop those that are beaten.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use wazir::{ErrorKind, Registry};

use super::scenario::{Scenario, Timing};
use super::twin::{Node, Twin};
use crate::oracle::Cell;
use crate::support::{Random, rounds, run};
use crate::traps::Play;

const STRATEGIES: &[&str] = &[
    "auto",
    "bfs",
    "bfs-bidirectional",
    "bfs-bits",
    "dijkstra",
    "astar",
    "astar-landmarks",
    "astar-weighted",
    "greedy",
    "dfs",
    "astar-bidirectional",
    "astar:prefer=shallow",
    "astar:estimate=zero",
    "pathfinding-astar",
    "petgraph-astar",
];

/// One scenario with its ends, and the twin's cost for every node.
struct Trial<'a> {
    twin: Twin<'a>,
    from: Vec<Cell>,
    to: Vec<Cell>,
    costs: BTreeMap<Node, i64>,
    registry: &'a Registry,
}

/// Calls `check` on the scenarios in which no formula fails, and requires most to be such.
fn each_trial(count: u64, mut check: impl FnMut(&Trial, &mut Random)) {
    let (registry, mut checked) = (Registry::standard(), 0);
    for mut random in rounds(count) {
        let scenario = Scenario::random(&mut random);
        let (twin, open) = (Twin::new(&scenario), scenario.ground.holding(".abA123P"));
        let [from, to] = [(); 2].map(|()| {
            let cells: BTreeSet<Cell> =
                random.several(1, 2, |random| random.pick(&open)).into_iter().collect();
            Vec::from_iter(cells)
        });
        let Some(costs) =
            twin.knows_first_moves().then(|| twin.flood(&twin.starts(&from))).flatten()
        else {
            continue;
        };
        check(&Trial { twin, from, to, costs, registry: &registry }, &mut random);
        checked += 1;
    }
    assert!(4 * checked > 3 * count, "only {checked} trials were checked");
}

impl Trial<'_> {
    /// The answer and the config; `None` if the strategy does not fit.
    fn ask(&self, ask: &str, keys: &str) -> Option<(Value, String)> {
        let (scenario, ground) = (self.twin.scenario, &self.twin.scenario.ground);
        let cells =
            |cells: &[Cell]| cells.iter().map(|&cell| ground.parts(cell)).collect::<Value>();
        let mut config = format!(
            "{}[query]\nask = '{ask}'\npiece = 'it'\nfrom = {}\n{keys}\n",
            scenario.toml(),
            cells(&self.from)
        );
        config.extend(scenario.facing.map(|by| format!("facing = {}\n", ground.parts(by))));
        config.extend(
            (scenario.timing == Timing::Max && ask != "moves").then_some("combine = 'max'\n"),
        );
        if ["path", "routes", "traps"].contains(&ask) {
            config += &format!("to = {}\n", cells(&self.to));
            config
                .extend(scenario.until.iter().map(|until| format!("until = \"{}\"\n", until.text)));
        }
        match run(self.registry, &config) {
            Ok(mut answers) => Some((answers.remove(0), config)),
            Err(error) if error.kind() == ErrorKind::Unfit && !keys.contains("auto") => None,
            Err(error) if error.message().contains("infinite") => Some((json!("infinite"), config)),
            Err(error) => panic!("{error}\n{config}"),
        }
    }

    fn is_goal(&self, node: &Node) -> bool {
        self.to.contains(&node.0) && self.twin.is_done(node).unwrap()
    }

    fn least(&self) -> Option<i64> {
        self.costs.iter().filter(|(node, _)| self.is_goal(node)).map(|(_, &cost)| cost).min()
    }

    /// Follows a path's cells and states move by move, and gives its cost.
    fn replay(&self, answer: &Value, config: &str) -> i64 {
        let is_at = |node: &Node, step: usize| {
            let state = answer.get("states").map_or(json!({}), |states| states[step].clone());
            self.twin.scenario.ground.parts(node.0) == answer["cells"][step]
                && self.twin.shown(&node.1) == state
        };
        let start = self.twin.starts(&self.from).into_iter().find(|start| is_at(start, 0));
        let (mut node, mut cost) =
            (start.unwrap_or_else(|| panic!("no such start: {answer}\n{config}")), 0);
        for step in 1..answer["cells"].as_array().unwrap().len() {
            let moves = self.twin.moves(&node, cost).unwrap().into_iter();
            let best = moves
                .filter(|arrival| is_at(&arrival.node, step))
                .min_by_key(|arrival| arrival.cost);
            let best = best.unwrap_or_else(|| panic!("step {step} is no move: {answer}\n{config}"));
            (node, cost) = (best.node, best.cost);
        }
        assert!(self.is_goal(&node), "it ends at no goal: {answer}\n{config}");
        cost
    }

    /// For each node, those that a move leads to at just their least cost, if that is within `most`.
    fn tight_moves(&self, most: i64) -> BTreeMap<&Node, BTreeSet<&Node>> {
        let onward = |(node, &cost)| {
            let moves = self
                .twin
                .moves(node, cost)
                .unwrap()
                .into_iter()
                .filter(|arrival| arrival.cost <= most);
            let tight = moves.filter_map(|arrival| {
                self.costs.get_key_value(&arrival.node).filter(|(_, cost)| **cost == arrival.cost)
            });
            (node, tight.map(|(node, _)| node).collect())
        };
        self.costs.iter().filter(|(_, cost)| **cost <= most).map(onward).collect()
    }
}

#[test]
fn paths_are_lawful_and_keep_their_guarantee() {
    let mut served = BTreeMap::<&str, u32>::new();
    each_trial(1200, |trial, _| {
        let least = trial.least();
        for &strategy in STRATEGIES {
            let Some((answer, config)) = trial.ask("path", &format!("strategy = '{strategy}'"))
            else {
                continue;
            };
            assert_eq!(answer["status"] == "found", least.is_some(), "{answer}\n{config}");
            let Some(least) = least else { continue };
            let cost = trial.replay(&answer, &config);
            let most = match strategy {
                "greedy" | "dfs" => i64::MAX,
                "astar-weighted" => least * 3 / 2,
                _ => least,
            };
            assert!(
                answer["cost"] == cost && cost <= most,
                "the least is {least}: {answer}\n{config}"
            );
            *served.entry(strategy).or_default() += 1;
        }
        // With no path to give, a label may be one bit.
        for strategy in ["bfs", "dijkstra"] {
            let keys = format!("fields = ['cost']\nstrategy = '{strategy}'");
            let Some((answer, config)) = trial.ask("path", &keys) else { continue };
            assert_eq!(answer["cost"].as_i64(), least, "{config}");
        }
        // With no cost to give, states are beaten whatever they cost.
        for strategy in ["auto", "dijkstra"] {
            let (answer, config) = trial
                .ask("path", &format!("fields = ['status']\nstrategy = '{strategy}'"))
                .unwrap();
            assert_eq!(answer["status"] == "found", least.is_some(), "{config}");
        }
    });
    assert!(
        STRATEGIES.iter().all(|name| served.get(name).is_some_and(|&count| count > 5)),
        "{served:?}"
    );
}

#[test]
fn a_cell_costs_the_least_of_its_states() {
    each_trial(900, |trial, random| {
        let within = random.pick(&[2, 5, 1000]);
        let (mut by_cell, mut touched) = (BTreeMap::<Cell, i64>::new(), BTreeSet::new());
        for (node, &cost) in trial.costs.iter().filter(|(_, cost)| **cost <= within) {
            by_cell.entry(node.0).and_modify(|least| *least = cost.min(*least)).or_insert(cost);
            let moves = trial
                .twin
                .moves(node, cost)
                .unwrap()
                .into_iter()
                .filter(|arrival| arrival.cost <= within);
            touched.extend(moves.flat_map(|arrival| arrival.passed).chain([node.0]));
        }
        let ground = &trial.twin.scenario.ground;
        touched.retain(|&cell| ground.is_open(cell));
        let mut histogram = vec![0; *by_cell.values().max().unwrap() as usize + 1];
        by_cell.values().for_each(|&cost| histogram[cost as usize] += 1);
        for strategy in ["auto", "bfs", "bfs-bits", "dijkstra"] {
            let Some((answer, config)) =
                trial.ask("distances", &format!("within = {within}\nstrategy = '{strategy}'"))
            else {
                continue;
            };
            assert_eq!(
                (&answer["histogram"], &answer["touched"]),
                (&json!(histogram), &json!(touched.len())),
                "{config}"
            );
            for (&[layer, row, col], &cost) in by_cell.iter().filter(|_| !ground.is_sparse) {
                let rows = if ground.size[0] > 1 {
                    &answer["grid"][layer as usize]
                } else {
                    &answer["grid"]
                };
                assert_eq!(rows[row as usize][col as usize], cost, "{config}");
            }
        }
    });
}

#[test]
fn moves_start_from_the_first_state() {
    each_trial(600, |trial, _| {
        let starts = trial.twin.starts(&trial.from);
        let cells: BTreeSet<Cell> = starts
            .iter()
            .flat_map(|start| trial.twin.moves(start, 0).unwrap())
            .map(|arrival| arrival.node.0)
            .collect();
        let (answer, config) = trial.ask("moves", "").unwrap();
        let ground = &trial.twin.scenario.ground;
        assert_eq!(
            answer["cells"],
            cells.into_iter().map(|cell| ground.parts(cell)).collect::<Value>(),
            "{config}"
        );
    });
}

#[test]
fn routes_are_sequences_of_states() {
    each_trial(1000, |trial, _| {
        let is_countable = matches!(trial.twin.scenario.timing, Timing::Untimed | Timing::Before);
        let Some(least) = trial.least().filter(|_| is_countable) else { return };
        let tight = trial.tight_moves(least);
        let mut on_route: BTreeSet<&Node> =
            tight.keys().copied().filter(|node| trial.is_goal(node)).collect();
        while let Some(node) = tight
            .keys()
            .find(|node| !on_route.contains(*node) && !tight[*node].is_disjoint(&on_route))
        {
            on_route.insert(node);
        }
        // The routes of each number of steps. One with more steps than there are nodes has a cycle.
        let starts = trial.twin.starts(&trial.from);
        let mut ways: BTreeMap<&Node, u128> =
            on_route.iter().filter(|node| starts.contains(node)).map(|&node| (node, 1)).collect();
        let mut routes = 0u128;
        for _ in 0..=on_route.len() {
            routes = ways
                .iter()
                .filter(|(node, _)| trial.is_goal(node))
                .fold(routes, |sum, (_, &count)| sum.saturating_add(count));
            for (node, count) in std::mem::take(&mut ways) {
                for &next in tight[node].intersection(&on_route) {
                    ways.entry(next)
                        .and_modify(|sum| *sum = sum.saturating_add(count))
                        .or_insert(count);
                }
            }
        }
        let (answer, config) = trial.ask("routes", "").unwrap();
        match ways.is_empty() {
            true => assert_eq!(answer["routes"], routes.to_string(), "{config}"),
            false => assert_eq!(answer, "infinite", "{config}"),
        }
        let (answer, config) = trial.ask("routes", "fields = ['covered']").unwrap();
        assert_eq!(
            answer["covered"],
            on_route.iter().map(|node| node.0).collect::<BTreeSet<_>>().len(),
            "{config}"
        );
    });
}

#[test]
fn the_first_tie_has_the_fewest_steps_under_any_strategy() {
    each_trial(700, |trial, _| {
        let has_ties = matches!(trial.twin.scenario.timing, Timing::Untimed | Timing::Before);
        let Some(least) = trial.least().filter(|_| has_ties) else { return };
        let (tight, starts) = (trial.tight_moves(least), trial.twin.starts(&trial.from));
        let (mut layer, mut steps) = (starts.iter().collect::<BTreeSet<_>>(), 0);
        while !layer.iter().any(|node| trial.is_goal(node)) {
            (layer, steps) =
                (layer.iter().flat_map(|node| &tight[node]).copied().collect(), steps + 1);
        }
        let (first, config) = trial.ask("path", "ties = 'first'").unwrap();
        assert!(
            trial.replay(&first, &config) == least && first["steps"] == steps,
            "{first}\n{config}"
        );
        assert_eq!(
            trial.ask("path", "ties = 'first'\nstrategy = 'dijkstra'").unwrap().0,
            first,
            "{config}"
        );
    });
}

#[test]
fn traps_match_a_search_from_every_state() {
    each_trial(300, |trial, _| {
        let (twin, scenario) = (&trial.twin, trial.twin.scenario);
        if scenario.timing != Timing::Untimed || trial.costs.len() > 400 {
            return;
        }
        let moves = |node: &Node| {
            let all = twin.moves(node, 0).unwrap().into_iter();
            (!trial.is_goal(node)).then(|| all.map(|step| (step.node, step.cost as u64)).collect())
        };
        let play = Play::new(twin.starts(&trial.from), moves);
        let (found, config) = trial
            .ask("traps", "fields = ['solvable', 'count', 'trapped', 'way', 'unavoidable']")
            .unwrap();
        play.check(
            &found,
            |node| [scenario.ground.parts(node.0), twin.shown(&node.1)],
            1.0,
            &config,
        );
    });
}
