//! Strategies with parameters, the guarantees that those give, and the library's comparison.

use schemars::JsonSchema;
use serde::Deserialize;
use wazir::compare::{Measure, Race};
use wazir::{
    Cost, Fit, Guarantee, Labels, Node, Queue, Registry, Result, Search, Searcher, Space, Strategy,
    Task, check_strategy,
};

use crate::paths::movers;
use crate::support::{Random, Storage, answer, check_path_within, rounds, with, with_queries};

const ESTIMATES: [&str; 6] = ["derived", "zero", "manhattan", "euclidean", "octile", "chebyshev"];
const GUIDED: [&str; 5] = ["astar", "astar-weighted", "astar-bidirectional", "greedy", "ida-star"];

fn random_strategy(random: &mut Random) -> String {
    let name = random.pick(&GUIDED);
    let prefer = random.maybe(
        if matches!(name, "astar" | "astar-weighted") { 50 } else { 0 },
        &[":prefer=shallow"],
    );
    let weight = random.maybe(
        if name == "astar-weighted" { 70 } else { 0 },
        &[":weight=1", ":weight=1.1", ":weight=4"],
    );
    format!(
        "{name}:estimate={}{}{}",
        random.pick(&ESTIMATES),
        prefer.unwrap_or(""),
        weight.unwrap_or("")
    )
}

fn measure(registry: &Registry, strategy: &str, config: &str) -> Option<Measure> {
    let race = Race::new(registry).strategies([strategy]).runs(1);
    race.plan(&registry.parse(config).unwrap()).ok()?.entries.remove(0).measure.ok()
}

#[test]
fn no_parameters_make_a_strategy_break_its_guarantee() {
    let (registry, mut kinds) = (Registry::standard(), std::collections::BTreeMap::new());
    for mut random in rounds(1200) {
        let world = random.world(14);
        let hook = if random.percent(15) { "when = 'there.row >= 0'\nmoves =" } else { "moves =" };
        let board = world.config(Storage::Map).replace("moves =", hook);
        for mover in movers(&mut random, &world, |_, _| {}) {
            let strategy = random_strategy(&mut random);
            let query = with(
                &with(&world.query("path", &mover.ask), "strategy", &*strategy),
                "limit",
                20_000,
            );
            let config = with_queries(&board, [&query]);
            let Some(Measure { guarantee, fault, .. }) = measure(&registry, &strategy, &config)
            else {
                continue;
            };
            assert_eq!(fault, None, "{config}");
            let (kind, factor) = match guarantee {
                Guarantee::Optimal => (0, 1.0),
                Guarantee::Within(factor) => (1, factor),
                _ => (2, f64::INFINITY),
            };
            check_path_within(&mover, &mover.outcome(), factor, &answer(&config), &config);
            *kinds.entry((strategy.split(':').next().unwrap().to_owned(), kind)).or_insert(0) += 1;
        }
    }
    // Each gave every kind of promise, but for `greedy`, which has one.
    assert!(kinds.len() == 13 && kinds.values().all(|&count| count >= 10), "{kinds:?}");
}

#[test]
fn a_guarantee_is_worked_out_from_the_moves() {
    for (strategy, piece, keys, expected) in [
        ("astar:estimate=manhattan", "wazir", "", "optimal"),
        ("astar:estimate=manhattan", "king", "", "within 2"),
        ("astar:estimate=manhattan", "knight", "", "within 3"),
        ("astar:estimate=manhattan", "octile", "", "within 1.4143"),
        ("astar:estimate=manhattan", "wazir", "legend.o.portal = true", "any path"),
        ("astar:estimate=manhattan", "wazir", "lattice = 'hex'", "optimal"),
        ("astar:estimate=zero", "queen", "legend.o.portal = true", "optimal"),
        ("astar:estimate=chebyshev", "rook", "", "any path"),
        ("astar:estimate=octile", "octile", "legend.o.cost = 0.5", "optimal"),
        ("ida-star:estimate=euclidean", "octile", "", "optimal"),
        ("astar-bidirectional:estimate=euclidean", "king", "", "within 1.4143"),
        ("astar-weighted:weight=3", "king", "", "within 3"),
        ("astar-weighted:weight=3:estimate=manhattan", "king", "", "within 6"),
        ("greedy:estimate=zero", "king", "", "any path"),
    ] {
        let legend = if keys.contains("legend") { "" } else { "legend.o = 'floor'" };
        let config = format!(
            "query = {{ ask = 'path', piece = '{piece}', weight = 2 }}\n[board]\nmap = '''\nSo.\n...\n.Go'''\n{keys}\n{legend}"
        );
        let measure = measure(&Registry::standard(), strategy, &config).unwrap();
        assert_eq!(measure.guarantee.to_string(), expected, "{strategy} for {piece}");
    }
}

#[test]
fn a_race_gains_an_own_estimate_only_if_no_strategy_follows_it() {
    let registry = Registry::standard().estimate(|_| Ok(0.0));
    let config = "board.size = 4\nquery = { ask = 'path', piece = 'king', from = 'a1', to = 'd1' }";
    let plan = registry.parse(config).unwrap();
    for (strategy, count) in [("bfs", 2), ("greedy:estimate=own", 1), ("astar:estimate = own", 1)] {
        let comparison = Race::new(&registry).strategies([strategy]).runs(1).plan(&plan).unwrap();
        assert_eq!(comparison.entries.len(), count, "{strategy}");
    }
}

