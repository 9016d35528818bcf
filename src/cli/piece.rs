//! `wazir piece`: the diagrams of pieces, and their facts.

use super::args::{RunFormat, Study};
use super::console::{Exit, print, warn};
use super::output_kind::OutputKind;
use super::pending::Pending;
use crate::base::Result;
use crate::config::{FoundPiece, Plan};
use crate::registry::Registry;
use crate::render::{self, Diagram, PictureFormat, StudiedPiece};
use crate::rule::Piece;
use crate::text::Source;

pub(super) fn piece(registry: &Registry, args: &Study) -> Result<Exit> {
    let (mut studied, mut inputs) = (Vec::new(), Vec::from_iter(args.config.clone()));
    inputs.extend(args.board.as_ref().map(Into::into));
    for name in &args.pieces {
        let (found, plan) = find(registry, args, name)?;
        inputs.extend(plan.iter().flat_map(|plan| plan.files()).cloned());
        let (diagram, measured) =
            (Diagram::of(&found)?, plan.and_then(|plan| plan.measure_piece(args.crowd)));
        studied.push(StudiedPiece { found, diagram, measured, is_crowded: args.crowd.is_some() });
    }
    if let Some(path) = &args.picture {
        let diagrams = Vec::from_iter(studied.iter().map(|piece| &piece.diagram));
        let file = Pending::open(path, OutputKind::Picture, &inputs)?;
        file.write(render::diagrams_picture(&diagrams, PictureFormat::of(path))?)?;
    }
    if let ([only], RunFormat::Text) = (&studied[..], args.format) {
        return print(&only.text());
    }
    for piece in &studied {
        if let Err(error) = &piece.measured {
            warn(&error.clone().context(format_args!("{} is not measured", piece.diagram.name)));
        }
    }
    print(&match args.format {
        RunFormat::Text => render::pieces_table(&studied),
        RunFormat::Json => studied.iter().map(|piece| format!("{}\n", piece.json())).collect(),
    })
}

/// The piece, and a plan to measure it or why there is none.
fn find(registry: &Registry, args: &Study, name: &str) -> Result<(FoundPiece, Result<Plan>)> {
    let (Study { config, board, .. }, plugins) = (args, &registry.plugins);
    let source = || match config {
        Some(path) => Source::read_library(path, &path.to_string_lossy(), plugins.libraries),
        None => Source::of("piece", ""),
    };
    if config.is_none() {
        Piece::named(name)?;
    }
    let found = Plan::piece(source()?, name, plugins)?;
    // A board that was asked for must be sound. Any other may well not suit the piece.
    match Plan::of_piece(source()?, name, board.as_deref(), plugins) {
        Err(error) if board.is_some() => Err(error),
        plan => Ok((found, plan)),
    }
}
