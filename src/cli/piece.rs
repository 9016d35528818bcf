//! `wazir piece`: a diagram of a piece's moves, and its facts.

use std::path::Path;

use super::console::{Exit, print};
use crate::config::Plan;
use crate::error::{Error, Result};
use crate::geometry::Lattice;
use crate::registry::Registry;
use crate::render;
use crate::rule::Piece;
use crate::text::Source;

pub(super) fn piece(registry: &Registry, name: &str, config: Option<&Path>) -> Result<Exit> {
    let (piece, lattice) = match config {
        Some(path) => {
            let source =
                Source::read_library(path, &path.to_string_lossy(), registry.plugins.libraries)?;
            Plan::piece(source, name, &registry.plugins)?
        }
        None => (
            Piece::named(name).map_err(|error| point_to_library(registry, name, error))?,
            Lattice::Square,
        ),
    };
    print(&render::diagram(&piece, lattice)?)
}

/// Adds to the error for an unknown piece where a bundled library has it.
fn point_to_library(registry: &Registry, name: &str, error: Error) -> Error {
    let defines = |(path, text): &&(&str, &str)| {
        Source::of(path, text)
            .and_then(|source| Plan::piece(source, name, &registry.plugins))
            .is_ok()
    };
    match registry.plugins.libraries.iter().find(defines) {
        Some((path, _)) => error.help(format!(
            "it is in a library: add `--config {path}`, or in a config `include = [\"{path}\"]`"
        )),
        None => error,
    }
}
