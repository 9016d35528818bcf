//! Boards and pieces for Rust programs, with no TOML.

mod bare_setting;
mod costs;
mod flow_field;
mod map;
mod mover;
mod range;
mod regions;

pub use flow_field::FlowField;
pub use map::World;
pub use mover::Mover;
pub use range::Range;
pub use regions::Regions;
