//! TOML to [`Plan`]: a config checked once, with slots for the numbers that input will supply.

mod board;
mod cells;
mod deserialize;
mod express;
mod include;
mod input;
mod item;
mod keys;
mod legend;
mod output;
mod pieces;
mod plan;
mod plugins;
mod queries;
mod record;
mod scalar;
mod schema;
mod solver;
mod stage;

pub use input::Cases;
pub(crate) use item::Source;
pub(crate) use plan::Overrides;
pub use plan::Plan;
pub(crate) use plugins::{Plugin, Plugins};
pub(crate) use solver::{Purpose, Solver};
