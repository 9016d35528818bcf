//! `place` in a query about placements: how many of each piece to add.

use crate::ask::{Addition, Amount};
use crate::base::{Result, limits};
use crate::board::Side;
use crate::config::{Catalog, Tileset};
use crate::text::{Kind, SpannedValue};

const WORDS: [(&str, Amount); 3] =
    [("most", Amount::Most), ("fewest", Amount::Fewest), ("any", Amount::Any)];

/// Each kind, with its count if that is yet to be read as a number.
pub(super) fn read_additions<'a>(
    table: &'a SpannedValue,
    tileset: &mut Tileset,
    catalog: &mut Catalog,
) -> Result<Vec<(Addition, Option<&'a SpannedValue>)>> {
    let (entries, mut all) = (table.entries()?, Vec::<(Addition, _)>::new());
    if entries.is_empty() {
        return Err(table.error("`place` must name a piece to add, as in `{ queen = 8 }`"));
    }
    limits::ADDED_KINDS.check(entries.len()).map_err(|error| table.blame(error))?;
    for (key, value) in entries {
        let name = key.text()?.trim();
        let listed =
            tileset.find(name, key, catalog)?.filter(|&id| tileset.tile(id).piece.is_some());
        let tile = match listed {
            Some(tile) => tile,
            None => tileset.of_piece(catalog.id(name, key)?),
        };
        let piece = tileset.tile(tile).piece.filter(|piece| piece.side == Side::White);
        let piece =
            piece.ok_or_else(|| key.error("added pieces are white, and this one is black"))?;
        if all.iter().any(|(other, _)| other.piece == piece) {
            return Err(key.error("this piece is named twice").help("give it one count"));
        }
        let word = WORDS.into_iter().find(|(word, _)| value.is(word)).map(|(_, amount)| amount);
        if word.is_some() && entries.len() > 1 {
            return Err(value.error("with several kinds of piece, each needs a number"));
        }
        if matches!(value.kind, Kind::List(_)) {
            return Err(value
                .error("expected how many to add")
                .help("to stand pieces on given cells, use `place` under [board]"));
        }
        let addition =
            Addition { name: name.into(), tile, piece, amount: word.unwrap_or(Amount::Count(0)) };
        all.push((addition, word.is_none().then_some(value)));
    }
    Ok(all)
}
