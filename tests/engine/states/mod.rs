//! Conditions and state.

mod errors;
mod examples;
mod facing;
mod formulas;
mod ground;
mod random;
mod scenario;
mod sites;
mod symbols;
mod twin;
mod values;
