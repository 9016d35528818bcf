//! `wazir piece`: a diagram of a piece's moves, and its facts.

use super::args::Study;
use super::console::{Exit, print};
use crate::config::Plan;
use crate::error::{Error, Result};
use crate::registry::Registry;
use crate::render;
use crate::rule::Piece;
use crate::text::Source;

pub(super) fn piece(
    registry: &Registry,
    Study { piece: name, config, board }: &Study,
) -> Result<Exit> {
    let plugins = &registry.plugins;
    let source = || match config {
        Some(path) => Source::read_library(path, &path.to_string_lossy(), plugins.libraries),
        None => Source::of("piece", ""),
    };
    if config.is_none() {
        Piece::named(name).map_err(|error| point_to_library(registry, name, error))?;
    }
    let found = Plan::piece(source()?, name, plugins)?;
    let diagram = render::diagram(&found)?;
    // A board that was asked for must be sound. Any other may well not suit the piece.
    let measured = match Plan::of_piece(source()?, name, board.as_deref(), plugins) {
        Err(error) if board.is_some() => return Err(error),
        plan => plan.and_then(|plan| plan.run()),
    };
    print(&(diagram + &render::measures(measured.as_ref().map(|answers| &answers[0]))))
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
