//! Runs strategies side by side, and judges each against its own guarantee, as `wazir compare` does.
//!
//! ```
//! use wazir::Registry;
//! use wazir::compare::Race;
//!
//! let registry = Registry::standard();
//! let plan = registry.parse("board.size = 20\nquery = { ask = 'path', piece = 'king', from = 'a1', to = 't9' }")?;
//! let comparison = Race::new(&registry).strategies(["astar", "astar:estimate=manhattan"]).runs(1).plan(&plan)?;
//! for (name, measure) in comparison.measured() {
//!     println!("{name} is {}, and expanded {} nodes", measure.guarantee, measure.expanded);
//! }
//! assert!(comparison.is_sound());
//! # Ok::<(), wazir::Error>(())
//! ```

mod experiment;
mod judge;
mod race;
mod record;
mod replay;
mod scenarios;
mod totals;
mod trial;
mod verdict;
mod workload;

pub(crate) use experiment::Experiment;
pub use race::Race;
pub use record::{Comparison, Entry, Failure, MapResult, Measure, QueryRecord};
pub(crate) use replay::{Replay, Shown};
pub(crate) use scenarios::scenario_files;
