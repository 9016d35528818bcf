//! `wazir piece`: a diagram of a piece's moves, and its facts.

use std::path::Path;

use super::{Exit, print};
use crate::config::{Plan, Source};
use crate::error::Result;
use crate::geometry::Lattice;
use crate::registry::Registry;
use crate::render;
use crate::rule::Piece;

pub(super) fn piece(registry: &Registry, name: &str, config: Option<&Path>) -> Result<Exit> {
    let (piece, lattice) = match config {
        Some(path) => {
            let source =
                Source::read_library(path, &path.to_string_lossy(), registry.plugins.libraries)?;
            Plan::piece(source, name, &registry.plugins)?
        }
        None => (Piece::named(name)?, Lattice::Square),
    };
    print(&render::diagram(&piece, lattice)?)
}
