//! What one case has read, in buffers that the next case reuses.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::grammar::{Derived, Grammar, ItemType, ReadItem, Repeat};
use super::merge::{Merge, merged};
use crate::base::{Error, Number, Result, limits};
use crate::board::{TileId, Tiles};
use crate::formula::{Outline, Provenance};
use crate::geometry::{Node, Shape, Square};
use crate::map::{Layout, Legend, ParsedMap, Spelling, read_fen, read_judge_map};
use crate::text::{Reader, Value, as_text};

#[derive(Clone, Default)]
pub(crate) struct Record {
    slots: Vec<Slot>,
    /// The values of the config's own names, whose slots follow. `None` is for one that has none yet.
    own: Vec<Option<Value>>,
    pub(crate) parsed: ParsedMap,
    pub(crate) outline: Outline,
}

#[derive(Clone, Default)]
struct Slot {
    kind: ItemType,
    repeated: bool,
    entries: Vec<ItemValue>,
    /// The squares as they were typed, the pieces' symbols or the words, one after another; or the FEN.
    text: String,
    /// A map as rows of symbols, made only if a template or an expression mentions it.
    rows: Option<Value>,
    /// A map that is not the board's.
    other_map: Option<Box<ParsedMap>>,
}

/// One value of an item, of which a repeated item has many.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ItemValue {
    /// A cell's layer, row and column, and a span's last column or a value; or a square's rank and file in
    /// the middle two. An integer is the last.
    pub(crate) numbers: [i64; 4],
    pub(crate) line: u64,
    /// A piece's tile.
    pub(crate) tile: TileId,
    /// Where its part of the slot's text ends.
    text_end: u32,
}

impl Record {
    pub(crate) fn new(input: &Grammar, shape: Shape) -> Self {
        let slot = |(place, item): (usize, &ReadItem)| Slot {
            kind: item.kind,
            repeated: item.is_list(),
            other_map: (item.kind.is_map() && input.map() != Some(place)).then(Box::default),
            ..Slot::default()
        };
        let outline = Outline { shape, has_size: false };
        let fixed = |slot| match input.names.provenance(slot) {
            Provenance::Fixed(value) => Some(value.clone()),
            Provenance::Read | Provenance::Derived(_) | Provenance::Looped => None,
        };
        let own = (input.items.len()..input.names.len()).map(fixed).collect();
        Self {
            slots: input.items.iter().enumerate().map(slot).collect(),
            own,
            outline,
            ..Self::default()
        }
    }

    /// A record of these entries for each slot. It has no map, and no text but its words, each of which is
    /// given by its place among the `words`.
    pub(crate) fn of_entries(
        input: &Grammar,
        shape: Shape,
        entries: &[Vec<ItemValue>],
        words: &[String],
    ) -> Self {
        let mut record = Self::new(input, shape);
        for (slot, entries) in record.slots.iter_mut().zip(entries) {
            for &entry in entries {
                if slot.kind == ItemType::Word {
                    slot.text += &words[entry.numbers[3] as usize];
                }
                slot.entries.push(ItemValue { text_end: slot.text.len() as u32, ..entry });
            }
        }
        // One that cannot be worked out is `none`. The validator says why, if that is still so at the end.
        for derived in &input.derived {
            record.set_own(derived.slot, record.derive(derived).ok());
        }
        record
    }

    fn derive(&self, Derived { expression, item, .. }: &Derived) -> Result<Value> {
        let value = expression.evaluate(&self.outline, |slot| self.value(slot));
        value.map_err(|error| item.blame(error))
    }

    /// Works out the values of [let] that have waited for `slot` to be read.
    pub(crate) fn derive_after(&mut self, input: &Grammar, slot: usize) -> Result<()> {
        for derived in input.derived.iter().filter(|derived| derived.last_source == slot) {
            self.set_own(derived.slot, Some(self.derive(derived)?));
        }
        Ok(())
    }

    pub(crate) fn set_own(&mut self, slot: usize, value: Option<Value>) {
        self.own[slot - self.slots.len()] = value;
    }

    pub(crate) fn entries(&self, slot: usize) -> &[ItemValue] {
        &self.slots[slot].entries
    }

