//! The strategies for placements and tours: their limits, their threads, and those written in Rust.

use serde_json::{Value, json};
use wazir::compare::Race;
use wazir::{
    ErrorKind, Gauge, Placements, Registry, Result, Solutions, Solver, Tours, Unfit, interruptible,
};

use crate::support::{answer, assert_fields, run};

fn config(size: &str, query: &str) -> String {
    format!("board.size = {size}\nquery = {{ {query} }}")
}

const QUEENS: &str = "ask = 'placements', place.queen = 'most', fields = ['ways']";
const CYCLES: &str = "ask = 'tours', piece = 'knight', closed = true, fields = ['ways']";

#[test]
fn threads_change_no_count() {
    for (size, query, ways) in [("12", QUEENS, "14200"), ("6", CYCLES, "19724")] {
        for threads in [1, 2, 5] {
            let config = config(size, &format!("{query}, strategy = 'backtrack'"));
            assert_eq!(answer(&format!("threads = {threads}\n{config}"))["ways"], ways);
        }
    }
}

#[test]
fn a_hopeless_count_heeds_its_limit_and_an_interrupt() {
    for query in [QUEENS, CYCLES] {
        let limited = config("30", &format!("{query}, limit = 20000"));
        assert_fields(&answer(&limited), &json!({"status": "stopped"}), &limited);
        let (plan, mut asked) = (Registry::standard().parse(&config("30", query)).unwrap(), 0);
        let is_interrupted = move || {
            asked += 1;
            asked > 10
        };
        assert_eq!(
            interruptible(is_interrupted, || plan.run()).unwrap_err().kind(),
            ErrorKind::Interrupted
        );
    }
}

#[test]
fn large_boards_are_served() {
    for (size, query, expected) in [
        ("150", "ask = 'placements', place.queen = 150", json!({"size": 150})),
        ("41", "ask = 'placements', place.knight = 'most'", json!({"size": 841})),
        ("60", "ask = 'tours', piece = 'knight'", json!({"steps": 3599})),
        ("40", "ask = 'tours', piece = 'knight', closed = true", json!({"steps": 1600})),
        ("41", "ask = 'tours', piece = 'knight', closed = true", json!({"status": "impossible"})),
        // Kings in a row are counted by Fibonacci's numbers, and this is the 102nd.
        (
            "[1, 100]",
            "ask = 'placements', place.king = 'any', fields = ['ways']",
            json!({"ways": "927372692193078999176"}),
        ),
    ] {
        let config = config(size, query);
        assert_fields(&answer(&config), &expected, &config);
    }
}

/// It looks at every set of spots, or every route. It adds so many to its count.
struct Exhaustive(u128);

impl Exhaustive {
    fn best(&self, all: Vec<(Option<i128>, Vec<u32>)>) -> Option<Solutions> {
        let (worth, one) = all.iter().max().cloned()?;
        let ways = all.iter().filter(|it| it.0 == worth).count() as u128;
        worth.map(|_| Solutions::new(one, ways + self.0))
    }
}

impl Solver<Placements<'_>> for Exhaustive {
    fn fit(&self, problem: &Placements) -> Result<(), Unfit> {
        if problem.spots() <= 16 { Ok(()) } else { Err("it needs few spots".into()) }
    }

    fn solve(&self, problem: &Placements, gauge: &mut Gauge) -> Result<Option<Solutions>> {
        let mut all = Vec::new();
        for set in 0..1 << problem.spots() {
            gauge.count()?;
            let spots = Vec::from_iter((0..problem.spots()).filter(|spot| set >> spot & 1 == 1));
            all.push((problem.worth(&spots)?, spots));
        }
        Ok(self.best(all))
    }
}

impl Solver<Tours> for Exhaustive {
    fn fit(&self, _: &Tours) -> Result<(), Unfit> {
        Ok(())
    }

    fn solve(&self, tours: &Tours, gauge: &mut Gauge) -> Result<Option<Solutions>> {
        let (mut pending, mut all) =
            (Vec::from_iter(tours.starts().iter().map(|&it| vec![it])), Vec::new());
        while let Some(route) = pending.pop() {
            gauge.count()?;
            let onward =
                tours.moves(route[route.len() - 1]).iter().filter(|to| !route.contains(to));
            pending.extend(onward.map(|&to| [&route[..], &[to]].concat()));
            all.push((tours.worth(&route), route));
        }
        Ok(self.best(all))
    }
}

/// It takes the first two spots, whatever they are.
struct Careless;

impl Solver<Placements<'_>> for Careless {
    fn fit(&self, _: &Placements) -> Result<(), Unfit> {
        Ok(())
    }

    fn solve(&self, _: &Placements, _: &mut Gauge) -> Result<Option<Solutions>> {
        Ok(Some(Solutions::new(vec![0, 1], 1)))
    }
}

fn registry() -> Registry {
    Registry::standard()
        .placement_strategy("sets", "", Exhaustive(0))
        .placement_strategy("sets-and-one", "", Exhaustive(1))
        .placement_strategy("careless", "", Careless)
        .tour_strategy("routes", "", Exhaustive(0))
        .tour_strategy("routes-and-one", "", Exhaustive(1))
}

const WALKS: &str = "ask = 'tours', piece = 'W', fields = ['ways']";

#[test]
fn a_strategy_in_rust_is_run_and_held_to_the_rules() {
    let ways = |query, name| -> Result<Value> {
        Ok(run(&registry(), &config("3", &format!("{query}, strategy = '{name}'")))?[0]["ways"]
            .take())
    };
    assert_eq!(ways(QUEENS, "sets").unwrap(), "8");
    assert_eq!(ways(WALKS, "routes").unwrap(), "40");
    assert!(ways(QUEENS, "careless").unwrap_err().to_string().contains("breaks the rules"));
}

#[test]
fn a_race_finds_the_strategies_that_are_wrong() {
    for (query, strategy, fault) in [
        (QUEENS, "sets", None),
        (QUEENS, "careless", Some("breaks the rules")),
        (QUEENS, "sets-and-one", Some("its count is not that of the other")),
        (WALKS, "routes", None),
        (WALKS, "routes-and-one", Some("its count is not that of the other")),
    ] {
        let registry = registry();
        let race = Race::new(&registry).strategies([strategy, "backtrack", "frontier"]).runs(1);
        let comparison = race.plan(&registry.parse(&config("3", query)).unwrap()).unwrap();
        let report = serde_json::to_string(&comparison).unwrap();
        assert_eq!(comparison.is_sound(), fault.is_none(), "{report}");
        assert!(fault.is_none_or(|fault| report.contains(fault)), "{report}");
    }
}
