//! Keeps each mover's own board from one of its queries to the next, whatever is asked in between.

use rustc_hash::FxHashMap;

use crate::board::Standing;
use crate::scene::Overlay;

/// The most that the overlays which are not in use may hold together.
const IDLE_BYTES: u64 = 256 << 20;

#[derive(Default)]
pub(crate) struct Overlays {
    pub(crate) in_use: Overlay,
    /// The mover whose overlay is in use.
    mover: Option<Standing>,
    idle: FxHashMap<Standing, Overlay>,
    idle_bytes: u64,
}

impl Overlays {
    /// Puts the overlay of `mover` in use. If there is no room to keep the last one, that is made anew
    /// for this mover. So when more take turns than there is room for, those kept still gain.
    pub(crate) fn turn_to(&mut self, mover: Standing) {
        let Some(last) = self.mover.replace(mover).filter(|&last| last != mover) else { return };
        let own = self.idle.remove(&mover);
        self.idle_bytes -= own.as_ref().map_or(0, Overlay::memory);
        let bytes = self.in_use.memory();
        if self.idle_bytes + bytes <= IDLE_BYTES {
            self.idle_bytes += bytes;
            self.idle.insert(last, std::mem::take(&mut self.in_use));
        }
        if let Some(own) = own {
            self.in_use = own;
        }
    }
}
