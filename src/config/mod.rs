//! TOML to [`Plan`]: a config checked once, with slots for the numbers that input will supply.

mod board;
mod case_binder;
mod cells;
mod deserialize;
mod include;
mod input;
mod keys;
mod legend;
mod one_word_case;
mod output;
mod pieces;
mod plan;
mod plugins;
mod queries;
mod record;
mod scalar;
mod schema;
mod session;
mod spanned_value;

pub use input::Cases;
pub(crate) use plan::Overrides;
pub use plan::Plan;
pub(crate) use plugins::{Plugin, Plugins};
pub(crate) use session::{Purpose, Session};
pub(crate) use spanned_value::Source;
