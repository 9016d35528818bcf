//! The memory of the large lists and strings that a program holds at once.

use std::sync::{Arc, Weak};

use minijinja::Value as Jinja;

use crate::base::{Result, limits};

/// Fuel bounds the memory of values smaller than this, since each takes a step of work to make.
const LARGE_BYTES: u64 = 1024;

/// A value that the program may have dropped since.
enum Held {
    List(Weak<Vec<Jinja>>),
    Text(Weak<str>),
}

#[derive(Default)]
pub(super) struct Holdings {
    values: Vec<(Held, u64)>,
    bytes: u64,
    /// How many bytes were left when the dropped values were last forgotten.
    live_bytes: u64,
}

pub(super) fn bytes_of_list(len: usize) -> u64 {
    (len as u64).saturating_mul(size_of::<Jinja>() as u64)
}

impl Holdings {
    /// Refuses to make a value of so many `bytes`, if too much would then be held.
    pub(super) fn make_room(&mut self, bytes: u64) -> Result<()> {
        let total = self.bytes.saturating_add(bytes);
        // A dropped string keeps its memory until it is forgotten here.
        if total > limits::HELD_BYTES.most.min(2 * self.live_bytes + (1 << 20)) {
            self.values.retain(|(held, _)| match held {
                Held::List(list) => list.strong_count() > 0,
                Held::Text(text) => text.strong_count() > 0,
            });
            self.bytes = self.values.iter().map(|(_, bytes)| bytes).sum();
            self.live_bytes = self.bytes;
        }
        limits::HELD_BYTES.check(self.bytes.saturating_add(bytes))
    }

    /// Counts a value that was just made.
    pub(super) fn add(&mut self, value: &Jinja) -> Result<()> {
        let (held, bytes) = if let Some(list) = value.downcast_object::<Vec<Jinja>>() {
            (Held::List(Arc::downgrade(&list)), bytes_of_list(list.len()))
        } else if let Some(text) = value.as_str().filter(|text| text.len() as u64 >= LARGE_BYTES) {
            let shared = value.to_str().unwrap_or_default();
            (Held::Text(Arc::downgrade(&shared)), text.len() as u64)
        } else {
            return Ok(());
        };
        let is_known = |(known, _): &(Held, u64)| match (known, &held) {
            (Held::List(known), Held::List(list)) => known.ptr_eq(list),
            (Held::Text(known), Held::Text(text)) => known.ptr_eq(text),
            (Held::List(_), Held::Text(_)) | (Held::Text(_), Held::List(_)) => false,
        };
        // A filter may hand on the value that it was given.
        if bytes >= LARGE_BYTES && !self.values.last().is_some_and(is_known) {
            self.make_room(bytes)?;
            self.values.push((held, bytes));
            self.bytes += bytes;
        }
        Ok(())
    }
}
