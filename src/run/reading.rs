//! Reads one case of a judge's input into a session.

use super::Session;
use crate::base::Result;
use crate::config::PlanData;
use crate::input::{ItemType, ReadItem, Record};
use crate::text::{Blanks, Reader};

impl Session {
    /// Reads the items of one case.
    #[inline]
    pub(crate) fn read(&mut self, reader: &mut Reader) -> Result<()> {
        (0..self.plan.input.items.len()).try_for_each(|slot| self.read_item(slot, reader))
    }

    #[inline(always)]
    pub(crate) fn read_item(&mut self, slot: usize, reader: &mut Reader) -> Result<()> {
        let PlanData { input, tileset, .. } = &*self.plan;
        match input.items[slot].kind {
            kind if kind.is_map() => self.read_map(slot, kind, reader)?,
            _ => self.record.read_item(input, slot, &tileset.legend, reader)?,
        }
        if self.reads_plainly { Ok(()) } else { self.follow_item(slot, reader) }
    }

    /// Does what falls between the item of `slot` and the next.
    #[inline(never)]
    fn follow_item(&mut self, slot: usize, reader: &mut Reader) -> Result<()> {
        let PlanData { input, board, constraints, .. } = &*self.plan;
        if let (Some(letters), ItemType::Word) = (&constraints.letters, input.items[slot].kind) {
            letters.check(&self.record, slot)?;
        }
        self.record.derive_after(input, slot)?;
        let (item, separators) = (&input.items[slot], input.separators_before(slot + 1));
        if !input.separators.is_empty() && item.is_verbatim() != separators.is_empty() {
            if !item.is_verbatim() {
                reader.skip_trailing()?;
            }
            reader.blanks = Blanks::with(separators);
        }
        // An open list is not ended by a blank line that belongs to the item before it.
        let is_next_open =
            input.items.get(slot + 1).or(input.items.first()).is_some_and(ReadItem::is_open_list);
        if is_next_open {
            let ends_in_one = matches!(item.kind, ItemType::Map(_)) && !board.has_size();
            let stated = item.line_ends.saturating_sub(1 + usize::from(item.is_open_list()));
            for _ in 0..stated.max(ends_in_one.into()) {
                reader.skip_to_token_in_block()?;
            }
        }
        Ok(())
    }

    /// What has been read. Its map is gone once the case is bound.
    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    #[inline(never)]
    fn read_map(&mut self, slot: usize, kind: ItemType, reader: &mut Reader) -> Result<()> {
        let PlanData { tileset, board, constraints, .. } = &*self.plan;
        // The names in a FEN's size may be read after it.
        let size = if kind == ItemType::Fen && !board.slots.is_empty() {
            None
        } else {
            board.given_size(&self.record).map_err(|error| reader.locate(error))?
        };
        self.record.read_map(slot, &board.layout(tileset, size), reader)?;
        if !self.is_validated
            && let Some(alphabet) = &constraints.alphabet
            && let Some(stray) = alphabet.stray_in(&self.record.parsed, &tileset.legend)
        {
            return Err(alphabet.refusal(stray, tileset));
        }
        if self.spells_map || self.record.other_map(slot).is_some() {
            self.record.spell_map(slot, &tileset.symbols, &tileset.legend);
        }
        Ok(())
    }
}
