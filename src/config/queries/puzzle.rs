//! The keys of a query about several pieces: which pieces they choose, and the `target`.

use std::sync::Arc;

use crate::base::{Error, Result, quoted};
use crate::board::{Side, Storage, TileId};
use crate::config::board::spec::spell_size;
use crate::config::board::symbols::range_ends;
use crate::config::selection::{Selection, Usable, Vocabulary};
use crate::config::{CaseView, Catalog, Symbols, Tileset};
use crate::formula::Names;
use crate::geometry::Lattice;
use crate::input::{Grammar, ItemType};
use crate::map::{Layout, MapContent, ParsedMap};
use crate::space::positions::{Chooser, PuzzleTarget, TargetMap};
use crate::text::{Kind, SpannedValue, unknown};

/// The pieces that the words of `value` choose. Only `takes` may choose the enemy.
pub(super) fn read_choosers(
    value: &SpannedValue,
    may_be_enemy: bool,
    tileset: &Tileset,
    catalog: &mut Catalog,
) -> Result<Vec<Chooser>> {
    value.items().iter().map(|word| read_chooser(word, may_be_enemy, tileset, catalog)).collect()
}

fn read_chooser(
    word: &SpannedValue,
    may_be_enemy: bool,
    tileset: &Tileset,
    catalog: &mut Catalog,
) -> Result<Chooser> {
    let text = word.text()?;
    if let Some(id) = tileset.legend.get(text) {
        if tileset.tile(id).piece.is_none() {
            return Err(word
                .error(format!("{} is no piece", quoted(text)))
                .help("give it a piece in the legend"));
        }
        return Ok(Chooser::Symbols(tileset.piece_symbol(id).to_string()));
    }
    if let Ok(symbols) = Symbols::parse(text, &tileset.legend) {
        let legend = &tileset.legend;
        let is_known =
            !legend.numbered.is_empty() || legend.symbols().any(|(it, _)| symbols.contains(it));
        if is_known || range_ends(text).is_none() {
            return Ok(Chooser::Symbols(text.into()));
        }
    }
    let name = text.trim();
    let used = catalog.used.iter().map(|spec| &*spec.name);
    let names = Vec::from_iter(catalog.names().chain(used).map(String::from));
    let exact = names.iter().find(|known| *known == name);
    if let Some(known) =
        exact.or_else(|| names.iter().find(|it| it.len() > 1 && it.eq_ignore_ascii_case(name)))
    {
        return catalog.id(known, word).map(Chooser::Named);
    }
    let sides = Side::NAMES.map(|(name, side)| (name, Chooser::Side(side)));
    let enemy = may_be_enemy.then_some(("enemy", Chooser::Enemy));
    let words = Vec::from_iter(sides.into_iter().chain([("all", Chooser::All)]).chain(enemy));
    word.choice("piece", &words).map_err(|_| {
        let symbols = tileset.legend.symbols().filter(|&(_, id)| tileset.tile(id).piece.is_some());
        let known = words.iter().map(|(word, _)| *word).chain(symbols.map(|(symbol, _)| symbol));
        word.blame(unknown("piece", text, known.chain(names.iter().map(String::as_str))))
    })
}

pub(super) enum TargetSpec {
    Written(Arc<TargetMap>),
    /// The map that is read into this slot.
    Read(usize),
    Table(Vec<(Vec<Chooser>, Selection)>),
}

impl TargetSpec {
    pub(super) fn compile(
        value: &SpannedValue,
        (input, lattice): (&Grammar, Lattice),
        tileset: &Tileset,
        catalog: &mut Catalog,
    ) -> Result<Self> {
        if let Kind::Table(_) = value.kind {
            let entry = |(pieces, cells): &(SpannedValue, SpannedValue)| {
                let words = Vocabulary { input, lattice, legend: &tileset.legend };
                Ok((
                    read_choosers(pieces, false, tileset, catalog)?,
                    Selection::compile(cells, words)?,
                ))
            };
            return value.entries()?.iter().map(entry).collect::<Result<_>>().map(Self::Table);
        }
        let text =
            value.text().map_err(|_| value.expected("a map, or a table such as { A = [3, 4] }"))?;
        if let Some(slot) = input.slot(text.trim()) {
            if !matches!(input.items[slot].kind, ItemType::Map(_)) || input.map() == Some(slot) {
                return Err(value
                    .error(format!("{} is not a second map", quoted(text.trim())))
                    .help("read the board first, and then the target as `chars` or `tokens`"));
            }
            return Ok(Self::Read(slot));
        }
        let layout = Layout { cubic: lattice == Lattice::Cubic, ..Layout::flat(&tileset.legend) };
        let read = MapContent::written(text, None, false)
            .read(&layout)
            .map_err(|error| value.blame(error))?;
        Ok(Self::Written(Arc::new(target_map(&read.parsed, tileset))))
    }

    pub(super) fn selections(&self) -> impl Iterator<Item = &Selection> + Clone {
        let entries = if let Self::Table(entries) = self { &entries[..] } else { &[] };
        entries.iter().map(|(_, cells)| cells)
    }

    /// The slots of the names read that it depends on.
    pub(super) fn slots(&self, names: &Names) -> Vec<usize> {
        let own = if let Self::Read(slot) = *self { Some(slot) } else { None };
        self.selections().flat_map(|cells| cells.slots(names)).chain(own).collect()
    }

    /// The target for one case. `item` is where it is written.
    pub(super) fn bind(
        &self,
        item: &SpannedValue,
        view: &CaseView,
        board: &Storage,
    ) -> Result<PuzzleTarget> {
        let (evaluator, record) = (view.evaluator(board), view.record);
        let map = match self {
            Self::Written(map) => Arc::clone(map),
            Self::Read(slot) => Arc::new(target_map(
                record.other_map(*slot).unwrap_or(&<_>::default()),
                view.tileset,
            )),
            Self::Table(entries) => {
                let listed = entries.iter().map(|(choosers, selection)| {
                    let mut cells = Vec::new();
                    selection
                        .list(evaluator, record, Usable::Occupiable, &mut cells)
                        .map(|()| (choosers.clone(), cells))
                });
                return listed.collect::<Result<_>>().map(PuzzleTarget::Cells);
            }
        };
        if map.size != board.shape.size() && !evaluator.only_checks() {
            let [own, boards] =
                [map.size, board.shape.size()].map(|size| spell_size(size, board.shape.lattice));
            let error =
                Error::new(format!("the map of `target` is {own}, but the board is {boards}"));
            return Err(item.blame(
                error.help("draw all of the board, or give a table such as { A = [3, 4] }"),
            ));
        }
        Ok(PuzzleTarget::Map(map))
    }
}

fn target_map(parsed: &ParsedMap, tileset: &Tileset) -> TargetMap {
    let symbol = |id: TileId| match id.index().checked_sub(tileset.symbols.len()) {
        None => tileset.tile(id).piece.map(|_| Arc::clone(tileset.piece_symbol(id))),
        Some(place) => {
            let (numeral, mut symbol) = (parsed.numbers[place], String::new());
            tileset.legend.spell(numeral, &mut symbol);
            tileset.tile(tileset.legend.meaning(numeral).1.like).piece.map(|_| symbol.into())
        }
    };
    TargetMap {
        size: parsed.size(),
        symbols: (0..parsed.tiles.len()).map(|at| symbol(parsed.tiles.get(at))).collect(),
    }
}
