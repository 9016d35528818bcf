//! Conditions and state.

mod errors;
mod examples;
mod formulas;
mod ground;
mod random;
mod scenario;
mod sites;
mod twin;
mod values;
