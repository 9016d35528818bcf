//! [input]: how a judge's cases are counted, and what each one holds.

use crate::ask::attacks::AttacksQuestion;
use crate::ask::path::PathQuestion;
use crate::base::{Error, Result, quoted};
use crate::board::{Sight, Tile};
use crate::config::lets::{Replacement, read_lets};
use crate::config::queries::loops::declare_loops;
use crate::config::{Catalog, QuerySpec, Tileset, keys};
use crate::input::{Cases, Grammar, ItemType, Merge};
use crate::text::{Kind, SpannedValue};

pub(crate) const CASES: [(&str, Cases); 3] =
    [("once", Cases::Once), ("count", Cases::Count), ("eof", Cases::Eof)];

/// What a config reads, with every name that its formulas can use.
pub(crate) fn read_grammar(top: &SpannedValue, replacements: &[Replacement]) -> Result<Grammar> {
    let mut input = top.read("input", read_input)?.unwrap_or_default();
    read_lets(top, replacements, &mut input)?;
    input.compile_counts()?;
    declare_loops(top, &mut input)?;
    Ok(input)
}

fn read_input(table: &SpannedValue) -> Result<Grammar> {
    table.table(keys::INPUT)?;
    let read = table.require("read", "`read = \"n m map:chars\"`, or whatever a case holds")?;
    let mut grammar = Grammar::parse(read, table.read("cases", read_cases)?.unwrap_or_default())?;
    table.refuse_without("merge", "a `value` item in `read`", grammar.has_values())?;
    grammar.merge = table.read("merge", |item| item.choice("value of `merge`", &Merge::NAMES))?;
    grammar.separators = table.read("separators", read_separators)?.unwrap_or_default();
    Ok(grammar)
}

fn read_separators(item: &SpannedValue) -> Result<String> {
    let separators: String = item.text()?.chars().filter(|c| !c.is_ascii_whitespace()).collect();
    match separators.chars().find(|c| !c.is_ascii_graphic() || c.is_ascii_digit()) {
        Some(c) => Err(item
            .error(format!("{} cannot be a separator", quoted(&c.to_string())))
            .help("a separator is a letter or a sign of ASCII")),
        None => Ok(separators),
    }
}

fn read_cases(item: &SpannedValue) -> Result<Cases> {
    if !matches!(item.kind, Kind::Table(_)) {
        let help =
            "expected \"once\", \"count\", \"eof\", or a last line as in `{ until = \"0 0\" }`";
        return item.choice("value of `cases`", &CASES).map_err(|error| error.help(help));
    }
    let until = item.table(keys::UNTIL)?.require("until", "`until = \"0 0\"`")?;
    match until.text()?.trim() {
        "" => Err(until.error("`until` needs at least one token")),
        tokens => Ok(Cases::Until(tokens.into())),
    }
}

/// Finds the tile that each cell, square and span is named after.
pub(crate) fn name_tiles(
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
        let is_repeat = input.names.iter().take(slot).any(|earlier| earlier == name);
        if name != "_" && input.items[slot].tile.is_none() && is_repeat {
            let error = Error::new(format!("{} is read twice", quoted(name)));
            return Err(input.blame(slot, error.help("choose another name")));
        }
    }
    Ok(())
}

/// Refuses a name that gives a query its start or its goal, and by chance also places a tile there.
pub(crate) fn refuse_covered_ends(
    input: &Grammar,
    tileset: &Tileset,
    queries: &[QuerySpec],
) -> Result<()> {
    for (QuerySpec { table, query, question, .. }, key) in
        queries.iter().flat_map(|spec| ["from", "to", "toward", "on"].map(|key| (spec, key)))
    {
        // What attacks a piece is asked `on` that piece.
        if key == "on" && question.own::<AttacksQuestion>().is_some_and(|own| !own.is_safe) {
            continue;
        }
        for item in table.items_under(key) {
            let text = item.as_text().unwrap_or_default().trim();
            let indexed = text.strip_suffix(']').and_then(|text| text.split_once('['));
            let name = indexed.filter(|(_, index)| !index.contains(']')).map_or(text, |it| it.0);
            let Some(id) = input.slot(name).and_then(|slot| input.items[slot].tile) else {
                continue;
            };
            let (tile, legend) = (tileset.tile(id), &tileset.legend);
            let is_meant = match tile.piece {
                // A name of one letter may be a symbol by chance, which matters unless that is floor.
                None if tile.sight == Sight::Open => {
                    let is_harmless = id >= legend.first_single && *tile == Tile::FLOOR;
                    tile.is_marked() || name.len() > 1 || is_harmless
                }
                Some(standing) if key == "from" => {
                    query.mover.piece.is_none_or(|piece| piece == standing.piece)
                        || legend.get(name).is_none()
                        || table.get("piece").is_some_and(|piece| piece.is(name))
                }
                _ => {
                    table.get("near").is_some()
                        || question.own::<PathQuestion>().is_some_and(|own| own.closest)
                }
            };
            if !is_meant {
                let error = item.error(format!(
                    "{} is a tile's name or symbol, so reading it also puts that tile on this cell",
                    quoted(name)
                ));
                return Err(error.help("give the cell another name, here and in `read`"));
            }
        }
    }
    Ok(())
}