    /// Each entry of a slot of words, with its text.
    pub(crate) fn words(&self, slot: usize) -> impl Iterator<Item = (&ItemValue, &str)> {
        let slot = &self.slots[slot];
        slot.entries.iter().enumerate().map(|(index, entry)| (entry, slot.text_of(index)))
    }

    /// Reads the item of `slot`, which is no map.
    #[inline]
    pub(crate) fn read_item(
        &mut self,
        input: &Grammar,
        slot: usize,
        legend: &Legend,
        reader: &mut Reader,
    ) -> Result<()> {
        let item = &input.items[slot];
        // One flat cell over the last case's: what small cases are made of, so it is kept short.
        if let (ItemType::Cell, Repeat::Once) = (item.kind, &item.repeat)
            && self.outline.shape.lattice.parts() == 2
            && let [entry] = &mut self.slots[slot].entries[..]
        {
            entry.numbers[1] = reader.integer(&item.labels[1])?;
            entry.numbers[2] = reader.integer(&item.labels[2])?;
            entry.line = reader.line();
            return Ok(());
        }
        self.read_entries(input, slot, legend, reader)
    }

    #[inline(never)]
    fn read_entries(
        &mut self,
        input: &Grammar,
        slot: usize,
        legend: &Legend,
        reader: &mut Reader,
    ) -> Result<()> {
        let item = &input.items[slot];
        let locate = |error: Error| if error.is_located() { error } else { reader.locate(error) };
        let count = self.count(input, slot).map_err(locate)?;
        let Slot { entries, text, .. } = &mut self.slots[slot];
        entries.clear();
        text.clear();
        while count
            .map_or_else(|| reader.skip_to_token_in_block(), |count| Ok(entries.len() < count))?
        {
            let mut entry = match item.kind {
                ItemType::Square | ItemType::Piece | ItemType::Word => {
                    read_token(item, legend, reader, text)?
                }
                _ => ItemValue::default(),
            };
            for index in item.kind.integers(self.outline.shape.lattice.parts()) {
                entry.numbers[index] = reader.integer(&item.labels[index])?;
            }
            entry.line = reader.line();
            limits::LISTED_CELLS.check(entries.len() + 1)?;
            entries.push(entry);
        }
        Ok(())
    }

    /// How many entries the item of `slot` has, by what comes before it; `None` for an open list.
    #[inline]
    pub(crate) fn count(&self, input: &Grammar, slot: usize) -> Result<Option<usize>> {
        let count = match &input.items[slot].repeat {
            Repeat::Once => return Ok(Some(1)),
            Repeat::Times(count) => count,
            Repeat::Open => return Ok(None),
        };
        let count = count.evaluate(&self.outline, |slot| self.value(slot));
        match count.map_err(|error| input.blame(slot, error))? {
            Value::Number(Number::Whole(count @ 0..)) => {
                Ok(Some(count.try_into().unwrap_or(usize::MAX)))
            }
            Value::Number(count) => Err(Error::new(format!(
                "expected a count of `{}` of 0 or more, found {count}",
                &input.names[slot]
            ))),
            _ => Err(input.blame(slot, Error::new("the count after `*` must be a number"))),
        }
    }

    pub(crate) fn read_map(
        &mut self,
        slot: usize,
        layout: &Layout,
        reader: &mut Reader,
    ) -> Result<()> {
        let ItemType::Map(spelling) = self.slots[slot].kind else {
            if !reader.skip_blanks()? {
                return Err(reader.expected("a FEN"));
            }
            let line = as_text(reader.peek_line()?.unwrap_or_default());
            let (len, read) = (line.len(), read_fen(line, None, layout, &mut self.parsed));
            line.trim().clone_into(&mut self.slots[slot].text);
            reader.advance(len);
            return read.map_err(|error| reader.locate(error));
        };
        let Some(other) = &mut self.slots[slot].other_map else {
            return read_judge_map(reader, spelling, layout, &mut self.parsed);
        };
        read_judge_map(
            reader,
            spelling,
            &Layout { size: Some(self.parsed.size()), ..*layout },
            other,
        )
    }

    /// The map of `slot`, if it has one that is not the board's.
    pub(crate) fn other_map(&self, slot: usize) -> Option<&ParsedMap> {
        self.slots.get(slot)?.other_map.as_deref()
    }

