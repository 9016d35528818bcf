//! What the page's controls show of a config.

use serde::Serialize;
use toml_edit::Item;
use wazir::Registry;
use wazir::preview::{self, LegendTile, ListedStrategy, Sketch};

use crate::edit::{Config, Palette};

/// The most brushes that a legend adds.
const OWN_BRUSHES: usize = 32;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Outline {
    title: String,
    is_problem: bool,
    /// Those of the query that is shown, or else empty.
    ask: String,
    piece: String,
    estimate: String,
    /// The pieces that the config defines.
    pieces: Vec<String>,
    strategies: Vec<ListedStrategy>,
}

/// What the controls can know only once the board is laid, which may take long.
#[derive(Serialize)]
pub(crate) struct Tools {
    /// The rows and the columns, if it has edges.
    size: Option<[u64; 2]>,
    brushes: Vec<Brush>,
}

/// A tile of the legend that none of the page's usual brushes paints.
#[derive(Serialize)]
struct Brush {
    symbol: String,
    meaning: String,
    swatch: String,
}

/// It is `None` if the text is not TOML. Any other mistake only leaves some of it empty.
pub(crate) fn outline(registry: &Registry, text: &str, query: usize) -> Option<Outline> {
    let mut config = Config::parse(registry, text, query).ok()?;
    let word = |item: Option<&Item>| item.and_then(Item::as_str).unwrap_or_default().to_owned();
    let pieces = config.document.get("pieces").and_then(Item::as_table_like);
    let mut outline = Outline {
        title: word(config.document.get("title")),
        is_problem: config.document.contains_key("input"),
        pieces: pieces.iter().flat_map(|all| all.iter()).map(|(name, _)| name.into()).collect(),
        piece: config.piece().unwrap_or_default(),
        ..Outline::default()
    };
    if let Ok(query) = config.query() {
        (outline.ask, outline.estimate) = (word(query.get("ask")), word(query.get("estimate")));
    }
    if let Ok(plan) = registry.parse(text) {
        outline.is_problem = plan.is_problem();
        outline.strategies = preview::strategies(registry, &plan);
    }
    Some(outline)
}

pub(crate) fn tools(sketch: &Sketch) -> Tools {
    let own = Palette::of(sketch).unusual().into_iter().take(OWN_BRUSHES);
    let brush = |LegendTile { symbol, meaning, swatch, .. }| Brush { symbol, meaning, swatch };
    Tools {
        size: sketch.shape().extent().map(|[_, rows, cols]| [rows, cols]),
        brushes: own.map(brush).collect(),
    }
}
