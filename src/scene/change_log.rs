//! The latest changes to a board, so that a table made from it can be mended and not remade.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::board::{Sight, TileId};
use crate::geometry::Node;

/// At least this many of the latest changes are kept. A table that is further behind starts again.
const KEPT: usize = 1 << 14;

/// One moment in the life of one board. No two boards share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision {
    board: u64,
    changes: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub(crate) node: Node,
    pub(super) before: (TileId, Sight),
}

#[derive(Default)]
pub(super) struct ChangeLog {
    board: u64,
    /// How many changes came before those listed.
    forgotten: u64,
    changes: Vec<Change>,
}

impl ChangeLog {
    /// Begins the log of another board.
    pub(super) fn restart(&mut self) {
        static BOARDS: AtomicU64 = AtomicU64::new(1);
        (self.board, self.forgotten) = (BOARDS.fetch_add(1, Ordering::Relaxed), 0);
        self.changes.clear();
    }

    #[inline]
    pub(super) fn push(&mut self, change: Change) {
        if self.changes.len() == 2 * KEPT {
            self.changes.drain(..KEPT);
            self.forgotten += KEPT as u64;
        }
        self.changes.push(change);
    }

    #[inline]
    pub(super) fn revision(&self) -> Revision {
        Revision { board: self.board, changes: self.forgotten + self.changes.len() as u64 }
    }

    /// The changes after `revision`, in order, if they are all still known.
    #[inline]
    pub(super) fn since(&self, revision: Revision) -> Option<&[Change]> {
        let first = revision.changes.checked_sub(self.forgotten)?;
        if revision.board == self.board { self.changes.get(first as usize..) } else { None }
    }
}
