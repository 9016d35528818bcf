//! Counts a search's work, stops it at its limit, and lets an observer watch.

use std::time::Instant;

use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Node;
use crate::limits::Budget;

/// The clock and the observer sit behind one comparison, so a search without them pays nothing.
pub(crate) struct Meter {
    pub(crate) budget: Budget,
    pub(crate) expanded: u64,
    /// The count of expansions at which to look up from the search.
    pause: u64,
    deadline: Option<Instant>,
    /// The nodes expanded, in order, if someone is watching.
    trace: Option<Vec<Node>>,
}

impl Meter {
    pub(crate) fn new(budget: Budget) -> Self {
        Self { budget, expanded: 0, pause: u64::MAX, deadline: None, trace: None }
    }

    pub(super) fn watch(&mut self, deadline: Option<Instant>, trace: bool) {
        (self.pause, self.deadline, self.trace) = (0, deadline, trace.then(Vec::new));
    }

    pub(super) fn take_trace(&mut self) -> Vec<Node> {
        self.trace.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Notes that a node is being expanded.
    #[inline]
    pub(super) fn expand(&mut self, node: impl FnOnce() -> Node) -> Result<()> {
        self.expand_all(1, || [node()])
    }

    /// Notes that `count` nodes are being expanded at once.
    #[inline]
    pub(super) fn expand_all<I: IntoIterator<Item = Node>>(
        &mut self,
        count: u64,
        nodes: impl FnOnce() -> I,
    ) -> Result<()> {
        self.expanded += count;
        if self.expanded < self.pause { Ok(()) } else { self.look_up(&mut nodes().into_iter()) }
    }

    /// Shows the observer nodes whose expansion is counted elsewhere.
    #[inline]
    pub(super) fn watch_all<I: IntoIterator<Item = Node>>(&mut self, nodes: impl FnOnce() -> I) {
        if let Some(trace) = &mut self.trace {
            trace.extend(nodes());
        }
    }

    #[cold]
    fn look_up(&mut self, nodes: &mut dyn Iterator<Item = Node>) -> Result<()> {
        match &mut self.trace {
            Some(trace) => trace.extend(nodes),
            None => self.pause = self.expanded + 4096,
        }
        match self.deadline {
            Some(deadline) if Instant::now() > deadline => {
                Err(Error::of(ErrorKind::Stopped, "it ran out of time"))
            }
            _ => Ok(()),
        }
    }
}
