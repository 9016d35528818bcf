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
