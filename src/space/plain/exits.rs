//! What the planes know of one cell: which rays of a group can leave it.

use bytemuck::{Pod, Zeroable};

/// Rays are kept in groups of this many, so that a cell's [`Exits`] for a group fit two bytes.
pub(crate) const GROUP: usize = 12;

/// Some of a group's rays, one bit each.
pub(crate) type RaySet = u16;

/// The bits of each byte, one to an entry, so that eight cells are filled at once.
static SPREAD: [[u16; 8]; 256] = {
    let (mut table, mut at) = ([[0; 8]; 256], 0);
    while at < 256 * 8 {
        table[at / 8][at % 8] = ((at / 8) >> (at % 8)) as u16 & 1;
        at += 1;
    }
    table
};

/// All zeros until the cell is first needed.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Exits(u16);

impl Exits {
    const RAYS: u16 = (1 << GROUP) - 1;
    pub(super) const LANDABLE: usize = GROUP;
    pub(super) const SEAM: usize = GROUP + 1;
    pub(super) const ODD_LINE: usize = GROUP + 2;
    const CURRENT: usize = GROUP + 3;
    /// Filled, with no exits.
    pub(super) const NONE: Self = Self(1 << Self::CURRENT);
    /// Filled once, but the board has changed nearby.
    pub(super) const STALE: Self = Self(1);

    /// How many values [`Self::kind`] has.
    pub(crate) const KINDS: usize = 1 << Self::CURRENT;

    /// A number that two cells share if they have the same exits.
    #[inline]
    pub(crate) fn kind(self) -> usize {
        usize::from(self.0) % Self::KINDS
    }

    /// Sets `bit` in each of 64 exits whose cell is among `cells`.
    #[inline(always)]
    pub(super) fn set_all(block: &mut [Self; 64], bit: usize, cells: u64) {
        for (eight, byte) in block.as_chunks_mut::<8>().0.iter_mut().zip(cells.to_le_bytes()) {
            let flags = &SPREAD[usize::from(byte)];
            eight.iter_mut().zip(flags).for_each(|(exits, flag)| exits.0 |= flag << bit);
        }
    }

    /// The leaps that can be made from here, and the slides that can go one step further.
    #[inline]
    pub(crate) fn rays(self) -> RaySet {
        self.0 & Self::RAYS
    }

    /// Whether a move may end here.
    #[inline]
    pub(crate) fn is_landable(self) -> bool {
        self.0 >> Self::LANDABLE & 1 != 0
    }

    /// Whether a step from here may cross an edge that wraps.
    #[inline]
    pub(crate) fn is_on_seam(self) -> bool {
        self.0 >> Self::SEAM & 1 != 0
    }

    /// 1 on the lines of a hex board that have an odd index, and 0 elsewhere.
    #[inline]
    pub(crate) fn parity(self) -> usize {
        usize::from(self.0 >> Self::ODD_LINE & 1)
    }

    #[inline]
    pub(super) fn is_current(self) -> bool {
        self.0 >> Self::CURRENT != 0
    }
}