    /// Keeps the map as rows of symbols, before the board takes its tiles.
    pub(crate) fn spell_map(&mut self, slot: usize, symbols: &[Arc<str>], legend: &Legend) {
        let ItemType::Map(spelling) = self.slots[slot].kind else { return };
        let parsed = self.other_map(slot).unwrap_or(&self.parsed);
        let numbers = parsed.numbers.iter().map(|&numeral| {
            let mut symbol = String::new();
            legend.spell(numeral, &mut symbol);
            symbol.into()
        });
        let spelt: Arc<(Tiles, Vec<Arc<str>>)> =
            Arc::new((parsed.tiles.clone(), symbols.iter().cloned().chain(numbers).collect()));
        let [layers, rows, cols] = parsed.size().map(|side| side as usize);
        // A template that reads `map[r][c]` asks for a row once for each cell.
        let texts: Arc<[OnceLock<Value>]> = (0..layers * rows).map(|_| OnceLock::new()).collect();
        let row = move |line: usize| {
            let spelt = Arc::clone(&spelt);
            let symbol =
                move |col: usize| Arc::clone(&spelt.1[spelt.0.get(line * cols + col).index()]);
            match spelling {
                Spelling::Chars => {
                    let spell = || {
                        Value::text(&(0..cols).fold(String::new(), |row, col| row + &symbol(col)))
                    };
                    texts[line].get_or_init(spell).clone()
                }
                Spelling::Tokens => Value::list(cols, move |col| Value::Text(symbol(col))),
            }
        };
        let layer = move |layer: usize| {
            let row = row.clone();
            Value::list(rows, move |index| row(layer * rows + index))
        };
        let has_layers = self.outline.shape.lattice.parts() == 3;
        self.slots[slot].rows =
            Some(if has_layers { Value::list(layers, layer) } else { layer(0) });
    }

    /// What a template or an expression sees of a slot.
    #[inline]
    pub(crate) fn value(&self, slot: usize) -> Value {
        match self.slots.get(slot) {
            Some(Slot { kind: ItemType::Integer, repeated: false, entries, .. })
                if !entries.is_empty() =>
            {
                Value::whole(entries[0].numbers[3])
            }
            Some(slot) => self.other_value(slot),
            None => self.own_value(slot).cloned().unwrap_or(Value::None),
        }
    }

    /// Takes away the values that the names of `for` last had.
    pub(crate) fn clear_looped(&mut self, input: &Grammar) {
        let slots = self.slots.len()..input.names.len();
        slots.filter(|&slot| input.names.is_looped(slot)).for_each(|slot| self.set_own(slot, None));
    }

    /// The value of one of the config's own names, if it has one now.
    pub(crate) fn own_value(&self, slot: usize) -> Option<&Value> {
        self.own.get(slot.checked_sub(self.slots.len())?)?.as_ref()
    }

    fn other_value(&self, slot: &Slot) -> Value {
        let parts = self.outline.shape.lattice.parts();
        let entry = |index: usize| {
            let [layer, row, col, last] = slot.entries[index].numbers;
            let text = || Value::text(slot.text_of(index));
            let numbers = [layer, row, col].into_iter().skip(3 - parts).map(Value::whole);
            match slot.kind {
                ItemType::Cell => Value::Cell { numbers: [layer, row, col], parts: parts as u8 },
                ItemType::Square | ItemType::Word => text(),
                ItemType::Span | ItemType::Value => {
                    Value::collect(numbers.chain([Value::whole(last)]))
                }
                ItemType::Piece => Value::collect([text()].into_iter().chain(numbers)),
                ItemType::Integer | ItemType::Fen | ItemType::Map(_) => Value::whole(last),
            }
        };
        match slot.kind {
            ItemType::Fen => Value::text(&slot.text),
            ItemType::Map(_) => slot.rows.clone().unwrap_or(Value::None),
            _ if slot.repeated => Value::collect((0..slot.entries.len()).map(entry)),
            _ if slot.entries.is_empty() => Value::None,
            _ => entry(0),
        }
    }

