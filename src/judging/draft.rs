//! One case of an input as plain data, which can be drawn, repaired, shrunk and written.

use std::ops::RangeInclusive;

use crate::base::Result;
use crate::config::{Ground, PlanData, Scope};
use crate::geometry::Shape;
use crate::input::{ItemType, ItemValue, Record};
use crate::map::{ParsedMap, Symbol};

pub(super) type Integers = RangeInclusive<i64>;

#[derive(Clone, Default)]
pub(super) struct Draft {
    /// The entries of each slot.
    pub(super) items: Vec<Vec<ItemValue>>,
    pub(super) map: SymbolMap,
    /// The maps that are read after the board's, such as a target. They have its size.
    pub(super) later_maps: Vec<SymbolMap>,
    /// The texts of the words. A word's entry ends in its place among these.
    pub(super) words: Vec<String>,
    /// What a FEN has after its board.
    pub(super) fen_tail: String,
}

/// A case's map, which is empty if the problem reads none.
#[derive(Clone, Default)]
pub(super) struct SymbolMap {
    /// The layers, rows and columns.
    pub(super) size: [usize; 3],
    /// In reading order.
    pub(super) cells: Vec<Symbol>,
}

/// What a single integer is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum IntegerRole {
    /// The size of the board depends on it.
    Side,
    /// The length of a list or of a word depends on it.
    Count,
    Free,
}

impl IntegerRole {
    pub(super) fn of(plan: &PlanData, slot: usize) -> Self {
        if plan.board.slots.contains(&slot) {
            Self::Side
        } else if plan.input.items.iter().any(|item| item.is_counted_by(slot))
            || plan
                .input
                .words()
                .filter_map(|word| plan.constraints.bounds(word))
                .any(|it| it.slots().contains(&slot))
        {
            Self::Count
        } else {
            Self::Free
        }
    }
}

/// The slots that hold a single integer.
pub(super) fn number_slots(plan: &PlanData) -> impl Iterator<Item = usize> {
    (0..plan.input.items.len()).filter(|&slot| plan.input.items[slot].is_number())
}

/// The slots whose entries are cells.
pub(super) fn cell_slots(plan: &PlanData) -> impl Iterator<Item = usize> {
    (0..plan.input.items.len()).filter(|&slot| plan.input.items[slot].kind.has_cells())
}

/// The slots whose entries end in a number that no length depends on.
pub(super) fn free_slots(plan: &PlanData) -> impl Iterator<Item = usize> {
    let slots = 0..plan.input.items.len();
    let numbered = slots.filter(|&slot| plan.input.items[slot].kind.ends_in_number());
    numbered.filter(|&slot| IntegerRole::of(plan, slot) == IntegerRole::Free)
}

/// The values that a slot may have in a case, if it has bounds.
pub(super) fn range_of(plan: &PlanData, slot: usize, case: &Record) -> Result<Option<Integers>> {
    plan.constraints.bounds(slot).map(|bounds| bounds.resolve(case)).transpose()
}

impl Draft {
    /// Every single integer is 1, and there is nothing else.
    pub(super) fn new(plan: &PlanData) -> Self {
        let items = vec![Vec::new(); plan.input.items.len()];
        let mut draft = Self { items, ..Self::default() };
        for slot in number_slots(plan) {
            draft.items[slot].push(ItemValue::default());
            draft.set_number(slot, 1);
        }
        draft
    }

    /// The case that has been read into `record`, and not yet bound.
    pub(super) fn of(plan: &PlanData, record: &Record) -> Self {
        let items = (0..plan.input.items.len()).map(|slot| record.entries(slot).into()).collect();
        let spelt = |parsed: &ParsedMap| {
            let symbol = |at| parsed.symbol(parsed.tiles.get(at), &plan.tileset.legend);
            let cells = (0..parsed.tiles.len()).map(symbol).collect();
            SymbolMap { size: parsed.size().map(|side| side as usize), cells }
        };
        let later_maps = (0..plan.input.items.len()).filter_map(|slot| record.other_map(slot));
        let fen = plan.input.map().filter(|&slot| plan.input.items[slot].kind == ItemType::Fen);
        let fen = fen.map(|slot| record.value(slot));
        let fen = fen.as_ref().and_then(|fen| fen.as_text()).unwrap_or("");
        let mut draft = Self {
            items,
            words: Vec::new(),
            map: spelt(&record.parsed),
            later_maps: later_maps.map(spelt).collect(),
            fen_tail: fen.find([' ', '[']).map_or("", |at| &fen[at..]).into(),
        };
        for slot in plan.input.words() {
            draft.items[slot] = record
                .words(slot)
                .map(|(entry, word)| draft.add_word(*entry, word.into()))
                .collect();
        }
        draft
    }

    /// `entry`, as one that stands for this `word`.
    pub(super) fn add_word(&mut self, mut entry: ItemValue, word: String) -> ItemValue {
        entry.numbers[3] = self.words.len() as i64;
        self.words.push(word);
        entry
    }

    pub(super) fn maps(&self) -> impl Iterator<Item = &SymbolMap> {
        [&self.map].into_iter().chain(&self.later_maps)
    }

    /// Changes a cell of the board's map, and one like it in each later map, so that a target keeps
    /// the board's pieces.
    pub(super) fn replace_symbol(&mut self, at: usize, new: Symbol) {
        let old = std::mem::replace(&mut self.map.cells[at], new);
        for SymbolMap { cells, .. } in &mut self.later_maps {
            let like = [at].into_iter().chain(0..cells.len()).find(|&other| cells[other] == old);
            like.into_iter().for_each(|other| cells[other] = new);
        }
    }

    pub(super) fn number(&self, slot: usize) -> i64 {
        self.items[slot][0].numbers[3]
    }

    pub(super) fn set_number(&mut self, slot: usize, number: i64) {
        self.items[slot][0].numbers[3] = number;
    }

    /// What formulas see of it.
    pub(super) fn record(&self, plan: &PlanData) -> Record {
        Record::of_entries(&plan.input, plan.board.outline, &self.items, &self.words)
    }

    pub(super) fn shape(&self, plan: &PlanData) -> Result<Shape> {
        let (board, record) = (&plan.board, &self.record(plan));
        match &board.ground {
            Ground::Fill => board.shape(record, None),
            Ground::Map(parsed) => board.shape(record, Some(parsed.size())),
            Ground::Read => board.shape(record, Some(self.map.size.map(|side| side as i64))),
            Ground::Generated(plugin) => {
                let scope = Scope::new(&plan.input.names, Some(record), None);
                let shape = board.generator(plugin, &scope)?.shape();
                Ok(Shape { origin: board.outline.origin, ..shape })
            }
        }
    }

    /// How many cells of a map, entries and letters it has.
    pub(super) fn len(&self) -> usize {
        self.map.cells.len()
            + self.items.iter().map(Vec::len).sum::<usize>()
            + self.words.iter().map(String::len).sum::<usize>()
    }
}

/// The layer, row and column of the cell with this `index`, in a block of this `size`.
#[inline]
pub(super) fn parts_of(index: usize, [_, rows, cols]: [usize; 3]) -> [usize; 3] {
    [index / cols / rows, index / cols % rows, index % cols]
}
