//! Runs a question about placements or tours under every strategy for those.

use std::collections::BTreeMap;

use serde_json::Value;
use wazir::{ErrorKind, Registry};

use super::{run, with, with_queries};

pub const SOLVERS: [&str; 5] = ["backtrack", "frontier", "matching", "acyclic", "min-conflicts"];

const VARIANTS: [&str; 4] = [
    "auto",
    "backtrack:prune=false",
    "backtrack:order=listed",
    "backtrack:order=listed:prune=false",
];

/// It counts how often each strategy has answered.
pub struct SolverFits {
    registry: Registry,
    counts: BTreeMap<&'static str, usize>,
}

impl SolverFits {
    pub fn new() -> Self {
        Self { registry: Registry::standard(), counts: BTreeMap::new() }
    }

    /// Calls `check` with the answer of each strategy that fits, and the config.
    pub fn each(&mut self, board: &str, query: &Value, check: impl Fn(&Value, &str)) {
        for strategy in SOLVERS.into_iter().chain(VARIANTS) {
            let config = with_queries(board, [&with(query, "strategy", strategy)]);
            match run(&self.registry, &config) {
                Ok(answers) if answers[0]["status"] == "stopped" => {
                    assert_eq!(strategy, "min-conflicts", "{config}");
                }
                Ok(answers) => {
                    check(&answers[0], &config);
                    *self.counts.entry(strategy).or_default() +=
                        usize::from(answers[0]["status"] == "found");
                }
                Err(error) => {
                    let may_refuse = strategy != "auto" && !strategy.starts_with("backtrack");
                    assert!(may_refuse && error.kind() == ErrorKind::Unfit, "{error}\n{config}");
                }
            }
        }
    }

    /// A strategy that always refused would pass every other check.
    #[track_caller]
    pub fn assert_at_least(&self, least: usize, strategies: &[&str]) {
        let is_tried = |name| self.counts.get(name).is_some_and(|&count| count >= least);
        assert!(strategies.iter().all(is_tried), "too few fits: {:?}", self.counts);
    }
}
