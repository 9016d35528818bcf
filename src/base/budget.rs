//! The cells or states that a query's `limit` allows, spent in slices between which it may be interrupted.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{SEARCH_BYTES, SPARSE_SEARCH};
use crate::base::{interrupt, progress};

/// The most that a cell of a sparse search takes, while its table grows.
const CELL_BYTES: u64 = 150;
const MOST_ASKED: u64 = 4 << 30;
/// The cells between two checks for an interrupt.
const SLICE: u64 = 1 << 15;

/// How many more cells a search may look at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    /// What is left of the slice at hand, and what has been granted beyond it.
    left: u64,
    later: u64,
    /// The part of the limit that is held back until there is seen to be memory for it.
    held: u64,
    limit: u64,
    unit: BudgetUnit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum BudgetUnit {
    Cells,
    /// A cell may be counted once in each of many states.
    States,
    Positions,
    /// Positions, where the limit is only a guess at how many fit in memory.
    FittingPositions,
}

impl Budget {
    pub(crate) const ENDLESS: Self = Self::new(u64::MAX);

    pub(crate) const fn new(limit: u64) -> Self {
        Self::granting(limit, limit)
    }

    #[inline]
    const fn granting(granted: u64, limit: u64) -> Self {
        let later = granted.saturating_sub(SLICE);
        Self { left: granted - later, later, held: limit - granted, limit, unit: BudgetUnit::Cells }
    }

    /// The budget of a query with this `limit`. With none, what is `allocated` is searched whole.
    #[inline]
    pub(crate) fn of(limit: Option<u64>, allocated: bool) -> Self {
        if allocated {
            return Self::new(limit.unwrap_or(u64::MAX));
        }
        let limit = limit.unwrap_or(SPARSE_SEARCH);
        Self::granting(limit.min(SPARSE_SEARCH), limit)
    }

    /// The same budget, for a search of states.
    pub(crate) fn of_states(self) -> Self {
        Self { unit: BudgetUnit::States, ..self }
    }

    /// The budget of a search of positions whose keys have so many `words`.
    pub(crate) fn of_positions(limit: Option<u64>, words: usize) -> Self {
        let fitting = SEARCH_BYTES / (CELL_BYTES + 32 * (words as u64 - 1));
        let unit =
            if limit.is_some() { BudgetUnit::Positions } else { BudgetUnit::FittingPositions };
        let limit = limit.unwrap_or(fitting);
        Self { unit, ..Self::granting(limit.min(fitting), limit) }
    }

    /// The `limit` that the query gave for positions, if it gave one.
    pub(crate) fn own_limit(&self) -> Option<u64> {
        (self.unit == BudgetUnit::Positions).then_some(self.limit)
    }

    /// This budget, or if it is endless or only guards memory, one with this `limit`.
    pub(crate) fn or_limit(self, limit: u64) -> Self {
        match self.unit {
            BudgetUnit::FittingPositions => {
                Self { unit: BudgetUnit::Positions, ..Self::new(limit) }
            }
            _ if self.limit < u64::MAX => self,
            unit => Self { unit, ..Self::new(limit) },
        }
    }

    fn unit(&self) -> &'static str {
        match self.unit {
            BudgetUnit::Cells => "cells",
            BudgetUnit::States => "states",
            BudgetUnit::Positions | BudgetUnit::FittingPositions => "positions",
        }
    }

    #[inline]
    pub(crate) fn spend(&mut self, cells: u64) -> Result<()> {
        match self.left.checked_sub(cells) {
            Some(left) => {
                self.left = left;
                Ok(())
            }
            None => self.spend_past_slice(cells),
        }
    }

    #[cold]
    fn spend_past_slice(&mut self, cells: u64) -> Result<()> {
        interrupt::check()?;
        while self.left + self.later < cells {
            self.extend()?;
        }
        let rest = self.left + self.later - cells;
        if matches!(self.unit, BudgetUnit::Positions | BudgetUnit::FittingPositions) {
            progress::report(Some((self.limit - self.held - rest, self.unit())));
        }
        (self.left, self.later) = (rest.min(SLICE), rest.saturating_sub(SLICE));
        Ok(())
    }

    /// Doubles what has been granted. A hash table aborts if it cannot grow, so the memory for that is
    /// asked for first. Steps along a slide take none, so it is never more than [`MOST_ASKED`].
    fn extend(&mut self) -> Result<()> {
        if self.held == 0 {
            return Err(self.spent());
        }
        let granted = self.limit - self.held;
        let more = self.held.min(granted);
        let (bytes, mut room) = (more.saturating_mul(CELL_BYTES).min(MOST_ASKED), Vec::<u8>::new());
        if room.try_reserve_exact(bytes.try_into().unwrap_or(usize::MAX)).is_err() {
            let message = format!("past the limit of memory, after {granted} {}", self.unit());
            let help = "lower `limit`, or allow more memory";
            return Err(Error::of(ErrorKind::Limit, message).help(help));
        }
        drop(std::hint::black_box(room));
        (self.later, self.held) = (self.later + more, self.held - more);
        Ok(())
    }

    #[cold]
    fn spent(&self) -> Error {
        if self.unit == BudgetUnit::FittingPositions {
            return out_of_memory(self.limit);
        }
        let message = format!("the search stopped at its limit of {} {}", self.limit, self.unit());
        let more = self.limit.saturating_mul(10).clamp(1000, i64::MAX as u64);
        Error::of(ErrorKind::Stopped, message)
            .help(format!("raise `limit` in the query, as in `limit = {more}`"))
    }
}

/// The error of a search that holds so many `positions`, and has no `limit` of its own.
#[cold]
pub(crate) fn out_of_memory(positions: u64) -> Error {
    let message = format!("the search stopped at its limit of 2 GiB, after {positions} positions");
    Error::of(ErrorKind::Stopped, message).help(format!(
        "to let it use more, give the query a `limit`, as in `limit = {}`",
        4 * positions
    ))
}
