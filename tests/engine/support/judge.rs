//! Holds answers against the oracle's, under every strategy.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use wazir::{ErrorKind, Registry};

use super::{SOLVERS, run, with, with_queries};
use crate::oracle::{Cell, Mover, Outcome, number};

/// Equal, but for the rounding of costs with √2 in them.
fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => {
            let [a, b] = [a, b].map(|number| number.as_f64().unwrap());
            (a - b).abs() <= 2e-9 * b
        }
        _ => a == b,
    }
}

/// Checks the fields that `expected` has.
#[track_caller]
pub fn assert_fields(answer: &Value, expected: &Value, config: &str) {
    for (field, wanted) in expected.as_object().unwrap() {
        let given = answer.get(field).unwrap_or_else(|| panic!("no `{field}`: {answer}\n{config}"));
        assert!(same(given, wanted), "`{field}` is {given}, not {wanted}\n{config}");
    }
}

pub const INEXACT: [&str; 3] = ["greedy", "dfs", "astar-weighted"];

/// All that serve one piece and end in good time. `ida-star` is tested apart, under a limit.
pub fn strategies(registry: &Registry) -> impl Iterator<Item = &str> {
    registry
        .strategies()
        .filter(|name| !["ida-star", "astar-packed"].contains(name) && !SOLVERS.contains(name))
}

/// Checks that a path is lawful, costs what it says, and is as cheap as the strategy promises.
pub fn check_path(mover: &Mover, outcome: &Outcome, strategy: &str, answer: &Value, config: &str) {
    let factor = match strategy {
        "astar-weighted" => 1.5,
        _ if INEXACT.contains(&strategy) => f64::INFINITY,
        _ => 1.0,
    };
    check_path_within(mover, outcome, factor, answer, config);
}

/// [`check_path`] for a path that may cost `factor` times the least.
pub fn check_path_within(
    mover: &Mover,
    outcome: &Outcome,
    factor: f64,
    answer: &Value,
    config: &str,
) {
    assert_fields(answer, &json!({"status": outcome.status}), config);
    let Some(least) = outcome.cost.map(number) else {
        return assert_fields(answer, &json!({"cost": null}), config);
    };
    let cost = answer["cost"].as_f64().unwrap() / least.max(f64::MIN_POSITIVE);
    assert!(least == 0.0 || cost > 1.0 - 1e-8, "too cheap: {answer}\n{config}");
    assert!(cost <= factor * (1.0 + 1e-8), "{answer}, yet {least} will do\n{config}");
    if factor == 1.0 {
        assert_fields(answer, &json!({"cost": least}), config);
    }
    let Some(cells) = answer.get("cells") else { return };
    let cells: Vec<Vec<i64>> = serde_json::from_value(cells.clone()).unwrap();
    let padded = |cell: &Vec<i64>| *[&[0], &cell[..]].concat().last_chunk().unwrap();
    let path: Vec<Cell> = cells.iter().map(padded).collect();
    let joins = mover.starts().contains(&path[0]) && outcome.ends.contains(&path[path.len() - 1]);
    let replayed = mover.replay(&path).filter(|_| joins);
    let replayed = replayed.unwrap_or_else(|| panic!("not a lawful path: {answer}\n{config}"));
    assert_fields(answer, &json!({"cost": number(replayed), "steps": path.len() - 1}), config);
    for (i, pair) in path.windows(2).enumerate() {
        let listed = mover.steps(pair[0])[&pair[1]].1;
        let is_portal = listed == mover.world.pieces[mover.ask.piece].moves.len();
        let is_named = is_portal || answer["names"][i] == format!("m{listed}");
        assert!(is_named, "move {i} is m{listed}: {answer}\n{config}");
    }
}

/// Runs queries under every strategy, and counts how often each one fits.
pub struct Fits {
    registry: Registry,
    counts: BTreeMap<String, usize>,
}

impl Fits {
    pub fn new(registry: Registry) -> Self {
        Self { registry, counts: BTreeMap::new() }
    }

    /// Calls `check` with the index of each query, a strategy that fits it, its answer and the
    /// config. Queries are asked alone, then together, so that stale buffers and tables show.
    pub fn each(
        &mut self,
        board: &str,
        queries: &[Value],
        check: impl Fn(usize, &str, &Value, &str),
    ) {
        for strategy in strategies(&self.registry) {
            let count = self.counts.entry(strategy.into()).or_default();
            let mut fitting = Vec::new();
            for (index, query) in queries.iter().enumerate() {
                let query = with(query, "strategy", strategy);
                let config = with_queries(board, [&query]);
                match run(&self.registry, &config) {
                    Ok(answers) => {
                        check(index, strategy, &answers[0], &config);
                        // No strategy is tried when the ends are blocked.
                        *count += usize::from(answers[0]["status"] != "blocked");
                        fitting.push((index, query));
                    }
                    Err(error) => {
                        let may_refuse = !["auto", "dijkstra"].contains(&strategy)
                            && (strategy != "astar" || query["ask"] != "path");
                        assert!(
                            may_refuse && error.kind() == ErrorKind::Unfit,
                            "{error}\n{config}"
                        );
                    }
                }
            }
            if fitting.len() > 1 {
                let config = with_queries(board, fitting.iter().map(|(_, query)| query));
                let answers =
                    run(&self.registry, &config).unwrap_or_else(|e| panic!("{e}\n{config}"));
                for (at, ((index, _), answer)) in fitting.iter().zip(&answers).enumerate() {
                    check(*index, strategy, answer, &format!("in query {at} of\n{config}"));
                }
            }
        }
    }

    /// A strategy that always refused would pass every other check.
    #[track_caller]
    pub fn assert_at_least(&self, least: usize, which: impl Fn(&str) -> bool) {
        let is_tried = |(name, &count): (&String, &usize)| count >= least || !which(name);
        assert!(self.counts.iter().all(is_tried), "too few fits: {:?}", self.counts);
    }
}
