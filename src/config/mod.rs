//! TOML to [`Plan`]: a config checked once, with slots for the numbers that input will supply.

mod board;
mod case_view;
mod cells;
mod check;
mod deserialize;
mod hooks;
mod include;
mod input;
mod keys;
mod late_number;
mod legend;
mod map_source;
mod movements;
mod output;
mod piece_study;
mod pieces;
mod plan;
mod plugins;
mod queries;
mod query_keys;
mod query_names;
mod scalar;
mod schema;
mod selection;
mod symbols;
mod terrain;
mod variables;

pub(crate) use board::Ground;
pub(crate) use include::named_files;
pub(crate) use output::Variable;
pub(crate) use piece_study::FoundPiece;
pub use plan::Plan;
pub(crate) use plan::{Overrides, PlanData};
pub(crate) use plugins::{Plugin, Plugins, strategy_parameters};
pub(crate) use scalar::Scope;
