//! Finds the symbol that a brush paints, and adds one to the legend if there is none.

use std::cmp::Reverse;

use serde::Deserialize;
use toml_edit::{InlineTable, Value};
use wazir::preview::{LegendTile, Sketch};
use wazir::{Error, Result};

use super::config::{Config, inner, set};
use super::library::include_library_of;

/// What the usual brush for slow ground costs.
const MUD: i64 = 3;
/// Symbols that no usual map has, in the order in which they are given out.
const SPARE_SYMBOLS: &str = "~^%&=!?XYZVUTxyzvut";

#[derive(Deserialize)]
#[serde(tag = "tile", rename_all = "lowercase")]
pub(crate) enum Paint {
    Floor,
    Wall,
    Pit,
    Mud,
    Piece {
        name: String,
        side: String,
    },
    /// A symbol that the legend has.
    Symbol {
        symbol: String,
    },
}

impl Paint {
    /// As [`LegendTile::meaning`] words it.
    fn meaning(&self) -> String {
        match self {
            Self::Floor => "floor".into(),
            Self::Wall => "wall".into(),
            Self::Pit => "pit".into(),
            Self::Mud => format!("cost {MUD}"),
            Self::Piece { name, side } => format!("{side} {name}"),
            Self::Symbol { symbol } => symbol.clone(),
        }
    }

    /// Its entry in a legend, and the symbols that would suit it best.
    fn entry(&self) -> (Value, String) {
        let table =
            |entries: &[(&str, Value)]| InlineTable::from_iter(entries.iter().cloned()).into();
        match self {
            Self::Floor | Self::Wall | Self::Symbol { .. } => {
                (self.meaning().into(), String::new())
            }
            Self::Pit => (self.meaning().into(), "_".into()),
            Self::Mud => (table(&[("cost", MUD.into())]), String::new()),
            Self::Piece { name, side } => {
                // Chess players know the knight by its second letter.
                let letters =
                    name.replace("kn", "n").replace(|c: char| !c.is_ascii_alphabetic(), "");
                if side == "white" {
                    (name.into(), letters.to_uppercase())
                } else {
                    (
                        table(&[("piece", name.into()), ("side", side.into())]),
                        letters.to_lowercase(),
                    )
                }
            }
        }
    }
}

pub(crate) struct Palette(Vec<LegendTile>);

impl Palette {
    pub(crate) fn of(sketch: &Sketch) -> Self {
        Self(sketch.legend())
    }

    pub(super) fn tile(&self, symbol: &str) -> Option<&LegendTile> {
        self.0.iter().find(|tile| tile.symbol == symbol)
    }

    /// Of the symbols with this meaning, the commonest on the board.
    pub(super) fn meaning(&self, meaning: &str) -> Option<&str> {
        let alike = self.0.iter().filter(|tile| tile.meaning == meaning);
        Some(&alike.min_by_key(|tile| Reverse(tile.cells))?.symbol)
    }

    /// The symbol for `paint`. One that is added is not in this palette, but is in the `config`.
    pub(super) fn symbol(&self, paint: &Paint, config: &mut Config) -> Result<String> {
        let meaning = paint.meaning();
        if let Paint::Symbol { symbol } = paint {
            return Ok(symbol.clone());
        }
        if let Some(symbol) = self.meaning(&meaning) {
            return Ok(symbol.into());
        }
        if let Paint::Piece { name, .. } = paint {
            include_library_of(config, name);
        }
        let (entry, suited) = paint.entry();
        let mut symbols = suited.chars().chain(SPARE_SYMBOLS.chars()).map(String::from);
        let spare = symbols.find(|symbol| self.tile(symbol).is_none());
        let Some((legend, symbol)) = inner(config.board()?, "legend").zip(spare) else {
            let help = "write the legend out as a table, with a symbol for it";
            return Err(Error::new(format!(
                "this legend has no {meaning}, and cannot be added to"
            ))
            .help(help));
        };
        set(legend, &symbol, entry);
        // Once a legend has entries, a map of 0 and 1 needs its own.
        if config.plan().is_err() {
            let mut spelt_out = config.clone();
            if let Some(legend) = inner(spelt_out.board()?, "legend") {
                set(legend, "0", "floor");
                set(legend, "1", "wall");
            }
            spelt_out.plan().or_else(|_| config.plan())?;
            *config = spelt_out;
        }
        Ok(symbol)
    }

    /// The tiles that no usual brush paints. Of those that mean the same, it lists the first and those in use.
    pub(crate) fn unusual(self) -> Vec<LegendTile> {
        let usual =
            [Paint::Floor, Paint::Wall, Paint::Pit, Paint::Mud].map(|paint| paint.meaning());
        let painted = usual.each_ref().map(|meaning| self.meaning(meaning).map(String::from));
        let mut seen = Vec::from(usual);
        let is_listed = |tile: &LegendTile| {
            let is_new = !seen.contains(&tile.meaning);
            seen.extend(is_new.then(|| tile.meaning.clone()));
            !tile.is_mark
                && !painted.contains(&Some(tile.symbol.clone()))
                && (is_new || tile.cells > 0)
        };
        self.0.into_iter().filter(is_listed).collect()
    }
}
