//! [input]: how a judge's cases are counted, and what each one holds.

use super::keys;
use super::legend::Tileset;
use super::pieces::Catalog;
use crate::error::{Error, Result, quoted};
use crate::input::{Cases, Grammar, ItemType};
use crate::text::{Kind, SpannedValue};

pub(super) const CASES: [(&str, Cases); 3] =
    [("once", Cases::Once), ("count", Cases::Count), ("eof", Cases::Eof)];

pub(super) fn read_input(table: &SpannedValue) -> Result<Grammar> {
    let read = table
        .table(keys::INPUT)?
        .require("read", "`read = \"n m map:chars\"`, or whatever a case holds")?;
    Grammar::parse(read, table.read("cases", read_cases)?.unwrap_or_default())
}

fn read_cases(item: &SpannedValue) -> Result<Cases> {
    if !matches!(item.kind, Kind::Table(_)) {
        return item.choice("value of `cases`", &CASES);
    }
    let until = item.table(keys::UNTIL)?.require("until", "`until = \"0 0\"`")?;
    match until.text()?.trim() {
        "" => Err(until.error("`until` needs at least one token")),
        tokens => Ok(Cases::Until(tokens.into())),
    }
}

/// Finds the tile that each cell, square and span is named after.
pub(super) fn name_tiles(
    input: &mut Grammar,
    tileset: &mut Tileset,
    catalog: &mut Catalog,
) -> Result<()> {
    let Some(read) = input.read.clone() else { return Ok(()) };
    for slot in 0..input.items.len() {
        let (name, kind) = (&input.names[slot], input.items[slot].kind);
        if kind.is_place() && kind != ItemType::Piece {
            input.items[slot].tile = tileset.find(name, &read, catalog)?;
        }
        if name != "_" && input.items[slot].tile.is_none() && input.names[..slot].contains(name) {
            return Err(input.blame(
                slot,
                Error::new(format!("{} is read twice", quoted(name))).help("choose another name"),
            ));
        }
    }
    Ok(())
}
