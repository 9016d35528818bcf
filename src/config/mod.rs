//! TOML to [`Plan`]: a config checked once, with slots for the numbers that input will supply.

mod board;
mod cells;
mod deserialize;
mod include;
mod input;
mod keys;
mod legend;
mod output;
mod pieces;
mod plan;
mod plugins;
mod queries;
mod query_keys;
mod scalar;
mod schema;

pub(crate) use board::Ground;
pub(crate) use output::Variable;
pub use plan::Plan;
pub(crate) use plan::{Overrides, PlanData};
pub(crate) use plugins::{Plugin, Plugins};
pub(crate) use scalar::Scope;