#[test]
fn the_counts_are_those_of_the_algorithm() {
    let counts = |strategy: &str, size: &str, to: &str| {
        let config = format!(
            "board.size = {size}\nquery = {{ ask = 'path', piece = 'wazir', from = [1, 1], to = {to} }}"
        );
        let Measure { expanded, generated, reopened, .. } =
            measure(&Registry::standard(), strategy, &config).unwrap();
        [expanded, generated, reopened]
    };
    for strategy in [
        "bfs",
        "bfs-bits",
        "dfs",
        "dijkstra",
        "astar",
        "ida-star",
        "pathfinding-astar",
        "petgraph-astar",
    ] {
        for len in [9, 99] {
            assert_eq!(
                counts(strategy, &format!("[1, {len}]"), &format!("[1, {len}]")),
                [len - 1, len, 0],
                "{strategy}"
            );
        }
    }
    // Every cell is on a cheapest path, so all keys are equal.
    assert_eq!(counts("astar:prefer=deep", "10", "[10, 10]")[0], 18);
    assert_eq!(counts("astar:prefer=shallow", "10", "[10, 10]")[0], 99);
    // Rounds with the bounds 0 to 3 expand 1, 2, 3 and 3 cells.
    assert_eq!(counts("ida-star:estimate=zero", "[1, 4]", "[1, 4]"), [9, 13, 6]);
}

/// A* whose estimate counts `times` over. It claims to be optimal if it `boasts`.
#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Scaled {
    times: u64,
    boasts: bool,
}

impl Strategy for Scaled {
    fn fit(&self, _: &dyn Space, task: &Task) -> Fit {
        match task.flood {
            true => Err("it needs a goal".into()),
            false if self.boasts || self.times <= 1 => Ok(Guarantee::Optimal),
            false => Ok(Guarantee::Within(self.times as f64)),
        }
    }

    fn searcher(&self) -> Box<dyn Searcher> {
        Box::new(*self)
    }
}

impl Searcher for Scaled {
    fn path(&mut self, search: &mut Search<'_>, path: &mut Vec<Node>) -> Result<Option<Cost>> {
        let (mut labels, mut queue, mut improved) =
            (Labels::default(), Queue::default(), Vec::new());
        search.begin(&mut labels, &mut improved)?;
        loop {
            for label in improved.drain(..) {
                queue.push(
                    Cost::new(
                        label.cost.ticks() + self.times * search.estimate(label.node).ticks(),
                    ),
                    label,
                );
            }
            let Some(label) =
                std::iter::from_fn(|| queue.pop()).find(|&label| labels.is_best(label))
            else {
                return Ok(None);
            };
            if search.is_goal(label.node) {
                return search.path_to(&labels, label.node, path);
            }
            search.relax(&mut labels, label, &mut improved)?;
        }
    }
}

#[test]
fn a_plugin_takes_parameters_and_a_whole_name_comes_first() {
    let registry = Registry::standard().strategy_with_parameters::<Scaled>("scaled", "").strategy(
        "scaled:times=5",
        "",
        Scaled::default(),
    );
    let config = "board.size = 5\nquery = { ask = 'path', piece = 'king', from = 'a1', to = 'e3' }";
    for (strategy, guarantee) in [
        ("scaled", Guarantee::Optimal),
        ("Scaled:times=3", Guarantee::Within(3.0)),
        ("scaled:times=3:boasts=true", Guarantee::Optimal),
        ("scaled:times=5", Guarantee::Optimal),
    ] {
        assert_eq!(
            measure(&registry, strategy, config).unwrap().guarantee,
            guarantee,
            "{strategy}"
        );
    }
    for (strategy, says) in [
        ("scaled:time=3", "its parameters are: times, boasts"),
        ("astar:weight=2", "its parameters are: estimate, prefer"),
        ("astar:manhattan", "`key=value`"),
        ("astar:estimate=taxi", "manhattan"),
        ("astar:prefer=deep:prefer=deep", "twice"),
        ("astar-weighted:weight=0.5", "at least 1"),
        ("bfs:estimate=zero", "no parameters"),
        ("auto:estimate=zero", "no parameters"),
        ("astr:estimate=zero", "did you mean `astar`"),
    ] {
        let error = registry.finder(strategy).unwrap_err().to_string();
        assert!(error.contains(says), "{strategy}: {error}");
    }
}

#[test]
fn check_strategy_passes_an_honest_one_and_shows_where_another_lies() {
    check_strategy(Scaled { times: 3, boasts: false }).unwrap();
    let error = check_strategy(Scaled { times: 3, boasts: true }).unwrap_err().to_string();
    let (fault, config) = error.split_once("This config shows it:\n").unwrap();
    assert!(fault.contains("the cheapest path costs"), "{error}");
    Registry::standard().parse(config).unwrap().run().unwrap();
}

#[test]
fn the_built_in_strategies_pass_under_every_estimate() {
    let (registry, mut dice) = (Registry::standard(), crate::base::Dice::new(0));
    for _ in 0..300 {
        let estimate = dice.pick(&ESTIMATES);
        let guided = GUIDED
            .iter()
            .chain(&["astar:prefer=shallow"])
            .map(|name| format!("{name}:estimate={estimate}"));
        let names = registry
            .strategies()
            .filter(|&name| name != "ida-star")
            .map(String::from)
            .chain(guided);
        let config = crate::random_config::random_config(&mut dice);
        let race = Race::new(&registry)
            .strategies(names)
            .runs(1)
            .budget(std::time::Duration::from_secs(60));
        let comparison = race.plan(&registry.parse(&config).unwrap()).unwrap();
        assert!(comparison.is_sound(), "{:?}\n{config}", comparison.notes);
    }
}
