//! The names that a config gives to values of its own. Each has a slot, which is its place in the list.

use crate::text::Value;

/// The names read come first, then those of `[let]`, and then those of `for`.
#[derive(Clone, Default)]
pub(crate) struct Names(Vec<(String, Provenance)>);

/// Where the value of a name comes from.
#[derive(Clone)]
pub(crate) enum Provenance {
    Read,
    /// It is the same in every case.
    Fixed(Value),
    /// It is worked out from the names read into these slots, which are in order.
    Derived(Vec<usize>),
    /// It is each item of a query's `for` in turn.
    Looped,
}

impl Names {
    pub(crate) const NONE: &Self = &Self(Vec::new());

    /// Gives the new slot.
    pub(crate) fn add(&mut self, name: &str, provenance: Provenance) -> usize {
        self.0.push((name.into(), provenance));
        self.0.len() - 1
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    pub(crate) fn provenance(&self, slot: usize) -> &Provenance {
        &self.0[slot].1
    }

    pub(crate) fn is_looped(&self, slot: usize) -> bool {
        matches!(self.provenance(slot), Provenance::Looped)
    }

    /// Of two names that are alike, the later one has the meaning.
    pub(crate) fn slot(&self, name: &str) -> Option<usize> {
        self.0.iter().rposition(|(known, _)| known == name.trim())
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.slot(name).is_some()
    }

    /// The slots whose change would change the value of `slot`.
    pub(crate) fn sources(&self, slot: usize) -> Vec<usize> {
        match self.provenance(slot) {
            Provenance::Read | Provenance::Looped => vec![slot],
            Provenance::Fixed(_) => Vec::new(),
            Provenance::Derived(sources) => sources.clone(),
        }
    }

    /// The slots that have their values before `slot` is read.
    pub(super) fn known_before(&self, slot: usize) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.len()).filter(move |&other| match self.provenance(other) {
            Provenance::Read | Provenance::Looped => other < slot,
            Provenance::Fixed(_) => true,
            Provenance::Derived(sources) => sources.last() < Some(&slot),
        })
    }
}

impl std::ops::Index<usize> for Names {
    type Output = str;

    fn index(&self, slot: usize) -> &str {
        &self.0[slot].0
    }
}