    /// Calls `visit` with each cell of a slot, and the tile if it holds pieces.
    #[inline(always)]
    pub(crate) fn each_cell(
        &self,
        slot: usize,
        shape: &Shape,
        mut visit: impl FnMut(Node, TileId) -> Result<()>,
    ) -> Result<()> {
        let Slot { kind, entries, .. } = &self.slots[slot];
        if let (ItemType::Cell, &[ItemValue { numbers: [layer, row, col, _], tile, .. }]) =
            (kind, &entries[..])
            && let Some(node) = shape.find([layer, row, col])
        {
            return visit(node, tile);
        }
        self.slots[slot].each_cell(shape, &mut visit)
    }

    /// The value that was read for each cell. With no way to `merge`, a cell may have only one.
    pub(crate) fn values(
        &self,
        shape: &Shape,
        merge: Option<Merge>,
    ) -> Result<FxHashMap<Node, i64>> {
        let mut values = FxHashMap::default();
        for slot in self.slots.iter().filter(|slot| slot.kind == ItemType::Value) {
            values.reserve(slot.entries.len());
            let mut entries = slot.entries.iter();
            slot.each_cell(shape, &mut |node, _| {
                let entry = entries.next().copied().unwrap_or_default();
                let later = entry.numbers[3];
                if let Some(earlier) = values.insert(node, later) {
                    let fault = |what: &str| {
                        Error::new(format!("line {}: {} {what}", entry.line, shape.label(node)))
                    };
                    values.insert(node, merged(merge, earlier, later, fault)?);
                }
                Ok(())
            })?;
        }
        Ok(values)
    }

    /// Whether a slot differs from `before`, which is then brought up to date. A map always does,
    /// and so does text.
    pub(crate) fn has_changed(&self, slot: usize, before: &mut Vec<[i64; 4]>) -> bool {
        let Slot { kind, entries, .. } = &self.slots[slot];
        let now = entries.iter().map(|entry| entry.numbers);
        let changed = kind.is_map()
            || matches!(kind, ItemType::Piece | ItemType::Word)
            || !now.clone().eq(before.iter().copied());
        before.clear();
        before.extend(now);
        changed
    }
}

impl Slot {
    fn text_of(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.entries[before].text_end);
        &self.text[start as usize..self.entries[index].text_end as usize]
    }

    #[inline(never)]
    fn each_cell(
        &self,
        shape: &Shape,
        visit: &mut dyn FnMut(Node, TileId) -> Result<()>,
    ) -> Result<()> {
        for &ItemValue { numbers: [layer, row, col, last], line, tile, .. } in &self.entries {
            let located = |error: Error| error.context(format_args!("line {line}"));
            let first = match self.kind {
                ItemType::Square => Square { file: col, rank: row }.locate(shape),
                _ => shape.locate([layer, row, col]),
            };
            let first = first.map_err(located)?;
            if self.kind != ItemType::Span {
                visit(first, tile)?;
            } else if last < col {
                return Err(located(Error::new(format!(
                    "expected a span's last column to be at least its first, {col}, found {last}"
                ))));
            } else {
                let last = shape.locate([layer, row, last]).map_err(located)?;
                limits::DENSE_CELLS.check(last.0 - first.0).map_err(located)?;
                (first.0..=last.0).try_for_each(|id| visit(Node(id), tile))?;
            }
        }
        Ok(())
    }
}

/// Reads a square, a word or the symbol of a piece, and adds it to `text`.
fn read_token(
    item: &ReadItem,
    legend: &Legend,
    reader: &mut Reader,
    text: &mut String,
) -> Result<ItemValue> {
    let mut entry = ItemValue::default();
    if item.kind == ItemType::Square {
        let Some(Square { file, rank }) = Square::parse(reader.peek()?.unwrap_or_default()) else {
            return Err(reader.expected(&format!("a square such as e4 for {}", item.labels[3])));
        };
        entry.numbers = [0, rank, file, 0];
        text.push_str(reader.token("")?);
    } else if item.kind == ItemType::Word {
        text.push_str(reader.token(&item.labels[3])?);
        limits::WORD_BYTES.check(text.len()).map_err(|error| reader.locate(error))?;
    } else {
        let symbol = reader.token(&item.labels[3])?;
        text.push_str(symbol);
        let tile = legend.get(symbol).ok_or_else(|| legend.unknown(symbol));
        entry.tile = tile.map_err(|error| reader.locate(error))?;
    }
    Ok(ItemValue { text_end: text.len() as u32, ..entry })
}
