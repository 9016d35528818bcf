//! The engine against its contract, through the public API but for `private_parts`.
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
#[path = "../../src/conformance/random_config.rs"]
mod random_config;

// What that file and those of `private_parts` import from the library.
#[allow(dead_code, unused_imports, unused_macros)]
#[path = "../../src/base/mod.rs"]
mod base;
mod strategy {
    pub use wazir::Guarantee;

    pub fn bytes<T>(_: &[T]) -> usize {
        0
    }
}

mod arrays;
mod boards;
mod cases;
mod core_parts;
mod costs;
mod errors;
mod figures;
mod founding;
mod grounds;
mod growth;
mod huge;
mod interrupts;
mod items;
mod language;
mod liars;
mod lines;
mod movers;
mod names;
mod octile;
mod parameters;
mod paths;
mod placements;
mod plugins;
mod private_parts;
mod puzzles;
mod questions;
mod recorded;
mod regions;
mod regressions;
mod solvers;
mod spaces;
mod states;
mod statuses;
mod templates;
mod touches;
mod tours;
mod traps;
mod turning;
mod worlds;
