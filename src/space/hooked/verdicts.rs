//! What a move costs between each two tiles, where those alone decide it. It is filled on demand.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::base::Cost;
use crate::board::TileId;

/// With more tiles than this, few pairs would come twice.
const MOST_TILES: usize = 64;
const UNKNOWN: u32 = 0;
const FORBIDDEN: u32 = 1;
/// Any other entry is this much more than a cost.
const FREE: u32 = 2;

/// Threads that share it can only write the same values.
pub(super) struct Verdicts {
    tiles: usize,
    entries: Box<[AtomicU32]>,
}

impl Verdicts {
    /// `None` if the `tiles` are too many.
    pub(super) fn new(tiles: usize) -> Option<Self> {
        let entries = || (0..tiles * tiles).map(|_| AtomicU32::new(UNKNOWN)).collect();
        (tiles <= MOST_TILES).then(|| Self { tiles, entries: entries() })
    }

    #[inline(always)]
    fn entry(&self, [from, to]: [TileId; 2]) -> &AtomicU32 {
        &self.entries[from.index() * self.tiles + to.index()]
    }

    /// Whether the move is allowed, and if so its cost; `None` if that is not yet known.
    #[inline(always)]
    pub(super) fn get(&self, ends: [TileId; 2]) -> Option<(bool, Cost)> {
        let entry = self.entry(ends).load(Relaxed);
        (entry != UNKNOWN).then_some((entry != FORBIDDEN, Cost(entry.saturating_sub(FREE).into())))
    }

    pub(super) fn set(&self, ends: [TileId; 2], cost: Option<Cost>) {
        let entry =
            cost.map_or(FORBIDDEN, |cost| (cost.0 + u64::from(FREE)).try_into().unwrap_or(UNKNOWN));
        self.entry(ends).store(entry, Relaxed);
    }
}
