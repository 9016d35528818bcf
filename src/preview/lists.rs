//! The pieces and the strategies that there are to pick from.

use serde::Serialize;

use crate::base::Result;
use crate::config::Plan;
use crate::registry::Registry;
use crate::render::{Diagram, PictureFormat, StudiedPiece, diagrams_picture};
use crate::rule::Piece;
use crate::text::{Source, SpannedValue};

/// A piece that any config can name.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct ListedPiece {
    /// Its name.
    pub name: String,
    /// What `include` must list for it, unless it is built in.
    pub library: Option<String>,
}

/// A strategy that serves a question.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ListedStrategy {
    /// Its name.
    pub name: String,
    /// What it does, in a line.
    pub about: String,
    /// Whether a race has it when none is named.
    pub is_usual: bool,
}

/// A piece, as `wazir piece` shows it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct PieceCard {
    /// Its diagram, as an SVG file.
    pub diagram: String,
    /// Each fact's label and its text. An empty label goes on from the fact before.
    pub facts: Vec<[String; 2]>,
}

/// The built-in pieces, and then those of each bundled library.
pub fn pieces(registry: &Registry) -> Vec<ListedPiece> {
    let built_in =
        Piece::BUILT_IN.map(|(name, ..)| ListedPiece { name: name.into(), library: None });
    let of_library = |&(library, text): &(&str, &str)| {
        let top = SpannedValue::parse(Source::of(library, text).ok()?).ok()?;
        let names =
            top.get("pieces")?.entries().ok()?.iter().filter_map(|(name, _)| name.as_text());
        let listed = |name: &str| ListedPiece { name: name.into(), library: Some(library.into()) };
        Some(Vec::from_iter(names.map(listed)))
    };
    built_in
        .into_iter()
        .chain(registry.plugins.libraries.iter().filter_map(of_library).flatten())
        .collect()
}

/// The strategies for the questions that a plan asks, but for `auto`.
pub fn strategies(registry: &Registry, plan: &Plan) -> Vec<ListedStrategy> {
    let asks = plan.searching_asks();
    let usual = Vec::from_iter(registry.usual_strategies(&asks));
    let serving = plan.0.strategies.iter().filter(|named| asks.iter().any(|ask| named.serves(ask)));
    serving
        .map(|named| ListedStrategy {
            name: named.name.to_string(),
            about: named.about.to_string(),
            is_usual: usual.contains(&&*named.name),
        })
        .collect()
}

/// The piece that `name` stands for in the text of a `config`, which may be empty. It is measured on a board
/// with sides of 8.
///
/// # Errors
/// If there is no such piece, or the config's pieces have a mistake.
pub fn piece(registry: &Registry, config: &str, name: &str) -> Result<PieceCard> {
    let (source, plugins) = (|| Source::of("config", config), &registry.plugins);
    let found = Plan::piece(source()?, name, plugins)?;
    let measured = Plan::of_piece(source()?, name, Some("8"), plugins)
        .and_then(|plan| plan.measure_piece(None));
    let piece = StudiedPiece { diagram: Diagram::of(&found)?, found, measured, is_crowded: false };
    let diagram = diagrams_picture(&[&piece.diagram], PictureFormat::Svg)?;
    Ok(PieceCard { diagram: String::from_utf8_lossy(&diagram).into(), facts: piece.facts() })
}
