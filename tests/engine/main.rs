//! The engine against its contract, through the public API alone.
//!
//! Random tests are seeded, and a failure prints the config that shows it. `WAZIR_ROUNDS=20` runs
//! twenty times as many.

mod oracle;
#[allow(dead_code)]
#[cfg(feature = "cli")]
#[path = "../../examples/plain_astar.rs"]
mod plain_astar;
mod support;

// The configs that `check_strategy` tries.
#[allow(dead_code)]
#[path = "../../src/base/dice.rs"]
mod base;
#[path = "../../src/conformance/random_config.rs"]
mod random_config;

mod arrays;
mod cases;
mod core_parts;
mod costs;
mod errors;
mod figures;
mod founding;
mod growth;
mod huge;
mod interrupts;
mod language;
mod liars;
mod lines;
mod movers;
mod names;
mod octile;
mod parameters;
mod paths;
mod plugins;
mod questions;
mod recorded;
mod regressions;
mod spaces;
mod states;
mod statuses;
mod worlds;
