//! Boards and pieces for Rust programs, with no TOML.

mod grid;

pub use grid::Grid;
