//! What is noted while a program runs, and the measure of a value against the limits.

use std::collections::BTreeMap;

use minijinja::value::ValueKind;
use minijinja::{State, Value as Jinja};

use super::faults::{Evaluated, invalid};
use super::holdings::Holdings;
use super::values::{Entries, Sequence};
use crate::base::{Result, limits};

/// So many items are measured for one step of work.
const ITEMS_IN_A_STEP: u64 = 4;

#[derive(Default)]
pub(super) struct Watch {
    pub(super) holdings: Holdings,
    /// The bytes printed, into the output or into a captured block.
    pub(super) printed: u64,
    /// Whether some list or map holds a namespace.
    pub(super) holds_namespace: bool,
    /// The namespaces that have been given another to hold.
    pub(super) holders: Vec<Jinja>,
    /// The work done when a namespace was last measured.
    pub(super) measured_at: u64,
}

impl Watch {
    pub(super) fn of<'a>(state: &'a mut State) -> &'a mut Self {
        state.get_or_insert_extension_with(Self::default)
    }
}

/// Any map but a literal one or a record may change after it is measured.
pub(super) fn is_namespace(value: &Jinja) -> bool {
    value.kind() == ValueKind::Map
        && value.downcast_object_ref::<BTreeMap<Jinja, Jinja>>().is_none()
        && value.downcast_object_ref::<Entries>().is_none()
}

/// The size of a value, with all that it holds.
#[derive(Default)]
pub(super) struct ValueSize<'a> {
    /// Its text has at least so many bytes.
    pub(super) bytes: u64,
    items: u64,
    holds_namespace: bool,
    /// A namespace that is about to hold the value, and so must not be in it.
    holder: Option<&'a Jinja>,
}

impl<'a> ValueSize<'a> {
    /// Refuses a value too deep, too long or with too much text.
    pub(super) fn of(
        state: &mut State,
        value: &Jinja,
        holder: Option<&'a Jinja>,
    ) -> Evaluated<Self> {
        let mut measure = Self { holder, ..Self::default() };
        measure.add(value, 0).map_err(invalid)?;
        state.consume_fuel(measure.items / ITEMS_IN_A_STEP)?;
        if measure.holds_namespace {
            Watch::of(state).holds_namespace = true;
        }
        Ok(measure)
    }

    fn add(&mut self, value: &Jinja, depth: usize) -> Result<()> {
        limits::NESTING.check(depth)?;
        self.items += 1;
        self.bytes += value.as_str().map_or(1, |text| text.len().max(1)) as u64;
        limits::OUTPUT_BYTES.check(self.bytes)?;
        if value.as_object().is_none() || value.downcast_object_ref::<Sequence>().is_some() {
            return Ok(());
        }
        if is_namespace(value) {
            self.holds_namespace |= depth > 0;
            if self.holder.is_some_and(|holder| minijinja::tests::is_sameas(holder, value)) {
                return Err(limits::NESTING.passed());
            }
        }
        limits::LIST_ITEMS.check(value.len().unwrap_or(0))?;
        for item in value.try_iter().into_iter().flatten() {
            if value.kind() == ValueKind::Map {
                self.add(&value.get_item(&item).unwrap_or_default(), depth + 1)?;
            }
            self.add(&item, depth + 1)?;
        }
        Ok(())
    }
}
