//! The `table` filter: prints a grid or a mask as rows of text.

use super::printer::PaddedText;
use super::{Printer, Table, lookup};
use crate::base::{Error, Number, Result, limits};

/// The text of a whole number below this is kept, once it has been printed in a large table.
const REMEMBERED: i64 = 8191;

#[derive(Clone, Copy, Debug)]
enum Align {
    Left,
    Right,
    Center,
}

pub(super) enum StyleKey {
    Sep,
    Width,
    Align,
    None,
}

#[derive(Clone, Debug)]
pub(crate) struct TableStyle {
    sep: String,
    width: usize,
    align: Align,
    none: String,
}

impl Default for TableStyle {
    fn default() -> Self {
        Self { sep: " ".into(), width: 0, align: Align::Right, none: "-1".into() }
    }
}

impl TableStyle {
    /// The filter's arguments, in the order it takes them without names.
    pub(super) const KEYS: [(&str, StyleKey); 4] = [
        ("sep", StyleKey::Sep),
        ("width", StyleKey::Width),
        ("align", StyleKey::Align),
        ("none", StyleKey::None),
    ];

    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<()> {
        const ALIGNS: [(&str, Align); 3] =
            [("left", Align::Left), ("right", Align::Right), ("center", Align::Center)];
        limits::TAG_BYTES.check(value.len())?;
        match lookup("argument of `table`", key, &Self::KEYS)? {
            StyleKey::Sep => self.sep = value.into(),
            StyleKey::Width => {
                let width = value.parse().ok().filter(|&width| width <= 1000);
                self.width = width
                    .ok_or_else(|| Error::new("`width` must be a whole number from 0 to 1000"))?;
            }
            StyleKey::Align => self.align = *lookup("alignment", value, &ALIGNS)?,
            StyleKey::None => self.none = value.into(),
        }
        Ok(())
    }

    /// Prints `text` padded to the width, then the separator.
    pub(super) fn pad(&self, text: &str, out: &mut Printer) {
        let spare = self.width.saturating_sub(text.chars().count());
        let before = match self.align {
            Align::Left => 0,
            Align::Right => spare,
            Align::Center => spare / 2,
        };
        out.text.resize(out.text.len() + before, b' ');
        out.put(text.as_bytes());
        out.text.resize(out.text.len() + spare - before, b' ');
        out.put(self.sep.as_bytes());
    }

    /// Takes back the separator after a row's last entry.
    pub(super) fn end_row(&self, out: &mut Printer) {
        out.text.truncate(out.text.len() - self.sep.len());
    }

    pub(super) fn entry(&self, entry: Option<Number>, out: &mut Printer) {
        match entry {
            None => self.pad(&self.none, out),
            Some(Number::Whole(value)) => self.pad(itoa::Buffer::new().format(value), out),
            Some(other) => self.pad(&other.to_string(), out),
        }
    }

    /// Prints the rows with no final newline, and a blank line between layers.
    pub(crate) fn print(&self, table: &dyn Table, out: &mut Printer) -> Result<()> {
        let [layers, rows, cols] = table.shape().size().map(|side| side as usize);
        let lines = layers * rows;
        // A large table repeats few values, so each is formatted once. Slot 0 is for none.
        let slots = if lines * cols > 4096 { 1 + REMEMBERED as usize } else { 0 };
        let mut blocks = vec![PaddedText::default(); slots];
        let mut entries = [None; 256];
        for line in 0..lines {
            if line > 0 {
                out.put(if line % rows == 0 { b"\n\n" } else { b"\n" });
            }
            for col in (0..cols).step_by(entries.len()) {
                out.spill()?;
                let entries = &mut entries[..(cols - col).min(256)];
                table.read(line * cols + col, entries);
                for &entry in &*entries {
                    self.remembered_entry(entry, &mut blocks, out);
                }
            }
            self.end_row(out);
        }
        Ok(())
    }

    #[inline]
    fn remembered_entry(
        &self,
        entry: Option<Number>,
        blocks: &mut [PaddedText],
        out: &mut Printer,
    ) {
        let slot = match entry {
            None => 0,
            Some(Number::Whole(value @ 0..REMEMBERED)) => value as usize + 1,
            Some(_) => usize::MAX,
        };
        match blocks.get_mut(slot) {
            Some(block) if block.len > 0 => out.put_block(block),
            block => {
                let start = out.text.len();
                self.entry(entry, out);
                if let Some(block) = block {
                    *block = PaddedText::new(&out.text[start..]).unwrap_or_default();
                }
            }
        }
    }
}
