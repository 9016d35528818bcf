//! Checks that a plugin's author calls from a test.

mod random_config;
mod rule;
mod strategy;

pub use rule::check_rule;
pub use strategy::check_strategy;
