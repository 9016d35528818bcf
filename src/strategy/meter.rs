//! Counts a search's work, stops it at its limit, and lets an observer watch.

use super::observer::{Expansion, Observer, Work};
use crate::base::{Budget, Cause, Cost, Error, ErrorKind, Instant, Result};
use crate::geometry::Node;
use crate::rule::Heading;

/// The clock is read once in so many expansions.
const BETWEEN_READINGS: u64 = 1024;

/// The clock and the observer sit behind one comparison, so a search without them pays nothing.
pub(crate) struct Meter {
    pub(crate) budget: Budget,
    pub(super) expanded: u64,
    generated: u64,
    /// The way that the expansions at hand go.
    pub(super) heading: Heading,
    /// The counts of expansions at which to look up from the search, and to read the clock.
    pause: u64,
    reading: u64,
    deadline: Option<Instant>,
    pub(super) observer: Option<Box<Observer>>,
}

impl Meter {
    pub(crate) fn new(budget: Budget) -> Self {
        Self {
            budget,
            expanded: 0,
            generated: 0,
            heading: Heading::Forward,
            pause: u64::MAX,
            reading: 0,
            deadline: None,
            observer: None,
        }
    }

    /// Counts afresh, for a search that must end by the `deadline`.
    pub(super) fn restart(&mut self, deadline: Option<Instant>) {
        (self.expanded, self.generated, self.pause, self.reading) = (0, 0, 0, BETWEEN_READINGS);
        (self.heading, self.deadline) = (Heading::Forward, deadline);
    }

    /// The work since the restart. It is complete only if there is an observer.
    pub(super) fn work(&self) -> Work {
        let reopened = self.observer.as_ref().map_or(0, |observer| observer.reopened);
        Work { expanded: self.expanded, generated: self.generated, reopened }
    }

    /// The expansions of the last search, if an observer has kept them.
    pub(super) fn take_trace(&mut self) -> Option<Vec<Expansion>> {
        self.observer.as_mut()?.trace.take()
    }

    /// Notes that so many labels have been put in a queue.
    #[inline]
    pub(super) fn generate(&mut self, labels: u64) {
        self.generated = self.generated.wrapping_add(labels);
    }

    /// [`Self::generate`] where counting takes time, which is spent only for an observer.
    #[inline]
    pub(super) fn generate_if_observed(&mut self, labels: impl FnOnce() -> u64) {
        if self.observer.is_some() {
            self.generate(labels());
        }
    }

    /// Notes that a node of this cost is being expanded.
    #[inline]
    pub(super) fn expand(&mut self, label: impl FnOnce() -> (Node, Cost)) -> Result<()> {
        self.expand_all(1, || [label()])
    }

    /// Notes that `count` nodes are being expanded at once.
    #[inline]
    pub(super) fn expand_all<I: IntoIterator<Item = (Node, Cost)>>(
        &mut self,
        count: u64,
        labels: impl FnOnce() -> I,
    ) -> Result<()> {
        self.expanded += count;
        if self.expanded < self.pause { Ok(()) } else { self.look_up(&mut labels().into_iter()) }
    }

    /// Shows the observer nodes whose expansion is counted elsewhere.
    #[inline]
    pub(super) fn show_all<I: IntoIterator<Item = (Node, Cost)>>(
        &mut self,
        labels: impl FnOnce() -> I,
    ) {
        if let Some(observer) = &mut self.observer {
            labels().into_iter().for_each(|(node, cost)| observer.note(node, cost, self.heading));
        }
    }

    #[cold]
    fn look_up(&mut self, labels: &mut dyn Iterator<Item = (Node, Cost)>) -> Result<()> {
        self.show_all(|| labels);
        let is_due = self.expanded >= self.reading;
        if is_due {
            self.reading = self.expanded + BETWEEN_READINGS;
        }
        self.pause = if self.observer.is_some() { 0 } else { self.reading };
        if is_due && self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Err(Error::of(ErrorKind::Stopped, "it ran out of time").because(Cause::Overrun));
        }
        Ok(())
    }
}
