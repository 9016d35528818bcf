//! `wazir piece`: a diagram of a piece's moves, and its facts.

use super::args::Study;
use super::console::{Exit, print};
use crate::base::Result;
use crate::config::Plan;
use crate::registry::Registry;
use crate::render;
use crate::rule::Piece;
use crate::text::Source;

pub(super) fn piece(registry: &Registry, args: &Study) -> Result<Exit> {
    let Study { piece: name, config, board } = args;
    let plugins = &registry.plugins;
    let source = || match config {
        Some(path) => Source::read_library(path, &path.to_string_lossy(), plugins.libraries),
        None => Source::of("piece", ""),
    };
    if config.is_none() {
        Piece::named(name)?;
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
