//! The user's own estimate, as a search sees it.

use std::sync::{Mutex, PoisonError};

use crate::base::{Cost, Error, Result};
use crate::geometry::Node;

pub(crate) struct OwnEstimate<'a> {
    pub(super) of: &'a (dyn Fn(Node) -> Result<Cost> + Sync),
    /// Puts a node into words.
    pub(super) spell: &'a (dyn Fn(Node) -> String + Sync),
    /// The first error that it has had. A search has no way to hear of one from its key.
    failure: Mutex<Option<Error>>,
}

impl<'a> OwnEstimate<'a> {
    pub(crate) fn new(
        of: &'a (dyn Fn(Node) -> Result<Cost> + Sync),
        spell: &'a (dyn Fn(Node) -> String + Sync),
    ) -> Self {
        Self { of, spell, failure: Mutex::new(None) }
    }

    /// Its value, or zero once it has failed.
    pub(super) fn value(&self, node: Node) -> Cost {
        let mut failure = self.failure.lock().unwrap_or_else(PoisonError::into_inner);
        if failure.is_some() {
            return Cost::ZERO;
        }
        (self.of)(node).map_err(|error| *failure = Some(error)).unwrap_or(Cost::ZERO)
    }

    pub(super) fn take_failure(&self) -> Result<()> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}
