//! `wazir._native`: the engine's public API in plain values. The package beside it, in Python, checks
//! arguments and gives the results their classes.

mod call;
mod config;
mod estimate;
mod mover;
mod results;
mod toml_text;
mod world;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        config::{Comparison, Plan, Registry},
        mover::Mover,
        results::{FlowField, Path, Range, Regions},
        toml_text::{toml_text, toml_value},
        world::World,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `wazir` command, and gives its exit status.
    #[pyfunction]
    fn command(py: Python, args: Vec<OsString>) -> u8 {
        py.detach(|| wazir::cli::run(&wazir::Registry::standard(), args))
    }
}
