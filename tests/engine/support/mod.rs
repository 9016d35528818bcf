//! What the tests share: random worlds, their configs, and ways to run and judge them.

mod config;
mod judge;
mod random;
mod solving;
mod worlds;

pub use config::{Storage, pairs};
pub use judge::{Fits, INEXACT, assert_fields, check_path, check_path_within, strategies};
pub use random::{Random, rounds};
use serde_json::Value;
pub use solving::{SOLVERS, SolverFits};
use wazir::{Error, Registry, Result};

/// The answers to a config, as `--format json` prints them.
pub fn run(registry: &Registry, config: &str) -> Result<Vec<Value>> {
    let answers = registry.parse(config)?.run()?;
    Ok(answers.iter().map(|answer| serde_json::to_value(answer).unwrap()).collect())
}

/// The answer to a config's one query.
#[track_caller]
pub fn answer(config: &str) -> Value {
    match run(&Registry::standard(), config) {
        Ok(mut answers) => answers.remove(0),
        Err(error) => panic!("{error}\n{config}"),
    }
}

/// The error that a config must end in.
#[track_caller]
pub fn refusal(config: &str) -> Error {
    run(&Registry::standard(), config).expect_err(config)
}

/// A config of `board`, which is its TOML so far, and some queries.
pub fn with_queries<'a>(board: &str, queries: impl IntoIterator<Item = &'a Value>) -> String {
    let table = |query| format!("[[query]]\n{}\n", config::pairs(query).join("\n"));
    queries.into_iter().map(table).fold(board.to_owned(), |text, table| text + &table)
}

/// Asks one query, and checks the fields that `expected` has.
#[track_caller]
pub fn expect(board: &str, query: &Value, expected: &Value) {
    let config = with_queries(board, [query]);
    assert_fields(&answer(&config), expected, &config);
}

/// `query` with one more key.
pub fn with(query: &Value, key: &str, value: impl Into<Value>) -> Value {
    let mut query = query.clone();
    query[key] = value.into();
    query
}
